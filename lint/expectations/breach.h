#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/finding.h"
#include "expectations/collection.h"
#include "schema/declared_key.h"

namespace benchlint::expectations {

// An expectation that an entry does not meet, as a finding of one of the rules.
struct Breach {
  enum class Weight : std::uint8_t {
    faint,   // it counts only beside another breach of its entry
    slight,  // honest contributors do this now and then
    strong,
  };
  enum class Cause : std::uint8_t {
    other,
    text_for_number,
    number_for_text,
    gap,
    size,
    lost_key,
    cut_off,
    copy,
    no_results
  };

  std::string_view rule;
  Weight weight = Weight::slight;
  Cause cause = Cause::other;
  std::uint32_t entry = 0;
  const DeclaredKey* declared = nullptr;
  Finding finding;
};

// A fault of one value. `kind` tells apart the things that one rule can say of one key.
Breach breach_at(const Collection& collection, const Key& key, const Value& value, std::string_view rule,
                 std::string_view kind);
// A fault of a whole entry, which the rule's own finding may place elsewhere in it.
Breach breach_at(const Collection& collection, std::uint32_t entry, Place place, std::string_view rule,
                 std::string_view key, std::string_view kind);

// "all 41 other files", or in a plain check "40 of the other files".
std::string the_others(const Collection& collection, std::size_t count, bool is_all);

}  // namespace benchlint::expectations
