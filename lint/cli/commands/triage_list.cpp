#include <fmt/core.h>

#include <array>
#include <map>

#include "cli/commands/triage.h"
#include "cli/console.h"
#include "report/colours.h"
#include "report/json.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr int list_version = 1;
constexpr std::array<std::string_view, 4> item_states{"open", "confirmed", "deferred", "accepted"};

using StateCounts = std::map<std::string_view, std::size_t>;

std::string list_as_json(const std::vector<Item>& items, StateCounts& counts) {
  JsonWriter json(2);
  json.begin_object().member("version", list_version).key("findings").begin_array();
  for (const Item& item : items) {
    write_item_members(json.begin_object(), item, *item.finding);
    json.end_object();
  }
  json.end_array().key("summary").begin_object();
  for (const std::string_view state : item_states) json.member(state, counts[state]);
  return json.end_object().end_object().take();
}

// Eight, or as many more as tell all the findings apart.
std::size_t id_digits(const std::vector<Item>& items) {
  std::vector<std::string> ids;
  ids.reserve(items.size());
  for (const Item& item : items) ids.push_back(fingerprint_text(item.finding->fingerprint));
  std::sort(ids.begin(), ids.end());
  std::size_t digits = 8;
  for (std::size_t index = 1; index < ids.size(); ++index) {
    while (digits < 16 && ids[index].compare(0, digits, ids[index - 1], 0, digits) == 0) ++digits;
  }
  return digits;
}

std::string list_as_text(const std::vector<Item>& items, std::size_t digits, Colours colours) {
  std::size_t rule_width = 0;
  for (const Item& item : items) rule_width = std::max(rule_width, item.finding->rule->id.size());
  std::string text;
  for (const Item& item : items) {
    const Finding& finding = *item.finding;
    const Location at = locate(finding.place);
    text += fmt::format(
        "{}  {:9}  {}  {:{}}  {}: {}\n", colours.strong(fingerprint_text(finding.fingerprint).substr(0, digits)),
        item.state(), colours.of(finding.severity, fmt::format("{:7}", name_of(finding.severity))), finding.rule->id,
        rule_width, printable(fmt::format("{}:{}", at.path, at.line_or_cell())), printable(finding.message));
    if (item.verdict != nullptr ? item.verdict->reason.empty() : item.lapsed == nullptr) continue;
    text += std::string(digits + 2, ' ') + colours.faint(printable(verdict_remark(item))) + '\n';
  }
  return text;
}

std::string list_summary(std::size_t shown, StateCounts& counts) {
  std::vector<std::string> parts;
  std::size_t total = 0;
  for (const std::string_view state : item_states) {
    total += counts[state];
    if (counts[state] > 0) parts.push_back(fmt::format("{} {}", grouped(counts[state]), state));
  }
  if (total == 0) return "No findings.\n";
  return fmt::format("{}{}: {}.{}\n", shown == 0 ? "" : "\n", counted(total, "finding"), listed(parts),
                     shown == total ? "" : fmt::format(" Showing {}; see --verdict and --limit.", grouped(shown)));
}

Exit run_list(const Arguments& arguments) {
  const std::size_t limit = arguments.number("limit", 1, 1'000'000'000, 1'000'000'000);
  const std::unique_ptr<Queue> queue = queue_for(arguments, arguments.operands);
  std::vector<Item> items = gathered(narrowed_queue(*queue, arguments));
  StateCounts counts;
  for (const Item& item : items) ++counts[item.state()];
  const std::vector<std::string> wanted = arguments.values("verdict");
  std::erase_if(items, [&](const Item& item) {
    return wanted.empty() ? item.state() == "accepted" : !is_among("all", wanted) && !is_among(item.state(), wanted);
  });
  items.resize(std::min(items.size(), limit));
  if (arguments.value("format") == "json") {
    print(list_as_json(items, counts));
  } else {
    print(list_as_text(items, id_digits(queue->items()), {wants_colour(arguments)}) +
          list_summary(items.size(), counts));
  }
  return Exit::passed;
}

}  // namespace

void write_item_members(JsonWriter& json, const Item& item, const Finding& finding) {
  write_finding_members(json, finding);
  if (finding.verdict == Finding::Verdict::none) json.member("verdict", item.state());
  if (finding.record) json.member("record", describe(finding.record));
  if (const Verdict* verdict = item.verdict) {
    json.member("reason", verdict->reason).member("by", verdict->by).member("at", verdict->at);
  }
  if (item.lapsed != nullptr) json.member("lapsed", name_of(item.lapsed->answer));
}

std::string verdict_remark(const Item& item) {
  const Verdict* said = item.verdict != nullptr ? item.verdict : item.lapsed;
  if (said == nullptr) return "";
  return fmt::format("{}{} by {}{}{}{}", said == item.lapsed ? "lapsed: was " : "", name_of(said->answer), said->by,
                     said->at.empty() ? "" : " on " + said->at.substr(0, 10), said->reason.empty() ? "" : ": ",
                     said->reason);
}

Command triage_list_command() {
  return {
      .name = "list",
      .summary = "List the findings, worst first, with their IDs and verdicts",
      .details =
          "Open findings come first, and among them the likeliest wrong number. Findings with one cause are one\n"
          "entry, with one ID.",
      .operands = {"[PATH...]", 0, Operands::any},
      .options = all_of({
          narrowing_options(),
          {{"verdict",
            "STATE,...",
            "Only findings in these states; default: all but accepted",
            {"open", "confirmed", "deferred", "accepted", "all"},
            Option::Count::list},
           {"limit", "N", "Show only the first N"},
           {"format", "FORMAT", "The list's format; default: text", {"text", "json"}},
           colour_option()},
          examining_options(),
      }),
      .examples = {{"triage list --verdict open --limit 20", "The twenty worst findings that have no answer"},
                   {"triage list --where source=example.org", "The findings of one source"}},
      .run = run_list,
  };
}

}  // namespace benchlint
