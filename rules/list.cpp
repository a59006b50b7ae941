#include "rules/list.h"

#include <vector>

namespace benchlint {

#define RULE(name)        \
  namespace rules::name { \
  const Rule& rule();     \
  }
#include "rules/list.inc"
#undef RULE

std::span<const RuleSource> all_rules() {
  static const std::vector<RuleSource> list = {
#define RULE(name) &rules::name::rule,
#include "rules/list.inc"
#undef RULE
  };
  return list;
}

}  // namespace benchlint
