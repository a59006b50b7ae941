// Each sign of results gives a level, and the table gets the highest: a measurement that its labels name, a column that
// is worked out from others, or a grid of labelled numbers.
#include "meaning/results.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "read/read.h"
#include "read/rows.h"
#include "schema/word_list.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

using OpenColumns = std::vector<const OpenColumn*>;

// What the titles of a table say of it.
struct Titles {
  bool speak_of_results = false;  // "Benchmarks", "Leaderboard"
  bool speak_of_other = false;    // "Pricing", "Supported versions"
};

// The nearest title that says either decides: the first header, the caption, the headings, the file and its folders.
Titles read_titles(const Table& table, const Lexicon& lexicon) {
  constexpr std::size_t most_path_parts = 4;
  std::vector<std::string_view> titles;
  if (!table.has_keys()) titles.emplace_back(table.columns.front().header);
  if (table.caption) titles.emplace_back(table.caption->text);
  for (auto heading = table.headings.rbegin(); heading != table.headings.rend(); ++heading)
    titles.emplace_back(heading->text);
  const std::vector<std::string_view> parts = split(table.document->path(), '/');
  titles.insert(titles.end(), parts.rbegin(),
                parts.rbegin() + static_cast<std::ptrdiff_t>(std::min(parts.size(), most_path_parts)));
  Titles said;
  for (const std::string_view title : titles) {
    const std::vector<WordSpan> words = lexicon.words_of(title);
    const auto has = [&](Word list) {
      return std::ranges::any_of(words, [&](const WordSpan& word) { return lexicon.is(list, word.text); });
    };
    said.speak_of_results = has(Word::benchmark) || has(Word::outcome);
    if (said.speak_of_results) break;
    said.speak_of_other |= has(Word::no_outcome);
  }
  return said;
}

// A line of a log that has a comma between brackets, as a progress bar does, is no header.
bool is_cut_inside_brackets(const Table& table) {
  return table.is_delimited() && std::ranges::any_of(table.columns, [](const TableColumn& column) {
           return std::ranges::count(column.header, ']') > std::ranges::count(column.header, '[');
         });
}

// A file with no header, whose first line is "Tokyo;35.6897". A header that is a number is a setting, and is short.
bool starts_with_data(const Table& table) {
  static const Pattern precise(R"(^-?\d+\.\d{3,}$)");
  return table.is_delimited() && precise.found_in(table.columns.back().header);
}

Contents level_if(bool holds, Contents level, Contents otherwise = Contents::other) {
  return holds ? level : otherwise;
}

class ResultTest {
 public:
  ResultTest(const ResolvedTable& table, const OpenColumns& columns, const LabelParser& labels, bool is_declared)
      : resolved_(table), table_(table.table), columns_(columns), labels_(labels), is_declared_(is_declared) {
    for (const ColumnMeaning& column : table.columns) {
      has_subject_ |= column.field->identifies;
      has_own_subject_ |= column.field->identifies && !column.implied;
      has_set_up_ |= column.known && column.field->role == Role::configuration;
    }
  }

  Contents by_measure(const ValueMeaning& measure, const OpenColumn& column) {
    const ColumnMeaning& meaning = measure.meaning;
    if (is_sketch(meaning, column.profile)) return level_if(meaning.known && meaning.is_result, Contents::possible);
    if (!meaning.is_result) return by_side_measure(meaning, column);
    if (meaning.is_score) return by_score(column.profile);
    if (measure.is_telling || column.choice != nullptr) return Contents::results;
    return by_time_or_speed(meaning, column);
  }

  // People work out speed-ups and averages only of what they measured.
  Contents by_derived_column() {
    std::size_t measured = 0;
    std::size_t needed = columns_.size() + 1;
    for (const OpenColumn* column : columns_) {
      const LabelParts& parts = column->parts;
      if (column->profile.fractions == 0 && column->profile.with_plus == 0) continue;
      const Unit* unit = labels_.schema.unit(column->profile.unit_text);
      const bool is_factor = unit != nullptr && unit == labels_.schema.unit("x");
      const bool is_relation = (parts.senses & labels_.relations) != 0 && (parts.rest.size() <= 2 || unit != nullptr);
      const std::vector<std::string> words = name_words(column->header);
      const bool is_mean = words.size() == 1 && is_among(words.front(), word_list(labels_.schema, "average"));
      if (is_factor || is_relation || is_mean) {
        needed = std::min<std::size_t>(needed, is_factor ? 1 : 2);
      } else if (column->profile.precise > 0) {
        ++measured;
      }
    }
    return !table_.has_keys() && is_list() && measured >= needed ? likely() : Contents::other;
  }

