#include "schema/schema.h"

#include "schema/lexicon.h"
#include "text/strings.h"

namespace benchlint {

const Field* Schema::find(std::string_view field) const {
  for (const Field& candidate : fields) {
    if (candidate.name == field) return &candidate;
  }
  return nullptr;
}

const Unit* Schema::unit(std::string_view spelling) const {
  return lexicon->unit(spelling);
}

std::vector<std::string> alternatives(std::string_view requirement) {
  std::vector<std::string> names;
  for (const std::string_view word : split(requirement, ' ')) {
    if (!word.empty() && word != "or") names.emplace_back(word);
  }
  return names;
}

}  // namespace benchlint
