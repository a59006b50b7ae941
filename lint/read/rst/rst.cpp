#include "read/rst/rst.h"

#include <array>
#include <charconv>
#include <deque>
#include <map>
#include <utility>

#include "read/html/html.h"
#include "read/page/page.h"
#include "read/rst/csv_table.h"
#include "read/rst/drawn.h"
#include "read/rst/inline_text.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::size_t indent_of(std::string_view line) {
  return line.find_first_not_of(" \t");
}

// A line of one mark, such as "=====".
bool is_adornment(std::string_view line) {
  return line.size() >= 3 && is_ascii(line[0]) && !is_alphanumeric(line[0]) && !is_space(line[0]) &&
         line.find_first_not_of(line[0]) == line.npos;
}

bool has_bullet(std::string_view content) {
  return !content.empty() && contains("*-+", content.substr(0, 1)) && (content.size() == 1 || is_space(content[1]));
}

// .. name:: argument
//    :option: value
//
//    body
struct Directive {
  std::string name;
  std::vector<std::string_view> argument;  // its lines
  std::map<std::string_view, std::string_view> options;
  SourceLines body;

  std::string_view option(std::string_view key) const {
    const auto found = options.find(key);
    return found == options.end() ? std::string_view() : found->second;
  }
  std::size_t header_rows() const {
    const std::string_view digits = option("header-rows");
    std::size_t count = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc() ? count : 0;
  }
};

Directive directive_of(std::string_view opening, SourceLines block) {
  const std::size_t colons = opening.find("::");
  Directive directive{lower(trim(opening.substr(0, colons))), {trim(opening.substr(colons + 2))}};
  // A table's title goes on as far as the options, or the blank line before the rows.
  const auto ends_title = [](std::string_view line) { return line.empty() || trim(line).starts_with(':'); };
  const auto title_end = std::find_if(block.begin(), block.end(), ends_title);
  if (directive.name.ends_with("-table") && !block.empty() && !has_bullet(trim(block[0])) &&
      std::any_of(title_end, block.end(), [](std::string_view line) { return !line.empty(); })) {
    directive.argument.insert(directive.argument.end(), block.begin(), title_end);
    block = {title_end, block.end()};
  }
  std::string_view* last = nullptr;
  for (; !block.empty() && !block[0].empty() && (last != nullptr || trim(block[0]).starts_with(':'));
       block = block.subspan(1)) {
    const std::string_view line = trim(block[0]);
    if (const std::size_t end = line.find(':', 1); line.starts_with(':') && end != line.npos) {
      last = &(directive.options[line.substr(1, end - 1)] = trim(line.substr(end + 1)));
    } else if (has_bullet(line) || last == nullptr) {
      break;
    } else {
      *last = {last->data(), line.data() + line.size()};
    }
  }
  directive.body = block;
  return directive;
}

// A list of rows, each of which is a list of cells.
void read_list_table(const Document& document, SourceLines lines, MarkupTable& table) {
  std::optional<std::size_t> row_indent;
  std::size_t cell_indent = 0;
  MarkupTable::Row row;
  std::vector<std::string_view> cell;
  const auto end_cell = [&] {
    if (!cell.empty()) row.cells.push_back(table.add(rst_text(document, std::exchange(cell, {}))));
  };
  for (const std::string_view line : lines) {
    std::string_view content = trim(line);
    if (content.empty()) continue;
    if (has_bullet(content) && indent_of(line) <= row_indent.value_or(line.npos)) {
      end_cell();
      table.add_row(std::exchange(row, {document.span_of(content)}));
      row_indent = indent_of(line);
      cell_indent = line.npos;
      content = trim(content.substr(1));
    }
    if (!row_indent || content.empty()) continue;
    row.span.end = document.span_of(line).end;
    const auto indent = static_cast<std::size_t>(content.data() - line.data());
    if (has_bullet(content) && indent <= cell_indent) {
      end_cell();
      cell_indent = indent;
      content.remove_prefix(1);
    }
    cell.push_back(content);
  }
  end_cell();
  table.add_row(std::move(row));
}

class RstReader {
 public:
  RstReader(const Region& region, Surroundings& surroundings) : region_(region), surroundings_(surroundings) {
    for (std::size_t at = region.span.begin; at < region.span.end;) {
      const std::string_view line = take_line(region.text(), at);
      lines_.push_back(line.substr(0, trim(line).empty() ? 0 : line.find_last_not_of(" \t") + 1));
    }
  }

  void read() {
    for (std::size_t index = 0; index < lines_.size();) index += lines_[index].empty() ? 1 : read_from(index);
    pass_on_prose();
  }

 private:
  // Returns how many lines it has dealt with.
  std::size_t read_from(std::size_t index) {
    const std::string_view content = trim(lines_[index]);
    const SourceLines rest = SourceLines(lines_).subspan(index);
    if (opens_grid_table(content) || opens_simple_table(content)) {
      MarkupTable table{.caption = std::exchange(caption_, std::nullopt)};
      const auto read_table = content[0] == '+' ? read_grid_table : read_simple_table;
      const std::size_t used = read_table(region_.document, rest, table);
      add(table);
      return used;
    }
    if (content.starts_with(".. ") || content == "..") return read_explicit(rest);
    if (is_adornment(content)) return 1;
    if (rest.size() > 1 && is_adornment(rest[1])) {
      pass_on_prose();
      surroundings_.add_heading(level_of(rest[1][0], index > 0 && lines_[index - 1] == rest[1]), passage_of(content));
      return 2;
    }
    add_prose(content);
    if (!content.ends_with("::")) return 1;
    const SourceLines literal = block_under(rest);
    read_code(literal);
    return 1 + literal.size();
  }

