#include "read/json/keys.h"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>

#include "read/json/frames.h"
#include "text/hash.h"
#include "text/strings.h"

// Most JSON in a repository holds no results, and some of it is huge, so the survey builds nothing. It follows brackets
// and strings, and keeps the keys of each open object that have numbers under them. It asks about them only when the
// object closes, by which time a tokenizer's vocabulary, with "latency" among its words, has shown by its size that it
// is no record.
namespace benchlint {
namespace {

class KeyScanner {
 public:
  KeyScanner(KeyLookup& lookup, std::string_view text) : lookup_(lookup), text_(text) {}

  KeySurvey scan(std::size_t at) {
    while (at < text_.size() && !survey_.has_results && !survey_.passes_limit) {
      const char c = text_[at];
      if (c == '"' || (c == '\'' && follows_punctuation(at))) {
        at = pass_string(at);
      } else if (is_digit(c)) {
        note_number();
        while (++at < text_.size() && !is_structural(text_[at])) {
        }
      } else {
        if (c == '{' || c == '[') open(c == '[');
        if ((c == '}' || c == ']') && !open_.empty()) close();
        ++at;
      }
    }
    while (!open_.empty() && !survey_.has_results) close();
    return survey_;
  }

 private:
  struct Bracket {
    bool is_list = false;
    bool is_in_list = false;  // at any depth
    bool has_number = false;
    bool is_flat = true;
    bool is_key_kept = false;
    bool is_in_map = false;      // its key is one of so many with objects under them that it is a name
    std::size_t objects = 0;     // among its members, with numbers in them
    std::size_t first_key = 0;   // in `keys_`
    std::size_t first_text = 0;  // in `texts_`
    std::uint64_t path = 0;      // a hash of the keys since the nearest list, or 0
    std::string_view key;        // of the member that is being passed
  };

  static bool is_structural(char c) { return c == '"' || c == '\'' || (c | 0x20) == '{' || (c | 0x20) == '}'; }

  bool follows_punctuation(std::size_t at) const {
    while (at > 0 && is_space(text_[at - 1])) --at;
    return at > 0 && contains("{[,:", text_.substr(at - 1, 1));
  }

  std::size_t pass_string(std::size_t at) {
    const std::size_t stop = stop_of_string(text_, at);
    const std::string_view inner = text_.substr(at + 1, stop - at - 1);
    const std::size_t next = skip_space(text_, stop + 1);
    if (open_.empty()) return next;
    const bool is_key = next < text_.size() && text_[next] == ':';
    // A key in a list shows that a bracket or a quote was lost.
    while (is_key && open_.size() > 1 && open_.back().is_list) close();
    Bracket& top = open_.back();
    if (is_key) {
      top.is_list = false;
      top.key = inner;
      top.is_key_kept = false;
      if (!top.is_in_list) survey_.outer_keys = std::max(survey_.outer_keys, ++outer_keys_);
    } else if (top.key == "$schema" && contains(inner, "json-schema.org")) {
      open_.clear();  // it describes results, and holds none
      return text_.size();
    } else if (inner.size() <= longest_text && is_numeric_value(inner)) {
      note_number();
    } else if (inner.size() <= longest_text && !top.is_list && texts_asked_ < most_texts) {
      texts_.push_back(inner);
    }
    return next;
  }

  void note_number() {
    if (open_.empty()) return;
    Bracket& top = open_.back();
    top.has_number = true;
    if (!top.is_list && !std::exchange(top.is_key_kept, true) && !top.key.empty()) keys_.push_back(top.key);
  }

  void open(bool is_list) {
    Bracket inner{.is_list = is_list, .is_in_list = is_list, .first_key = keys_.size(), .first_text = texts_.size()};
    if (open_.empty()) {
      outer_keys_ = 0;
    } else {
      Bracket& outer = open_.back();
      outer.is_flat = false;
      inner.is_in_list = is_list || outer.is_in_list;
      inner.is_in_map =
          !is_list && (outer.is_in_map || outer.objects > (open_.size() == 1 ? most_outer_objects : most_objects));
      if (!is_list && !outer.is_list && !inner.is_in_map) inner.path = mix(outer.path, hash_text(outer.key));
    }
    open_.push_back(inner);
    survey_.passes_limit = open_.size() > 2 * limits::nesting;
  }

  void close() {
    const Bracket& top = open_.back();
    const bool has_number = top.has_number && !top.is_in_map;
    const bool is_object = !top.is_list;
    const std::size_t count = keys_.size() - top.first_key;
    if (top.has_number && is_object && (count <= limits::columns || !top.is_flat)) {
      survey_.has_results =
          keys_name_result(top) || ((top.is_in_list || open_.size() == 1) && top.is_flat && texts_name_result(top));
    }
    survey_.passes_limit = survey_.passes_limit || (count > limits::columns && open_.size() == 2 && top.is_in_list);
    keys_.resize(top.first_key);
    texts_.resize(top.first_text);
    open_.pop_back();
    if (!has_number || open_.empty()) return;
    note_number();
    if (is_object && !open_.back().is_list) ++open_.back().objects;
  }

