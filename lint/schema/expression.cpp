#include "schema/expression.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <utility>

#include "system/failure.h"
#include "system/limits.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {

class Relation::Parser {
 public:
  explicit Parser(Relation& relation) : relation_(relation), rest_(relation.text_) {}

  void parse() {
    // Evaluation recurses along a chain of operators as well as into brackets.
    constexpr std::size_t longest = 1000;
    if (rest_.size() > longest) throw Failure(fmt::format("it is over {} characters long", longest));
    relation_.left_ = sum(0);
    relation_.comparison_ = comparison();
    rest_ = trim(rest_);
    relation_.right_from_ = static_cast<std::size_t>(rest_.data() - relation_.text_.data());
    relation_.right_ = sum(0);
    if (!trim(rest_).empty()) expected("an operator");
  }

 private:
  [[noreturn]] void expected(std::string_view what) const {
    const std::string_view next = trim(rest_);
    throw Failure(fmt::format("expected {} {}", what, next.empty() ? "at the end" : "before " + in_quotes(next)));
  }

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::size_t add(Node node) {
    relation_.nodes_.push_back(node);
    return relation_.nodes_.size() - 1;
  }

  Comparison comparison() {
    if (take("<=")) return Comparison::at_most;
    if (take(">=")) return Comparison::at_least;
    if (take("<")) return Comparison::less;
    if (take(">")) return Comparison::greater;
    if (!take("==") && !take("=")) expected("=, <=, >=, < or >");
    return Comparison::equal;
  }

  std::size_t sum(std::size_t depth) {
    for (std::size_t node = product(depth);;) {
      const bool plus = take("+");
      if (!plus && !take("-")) return node;
      node = add({plus ? Kind::add : Kind::subtract, node, product(depth)});
    }
  }

  std::size_t product(std::size_t depth) {
    for (std::size_t node = factor(depth);;) {
      const bool times = take("*");
      if (!times && !take("/")) return node;
      node = add({times ? Kind::multiply : Kind::divide, node, factor(depth)});
    }
  }

  std::size_t bracketed(std::size_t depth) {
    const std::size_t node = sum(depth + 1);
    if (!take(")")) expected("\")\"");
    return node;
  }

  std::size_t factor(std::size_t depth) {
    if (depth > limits::nesting) throw Failure(fmt::format("it is nested more than {} deep", limits::nesting));
    if (take("(")) return bracketed(depth);
    if (take("-")) return add({Kind::subtract, add({Kind::constant}), factor(depth + 1)});
    if (!rest_.empty() && is_digit(rest_.front())) {
      double value = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
      if (error != std::errc()) expected("a number of ordinary size");
      rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
      return add({.kind = Kind::constant, .constant = value});
    }
    std::size_t length = 0;
    while (length < rest_.size() && (is_alphanumeric(rest_[length]) || rest_[length] == '_')) ++length;
    if (length == 0) expected("a number, a field or \"(\"");
    const std::string name(rest_.substr(0, length));
    rest_.remove_prefix(length);
    if (take("(")) return call(name, depth);

    std::vector<std::string>& names = relation_.names_;
    if (!is_among(name, names)) names.push_back(name);
    return add({Kind::name, static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin())});
  }

  std::size_t call(const std::string& name, std::size_t depth) {
    const std::vector<std::string> functions{"mean", "sum", "min", "max", "count", "stddev"};
    constexpr std::array kinds{Kind::mean, Kind::sum, Kind::min, Kind::max, Kind::count, Kind::stddev};
    const auto found = std::find(functions.begin(), functions.end(), name);
    if (found == functions.end()) throw Failure("unknown function " + in_quotes(name) + suggestion(name, functions));
    // One inside another would go over every sample for every sample.
    if (std::exchange(in_call_, true)) throw Failure("a function cannot stand inside another");
    const std::size_t argument = bracketed(depth);
    in_call_ = false;
    return add({kinds[static_cast<std::size_t>(found - functions.begin())], argument});
  }

  Relation& relation_;
  std::string_view rest_;
  bool in_call_ = false;
};

