#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/section.h"
#include "values/date.h"

namespace benchlint {

// One entry of a config's `expect` table.
struct DeclaredKey {
  enum class Type : std::uint8_t { number, integer, text, boolean, date, list, object };
  struct Reference {
    std::string file;    // from the config's folder
    std::string column;  // a header or a key path; "" for the file's own keys, items or lines
  };

  std::string key;  // a header or a key path, in which * is each item of a list or each member of an object
  std::uint32_t line = 0;
  std::optional<bool> required;
  bool unique = false;
  std::optional<Type> type;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> above;
  std::optional<Date> earliest;
  std::optional<Date> latest;
  std::optional<std::size_t> min_length;
  std::optional<std::size_t> max_length;
  Pattern pattern;
  std::vector<std::string> choices;
  std::optional<Reference> in;
  std::string message;
};

// What `expect` may ask of a file itself: its path from the config's folder, and its size.
inline constexpr std::string_view path_key = "$path";
inline constexpr std::string_view bytes_key = "$bytes";

std::string_view name_of(DeclaredKey::Type type);

// Throws Failure with the line and the cause.
std::vector<DeclaredKey> declared_keys(const Section& expect);

}  // namespace benchlint
