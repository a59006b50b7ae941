#include <fmt/core.h>

#include <map>
#include <set>

#include "triage/view/views.h"

namespace benchlint {
namespace {

// page/backend.js has the same number.
constexpr std::size_t cases_in_batch = 100;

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

// The script runs once `first` is read, while the browser is still reading `rest`.
std::string assemble_page(std::string_view first, std::string_view rest) {
  std::string script;
  std::set<std::string_view> linked;
  link_module("main.js", linked, script);
  std::string style;
  for (const char* name :
       {"theme.css", "frame.css", "queue.css", "case.css", "worked.css", "correct.css", "records.css"})
    style += page_file(name);

  std::string page;
  std::string_view frame = page_file("index.html");
  const auto fill = [&](std::string_view marker, std::initializer_list<std::string_view> parts) {
    const std::size_t at = frame.find(marker);
    page += frame.substr(0, at);
    for (const std::string_view part : parts) page += part;
    frame.remove_prefix(at + marker.size());
  };
  fill("<!-- style -->", {"<style>\n", style, "</style>"});
  fill("<!-- data and script -->", {first, "<script type=\"module\" async>\n", script, "</script>\n", rest});
  return page.append(frame);
}

// JsonWriter escapes every "<", so no text can end the element.
std::string data_element(std::string_view name, std::string_view json) {
  return fmt::format("<script type=\"application/json\" id=\"saved-{}\">{}</script>\n", name, json);
}

}  // namespace

std::string served_page() {
  return assemble_page("", "");
}

std::string saved_page(const QueuePage& page) {
  std::string first = data_element("queue", queue_view(page));
  std::string rest;
  CaseTools tools(page.corpus);
  tools.is_read_only = true;
  for (std::size_t begin = 0; begin < page.queue.size(); begin += cases_in_batch) {
    std::string cases;
    for (const Item& item : page.queue.subspan(begin, std::min(cases_in_batch, page.queue.size() - begin))) {
      cases += case_view(*item.finding, tools);
    }
    (begin == 0 ? first : rest) += data_element(fmt::format("cases-{}", begin / cases_in_batch), cases);
  }
  return assemble_page(first, rest += data_element("records", records_view(page.corpus)));
}

}  // namespace benchlint