  // A style's level is the order in which the page first uses it.
  std::size_t level_of(char mark, bool has_overline) {
    const std::pair style{mark, has_overline};
    if (!is_among(style, styles_)) styles_.push_back(style);
    return static_cast<std::size_t>(std::find(styles_.begin(), styles_.end(), style) - styles_.begin()) + 1;
  }

  static SourceLines block_under(SourceLines lines) {
    const std::size_t indent = indent_of(lines[0]);
    return {lines.begin() + 1, std::find_if(lines.begin() + 1, lines.end(), [&](std::string_view line) {
              return !line.empty() && indent_of(line) <= indent;
            })};
  }

  // A directive, a footnote or a comment.
  std::size_t read_explicit(SourceLines lines) {
    static constexpr std::array<std::string_view, 5> code{"code", "code-block", "sourcecode", "parsed-literal",
                                                          "testoutput"};
    static constexpr std::array<std::string_view, 5> titled{"tab", "tab-item", "group-tab", "rubric", "dropdown"};
    const std::string_view opening = trim(trim(lines[0]).substr(2));
    if (opening.starts_with('[')) add_prose(opening);
    if (!contains(opening, "::")) return 1 + block_under(lines).size();
    // The body of any other directive is more of the page.
    const std::string name = lower(trim(opening.substr(0, opening.find("::"))));
    const std::string_view title = trim(opening.substr(opening.find("::") + 2));
    if (name == "table" && !title.empty()) caption_ = passage_of(title);
    if (is_among(name, titled)) {
      pass_on_prose();
      surroundings_.add_heading(Surroundings::minor_level + styles_.size(), passage_of(title));
    }
    if (name != "list-table" && name != "csv-table" && name != "raw" && !is_among(name, code)) return 1;

    const SourceLines block = block_under(lines);
    const Directive directive = directive_of(opening, block);
    if (name.ends_with("-table")) {
      read_table_directive(directive);
    } else if (name != "raw") {
      read_code(directive.body);
    } else if (directive.argument[0] == "html" && !directive.body.empty()) {
      pass_on_prose();
      read_html(region_of(directive.body), surroundings_);
    }
    return 1 + block.size();
  }

  void read_table_directive(const Directive& directive) {
    MarkupTable table;
    if (StoredCell title = rst_text(region_.document, directive.argument); !title.text.empty())
      table.caption = {std::move(title.text), title.span};
    if (directive.name == "list-table") read_list_table(region_.document, directive.body, table);
    // One that names a file has no body. That file is checked for itself.
    if (directive.name == "csv-table" && !directive.body.empty()) {
      const CsvDialect dialect(directive.option("delim"), directive.option("quote"), directive.option("escape"));
      if (const std::string_view header = directive.option("header"); !header.empty()) {
        // Before version 0.21, Docutils read this option with commas and double quotes, whatever the others said.
        CsvDialect own = dialect;
        if (!contains(header, own.delimiter) || (own.delimiter == " " && contains(header, ","))) own.delimiter = ",";
        if (header.starts_with('"')) own.quote = "\"";
        read_csv_table(region_.document, header, own, table);
        // A long header may go on in the next line.
        for (; table.rows.size() > 1 && table.cells[table.rows[0].cells.back()].text.empty();
             table.rows.erase(table.rows.begin() + 1)) {
          std::vector<std::size_t>& cells = table.rows[0].cells;
          cells.pop_back();
          cells.insert(cells.end(), table.rows[1].cells.begin(), table.rows[1].cells.end());
        }
      }
      table.header_rows = table.rows.size();
      read_csv_table(region_.document, region_.document.text(region_of(directive.body).span), dialect, table);
    }
    table.header_rows += directive.header_rows();
    add(table);
  }

  Region region_of(SourceLines lines) const {
    return region_.part(region_.document.span_of(lines.front()).begin, region_.document.span_of(lines.back()).end);
  }

  void read_code(SourceLines lines) {
    if (lines.empty()) return;
    pass_on_prose();
    read_page(region_of(lines), PageStyle::verbatim, surroundings_);
  }

  void add(const MarkupTable& table) {
    pass_on_prose();
    surroundings_.add_tables(tables_of(table, region_, Format::rst));
  }

  Passage passage_of(std::string_view line) const {
    StoredCell shown = rst_text(region_.document, {&line, 1});
    return {std::move(shown.text), shown.span};
  }

  void add_prose(std::string_view line) {
    if (prose_.size() == Surroundings::most_lines) prose_.pop_front();
    prose_.push_back(has_bullet(line) ? line.substr(1) : line);
    if (surroundings_.is_below_table()) pass_on_prose();
  }

  void pass_on_prose() {
    for (const std::string_view line : prose_) surroundings_.add_line(passage_of(line));
    prose_.clear();
  }

  const Region& region_;
  Surroundings& surroundings_;
  std::vector<std::string_view> lines_;  // without padding at their ends
  std::deque<std::string_view> prose_;
  std::vector<std::pair<char, bool>> styles_;
  std::optional<Passage> caption_;  // of a table directive, for the table in it
};

}  // namespace

void read_rst(const Region& region, Surroundings& surroundings) {
  RstReader(region, surroundings).read();
}

}  // namespace benchlint
