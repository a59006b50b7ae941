#include "change/listing.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include "system/failure.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// The fields of git's -z output, each of which ends in a zero byte.
std::vector<std::string_view> zero_ended(std::string_view output) {
  if (output.empty()) return {};
  return split(output.substr(0, output.size() - 1), '\0');
}

ListedFile listed_file(std::string_view mode, std::string_view blob) {
  using Kind = ListedFile::Kind;
  return {mode == "120000" ? Kind::link : mode == "160000" ? Kind::submodule : Kind::file, std::string(blob)};
}

// A line of the form "word word word<TAB>name".
struct ListingLine {
  explicit ListingLine(std::string_view line)
      : words(split(line.substr(0, line.find('\t')), ' ')), name(line.substr(line.find('\t') + 1)) {}

  std::vector<std::string_view> words;
  std::string name;
};

[[noreturn]] void unresolved(const Repository& repository, const std::string& name) {
  throw Failure(fmt::format(
      "{} has an unresolved merge conflict; resolve it and `git add` the file, or abort the merge, and run again",
      repository.path_of(name)));
}

std::string tree_of(const Repository& repository, const Base& base) {
  if (!base.commit.empty()) return base.commit;
  return std::string(trim(repository.git({"hash-object", "-t", "tree", "/dev/null"})));
}

std::optional<ListedFile> as_on_disk(const Repository& repository, const std::string& name) {
  struct stat status {};
  if (lstat((repository.top() + '/' + name).c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return std::nullopt;
  return ListedFile{S_ISLNK(status.st_mode) ? ListedFile::Kind::link : ListedFile::Kind::file, "", true};
}

}  // namespace

Listing list_commit(const Repository& repository, const Base& base) {
  Listing files;
  if (base.commit.empty()) return files;
  const std::string output = repository.git({"ls-tree", "-r", "-z", base.commit});
  for (const std::string_view text : zero_ended(output)) {
    ListingLine line(text);  // mode, type, blob
    files.emplace_hint(files.end(), std::move(line.name), listed_file(line.words.at(0), line.words.at(2)));
  }
  return files;
}

Edits list_staged(const Repository& repository, const Base& head) {
  // Unlike ls-files, this can leave out what `git add -N` has only announced.
  const std::string output = repository.git(
      {"diff-index", "--cached", "--raw", "-z", "--ita-invisible-in-index", tree_of(repository, head), "--"});
  const std::vector<std::string_view> fields = zero_ended(output);
  Edits edits;
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    const std::vector<std::string_view> words = split(fields[at], ' ');  // two modes, two blobs, status
    const std::string name(fields[at + 1]);
    if (words.at(4) == "U") unresolved(repository, name);
    edits.emplace_back(name, words[4] == "D" ? std::nullopt : std::optional(listed_file(words[1], words[3])));
  }
  return edits;
}

Listing list_tracked(const Repository& repository) {
  Listing files;
  // Each file has the tag H, unless git was told not to look at it. One that differs from the index is then listed
  // again.
  const std::string tracked = repository.git({"ls-files", "-z", "-v", "--stage", "--cached", "--modified"});
  for (const std::string_view text : zero_ended(tracked)) {
    const ListingLine line(text);  // tag, mode, blob, stage
    if (line.words.at(3) != "0") unresolved(repository, line.name);
    ListedFile file = listed_file(line.words[1], line.words[2]);
    const bool may_be_absent = equal_ignoring_case(line.words[0], "S");  // from a sparse checkout
    if (line.words[0] == "H" || file.kind == ListedFile::Kind::submodule) {
      file.on_disk = true;
    } else if (std::optional<ListedFile> edited = as_on_disk(repository, line.name)) {
      file = std::move(*edited);
    } else if (!may_be_absent) {
      files.erase(line.name);
      continue;
    }
    files.insert_or_assign(files.end(), line.name, std::move(file));
  }
  return files;
}

Listing list_work_tree(const Repository& repository) {
  Listing files = list_tracked(repository);
  const std::string untracked = repository.git({"ls-files", "-z", "--others", "--exclude-standard"});
  for (const std::string_view text : zero_ended(untracked)) {
    const std::string name(text);
    if (std::optional<ListedFile> file = as_on_disk(repository, name)) files.emplace(name, std::move(*file));
  }
  return files;
}

std::map<std::string, std::string> list_renames(const Repository& repository, const Base& base, bool staged,
                                                const std::string& tip) {
  std::vector<std::string> question{
      tip.empty() ? "diff-index" : "diff-tree", "-r", "-M", "--diff-filter=R", "--name-status", "-z"};
  if (staged) question.emplace_back("--cached");
  question.push_back(tree_of(repository, base));
  if (!tip.empty()) question.push_back(tip);
  question.emplace_back("--");
  const std::string output = repository.git(question);
  const std::vector<std::string_view> fields = zero_ended(output);  // status, old name, new name
  std::map<std::string, std::string> renames;
  for (std::size_t at = 0; at + 2 < fields.size(); at += 3) renames.emplace(fields[at + 2], fields[at + 1]);
  return renames;
}

}  // namespace benchlint
