// Most commits touch no results, and should not wait for all of them to be read. So the changed files alone are loaded
// first, on both sides. If none holds results, the change can still matter in three ways: it edits the snapshots, the
// registry or a file that `in` names, it adds a file that should have had results as its neighbours do, or it takes a
// number out of a file that some record or page of results links to.
#include "change/relevance.h"

#include <sys/stat.h>

#include <mutex>

#include "engine/selection.h"
#include "expectations/evidence.h"
#include "expectations/neighbourhoods.h"
#include "system/failure.h"
#include "system/paths.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Beyond this many, looking into each would cost more than it saves.
constexpr std::size_t most_files = 32;
constexpr off_t small_bytes = 1 << 16;
constexpr off_t large_bytes = 1 << 20;

template <class Test>
bool any_file(const Corpus& corpus, const Test& test) {
  return std::ranges::any_of(
      corpus.datasets, [&](const LoadedDataset& loaded) { return std::ranges::any_of(loaded.dataset->files, test); });
}

bool is_of_interest(const Corpus& corpus) {
  return std::ranges::any_of(corpus.datasets, [](const LoadedDataset& loaded) {
    return std::ranges::any_of(loaded.dataset->files, [&](const DataFile& file) {
      return file.named || !file.sheets.empty() || !file.problems.empty() || !loaded.options->files.empty() ||
             expectations::may_hold_results(file, loaded.options->catalog->general());
    });
  });
}

bool is_plain_file(const GitTree& tree, const std::string& name) {
  const auto listed = tree.files().find(name);
  return listed == tree.files().end() || listed->second.kind == ListedFile::Kind::file;
}

off_t size_on_disk(const Sides& sides, const std::string& name) {
  struct stat status {};
  return stat(sides.repository().path_of(name).c_str(), &status) == 0 ? status.st_size : 0;
}

// A few small files are checked as quickly as they are ruled out, and the report then has their counts.
bool has_little_data(const Sides& sides) {
  constexpr std::size_t few = 8;
  std::size_t files = 0;
  off_t bytes = 0;
  for (const auto& [name, file] : sides.after().files()) {
    if (file.kind == ListedFile::Kind::submodule || (has_readable_extension(name) && ++files > few)) return false;
    if (has_readable_extension(name)) bytes += size_on_disk(sides, name);
  }
  return bytes < small_bytes;
}

bool is_evidence_for_records(const std::string& path, const Config& config) {
  const auto holds_it = [&](const DatasetConfig& dataset) {
    const auto is_referenced = [&](const DeclaredKey& key) {
      return key.in && path_from(config.folder, key.in->file) == path;
    };
    return std::ranges::any_of(dataset.expect, is_referenced) ||
           (!dataset.snapshots.empty() && path_below(dataset.snapshots, path)) ||
           (!dataset.registry.empty() && path_below(dataset.registry, path));
  };
  return holds_it(config.fallback) || std::ranges::any_of(config.datasets, holds_it);
}

// A few neighbours of each data file that is added.
std::set<std::string> neighbours_of_added(const Sides& sides) {
  constexpr std::size_t enough = 8;
  std::map<std::string, std::size_t> wanted;
  for (const std::string& name : sides.changed()) {
    if (sides.before().files().contains(name) || !has_readable_extension(name)) continue;
    for (const std::string& key : expectations::neighbourhoods_of(name)) wanted[key] = enough;
  }
  std::set<std::string> names;
  if (wanted.empty()) return names;
  for (const auto& [name, file] : sides.after().files()) {
    for (const std::string& key : expectations::neighbourhoods_of(name)) {
      const auto left = wanted.find(key);
      if (left != wanted.end() && left->second > 0 && names.insert(name).second) --left->second;
    }
  }
  return names;
}

// A measurement has two digits at least.
bool has_number(std::string_view line) {
  return std::ranges::count_if(line, is_digit) >= 2;
}

