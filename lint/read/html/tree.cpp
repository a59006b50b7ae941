#include "read/html/tree.h"

#include "read/html/guard.h"
#include "read/html/tags.h"
#include "text/strings.h"

namespace benchlint {

bool is_text(const GumboNode& node) {
  return node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE;
}

GumboTag tag_of(const GumboNode& node) {
  return node.type == GUMBO_NODE_ELEMENT ? node.v.element.tag : GUMBO_TAG_UNKNOWN;
}

bool is_any(const GumboNode& node, std::initializer_list<GumboTag> tags) {
  return is_among(tag_of(node), tags);
}

Nodes children_of(const GumboNode& node) {
  if (node.type != GUMBO_NODE_ELEMENT) return {};
  return {reinterpret_cast<const GumboNode* const*>(node.v.element.children.data), node.v.element.children.length};
}

std::string_view attribute(const GumboNode& node, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&node.v.element.attributes, name);
  return found != nullptr ? found->value : "";
}

bool is_unseen(const GumboNode& node) {
  if (node.type != GUMBO_NODE_ELEMENT) return !is_text(node);
  return is_any(node, {GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE, GUMBO_TAG_HEAD, GUMBO_TAG_NAV, GUMBO_TAG_SVG}) ||
         contains(attribute(node, "encoding"), "x-tex") ||  // the source of a formula, beside its MathML
         (tag_of(node) == GUMBO_TAG_SPAN && contains(replace_all(attribute(node, "style"), " ", ""), "display:none")) ||
         contains(attribute(node, "class"), "headerlink");
}

bool breaks_line(const GumboNode& node) {
  return is_any(node, {GUMBO_TAG_BR, GUMBO_TAG_P, GUMBO_TAG_DIV, GUMBO_TAG_LI, GUMBO_TAG_TR, GUMBO_TAG_TD, GUMBO_TAG_DT,
                       GUMBO_TAG_DD, GUMBO_TAG_LABEL, GUMBO_TAG_SECTION, GUMBO_TAG_FIGCAPTION});
}

HtmlTree::HtmlTree(const Region& region)
    : document_(region.document),
      source_(document_.text(region.span)),
      tamed_(without_foreign_markup(source_)),
      root_(parse_guarded(tamed_ ? std::string_view(*tamed_) : source_, arena_)) {
  gave_up_ = root_ == nullptr;
  if (gave_up_) root_ = parse_guarded("", arena_);
}

std::string_view HtmlTree::source_of(const GumboStringPiece& piece) const {
  const char* begin = tamed_ ? tamed_->data() : source_.data();
  if (piece.data < begin || piece.data > begin + source_.size()) return {};
  const auto offset = static_cast<std::size_t>(piece.data - begin);
  return piece.length <= source_.size() - offset ? source_.substr(offset, piece.length) : std::string_view();
}

Span HtmlTree::outer_span(const GumboNode& node) const {
  const GumboElement& element = node.v.element;
  return span_between(element.start_pos.offset, element.end_pos.offset + element.original_end_tag.length);
}

Span HtmlTree::inner_span(const GumboNode& node) const {
  const GumboElement& element = node.v.element;
  return span_between(element.start_pos.offset + element.original_tag.length, element.end_pos.offset);
}

Span HtmlTree::span_between(std::size_t begin, std::size_t end) const {
  begin = std::min(begin, source_.size());
  return document_.span_of(trim(source_.substr(begin, std::max(begin, end) - begin)));
}

StoredCell HtmlTree::text_of(const GumboNode& node, std::size_t depth) const {
  MarkedText text(document_);
  for (const GumboNode* child : children_of(node)) gather(*child, text, depth + 1);
  return text.finish(inner_span(node));
}

void HtmlTree::gather(const GumboNode& node, MarkedText& text, std::size_t depth) const {
  if (is_unseen(node) || depth > deepest_node) return;
  if (is_text(node)) return text.add_spelled(node.v.text.text, source_of(node.v.text.original_text));
  if (tag_of(node) == GUMBO_TAG_SUP) return text.add_superscript(text_of(node, depth).text);
  if (is_any(node, {GUMBO_TAG_SUB, GUMBO_TAG_SMALL}) && text.ends_in_number()) {
    const std::string small = text_of(node, depth).text;
    if (!text.add_as_remark(small)) text.add(small);
    return;
  }
  if (is_any(node, {GUMBO_TAG_S, GUMBO_TAG_DEL, GUMBO_TAG_STRIKE})) return text.add_struck(text_of(node, depth).text);
  if (tag_of(node) == GUMBO_TAG_A && !attribute(node, "href").starts_with('#')) text.add_link(attribute(node, "href"));
  if (breaks_line(node)) text.add_line_break();
  for (const GumboNode* child : children_of(node)) gather(*child, text, depth + 1);
  if (breaks_line(node)) text.add_line_break();
}

}  // namespace benchlint
