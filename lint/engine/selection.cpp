#include "engine/selection.h"

#include <fmt/core.h>

#include <map>
#include <unordered_map>

#include "engine/glob.h"
#include "schema/word_list.h"
#include "system/failure.h"
#include "system/parallel.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/words.h"

namespace benchlint {
namespace {

constexpr std::string_view wildcards = "*?[";

// A dataset's patterns, relative to the config's folder.
struct Claims {
  std::vector<std::string> files;
  PathPatterns exclude;

  Claims(const DatasetConfig& dataset, const std::string& folder) : exclude(dataset.exclude, folder) {
    for (const std::string& pattern : dataset.files) files.push_back(path_within(folder, path_from(folder, pattern)));
  }

  bool cover(std::string_view path) const {
    return std::ranges::any_of(files, [&](const std::string& pattern) { return glob_covers(pattern, path); });
  }
};

class Selector {
 public:
  Selector(const Inputs& inputs, const Config& config, const Tree& tree)
      : inputs_(inputs), config_(config), tree_(tree), excluded_(inputs.exclude) {
    for (const DatasetConfig& dataset : config.datasets) add_dataset(dataset);
    add_dataset(config.fallback);
  }

  Selection run() {
    for (const std::string& path : inputs_.paths) add_path(path);
    if (inputs_.paths.empty() || inputs_.with_peers) add_everything();
    Selection selection{.datasets = std::vector<std::vector<Selection::File>>(claims_.size() + 1)};
    for (auto& [absolute, entry] : entries_) {
      if (!entry.is_opened) {
        selection.unopened.push_back(std::move(entry.file.path));
        continue;
      }
      const bool is_rest = entry.dataset + 1 == claims_.size() && !entry.is_test_data;
      selection.datasets[entry.dataset + (is_rest ? 1 : 0)].push_back(std::move(entry.file));
    }
    for (std::vector<Selection::File>& files : selection.datasets) {
      if (!std::ranges::is_sorted(files, {}, &Selection::File::path))
        std::ranges::sort(files, {}, &Selection::File::path);
      keep_one_name_each(files);
    }
    return selection;
  }

 private:
  struct Entry {
    Selection::File file;
    std::size_t dataset = 0;
    bool is_opened = false;
    bool is_test_data = false;
  };

  struct Folder {
    std::string path;
    std::string named;     // the folder that it was found in, or ""
    std::string absolute;  // with a final slash
    bool is_test_data = false;
  };

  // A link such as latest.csv, to a file that is read anyway, would make each of its records a duplicate.
  void keep_one_name_each(std::vector<Selection::File>& files) const {
    if (files.size() < 2) return;
    std::vector<Tree::Identity> identities(files.size());
    parallel_for(files.size(), [&](std::size_t index) { identities[index] = tree_.identity(files[index].path); });
    std::unordered_map<std::string_view, Selection::File*> chosen(files.size());
    for (const bool links : {false, true}) {
      for (std::size_t index = 0; index < files.size(); ++index) {
        if (identities[index].is_link != links) continue;
        const auto [first, is_first] = chosen.try_emplace(identities[index].key, &files[index]);
        if (is_first) continue;
        first->second->named |= files[index].named;
        files[index].path.clear();
      }
    }
    std::erase_if(files, [](const Selection::File& file) { return file.path.empty(); });
  }

  void add_everything() {
    if (config_.datasets.empty()) add_path(".");
    for (std::size_t index = 0; index < config_.datasets.size(); ++index) {
      for (const std::string& pattern : claims_[index].files) add_pattern(pattern);
    }
  }

  // Only the folders below the one that was named count. A declared schema says that every table is meant.
  bool holds_test_data(const std::string& own, const std::string& named_folder) const {
    if (named_folder.empty() || !config_.fallback.schema.empty()) return false;
    const std::span<const std::string> words = word_list(config_.fallback.catalog->general(), "test_data");
    const std::string below = named_folder == "." ? own : path_within(named_folder, own);
    return std::ranges::any_of(split(below, '/'),
                               [&](std::string_view folder) { return is_among(name_key(name_words(folder)), words); });
  }

  // A walk gives the files of a folder one after another.
  const Folder& folder_for(const std::string& file, const std::string& named_folder) {
    std::string path = folder_of(file);
    if (path != folder_.path || named_folder != folder_.named) {
      const std::string absolute = absolute_path(path);
      const bool is_test_data = holds_test_data(path, named_folder);
      folder_ = {std::move(path), named_folder, absolute == "/" ? absolute : absolute + '/', is_test_data};
    }
    return folder_;
  }

