#include "server/places.h"

#include <uriparser/Uri.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "system/paths.h"
#include "text/strings.h"

namespace benchlint::lsp {

std::optional<std::string> path_of_uri(std::string_view uri) {
  constexpr std::string_view this_host = "file://localhost/";
  const bool names_host = equal_ignoring_case(uri.substr(0, this_host.size()), this_host);
  const std::string text = names_host ? "file:///" + std::string(uri.substr(this_host.size())) : std::string(uri);
  std::string path(text.size() + 1, '\0');
  if (!text.starts_with("file:/") || uriUriStringToUnixFilenameA(text.c_str(), path.data()) != URI_SUCCESS) return {};
  path.resize(path.find('\0'));
  if (!path.starts_with('/')) return std::nullopt;
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::weakly_canonical(folder_of(path), error);
  return error ? path : path_from(folder, std::string(file_name_of(path)));
}

std::string_view Places::negotiate(Json offered) {
  constexpr std::array<std::string_view, 3> names{"utf-8", "utf-16", "utf-32"};
  unit_ = CodeUnit::utf16;
  for (const Json name : offered.items()) {
    const auto* const known = std::find(names.begin(), names.end(), name.text());
    if (known == names.end()) continue;
    unit_ = static_cast<CodeUnit>(known - names.begin());
    break;
  }
  return names.at(static_cast<std::size_t>(unit_));
}

std::string Places::uri_of(const std::string& path) const {
  const std::string absolute = absolute_path(path);
  if (const auto open = uris_.find(absolute); open != uris_.end()) return open->second;
  std::string uri(std::string_view("file://").size() + 3 * absolute.size() + 1, '\0');
  uriUnixFilenameToUriStringA(absolute.c_str(), uri.data());
  uri.resize(uri.find('\0'));
  return uri;
}

// A character counts at its first byte.
std::uint32_t Places::units_in(char byte) const {
  if (unit_ == CodeUnit::utf8) return 1;
  if (is_continuation(byte)) return 0;
  return unit_ == CodeUnit::utf16 && static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

void Places::set_marked(const std::string& path, bool is_marked) {
  if (is_marked) {
    marked_.insert(path);
  } else {
    marked_.erase(path);
  }
}

std::uint32_t Places::units_of_mark(const Document& document) const {
  if (marked_.empty() || !marked_.contains(absolute_path(document.path()))) return 0;
  return unit_ == CodeUnit::utf8 ? 3 : 1;
}

std::uint32_t Places::offset_of(Json position, const Document& document) const {
  return offset_of(position, document.text(), units_of_mark(document));
}

std::uint32_t Places::offset_of(Json position, std::string_view text, std::uint32_t units_before) const {
  std::size_t at = 0;
  for (std::uint32_t lines = position["line"].number(); lines > 0 && at < text.size(); --lines) take_line(text, at);
  const std::uint32_t wanted = position["character"].number();
  for (std::uint32_t units = at == 0 ? units_before : 0; at < text.size() && text[at] != '\n' && text[at] != '\r';
       ++at) {
    if (units >= wanted && !is_continuation(text[at])) break;
    units += units_in(text[at]);
  }
  return static_cast<std::uint32_t>(at);
}

void Places::write_position(JsonWriter& json, const Document& document, std::uint32_t offset) const {
  const Position position = document.position(offset);
  const std::uint32_t start = document.line_around(offset).begin;
  std::uint32_t units = position.column - 1;
  // In a line of ASCII, every encoding counts alike.
  if (units != offset - start) {
    units = 0;
    for (const char byte : document.text({start, offset})) units += units_in(byte);
  }
  if (start == 0) units += units_of_mark(document);
  json.begin_object().member("line", position.line - 1).member("character", units).end_object();
}

void Places::write_range(JsonWriter& json, Place place) const {
  write_position(json.key("range").begin_object().key("start"), *place.document, place.span.begin);
  write_position(json.key("end"), *place.document, place.span.end);
  json.end_object();
}

}  // namespace benchlint::lsp
