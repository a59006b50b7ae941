#include "schema/names.h"

#include "schema/declare.h"
#include "schema/embedded.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

std::string without_matches(const Pattern& pattern, std::string_view text) {
  std::string rest;
  std::size_t at = 0;
  for (auto found = pattern.search(text); !found.empty() && !found[0].empty(); found = pattern.search(text, at)) {
    const auto begin = static_cast<std::size_t>(found[0].data() - text.data());
    rest.append(text.substr(at, begin - at)) += ' ';
    at = begin + found[0].size();
  }
  return rest.append(text.substr(at));
}

std::string spaced(const std::vector<std::string>& words) {
  std::string text = join(words, " ");
  return text += ' ';
}

std::string fold_words(std::string_view name, const std::vector<std::string>& words) {
  return words.empty() ? std::string(name) : name_key(words);
}

constexpr std::size_t longest_text = 200;

}  // namespace

NameFolder::NameFolder(const Field& field) : field_(field) {
  for (const auto& [spelling, name] : field.aliases) {
    aliases_[fold(spelling)] = fold(name);
    preferred_[fold(name)] = name;
  }
  // A user's alias may lead to a name that the schema has as an alias, or turn one of its pairs round.
  for (auto& [from, to] : aliases_) {
    if (const auto next = aliases_.find(to); next != aliases_.end()) to = next->second;
  }
}

std::vector<std::string> NameFolder::words(std::string_view name) const {
  for (const std::string& prefix : field_.prefixes) {
    if (name.size() > prefix.size() && starts_ignoring_case(name, prefix)) name.remove_prefix(prefix.size());
  }
  std::vector<std::string> words = name_words(name);
  // Without a model number, the vendor is what tells "AMD CPU" from "Intel CPU".
  if (has_digit(name)) {
    std::erase_if(words, [&](const std::string& word) {
      return std::any_of(field_.vendors.begin(), field_.vendors.end(),
                         [&](const std::string& vendor) { return equal_ignoring_case(vendor, word); });
    });
  }
  return words;
}

std::string NameFolder::fold(std::string_view name) const {
  return fold_words(name, words(name));
}

std::string NameFolder::key(std::string_view name) const {
  return key(name, words(name));
}

std::string NameFolder::key(std::string_view name, const std::vector<std::string>& its_words) const {
  std::string folded = fold_words(name, its_words);
  const auto alias = aliases_.find(folded);
  return alias == aliases_.end() ? folded : alias->second;
}

std::string NameFolder::preferred(const std::string& key) const {
  const auto found = preferred_.find(key);
  return found == preferred_.end() ? "" : found->second;
}

const NameFolder& FactBook::folder(const Field& field) const {
  const std::lock_guard lock(mutex_);
  return folders_.try_emplace(field.id, field).first->second;
}

const FactBook::Shelf& FactBook::shelf(const Field& field) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, fresh] = shelves_.try_emplace(field.id);
  Shelf& result = entry->second;
  if (!fresh) return result;
  const auto path = schema_.fact_files.find(field.name);
  for (const EmbeddedFile& file : embedded_schema_files()) {
    if (path == schema_.fact_files.end() || file.name != path->second) continue;
    const Section section = Section::built_in(file.tree, path->second);
    result.facts = read_facts(section, field);
    if (const std::optional<std::string> unlike = section.text("unlike")) result.unlike = Pattern(*unlike);
    for (const Section& shared : section.sections("shared")) {
      result.shared.push_back({Pattern(shared.text("name").value_or("")), Pattern(shared.text("after").value_or(""))});
    }
  }
  if (const auto own = schema_.own_facts.find(field.name); own != schema_.own_facts.end()) {
    result.facts.insert(result.facts.end(), own->second.begin(), own->second.end());
  }
  const NameFolder& names = folder(field);
  for (std::size_t index = 0; index < result.facts.size(); ++index) {
    const Fact& fact = result.facts[index];
    // A fact that replaces another takes over its other spellings too.
    std::vector<std::string> words = names.words(fact.name);
    const auto [known, is_first] = result.by_key.emplace(names.key(fact.name, words), index);
    if (!is_first) result.facts[known->second] = fact;
    result.by_words[spaced(words)] = index;
    for (const std::string& spelling : fact.also) {
      words = names.words(spelling);
      result.by_key[names.key(spelling, words)] = result.by_words[spaced(words)] = index;
    }
  }
  for (const auto& [spelling, name] : field.aliases) {
    const auto known = result.by_key.find(names.key(name));
    if (known != result.by_key.end()) result.by_words[spaced(names.words(spelling))] = known->second;
  }
  for (const auto& [words, index] : result.by_words) result.first_words.insert(words.substr(0, words.find(' ')));
  return result;
}

