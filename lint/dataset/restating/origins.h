#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "dataset/sheet.h"

// What the form and the path of a table say about where its numbers come from.
namespace benchlint {

struct DataFile;
struct Dataset;

// What it means when two tables hold the same numbers.
enum class Kinship : std::uint8_t {
  peers,     // two submissions, or two sections of a page: one was copied by mistake
  unsure,    // data in two layouts: one restates the other if most of its rows are there
  restating  // a page and its raw file, a translation, a site's copy of its data
};

struct Origin {
  bool is_page = false;
  bool is_logged = false;    // a program wrote it: a tool's output, a log, or keys and values
  bool is_archived = false;  // an earlier state, which may rightly differ from today's
  bool is_headed_as_summary = false;
  bool names_subjects = false;  // in cells of its own
  std::size_t depth = 0;        // of its path
  std::size_t marks = 0;        // words such as "site" and "summary" in its path
  std::uint64_t marks_hash = 0;
  std::uint64_t layout = 0;     // hashes its headers
  Format format = Format::csv;  // of its file
  std::uint64_t folder = 0;     // hashes the path without the file's name
  std::uint64_t name = 0;
};

class Origins {
 public:
  Origins() = default;
  explicit Origins(const Dataset& dataset);

  const Origin& operator[](const Sheet& sheet) const { return origins_.at(&sheet); }
  Kinship kinship(const Sheet& one, const Sheet& other) const;
  // Orders all sheets, from raw files to what is written for readers.
  bool is_rawer(const Sheet& one, const Sheet& other) const;
  // Whether two records name different things, and do not merely spell them in their own ways.
  bool name_different_things(Record one, Record other) const;
  // Whether a file is an earlier state, even if it has no records. Not to be called from several threads.
  bool is_archived(const Document& document, const Schema& schema) const;
  // Whether it is no fault that the two have the same numbers.
  bool may_repeat(Record one, Record other) const {
    return kinship(*one.sheet, *other.sheet) == Kinship::restating && !name_different_things(one, other);
  }

 private:
  Origin origin_of(const DataFile& file, const Sheet& sheet) const;
  bool is_named_as_earlier(std::string_view path, const Schema& schema) const;

  const Dataset* dataset_ = nullptr;
  std::unordered_map<const Sheet*, Origin> origins_;
  std::size_t common_folder_ = 0;        // the length of the folder that all files are in
  mutable std::set<std::string> paths_;  // of the files with records, as words; empty until it is needed
};

}  // namespace benchlint
