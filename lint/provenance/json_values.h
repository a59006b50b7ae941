#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "text/document.h"

namespace benchlint {

// A step through JSON of any shape. Its views last only for the call.
struct JsonStep {
  enum class Kind : std::uint8_t { object, array, end, string, other };

  Kind kind = Kind::end;
  std::string_view key;   // "" in an array
  std::string_view text;  // a string's content, or the printed digits or word
  Span span;              // of a scalar, or of an opening bracket
};

// Visits the object or array that fills `span`, in order. Returns the offset near which it stops being JSON, if it
// does.
std::optional<std::uint32_t> walk_json(const Document& document, Span span,
                                       const std::function<void(const JsonStep&)>& visit);

}  // namespace benchlint
