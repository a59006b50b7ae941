#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "provenance/links.h"

namespace benchlint {

// A page or a file that records give as their source, with whatever fragment and in whatever spelling.
struct CitedSource {
  std::string address;                 // a URL with no fragment, as first written, or the path of a file
  bool is_file = false;                // in the repository, and so its own snapshot
  std::vector<std::string> spellings;  // of a URL: all that are written
  std::vector<Record> records;         // ascending
};

// In the order of their first records. Missing and invalid sources are left out.
std::vector<CitedSource> cited_sources(Context& context);
// Only the files among them, which takes no pass over the records.
std::vector<CitedSource> cited_files(Context& context);

// What to fetch for a source: its URL without the fragment, or the page of a DOI or an arXiv identifier.
std::string address_of(std::string_view link);
// The name of an address's snapshot: its SHA-256, in hex.
std::string snapshot_name(std::string_view address);

// A finding at the first of some records' source cells, which counts them all.
Finding finding_about(const CitedSource& source, const std::vector<Record>& records);

}  // namespace benchlint
