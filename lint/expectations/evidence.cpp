#include "expectations/evidence.h"

#include <algorithm>

#include "expectations/forms.h"
#include "read/rows.h"
#include "read/sniff.h"
#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint::expectations {

bool has_numbers(const Table& table) {
  if (table.is_for_the_eye() && table.rows.size() < few_siblings) return false;
  std::string scratch;
  return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
    const auto is_number = [&](Cell cell) { return looks_numeric(table.text(cell, scratch)); };
    return std::ranges::any_of(column.cells.view().first(std::min(column.cells.size(), enough_siblings)), is_number);
  });
}

std::optional<Format> keyed_format_of(const DataFile& file) {
  const std::optional<Format> named = format_by_extension(file.document->path());
  std::size_t at = 0;
  const bool has_record_lines =
      file.format == Format::jsonl && trim(take_line(file.document->text(), at)).ends_with('}');
  if (named && traits_of(*named).has_keys) return has_record_lines ? Format::jsonl : *named;
  // A log may end in JSON, but is none.
  return traits_of(file.format).has_keys && !named ? std::optional(file.format) : std::nullopt;
}

bool may_hold_results(const DataFile& file, const Schema& schema) {
  if (!file.sheets.empty()) return true;
  if (std::ranges::any_of(file.written, has_numbers)) return true;
  if (!file.is_kept_as_written || !keyed_format_of(file)) return false;
  // A value with a decimal point and three digits that is no version.
  static const Pattern measured(
      R"([:\[,-]\s*"?-?(?:[1-9]\d+\.\d+|[1-9]\.\d\d+|0\.0*[1-9]\d\d+)(?:[eE][-+]?\d+)?"?(?:[\s,\]}]|$))");
  static const Pattern whole(R"(:\s*[1-9]\d+(?:\.\d)?(?:[\s,\]}]|$))");
  const Document& document = *file.document;
  constexpr std::size_t opening = 2048;
  return measured.found_in(document.text()) ||
         (whole.found_in(document.text()) && (has_listed_word(document.path(), schema, "result") ||
                                              has_listed_word(document.text().substr(0, opening), schema, "result")));
}

}  // namespace benchlint::expectations
