#include "read/latex/latex.h"

#include <array>
#include <iterator>
#include <utility>

#include "read/latex/columns.h"
#include "read/latex/conditions.h"
#include "read/latex/tabular.h"
#include "read/latex/tokens.h"
#include "read/page/page.h"
#include "text/strings.h"

namespace benchlint::latex {
namespace {

// One that has a caption. Its tables wait for its end, since the caption may come last.
bool is_float(std::string_view environment) {
  static constexpr std::array<std::string_view, 7> floats{"table",  "subtable", "wraptable", "sidewaystable",
                                                          "figure", "minipage", "subfigure"};
  return is_among(environment.substr(0, environment.find('*')), floats);
}

// As one does that colours a cell by its value. What it shows is taken to be its argument.
bool computes(const Macro& macro) {
  const std::string_view body = macro.body;
  return macro.arguments > 0 && (contains(body, "\\if") || body.find("#1") != body.rfind("#1"));
}

class Source {
 public:
  Source(const Region& region, Surroundings& surroundings)
      : region_(region), surroundings_(surroundings), rest_(region.document.text(region.span)) {}

  void read() {
    static constexpr std::array<std::string_view, 6> definitions{
        "\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand", "\\def", "\\gdef"};
    while (!rest_.empty()) {
      rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_of("\\%")));
      const std::string_view token = take_token(rest_);
      if (token == "\\begin") {
        begin(token);
      } else if (token == "\\end") {
        if (is_float(take_argument(rest_)) && !floats_.empty()) end_float();
      } else if (token == "\\caption" || token == "\\subcaption" || token == "\\captionof") {
        skip_arguments(rest_, token == "\\captionof" ? 1 : 0);
        take_option(rest_);
        add_caption(passage_of(take_argument(rest_)));
      } else if (is_among(token, definitions)) {
        define();
      } else if (token != "\\else" && !set_condition(token, rest_, macros_) && !skip_condition(token, rest_, macros_)) {
        // Where a condition is not false, the tables of both its branches are read.
        read_heading(token);
      }
    }
    while (!floats_.empty()) end_float();
  }

 private:
  struct Float {
    std::size_t first_table = 0;
    std::optional<Passage> caption;
    bool has_caption_above = false;
  };

  Passage passage_of(std::string_view source) const {
    StoredCell shown = shown_text(region_.document, source, macros_);
    return {std::move(shown.text), shown.span};
  }

  void read_heading(std::string_view token) {
    static constexpr std::array<std::string_view, 5> levels{"\\chapter", "\\section", "\\subsection", "\\subsubsection",
                                                            "\\paragraph"};
    const auto* level = std::find(levels.begin(), levels.end(), token);
    if (level == levels.end()) return;
    skip_arguments(rest_, 0);
    surroundings_.add_heading(static_cast<std::size_t>(level - levels.begin()) + 1, passage_of(take_argument(rest_)));
  }

  void define() {
    if (rest_.starts_with('*')) rest_.remove_prefix(1);
    const std::string_view name = trim(take_argument(rest_));
    Macro macro;
    for (; rest_.starts_with('#') && rest_.size() > 1; rest_.remove_prefix(2)) ++macro.arguments;
    if (const std::string_view count = take_option(rest_).value_or(""); count.size() == 1 && is_digit(count[0])) {
      macro.arguments = count[0] - '0';
      macro.has_option = take_option(rest_).has_value();
    }
    macro.body = take_argument(rest_);
    if (!computes(macro)) macros_[name] = macro;
  }

  void begin(std::string_view token) {
    const std::string_view name = take_argument(rest_);
    if (is_float(name) && floats_.size() < limits::nesting) floats_.push_back({tables_.size()});
    if (name == "verbatim" || name == "Verbatim" || name == "lstlisting" || name == "minted" || name == "comment") {
      const std::string_view code = rest_.substr(0, rest_.find("\\end{" + std::string(name)));
      const Span span = region_.document.span_of(code);
      if (name != "comment") read_page(region_.part(span.begin, span.end), PageStyle::verbatim, surroundings_);
      rest_.remove_prefix(code.size());
    } else if (const std::optional<int> arguments = arguments_of_table(name)) {
      read_table(name, *arguments, region_.document.span_of(token));
    }
  }

  void read_table(std::string_view name, int arguments, Span opening) {
    std::optional<std::string_view> body = has_open_table_ ? std::nullopt : take_environment(rest_, name);
    // Without its end, the table goes as far as the next \end. Searching on for each of many would cost their square.
    const bool is_closed =
        body || (has_open_table_ && contains(rest_.substr(0, rest_.find("\\begin")), "\\end{" + std::string(name)));
    if (!body) {
      has_open_table_ = true;
      body = rest_.substr(0, rest_.find("\\end{"));
      rest_.remove_prefix(body->size());
    }
    // tabu gives its width as "to \linewidth".
    if (trim(*body).starts_with("to")) body->remove_prefix(std::min(body->size(), body->find('{')));
    skip_arguments(*body, arguments - 1);
    take_option(*body);
    const std::string_view columns = take_argument(*body);
    take_option(*body);
    MarkupTable table = read_tabular(region_.document, *body, macros_);
    join_split_numbers(table, region_.document, columns);
    std::vector<Table> tables = tables_of(table, region_, Format::latex);
    if (!is_closed && !tables.empty()) {
      tables.back().problems.push_back(
          {opening, "this table is never ended", "end it with \\end{" + std::string(name) + "}"});
    }
    std::move(tables.begin(), tables.end(), std::back_inserter(tables_));
    if (floats_.empty()) surroundings_.add_tables(std::exchange(tables_, {}));
  }

  // A float's first caption says whether its captions stand above their tables or below them.
  void add_caption(Passage caption) {
    if (floats_.empty()) return;
    Float& current = floats_.back();
    if (!current.caption) current.has_caption_above = current.first_table == tables_.size();
    if (current.caption && current.has_caption_above) give_caption(current);
    current.caption = std::move(caption);
    if (!current.has_caption_above) give_caption(current);
  }

  // To a table that has one already, that of an outer float is a line above it.
  void give_caption(Float& current) {
    for (Table& table : std::span(tables_).subspan(current.first_table)) {
      table.lead.insert(table.lead.begin(), *current.caption);
      if (!table.caption) table.caption = current.caption;
    }
    current.first_table = tables_.size();
  }

  void end_float() {
    Float ended = std::move(floats_.back());
    floats_.pop_back();
    if (ended.has_caption_above) give_caption(ended);
    if (floats_.empty()) surroundings_.add_tables(std::exchange(tables_, {}));
  }

  const Region& region_;
  Surroundings& surroundings_;
  std::string_view rest_;
  Macros macros_;
  std::vector<Float> floats_;
  std::vector<Table> tables_;  // of the floats that are open
  bool has_open_table_ = false;
};

}  // namespace
}  // namespace benchlint::latex

namespace benchlint {

void read_latex(const Region& region, Surroundings& surroundings) {
  latex::Source(region, surroundings).read();
}

}  // namespace benchlint
