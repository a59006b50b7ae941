#include "pages/lost_files.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "pages/texts.h"
#include "read/sniff.h"
#include "system/paths.h"
#include "text/strings.h"

namespace benchlint::pages {
namespace {

// Not an address, a place in the page, a template's variable, or a path that only a site's server can follow.
bool is_relative_path(std::string_view target) {
  return !target.empty() && target.find_first_of(":{}$<>*\n") == target.npos && !contains("#/~", target.substr(0, 1));
}

std::optional<Format> data_format_of(std::string_view path) {
  const std::optional<Format> format = format_by_extension(path);
  return format && !traits_of(*format).is_for_the_eye ? format : std::nullopt;
}

// Text files, YAML and folders have many uses, so their link must speak of data.
bool leads_to_data(std::string_view path, std::string_view text, const Context& context) {
  const std::optional<Format> format = data_format_of(path);
  if (format && format != Format::yaml && lower(extension_of(path)) != ".txt") return true;
  const bool is_folder = path.ends_with('/') || extension_of(path).empty();
  return (format || is_folder) && (has_word_of("raw_data", path, context) || has_word_of("raw_data", text, context));
}

class LostFiles {
 public:
  explicit LostFiles(Context& context) : context_(context) {}

  void add_links_of(const DataFile& page) {
    const Prose& prose = *context_.shared<Texts>().prose_of(page);
    for (const Prose::Link& link : prose.links()) {
      const std::string_view target = page.document->text(link.target);
      const std::string_view path = target.substr(0, target.find_first_of("#?"));
      if (!is_relative_path(path) || !leads_to_data(path, prose.shown(link.span), context_)) continue;
      const SourceFiles& files = files_for(*page.document);
      // A site's generator serves results.md as results/.
      const std::string route(path.substr(0, path.find_last_not_of('/') + 1));
      const auto is_page = [&](const char* ending) { return !files.find(route + ending).path.empty(); };
      std::optional<Absence> absence = absence_of(target, files);
      if (absence && std::ranges::none_of(std::array{".md", ".mdx", ".rst", ".html"}, is_page))
        lost_.push_back({{page.document.get(), link.span}, {}, std::string(target), std::move(*absence)});
    }
  }

  void add_paths_of(const Sheet& sheet, const Column& column) {
    std::string scratch;
    const auto is_path = [&](std::size_t row) {
      const std::string_view text = sheet[row].text(column, scratch);
      return contains(text, ".") && !contains(text, " ") && is_relative_path(text) && data_format_of(text);
    };
    if (sheet.size() == 0 || !(is_path(0) || is_path(sheet.size() - 1))) return;
    Paths& paths = columns_[column.field->id];
    std::map<std::string, std::optional<Absence>> known;
    const std::size_t lost_before = paths.lost.size();
    for (std::size_t row = 0; row < sheet.size() && !paths.are_elsewhere(); ++row) {
      if (!is_path(row) || sheet.is_mirrored(row)) continue;
      const auto [entry, is_new] = known.try_emplace(sheet[row].text(column));
      if (!is_new) continue;
      entry->second = absence_of(entry->first, files_for(*sheet[row].in_file().place().document));
      if (entry->second)
        paths.lost.push_back({sheet[row].place(column), {sheet[row], &column}, entry->first, *entry->second});
      paths.found += entry->second ? 0 : 1;
    }
    // A table whose paths all start somewhere else says nothing of what the repository lacks.
    if (known.size() > 1 && paths.lost.size() - lost_before == known.size()) paths.lost.resize(lost_before);
  }

  std::vector<LostFile> take() && {
    for (auto& [field, paths] : columns_) {
      if (paths.found > paths.lost.size()) std::ranges::move(paths.lost, std::back_inserter(lost_));
    }
    return std::move(lost_);
  }

 private:
  struct Paths {
    std::size_t found = 0;
    std::vector<LostFile> lost;

    // The column names files of the machine that ran the benchmark, so the rest need no look.
    bool are_elsewhere() const { return lost.size() > found + 100; }
  };

  const SourceFiles& files_for(const Document& document) {
    return files_.try_emplace(folder_of(document.path()), context_.tree, document.path(), context_.config.folder)
        .first->second;
  }

  std::optional<Absence> absence_of(std::string_view link, const SourceFiles& files) {
    const LocalFile local = files.find(link);
    if (local.kind == LocalFile::Kind::missing) return files.absence_of(link);
    if (local.kind == LocalFile::Kind::outside || !files.is_ignored(local.path, local.kind == LocalFile::Kind::folder))
      return {};
    // Its author has it, and so do others if git tracks it all the same.
    if (!published_) {
      published_.emplace();
      for (const std::string& path : context_.tree.walk(files.top())) published_->insert(absolute_path(path) + '/');
    }
    const std::string inside = absolute_path(local.path) + '/';
    const auto first = published_->lower_bound(inside);
    const bool is_tracked = first != published_->end() && first->starts_with(inside);
    return is_tracked ? std::nullopt : std::optional(ignored_by_git());
  }

  Context& context_;
  std::map<std::string, SourceFiles> files_;        // by folder
  std::optional<std::set<std::string>> published_;  // absolute, each with a final slash
  std::map<FieldId, Paths> columns_;
  std::vector<LostFile> lost_;
};

}  // namespace

std::vector<LostFile> lost_files(Context& context) {
  LostFiles lost(context);
  for (const DataFile& file : context.dataset.files) {
    if (is_page_of_results(file, context)) lost.add_links_of(file);
  }
  for (const Sheet* sheet : context.dataset.sheets) {
    if (context.dataset.origins[*sheet].is_page || traits_of(sheet->table.format).is_page) continue;
    for (const Column& column : sheet->columns) {
      if (!column.is_numeric() && !column.implied && column.field->id != fields::source)
        lost.add_paths_of(*sheet, column);
    }
  }
  return std::move(lost).take();
}

}  // namespace benchlint::pages
