// The texts of the cells and outputs are decoded into one transcript, which the readers of pages then read as they
// would a file. At the end, every place in their tables is moved back to where it is written in the notebook.
#include "read/notebook/notebook.h"

#include <simdjson.h>

#include <map>

#include "read/html/html.h"
#include "read/json/records.h"
#include "read/notebook/transcript.h"
#include "read/page/page.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// A text of the notebook, which is one JSON string or a list of them: each decoded, and where it is written.
using NotebookText = std::vector<std::pair<std::string_view, const char*>>;

enum class NotebookMarkup : std::uint8_t { html, markdown, none };

NotebookText notebook_text(simdjson::ondemand::value value) {
  NotebookText text;
  const auto add = [&](simdjson::ondemand::value string) {
    const char* written = string.raw_json_token().data() + 1;
    std::string_view decoded;
    if (string.get_string().get(decoded) == simdjson::SUCCESS) text.emplace_back(decoded, written);
  };
  if (value.type().value() != simdjson::ondemand::json_type::array) {
    add(value);
    return text;
  }
  for (auto line : value.get_array()) add(line.value());
  return text;
}

struct NotebookOutput {
  NotebookMarkup markup = NotebookMarkup::none;
  NotebookText text;
  std::string_view stream;  // "stdout" or "stderr", for what was printed
};

// An output may hold one table in several forms. The richest is read.
NotebookOutput read_output(simdjson::ondemand::object output) {
  std::map<NotebookMarkup, NotebookText> forms;
  std::string_view stream;
  for (auto member : output) {
    const std::string_view key = member.unescaped_key();
    if (key == "name") stream = member.value().get_string();
    if (key == "text") forms[NotebookMarkup::none] = notebook_text(member.value());
    if (key != "data") continue;
    for (auto form : member.value().get_object()) {
      const std::string_view type = form.unescaped_key();
      if (type == "text/plain") forms[NotebookMarkup::none] = notebook_text(form.value());
      if (type == "text/markdown") forms[NotebookMarkup::markdown] = notebook_text(form.value());
      if (type != "text/html") continue;
      NotebookText html = notebook_text(form.value());
      const auto opens_table = [](const auto& line) { return contains(line.first, "<table"); };
      if (std::any_of(html.begin(), html.end(), opens_table)) forms[NotebookMarkup::html] = std::move(html);
    }
  }
  if (forms.empty()) return {};
  return {forms.begin()->first, std::move(forms.begin()->second), stream};
}

// A kernel sends what a cell prints in pieces, and warnings and progress bars may come between them.
void append_output(NotebookOutput output, std::vector<NotebookOutput>& outputs) {
  for (auto earlier = outputs.rbegin(); !output.stream.empty() && earlier != outputs.rend(); ++earlier) {
    if (earlier->markup != NotebookMarkup::none) break;
    if (earlier->stream != output.stream) continue;
    earlier->text.insert(earlier->text.end(), output.text.begin(), output.text.end());
    return;
  }
  outputs.push_back(std::move(output));
}

// simdjson passes over what is not asked for, which is only safe in valid JSON.
std::optional<Problem> fault_of_notebook(const Document& document) {
  const std::string_view text = trim(document.text());
  if (!text.starts_with('{')) return Problem{{}, "this is not a notebook of format 4"};
  std::optional<Problem> fault = fault_of_value(document, document.span_of(text));
  if (!fault || fault->kind == Problem::Kind::past_limit) return fault;
  return Problem{fault->span, "this notebook is cut off, or its JSON is broken"};
}

class Notebook {
 public:
  explicit Notebook(const Document& document) : document_(document), transcript_(document) {}

  // The JSON must be valid. Throws simdjson's error where it is no notebook, and keeps what came before.
  void gather(simdjson::ondemand::document& json) {
    for (auto cell : json["cells"].get_array()) {
      bool is_markdown = false;
      NotebookText source;
      for (auto member : cell.get_object()) {
        const std::string_view key = member.unescaped_key();
        if (key == "cell_type") is_markdown = member.value().get_string().value() == "markdown";
        if (key == "source") source = notebook_text(member.value());
        if (key != "outputs") continue;
        std::vector<NotebookOutput> outputs;
        for (auto output : member.value().get_array()) append_output(read_output(output.get_object()), outputs);
        for (const NotebookOutput& output : outputs) add(output.markup, output.text);
      }
      if (is_markdown) add(NotebookMarkup::markdown, source);
    }
  }

  std::vector<Table> read(const HeaderLookup& lookup) {
    // Colour codes and backspaces are common in outputs, and at the top they could make it all look binary.
    const Document text(document_.path(), Bytes(), transcript_.take_text(), nullptr);
    Surroundings surroundings;
    for (const auto& [markup, span] : parts_) {
      const Region region{text, lookup, span};
      if (markup == NotebookMarkup::html) {
        read_html(region, surroundings);
      } else {
        read_page(region, markup == NotebookMarkup::markdown ? PageStyle::markdown : PageStyle::verbatim, surroundings);
      }
    }
    std::vector<Table> tables = surroundings.take();
    for (Table& table : tables) transcript_.relocate(table);
    return tables;
  }

 private:
  void add(NotebookMarkup markup, const NotebookText& text) {
    const std::size_t begin = transcript_.size();
    for (const auto& [decoded, written] : text) transcript_.add(decoded, written);
    if (transcript_.size() == begin) return;
    parts_.emplace_back(markup, Span::between(begin, transcript_.size()));
    transcript_.end_passage();
  }

  const Document& document_;
  Transcript transcript_;
  std::vector<std::pair<NotebookMarkup, Span>> parts_;
};

}  // namespace

Reading read_notebook(const Document& document, const HeaderLookup& lookup) {
  Reading reading{.format = Format::notebook};
  const std::string_view text = document.text();
  const char* const help = "open it in Jupyter and save it again, or restore it from git";
  if (std::optional<Problem> fault = fault_of_notebook(document)) {
    fault->help = help;
    reading.problems.push_back(std::move(*fault));
    return reading;
  }
  Notebook notebook(document);
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document json;
  try {
    json = parser.iterate(text.data(), text.size(), text.size() + Bytes::padding);
    notebook.gather(json);
  } catch (const simdjson::simdjson_error&) {
    reading.problems.push_back({{}, "this is not a notebook of format 4", help});
  }
  reading.tables = notebook.read(lookup);
  return reading;
}

}  // namespace benchlint
