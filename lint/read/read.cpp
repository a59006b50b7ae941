#include "read/read.h"

#include "read/damage.h"
#include "read/delimited.h"

namespace benchlint {

Reading read_tables(const Document& document, const Vocabulary& vocabulary) {
  Reading reading;
  if (std::optional<Problem> problem = unreadable(document)) {
    reading.problems.push_back(std::move(*problem));
    return reading;
  }
  const Excerpt whole{document, vocabulary, Span::between(0, document.text().size())};
  reading.tables = read_delimited(whole, find_head(whole, std::nullopt));
  if (!reading.tables.empty()) reading.format = reading.tables.front().format;
  report_bad_bytes(document, reading);
  return reading;
}

bool has_readable_extension(std::string_view path) {
  return path.ends_with(".csv") || path.ends_with(".tsv");
}

}  // namespace benchlint