// Whether a file is gone, or has lost a line that a quote could rest on. A strict quote rests on all its words.
bool loses_evidence(const Sides& sides, const std::string& name, bool is_strict) {
  if (!sides.before().files().contains(name)) return false;
  if (!sides.after().files().contains(name)) return true;
  const std::string path = sides.repository().path_of(name);
  const Document before(path, sides.before().read(path));
  const Document after(path, sides.after().read(path));
  std::set<std::string_view> kept;
  for (std::size_t at = 0; at < after.text().size();) kept.insert(take_line(after.text(), at));
  for (std::size_t at = 0; at < before.text().size();) {
    const std::string_view line = take_line(before.text(), at);
    if ((is_strict || has_number(line)) && !kept.contains(line)) return true;
  }
  return false;
}

// The end of a path that a link must spell out, however it escapes the rest.
std::string plain_ending(std::string_view name) {
  std::size_t begin = name.size();
  while (begin > 0 && (is_alphanumeric(name[begin - 1]) || contains("._-", name.substr(begin - 1, 1)))) --begin;
  return std::string(name.substr(begin));
}

// Searching the data's bytes for the names takes a fraction of the time that understanding it does.
bool may_be_cited(const std::set<std::string>& endings, Sides& sides, const Inputs& inputs, const Config& config) {
  sides.prepare_to_read();
  std::set<std::string> citing;
  std::mutex mutex;
  for (const std::vector<Selection::File>& files : select_files(inputs, config, sides.after()).datasets) {
    parallel_for(files.size(), [&](std::size_t index) {
      const Bytes bytes = sides.after().read(files[index].path);
      const std::string_view text = bytes.view();
      const bool is_searchable = text.substr(0, 100).find('\0') == text.npos;  // unlike UTF-16 or a workbook
      if (is_searchable &&
          std::ranges::none_of(endings, [&](const std::string& ending) { return contains(text, ending); }))
        return;
      const std::lock_guard lock(mutex);
      citing.insert(sides.repository().name_of(files[index].path).value_or(""));
    });
  }
  return citing.contains("") || any_file(load(inputs, config, *sides.after().only(citing)),
                                         [](const DataFile& file) { return !file.sheets.empty(); });
}

bool loses_cited_evidence(Sides& sides, const Inputs& inputs, const Config& config) {
  const auto has_quoted = [](const DatasetConfig& dataset) { return !dataset.quoted.empty(); };
  const bool is_strict = has_quoted(config.fallback) || std::ranges::any_of(config.datasets, has_quoted);
  std::set<std::string> endings;
  for (const std::string& name : sides.changed()) {
    if (sides.changed().size() <= most_files && !loses_evidence(sides, name, is_strict)) continue;
    endings.insert(plain_ending(name));
    const std::string folder = folder_of(sides.repository().path_of(name));
    if (sides.after().kind(folder) == Tree::Entry::missing) endings.insert(plain_ending(folder));
  }
  return endings.size() > most_files || (!endings.empty() && may_be_cited(endings, sides, inputs, config));
}

}  // namespace

bool may_touch_results(Sides& sides, const Inputs& inputs, const Config& config) {
  if (has_little_data(sides)) return true;
  std::size_t readable = 0;
  for (const std::string& name : sides.changed()) {
    if (!is_plain_file(sides.before(), name) || !is_plain_file(sides.after(), name)) return true;
    if (is_evidence_for_records(sides.repository().path_of(name), config)) return true;
    // The file would be read twice if it did hold results, which a large one is likely to.
    if (has_readable_extension(name) && (++readable > most_files || size_on_disk(sides, name) > large_bytes))
      return true;
  }
  const std::unique_ptr<GitTree> after = sides.after().only(sides.changed());
  if (is_of_interest(load(inputs, config, *after))) return true;
  const std::unique_ptr<GitTree> before = sides.before().only(sides.changed());
  sides.fetch(*before, *after);
  if (is_of_interest(load(inputs, config, *before))) return true;
  const std::set<std::string> neighbours = neighbours_of_added(sides);
  if (!neighbours.empty() && is_of_interest(load(inputs, config, *sides.after().only(neighbours)))) return true;
  try {
    return loses_cited_evidence(sides, inputs, config);
  } catch (const Failure&) {
    return true;  // git cannot give one of the files, which matters only if the whole check needs it
  }
}

}  // namespace benchlint
