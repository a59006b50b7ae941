#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "read/table.h"

namespace benchlint {

// What a page says beside its tables, with the places where it says it.
class Prose {
 public:
  struct Link {
    Span span;  // all of it
    Span target;
  };

  // `tables` are those that were read from the document, which must outlive the result.
  Prose(const Document& document, Format format, std::span<const Table> tables);

  // The document's text with spaces in place of markup, addresses, comments and what was struck out. An offset means
  // the same in both.
  std::string_view shown() const { return shown_; }
  std::string_view shown(Span span) const { return shown().substr(span.begin, span.size()); }
  // Outside tables and code, in order. A heading or an item of a list counts as one.
  const std::vector<Span>& sentences() const { return sentences_; }
  // In tables too, but not in code.
  const std::vector<Link>& links() const { return links_; }
  // Nearest first.
  std::vector<std::string_view> headings_above(std::uint32_t offset) const;

 private:
  class Scan;
  struct Heading {
    std::size_t level;
    Span span;
  };

  void find_sentences(Span stretch);

  std::string shown_;
  std::vector<Span> sentences_;
  std::vector<Link> links_;
  std::vector<Heading> headings_;
};

// Whether a file of this format is sentences and tables for people to read, unlike a log or a notebook.
bool has_prose(Format format);

}  // namespace benchlint
