#include "cli/starter.h"

#include <fmt/core.h>

#include <set>

#include "expectations/starter.h"
#include "provenance/quotes/habits.h"
#include "report/understanding.h"
#include "schema/lexicon.h"
#include "system/paths.h"
#include "text/encoding.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

using expectations::toml_string;

std::string literal_pattern(std::string_view path) {
  std::string pattern;
  for (const char c : path) {
    // The config takes a backslash for no wildcard, so a set of one is the way to escape.
    pattern += c == '*' || c == '?' || c == '[' ? std::string{'[', c, ']'} : std::string{c};
  }
  return pattern;
}

// The top folders that hold results, or something unreadable that may. A pattern such as *.csv would miss the first
// result in another format. A page at the top, such as a README, is listed by name; data there takes the whole folder.
std::set<std::string> file_patterns(const Corpus& corpus) {
  constexpr std::size_t most = 10;
  std::set<std::string> patterns;
  bool is_everywhere = false;
  const LoadedDataset& loaded = corpus.datasets.back();
  for (const DataFile& file : loaded.dataset->files) {
    if (file.sheets.empty() && file.problems.empty() && !loaded.as_written.has_records(*file.document)) continue;
    const std::string path = path_within(".", file.document->path());
    const std::string top = path.substr(0, path.find('/'));
    if (top == path && !file.sheets.empty() && traits_of(file.format).is_for_the_eye && is_valid_utf8(top)) {
      patterns.insert(literal_pattern(path));
    } else if (top == path || !is_valid_utf8(top)) {
      is_everywhere = true;
    } else {
      patterns.insert(literal_pattern(top));
    }
  }
  return is_everywhere || patterns.size() > most ? std::set<std::string>{"."} : patterns;
}

// Lines for [columns], as comments, one for each header however many tables have it.
class ColumnLines {
 public:
  void add(const std::string& header, std::string_view role, const Table& table) {
    constexpr std::size_t most = 12;
    if (seen_.size() == most || header_key(header).empty() || !seen_.insert(header_key(header)).second) return;
    text_ += fmt::format("# {} = \"{}\"  # {}\n", toml_string(header), role, printable(table.document->path()));
  }
  const std::string& text() const { return text_; }

 private:
  std::set<std::string> seen_;
  std::string text_;
};

void add_skipped_columns(ColumnLines& lines, const Table& table) {
  if (table.rows.empty() || traits_of(table.format).spelling != Spelling::delimited) return;
  for (const TableColumn& column : table.columns) {
    const bool is_number = parse_quantity(table.text(column.cells[0]), DecimalMark::point).has_value();
    lines.add(column.header, is_number ? "measurement" : "configuration", table);
  }
}

std::string columns_section(const Corpus& corpus) {
  ColumnLines lines;
  for (const Layout& layout : layouts_of(corpus)) {
    const Sheet& sheet = *layout.sheets.front();
    for (const Column& column : sheet.columns) {
      const std::string& header = sheet.header(column);
      if (column.known || column.implied || sheet.schema->unknown_columns) continue;
      if (sheet.schema->lexicon->choice(header) == nullptr) lines.add(header, name_of(column.field->role), sheet.table);
    }
  }
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) {
      for (const Table& table : file.skipped_tables) add_skipped_columns(lines, table);
    }
  }
  return R"(# What a header means, where the schema does not know it or has it wrong: a field, as `benchlint schemas NAME` lists
# them, or "configuration", "measurement", "provenance" or "ignore". With a unit: { field = "FIELD", unit = "s" }.
[columns]
)" + (lines.text().empty() ? "# \"My header\" = \"measurement\"\n" : lines.text());
}

// The fields that every record has already, so that requiring them would pass today.
std::vector<std::string> requirable(const Corpus& corpus) {
  std::vector<std::string> names{"date", "source"};
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const Sheet* sheet : loaded.dataset->sheets) {
      std::erase_if(names, [&](const std::string& name) { return sheet->find(field_id(name)) == nullptr; });
    }
  }
  for (std::string& name : names) name = toml_string(name);
  return names;
}

// "" where no record has a quote.
std::string quoted_line(const Corpus& corpus) {
  std::vector<const Sheet*> sheets;
  for (const LoadedDataset& loaded : corpus.datasets)
    sheets.insert(sheets.end(), loaded.dataset->sheets.begin(), loaded.dataset->sheets.end());
  std::vector<std::string> names = usually_quoted_fields(sheets);
  if (names.empty()) return "";
  for (std::string& name : names) name = toml_string(name);
  return fmt::format("# {:<30} # fields that each record's quote must give\n", "quoted = [" + join(names, ", ") + "]");
}

// A declared dataset takes test data for results, so its folders are left out.
std::string exclude_line(const Corpus& corpus) {
  std::set<std::string> folders;
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) {
      const std::string folder = folder_of(path_within(".", file.document->path()));
      if (loaded.is_test_data && !file.sheets.empty() && is_valid_utf8(folder))
        folders.insert(toml_string("./" + literal_pattern(folder)));
    }
  }
  if (folders.empty()) return "# exclude = [\"drafts/**\"]\n";
  return "exclude = [" + join(std::vector(folders.begin(), folders.end()), ", ") + "]  # test data\n";
}

std::string dataset_section(const Corpus& corpus, const std::string& schema) {
  const std::set<std::string> patterns = file_patterns(corpus);
  const std::vector<std::string> required = requirable(corpus);
  std::string text =
      "# The files of one dataset are compared with each other. Add a [[dataset]] for files that should not be.\n";
  if (patterns.empty()) {
    text += "# With none, the whole folder is one dataset.\n# [[dataset]]\n# files = [\"results\"]\n";
  } else {
    text += "[[dataset]]\nfiles = [\n";
    for (const std::string& pattern : patterns) text += "  " + toml_string(pattern) + ",\n";
    text += "]\n";
  }
  text += schema.empty() ? "# schema = \"my-schema.toml\"      # default: recognised from each table's headers\n"
                         : "schema = " + toml_string(schema) + "\n";
  text += exclude_line(corpus);
  text += fmt::format("# {:<30} # fields that every record must have\n",
                      "require = [" + (required.empty() ? "\"source\"" : join(required, ", ")) + "]");
  return text + quoted_line(corpus) +
         R"(# decimal = "comma"              # or "point"; only for numbers such as 1,234 that nothing else settles
# date_order = "dmy"             # or "mdy"; only for dates such as 03/04/2025
# snapshots = "sources"          # saved copies of the sources, to check quotes against
)";
}

}  // namespace

std::string starter_config(const Corpus& corpus, const std::string& schema, const std::string& expect) {
  return R"(# `benchlint check` reads this file, and `benchlint check --verbose` shows how each column was understood.

# fail_on = "warning"  # the least level that fails a run; default: "error"

)" + dataset_section(corpus, schema) +
         (file_patterns(corpus).empty() ? "" : expect) + "\n" + columns_section(corpus) + R"(
# A rule's level is "error", "warning", "note" or "off". `benchlint rules` lists them all.
[rules]
# contradiction = { severity = "error", tolerance = 0.15 }
# missing-source = "off"
)";
}

}  // namespace benchlint
