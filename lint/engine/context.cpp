#include "engine/context.h"

#include <cmath>
#include <utility>

#include "engine/run.h"
#include "text/strings.h"

namespace benchlint {

namespace {

// Whether the finding blames its own cell, and that is among these.
bool is_blamed_from(const Finding& finding, const SetAside& cells) {
  if (finding.blamed.empty()) return false;
  const RecordCell own = own_cell(finding);
  return is_among(own, finding.blamed) && cells.has(own.record, *own.column);
}

}  // namespace

Context::Context(const Dataset& checked, const DatasetConfig& own, const Config& whole, const Tree& files, Date now,
                 const History* past)
    : dataset(checked), options(own), config(whole), tree(files), today(now), history(past), coverage(checked) {
  // A rate of 0, -1 or inf stands for "not measured", so no rule compares it, whatever is reported.
  for (const Sheet* sheet : dataset.sheets) {
    for (const Column* column : sheet->measurements) {
      for (std::size_t row = 0; column->has_faults && column->is_checked && row < sheet->size(); ++row) {
        const Number& number = column->number(row);
        if (number.state == State::out_of_range &&
            (number.value == 0 || number.value == -1 || std::isinf(number.value)))
          set_aside({(*sheet)[row], column}, Severity::error);
      }
    }
  }
}

double Context::tolerance(const Rule& rule) const {
  return tolerance_of(rule, config);
}

double tolerance_of(const Rule& rule, const Config& config) {
  const double usual = rule.tolerance.value_or(0);
  const auto own = config.rules.find(rule.id);
  return own == config.rules.end() ? usual : own->second.tolerance.value_or(usual);
}

void Context::remember(std::uint64_t fact) {
  const std::lock_guard lock(held_mutex_);
  held_.insert(fact);
}

void Context::set_aside(RecordCell cell, Severity level) {
  for (std::size_t at = 0; at <= static_cast<std::size_t>(level); ++at) blamed_[at].add(cell.record, *cell.column);
}

bool Context::admit(Finding& finding) {
  if (finding.sheet != nullptr && is_among(running_->id, finding.sheet->schema->ignored_rules)) return false;
  if (!judge_->weigh(finding)) return false;
  if (is_blamed_from(finding, blamed_from(finding.severity))) return false;
  for (const RecordCell cell : finding.blamed) set_aside(cell, finding.severity);
  return true;
}

void Context::drop_outranked(std::vector<Finding>& findings) const {
  std::erase_if(findings, [&](const Finding& finding) {
    const Severity louder = finding.severity == Severity::note ? Severity::warning : Severity::error;
    return finding.severity != Severity::error && is_blamed_from(finding, blamed_from(louder));
  });
}

void Context::report(Finding finding) {
  if (admit(finding)) found_.push_back(std::move(finding));
}

void Context::report(std::vector<Finding> findings) {
  for (Finding& finding : findings) {
    if (!admit(finding)) finding.rule = nullptr;
  }
  std::erase_if(findings, [](const Finding& finding) { return finding.rule == nullptr; });
  if (found_.empty()) {
    found_ = std::move(findings);
  } else {
    std::move(findings.begin(), findings.end(), std::back_inserter(found_));
  }
}

std::string Context::apply(const Rule& rule, BreachReporter report_breaches, std::vector<Finding>& findings) {
  running_ = &rule;
  judge_.emplace(rule, config, &options, is_test_data);
  report_breaches(*this, rule.id);
  rule.check(*this);
  if (!found_.empty()) idle_.clear();
  findings = std::exchange(found_, {});
  return std::exchange(idle_, {});
}

}  // namespace benchlint
