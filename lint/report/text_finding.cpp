#include <fmt/core.h>

#include <algorithm>

#include "engine/doubts.h"
#include "report/evidence_table.h"
#include "report/excerpt.h"
#include "report/report.h"
#include "report/text.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::size_t excerpt_width = 100;
constexpr std::size_t labelled_width = 110;
constexpr std::size_t most_other_lines = 3;
constexpr std::size_t most_marks_on_a_line = 6;

// A line of a file, with the places on it. The finding's own place, if it is here, is the first.
struct QuotedLine {
  const Document* document = nullptr;
  std::uint32_t number = 0;
  bool is_primary = false;
  std::vector<Span> marks;
  std::string label;

  std::uint32_t shown_number() const { return document->shown_line(marks[0].begin); }
};

struct Quotation {
  std::vector<QuotedLine> lines;
  std::size_t left_out = 0;
};

Quotation quotation_of(const Finding& finding, const EvidenceTable& table) {
  const Place own = finding.place;
  Quotation quoted{{{own.document, own.document->line(own.span.begin), true, {own.span}, finding.label}}};
  for (const Related& related : finding.related) {
    const Document* document = related.place.document;
    const std::uint32_t number = document->line(related.place.span.begin);
    const auto same = std::find_if(quoted.lines.begin(), quoted.lines.end(), [&](const QuotedLine& line) {
      return line.document == document && line.number == number;
    });
    if (same != quoted.lines.end()) {
      if (same->marks.size() < most_marks_on_a_line) same->marks.push_back(related.place.span);
    } else if (!table.rows.empty()) {
      continue;
    } else if (quoted.lines.size() <= most_other_lines) {
      const bool said_already = !finding.folded.empty() && related.message == finding.folded.front().message;
      quoted.lines.push_back({document, number, false, {related.place.span}, said_already ? "" : related.message});
    } else {
      ++quoted.left_out;
    }
  }
  // A finding that stands for whole files counts their records, but has one place for each file.
  const bool is_about_files = !finding.folded.empty() && !finding.folded.front().record;
  const std::size_t others = is_about_files ? finding.folded.size() - 1 : finding.count - (finding.record ? 1 : 0);
  if (quoted.left_out > 0 && others > finding.related.size()) quoted.left_out += others - finding.related.size();
  const auto order = [&](const QuotedLine& line) {
    return std::tuple(line.document != own.document, std::string_view(line.document->path()), line.number);
  };
  std::stable_sort(quoted.lines.begin(), quoted.lines.end(),
                   [&](const QuotedLine& left, const QuotedLine& right) { return order(left) < order(right); });
  return quoted;
}

// The span of the record that holds a line's first mark, or an empty one.
Span row_around(const Finding& finding, const QuotedLine& line) {
  const auto holds = [&](Record record) {
    if (!record) return false;
    const Place row = record.place();
    return row.document == line.document && row.span.begin <= line.marks[0].begin && line.marks[0].end <= row.span.end;
  };
  if (holds(finding.record)) return finding.record.place().span;
  for (const Record other : std::span(finding.others).first(std::min(finding.others.size(), most_related))) {
    if (holds(other)) return other.place().span;
  }
  return {};
}

class FindingPrinter {
 public:
  FindingPrinter(const Finding& finding, Colours colours)
      : finding_(finding),
        colours_(colours),
        table_(evidence_table(finding, excerpt_width)),
        quoted_(quotation_of(finding, table_)) {
    std::uint32_t last = 10;
    for (const QuotedLine& line : quoted_.lines) last = std::max(last, line.shown_number());
    for (const EvidenceTable::Row& row : table_.rows) last = std::max(last, row.record.line());
    gutter_ = std::to_string(last).size();
  }

  std::string print(std::string_view id, bool with_doubts) {
    out_ = colours_.of(finding_.severity, fmt::format("{}[{}]", name_of(finding_.severity), finding_.rule->id)) +
           colours_.strong(": " + printable(finding_.message)) + '\n';
    point_at(finding_.place);
    quote_lines();
    tabulate();
    advise();
    for (const Doubt doubt : with_doubts ? finding_.doubts : Doubts())
      remark("doubt", fmt::format("{}: {}", entry_of(doubt).id, entry_of(doubt).when));
    std::string tail = colours_.faint(id);
    if (finding_.verdict == Finding::Verdict::confirmed) tail += ", confirmed as wrong";
    if (finding_.verdict == Finding::Verdict::deferred) tail += ", deferred";
    out_ += fmt::format("{:{}} {} id: {}\n", "", gutter_, colours_.frame("="), tail);
    return std::move(out_);
  }

