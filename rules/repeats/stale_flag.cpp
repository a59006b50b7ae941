#include <fmt/core.h>

#include <array>
#include <unordered_map>

#include "rules/repeats/disputes.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/words.h"

namespace benchlint::rules::stale_flag {
namespace {

using repeats::Comparison;
using repeats::Reading;

constexpr std::array<std::string_view, 2> judged_flags{"contradiction", "outlier"};

// Projects differ in whether they flag a whole disagreeing group or only its odd rows, so either passes.
enum class Due : std::uint8_t { no, allowed, yes };
using Dues = std::array<Due, judged_flags.size()>;

std::unordered_map<RecordId, Dues> flags_due(const repeats::Disputes& disputes) {
  std::unordered_map<RecordId, Dues> dues;
  const auto raise = [&](const Reading& reading, std::size_t flag, Due due) {
    Due& held = dues[reading.record.id()][flag];
    held = std::max(held, due);
  };
  for (const repeats::Dispute& dispute : disputes.all) {
    for (const Comparison& comparison : dispute.comparisons) {
      for (const Reading& reading : comparison.readings) {
        if (!reading.outlying) continue;
        raise(reading, 0, Due::allowed);
        raise(reading, 1, Due::yes);
      }
    }
    if (dispute.explanation || dispute.is_of_trials) continue;
    for (const Comparison& comparison : dispute.rest) {
      for (const Reading& reading : comparison.readings) raise(reading, 0, Due::allowed);
      for (const std::size_t index : odd_readings(comparison, disputes.tolerance)) {
        raise(comparison.readings[index], 0, Due::yes);
      }
    }
  }
  return dues;
}

void check_record(Record record, const Column& column, Dues dues, std::vector<Finding>& found) {
  const std::string text = record.value(fields::flags);
  std::vector<std::string> flags = list_items(text);
  std::vector<std::string> faults;
  for (std::size_t index = 0; index < judged_flags.size(); ++index) {
    const std::string_view flag = judged_flags[index];
    const auto is_flag = [&](const std::string& stored) { return equal_ignoring_case(stored, flag); };
    if (dues[index] == Due::no && std::erase_if(flags, is_flag) > 0) {
      faults.push_back(fmt::format("is flagged \"{}\", but the rules find none here", flag));
    } else if (dues[index] == Due::yes && std::none_of(flags.begin(), flags.end(), is_flag)) {
      flags.emplace_back(flag);
      faults.push_back(fmt::format("lacks the flag \"{}\", which the rules give it", flag));
    }
  }
  if (faults.empty()) return;
  Finding finding = finding_at(record, column, faults.front());
  finding.message = "this row " + join(faults, ", and ");
  finding.score = 0.6;
  const std::size_t separator = text.find_first_of(",;|");
  const std::string right = join(flags, separator == std::string::npos ? "," : text.substr(separator, 1));
  finding.label = right.empty() ? "expected no flag" : "expected " + in_quotes(right);
  finding.help = "compute the flags again; a flag may also rest on rows that this run did not read";
  if (!text.starts_with('[')) finding.fix = Fix{record, &column, right, false};
  found.push_back(std::move(finding));
}

void check(Context& context) {
  const auto has_flags = [](const Sheet* sheet) { return sheet->find(fields::flags) != nullptr; };
  if (std::none_of(context.dataset.sheets.begin(), context.dataset.sheets.end(), has_flags)) {
    return context.idle("no table has a flags column");
  }
  const std::unordered_map<RecordId, Dues> dues = flags_due(context.shared<repeats::Disputes>());
  for (const Sheet* sheet : context.dataset.sheets) {
    const Column* column = sheet->find(fields::flags);
    if (column == nullptr) continue;
    context.check_records(*sheet, [&](Record record, std::vector<Finding>& found) {
      const auto due = dues.find(record.id());
      if (due == dues.end() && !record.has(*column)) return;
      check_record(record, *column, due == dues.end() ? Dues{} : due->second, found);
    });
  }
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "stale-flag",
      .family = "repeats",
      .severity = Severity::warning,
      .on_by_default = false,
      .summary = "A stored flag is not what the rules give",
      .manual = R"(Some datasets store `contradiction` and `outlier` in a `flags` column. This rule reports a stored
flag on a row that is in no such finding, and a row that is at odds with its group's median but has no flag. It is
off by default, since a project's own flags may mean something else.)",
      .why = R"(Stored flags go stale when rows come and go.)",
      .exceptions = R"(- the row agrees with the median of a disagreeing group, whether it is flagged or not)",
      .fix = R"(Rewrites the cell. It is unsafe, because a flag may rest on rows that the run did not read.)",
      .score = "0.6: the flag does differ, but the project may compute it in another way.",
      .bad = {{"results.csv",
               "model,hardware,tps,notes,flags\nAster 8B,Kestrel,41.2,threads=8,\n"
               "Aster 8B,Kestrel,29.8,threads=4,contradiction\n"}},
      .good =
          {{"results.csv",
            "model,hardware,tps,notes,flags\nAster 8B,Kestrel,41.2,threads=8,\nAster 8B,Kestrel,29.8,threads=4,\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::stale_flag
