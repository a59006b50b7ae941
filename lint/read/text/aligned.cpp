#include "read/text/aligned.h"

#include "read/grid.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_aligned_line = 1000;

// A stretch of a line between gaps of two spaces or more, and the columns of the screen that it covers.
struct Phrase {
  std::string_view text;
  std::size_t left = 0;
  std::size_t right = 0;
};

std::vector<Phrase> phrases_of(std::string_view line) {
  std::vector<Phrase> phrases;
  if (line.size() > longest_aligned_line) return phrases;
  const auto column_of = [&](std::size_t at) {
    return at - static_cast<std::size_t>(std::count_if(line.data(), line.data() + at, is_continuation));
  };
  for (std::size_t at = line.find_first_not_of(' '); at != line.npos; at = line.find_first_not_of(' ', at)) {
    const std::size_t end = std::min(line.find("  ", at), line.find_last_not_of(' ') + 1);
    phrases.push_back({line.substr(at, end - at), column_of(at), column_of(end)});
    at = end;
  }
  return phrases;
}

// "2.41 ± 0.19" under "Score" and "Error" is two cells.
std::vector<Phrase> phrases_under(const std::vector<Phrase>& header, std::string_view line) {
  constexpr std::string_view sign = " ±";
  std::vector<Phrase> row;
  const std::vector<Phrase> whole = phrases_of(line);
  for (Phrase phrase : whole) {
    const std::size_t at = phrase.text.find(sign);
    const std::string_view rest = at == std::string_view::npos ? "" : trim(phrase.text.substr(at + sign.size()));
    const auto ends_with_number = [&](const Phrase& name) { return name.right == phrase.left + at; };
    if (at != std::string_view::npos && std::ranges::any_of(header, ends_with_number)) {
      row.push_back({phrase.text.substr(0, at), phrase.left, phrase.left + at});
      phrase = {rest, phrase.right - rest.size(), phrase.right};
    }
    if (!phrase.text.empty()) row.push_back(phrase);
  }
  return row;
}

Labels texts_in(const std::vector<Phrase>& phrases) {
  Labels texts;
  for (const Phrase& phrase : phrases) texts.emplace_back(phrase.text);
  return texts;
}

bool is_dashed(std::string_view content) {
  return !content.empty() && content.find_first_not_of("-= ") == std::string_view::npos;
}

// Where a row has blanks, each phrase goes under the one header that it overlaps. Nothing if one has none, or two.
std::optional<std::vector<Cell>> cells_under(const std::vector<Phrase>& header, const std::vector<Phrase>& row,
                                             const Document& document) {
  std::vector<Cell> cells(header.size());
  for (std::size_t index = 0; index < row.size(); ++index) {
    const auto overlaps = [&](const Phrase& name) {
      return name.left < row[index].right && row[index].left < name.right;
    };
    std::size_t column = index;
    if (row.size() != header.size()) {
      if (std::count_if(header.begin(), header.end(), overlaps) != 1) return std::nullopt;
      column = static_cast<std::size_t>(std::find_if(header.begin(), header.end(), overlaps) - header.begin());
    }
    if (!cells[column].is_absent()) return std::nullopt;
    cells[column] = Cell::of(document.span_of(row[index].text));
  }
  return cells;
}

}  // namespace

Problem out_of_line(Span row) {
  return {row, "this row does not line up with the header",
          "put each cell under its header, two spaces or more from the next", 1, Problem::Kind::harmless};
}

std::optional<Found> read_aligned(const Region& region, const Line& first) {
  if (!contains(first.content, "  ") || contains(first.content, ": ") || contains(first.raw, "\t")) return std::nullopt;
  const Document& document = region.document;
  std::vector<Phrase> header = phrases_of(first.raw);
  const Labels names = texts_in(header);
  Line line = line_at(region, first.next);
  const bool is_ruled = is_dashed(line.content);
  if (is_ruled) line = line_at(region, line.next);
  const std::vector<Phrase> top = phrases_under(header, line.raw);
  // A first row with blanks is taken only under a header that is plainly one.
  constexpr std::size_t plainly_known = 4;
  const bool has_blanks = top.size() < header.size();
  if (has_blanks && (top.size() < plainly_known || !cells_under(header, top, document) ||
                     count_known(names, region.lookup) < plainly_known))
    return std::nullopt;
  if (header.size() < 2 || any_numeric(names) || !any_numeric(texts_in(top))) return {};
  const auto is_measurement = [&](const std::string& name) { return names_measurement(name, region.lookup); };
  if ((!is_ruled && count_known(names, region.lookup) < 2) || std::none_of(names.begin(), names.end(), is_measurement))
    return {};
  // A data frame's index has no header.
  if (top.size() > header.size() && top[0].right < header[0].left) {
    header.insert(header.begin(), {first.raw.substr(0, 0), top[0].left, top[0].right});
  }
  if (top.size() > header.size()) return std::nullopt;

  Grid grid(region, Format::text);
  grid.add_header(document.span_of(first.content), *cells_under(header, header, document));
  for (; !line.content.empty() && fence_of(line.content).empty(); line = line_at(region, line.next)) {
    if (is_dashed(line.content)) continue;
    const std::vector<Phrase> row = phrases_under(header, line.raw);
    if (row.size() < 2 || row.size() * 2 < header.size() || row[0].text.ends_with(':')) break;
    if (const std::optional<std::vector<Cell>> cells = cells_under(header, row, document)) {
      grid.add_row(document.span_of(line.content), *cells);
    } else {
      grid.table().problems.push_back(out_of_line(document.span_of(line.content)));
    }
  }
  return Found{grid.take(), line.begin};
}

}  // namespace benchlint
