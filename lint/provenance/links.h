#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/context.h"
#include "provenance/source_files.h"

namespace benchlint {

// What the text of a source is.
struct Link {
  enum class Kind : std::uint8_t {
    missing,  // nothing, or a placeholder
    invalid,
    remote,  // a URL or a DOI
    file,    // in the repository
    other,   // sound, with nothing to fetch: a folder, or a place in the same page
  };

  Kind kind = Kind::remote;
  std::string path;           // of a file
  std::string fault;          // of an invalid one, to follow its text: "is on a private network"
  std::string help;           // the same
  std::string correction;     // what was probably meant, or ""
  bool is_lost_file = false;  // an invalid one that reads as a path in the repository
  bool may_be_name = false;   // an invalid one that reads as who or what the source is: "Ana's run", "owner/project"
};

// Whether text starts as an http(s) URL with an ordinary public host. It allocates nothing. Other text may be sound
// too.
bool is_plain_url(std::string_view text);

Link read_link(std::string_view text, const Schema& schema, const SourceFiles& files);

bool requires_source(const Context& context, const Sheet& sheet);

// The records whose source is not a plain URL, which are few in most datasets. For Context::shared.
class UnusualLinks {
 public:
  struct Entry {
    Record record;
    const Column* column;
    const Link* link;
    bool is_meant = true;  // false where the table may never have meant to link its sources, and need not
  };

  explicit UnusualLinks(const Context& context);

  // In the order of the records.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  void add_links(const Sheet& sheet, const Column& column, std::span<const std::size_t> rows, SourceFiles files);

  std::vector<Entry> entries_;
  std::deque<Link> links_;  // one for each distinct text of a sheet
};

// Makes a finding about a link that may not be meant as one a note, shown once for all its like.
Finding as_meant(Finding finding, const UnusualLinks::Entry& entry);

}  // namespace benchlint
