#include "meaning/schema_choice.h"

#include <algorithm>
#include <set>

#include "meaning/neighbours.h"
#include "schema/lexicon.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_text_asked = 200;

// The headers, and the first cells of the first column, which name the measurements of a turned table.
std::vector<std::string> own_labels(const Table& table) {
  constexpr std::size_t most_row_labels = 16;
  std::vector<std::string> labels;
  for (const TableColumn& column : table.columns) labels.push_back(column.header);
  for (std::size_t row = 0; row < std::min(table.rows.size(), most_row_labels); ++row) {
    labels.push_back(table.text(table.columns.front().cells[row]));
  }
  return labels;
}

std::vector<std::string> with_titles(std::vector<std::string> labels, const Table& table) {
  for (const auto* passages : {&table.headings, &table.path}) {
    for (const Passage& passage : *passages) labels.push_back(passage.text);
  }
  if (table.caption) labels.push_back(table.caption->text);
  if (!table.lead.empty()) labels.push_back(table.lead.back().text);
  return labels;
}

// All that may name a field: labels, titles, the first row, the keys above and the path.
std::string words_around(const Table& table) {
  std::vector<std::string> texts = with_titles(own_labels(table), table);
  for (const TableColumn& column : table.columns) {
    if (!table.rows.empty()) texts.push_back(table.text(column.cells[0]));
  }
  for (const Sibling& sibling : table.siblings) texts.push_back(sibling.key + ' ' + table.text(sibling.cell));
  texts.push_back(table.document->path());
  for (std::string& text : texts) text.resize(std::min(text.size(), longest_text_asked));
  return join(texts, "\n");
}

std::string joined_keys(std::vector<std::string> labels) {
  for (std::string& label : labels) label = header_key(label);
  return join(labels, " | ");
}

std::size_t count_distinct(const Pattern& words, std::string_view text) {
  std::set<std::string_view> seen;
  for (auto found = words.search(text); !found.empty() && !found[0].empty();) {
    seen.insert(found[0]);
    found = words.search(text, static_cast<std::size_t>(found[0].data() - text.data()) + found[0].size());
  }
  return seen.size();
}

}  // namespace

const Schema* SchemaChoice::of_layout(const Table& table) const {
  std::vector<std::string> headers;
  for (const TableColumn& column : table.columns) headers.push_back(column.header);
  const Schema* schema = catalog_.for_headers(headers);
  if (schema == nullptr || !is_of_no_field(*schema)) return schema;
  // A harness for any code may report a field's own measurements, which only that field's schema knows.
  const std::string all = join(headers, "\n");
  const auto is_named = [&](const Catalog::Candidate& candidate) { return candidate.evidence.sure.found_in(all); };
  return std::ranges::any_of(catalog_.candidates(), is_named) ? nullptr : schema;
}

const Schema& SchemaChoice::of_field(const Table& table) {
  if (catalog_.candidates().empty()) return catalog_.general();
  const std::string labels = words_around(table);
  for (const Catalog::Candidate& candidate : catalog_.candidates()) {
    if (joins(candidate, table, labels)) return catalog_.schema_of(candidate);
  }
  const bool has_config = !facts_.fields.empty() || !catalog_.general().columns.empty();
  const auto& all = catalog_.candidates();
  for (auto candidate = all.rbegin(); has_config && candidate != all.rend(); ++candidate) {
    if (is_named_by_config(catalog_.schema_of(*candidate), table)) return catalog_.schema_of(*candidate);
  }
  return catalog_.plain();
}

bool SchemaChoice::joins(const Catalog::Candidate& candidate, const Table& table, const std::string& labels) {
  // One or two may be a passing remark.
  constexpr std::size_t mentions_of_a_topic = 3;
  const FieldEvidence& evidence = candidate.evidence;
  if (evidence.sure.found_in(labels)) return true;
  if (!evidence.likely) return false;
  const auto [mentions, is_new] = mentions_.try_emplace(&candidate);
  if (is_new) mentions->second = count_mentions(evidence.sure, *table.document, mentions_of_a_topic);
  if (mentions->second == mentions_of_a_topic) return true;
  const std::size_t hints = count_distinct(evidence.likely, joined_keys(with_titles(own_labels(table), table)));
  if (hints != 1) return hints > 1;
  return mentions->second > 0 || (evidence.beside && evidence.beside.found_in(joined_keys(own_labels(table)))) ||
         (facts_.neighbours != nullptr && facts_.neighbours->mention(evidence.sure, table.document->path()));
}

// Whether [columns], `set` or `path` gives the table a field that only this schema has.
bool SchemaChoice::is_named_by_config(const Schema& schema, const Table& table) const {
  const auto is_its_own = [&](const std::string& field) {
    return schema.find(field) != nullptr && catalog_.plain().find(field) == nullptr;
  };
  return std::ranges::any_of(facts_.fields, [&](const auto& given) { return is_its_own(given.first); }) ||
         std::ranges::any_of(own_labels(table), [&](const std::string& label) {
           const ColumnChoice* choice = schema.lexicon->choice(label);
           return choice != nullptr && is_its_own(choice->field);
         });
}

}  // namespace benchlint
