#include "meaning/subjects.h"

#include <algorithm>
#include <set>
#include <utility>

#include "schema/names.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::vector<std::string> cut_at(std::string text, std::initializer_list<std::string_view> joints) {
  for (const std::string_view joint : joints) text = replace_all(text, joint, "\n");
  std::vector<std::string> pieces;
  for (const std::string_view piece : split(text, '\n')) pieces.emplace_back(trim(piece));
  return pieces;
}

// "Llama 3 8B on RTX 4090" has two.
std::vector<std::string> pieces_of(const std::string& heading) {
  return cut_at(heading, {" on ", " - ", " – ", " — ", " | "});
}

bool has_form_of_other(const Schema& schema, const Field& field, std::string_view text) {
  return std::any_of(schema.fields.begin(), schema.fields.end(),
                     [&](const Field& other) { return &other != &field && other.form && other.form.found_in(text); });
}

bool is_name_of(const Schema& schema, const Field& field, std::string_view text) {
  constexpr std::size_t most_words = 10;
  if (header_words(text).size() > most_words) return false;
  return field.form ? has_digit(text) && field.form.found_in(text) : schema.facts->mentioned(field, text) != nullptr;
}

// The file's name without its extension, and then the folders above it, as far as they are likely to be the project's.
std::vector<std::string> pieces_of_path(std::string_view path) {
  constexpr std::size_t most_folders = 3;
  std::vector<std::string_view> parts = split(path, '/');
  parts.back() = parts.back().substr(0, parts.back().rfind('.'));
  std::vector<std::string> pieces;
  for (std::size_t back = 1; back <= std::min(parts.size(), most_folders + 1); ++back) {
    for (std::string& piece : cut_at(std::string(parts[parts.size() - back]), {"__", "@"})) {
      if (has_digit(piece)) pieces.push_back(std::move(piece));
    }
  }
  return pieces;
}

// The whole of a piece is the name, so that "rtx-3090" and "rtx-3090-oc" stay two set-ups. Only where a piece names
// two things is each cut down to what is known of it.
std::string name_in_path(const std::vector<std::string>& pieces, const Field& field, const Schema& schema) {
  for (const std::string& piece : pieces) {
    if (!field.identifies) {
      if (const std::vector<std::string_view> found = field.form.search(piece); !found.empty())
        return std::string(found[0]);
      continue;
    }
    const std::string spaced = replace_all(piece, "_", " ");
    if (!is_name_of(schema, field, spaced)) continue;
    const bool names_two = !field.form && std::ranges::any_of(schema.fields, [&](const Field& other) {
      return other.identifies && &other != &field && is_name_of(schema, other, spaced);
    });
    const Fact* fact = names_two ? schema.facts->mentioned(field, spaced) : nullptr;
    return fact != nullptr ? fact->name : piece;
  }
  return "";
}

std::string_view logged_name(const Field& field, const Passage& line) {
  const std::vector<std::string_view> groups = field.log_line.search(line.text);
  const auto name = std::find_if(groups.begin() + (groups.empty() ? 0 : 1), groups.end(),
                                 [](std::string_view group) { return !group.empty(); });
  return name == groups.end() ? std::string_view() : trim(*name);
}

// A line between two tables may be of either. The ends of the file show on which side the program prints it.
bool is_logged_below(const Field& field, std::span<const TableWithLabels> tables) {
  const auto names_it = [&](const Passage& line) { return !logged_name(field, line).empty(); };
  return std::ranges::none_of(tables.front().table->table.lead, names_it) &&
         std::ranges::any_of(tables.back().table->table.below, names_it);
}

// One table, and the pieces of its headings that have become cells.
struct Headed {
  ResolvedTable* table;
  const LabelParser* labels;
  std::set<std::string> used;
  bool is_file_scoped = false;

  void stand_in(const Field& field, const std::string& text, Span span, std::string reason,
                Basis basis = Basis::inferred) const {
    ColumnMeaning column = known_column(field);
    column.basis = basis;
    column.reason = std::move(reason);
    table->add_constant(std::move(column), implied_cell(table->table, text, span), span);
  }

  // A log names each device on a line of its own. Lines further off are those of another run.
  void take_from_log(const Field& field, bool is_below) const {
    std::vector<std::string> names;
    Span span;
    bool is_broken_off = false;
    for (const Passage& line : is_below ? table->table.below : table->table.lead) {
      const std::string_view name = logged_name(field, line);
      if (name.empty()) {
        is_broken_off = !names.empty();
        continue;
      }
      if (is_broken_off && is_below) break;
      if (std::exchange(is_broken_off, false)) names.clear();
      names.emplace_back(name);
      span = line.span;
    }
    if (!names.empty()) stand_in(field, join(names, " + "), span, "from a line of the log", Basis::stated);
  }

  void take_from_heading(const Field& field) {
    const std::vector<Passage>& headings = table->table.headings;
    for (auto heading = headings.rbegin(); heading != headings.rend(); ++heading) {
      for (const std::string& piece : pieces_of(heading->text)) {
        if (used.contains(piece) || !is_name_of(*table->schema, field, piece)) continue;
        used.insert(piece);
        stand_in(field, piece, heading->span, "from the heading");
        return;
      }
    }
  }

  void take_from_path(const std::vector<std::string>& pieces) const {
    for (const Field& field : table->schema->fields) {
      if (!is_named_by_paths(field) || table->find(field.id) != nullptr) continue;
      if (const std::string name = name_in_path(pieces, field, *table->schema); !name.empty())
        stand_in(field, name, table->table.header_span, "from the path");
    }
  }

