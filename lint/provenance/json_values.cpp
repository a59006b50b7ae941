#include "provenance/json_values.h"

#include <simdjson.h>

#include "system/limits.h"
#include "text/strings.h"

namespace benchlint {
namespace {

namespace ondemand = simdjson::ondemand;

struct JsonWalk {
  const Document& document;
  const std::function<void(const JsonStep&)>& visit;
  std::uint32_t reached = 0;

  bool members(ondemand::value value, std::size_t depth) {
    ondemand::object object;
    if (value.get_object().get(object) != simdjson::SUCCESS) return false;
    for (auto member : object) {
      std::string_view key;
      ondemand::value inner;
      if (member.unescaped_key().get(key) != simdjson::SUCCESS || member.value().get(inner) != simdjson::SUCCESS)
        return false;
      if (!walk(key, inner, depth + 1)) return false;
    }
    return true;
  }

  bool elements(ondemand::value value, std::size_t depth) {
    ondemand::array array;
    if (value.get_array().get(array) != simdjson::SUCCESS) return false;
    for (auto element : array) {
      ondemand::value inner;
      if (element.get(inner) != simdjson::SUCCESS || !walk({}, inner, depth + 1)) return false;
    }
    return true;
  }

  bool walk(std::string_view key, ondemand::value value, std::size_t depth) {
    const std::string_view token = trim(value.raw_json_token());
    if (token.empty() || depth > limits::nesting) return false;
    JsonStep step{JsonStep::Kind::other, key, token, document.span_of(token)};
    reached = step.span.begin;
    if (token.front() == '{' || token.front() == '[') {
      step.kind = token.front() == '{' ? JsonStep::Kind::object : JsonStep::Kind::array;
      visit(step);
      if (!(token.front() == '{' ? members(value, depth) : elements(value, depth))) return false;
      step = {};
    } else if (token.front() == '"') {
      step.kind = JsonStep::Kind::string;
      if (value.get_string().get(step.text) != simdjson::SUCCESS) return false;
    } else if (!is_alphanumeric(token.front()) && token.front() != '-') {
      return false;
    }
    visit(step);
    return true;
  }
};

}  // namespace

std::optional<std::uint32_t> walk_json(const Document& document, Span span,
                                       const std::function<void(const JsonStep&)>& visit) {
  static_assert(Bytes::padding >= simdjson::SIMDJSON_PADDING);
  const std::string_view text = trim(document.text(span));
  if (!text.starts_with('{') && !text.starts_with('[')) return span.begin;
  if (text.back() != (text.front() == '{' ? '}' : ']')) return document.span_of(text).end - 1;
  ondemand::parser parser;
  ondemand::document json;
  ondemand::value root;
  JsonWalk walk{document, visit, span.begin};
  const bool is_sound = parser.iterate(text.data(), text.size(), text.size() + simdjson::SIMDJSON_PADDING).get(json) ==
                            simdjson::SUCCESS &&
                        json.get_value().get(root) == simdjson::SUCCESS && walk.walk({}, root, 0) &&
                        json.current_location().error() == simdjson::OUT_OF_BOUNDS;
  return is_sound ? std::nullopt : std::optional(walk.reached);
}

}  // namespace benchlint
