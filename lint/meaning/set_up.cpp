#include "meaning/set_up.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "meaning/roles.h"
#include "meaning/set_up_fields.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// Of two claims to one field, the lower rank wins.
constexpr int chosen_rank = -1;
constexpr int inherited_rank = 30;  // added for a key above the records

// A column, or a key above the records, that could be a field.
struct Claim {
  ColumnMeaning meaning;
  int rank;
  const OpenColumn* column;
  const Sibling* sibling;
};

std::optional<Claim> claim_of(const OpenColumn& column, const Table& table, const LabelParser& labels) {
  if (column.choice != nullptr) {
    std::optional<ColumnMeaning> chosen = chosen_meaning(column, labels);
    if (!chosen || chosen->field->role == Role::measurement) return std::nullopt;
    return Claim{std::move(*chosen), chosen_rank, &column};
  }
  const std::optional<ListedField> listed = set_up_field_of(column, table.has_keys(), labels);
  if (!listed) return std::nullopt;
  Claim claim{known_column(*listed->field, listed->unit), listed->rank, &column};
  if (listed->rank >= loose_rank) claim.meaning.basis = Basis::inferred;
  return claim;
}

// A file's own id or title is no record's, and a list beside the records sums them up.
bool holds_for_each_record(const Claim& claim) {
  const Field& field = *claim.meaning.field;
  const std::vector<std::string>& texts = claim.column->profile.texts;
  if (texts.empty() || texts.front().starts_with('[')) return false;
  return claim.rank == chosen_rank || field.role == Role::configuration || field.type == Type::date ||
         (field.type == Type::link && contains(texts.front(), "://"));
}

bool is_declared_count(const Table& table, const Sibling& sibling) {
  const Span span = table.span(sibling.cell);
  return table.declared && table.declared->span.begin <= span.end && span.begin <= table.declared->span.end;
}

void bind(ResolvedTable& table, Claim& claim) {
  ColumnMeaning& meaning = claim.meaning;
  const std::string& ending = claim.column->profile.unit_text;
  if (meaning.field->unit.name.empty() && table.schema->unit(ending) == nullptr) meaning.unit_text = ending;
  if (claim.sibling != nullptr) {
    meaning.reason = "from the key " + in_quotes(claim.sibling->key);
    table.add_constant(std::move(meaning), claim.sibling->cell, claim.sibling->key_span);
    return;
  }
  meaning.index = claim.column->index;
  meaning.implied = table.table.columns[meaning.index].is_inherited;
  table.columns.push_back(std::move(meaning));
}

// Those of the columns and of the keys above them, best first.
std::vector<Claim> gather_claims(const Table& table, const std::vector<OpenColumn>& open,
                                 const std::vector<OpenColumn>& keys, const LabelParser& labels) {
  std::vector<Claim> claims;
  const auto add = [&](const OpenColumn& column, bool is_inherited, const Sibling* sibling) {
    std::optional<Claim> claim = claim_of(column, table, labels);
    if (!claim || (is_inherited && !holds_for_each_record(*claim))) return;
    if (is_inherited && claim->rank != chosen_rank) claim->rank += inherited_rank;
    claim->sibling = sibling;
    claims.push_back(std::move(*claim));
  };
  for (const OpenColumn& column : open) add(column, table.columns[column.index].is_inherited, nullptr);
  for (const OpenColumn& key : keys) add(key, true, &table.siblings[key.index]);
  // A column with nothing in it gives way to one that has something.
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    const bool is_empty = claim.column->profile.texts.empty() && claim.rank != chosen_rank;
    return std::tuple(is_empty, claim.rank, std::string_view(claim.column->header));
  });
  return claims;
}

// Returns the columns and keys that got a field.
std::set<const OpenColumn*> bind_first_claims(ResolvedTable& table, std::vector<Claim> claims) {
  std::set<const OpenColumn*> bound;
  for (Claim& claim : claims) {
    const ColumnMeaning* first = table.find(claim.meaning.field->id);
    if (first == nullptr) {
      bound.insert(claim.column);
      bind(table, claim);
    } else if (claim.sibling == nullptr) {
      report_if_repeated(table.table, first->index, claim.column->index, Problem::Kind::harmless);
    }
  }
  return bound;
}

// Of a key above the records that got no field.
bool tells_tables_apart(const OpenColumn& key, const Table& table, const LabelParser& labels) {
  if (is_declared_count(table, table.siblings[key.index])) return false;
  return key.choice != nullptr ? key.choice->field == "configuration" : !describes_the_file(key, labels);
}

}  // namespace

void bind_set_up(ResolvedTable& table, std::vector<OpenColumn>& open, const LabelParser& labels) {
  const std::vector<Sibling>& siblings = table.table.siblings;
  std::vector<OpenColumn> keys;
  keys.reserve(siblings.size());
  for (const Sibling& sibling : siblings) {
    keys.push_back(open_column(table.table, keys.size(), sibling.key, {&sibling.cell, 1}, labels));
  }
  const std::set<const OpenColumn*> bound = bind_first_claims(table, gather_claims(table.table, open, keys, labels));
  for (const OpenColumn& key : keys) {
    if (bound.contains(&key) || !tells_tables_apart(key, table.table, labels)) continue;
    table.context += mix(hash_text(key.header), hash_text(table.table.text(siblings[key.index].cell)));
  }
  std::vector<OpenColumn> left;
  for (OpenColumn& column : open) {
    const bool is_ignored = column.choice != nullptr && column.choice->field == "ignore";
    if (!bound.contains(&column) && !is_ignored) left.push_back(std::move(column));
  }
  open = std::move(left);
}

}  // namespace benchlint
