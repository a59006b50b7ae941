#include "schema/schema.h"

#include "schema/lexicon.h"
#include "text/strings.h"

namespace benchlint {

Field statistic_field(const Field& of, const std::string& statistic) {
  Field field = of;
  field.headers.clear();
  field.name = of.name + "_" + statistic;
  field.id = field_id(field.name);
  field.description = statistic + " " + of.description;
  field.statistic_of = of.id;
  field.statistic = statistic;
  field.type = Type::number;
  // Tails and spreads differ from run to run, and the least of a sample may well be nothing.
  field.compared = of.compared && statistic == "median";
  field.min_excluded = false;
  if (statistic == "stddev") field.min = 0;
  return field;
}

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
  const std::string lines = replace_all(requirement, " or ", "\n");
  for (const std::string_view name : split(lines, '\n')) {
    if (!trim(name).empty()) names.emplace_back(trim(name));
  }
  return names;
}

}  // namespace benchlint
