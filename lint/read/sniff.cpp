#include "read/sniff.h"

#include <array>

#include "read/json/frames.h"
#include "read/page/lines.h"
#include "text/strings.h"

namespace benchlint {
namespace {

bool is_json(Format format) {
  return format == Format::json || format == Format::jsonl;
}

// In a file that is named as JSON, log lines may come first, and the first record may be broken.
std::optional<std::size_t> start_of_json(std::string_view text, Format named) {
  // A log may open with JSON, and go on with tables.
  if (!is_json(named) && !trim(text).ends_with('}') && !trim(text).ends_with(']')) return std::nullopt;
  for (std::size_t at = skip_space(text, 0); at < text.size(); at = skip_space(text, at)) {
    if (opens_json(text, at) || (is_json(named) && text[at] == '{')) return at;
    if (!is_json(named)) break;
    const std::size_t begin = at;
    const std::string_view line = take_line(text, at);
    const std::size_t brace = line.find("{\"");
    if (brace != line.npos && line.find('"') > brace) return begin + brace;
  }
  return std::nullopt;
}

// A host may serve a whole page under the name of the file that it shows.
bool is_whole_page(std::string_view start) {
  const std::string top = start.starts_with('<') ? lower(start.substr(0, 1024)) : "";
  return top.starts_with("<html") || contains(top, "<!doctype html");
}

bool is_html(std::string_view start, std::optional<Format> named) {
  if (named == Format::html) return contains(start, "<");
  if (starts_ignoring_case(start, "<table")) return true;
  // A README often opens with a tag.
  return !named && start.starts_with('<') && !contains(start, "\n|") && !contains(start, "\n# ");
}

// Whether the second line of a Markdown table or a box stands near the top.
bool has_table_rule(const Region& whole) {
  constexpr int lines_tried = 40;
  Line line = line_at(whole, 0);
  for (int tried = 0; tried < lines_tried && line.exists(); ++tried, line = line_at(whole, line.next)) {
    const bool is_plain_rule = line.content.find_first_not_of("|+-: ") == std::string_view::npos &&
                               contains(line.content, "--") &&
                               line.content.find_first_of("|+") != std::string_view::npos;
    if (is_plain_rule || line.content.starts_with("├") || line.content.starts_with("┡")) return true;
  }
  return false;
}

// With no name to go by, the header must be the first line, and the rows must fit it.
bool is_surely_delimited(const DelimitedHead& head) {
  const auto fits = [&](const Labels& row) { return row.size() == head.names.size() && any_numeric(row); };
  const auto fitting = std::count_if(head.samples.begin(), head.samples.end(), fits);
  return head.titles.empty() && head.names.size() > 1 && !any_numeric(head.names) && head.delimiter != '|' &&
         head.delimiter != '\t' && fitting * 2 > std::ssize(head.samples);
}

}  // namespace

std::optional<Format> format_by_extension(std::string_view path) {
  static constexpr std::array<std::pair<std::string_view, Format>, 20> extensions{{
      {"csv", Format::csv},           {"tsv", Format::tsv},      {"json", Format::json}, {"jsonl", Format::jsonl},
      {"ndjson", Format::jsonl},      {"yaml", Format::yaml},    {"yml", Format::yaml},  {"md", Format::markdown},
      {"markdown", Format::markdown}, {"mdx", Format::markdown}, {"html", Format::html}, {"htm", Format::html},
      {"txt", Format::text},          {"log", Format::text},     {"rst", Format::rst},   {"tex", Format::latex},
      {"ipynb", Format::notebook},    {"xlsx", Format::xlsx},    {"xlsm", Format::xlsx}, {"ods", Format::ods},
  }};
  const std::size_t dot = path.rfind('.');
  for (const auto& [extension, format] : extensions) {
    if (dot != path.npos && equal_ignoring_case(path.substr(dot + 1), extension)) return format;
  }
  return std::nullopt;
}

Sniffed sniff(const Region& whole, std::optional<Format> named) {
  const std::string_view text = whole.text();
  const std::string_view start = text.substr(skip_space(text, 0));
  if (is_whole_page(start)) return {Format::html};
  if (named == Format::markdown) return {Format::markdown};
  if (const auto json = start_of_json(text, named.value_or(Format::text))) return {Format::json, *json};
  // A JSON list of words or numbers has commas, and is no row of CSV.
  if (named == Format::json && start.starts_with('[') && trim(start).ends_with(']')) return {Format::text};
  if (is_html(start, named)) return {Format::html};
  DelimitedHead head = find_head(whole, std::nullopt);
  const bool is_as_named = (named == Format::csv || named == Format::tsv) && !has_table_rule(whole) &&
                           fence_of(filled_line_at(whole, 0).content).empty();
  const Format format = is_as_named || is_surely_delimited(head) ? Format::csv : Format::text;
  return {format, 0, std::move(head)};
}

}  // namespace benchlint