Relation::Relation(std::string_view text) : text_(trim(text)) {
  Parser(*this).parse();
}

bool Relation::can_hold(std::span<const Operand> operands) const {
  const Interval a = left(operands);
  const Interval b = right(operands);
  if (std::isnan(a.low + b.low) || std::isnan(a.high + b.high)) return true;
  // Arithmetic on exact operands is itself rounded.
  const double slack = a.is_finite() ? 1e-12 * std::abs(a.high) : 0;
  switch (comparison_) {
    case Comparison::equal: return a.low <= b.high + slack && b.low <= a.high + slack;
    case Comparison::at_most: return a.low <= b.high + slack;
    case Comparison::at_least: return b.low <= a.high + slack;
    case Comparison::less: return a.low < b.high;
    case Comparison::greater: return b.low < a.high;
  }
  return true;
}

Interval Relation::evaluate(std::size_t node, std::span<const Operand> operands, std::size_t sample) const {
  const Node& at = nodes_[node];
  switch (at.kind) {
    case Kind::constant: return Interval::exactly(at.constant);
    case Kind::name: {
      const Operand values = operands[at.first];
      return values.size() == 1 ? values[0] : sample < values.size() ? values[sample] : Interval::everything();
    }
    case Kind::add: return evaluate(at.first, operands, sample) + evaluate(at.second, operands, sample);
    case Kind::subtract: return evaluate(at.first, operands, sample) - evaluate(at.second, operands, sample);
    case Kind::multiply: return evaluate(at.first, operands, sample) * evaluate(at.second, operands, sample);
    case Kind::divide: {
      const Interval top = evaluate(at.first, operands, sample);
      const Interval bottom = evaluate(at.second, operands, sample);
      // Nearly every identity divides one positive number by another, on every row.
      const bool is_plain = top.low >= 0 && bottom.low > 0 && top.is_finite();
      return is_plain ? Interval{top.low / bottom.high, top.high / bottom.low} : top / bottom;
    }
    default: return aggregate(at, operands);
  }
}

std::size_t Relation::sample_count(std::size_t node, std::span<const Operand> operands) const {
  const Node& at = nodes_[node];
  if (at.kind == Kind::constant) return 1;
  if (at.kind == Kind::name) return operands[at.first].size();
  return std::max(sample_count(at.first, operands), sample_count(at.second, operands));
}

Interval Relation::aggregate(const Node& node, std::span<const Operand> operands) const {
  const std::size_t count = sample_count(node.first, operands);
  const auto n = static_cast<double>(count);
  if (node.kind == Kind::count) return Interval::exactly(n);
  Interval total;
  Interval least = evaluate(node.first, operands, 0);
  Interval most = least;
  double widest = 0;
  for (std::size_t sample = 0; sample < count; ++sample) {
    const Interval value = evaluate(node.first, operands, sample);
    total = total + value;
    least = {std::min(least.low, value.low), std::min(least.high, value.high)};
    most = {std::max(most.low, value.low), std::max(most.high, value.high)};
    widest = std::max(widest, value.high - value.low);
  }
  if (node.kind == Kind::sum) return total;
  if (node.kind == Kind::min || node.kind == Kind::max) return node.kind == Kind::min ? least : most;
  const Interval mean = total / Interval::exactly(n);
  if (node.kind == Kind::mean) return mean;
  if (!total.is_finite()) return Interval::everything();

  double squares = 0;
  for (std::size_t sample = 0; sample < count; ++sample) {
    squares += std::pow(evaluate(node.first, operands, sample).middle() - mean.middle(), 2);
  }
  // Tools divide by n or by n - 1, and the result covers both.
  return {std::sqrt(squares / n) - widest, std::sqrt(squares / std::max(1.0, n - 1)) + widest};
}

}  // namespace benchlint