  std::uint64_t context() const {
    std::uint64_t hash = 0;
    for (const Passage& heading : table->table.headings) {
      for (const std::string& piece : pieces_of(heading.text)) {
        if (!used.contains(piece)) hash = mix(hash, hash_text(piece));
      }
    }
    for (const Passage& line : table->table.lead) hash = mix(hash, hash_text(line.text));
    if (table->table.caption) hash = mix(hash, hash_text(table->table.caption->text));
    return hash;
  }
};

// "9-288V" and "Old laptop" could be a machine's name; "Using different batch sizes" and "Results" could not.
bool could_be_name(const Headed& headed, const Field& field, const Passage& heading) {
  const Schema& schema = *headed.table->schema;
  const LabelParts parts = headed.labels->parse_prose(heading.text);
  const auto names_section = [&](const std::string& word) {
    return schema.lexicon->is(Word::section, word) || schema.lexicon->is(Word::benchmark, word);
  };
  const std::vector<std::string> words = header_words(heading.text);
  return words.size() <= (has_digit(heading.text) ? 8 : 2) && !parts.rest.empty() && parts.unit == nullptr &&
         parts.senses == 0 && parts.settings.empty() && std::none_of(words.begin(), words.end(), names_section) &&
         !has_form_of_other(schema, field, heading.text);
}

// A heading that has the form of no subject can be told to be one only if a single subject has no form.
const Field* only_subject_with_no_form(const Schema& schema) {
  const auto is_one = [](const Field& field) { return field.identifies && !field.form; };
  return std::ranges::count_if(schema.fields, is_one) == 1 ? &*std::ranges::find_if(schema.fields, is_one) : nullptr;
}

// Tables with the same columns, under different headings: the heading is what differs between them.
void take_differing_names(const std::vector<Headed*>& family, const Field& field) {
  std::set<std::string> headings;
  for (const Headed* member : family) {
    const std::vector<Passage>& above = member->table->table.headings;
    if (above.empty() || !could_be_name(*member, field, above.back())) return;
    headings.insert(above.back().text);
  }
  if (headings.size() < 2) return;
  for (Headed* member : family) {
    if (member->table->find(field.id) != nullptr) continue;
    const Passage heading = member->table->table.headings.back();
    member->stand_in(field, heading.text, heading.span, "from the heading");
    member->is_file_scoped = true;
  }
}

std::uint64_t layout_of(const ResolvedTable& table) {
  std::uint64_t sum = hash_text(table.schema->name);
  for (const ColumnMeaning& column : table.columns) {
    if (!column.implied) sum += mix(static_cast<std::uint64_t>(column.field->id), 0);
  }
  return sum;
}

}  // namespace

bool is_named_by_paths(const Field& field) {
  return field.identifies || (field.form && !field.figures.empty());
}

std::uint64_t hash_names_in_path(std::string_view path, std::span<const Field* const> fields, const Schema& schema) {
  if (fields.empty()) return 0;
  const std::vector<std::string> pieces = pieces_of_path(path);
  std::uint64_t sum = 0;
  for (const Field* field : fields) {
    const std::string name = name_in_path(pieces, *field, schema);
    if (!name.empty()) sum += mix(static_cast<std::uint64_t>(field->id), hash_text(name));
  }
  return sum;
}

void add_declared_fields(ResolvedTable& table, const std::map<std::string, std::string>& fields) {
  for (const auto& [name, value] : fields) {
    const Span span = table.table.header_span;
    const Cell cell = implied_cell(table.table, value, span);
    if (const ColumnMeaning* column = table.find(field_id(name))) {
      for (Cell& own : std::span(table.table.columns[column->index].cells.data(), table.size())) {
        if (own.is_empty() || table.is_blank(own)) own = cell;
      }
      continue;
    }
    const Field* field = table.schema->find(name);
    ColumnMeaning column = field != nullptr ? known_column(*field) : own_column(name, Role::configuration);
    column.basis = Basis::declared;
    column.reason = "from the config";
    table.add_constant(std::move(column), cell, span);
  }
}

void name_subjects(std::span<const TableWithLabels> tables, bool is_page) {
  if (tables.empty()) return;
  const std::string& path = tables.front().table->table.document->path();
  std::vector<Headed> all;
  all.reserve(tables.size());
  std::map<std::uint64_t, std::vector<Headed*>> families;
  for (const auto& [table, labels] : tables) {
    Headed& headed = all.emplace_back(Headed{table, labels});
    families[layout_of(*table)].push_back(&headed);
    for (const Field& field : table->schema->fields) {
      if (field.log_line && table->find(field.id) == nullptr)
        headed.take_from_log(field, is_logged_below(field, tables));
      if (field.identifies && table->find(field.id) == nullptr) headed.take_from_heading(field);
    }
  }
  for (const auto& [layout, family] : families) {
    const Field* field = family.size() > 1 ? only_subject_with_no_form(*family.front()->table->schema) : nullptr;
    if (field != nullptr) take_differing_names(family, *field);
  }
  const std::vector<std::string> pieces = pieces_of_path(path);
  for (const Headed& headed : all) {
    ResolvedTable& table = *headed.table;
    headed.take_from_path(pieces);
    if (is_page || all.size() > 1) table.context += headed.context();
    for (const Passage& key : table.table.path) {
      if (all.size() > 1 && !table.schema->lexicon->is(Word::container, key.text)) table.context += hash_text(key.text);
    }
    const std::uint64_t file = hash_text(path);
    if (headed.is_file_scoped) table.scope = file;
    if (!table.names_all_subjects()) table.scope = mix(file, static_cast<std::uint64_t>(&headed - all.data()));
  }
}

}  // namespace benchlint
