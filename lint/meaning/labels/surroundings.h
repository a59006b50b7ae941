#pragma once

#include <optional>
#include <string>
#include <vector>

#include "meaning/labels/label_parser.h"
#include "read/table.h"

// What the text around a table says of its numbers.
namespace benchlint {

// A label that stands outside the table, cut down to the parts that can be relied on.
struct OuterLabel {
  LabelParts parts;
  std::string source;  // for people: the heading "Decode"
};

// Nearest first: enclosing keys, the caption, the sentences above, the headings.
std::vector<OuterLabel> labels_around(const Table& table, const LabelParser& labels);

// The units that a page declares anywhere in its prose: "All values are tokens per second", "TTFT is in ms".
class PageUnits {
 public:
  explicit PageUnits(const Document* page) : page_(page) {}

  // The unit of a measurement with these senses, if the page gives just one. The page is read on the first call.
  const Unit* find(Senses senses, const LabelParser& labels);

 private:
  const Document* page_;  // null for a file that has no prose
  const LabelParser* read_with_ = nullptr;
  std::vector<LabelParts> declarations_;
};

}  // namespace benchlint
