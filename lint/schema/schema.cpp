#include "schema/schema.h"

#include "schema/lexicon.h"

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

}  // namespace benchlint
