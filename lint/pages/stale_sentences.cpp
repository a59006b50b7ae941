#include "pages/stale_sentences.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "pages/relation.h"
#include "text/pattern.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::pages {
namespace {

constexpr std::array sentence_scales{1.0, 100.0, 1000.0, 0.001};
constexpr int fewest_quoted_digits = 3;

enum class UnitFit : std::uint8_t { wrong, unsaid, right };

UnitFit fit_of(const WrittenNumber& number, const Move& move, double scale) {
  const Schema& schema = *move.after.sheet->schema;
  const Unit* own = unit_after(move.old, schema);
  if (own == nullptr && !move.column->unit.name.empty()) own = &move.column->unit;
  if (own == nullptr && !move.column->field->unit.name.empty()) own = &move.column->field->unit;
  const std::string_view written = number.unit();
  if (written == "%" || written == "％") {
    const bool is_share = own == nullptr || own->name == "%";
    return is_share && (scale == 1 || (scale == 100 && move.old.value <= 1)) ? UnitFit::right : UnitFit::wrong;
  }
  if (const Unit* unit = unit_after(number, schema); unit != nullptr && own != nullptr) {
    const bool is_alike = unit->quantity == own->quantity || move.column->field->accepts(*unit);
    return is_alike && std::abs(own->size / unit->size / scale - 1) < 0.01 ? UnitFit::right : UnitFit::wrong;
  }
  if (scale != 1) return UnitFit::wrong;
  // The word after it may be the column's own: "41.2 mAP".
  const std::vector<std::string> words = name_words(written);
  const std::vector<std::string> header =
      name_words(move.after.sheet->header(*move.column) + ' ' + std::string(move.old.unit()));
  const auto is_in_header = [&](const std::string& word) { return is_among(word, header); };
  return !words.empty() && std::ranges::all_of(words, is_in_header) ? UnitFit::right : UnitFit::unsaid;
}

// In "47.7 → 317.9 tok/s" and "between 18.8 and 35.4 ms", the unit is that of both.
void share_units(std::vector<WrittenNumber>& numbers) {
  static const Pattern link(R"(\s*(?:→|⇒|-+>|=>|[-–—/,]|vs\.?|versus|to|and|or)\s*)");
  for (std::size_t at = numbers.size(); at-- > 1;) {
    WrittenNumber& first = numbers[at - 1];
    const std::size_t gap = numbers[at].span.begin - first.span.end;
    if (gap < 12 && link.matches_all_of(first.rest.substr(0, gap))) first.rest = numbers[at].rest;
  }
}

class StaleSentences {
 public:
  StaleSentences(const Moves& moves, std::span<const StaleCopy> cells, const Context& context, const Texts& texts,
                 Rows& rows, Standing& standing)
      : moves_(moves), context_(context), texts_(texts), rows_(rows), standing_(standing) {
    for (const StaleCopy& cell : cells) {
      copied_.emplace(cell.file, cell.move);
      stale_.emplace(cell.file, cell.number.span.begin);
    }
  }

  void search(const DataFile& file, std::vector<StaleCopy>& found) {
    const Prose& prose = *texts_.prose_of(file);
    for (const Span sentence : prose.sentences()) {
      std::vector<WrittenNumber> numbers = numbers_in(prose.shown(), sentence);
      share_units(numbers);
      for (const WrittenNumber& number : numbers) {
        if (number.digits < fewest_quoted_digits) continue;
        std::optional<StaleCopy> copy = quoted_by({.file = &file, .number = number, .around = sentence}, numbers);
        if (!copy || is_kept_on_purpose(*copy) || still_stands(*copy)) continue;
        copy->may_follow = copy->may_follow && !standing_.names_old_set_up(*copy);
        found.push_back(*copy);
      }
    }
  }

