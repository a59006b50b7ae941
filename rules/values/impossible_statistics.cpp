#include <fmt/core.h>

#include <numbers>

#include "engine/doubts.h"
#include "rules/values/cells.h"
#include "rules/values/unlikely_statistics.h"
#include "text/strings.h"

namespace benchlint::rules::impossible_statistics {
namespace {

enum class Kind : std::uint8_t { min, percentile, max, mean, stddev };

struct Statistic {
  const Column* column = nullptr;
  Kind kind = Kind::mean;
  double rank = 0;  // of a percentile
  std::string name;
};

// The columns that describe one sample, in the order of Kind and rank.
struct Summary {
  const Field* field = nullptr;
  std::vector<Statistic> statistics;
};

// A statistic that one record gives.
struct Given {
  const Statistic* is = nullptr;
  Interval range;
};

// `odd` lies beyond a limit that the others set.
struct Conflict {
  const Given* odd = nullptr;
  std::vector<const Given*> others;
  bool too_high = false;
  std::optional<double> limit;  // none where it is just the other's value
};

Statistic statistic_in(const Column& column) {
  const std::string& name = column.field->statistic;
  if (name == "min") return {&column, Kind::min, 0, "minimum"};
  if (name == "max") return {&column, Kind::max, 100, "maximum"};
  if (name == "stddev") return {&column, Kind::stddev, 0, "standard deviation"};
  if (name == "median") return {&column, Kind::percentile, 50, name};
  const std::optional<Printed> rank = leading_number(name.substr(name.empty() ? 0 : 1), DecimalMark::point);
  return rank ? Statistic{&column, Kind::percentile, rank->value, name} : Statistic{&column, Kind::mean, 0, "mean"};
}

// A "min time" and a "max time" that the schema does not know may be settings, with 0 for no limit.
bool could_be_limits(const Summary& summary) {
  return std::all_of(summary.statistics.begin(), summary.statistics.end(), [](const Statistic& statistic) {
    return !statistic.column->known && (statistic.kind == Kind::min || statistic.kind == Kind::max);
  });
}

std::vector<Summary> summaries_of(const Sheet& sheet) {
  std::map<FieldId, Summary> by_field;
  for (const Column* column : sheet.measurements) {
    const bool derived = !column->field->statistic.empty();
    // A column that does not say that it is a mean may be a total, which the others do not bound.
    if (!derived && !column->averaged) continue;
    Summary& summary = by_field[derived ? column->field->statistic_of : column->field->id];
    summary.statistics.push_back(statistic_in(*column));
    if (summary.field == nullptr || !derived) summary.field = column->field;
  }
  std::vector<Summary> summaries;
  for (auto& [id, summary] : by_field) {
    if (summary.statistics.size() < 2 || could_be_limits(summary)) continue;
    std::sort(summary.statistics.begin(), summary.statistics.end(), [](const Statistic& a, const Statistic& b) {
      return std::tie(a.kind, a.rank) < std::tie(b.kind, b.rank);
    });
    summaries.push_back(std::move(summary));
  }
  return summaries;
}

// For a rate, "p99" often means the rate that 99% of the runs beat. What has no unit may be a rate.
bool may_descend(const Field& field) {
  return field.unit.name.empty() ? field.also_in != "time"
                                 : contains(field.unit.name, "/") || contains(field.unit.quantity, "rate");
}

std::optional<Conflict> disorder(std::span<const Given> given, bool descending) {
  for (std::size_t second = 1; second < given.size(); ++second) {
    for (std::size_t first = second; first-- > 0;) {
      const Given& a = given[first];
      const Given& b = given[second];
      if (b.is->kind == Kind::stddev || (b.is->kind == Kind::mean && a.is->kind == Kind::percentile)) continue;
      const bool both_percentiles = a.is->kind == Kind::percentile && b.is->kind == Kind::percentile;
      const bool b_is_lower = (descending && both_percentiles) || a.is->kind == Kind::max;
      if (b_is_lower ? b.range.low > a.range.high : b.range.high < a.range.low) return Conflict{&b, {&a}, b_is_lower};
    }
  }
  return std::nullopt;
}

// These hold for a sample of any size, however its median is rounded to an element and its variance divided.
std::optional<Conflict> out_of_bounds(std::span<const Given> given, const Field& field) {
  const auto find = [&](Kind kind, double rank) -> const Given* {
    const auto found = std::find_if(given.begin(), given.end(),
                                    [&](const Given& one) { return one.is->kind == kind && one.is->rank == rank; });
    return found == given.end() ? nullptr : &*found;
  };
  const Given* min = find(Kind::min, 0);
  const Given* max = find(Kind::max, 100);
  const Given* median = find(Kind::percentile, 50);
  const Given* mean = find(Kind::mean, 0);
  const Given* stddev = find(Kind::stddev, 0);

  if (stddev != nullptr && min != nullptr && max != nullptr) {
    const double most = (max->range.high - min->range.low) / std::numbers::sqrt2;
    if (stddev->range.low > most) return Conflict{stddev, {min, max}, true, most};
  }
  if (mean == nullptr || median == nullptr) return std::nullopt;
  // Half of a sample lies on each side of its median.
  if (max != nullptr) {
    const double most = (median->range.high + max->range.high) / 2;
    if (mean->range.low > most) return Conflict{mean, {median, max}, true, most};
  }
  // The mean of a rate is often a total over a total, which one slow run pulls far down.
  if (!may_descend(field) && (min != nullptr || field.min >= 0)) {
    const double least = (median->range.low + (min != nullptr ? min->range.low : 0)) / 2;
    if (mean->range.high < least) {
      return Conflict{mean, min != nullptr ? std::vector{min, median} : std::vector{median}, false, least};
    }
  }
  if (stddev == nullptr || may_descend(field)) return std::nullopt;
  const double gap = std::max(mean->range.low - median->range.high, median->range.low - mean->range.high);
  if (stddev->range.high < gap) return Conflict{stddev, {mean, median}, false, gap};
  return std::nullopt;
}

std::optional<Conflict> conflict_among(std::span<const Given> given, const Field& field) {
  std::optional<Conflict> conflict = disorder(given, false);
  if (conflict && may_descend(field) && !disorder(given, true)) conflict.reset();
  return conflict ? conflict : out_of_bounds(given, field);
}

// Of two values in the wrong order, blames the one that the rest also speak against.
void shift_blame(Conflict& conflict, std::span<const Given> given, const Field& field) {
  const auto sound_without = [&](const Given* left_out) {
    std::vector<Given> rest(given.begin(), given.end());
    rest.erase(rest.begin() + (left_out - given.data()));
    return !conflict_among(rest, field);
  };
  if (conflict.limit || sound_without(conflict.odd) || !sound_without(conflict.others.front())) return;
  std::swap(conflict.odd, conflict.others.front());
  conflict.too_high = !conflict.too_high;
}

Finding explain(Record record, const Summary& summary, const Conflict& conflict) {
  const Column& column = *conflict.odd->is->column;
  Finding finding = finding_at(record, column, "statistics");
  std::vector<std::string> others;
  for (const Given* other : conflict.others) {
    others.push_back(fmt::format("the {}, {}", other->is->name, record.text(*other->is->column)));
    finding.related.push_back({record.place(*other->is->column), other->is->name});
    finding.operands.push_back(other->is->column);
  }
  finding.doubts.add(Doubt::float_noise,
                     is_float_noise(record, column, conflict.limit.value_or(conflict.others.front()->range.middle())));
  for (const Statistic& statistic : summary.statistics) blame(finding, record, *statistic.column);
  std::string_view measured = summary.field->description;
  if (!summary.field->statistic.empty()) measured.remove_prefix(summary.field->statistic.size() + 1);
  const std::string subject =
      fmt::format("the {} {}{}, {},", conflict.odd->is->name, conflict.odd->is->kind == Kind::stddev ? "of the " : "",
                  measured, record.text(column));
  if (conflict.limit) {
    finding.message =
        fmt::format("{} is too {} for {}", subject, conflict.too_high ? "high" : "low", join(others, ", and "));
    finding.label =
        fmt::format("at {} {}", conflict.too_high ? "most" : "least", print_short(*conflict.limit / column.scale(), 3));
  } else {
    finding.message = fmt::format("{} is {} {}", subject, conflict.too_high ? "above" : "below", others.front());
  }
  finding.help = "no sample has these statistics; check the source for a mistyped number or swapped columns";
  return finding;
}

// The change in a median may well be larger than that in the p99.
bool are_differences(Record record, const Summary& summary) {
  return std::ranges::any_of(summary.statistics, [&](const Statistic& statistic) {
    const std::string text = record.text(*statistic.column);
    return text.size() > 1 &&
           (text.front() == '+' || (text.back() == '%' && statistic.column->number(record.row).value < 0) ||
            (text.front() == '-' && is_digit(text[1]) && summary.field->min >= 0));
  });
}

void check_summary(Context& context, const Sheet& sheet, const Summary& summary) {
  std::vector<Finding> findings =
      collect_in_parallel<Finding>(sheet.size(), [&](std::size_t row, std::vector<Finding>& found) {
        thread_local std::vector<Given> given;
        given.clear();
        for (const Statistic& statistic : summary.statistics) {
          if (context.aside().is_comparable(sheet[row], *statistic.column))
            given.push_back({&statistic, statistic.column->number(row).interval()});
        }
        if (given.size() < 2) return;
        for (const Given& one : given) context.coverage.add(sheet[row], *one.is->column, Witness::identity);
        std::optional<Conflict> conflict = conflict_among(given, *summary.field);
        if (!conflict || sheet.is_mirrored(row) || are_differences(sheet[row], summary)) return;
        shift_blame(*conflict, given, *summary.field);
        found.push_back(explain(sheet[row], summary, *conflict));
      });
  context.report(std::move(findings));
}

void check(Context& context) {
  bool any = false;
  for (const Sheet* sheet : context.dataset.sheets) {
    for (const Summary& summary : summaries_of(*sheet)) {
      check_summary(context, *sheet, summary);
      any = true;
    }
    any |= check_repeated_spreads(context, *sheet);
    any |= check_peaks(context, *sheet);
    any |= check_ceilings(context, *sheet);
  }
  if (!any) context.idle("no table gives two statistics of one measurement");
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "impossible-statistics",
      .family = "values",
      .summary = "A minimum, percentiles, a mean and a maximum cannot describe one sample",
      .manual = R"(Checks what is true of every sample, allowing for the rounding of each number:

- The minimum, the percentiles and the maximum ascend, and the mean lies between the ends.
- The mean is no further than halfway from the median to either end, and within one standard deviation of it.
- The standard deviation is at most 0.71 of the range.

Three more patterns are only unlikely: a deviation that repeats its value to three digits (`43.57 ± 43.57`), a peak
below the mean, and four or more values at one round number that none exceeds, as a time-out leaves them.)",
      .why = R"(No sample has such statistics, so a number is mistyped or two columns are swapped.)",
      .exceptions = R"(- the mean is above the 99th percentile, which is possible
- the percentiles of a rate descend, as some tools count them, or its mean is a total divided by a total
- the row gives changes, such as `+12%`)",
      .bad = {{"results.csv",
               "model,min ttft (ms),median ttft (ms),mean ttft (ms),max ttft (ms)\nAster 8B,390,540,890,910\n"}},
      .good = {{"results.csv",
                "model,min ttft (ms),median ttft (ms),mean ttft (ms),max ttft (ms)\nAster 8B,390,540,560,910\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::impossible_statistics
