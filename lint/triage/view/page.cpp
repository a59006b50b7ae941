#include <fmt/core.h>

#include <map>
#include <set>

#include "text/strings.h"
#include "triage/view/views.h"

namespace benchlint {
namespace {

std::string_view page_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include "page.inc"
  };
  return files.at(name);
}

// Appends a module after those that it imports, without its import statements. The modules then share one scope,
// so their top-level names must differ. This spares the build a bundler.
void link_module(std::string_view name, std::set<std::string_view>& linked, std::string& script) {
  if (!linked.insert(name).second) return;
  std::string_view source = page_file(name);
  for (std::size_t at = 0; (at = source.find("\nimport ")) != std::string_view::npos;) {
    const std::size_t from = source.find("\"./", at) + 3;
    const std::size_t end = source.find("\";", from);
    link_module(source.substr(from, end - from), linked, script);
    source.remove_prefix(end + 2);
  }
  script += source;
}

std::string assemble_page(std::string_view data) {
  std::string script;
  std::set<std::string_view> linked;
  link_module("main.js", linked, script);
  std::string style;
  for (const char* name : {"theme.css", "frame.css", "queue.css", "case.css", "records.css"}) style += page_file(name);

  std::string page = replace_all(page_file("index.html"), "<!-- style -->", "<style>\n" + style + "</style>");
  page = replace_all(page, "<!-- script -->", "<script type=\"module\">\n" + script + "</script>");
  // Last, so that nothing in it is taken for a marker.
  return replace_all(page, "<!-- data -->", data);
}

// JsonWriter escapes every "<", so no text can end the element.
std::string data_element(std::string_view name, std::string_view json) {
  return fmt::format("<script type=\"application/json\" id=\"saved-{}\">{}</script>\n", name, json);
}

}  // namespace

std::string served_page() {
  return assemble_page("");
}

std::string saved_page(const Board& board) {
  std::string cases;
  CaseTools tools(board.corpus);
  for (const Item& item : board.queue) cases += case_view(*item.finding, tools);
  return assemble_page(data_element("queue", queue_view(board)) + data_element("cases", cases) +
                       data_element("records", records_view(board.corpus)));
}

}  // namespace benchlint