 private:
  void ruled(std::string_view text, std::string_view number = "") {
    out_ += colours_.frame(fmt::format("{:>{}} |", number, gutter_));
    out_.append(text.empty() ? "" : " ").append(text) += '\n';
  }

  void remark(std::string_view name, std::string_view text) {
    if (text.empty()) return;
    out_ += fmt::format("{:{}} {} {}: {}\n", "", gutter_, colours_.frame("="), colours_.strong(name), printable(text));
  }

  void point_at(Place place) {
    const Location at = locate(place);
    out_ +=
        fmt::format("{:{}}{} {}\n", "", gutter_, colours_.frame("-->"), printable(at.path + ":" + at.within_file()));
  }

  void quote_lines() {
    Place current = finding_.place;
    if (current.document->text().empty() && quoted_.lines.size() == 1) return;
    const auto sheet_of = [](Place place) {
      return place.document->cell_at(place.span.begin).value_or(CellAddress{}).sheet;
    };
    ruled("");
    for (const QuotedLine& line : quoted_.lines) {
      const Place before = std::exchange(current, {line.document, line.marks[0]});
      if (before.document != current.document || sheet_of(before) != sheet_of(current)) point_at(current);
      quote(line);
    }
    if (quoted_.left_out > 0) ruled(colours_.faint("… and " + grouped(quoted_.left_out) + " more"));
  }

  void quote(const QuotedLine& line) {
    const Excerpt excerpt = excerpt_of(*line.document, line.marks, row_around(finding_, line), excerpt_width);
    const auto paint = [&](bool own, std::string_view text) {
      return own && line.is_primary ? colours_.of(finding_.severity, text) : colours_.frame(text);
    };
    std::string under;
    std::size_t at = 0;
    std::size_t label_at = 0;
    for (const Excerpt::Underline& underline : excerpt.underlines) {
      const bool own = underline.mark == 0;
      under.append(underline.start - std::min(at, underline.start), ' ');
      under += paint(own, std::string(underline.width, own && line.is_primary ? '^' : '-'));
      at = underline.start + underline.width;
      if (own) label_at = underline.start;
    }
    ruled(excerpt.text, std::to_string(line.shown_number()));
    // A label stands beside its mark, or below it when another mark follows or the line is full.
    const std::string label = printable(line.label);
    const std::size_t room = labelled_width - std::min(labelled_width, display_width(label));
    const bool beside = excerpt.underlines.back().mark == 0 && at < room;
    ruled(beside && !label.empty() ? under + ' ' + paint(true, label) : under);
    if (!beside && !label.empty()) ruled(std::string(std::min(label_at, room), ' ') + paint(true, label));
  }

  void tabulate() {
    if (table_.rows.empty()) return;
    ruled("");
    ruled("  " + colours_.strong(table_.header));
    for (const EvidenceTable::Row& row : table_.rows) {
      ruled(row.odd ? colours_.of(finding_.severity, "> " + row.text) : "  " + row.text,
            std::to_string(row.record.line()));
    }
    if (table_.left_out > 0) ruled(colours_.faint("  … and " + grouped(table_.left_out) + " more"));
  }

  void advise() {
    // One line of a record that has several does not show which record it is.
    if (finding_.record) {
      const Location row = locate(finding_.record.place());
      if (row.begin.line != row.end.line) remark("record", describe(finding_.record));
    }
    remark("note", finding_.evidence.summary);
    remark("help", finding_.help);
    if (const std::string_view snippet = trim(finding_.snippet); !snippet.empty()) {
      for (const std::string_view line : split(snippet, '\n')) ruled(line.empty() ? "" : "    " + printable(line));
    }
    if (const auto& fix = finding_.fix; fix && fix->where().document->sheets() != nullptr) {
      const std::string advice = fix->text.empty() ? "empty the cell" : "write " + in_quotes(fix->text);
      remark("fix", "in the workbook, " + (fix->removes_record() ? "remove the record" : advice));
    } else if (fix) {
      std::string action = fix->text.empty() ? "empties the cell" : "writes " + in_quotes(fix->text);
      if (fix->removes_record()) action = "removes the record";
      remark("fix", fmt::format("{} {}", fix->safe ? "--fix" : "--fix --unsafe-fixes", action));
    }
  }

  const Finding& finding_;
  Colours colours_;
  EvidenceTable table_;
  Quotation quoted_;
  std::size_t gutter_ = 0;
  std::string out_;
};

}  // namespace

std::string finding_text(const Finding& finding, std::string_view id, Colours colours, bool with_doubts) {
  // Pieces that are each printable may still join into what a GitHub runner obeys.
  return replace_all(FindingPrinter(finding, colours).print(id, with_doubts), "##[", "##\\x5b");
}

}  // namespace benchlint
