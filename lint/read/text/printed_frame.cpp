// One space may be all that parts two columns, so they are found by their edges: the index is aligned to the left, and
// all else to the right.
//
//                    decode_tps        ttft_ms
//     gpu               Kestrel Merlin Kestrel Merlin
//     model    batch
//     Aster 8B 1           41.3   50.4   120.5  113.2
//              8           73.0   82.1   161.4  154.1
#include "read/text/printed_frame.h"

#include <algorithm>
#include <vector>

#include "read/data_frames.h"
#include "read/grid.h"
#include "read/text/aligned.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::string_view without_padding(const Line& line) {
  return line.raw.substr(0, line.raw.find_last_not_of(' ') + 1);
}

bool is_blank_at(std::string_view line, std::size_t at) {
  return at >= line.size() || line[at] == ' ';
}

struct FrameEdges {
  std::vector<std::size_t> lefts;   // of the index's columns
  std::vector<std::size_t> rights;  // of the others

  // Those that the first row shares with the names of the index, and with the labels above them.
  FrameEdges(std::string_view labels, std::string_view names, std::string_view row) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      const auto starts = [&](std::string_view line) {
        return !is_blank_at(line, at) && (at == 0 || is_blank_at(line, at - 1));
      };
      const auto ends = [&](std::string_view line) { return !is_blank_at(line, at) && is_blank_at(line, at + 1); };
      if (starts(names) && starts(row)) lefts.push_back(at);
      if (at > names.size() && ends(labels) && ends(row)) rights.push_back(at + 1);
    }
  }

  // Nothing if a word of the line crosses an edge.
  std::optional<std::vector<Cell>> cut(std::string_view line, const Document& document) const {
    if (line.size() > rights.back() || !all_ascii(line)) return std::nullopt;
    std::vector<std::size_t> cuts = lefts;
    // The first value starts after the last gap, or else at its last word.
    const std::string_view front = line.substr(0, rights.front());
    const std::size_t gap = front.rfind("  ");
    const bool has_gap = gap != front.npos && gap >= lefts.back();
    cuts.push_back(is_blank_at(line, rights.front() - 1) ? rights.front() : has_gap ? gap : front.rfind(' ') + 1);
    cuts.insert(cuts.end(), rights.begin(), rights.end());
    std::vector<Cell> cells;
    for (std::size_t index = 0; index + 1 < cuts.size(); ++index) {
      const std::size_t end = cuts[index + 1];
      if (end < cuts[index] || (!is_blank_at(line, end) && !is_blank_at(line, end - 1))) return std::nullopt;
      const std::string_view text = trim(line.substr(std::min(cuts[index], line.size()), end - cuts[index]));
      cells.push_back(text.empty() ? Cell() : Cell::of(document.span_of(text)));
    }
    return cells;
  }
};

// Its last line names the index. That is shorter than the lines above and below, which end in the same column.
std::vector<Line> frame_header(const Region& region, const Line& first) {
  constexpr std::size_t most_lines = 5;
  std::vector<Line> lines{first};
  for (Line line = line_at(region, first.next); lines.size() < most_lines && !line.content.empty();) {
    const Line below = line_at(region, line.next);
    const std::size_t width = without_padding(lines.back()).size();
    lines.push_back(line);
    if (without_padding(line).size() < width && without_padding(below).size() == width && is_letter(line.content[0]) &&
        has_digit(below.content)) {
      return lines;
    }
    line = below;
  }
  return {};
}

}  // namespace

std::optional<Found> read_printed_frame(const Region& region, const Line& first) {
  constexpr std::size_t longest_line = 1000;
  if (first.raw.size() > longest_line || !contains(first.raw, "   ") ||
      first.content.find_first_of(":=|\t,;{") != std::string_view::npos) {
    return std::nullopt;
  }
  const std::vector<Line> header = frame_header(region, first);
  if (header.empty()) return std::nullopt;
  const Document& document = region.document;
  Line line = line_at(region, header.back().next);
  const FrameEdges edges(without_padding(header.end()[-2]), without_padding(header.back()), without_padding(line));
  if (edges.lefts.empty() || edges.rights.empty()) return std::nullopt;

  Grid grid(region, Format::text);
  for (const Line& each : header) {
    const std::optional<std::vector<Cell>> cells = edges.cut(without_padding(each), document);
    if (!cells) return std::nullopt;
    const Labels labels = grid.labels_of(*cells);
    // The corner above an index that no schema knows is empty.
    if (&each == &header.back() && !names_known_index(labels, region.lookup) &&
        (index_width(labels) == 0 || !is_blank_at(first.raw, edges.lefts[0]))) {
      return std::nullopt;
    }
    grid.add_header(document.span_of(each.content), *cells);
  }
  for (std::vector<Cell> above;
       has_digit(line.content) || line.content.ends_with("NaN") || line.content.ends_with("...");
       line = line_at(region, line.next)) {
    const bool is_whole = without_padding(line).size() == edges.rights.back();
    std::optional<std::vector<Cell>> cells = is_whole ? edges.cut(without_padding(line), document) : std::nullopt;
    if (!cells && (above.empty() || !contains(line.content, "  "))) break;
    if (!cells) {
      grid.table().problems.push_back(out_of_line(document.span_of(line.content)));
      continue;
    }
    // A label of the index is printed once for its group.
    for (std::size_t index = 0; !above.empty() && index < edges.lefts.size() && (*cells)[index].is_absent(); ++index) {
      (*cells)[index] = above[index];
    }
    grid.add_row(document.span_of(line.content), *cells);
    above = std::move(*cells);
  }
  if (grid.table().rows.empty() || !any_numeric(labels_in(grid.table(), 0))) return std::nullopt;
  return Found{grid.take(), line.begin};
}

}  // namespace benchlint
