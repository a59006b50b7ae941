#include "pages/relation.h"

#include "schema/word_list.h"
#include "system/paths.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::pages {
namespace {

// The folders and then the name, each without the words that mark a copy.
std::vector<std::string> own_parts(std::string_view path, const Schema& schema) {
  path.remove_suffix(extension_of(path).size());
  std::vector<std::string> parts;
  for (const std::string_view part : split(path, '/')) {
    std::vector<std::string> words = name_words(part);
    std::erase_if(words, [&](const std::string& word) { return is_among(word, word_list(schema, "restating")); });
    parts.push_back(join(words, " "));
  }
  parts.erase(std::remove(parts.begin(), parts.end() - 1, ""), parts.end() - 1);
  return parts;
}

}  // namespace

Relation relation_of(std::string_view one, std::string_view other, const Schema& schema) {
  const std::vector<std::string> ours = own_parts(one, schema);
  const std::vector<std::string> theirs = own_parts(other, schema);
  if (ours == theirs) return Relation::twins;
  if (ours.size() != theirs.size() || extension_of(one) != extension_of(other)) return Relation::other;
  std::size_t other_folders = 0;
  for (std::size_t at = 0; at + 1 < ours.size(); ++at) other_folders += ours[at] == theirs[at] ? 0 : 1;
  // A README speaks for its whole folder, so it is no sibling of a page with a name of its own.
  return other_folders <= 1 && ours.back().empty() == theirs.back().empty() ? Relation::siblings : Relation::other;
}

}  // namespace benchlint::pages