  void add_dataset(const DatasetConfig& dataset) {
    claims_.emplace_back(dataset, config_.folder);
    for (const std::string& path : {dataset.snapshots, dataset.registry}) {
      if (!path.empty()) not_data_.push_back(absolute_path(path) + "/");
    }
  }

  [[noreturn]] static void refuse_missing(const std::string& path) {
    throw Failure("no such file or folder: " + path + did_you_mean(path, neighbours_of(path)));
  }

  void add_path(const std::string& given) {
    if (given == "-") {
      entries_[given] = {{given, true}, claims_.size() - 1, true};
      return;
    }
    const std::string path = given.empty() || contains(given, "..") ? given : path_from(".", given);
    const Tree::Entry kind = given.empty() ? Tree::Entry::missing : tree_.kind(path);
    if (kind == Tree::Entry::missing && !inputs_.may_be_empty) refuse_missing(path);
    if (kind == Tree::Entry::file) add_file(path, true);
    if (kind != Tree::Entry::folder) return;
    for (const std::string& file : tree_.walk(path)) add_file(file, false, path);
  }

  void add_pattern(const std::string& pattern) {
    const std::string whole = path_from(config_.folder, pattern);
    std::vector<std::string> files;
    if (tree_.kind(whole) == Tree::Entry::file) {
      files.push_back(whole);
    } else {
      const std::size_t wild = pattern.find_first_of(wildcards);
      const std::string top =
          wild == std::string::npos ? whole : path_from(config_.folder, folder_of(pattern.substr(0, wild + 1)));
      if (tree_.kind(top) == Tree::Entry::folder) files = tree_.walk(top);
      std::erase_if(files,
                    [&](const std::string& file) { return !glob_covers(pattern, path_within(config_.folder, file)); });
    }
    if (files.empty() && !inputs_.may_be_empty) {
      throw Failure(fmt::format("{}: no file matches {}", config_.path, in_quotes(pattern)));
    }
    for (const std::string& file : files) add_file(path_from(".", file), false);
  }

  bool is_ours(const std::string& absolute) const {
    const std::string_view name = file_name_of(absolute);
    return name == config_name || name == verdicts_name ||
           std::any_of(not_data_.begin(), not_data_.end(),
                       [&](const std::string& top) { return (absolute + "/").starts_with(top); });
  }

  void add_file(const std::string& path, bool is_given, const std::string& named_folder = "") {
    const Folder& folder = folder_for(path, named_folder);
    std::string absolute = std::string(folder.absolute).append(file_name_of(path));
    if (!is_given && is_ours(absolute)) return;
    Entry entry{{path, is_given}, claims_.size() - 1};
    bool is_excluded = false;
    const std::string within = config_.path.empty() ? "" : path_within(config_.folder, path);
    for (std::size_t index = 0; !within.empty() && index < claims_.size(); ++index) {
      const Claims& claims = claims_[index];
      const bool is_fallback = index + 1 == claims_.size();
      if (!is_fallback && !claims.cover(within)) continue;
      const bool is_left_out = !is_given && claims.exclude.cover(path);
      is_excluded = is_left_out || (is_fallback && is_excluded);
      if (is_left_out) continue;
      entry.dataset = index;
      // "data/*.csv" says that each match is a table; "data/**" is a folder, which may hold a licence too.
      entry.file.named |= std::any_of(claims.files.begin(), claims.files.end(), [&](const std::string& pattern) {
        return !pattern.ends_with('*') && (pattern == within || glob_matches(pattern, within));
      });
      break;
    }
    is_excluded |= !is_given && excluded_.cover(path);
    entry.is_opened = !is_excluded && (entry.file.named || has_readable_extension(path));
    entry.is_test_data = entry.is_opened && folder.is_test_data;
    const auto known = entries_.try_emplace(entries_.end(), std::move(absolute), entry);
    if (is_given) known->second = entry;
    known->second.is_test_data &= entry.is_test_data;
  }

  const Inputs& inputs_;
  const Config& config_;
  const Tree& tree_;
  PathPatterns excluded_;
  std::vector<Claims> claims_;
  std::vector<std::string> not_data_;
  Folder folder_;
  std::map<std::string, Entry> entries_;  // by absolute path, so that a file named twice is read once
};

}  // namespace

Selection select_files(const Inputs& inputs, const Config& config, const Tree& tree) {
  return Selector(inputs, config, tree).run();
}

}  // namespace benchlint
