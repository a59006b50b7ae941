#include "dataset/settings.h"

#include <array>
#include <optional>
#include <span>

#include "schema/schema.h"
#include "text/strings.h"
#include "values/number.h"

namespace benchlint {
namespace {

// The source is looked at first, so that a record with no text compiles no pattern that plainly has a group.
bool is_switch(const Pattern& pattern) {
  const std::string& source = pattern.source();
  for (std::size_t at = source.find('('); at != std::string::npos; at = source.find('(', at + 1)) {
    const bool may_be_literal =
        at > 0 && (source[at - 1] == '\\' || source.rfind('[', at) + 1 > source.rfind(']', at) + 1);
    if (source[at + 1] != '?' && !may_be_literal) return false;
  }
  return pattern.group_names().size() == 1;
}

// A value as StatedSetting holds it. The schema's units say what "8k" is, as they do for a cell.
std::string setting_value(std::string_view written, const Schema& schema) {
  written = trim(written);
  while (written.ends_with('.')) written.remove_suffix(1);
  std::string value = lower(written);
  if (is_among(value, std::array{"on", "true", "yes", "enabled", "with"})) return "1";
  if (is_off(value)) return "0";
  const std::optional<Printed> number = leading_number(value, DecimalMark::point);
  const Unit* unit = number && number->rest == "k" ? schema.unit(number->rest) : nullptr;
  return unit != nullptr ? print_at(number->value * unit->size, 0) : value;
}

// Nothing when the text is silent, and "" when it gives two values.
std::optional<std::string> sole_value_in(std::string_view text, const Pattern& pattern, const Schema& schema) {
  if (text.empty() || !pattern.found_in(text)) return std::nullopt;
  std::optional<std::string> value;
  std::size_t at = 0;
  for (auto found = pattern.search(text); !found.empty(); found = pattern.search(text, at)) {
    const auto group =
        std::find_if(found.begin() + 1, found.end(), [](std::string_view part) { return !part.empty(); });
    if (group != found.end()) {
      std::string next = setting_value(*group, schema);
      if (value && *value != next) return "";
      value = std::move(next);
    }
    at = static_cast<std::size_t>(found[0].data() - text.data()) + std::max<std::size_t>(found[0].size(), 1);
  }
  // A bare mention yields to a match that says more, as in "MTP speculative decoding".
  return value.value_or("1");
}

std::vector<StatedSetting> lift_settings(std::span<const std::string_view> texts, const Schema& schema) {
  std::vector<StatedSetting> stated;
  for (const Setting& setting : schema.settings) {
    if (value_of(setting.name, stated) != nullptr) continue;
    std::optional<std::string> value;
    for (const std::string_view text : texts) {
      if (!value) value = sole_value_in(text, setting.pattern, schema);
    }
    if (!value && is_switch(setting.pattern)) value = "0";
    if (value && !value->empty()) stated.push_back({setting.name, std::move(*value)});
  }
  return stated;
}

}  // namespace

bool is_off(std::string_view written) {
  return is_among(lower(trim(written)), std::array{"0", "off", "false", "no", "disabled", "without", "none"});
}

std::vector<StatedSetting> stated_settings(Record record) {
  const std::string notes = record.value(fields::notes);
  const std::string quote = record.value(fields::quote);
  const std::array<std::string_view, 2> texts{notes, quote};
  std::vector<StatedSetting> stated = lift_settings(texts, *record.sheet->schema);
  std::erase_if(stated, [&](const StatedSetting& setting) {
    const Column* column = record.sheet->find(field_id(setting.name));
    return column != nullptr && column->field->role == Role::configuration && record.has(*column);
  });
  return stated;
}

std::vector<StatedSetting> settings_in(std::string_view text, const Schema& schema) {
  return lift_settings({&text, 1}, schema);
}

const std::string* value_of(std::string_view name, const std::vector<StatedSetting>& settings) {
  for (const StatedSetting& setting : settings) {
    if (setting.name == name) return &setting.value;
  }
  return nullptr;
}

bool are_in_conflict(const std::vector<StatedSetting>& left, const std::vector<StatedSetting>& right) {
  return std::any_of(left.begin(), left.end(), [&](const StatedSetting& setting) {
    const std::string* other = value_of(setting.name, right);
    return other != nullptr && *other != setting.value;
  });
}

}  // namespace benchlint