  // Numbers that nobody chose, in rows that have labels. No word need say what they measure.
  Contents by_grid() {
    const auto is_measured = [](const OpenColumn* column) {
      return !column->profile.values.empty() &&
             (column->profile.is_most(column->profile.distinct) || column->profile.distinct > 2);
    };
    const auto is_precise = [&](const OpenColumn* column) {
      return is_measured(column) && column->profile.is_most(column->profile.precise);
    };
    if (std::ranges::none_of(columns_, is_measured)) return Contents::other;
    const bool has_decimals = std::ranges::any_of(columns_, is_precise);
    if (table_.has_keys()) {
      if (!has_decimals || !is_list()) return Contents::other;
      if (summarises_samples() && has_row_labels()) return likely();
      return level_if(has_subject_ || is_declared_, Contents::unclear);
    }
    if ((titles().speak_of_other || starts_with_data(table_)) && !is_declared_) return Contents::other;
    const bool is_expected = titles().speak_of_results || is_declared_;
    if (!has_row_labels() || table_.is_block)
      return level_if(has_decimals && (is_expected || has_subject_), Contents::unclear, Contents::possible);
    if (!is_list() && std::ranges::count_if(columns_, is_precise) < 2) return Contents::possible;
    if (has_decimals) return is_expected ? Contents::results : Contents::barely;
    return level_if(is_expected, has_own_subject_ ? Contents::results : Contents::barely, Contents::possible);
  }

 private:
  // A measurement that does not alone make a benchmark, such as memory.
  Contents by_side_measure(const ColumnMeaning& meaning, const OpenColumn& column) {
    const Profile& profile = column.profile;
    if (meaning.known) {
      return level_if(resolved_.names_all_subjects() && (!profile.are_sizes() || profile.values.size() == 1),
                      Contents::barely);
    }
    // A bare "value" or "mean" beside a model's name.
    const bool is_plain = !column.header.empty() && column.parts.words.empty() && column.parts.unit == nullptr &&
                          is_among(column.parts.statistic, std::array{"", "mean", "median"});
    const bool is_named = !table_.has_keys() && (column.parts.senses & labels_.relations) == 0 &&
                          column.parts.has_measurement_word && profile.precise > 0;
    return level_if(has_subject_ && (is_named || (is_plain && !table_.is_block && profile.precise > 1)),
                    Contents::barely);
  }

  // Whole numbers under the name of a benchmark are as likely its sizes, and among keys a score may be a threshold.
  Contents by_score(const Profile& profile) {
    if (profile.fractions == 0) return Contents::possible;
    // With no labels, the rows are likely the steps of a training run.
    if (!table_.has_keys())
      return level_if(has_subject_ || (!titles().speak_of_other && has_row_labels()), Contents::results,
                      Contents::barely);
    const bool is_vouched_for =
        is_declared_ || (has_subject_ && !table_.is_block) || (profile.precise > 0 && titles().speak_of_results);
    return is_vouched_for ? likely() : Contents::possible;
  }

