#include <fmt/core.h>
#include <unistd.h>

#include "dataset/build.h"
#include "engine/run.h"
#include "engine/selection.h"
#include "meaning/neighbours.h"
#include "read/read.h"
#include "system/failure.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// What the config says of a file's records: the groups of `path`, and then `set`.
std::map<std::string, std::string> given_fields(const std::string& path, const DatasetConfig& options) {
  std::map<std::string, std::string> fields;
  if (options.path) {
    const std::string within = path_within(options.folder, path);
    const std::vector<std::string_view> groups = options.path.search(within);
    const std::vector<std::string> names = options.path.group_names();
    for (std::size_t group = 1; group < groups.size(); ++group) {
      if (!names[group].empty() && !groups[group].empty()) fields.emplace(names[group], groups[group]);
    }
  }
  fields.insert(options.set.begin(), options.set.end());
  return fields;
}

// A walk has listed the siblings of its files already.
Neighbours::Access access_to(const Tree& tree, const std::vector<Selection::File>& chosen,
                             const DatasetConfig& options) {
  const auto walk = [&tree, &chosen](const std::string& folder) {
    std::vector<std::string> paths;
    const std::string prefix = folder == "." ? "" : folder + '/';
    auto file = std::ranges::lower_bound(chosen, prefix, {}, &Selection::File::path);
    for (; file != chosen.end() && file->path.starts_with(prefix); ++file) {
      if (!file->named) paths.push_back(file->path);
    }
    return paths.empty() ? tree.walk(folder) : paths;
  };
  const auto open = [&tree, &options](const std::string& path) -> std::unique_ptr<Document> {
    if (tree.kind(path) != Tree::Entry::file) return nullptr;
    return open_document(path, tree.read(path), options.encoding);
  };
  return {walk, open};
}

std::vector<DataFile> read_files(const std::vector<Selection::File>& chosen, const DatasetConfig& options,
                                 const Tree& tree, const Inputs& inputs, const Neighbours& neighbours) {
  // Small files share out the threads among them. A large one takes them all.
  constexpr std::size_t large = std::size_t{1} << 20;
  std::vector<DataFile> files(chosen.size());
  std::vector<std::optional<Bytes>> waiting(chosen.size());
  const auto name_at = [&](std::size_t index) { return chosen[index].path == "-" ? "<stdin>" : chosen[index].path; };
  const auto understand = [&](std::size_t index, Bytes bytes) {
    const FileFacts facts{chosen[index].named, given_fields(name_at(index), options), !options.files.empty(),
                          chosen[index].path == "-" ? nullptr : &neighbours};
    files[index] = read_data_file(open_document(name_at(index), std::move(bytes), options.encoding), facts,
                                  *options.resolver, {options.decimal, options.date_order}, options.has_declarations());
  };
  if (inputs.progress && !chosen.empty()) inputs.progress("reading " + counted(chosen.size(), "file"));
  parallel_for(chosen.size(), [&](std::size_t index) {
    const std::string& path = chosen[index].path;
    Bytes bytes = path == "-" ? Bytes::of_descriptor(STDIN_FILENO, name_at(index)) : tree.read(path);
    if (bytes.view().size() < large) {
      understand(index, std::move(bytes));
    } else {
      waiting[index] = std::move(bytes);
    }
  });
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    std::optional<Bytes>& bytes = waiting[index];
    if (!bytes) continue;
    if (inputs.progress) inputs.progress("reading " + name_at(index));
    understand(index, std::move(*bytes));
  }
  return files;
}

// Leaves in `chosen` the files that are still to be read.
std::vector<DataFile> take_reused(std::vector<Selection::File>& chosen, std::size_t dataset, const Reuse& reuse) {
  if (!reuse) return {};
  std::set<std::string_view> paths;
  for (const Selection::File& file : chosen) paths.insert(paths.end(), file.path);
  std::vector<DataFile> files = reuse(dataset, paths);
  paths.clear();
  for (const DataFile& file : files) paths.insert(paths.end(), file.document->path());
  std::erase_if(chosen, [&](const Selection::File& file) { return paths.contains(file.path); });
  return files;
}

auto nearness_to_results(const DataFile& file) {
  std::tuple<bool, bool, std::size_t> best{!file.sheets.empty(), false, 0};
  for (const SkippedTable& table : file.skipped_tables) {
    best = std::max(best, {false, table.looks_like_results, table.rows.size()});
  }
  return best;
}

// A run that checked nothing must not pass, so one of its files has to answer for it.
void insist_on_records(Corpus& corpus, const Inputs& inputs) {
  Dataset* owner = nullptr;
  const DataFile* nearest = nullptr;
  bool has_files = false;
  for (const LoadedDataset& loaded : corpus.datasets) {
    if (loaded.dataset->rows > 0) return;
    for (const DataFile& file : loaded.dataset->files) {
      if (file.named) return;
      has_files = true;
      if (!file.is_silently_empty()) continue;
      if (nearest != nullptr && nearness_to_results(file) <= nearness_to_results(*nearest)) continue;
      owner = loaded.dataset.get();
      nearest = &file;
    }
  }
  if (!has_files) {
    throw Failure(fmt::format("found no file of a format that benchlint reads in {}{}",
                              inputs.paths.empty() ? "this folder" : listed(inputs.paths, "or"),
                              inputs.exclude.empty() ? "" : ", beside those that --exclude leaves out"));
  }
  if (owner != nullptr) owner->nearest_to_results = nearest;
}

}  // namespace

Corpus load(const Inputs& inputs, const Config& config, const Tree& tree, const Reuse& reuse) {
  Selection selection = select_files(inputs, config, tree);
  Corpus corpus{.unopened = std::move(selection.unopened)};
  for (std::size_t index = 0; index < selection.datasets.size(); ++index) {
    const DatasetConfig& options = index < config.datasets.size() ? config.datasets[index] : config.fallback;
    const std::vector<Selection::File> all = selection.datasets[index];
    const Neighbours neighbours(access_to(tree, all, options));
    std::vector<DataFile> files = take_reused(selection.datasets[index], index, reuse);
    const auto reused = std::ssize(files);
    std::ranges::move(read_files(selection.datasets[index], options, tree, inputs, neighbours),
                      std::back_inserter(files));
    std::ranges::inplace_merge(files, files.begin() + reused, {},
                               [](const DataFile& file) { return std::string_view(file.document->path()); });
    corpus.datasets.push_back({&options, build_dataset(std::move(files))});
    corpus.datasets.back().is_test_data = index == config.datasets.size();
  }
  if (!inputs.may_be_empty) insist_on_records(corpus, inputs);
  return corpus;
}

}  // namespace benchlint