 private:
  // How surely the number quotes the move's old value; 0 if it does not.
  int strength_of(const StaleCopy& copy, std::span<const WrittenNumber> numbers) {
    const Move& move = *copy.move;
    const UnitFit fit = fit_of(copy.number, move, copy.scale);
    if (fit == UnitFit::wrong || move.old.digits < fewest_quoted_digits) return 0;
    // A round number is as likely a target or a setting.
    if (copy.number.step >= 1 && std::fmod(copy.number.value, 50) == 0) return 0;
    const Row& row = rows_.of(move.before, move.old_place());
    const std::string_view sentence = texts_.prose_of(*copy.file)->shown(copy.around);
    // A log's rows may differ only in their test, so the record's subject names it too.
    const auto subject = std::ranges::find_if(move.before.sheet->configuration,
                                              [](const Column* column) { return column->field->identifies; });
    const bool is_named = row.is_named_in(sentence) || (subject != move.before.sheet->configuration.end() &&
                                                        Row{.name = move.before.text(**subject)}.is_named_in(sentence));
    const bool has_unit = fit == UnitFit::right;
    if (move.place().document == copy.file->document.get() || copied_.contains({copy.file, &move}))
      return (is_named ? 2 : 0) + (has_unit ? 1 : 0);
    const std::string& path = copy.file->document->path();
    const Relation kin = relation_of(path, move.place().document->path(), general_schema(context_));
    const auto is_of_the_row = [&](const WrittenNumber& other) {
      return other.span != copy.number.span && other.digits >= fewest_quoted_digits && other.step < 1 &&
             std::ranges::any_of(row.numbers,
                                 [&](const WrittenNumber& cell) { return is_copy_of(other, cell, copy.scale); });
    };
    const int signs = (is_named ? 1 : 0) + (has_unit ? 1 : 0) + (kin == Relation::twins ? 1 : 0) +
                      (std::ranges::any_of(numbers, is_of_the_row) ? 1 : 0);
    return kin != Relation::siblings && signs >= 2 ? signs : 0;
  }

  std::optional<StaleCopy> quoted_by(StaleCopy copy, std::span<const WrittenNumber> numbers) {
    std::optional<StaleCopy> best;
    int strongest = 0;
    for (const double scale : sentence_scales) {
      for (const Move* move : moves_.left_in(copy.number, scale)) {
        copy.move = move;
        copy.scale = scale;
        const int strength = strength_of(copy, numbers);
        if (strength > strongest) {
          strongest = strength;
          best = copy;
        } else if (best && strength == strongest) {
          best->may_follow &= written_like(copy.number, move->now.value * scale) ==
                              written_like(copy.number, best->move->now.value * best->scale);
        }
      }
    }
    return best;
  }

  // "It was 41.2", an item of dated news, and a sentence that has the new value too.
  bool is_kept_on_purpose(const StaleCopy& copy) {
    constexpr std::size_t reach = 32;
    const Prose& prose = *texts_.prose_of(*copy.file);
    const std::string_view before = prose.shown({copy.around.begin, copy.number.span.begin});
    const auto is_new_value = [&](const WrittenNumber& other) { return is_copy_of(other, copy.move->now, copy.scale); };
    const std::string_view line = prose.shown(copy.file->document->line_around(copy.number.span.begin));
    return has_word_of("earlier", before.substr(before.size() - std::min(reach, before.size())), context_) ||
           has_date(line.substr(0, reach)) ||
           std::ranges::any_of(numbers_in(prose.shown(), copy.around), is_new_value) ||
           standing_.is_written_anew(*copy.file, copy.number) ||
           standing_.is_of_the_past(*copy.file, copy.number.span.begin);
  }

  // Whether a cell of the page or of the changed file has the value now, so that the sentence may quote that one.
  bool still_stands(const StaleCopy& copy) {
    const auto has_it = [&](const DataFile& file, double scale) {
      return std::ranges::any_of(standing_.cells_like(copy.number, scale, file), [&](const WrittenNumber& cell) {
        return !stale_.contains({&file, cell.span.begin});
      });
    };
    return has_it(*copy.file, 1) || has_it(texts_.file_of(*copy.move->place().document), 1 / copy.scale);
  }

  const Moves& moves_;
  const Context& context_;
  const Texts& texts_;
  Rows& rows_;
  Standing& standing_;
  std::set<std::pair<const DataFile*, const Move*>> copied_;
  std::set<std::pair<const DataFile*, std::uint32_t>> stale_;
};

}  // namespace

const Unit* unit_after(const WrittenNumber& number, const Schema& schema) {
  static const Pattern words(R"(^\s*([\pL/]+ (?:per|/) \pL+))");
  const std::vector<std::string_view> found = words.search(number.rest.substr(0, 48));
  const Unit* unit = found.empty() ? nullptr : schema.unit(found[1]);
  return unit != nullptr || number.unit().empty() ? unit : schema.unit(number.unit());
}

std::vector<StaleCopy> stale_sentences(const Moves& moves, std::span<const StaleCopy> cells, const Context& context,
                                       const Texts& texts, Rows& rows, Standing& standing) {
  StaleSentences sentences(moves, cells, context, texts, rows, standing);
  std::vector<StaleCopy> found;
  for (const DataFile& file : context.dataset.files) {
    if (has_prose(file.format) && file.is_kept_as_written) sentences.search(file, found);
  }
  return found;
}

}  // namespace benchlint::pages
