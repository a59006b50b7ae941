#include "meaning/labels/surroundings.h"

#include <algorithm>
#include <bit>

#include "schema/word_list.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::size_t nearest_passages = 3;

// Whether its words for speed and for time, say, could not be of one measurement.
bool mixes_kinds(Senses senses, const LabelParser& labels) {
  const auto& kinds = labels.schema.results;
  const std::vector<std::string>* first = nullptr;
  Senses results = 0;
  for (const auto& [kind, quantities] : kinds) {
    if ((senses & labels.schema.sense(kind)) == 0) continue;
    results |= labels.schema.sense(kind);
    if (first != nullptr && *first != quantities) return true;
    first = &quantities;
  }
  return results != 0 && (senses & labels.kinds) != results;
}

bool mixes_phases(Senses senses, const LabelParser& labels) {
  Senses others = senses & labels.phases;
  for (const std::string& phase : word_list(labels.schema, "one_phase")) others &= ~labels.schema.sense(phase);
  return others != 0 && std::popcount(senses & labels.phases) > 1;
}

// A title is about its table. A sentence may be about anything, so less of it is taken.
LabelParts reliable_parts(LabelParts parts, const LabelParser& labels) {
  constexpr std::size_t words_of_title = 3;
  const bool is_title = parts.rest.size() <= words_of_title;
  const bool has_use = labels.is_result(parts.unit) || (is_title && (parts.senses & labels.kinds) != 0);
  if (parts.has_two_units || !has_use || (!parts.declares_unit && !is_title)) parts.unit = nullptr;
  parts.senses &= is_title ? ~labels.relations : labels.kinds | labels.phases;
  if (mixes_kinds(parts.senses, labels) || (parts.unit != nullptr && !labels.goes_with(parts.senses, *parts.unit))) {
    parts.senses &= ~labels.kinds;
  }
  if (!is_title) parts.senses &= ~parts.everyday;
  // "Accuracy and number of parameters" does not make every column a count.
  if (!parts.rest.empty()) parts.senses &= ~labels.schema.sense("length");
  const bool says_what = parts.unit != nullptr || labels.is_result(parts.senses);
  if (!parts.rest.empty() && !says_what) parts.senses &= ~parts.everyday;
  parts.names_test = false;
  parts.measures = nullptr;
  if (mixes_phases(parts.senses, labels) || (!says_what && !is_title)) parts.senses &= ~labels.phases;
  if (parts.has_two_units) parts.senses = 0;
  return parts;
}

// "Median latency 3.34 s" gives a result of its own, and is no label of the table below it.
bool states_result(std::string_view text, const LabelParser& labels) {
  static const Pattern measured(R"(\d\.\d+ ?([\pL/]+))");
  const std::vector<std::string_view> found = measured.search(text);
  return !found.empty() && labels.is_result(labels.schema.unit(found[1]));
}

}  // namespace

std::vector<OuterLabel> labels_around(const Table& table, const LabelParser& labels) {
  std::vector<OuterLabel> found;
  const auto add = [&](const Passage& passage, std::string_view what) {
    LabelParts parts = reliable_parts(labels.parse_prose(passage.text), labels);
    if (parts.unit == nullptr && (parts.senses == 0 || states_result(passage.text, labels))) return;
    found.push_back({std::move(parts), std::string(what) + ' ' + in_quotes(shortened(passage.text, 40))});
  };
  const auto add_nearest = [&](const std::vector<Passage>& passages, std::string_view what) {
    for (std::size_t back = 1; back <= std::min(nearest_passages, passages.size()); ++back) {
      add(passages[passages.size() - back], what);
    }
  };
  add_nearest(table.path, "the key");
  if (table.caption) add(*table.caption, "the caption");
  add_nearest(table.lead, "the line");
  const auto first_heading = static_cast<std::ptrdiff_t>(found.size());
  add_nearest(table.headings, "the heading");
  // A heading that gives the unit is surer than a sentence that does not.
  if (found.begin() + first_heading != found.end() && found[first_heading].parts.unit != nullptr &&
      std::none_of(found.begin(), found.begin() + first_heading,
                   [](const OuterLabel& label) { return label.parts.unit != nullptr; })) {
    found.erase(found.begin(), found.begin() + first_heading);
  }
  return found;
}

const Unit* PageUnits::find(Senses senses, const LabelParser& labels) {
  constexpr std::size_t most_lines = 2000;
  if (page_ == nullptr) return nullptr;
  if (read_with_ != &labels) {
    read_with_ = &labels;
    declarations_.clear();
    bool is_code = false;
    std::size_t at = 0;
    for (std::size_t count = 0; at < page_->text().size() && count < most_lines; ++count) {
      const std::string_view line = trim(take_line(page_->text(), at));
      is_code ^= line.starts_with("```");
      if (is_code || line.empty() || contains(line, "|") || contains(line, "<t") || line.starts_with('#')) continue;
      if (!labels.screen.could_state_unit(line)) continue;
      LabelParts parts = labels.parse_prose(line);
      if (parts.declares_unit && !parts.has_two_units && labels.is_result(parts.unit)) {
        declarations_.push_back(std::move(parts));
      }
    }
  }
  const Unit* found = nullptr;
  for (const LabelParts& line : declarations_) {
    const Senses phases = line.senses & labels.phases & ~line.everyday;
    const bool is_about_it = (phases & senses) != 0;
    // Seconds are everywhere in prose. Only a line about this very measurement declares them.
    const bool is_general = phases == 0 && contains(line.unit->name, "/");
    if (!labels.goes_with(senses, *line.unit) || (!is_about_it && !is_general)) continue;
    if (found != nullptr && found != line.unit) return nullptr;
    found = line.unit;
  }
  return found;
}

}  // namespace benchlint
