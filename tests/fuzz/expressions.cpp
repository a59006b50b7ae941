// A schema's identity, parsed and then evaluated on narrow operands and on wider ones.
#include <array>
#include <optional>

#include "schema/expression.h"
#include "system/failure.h"
#include "target.h"

namespace benchlint::fuzz {
namespace {

// Every third name has samples. Among the values are zero and a negative one.
bool can_hold_within(const Relation& relation, std::size_t seed, double rounding) {
  static constexpr std::array values{88.5, 0.0, 11.3, -2.0, 1e9, 1.0, 1e-6};
  std::vector<std::vector<Interval>> samples(relation.names().size());
  for (std::size_t name = 0; name < samples.size(); ++name) {
    for (std::size_t sample = 0; sample < ((name + seed) % 3 == 0 ? 3 : 1); ++sample) {
      samples[name].push_back(Interval::around(values[(seed + name + sample) % values.size()], rounding));
    }
  }
  const std::vector<Operand> operands(samples.begin(), samples.end());
  return relation.can_hold(operands);
}

void check_expression(std::string_view text) {
  std::optional<Relation> relation;
  try {
    relation.emplace(text);
  } catch (const Failure& failure) {
    require(*failure.what() != '\0', "a refusal has a cause");
    return;
  }
  require(relation->text().ends_with(relation->right_text()), "the right side ends the text");
  require(!can_hold_within(*relation, text.size(), 0.005) || can_hold_within(*relation, text.size(), 0.5),
          "printing fewer digits never breaks an identity");
}

}  // namespace
}  // namespace benchlint::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  benchlint::fuzz::check_expression(benchlint::fuzz::text_of(data, size));
  return 0;
}
