#include "dataset/headings.h"

#include <array>
#include <map>
#include <set>

#include "dataset/columns.h"
#include "schema/names.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

Meaning first_measurement(const Lexicon& lexicon, const Phrase& phrase) {
  for (Meaning& meaning : lexicon.meanings(phrase)) {
    if (meaning.field->role == Role::measurement) return std::move(meaning);
  }
  return {};
}

// The longest run of the passage's words that is a measurement's header.
Meaning measurement_in(const Passage& passage, const Schema& schema, bool needs_unit) {
  constexpr std::size_t most_words = 5;
  const Lexicon& lexicon = *schema.lexicon;
  const Phrase whole = lexicon.phrase(passage.text);
  if (whole.unit == nullptr && needs_unit) return {};
  if (whole.words.empty()) return first_measurement(lexicon, {.unit = whole.unit});
  // With no unit to confirm it, one word of a sentence proves nothing.
  const std::size_t least = whole.unit != nullptr ? 1 : (whole.words.size() + 1) / 2;
  for (std::size_t length = std::min(most_words, whole.words.size()); length >= least; --length) {
    for (auto first = whole.words.begin(); whole.words.end() - first >= static_cast<std::ptrdiff_t>(length); ++first) {
      Meaning found = first_measurement(lexicon, {{first, first + static_cast<std::ptrdiff_t>(length)}, whole.unit});
      if (found.field != nullptr) return found;
    }
  }
  // A rate of which nothing more is said is the vaguest one that the schema has.
  return whole.unit == nullptr ? Meaning() : first_measurement(lexicon, {{"throughput"}, whole.unit});
}

// "Llama 3 8B on RTX 4090" has two.
std::vector<std::string> pieces_of(const std::string& heading) {
  std::string marked = heading;
  for (const std::string_view joint : {" on ", " - ", " – ", " — ", " | "}) marked = replace_all(marked, joint, "\n");
  std::vector<std::string> pieces;
  for (const std::string_view piece : split(marked, '\n')) pieces.emplace_back(trim(piece));
  return pieces;
}

bool has_form_of_other(const Schema& schema, const Field& field, std::string_view text) {
  return std::any_of(schema.fields.begin(), schema.fields.end(),
                     [&](const Field& other) { return &other != &field && other.form && other.form.found_in(text); });
}

bool is_name_of(const Schema& schema, const Field& field, std::string_view text) {
  constexpr std::size_t most_words = 10;
  if (header_words(text).size() > most_words) return false;
  return field.form ? field.form.found_in(text) && has_digit(text) : schema.facts->is_mentioned(field, text);
}

// One sheet, and the pieces of its headings that have become cells.
struct Headed {
  Sheet* sheet;
  std::set<std::string> used;
  bool is_file_scoped = false;

  void stand_in(const Field& field, const std::string& text, Span span) {
    add_constant(*sheet, field, implied_cell(sheet->table, text, span), span);
  }

  void take_known_name(const Field& field) {
    const std::vector<Passage>& headings = sheet->table.headings;
    for (auto heading = headings.rbegin(); heading != headings.rend(); ++heading) {
      for (const std::string& piece : pieces_of(heading->text)) {
        if (used.contains(piece) || !is_name_of(*sheet->schema, field, piece)) continue;
        used.insert(piece);
        stand_in(field, piece, heading->span);
        return;
      }
    }
  }

  std::uint64_t context() const {
    std::uint64_t hash = 0;
    for (const Passage& heading : sheet->table.headings) {
      for (const std::string& piece : pieces_of(heading.text)) {
        if (!used.contains(piece)) hash = mix(hash, hash_text(piece));
      }
    }
    for (const Passage& line : sheet->table.lead) hash = mix(hash, hash_text(line.text));
    return hash;
  }
};

// "9-288V" and "Old laptop" could be a machine's name; "Using different batch sizes" and "Results" could not.
bool could_be_name(const Sheet& sheet, const Field& field, const Passage& heading) {
  const std::size_t words = header_words(heading.text).size();
  const Phrase phrase = sheet.schema->lexicon->phrase(heading.text);
  constexpr std::array section_words{"benchmark", "benchmarks",  "comparison", "details", "evaluation", "example",
                                     "overview",  "performance", "summary",    "test",    "tests"};
  const auto names_section = [&](const std::string& word) { return is_among(word, section_words); };
  return words <= (has_digit(heading.text) ? 8 : 2) && !phrase.words.empty() &&
         std::none_of(phrase.words.begin(), phrase.words.end(), names_section) &&
         !has_form_of_other(*sheet.schema, field, heading.text) &&
         measurement_in(heading, *sheet.schema, false).field == nullptr;
}

// Tables with the same columns, under different headings: the heading is what differs between them.
void take_differing_names(const std::vector<Headed*>& family, const Field& field) {
  std::set<std::string> headings;
  for (const Headed* member : family) {
    const std::vector<Passage>& above = member->sheet->table.headings;
    if (above.empty() || !could_be_name(*member->sheet, field, above.back())) return;
    headings.insert(above.back().text);
  }
  if (headings.size() < 2) return;
  for (Headed* member : family) {
    if (member->sheet->find(field.id) != nullptr) continue;
    const Passage heading = member->sheet->table.headings.back();
    member->stand_in(field, heading.text, heading.span);
    member->is_file_scoped = true;
  }
}

std::uint64_t layout_of(const Sheet& sheet) {
  std::uint64_t sum = hash_text(sheet.schema->name);
  for (const Column& column : sheet.columns) {
    if (!column.implied) sum += mix(static_cast<std::uint64_t>(column.field->id), 0);
  }
  return sum;
}

}  // namespace

Meaning measurement_above(const Table& table, const Schema& schema) {
  constexpr std::size_t nearest_lines = 2;
  for (std::size_t back = 1; back <= std::min(nearest_lines, table.lead.size()); ++back) {
    Meaning found = measurement_in(table.lead[table.lead.size() - back], schema, true);
    if (found.field != nullptr) return found;
  }
  for (auto heading = table.headings.rbegin(); heading != table.headings.rend(); ++heading) {
    Meaning found = measurement_in(*heading, schema, false);
    if (found.field != nullptr) return found;
  }
  return {};
}

void apply_headings(std::span<const std::unique_ptr<Sheet>> sheets, bool is_page) {
  std::vector<Headed> all;
  all.reserve(sheets.size());
  std::map<std::uint64_t, std::vector<Headed*>> families;
  for (const std::unique_ptr<Sheet>& sheet : sheets) {
    Headed& headed = all.emplace_back(Headed{sheet.get()});
    families[layout_of(*sheet)].push_back(&headed);
    for (const Field& field : sheet->schema->fields) {
      if (field.identifies && sheet->find(field.id) == nullptr) headed.take_known_name(field);
    }
  }
  for (const auto& [layout, family] : families) {
    for (const Field& field : family.front()->sheet->schema->fields) {
      if (field.identifies && !field.form && family.size() > 1) take_differing_names(family, field);
    }
  }
  for (const Headed& headed : all) {
    Sheet& sheet = *headed.sheet;
    if (is_page || all.size() > 1) sheet.context += headed.context();
    const bool is_named = names_all_subjects(sheet);
    const std::uint64_t file = hash_text(sheet.table.document->path());
    if (headed.is_file_scoped) sheet.scope = file;
    if (!is_named) sheet.scope = mix(file, static_cast<std::uint64_t>(&headed - all.data()));
  }
}

}  // namespace benchlint
