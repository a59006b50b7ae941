#include "text/json_writer.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "text/encoding.h"
#include "text/strings.h"

namespace benchlint {

void JsonWriter::separate() {
  if (std::exchange(after_key_, false) || depth_ == 0) return;
  const bool first = std::exchange(first_, false);
  if (!first) out_ += ',';
  if (depth_ <= lines_to_depth_) {
    out_.append(1, '\n').append(static_cast<std::size_t>(depth_) * 2, ' ');
  } else if (!first) {
    out_ += ' ';
  }
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  out_ += bracket;
  ++depth_;
  first_ = true;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  if (depth_-- <= lines_to_depth_ && !first_) out_.append(1, '\n').append(static_cast<std::size_t>(depth_) * 2, ' ');
  out_ += bracket;
  if (depth_ == 0) out_ += '\n';
  first_ = false;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  separate();
  write_string(name);
  out_ += ": ";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  separate();
  write_string(text);
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  return raw(std::isfinite(number) ? fmt::format("{:.15g}", number) : "null");
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  out_ += json;
  return *this;
}

void JsonWriter::write_string(std::string_view text) {
  out_ += '"';
  std::size_t copied = 0;
  const auto replace = [&](std::size_t at, std::size_t length, std::string_view escape) {
    out_.append(text.substr(copied, at - copied)).append(escape);
    copied = at + length;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (!is_ascii(c)) {
      const std::size_t length = utf8_length(text.substr(at));
      if (length == 0) {
        replace(at, 1, "\uFFFD");
      } else if (const auto next = static_cast<unsigned char>(text[at + 1]); c == '\xC2' && next < 0xA0) {
        replace(at, 2, fmt::format("\\u{:04x}", next));  // a C1 control
      }
      if (length > 0) at += length - 1;
    } else if (c == '"' || c == '\\' || c == '\n') {
      replace(at, 1, c == '"' ? "\\\"" : c == '\n' ? "\\n" : "\\\\");
    } else if (c < ' ' || c == '\x7F' || c == '<' || (c == '[' && at > 0 && text[at - 1] == '#')) {
      replace(at, 1, fmt::format("\\u{:04x}", static_cast<int>(c)));
    }
  }
  out_.append(text.substr(copied)) += '"';
}

}  // namespace benchlint
