#include "read/json/outline.h"

namespace benchlint {
namespace {

class Outliner {
 public:
  Outliner(const Region& region, std::vector<Problem>& problems)
      : region_(region), text_(region.text()), problems_(problems) {}

  JsonMember value(std::size_t at, std::size_t depth) {
    JsonMember member{.span = Span::between(at, at + 1)};
    if (depth > limits::nesting) {
      stop(nested_too_deep(at));
    } else if (text_[at] == '{') {
      member.kind = JsonMember::Kind::object;
      member.span = Span::between(at, read_members(at, depth, member.members));
    } else if (opens_record_list(text_, at)) {
      member.kind = JsonMember::Kind::records;
      member.list = list_elements(region_, at);
      member.span = Span::between(at, member.list.end);
      stopped_ = member.list.end == text_.size() && !member.list.problems.empty();
    } else if (text_[at] == '[') {
      Frame frame = frame_at(region_, at);
      member.span = frame.span;
      if (frame.problem) stop(std::move(*frame.problem));
    } else if (text_[at] != '"') {
      member.span = Span::between(at, std::min(text_.size(), text_.find_first_of(",]} \t\r\n", at)));
    } else if (const std::optional<std::size_t> end = end_of_string(text_, at)) {
      member.span = Span::between(at, *end);
    } else {
      stop(invalid_json(rest_of_line(text_, at), "this quote is never closed"));
    }
    return member;
  }

 private:
  std::size_t read_members(std::size_t open, std::size_t depth, std::vector<JsonMember>& members) {
    std::size_t at = skip_space(text_, open + 1);
    while (!stopped_ && at < text_.size() && text_[at] != '}') {
      const std::optional<std::size_t> key_end = text_[at] == '"' ? end_of_string(text_, at) : std::nullopt;
      const std::size_t colon = skip_space(text_, key_end.value_or(text_.size()));
      const std::size_t begin = skip_space(text_, colon + 1);
      if (!key_end || begin >= text_.size() || text_[colon] != ':') {
        stop(invalid_json(rest_of_line(text_, at), "a key in double quotes and a colon should stand here"));
        break;
      }
      members.push_back(value(begin, depth + 1));
      members.back().key = Span::between(at, *key_end);
      at = after_comma(skip_space(text_, members.back().span.end));
      if (stopped_ && members.back().kind == JsonMember::Kind::scalar) members.pop_back();
    }
    if (!stopped_ && at == text_.size()) stop(never_closed(region_, open, at));
    return stopped_ ? text_.size() : at + 1;
  }

  std::size_t after_comma(std::size_t at) {
    if (stopped_ || at == text_.size() || text_[at] == '}') return at;
    const bool has_comma = text_[at] == ',';
    const std::size_t next = has_comma ? skip_space(text_, at + 1) : at;
    if (!has_comma || text_.substr(next).starts_with('}')) {
      problems_.push_back(invalid_json(rest_of_line(text_, at),
                                       has_comma ? "nothing follows this comma" : "a comma is missing before this"));
      problems_.back().rows = 0;
    }
    return next;
  }

  void stop(Problem problem) {
    problem.rows = 0;
    problems_.push_back(std::move(problem));
    stopped_ = true;
  }

  const Region& region_;
  std::string_view text_;
  std::vector<Problem>& problems_;
  bool stopped_ = false;
};

}  // namespace

JsonMember outline_at(const Region& region, std::size_t at, std::vector<Problem>& problems) {
  return Outliner(region, problems).value(at, 1);
}

std::vector<Span> values_of(const Region& region, Span array) {
  const Region within = region.part(array.begin, array.end);
  const std::string_view text = within.text();
  std::vector<Span> values;
  std::vector<Problem> problems;
  if (array.size() < 2 || text[array.begin] != '[') return values;
  for (std::size_t at = skip_space(text, array.begin + 1); at < text.size();) {
    values.push_back(outline_at(within, at, problems).span);
    at = skip_space(text, values.back().end);
    if (!problems.empty() || values.back().size() == 0 || at == text.size()) break;
    if (text[at] == ']') return values;
    if (text[at] != ',') break;
    at = skip_space(text, at + 1);
  }
  return {};
}

}  // namespace benchlint
