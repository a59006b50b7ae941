#pragma once

#include <map>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "pages/left_behind.h"
#include "pages/rows.h"

namespace benchlint::pages {

// What stands in the files after a change: which numbers, whether the change wrote them, and whether they speak of
// today.
class Standing {
 public:
  Standing(const Context& context, const Texts& texts) : context_(context), texts_(texts) {}

  // In the order of the file.
  std::vector<WrittenNumber> numbers_of(const DataFile& file) const;
  // The numbers outside the file's sentences that round to this one, or to it times `scale`; at most a few dozen.
  std::vector<WrittenNumber> cells_like(const WrittenNumber& number, double scale, const DataFile& file);
  // Whether the change wrote or reworded the line. Other digits alone do not count, as a fix leaves those.
  bool is_written_anew(const DataFile& file, const WrittenNumber& number);
  // Whether the file is an earlier state, or the place is under a dated heading or one such as "History".
  bool is_of_the_past(const DataFile& file, std::uint32_t offset) const;
  // Whether the copy's row, sentence or heading has a setting that the change has replaced too, such as the tool's
  // version. The new number would be wrong under it.
  bool names_old_set_up(const StaleCopy& copy) const;

 private:
  const Context& context_;
  const Texts& texts_;
  std::map<const DataFile*, std::vector<WrittenNumber>> cells_;  // by value
  std::map<std::string_view, const DataFile*> earlier_files_;
  std::map<const DataFile*, std::unordered_set<std::uint64_t>> earlier_numbers_;  // hashed with their lines' wording
};

bool has_date(std::string_view text);

}  // namespace benchlint::pages
