#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "server/message.h"
#include "text/document.h"
#include "text/json_writer.h"

// Between the editor's URIs and positions, and our paths and offsets.
namespace benchlint::lsp {

// Absolute, with the links among its folders resolved, as the current folder's are. Nothing for a URI of no file.
std::optional<std::string> path_of_uri(std::string_view uri);

class Places {
 public:
  // Takes the first of the editor's position encodings that it knows, and returns its name.
  std::string_view negotiate(Json offered);

  // An open file keeps the URI that the editor gave it.
  void remember(const std::string& path, std::string_view uri) { uris_[path] = uri; }
  // Whether an open file's text starts with a byte-order mark, which the editor counts and a Document leaves out.
  void set_marked(const std::string& path, bool is_marked);
  std::string uri_of(const std::string& path) const;

  // A position past the end of its line, or of the text, is that end. The editor counts `units_before` the text.
  std::uint32_t offset_of(Json position, std::string_view text, std::uint32_t units_before = 0) const;
  std::uint32_t offset_of(Json position, const Document& document) const;
  void write_range(JsonWriter& json, Place place) const;

 private:
  // What a position's "character" counts.
  enum class CodeUnit : std::uint8_t { utf8, utf16, utf32 };

  std::uint32_t units_in(char byte) const;
  std::uint32_t units_of_mark(const Document& document) const;
  void write_position(JsonWriter& json, const Document& document, std::uint32_t offset) const;

  CodeUnit unit_ = CodeUnit::utf16;
  std::map<std::string, std::string> uris_;
  std::set<std::string> marked_;
};

}  // namespace benchlint::lsp