  bool keys_name_result(const Bracket& object) {
    // The outermost keys are always asked about, since they come last. Two keys of a tool's output are as good as a
    // result, which only that tool's schema would know.
    const bool is_outermost = open_.size() == 1 && keys_.size() <= most_keys;
    std::size_t telltale = 0;
    std::size_t statistics = 0;
    for (std::size_t index = object.first_key; index < keys_.size(); ++index) {
      const std::string_view key = keys_[index];
      if (keys_asked_.size() >= most_keys && !is_outermost) break;
      if (all_digits(key)) continue;
      const std::uint64_t hash = hash_text(key);
      keys_asked_.insert(hash);
      const KnownHeader* known = lookup_.key(key);
      if (is_result(known) || (known != nullptr && known->is_telltale && ++telltale == 2)) return true;
      if (object.is_in_list && known != nullptr && known->is_qualifier && ++statistics == 2 && has_subject(object))
        return true;
      if (object.path == 0 || paths_asked_.size() >= most_keys) continue;
      if (!paths_asked_.insert(mix(object.path, hash)).second) continue;
      known = lookup_.path(path_to(key));
      if (is_result(known) || (known != nullptr && known->is_telltale)) return true;
    }
    return false;
  }

  // "mean" and "stddev" are results where the object also says what was run.
  bool has_subject(const Bracket& object) const { return texts_.size() > object.first_text; }

  bool texts_name_result(const Bracket& object) {
    for (std::size_t index = object.first_text; index < texts_.size(); ++index) {
      if (++texts_asked_ <= most_texts && is_result(lookup_.key(texts_[index]))) return true;
    }
    return false;
  }

  std::string path_to(std::string_view key) const {
    std::string path(key);
    for (std::size_t depth = open_.size() - 1; open_[depth].path != 0; --depth) {
      path.insert(0, ".").insert(0, open_[depth - 1].key);
    }
    return path;
  }

  static constexpr std::size_t most_keys = 500;
  static constexpr std::size_t most_outer_objects = 32;
  static constexpr std::size_t most_objects = 12;
  static constexpr std::size_t most_texts = 32;
  static constexpr std::size_t longest_text = 48;

  KeyLookup& lookup_;
  std::string_view text_;
  KeySurvey survey_;
  std::vector<Bracket> open_;
  std::vector<std::string_view> keys_;
  std::vector<std::string_view> texts_;
  std::unordered_set<std::uint64_t> keys_asked_;
  std::unordered_set<std::uint64_t> paths_asked_;
  std::size_t texts_asked_ = 0;
  std::size_t outer_keys_ = 0;
};

}  // namespace

const KnownHeader* KeyLookup::key(std::string_view name) {
  constexpr std::size_t longest = 160;
  if (name.size() > longest || name.empty() || all_digits(name)) return nullptr;
  const auto [entry, is_new] = answers_.try_emplace(hash_text(name));
  std::optional<KnownHeader>& answer = entry->second;
  if (is_new) answer = region_.lookup(name);
  return answer ? &*answer : nullptr;
}

const KnownHeader* KeyLookup::path(std::string_view dotted) {
  return answers_.size() < limits::columns || answers_.contains(hash_text(dotted)) ? key(dotted) : nullptr;
}

KeySurvey KeyLookup::survey(Span span) {
  return KeyScanner(*this, region_.text().substr(0, span.end)).scan(span.begin);
}

bool is_numeric_value(std::string_view value) {
  if (value.starts_with('"')) value.remove_prefix(1);
  if (value.starts_with('-') || value.starts_with('~')) value.remove_prefix(1);
  if (value.empty() || !is_digit(value[0])) return false;
  const std::string_view number = value.substr(0, value.find_first_not_of("0123456789."));
  return number.find('.') == number.rfind('.') && !value.substr(number.size()).starts_with('-');
}

std::vector<TableColumn> first_keys(const Document& document, Span span) {
  constexpr std::size_t most_bytes = 4096;
  constexpr std::size_t most_keys = 40;
  const std::string_view text = document.text(span).substr(0, most_bytes);
  std::vector<TableColumn> columns;
  for (std::size_t at = 0; columns.size() < most_keys && (at = text.find_first_of("\"'", at)) != text.npos;) {
    const std::size_t close = text.find(text[at], at + 1);
    if (close == text.npos) break;
    const std::string name(text.substr(at + 1, close - at - 1));
    const auto same = [&](const TableColumn& column) { return column.header == name; };
    if (text.substr(close + 1).starts_with(':') && std::none_of(columns.begin(), columns.end(), same)) {
      columns.push_back({name, document.span_of(text.substr(at, close + 1 - at))});
    }
    at = close;
  }
  return columns;
}

}  // namespace benchlint
