#include "change/base.h"

#include <fmt/core.h>

#include "system/failure.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// "" when the revision names no commit.
std::string commit_named(const Repository& repository, const std::string& revision) {
  // git would take a leading dash for an option, and a leading caret for "not".
  if (revision.empty() || revision.front() == '-' || revision.front() == '^') return "";
  // In two steps, since a suffix would become part of a revision such as :/text.
  const Finished object = repository.attempt({"rev-parse", "--verify", "--quiet", revision});
  if (object.status != 0) return "";
  const Finished commit =
      repository.attempt({"rev-parse", "--verify", "--quiet", std::string(trim(object.out)) + "^{commit}"});
  return commit.status == 0 ? std::string(trim(commit.out)) : "";
}

std::string commit_of_reference(const Repository& repository, const std::string& reference) {
  return std::string(trim(repository.attempt({"rev-parse", "--verify", "--quiet", reference}).out));
}

std::string shell_word(std::string_view word) {
  const bool plain = std::all_of(word.begin(), word.end(), [](char c) {
    return is_alphanumeric(c) || contains("+-./:_", {&c, 1});
  });
  return plain ? std::string(word) : "'" + replace_all(word, "'", "'\\''") + "'";
}

// A clone of one branch, as CI makes, fetches no other branch unless it is named.
std::string fetch_command(const Repository& repository, const std::string& revision) {
  std::string fetch = repository.is_shallow() ? "git fetch --unshallow" : "git fetch";
  std::string name = revision.substr(0, revision.find_first_of("~^@:"));
  if (name.starts_with("refs/remotes/")) name.erase(0, std::string_view("refs/remotes/").size());
  const std::string listing = repository.git({"remote"});
  std::vector<std::string_view> remotes = split(trim(listing), '\n');
  if (trim(listing).empty() || name.empty() || name == "HEAD") return fetch;

  for (const std::string_view remote : remotes) {
    if (!name.starts_with(std::string(remote) + '/')) continue;
    const std::string branch = name.substr(remote.size() + 1);
    const std::string source = branch == "HEAD" ? branch : "refs/heads/" + branch;
    return fmt::format("{} {} {}", fetch, shell_word(remote),
                       shell_word(fmt::format("+{}:refs/remotes/{}", source, name)));
  }
  const std::string remote = shell_word(is_among("origin", remotes) ? "origin" : remotes.front());
  const bool is_hash = name.size() >= 7 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (is_hash && name.size() >= 40) return fmt::format("{} {} {}", fetch, remote, name);
  if (is_hash || !commit_named(repository, name).empty()) return fmt::format("{} {}", fetch, remote);
  return fmt::format("{} {} {}", fetch, remote, shell_word(name + ':' + name));
}

[[noreturn]] void lacks_history(const Repository& repository, const std::string& revision) {
  throw Failure(fmt::format("this shallow clone lacks the commit where the change left {}; fetch it with: {}", revision,
                            fetch_command(repository, revision)));
}

[[noreturn]] void unknown_revision(const Repository& repository, const std::string& revision) {
  const bool could_be_fetched = !revision.empty() && revision.front() != '-' && !contains(revision, "..");
  if (could_be_fetched && repository.is_shallow()) lacks_history(repository, revision);
  std::string advice = "name a branch, tag or commit";
  const std::string references =
      repository.git({"for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes", "refs/tags"});
  std::vector<std::string> names;
  for (const std::string_view name : split(references, '\n')) {
    if (!name.empty()) names.emplace_back(name);
  }
  const std::string fetch = could_be_fetched ? fetch_command(repository, revision) : "git fetch";
  if (fetch != "git fetch") advice += fmt::format(", or fetch it with `{}`", fetch);
  throw Failure(
      fmt::format("--since: git knows no commit {}; {}{}", in_quotes(revision), advice, suggestion(revision, names)));
}

}  // namespace

Base head_as_base(const Repository& repository) {
  std::string head = repository.head();
  std::string label = head.empty() ? "the empty repository" : "HEAD";
  return {std::move(head), std::move(label)};
}

Base merged_as_base(const Repository& repository) {
  return {commit_of_reference(repository, "MERGE_HEAD"), "MERGE_HEAD"};
}

Base commit_as_base(const Repository& repository, const std::string& revision) {
  std::string commit = commit_named(repository, revision);
  if (commit.empty()) unknown_revision(repository, revision);
  return {std::move(commit), revision};
}

Base merge_base_with(const Repository& repository, const std::string& revision, const std::optional<Base>& tip) {
  Base head = tip ? *tip : head_as_base(repository);
  if (revision == "HEAD" && !tip) return head;
  const std::string other = commit_as_base(repository, revision).commit;
  if (head.commit.empty()) return head;

  std::vector<std::string> question{"merge-base", other, head.commit};
  // During a merge the work tree holds both parents' rows.
  if (!tip && repository.is_merging()) question.push_back(merged_as_base(repository).commit);
  const Finished answer = repository.attempt(question);
  if (answer.status == 0) return {std::string(trim(answer.out)), revision};
  if (repository.is_shallow()) lacks_history(repository, revision);
  throw Failure(fmt::format("--since: HEAD and {} have no commit in common; name the branch that this one started from",
                            revision));
}

}  // namespace benchlint
