#pragma once

#include <cstdint>
#include <vector>

#include "expectations/breach.h"
#include "expectations/expectation.h"

namespace benchlint::expectations {

// The measured numbers of each entry, for the checks that need all its keys at once.
class Measurements {
 public:
  explicit Measurements(const Collection& collection) : collection_(collection), entries_(collection.entries.size()) {}

  void add(const KeyValues& seen);
  // Cells with several numbers, such as "80.1 / 95.2", tell entries apart too.
  void add_compounds(const KeyValues& seen);
  // Precise numbers that vary too little to tell entries apart still show that a run gave results.
  void add_others(const KeyValues& seen);
  // Entries whose numbers are all those of another.
  std::vector<Breach> copies(bool has_base) const;
  // Files with no measurement, where every sibling has some.
  std::vector<Breach> empty_files(bool has_base) const;

 private:
  struct Numbers {
    std::uint64_t hash = 0;
    std::uint32_t digits = 0;       // of the distinct ones
    std::uint32_t fine_digits = 0;  // of those of them that are not whole, and so no counts
    bool has_others = false;
    std::uint32_t values = 0;  // with those that are no numbers
    std::uint64_t seen = 0;    // a bit for each number's hash, so that one under two keys counts once
    Span longest;
    std::uint8_t most_digits = 0;
  };

  Breach copy_of(std::uint32_t entry, std::uint32_t original, bool has_base) const;

  const Collection& collection_;
  std::vector<Numbers> entries_;
  std::string example_;  // of a measurement's key
};

// Where every sibling's path holds its value of this key, the files whose path does not.
std::vector<Breach> check_paths(const Collection& collection, const KeyValues& seen, const Expectation& learned,
                                bool has_base);

}  // namespace benchlint::expectations
