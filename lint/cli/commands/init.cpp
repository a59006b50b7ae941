#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <span>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/request.h"
#include "cli/starter.h"
#include "expectations/starter.h"
#include "report/understanding.h"
#include "system/failure.h"
#include "system/output.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/text_table.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// A config here or in a folder above has no say in the new one.
class DiskWithoutConfig : public Tree {
 public:
  Entry kind(const std::string& path) const override {
    return file_name_of(path) == config_name ? Entry::missing : disk().kind(path);
  }
  Bytes read(const std::string& path) const override { return disk().read(path); }
  std::vector<std::string> walk(const std::string& folder) const override { return disk().walk(folder); }
};

void refuse_to_overwrite(const std::string& path) {
  // lstat, since a link to nothing would be replaced too.
  if (struct stat status{}; lstat(path.c_str(), &status) == 0) {
    throw Failure(fmt::format("{} exists, and is left as it is; `benchlint init --print` shows a new one", path));
  }
}

std::size_t records_in(const Layout& layout) {
  std::size_t records = 0;
  for (const Sheet* sheet : layout.sheets) records += sheet->size();
  return records;
}

Basis weakest_basis(const Sheet& sheet) {
  Basis basis = sheet.basis;
  for (const Column* column : sheet.measurements) basis = std::min(basis, column->basis);
  return basis;
}

// The readings that most need a look from the user, each once.
std::string inferred_readings(const std::vector<Layout>& layouts) {
  constexpr std::size_t most = 10;
  std::set<std::vector<std::string>> seen;
  TextRows rows;
  for (const Layout& layout : layouts) {
    const Sheet& sheet = *layout.sheets.front();
    for (const Column* column : sheet.measurements) {
      if (column->basis != Basis::inferred) continue;
      std::vector<std::string> row{printable(shortened(sheet.header(*column), 32)),
                                   printable(shortened(column->field->name, 24)), how_read(*column)};
      if (seen.insert(row).second && rows.size() < most) rows.push_back(std::move(row));
    }
  }
  if (rows.empty()) return "";
  return "\nInferred, so at most a warning until it is declared under [columns]:\n" + aligned(rows, "  ") +
         (seen.size() > most ? fmt::format("  and {} more\n", grouped(seen.size() - most)) : "");
}

// In full if that fits a screen or two, and else a line for each of the largest kinds of table.
std::string short_description(const Corpus& corpus) {
  constexpr std::ptrdiff_t most_lines = 45;
  constexpr std::size_t most_layouts = 15;
  std::string full = describe_reading(corpus);
  if (std::count(full.begin(), full.end(), '\n') <= most_lines) return full;

  std::vector<Layout> layouts = layouts_of(corpus);
  std::stable_sort(layouts.begin(), layouts.end(),
                   [](const Layout& one, const Layout& other) { return records_in(one) > records_in(other); });
  TextRows rows{{"records", "tables", "the first", "basis", "measurements"}};
  for (const Layout& layout : std::span(layouts).first(std::min(layouts.size(), most_layouts))) {
    const Sheet& sheet = *layout.sheets.front();
    std::vector<std::string> names;
    for (const Column* column : sheet.measurements) names.push_back(column->field->name);
    rows.push_back({grouped(records_in(layout)), grouped(layout.sheets.size()),
                    printable(sheet.table.document->place_name(sheet.table.header_span.begin)),
                    std::string(name_of(weakest_basis(sheet))), printable(shortened(join(names, ", "), 50))});
  }
  std::string text = layouts.empty() ? "" : aligned(rows, "", {true, true});
  if (layouts.size() > most_layouts)
    text += fmt::format("and {} of table\n", counted(layouts.size() - most_layouts, "more kind"));
  return text + inferred_readings(layouts) +
         "\n`benchlint check --verbose` shows how each column was read, and what was skipped.\n";
}

std::string next_step(const Report& report) {
  if (report.summary.records == 0) {
    return "No table with results was found. If one was skipped, say under [columns] what it measures.\n";
  }
  return fmt::format("It covers {} in {}. Next, run `benchlint check`.\n", counted(report.summary.records, "record"),
                     counted(report.summary.files, "file"));
}

Exit run_init(const Arguments& arguments) {
  const std::string path(config_name);
  const bool only_print = arguments.has("print");
  if (!only_print) refuse_to_overwrite(path);
  Request request = request_from(arguments);
  request.inputs.paths = {"."};
  request.inputs.may_be_empty = true;
  static const DiskWithoutConfig policy;
  auto run = load_run(request, disk(), &policy);
  LoadedDataset& loaded = run->corpus.datasets.back();
  Context context(*loaded.dataset, *loaded.options, run->config, disk(), request.today, nullptr);
  const std::string expect = expectations::starter_expect(context);
  loaded.as_written = std::move(context.as_written);
  summarise(run->report, run->corpus);
  const std::string config = starter_config(run->corpus, request.overrides.schema, expect);
  if (only_print) {
    print(config);
  } else {
    replace_file(path, config);
    print(fmt::format("{}Wrote {}. {}", short_description(run->corpus), path, next_step(run->report)));
  }
  keep_until_exit(std::move(run));
  return Exit::passed;
}

}  // namespace

Command init_command() {
  std::vector<Option> options = reading_options();
  std::erase_if(options, [](const Option& option) { return option.name == "config"; });
  options.push_back({"print", "", "Print the config, and write nothing"});
  return {
      .name = "init",
      .summary = "Show how this folder's tables are understood, and write a config for them",
      .details =
          "It writes benchlint.toml here, with the files that hold results, what their records keep to, and a\n"
          "comment on each setting.\n"
          "It never overwrites one. No config is needed to run `benchlint check`.",
      .options = std::move(options),
      .examples = {{"init", "Write a config for the current folder"},
                   {"init --schema storage.toml", "The same, for tables that a schema of your own describes"}},
      .run = run_init,
  };
}

}  // namespace benchlint
