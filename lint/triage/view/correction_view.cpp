#include "text/wording.h"
#include "triage/view/views.h"

namespace benchlint {
namespace {

constexpr std::size_t most_effects_shown = 8;

void write_effects(JsonWriter& json, const std::vector<Finding>& findings) {
  json.begin_object().member("count", findings.size()).key("first").begin_array();
  for (const Finding& finding : std::span(findings).first(std::min(findings.size(), most_effects_shown))) {
    json.begin_object().member("rule", finding.rule->id);
    write_position(json.member("message", finding.message), finding.place);
    json.end_object();
  }
  json.end_array().end_object();
}

}  // namespace

void write_targets(JsonWriter& json, std::span<const Target> targets) {
  json.begin_array();
  for (const Target& target : targets) {
    write_position(json.begin_object(), target.places.front());
    json.member("header", shortened(target.header, 80)).member("text", target.text).member("worked", target.worked);
    json.member("offset", target.places.front().span.begin).end_object();
  }
  json.end_array();
}

void write_correction_members(JsonWriter& json, const Correction& correction) {
  write_effects(json.key("cleared"), correction.cleared);
  write_effects(json.key("altered"), correction.altered);
  write_effects(json.key("caused"), correction.caused);
  json.key("files").begin_array();
  for (const Rewrite& file : correction.files) json.value(file.path);
  json.end_array();
}

}  // namespace benchlint
