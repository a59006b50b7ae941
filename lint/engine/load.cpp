#include <fmt/core.h>
#include <unistd.h>

#include "dataset/shared_sheets.h"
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

// Reads the files of one dataset, which are sorted by path.
class DatasetReader {
 public:
  DatasetReader(const std::vector<Selection::File>& chosen, const DatasetConfig& options, const Tree& tree)
      : chosen_(chosen),
        options_(options),
        tree_(tree),
        neighbours_(access_to(tree, chosen, options)),
        reading_{*options.resolver, {options.decimal, options.date_order}, options.has_declarations()},
        files_(chosen.size()),
        is_read_(chosen.size()) {}

  void take_reused(std::size_t dataset, const Reuse& reuse) {
    std::vector<std::string_view> paths(chosen_.size());
    std::ranges::transform(chosen_, paths.begin(), &Selection::File::path);
    std::size_t index = 0;
    for (DataFile& file : reuse(dataset, paths)) {
      while (paths[index] != file.document->path()) ++index;
      files_[index] = std::move(file);
      is_read_[index] = 1;
    }
  }

  std::unique_ptr<Dataset> read(const Inputs& inputs) && {
    open_files(inputs);
    std::vector<Submission> submissions;
    for (std::size_t index = 0; index < files_.size(); ++index) {
      if (files_[index].tree) submissions.push_back({&files_[index], facts_at(index), is_read_[index] != 0});
    }
    std::vector<SharedSheet> shared = read_submissions(submissions, reading_);
    return build_dataset(std::move(files_), std::move(shared));
  }

 private:
  std::string name_at(std::size_t index) const { return chosen_[index].path == "-" ? "<stdin>" : chosen_[index].path; }

  FileFacts facts_at(std::size_t index) const {
    return {chosen_[index].named, given_fields(name_at(index), options_), !options_.files.empty(),
            chosen_[index].path == "-" ? nullptr : &neighbours_};
  }

  // A submission waits for the others.
  void open_file(std::size_t index, Bytes bytes) {
    DataFile& file = files_[index];
    file.document = open_document(name_at(index), std::move(bytes), options_.encoding);
    file.named = chosen_[index].named;
    file.tree = submission_tree(*file.document);
    if (!file.tree) read_data_file(file, facts_at(index), reading_);
  }

  void open_files(const Inputs& inputs) {
    // Small files share out the threads among them. A large one takes them all.
    constexpr std::size_t large = std::size_t{1} << 20;
    const auto unread = static_cast<std::size_t>(std::ranges::count(is_read_, 0));
    if (inputs.progress && unread > 0) inputs.progress("reading " + counted(unread, "file"));
    std::vector<std::optional<Bytes>> waiting(chosen_.size());
    parallel_for(chosen_.size(), [&](std::size_t index) {
      if (is_read_[index] != 0) return;
      const std::string& path = chosen_[index].path;
      Bytes bytes = path == "-" ? Bytes::of_descriptor(STDIN_FILENO, name_at(index)) : tree_.read(path);
      if (bytes.view().size() < large) {
        open_file(index, std::move(bytes));
      } else {
        waiting[index] = std::move(bytes);
      }
    });
    for (std::size_t index = 0; index < chosen_.size(); ++index) {
      std::optional<Bytes>& bytes = waiting[index];
      if (!bytes) continue;
      if (inputs.progress) inputs.progress("reading " + name_at(index));
      open_file(index, std::move(*bytes));
    }
  }

  const std::vector<Selection::File>& chosen_;
  const DatasetConfig& options_;
  const Tree& tree_;
  Neighbours neighbours_;
  ReadOptions reading_;
  std::vector<DataFile> files_;
  std::vector<std::uint8_t> is_read_;  // by an earlier load
};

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
    DatasetReader reader(selection.datasets[index], options, tree);
    if (reuse) reader.take_reused(index, reuse);
    corpus.datasets.push_back({&options, std::move(reader).read(inputs)});
    corpus.datasets.back().is_test_data = index == config.datasets.size();
  }
  if (!inputs.may_be_empty) insist_on_records(corpus, inputs);
  return corpus;
}

}  // namespace benchlint
