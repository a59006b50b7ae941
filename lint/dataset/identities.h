#pragma once

#include <optional>
#include <vector>

#include "dataset/dataset.h"
#include "schema/schema.h"

namespace benchlint {

// A relation, bound to the columns of one sheet. Each thread needs its own.
class BoundRelation {
 public:
  BoundRelation(const Relation& relation, const Sheet& sheet);

  const Relation& relation() const { return *relation_; }
  // By operand; null where the field's default stands in for a column that the sheet lacks.
  const std::vector<const Column*>& columns() const { return columns_; }
  // Whether the sheet has what it takes.
  bool is_complete() const { return is_complete_; }
  // Loads a record's values. False when one is missing, has an error or is only a bound.
  bool load(Record record);
  // Replaces a loaded value.
  void assume(std::size_t operand, Interval value);
  std::span<const Operand> operands() const { return operands_; }
  bool can_hold() const { return relation_->can_hold(operands_); }
  Interval left() const { return relation_->left(operands_); }
  Interval right() const { return relation_->right(operands_); }
  double ratio() const { return left().middle() / right().middle(); }
  // Whether the left side is within a factor of the right.
  bool is_within(double factor) const { return (left() * Interval{1 / factor, factor}).overlaps(right()); }

 private:
  bool load_samples(Record record, std::size_t operand);

  const Relation* relation_;
  std::vector<const Column*> columns_;
  std::vector<std::optional<double>> fallbacks_;
  std::vector<std::vector<Interval>> values_;
  std::vector<Operand> operands_;
  bool is_complete_ = true;
};

// One of a schema's identities, bound likewise.
class BoundIdentity {
 public:
  enum class Outcome : std::uint8_t { silent, holds, fails };

  BoundIdentity(const Identity& identity, const Sheet& sheet);

  Outcome judge(Record record);
  bool excuses_all() const { return excuses_all_.value_or(false); }
  BoundRelation& check() { return check_; }

 private:
  bool is_excused(Record record);
  bool is_excused_by_notes(Record record);
  bool is_near_enough_for_means(Record record) const;

  const Identity* identity_;
  BoundRelation check_;
  std::optional<BoundRelation> unless_;
  std::optional<bool> excuses_all_;  // where no row can differ from another in that
};

}  // namespace benchlint