  // A time or a speed is in all sorts of tables. Something more must say that this one is a benchmark.
  Contents by_time_or_speed(const ColumnMeaning& meaning, const OpenColumn& column) {
    const Profile& profile = column.profile;
    const bool looks_measured = profile.fractions > 0 || (!table_.has_keys() && !profile.are_sizes());
    if (!looks_measured)
      return level_if(meaning.known && has_subject_ && !table_.is_block, Contents::results, Contents::possible);
    if (has_own_subject_ || is_declared_ || (!table_.has_keys() && summarises_samples())) return Contents::results;
    const bool is_timing = meaning.known || std::ranges::any_of(column.parts.words, [&](const std::string& word) {
                             return labels_.schema.lexicon->is(Word::benchmark, word);
                           });
    const bool has_own_unit = contains(meaning.unit.name, "/") || contains(meaning.unit.name, " per ") ||
                              (is_timing && !meaning.unit.name.empty());
    const bool has_own_sign = !table_.is_block && (has_set_up_ || has_own_unit);
    const bool has_sign = has_own_sign || (has_own_unit && !table_.has_keys()) || titles().speak_of_results;
    return has_sign || has_subject_ ? likely() : Contents::possible;
  }

  // One block of keys with no values is as likely to be a program's settings, and a page may show the layout of a
  // table, with words where the numbers go.
  bool is_sketch(const ColumnMeaning& meaning, const Profile& profile) const {
    if (!profile.values.empty()) return false;
    const bool has_unread_rows = table_.rows.empty() && !table_.problems.empty();
    if (profile.texts.empty()) {
      return table_.is_block || !meaning.known ||
             (meaning.basis == Basis::inferred && !is_declared_ && !has_unread_rows);
    }
    if (!meaning.known || meaning.basis == Basis::inferred) return true;
    return profile.reasons == 0 && std::none_of(profile.texts.begin(), profile.texts.end(), has_digit) &&
           (!table_.headings.empty() || (table_.is_block && !is_declared_));
  }

  // Whether the cells that are no measurements tell most of the first rows apart, and some of them are words.
  bool has_row_labels() const {
    constexpr std::size_t first_rows = 32;
    const std::size_t rows = std::min(resolved_.size(), first_rows);
    std::set<std::uint64_t> labels;
    bool has_words = table_.is_for_the_eye();
    for (std::size_t row = 0; row < rows; ++row) {
      std::uint64_t label = 0;
      for (const ColumnMeaning& column : resolved_.columns) {
        if (column.implied || (column.field->role != Role::configuration && !table_.is_for_the_eye())) continue;
        const std::string text = table_.text(resolved_.cell(column, row));
        has_words |= !text.empty() && !looks_numeric(text);
        label = mix(label, hash_text(text));
      }
      if (label != 0) labels.insert(label);
    }
    return has_words && labels.size() * 2 > rows;
  }

  // "mean" and "stddev", with no word for what they are of.
  bool summarises_samples() const {
    return std::ranges::count_if(columns_, [](const OpenColumn* column) {
             return column->parts.words.empty() && !column->parts.statistic.empty();
           }) > 2;
  }

  bool is_list() const { return !table_.is_block && resolved_.size() > 1; }

  // For a sign that other tables may have too.
  Contents likely() {
    return level_if(titles().speak_of_results && !titles().speak_of_other && !table_.has_keys(), Contents::results,
                    Contents::barely);
  }

  const Titles& titles() {
    if (!titles_) titles_ = read_titles(table_, *labels_.schema.lexicon);
    return *titles_;
  }

  const ResolvedTable& resolved_;
  const Table& table_;
  const OpenColumns& columns_;
  const LabelParser& labels_;
  bool is_declared_;
  bool has_subject_ = false;
  bool has_own_subject_ = false;  // in a column, and not just in a key above the records
  bool has_set_up_ = false;
  std::optional<Titles> titles_;
};

}  // namespace

Contents contents_of(const ResolvedTable& table, const ValuePlan& plan, const std::vector<const OpenColumn*>& columns,
                     const LabelParser& labels, bool is_declared) {
  if (table.table.has_keys() && is_json_schema(*table.table.document)) return Contents::other;
  if (is_cut_inside_brackets(table.table) && !is_declared) return Contents::other;
  ResultTest test(table, columns, labels, is_declared);
  Contents best = Contents::other;
  for (const RowMeaning& meaning : plan.meanings) {
    for (std::size_t at = 0; at < columns.size(); ++at) {
      best = std::max(best, test.by_measure(meaning.measures[at], *columns[at]));
      if (best == Contents::results) return best;
    }
  }
  return std::max({best, test.by_derived_column(), test.by_grid()});
}

}  // namespace benchlint
