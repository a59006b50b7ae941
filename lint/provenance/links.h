#pragma once

#include <cstdint>
#include <deque>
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
  std::string path;        // of a file
  std::string fault;       // of an invalid one, to follow its text: "is on a private network"
  std::string help;        // the same
  std::string correction;  // what was probably meant, or ""
};

// Whether text starts as an http(s) URL with an ordinary public host. It allocates nothing. Other text may be sound
// too.
bool is_plain_url(std::string_view text);

Link read_link(std::string_view text, const Schema& schema, const SourceFiles& files);

// The records whose source is not a plain URL, which are few in most datasets. For Context::shared.
class UnusualLinks {
 public:
  struct Entry {
    Record record;
    const Column* column;
    const Link* link;
  };

  explicit UnusualLinks(const Context& context);

  // In the order of the records.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  std::deque<Link> links_;  // one for each distinct text of a sheet
};

}  // namespace benchlint
