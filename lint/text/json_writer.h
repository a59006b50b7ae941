#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace benchlint {

// Builds JSON text, in the order of the calls. The output is safe in a terminal, a CI log and a <script> element.
class JsonWriter {
 public:
  // Values nested no deeper than `lines_to_depth` each start a line.
  explicit JsonWriter(int lines_to_depth = 0) : lines_to_depth_(lines_to_depth) {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(double number);
  JsonWriter& value(bool truth) { return raw(truth ? "true" : "false"); }
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    return raw(std::to_string(number));
  }
  // Text that is JSON already.
  JsonWriter& raw(std::string_view json);

  template <class Value>
  JsonWriter& member(std::string_view name, const Value& content) {
    return key(name).value(content);
  }

  std::string take() { return std::move(out_); }

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void separate();
  void write_string(std::string_view text);

  std::string out_;
  int lines_to_depth_;
  int depth_ = 0;
  bool first_ = true;
  bool after_key_ = false;
};

}  // namespace benchlint
