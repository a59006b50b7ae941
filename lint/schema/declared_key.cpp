#include "schema/declared_key.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::array<std::string_view, 7> declared_types{"number", "integer", "text",  "boolean",
                                                         "date",   "list",    "object"};

std::optional<std::size_t> length_at(const Section& entry, std::string_view key) {
  const std::optional<double> length = entry.number(key);
  if (!length) return std::nullopt;
  if (*length < 0 || *length > 1e15 || *length != std::floor(*length))
    entry.fail(key, in_quotes(key) + " must be a whole number, 0 or more");
  return static_cast<std::size_t>(*length);
}

void read_limit(const Section& entry, std::string_view key, std::optional<double>& number, std::optional<Date>& date,
                DeclaredKey& declared) {
  if (!entry.has(key)) return;
  const DateReading reading = entry.is_text(key) ? parse_date(entry.scalar(key), DateOrder::unknown) : DateReading();
  if (declared.type == DeclaredKey::Type::date || (!declared.type && reading.kind == DateReading::Kind::date)) {
    if (reading.kind != DateReading::Kind::date)
      entry.fail(key, in_quotes(key) + " must be a date in quotes, such as \"2026-01-31\"");
    date = reading.date;
    declared.type = DeclaredKey::Type::date;
  } else {
    number = entry.number(key);
  }
}

void read_limits(const Section& entry, DeclaredKey& declared) {
  using Type = DeclaredKey::Type;
  read_limit(entry, "min", declared.min, declared.earliest, declared);
  read_limit(entry, "max", declared.max, declared.latest, declared);
  declared.above = entry.number("above");
  if (!declared.type && (declared.min || declared.max || declared.above)) declared.type = Type::number;
  declared.min_length = length_at(entry, entry.has("length") ? "length" : "min_length");
  declared.max_length = length_at(entry, entry.has("length") ? "length" : "max_length");
  for (const std::string_view key : {"min_length", "max_length"}) {
    if (entry.has("length") && entry.has(key)) entry.fail(key, "\"length\" gives both limits already");
  }
  const auto are_crossed = [](const auto& least, const auto& most) { return least && most && *least > *most; };
  if (are_crossed(declared.min, declared.max) || are_crossed(declared.above, declared.max) ||
      (declared.earliest && declared.latest && declared.earliest->first > declared.latest->last)) {
    entry.fail("max", "no value can pass: \"max\" is below the lower limit");
  }
  if (are_crossed(declared.min_length, declared.max_length))
    entry.fail("max_length", R"(no value can pass: "max_length" is below "min_length")");
}

void refuse_idle_keys(const Section& entry, const DeclaredKey& declared) {
  using Type = DeclaredKey::Type;
  if (!declared.type) return;
  const auto refuse = [&](bool has_no_effect, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (has_no_effect && entry.has(key))
        entry.fail(key, fmt::format("{} has no effect on the type {}", in_quotes(key), name_of(*declared.type)));
    }
  };
  const bool is_number = declared.type == Type::number || declared.type == Type::integer;
  const bool holds_others = declared.type == Type::list || declared.type == Type::object;
  refuse(!is_number && declared.type != Type::date, {"min", "max"});
  refuse(!is_number, {"above"});
  refuse(!holds_others && declared.type != Type::text, {"length", "min_length", "max_length"});
  refuse(holds_others, {"pattern", "choices", "in", "unique"});
}

DeclaredKey declared_key(const Section& expect, const std::string& key) {
  if (!expect.is_section(key))
    expect.fail(key, fmt::format("{} must be a table, such as {{ required = true }}", in_quotes(key)));
  if (key.starts_with('$') && key != "$schema" && !did_you_mean(key, {"$path", "$bytes"}).empty() && key != path_key &&
      key != bytes_key) {
    expect.fail(key, "unknown key " + in_quotes(key) + did_you_mean(key, {"$path", "$bytes"}));
  }
  const Section entry = expect.section(key);
  for (const std::string& inner : entry.keys()) {
    if (inner != "in" && entry.is_section(inner))
      entry.fail(inner, fmt::format("write a key path in quotes: {}", in_quotes(key + "." + inner)));
  }
  entry.allow({"required", "unique", "type", "min", "max", "above", "length", "min_length", "max_length", "pattern",
               "choices", "in", "message"});
  DeclaredKey declared{.key = key,
                       .line = expect.line(key),
                       .required = entry.flag("required"),
                       .unique = entry.flag("unique").value_or(false),
                       .pattern = entry.pattern("pattern").value_or(Pattern()),
                       .choices = entry.scalars("choices"),
                       .message = entry.text("message").value_or("")};
  if (const auto type = entry.choice("type", {declared_types.begin(), declared_types.end()}))
    declared.type = static_cast<DeclaredKey::Type>(*type);
  if (entry.has("choices") && declared.choices.empty()) entry.fail("choices", "no value can pass an empty list");
  if (entry.has("in")) {
    const Section in = entry.section("in");
    in.allow({"file", "column"});
    in.require({"file"});
    declared.in = {in.text("file").value_or(""), in.text("column").value_or("")};
  }
  read_limits(entry, declared);
  refuse_idle_keys(entry, declared);
  return declared;
}

}  // namespace

std::string_view name_of(DeclaredKey::Type type) {
  return declared_types[static_cast<std::size_t>(type)];
}

std::vector<DeclaredKey> declared_keys(const Section& expect) {
  std::vector<DeclaredKey> keys;
  for (const std::string& key : expect.keys()) keys.push_back(declared_key(expect, key));
  return keys;
}

}  // namespace benchlint
