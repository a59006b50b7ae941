#include "read/yaml/nodes.h"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <new>
#include <unordered_map>
#include <unordered_set>

#include "read/json/frames.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// YAML allows nearly any character in an anchor's name, as in &aster-3.1, and libyaml only those of a word. So it is
// given a copy of the same length, in which each other byte of such a name is a letter.
class PlainAnchors {
 public:
  explicit PlainAnchors(const Region& region) : original_(region.text()) {
    static const Pattern at_node(R"((?m)(?:^|[-:?][ \t]|[\[{,]|![^\s]*[ \t])[ \t]*([&*])([^\s,\[\]{}]*[^\s,\[\]{}:]))");
    const auto is_plain = [](char c) { return is_alphanumeric(c) || c == '-' || c == '_'; };
    if (original_.find('&', region.span.begin) == original_.npos) return;
    std::unordered_set<std::string_view> names;
    for (std::size_t at = region.span.begin;;) {
      const std::vector<std::string_view> found = at_node.search(original_, at);
      if (found.empty()) return;
      const Span name = region.document.span_of(found[2]);
      at = name.end;
      if (found[1] == "&" && !std::all_of(found[2].begin(), found[2].end(), is_plain)) names.insert(found[2]);
      if (!names.contains(found[2])) continue;
      if (copy_.empty()) copy_ = original_;
      for (std::size_t index = name.begin; index < name.end; ++index) {
        if (!is_plain(copy_[index]))
          copy_[index] = static_cast<char>('A' + static_cast<unsigned char>(copy_[index]) % 26);
      }
      changed_.push_back(name);
    }
  }

  std::string_view text() const { return copy_.empty() ? original_ : copy_; }

  // What only looked like an anchor, inside a scalar, is spelt as it was.
  std::string restored(std::string scalar, Span span) const {
    auto name =
        std::partition_point(changed_.begin(), changed_.end(), [&](Span any) { return any.begin < span.begin; });
    for (std::size_t from = 0; name != changed_.end() && name->end <= span.end; ++name) {
      const std::size_t at = scalar.find(text().substr(name->begin - 1, name->size() + 1), from);
      if (at == scalar.npos && name->begin > span.begin + 1) break;
      if (at == scalar.npos) continue;
      scalar.replace(at + 1, name->size(), original_.substr(name->begin, name->size()));
      from = at + name->size();
    }
    return scalar;
  }

 private:
  std::string_view original_;
  std::string copy_;
  std::vector<Span> changed_;
};

