#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "values/interval.h"

namespace benchlint {

// The value of a name in a relation: one interval, or one for each sample.
using Operand = std::span<const Interval>;

// Two expressions over fields, joined by =, <=, >=, < or >: "rate = mean(1e9 * tokens / samples_ns)".
class Relation {
 public:
  // Throws Failure with the cause.
  explicit Relation(std::string_view text);

  const std::string& text() const { return text_; }
  // In the order that they first appear. Operands are given in this order.
  const std::vector<std::string>& names() const { return names_; }
  bool is_equation() const { return comparison_ == Comparison::equal; }
  bool is_upper_bound() const { return comparison_ == Comparison::less || comparison_ == Comparison::at_most; }
  // Whether the left side is just names()[0].
  bool has_subject() const { return nodes_[left_].kind == Kind::name; }
  std::string_view right_text() const { return std::string_view(text_).substr(right_from_); }

  Interval left(std::span<const Operand> operands) const { return evaluate(left_, operands, 0); }
  Interval right(std::span<const Operand> operands) const { return evaluate(right_, operands, 0); }
  // Whether any values within the operands satisfy it.
  bool can_hold(std::span<const Operand> operands) const;

 private:
  enum class Comparison : std::uint8_t { equal, at_most, at_least, less, greater };
  enum class Kind : std::uint8_t {
    constant,
    name,
    add,
    subtract,
    multiply,
    divide,
    mean,
    sum,
    min,
    max,
    count,
    stddev
  };
  struct Node {
    Kind kind;
    std::size_t first = 0;  // a node, or for a name its index
    std::size_t second = 0;
    double constant = 0;
  };
  class Parser;

  Interval evaluate(std::size_t node, std::span<const Operand> operands, std::size_t sample) const;
  Interval aggregate(const Node& node, std::span<const Operand> operands) const;
  std::size_t sample_count(std::size_t node, std::span<const Operand> operands) const;

  std::string text_;
  std::vector<std::string> names_;
  std::vector<Node> nodes_;
  std::size_t left_ = 0;
  std::size_t right_ = 0;
  std::size_t right_from_ = 0;
  Comparison comparison_ = Comparison::equal;
};

}  // namespace benchlint