const Fact* FactBook::find(const Field& field, std::string_view name) const {
  const Shelf& known = shelf(field);
  const NameFolder& names = folder(field);
  auto found = known.by_key.find(names.key(name));
  if (found == known.by_key.end() && field.details && !known.facts.empty()) {
    found = known.by_key.find(names.key(trim(without_matches(field.details, name))));
  }
  return found == known.by_key.end() ? nullptr : &known.facts[found->second];
}

FactBook::Mention FactBook::longest_mention(const Shelf& known, const std::vector<std::string>& words) {
  constexpr std::size_t most_words = 12;
  Mention longest;
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    std::string run;
    if (!known.first_words.contains(words[begin])) continue;
    for (std::size_t end = begin + 1; end <= std::min(words.size(), begin + most_words); ++end) {
      run.append(words[end - 1]) += ' ';
      // A bare number, as in "4090 tokens", is too little to go by.
      if (end - begin <= longest.end - longest.begin || all_digits(trim(run))) continue;
      const auto found = known.by_words.find(run);
      if (found != known.by_words.end()) longest = {&known.facts[found->second], begin, end};
    }
  }
  return longest;
}

const Fact* FactBook::mentioned(const Field& field, std::string_view text) const {
  return longest_mention(shelf(field), name_words(text.substr(0, longest_text))).fact;
}

const Fact* FactBook::meant(const Field& field, std::string_view text) const {
  // The files of a dataset mostly have the same names.
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = meant_[field.id].try_emplace(std::string(text));
  if (is_new) known->second = find_meant(field, text);
  return known->second;
}

bool FactBook::is_of_other_maker(const Shelf& known, std::string_view text) {
  // In "Results (M4 Pro, 24 GB)", the word before the name is no part of it.
  for (std::size_t at = 0, end = 0; !known.shared.empty() && at < text.size(); at = end + 1) {
    end = std::min(text.size(), text.find_first_of("([,:;|/", at));
    const std::vector<std::string> words = name_words(text.substr(at, end - at));
    const Mention mention = longest_mention(known, words);
    if (mention.fact == nullptr || mention.begin == 0) continue;
    const auto begin = words.begin() + static_cast<std::ptrdiff_t>(mention.begin);
    const std::string before = spaced({words.begin(), begin});
    const std::string name = join({begin, words.begin() + static_cast<std::ptrdiff_t>(mention.end)}, " ");
    const auto objects = [&](const SharedName& shared) {
      return shared.name.matches_all_of(name) && !shared.after.found_in(before);
    };
    if (std::any_of(known.shared.begin(), known.shared.end(), objects)) return true;
  }
  return false;
}

const Fact* FactBook::find_meant(const Field& field, std::string_view text) const {
  if (text.size() > longest_text) return find(field, text);
  const Shelf& known = shelf(field);
  const std::string bare = field.details ? without_matches(field.details, text) : std::string(text);
  if (is_of_other_maker(known, bare)) return nullptr;
  if (const Fact* whole = find(field, text)) return whole;
  std::vector<std::string> words = name_words(bare);
  const Fact* fact = nullptr;
  for (Mention next = longest_mention(known, words); next.fact != nullptr; next = longest_mention(known, words)) {
    if (fact != nullptr && fact->name != next.fact->name) return nullptr;
    fact = next.fact;
    const auto begin = words.begin() + static_cast<std::ptrdiff_t>(next.begin);
    *words.erase(begin, begin + static_cast<std::ptrdiff_t>(next.end - next.begin - 1)) = "@";
  }
  return fact == nullptr || (known.unlike && known.unlike.found_in(spaced(words))) ? nullptr : fact;
}

}  // namespace benchlint
