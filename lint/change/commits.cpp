#include "change/commits.h"

#include <fmt/core.h>

#include <cstdlib>

#include "text/strings.h"

namespace benchlint {
namespace {

// A shallow clone shows its oldest commit as a root, but the commit's own header still names the parent.
bool hides_a_parent(const Repository& repository, const Commit& commit) {
  if (!repository.is_shallow() || !commit.parent.empty()) return false;
  const std::string text = repository.git({"cat-file", "commit", commit.id});
  return contains(text.substr(0, text.find("\n\n")), "\nparent ");
}

}  // namespace

Mainline first_parents(const Repository& repository, const std::string& after, std::optional<std::size_t> most) {
  // rev-list, unlike log, heeds none of the user's settings for display.
  std::vector<std::string> question{"rev-list", "--first-parent", "--encoding=UTF-8", "--date=short",
                                    "--format=%x00%H%x00%h%x00%P%x00%ct%x00%cd%x00%s%x00"};
  if (most) question.push_back(fmt::format("--max-count={}", *most));
  question.insert(question.end(), {after.empty() ? repository.head() : after + ".." + repository.head(), "--"});
  const std::string output = repository.git(question);

  constexpr std::size_t fields_each = 7;  // the first is rev-list's own line
  const std::vector<std::string_view> fields = split(output, '\0');
  Mainline line;
  for (std::size_t at = 0; at + fields_each <= fields.size(); at += fields_each) {
    const std::string_view parents = fields[at + 3];
    line.commits.push_back({.id = std::string(fields[at + 1]),
                            .short_id = std::string(fields[at + 2]),
                            .parent = std::string(parents.substr(0, parents.find(' '))),
                            .is_merge = contains(parents, " "),
                            .time = std::strtoll(std::string(fields[at + 4]).c_str(), nullptr, 10),
                            .day = std::string(fields[at + 5]),
                            .subject = std::string(fields[at + 6])});
  }
  if (!line.commits.empty() && hides_a_parent(repository, line.commits.back())) {
    line.cut = std::move(line.commits.back());
    line.commits.pop_back();
  }
  return line;
}

}  // namespace benchlint
