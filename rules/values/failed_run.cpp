#include <fmt/core.h>

#include <algorithm>

#include "meaning/labels/label_parser.h"
#include "rules/values/cells.h"
#include "schema/lexicon.h"
#include "schema/word_list.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::failed_run {
namespace {

// The columns that say how a run's requests fared.
struct Outcomes {
  const Column* sent = nullptr;
  const Column* succeeded = nullptr;
  const Column* failed = nullptr;
  const Column* failure_rate = nullptr;
  double whole = 1;  // the failure rate of a run in which all fail
};

struct Failures {
  const Column* column = nullptr;
  double share = 0;
  std::string text;  // "198 of 200 requests"
};

std::string key_of(std::string_view header, const Lexicon& lexicon) {
  std::vector<std::string> words;
  for (WordSpan& word : lexicon.words_of(keys_of(header).back())) {
    if (!lexicon.is(Word::filler, word.text) && word.text != "percent") words.push_back(std::move(word.text));
  }
  return join(words, " ");
}

std::optional<double> number_in(Record record, const Column* column) {
  if (column == nullptr) return std::nullopt;
  std::string scratch;
  const DecimalMark mark = column->mark == DecimalMark::comma ? DecimalMark::comma : DecimalMark::point;
  const std::optional<Printed> number = leading_number(record.text(*column, scratch), mark);
  if (!number || number->value < 0 || !is_among(trim(number->rest), std::array{"", "%"})) return std::nullopt;
  return number->value;
}

Outcomes outcomes_of(const Sheet& sheet) {
  Outcomes outcomes;
  const Schema& schema = *sheet.schema;
  const std::array lists{std::pair("sent", &outcomes.sent), std::pair("succeeded", &outcomes.succeeded),
                         std::pair("failed", &outcomes.failed), std::pair("failure_rate", &outcomes.failure_rate)};
  for (const Column& column : sheet.columns) {
    if (column.is_result) continue;
    const std::string key = key_of(sheet.header(column), *schema.lexicon);
    for (const auto& [list, slot] : lists) {
      if (*slot == nullptr && is_among(key, word_list(schema, list))) *slot = &column;
    }
  }
  if (const Column* rate = outcomes.failure_rate) {
    bool is_percent = is_among("percent", header_words(sheet.header(*rate)));
    for (std::size_t row = 0; row < sheet.size() && !is_percent; ++row) {
      is_percent = number_in(sheet[row], rate) > 1 || sheet[row].text(*rate).ends_with('%');
    }
    outcomes.whole = is_percent ? 100 : 1;
  }
  return outcomes;
}

std::optional<Failures> failures_in(Record record, const Outcomes& outcomes) {
  const std::optional<double> sent = number_in(record, outcomes.sent);
  const std::optional<double> succeeded = number_in(record, outcomes.succeeded);
  const std::optional<double> failed = number_in(record, outcomes.failed);
  const auto of = [](const Column* column, double lost, double all) -> std::optional<Failures> {
    if (lost * 2 <= all || lost > all) return std::nullopt;
    return Failures{column, lost / all, fmt::format("{} of {} requests", print_short(lost, 9), print_short(all, 9))};
  };
  if (failed && (succeeded || sent)) return of(outcomes.failed, *failed, succeeded ? *failed + *succeeded : *sent);
  if (sent && succeeded) return of(outcomes.succeeded, *sent - *succeeded, *sent);
  const double share = number_in(record, outcomes.failure_rate).value_or(0) / outcomes.whole;
  if (share <= 0.5 || share > 1) return std::nullopt;
  return Failures{outcomes.failure_rate, share, print_short(share * 100, 3) + "% of the requests"};
}

// A run that gives no speed has said that it failed.
const Column* published_result(Record record) {
  const std::vector<const Column*>& all = record.sheet->measurements;
  const auto found = std::find_if(all.begin(), all.end(), [&](const Column* column) {
    const Number& number = column->number(record.row);
    return column->is_result && contains(column->field->unit.name, "/") && number.is_readable() && number.value > 0;
  });
  return found == all.end() ? nullptr : *found;
}

void check(Context& context) {
  const std::vector<const Sheet*>& sheets = context.dataset.sheets;
  std::vector<Outcomes> all(sheets.size());
  parallel_for(sheets.size(), [&](std::size_t index) { all[index] = outcomes_of(*sheets[index]); });
  bool any = false;
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    const Sheet& sheet = *sheets[index];
    const Outcomes& outcomes = all[index];
    if (outcomes.succeeded == nullptr && outcomes.failed == nullptr && outcomes.failure_rate == nullptr) continue;
    any = true;
    std::vector<Finding> findings = collect_in_parallel<Finding>(sheet.size(), [&](std::size_t row, auto& found) {
      const Record record = sheet[row];
      const std::optional<Failures> failures = failures_in(record, outcomes);
      const Column* rate = failures && !sheet.is_mirrored(row) ? published_result(record) : nullptr;
      if (rate == nullptr) return;
      Finding& finding = found.emplace_back(finding_at(record, *failures->column));
      finding.message = fmt::format("{} failed, yet the run gives a {} of {}", failures->text, rate->field->description,
                                    with_unit(print_short(rate->number(row).value), rate->field->unit));
      finding.related.push_back({record.place(*rate), "measured on the rest"});
      finding.help = "its rates describe only the requests that got through; run it again, or take the rates out";
      finding.score = failures->share;
    });
    for (Finding& finding : findings) {
      for (const Column* column : sheet.measurements) blame(finding, finding.record, *column);
    }
    context.report(with_one_cause(std::move(findings)));
  }
  if (!any) context.idle("no table counts its failed or completed requests");
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "failed-run",
      .family = "values",
      .severity = Severity::warning,
      .summary = "Rates are published for a run in which most requests failed",
      .manual = R"(Reads the numbers of requests that were sent, completed and failed, or an error rate, and fires
when more than half failed.)",
      .why = R"(A load test reports its rates even when the server turned most requests away. They then describe a
much lighter load than the record names.)",
      .exceptions = R"(- the run gives no rate, or a rate of 0)",
      .score = "The share of the requests that failed.",
      .bad = {{"results.csv", "model,concurrency,completed,failed,output tok/s\nAster 8B,64,12,188,310.4\n"}},
      .good = {{"results.csv", "model,concurrency,completed,failed,output tok/s\nAster 8B,64,200,0,1210.4\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::failed_run