// libyaml's own loader searches all anchors for each alias, and cannot be stopped at a depth, so this one takes events.
class YamlLoader {
 public:
  explicit YamlLoader(const Region& region)
      : plain_(region), text_(plain_.text()), begin_(region.span.begin), byte_(begin_) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()) + begin_,
                                 region.span.size());
  }
  YamlLoader(const YamlLoader&) = delete;
  YamlLoader& operator=(const YamlLoader&) = delete;
  ~YamlLoader() { yaml_parser_delete(&parser_); }

  YamlStream load() {
    for (bool has_ended = false; !has_ended && !stream_.problem;) {
      yaml_event_t event;
      if (yaml_parser_parse(&parser_, &event) == 0) {
        const bool is_bad_byte = parser_.error == YAML_READER_ERROR;
        fail(is_bad_byte ? begin_ + parser_.problem_offset : offset_of(parser_.problem_mark),
             parser_.problem != nullptr ? parser_.problem : "it is too large");
        break;
      }
      has_ended = event.type == YAML_STREAM_END_EVENT;
      take(event);
      yaml_event_delete(&event);
    }
    if (stream_.problem) drop_open_record();
    while (!open_.empty()) close(0);
    return std::move(stream_);
  }

 private:
  struct Open {
    std::uint32_t node = 0;
    std::string anchor;
  };

  static std::string text_of(const yaml_char_t* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
  }

  void take(const yaml_event_t& event) {
    const std::size_t begin = offset_of(event.start_mark);
    const Span span = Span::between(begin, offset_of(event.end_mark));
    if (event.type == YAML_SCALAR_EVENT) {
      const auto& scalar = event.data.scalar;
      const bool is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE;
      std::string text = plain_.restored({reinterpret_cast<const char*>(scalar.value), scalar.length}, span);
      const std::uint32_t node =
          add({is_plain ? YamlNode::Kind::plain : YamlNode::Kind::quoted, span, std::move(text)});
      if (scalar.anchor != nullptr) anchors_[text_of(scalar.anchor)] = node;
    } else if (event.type == YAML_ALIAS_EVENT) {
      const auto anchor = anchors_.find(text_of(event.data.alias.anchor));
      if (anchor == anchors_.end()) return fail(begin, "no anchor before this alias has its name");
      add({.kind = YamlNode::Kind::alias, .span = span, .children = {anchor->second}});
    } else if (event.type == YAML_SEQUENCE_START_EVENT) {
      open(YamlNode::Kind::sequence, span, event.data.sequence_start.anchor);
    } else if (event.type == YAML_MAPPING_START_EVENT) {
      open(YamlNode::Kind::mapping, span, event.data.mapping_start.anchor);
    } else if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
      // The end of a block is marked where the next thing starts.
      close(span.size() == 0 ? 0 : span.end);
    }
  }

  std::uint32_t add(YamlNode node) {
    const auto index = static_cast<std::uint32_t>(stream_.nodes.size());
    (open_.empty() ? stream_.documents : stream_.nodes[open_.back().node].children).push_back(index);
    stream_.nodes.push_back(std::move(node));
    return index;
  }

  void open(YamlNode::Kind kind, Span span, const yaml_char_t* anchor) {
    if (open_.size() == limits::nesting) {
      stream_.problem = nested_too_deep(span.begin, "YAML");
    } else {
      open_.push_back({add({kind, span}), text_of(anchor)});
    }
  }

  void close(std::uint32_t end) {
    YamlNode& node = stream_.nodes[open_.back().node];
    node.span.end = std::max(end, node.children.empty() ? node.span.end : stream_.nodes[node.children.back()].span.end);
    if (!open_.back().anchor.empty()) anchors_[open_.back().anchor] = open_.back().node;
    open_.pop_back();
  }

  void drop_open_record() {
    for (std::size_t depth = open_.size(); depth-- > 1;) {
      YamlNode& list = stream_.nodes[open_[depth - 1].node];
      if (list.kind != YamlNode::Kind::sequence || stream_.nodes[open_[depth].node].kind != YamlNode::Kind::mapping)
        continue;
      list.children.pop_back();
      return;
    }
  }

  void fail(std::size_t at, std::string_view cause) {
    // A fault at the very end is shown on the last line.
    if (at >= text_.size()) at = text_.find_last_of('\n', text_.find_last_not_of(" \r\n")) + 1;
    stream_.problem = {rest_of_line(text_, at), fmt::format("this is not valid YAML: {}", cause),
                       "mend it; nothing after it was checked", 1};
  }

  // libyaml counts characters.
  std::size_t offset_of(const yaml_mark_t& mark) {
    for (; character_ < mark.index && byte_ < text_.size(); ++character_) {
      while (++byte_ < text_.size() && is_continuation(text_[byte_])) {
      }
    }
    for (; character_ > mark.index; --character_) {
      while (is_continuation(text_[--byte_])) {
      }
    }
    return byte_;
  }

  PlainAnchors plain_;
  std::string_view text_;
  std::size_t begin_;
  std::size_t byte_;
  std::size_t character_ = 0;
  yaml_parser_t parser_{};
  YamlStream stream_;
  std::vector<Open> open_;
  std::unordered_map<std::string, std::uint32_t> anchors_;  // only of closed nodes, so none holds itself
};

}  // namespace

YamlStream parse_yaml(const Region& region) {
  return YamlLoader(region).load();
}

}  // namespace benchlint
