#include "read/yaml/yaml.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "read/json/frames.h"
#include "read/json/json.h"
#include "read/json/keys.h"
#include "read/yaml/as_json.h"
#include "text/strings.h"

// Nearly all YAML is configuration, and libyaml is slow, so a glance at the lines comes first. What passes is parsed,
// written again as JSON and given to the JSON reader, whose tables are then pointed back at the YAML.
namespace benchlint {
namespace {

std::string_view unquoted(std::string_view text) {
  const std::size_t begin = std::min(text.size(), text.find_first_not_of("-\"' \t"));
  return text.substr(begin, text.find_last_not_of("\"' ") + 1 - begin);
}

// Without the anchor and the tag of "&speed !!float 41.3".
std::string_view without_properties(std::string_view value) {
  for (value = trim(value); value.starts_with('&') || value.starts_with('!');) {
    value = trim(value.substr(std::min(value.size(), value.find(' '))));
  }
  return value.starts_with('#') ? "" : value;
}

// People choose numbers such as 1, 250, 4096 and 8000.
bool looks_measured(std::string_view text) {
  if (!is_numeric_value(text.starts_with('[') ? text.substr(1) : text)) return false;
  if (text.starts_with('-') || contains(text, ".")) return true;
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number > 12 && number % 5 != 0 && !std::has_single_bit(number);
}

// Tells from the lines alone whether YAML may have a number under a key that names a result, or beside a text that
// does.
class Glance {
 public:
  Glance(const Region& region, bool needs_measured) : lookup_(region), needs_measured_(needs_measured) {}

  bool finds_result(std::string_view line) {
    const std::size_t indent = line.find_first_not_of(" \t-");
    if (indent == line.npos || line[indent] == '#') return false;
    while (!outer_.empty() && outer_.back().indent >= indent && line.find(':') != line.npos) outer_.pop_back();
    const bool is_in_list = contains(line.substr(0, indent), "-") || (!outer_.empty() && outer_.back().is_in_list);
    has_list_ = has_list_ || is_in_list;
    for (std::size_t at = indent; at < line.size();) {
      const std::size_t end = std::min(line.size(), line.find_first_of("{[,", at));
      const std::string_view member = line.substr(at, end - at);
      const std::size_t colon = member.ends_with(':') ? member.size() - 1 : member.find(": ");
      const std::string_view key = colon == member.npos ? "" : unquoted(member.substr(0, colon));
      const std::string_view value = without_properties(colon == member.npos ? member : member.substr(colon + 1));
      if (!key.empty() && value.empty() && outer_.size() < limits::nesting) {
        outer_.push_back({at, key, is_in_list});
      } else if (is_numeric_value(value.substr(value.starts_with('\'') ? 1 : 0)) ? names_result(key)
                                                                                 : is_metric(key, value)) {
        if (!needs_measured_ || looks_measured(value)) return true;
      }
      at = end + 1;
    }
    return false;
  }

 private:
  struct Outer {
    std::size_t indent = 0;
    std::string_view key;
    bool is_in_list = false;
  };

  bool names_result(std::string_view key) {
    constexpr std::size_t most_outer = 3;
    std::string path(key);
    for (std::size_t depth = 0; !is_result(lookup_.path(path)); ++depth) {
      if (depth == std::min(most_outer, outer_.size())) return false;
      path.insert(0, path.empty() ? "" : ".").insert(0, outer_[outer_.size() - 1 - depth].key);
    }
    return true;
  }

  bool is_metric(std::string_view key, std::string_view value) {
    constexpr std::size_t most_asked = 32;
    constexpr std::size_t longest = 48;
    if (!has_list_ || key.empty() || value.size() > longest || ++texts_asked_ > most_asked) return false;
    return is_result(lookup_.key(unquoted(value)));
  }

  KeyLookup lookup_;
  bool needs_measured_;
  std::vector<Outer> outer_;
  std::size_t texts_asked_ = 0;
  bool has_list_ = false;
};

bool may_hold_results(const Region& region, bool needs_measured = false) {
  Glance glance(region, needs_measured);
  for (std::size_t at = region.span.begin; at < region.span.end;) {
    if (glance.finds_result(take_line(region.text(), at))) return true;
  }
  return false;
}

// A config has limits and ports under the same keys as results. These have a number that nobody would choose, or are
// say what was measured: in several records, or by two names, such as of a model and a machine.
bool is_of_results(const Table& table, KeyLookup& lookup) {
  const auto names_result = [&](const TableColumn& column) {
    return is_result(lookup.key(column.header)) ||
           is_result(lookup.key(column.header.substr(column.header.rfind('.') + 1)));
  };
  const bool is_any_named = std::any_of(table.columns.begin(), table.columns.end(), names_result);
  const auto is_measured = [&](Cell cell) { return looks_measured(table.text(cell)); };
  const auto subjects = std::ranges::count_if(table.columns, [&](const TableColumn& column) {
    const KnownHeader* known = lookup.key(column.header);
    return known != nullptr && known->kind == KnownHeader::Kind::text && !known->is_telltale && !known->is_qualifier;
  });
  if (is_any_named && subjects >= (table.rows.size() > 1 ? 1 : 2)) return true;
  return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
    return (!is_any_named || names_result(column)) &&
           std::any_of(column.cells.begin(), column.cells.end(), is_measured);
  });
}

Table refused(const Region& region, Problem problem) {
  return {.document = &region.document,
          .format = Format::yaml,
          .header_span = problem.span,
          .problems = {std::move(problem)}};
}

}  // namespace

std::vector<Table> read_yaml(const Region& region) {
  std::vector<Table> tables;
  if (!region.expects_results && !may_hold_results(region)) return tables;
  if (region.span.size() > limits::page_bytes) {
    tables.push_back(
        refused(region, past_limit(rest_of_line(region.text(), region.span.begin),
                                   fmt::format("this YAML is larger than {} MiB", limits::page_bytes >> 20),
                                   "split it, or write it as JSON Lines")));
    return tables;
  }
  YamlStream stream = parse_yaml(region);
  // A template is not YAML until it is filled in.
  if (stream.problem && (contains(region.text(), "{{") || contains(region.text(), "{%"))) return tables;

  YamlAsJson translation(stream, region);
  const Document json(region.document.path(), Bytes(translation.take_text()));
  const Region whole{json, region.lookup, Span::between(0, json.text().size())};
  KeyLookup lookup(whole);
  if (lookup.survey(whole.span).has_results) tables = read_json(whole);
  if (!region.expects_results &&
      std::none_of(tables.begin(), tables.end(), [&](const Table& table) { return is_of_results(table, lookup); }))
    tables.clear();
  for (Table& table : tables) translation.point_back(table);

  if (std::optional<Problem> problem = translation.refusal() ? translation.refusal() : stream.problem) {
    problem->hides_results = region.expects_results || !tables.empty() || may_hold_results(region, true);
    tables.push_back(refused(region, std::move(*problem)));
  }
  return tables;
}

}  // namespace benchlint
