#include "pages/stale_cells.h"

#include <algorithm>
#include <cmath>

#include "dataset/number_index.h"
#include "pages/relation.h"
#include "text/strings.h"

namespace benchlint::pages {
namespace {

// A share is written as 0.916 in one file and as 91.6 in another.
constexpr std::array row_scales{1.0, 100.0, 0.01};

constexpr std::size_t most_namesakes = 8;

bool has_unit_of_its_own(const Column& column) {
  return !column.field->unit.name.empty() && column.field->unit.name != "%";
}

// Unlike a count or a setting such as 8, 300 or 224, which many rows have.
bool is_telling(const WrittenNumber& number) {
  return number.step < 1 ? number.digits >= 2
                         : number.digits >= 3 && std::fmod(number.value, 10) != 0 && std::fmod(number.value, 16) != 0;
}

struct Overlap {
  std::size_t shared = 0;     // distinct telling numbers
  std::size_t differing = 0;  // under one header
  std::size_t shorter = 0;    // the telling numbers of the row that has fewer

  bool is_close() const { return shared >= 3 && 4 * shared >= 3 * shorter; }
};

Overlap overlap_of(const Row& row, const Row& original, double scale) {
  constexpr std::size_t widest = 64;
  const auto telling = [](const Row& any) {
    std::vector<const Row::Number*> numbers;
    for (const Row::Number& number : any.numbers) {
      const auto is_equal = [&](const Row::Number* other) { return other->value == number.value; };
      if (numbers.size() < widest && is_telling(number) && std::ranges::none_of(numbers, is_equal))
        numbers.push_back(&number);
    }
    return numbers;
  };
  const std::vector<const Row::Number*> ours = telling(row);
  const std::vector<const Row::Number*> theirs = telling(original);
  Overlap overlap{.shorter = std::min(ours.size(), theirs.size())};
  for (const Row::Number* number : ours) {
    const auto is_source = [&](const Row::Number* other) {
      return is_copy_of(*number, *other) || is_copy_of(*number, *other, scale);
    };
    const auto has_its_header = [&](const Row::Number* other) { return other->header == number->header; };
    if (std::ranges::any_of(theirs, is_source)) {
      ++overlap.shared;
    } else if (std::ranges::any_of(theirs, has_its_header)) {
      ++overlap.differing;
    }
  }
  return overlap;
}

// One of them has none, or one is translated.
bool lacks_names(const Row& row, const Row& original) {
  return original.name.empty() || row.labels.empty() || all_ascii(row.name) != all_ascii(original.name);
}

class StaleCells {
 public:
  StaleCells(const Moves& moves, const Context& context, const Texts& texts, Rows& rows, Standing& standing)
      : moves_(moves),
        context_(context),
        origins_(context.dataset.origins),
        texts_(texts),
        rows_(rows),
        standing_(standing) {}

  std::vector<StaleCopy> find() && {
    for (const Restated& cell : context_.history->agreements) add_agreement(cell);
    for (const Restated& cell : context_.history->agreements) add_copy_of_copy(cell);
    const auto is_in_a_page = [&](const History::Edit& edit) { return origins_[*edit.after.sheet].is_page; };
    const bool edits_a_page = std::ranges::any_of(context_.history->edits, is_in_a_page) ||
                              std::ranges::any_of(context_.history->replacements, is_in_a_page);
    for (const DataFile& file : context_.dataset.files) {
      // Two data files with one number are two runs or a backup, so one side must be a page.
      const bool is_log = traits_of(file.format).is_page && !traits_of(file.format).is_for_the_eye;
      if (file.is_kept_as_written && !is_log && (edits_a_page || traits_of(file.format).is_for_the_eye)) search(file);
    }
    std::vector<StaleCopy> cells;
    cells.reserve(found_.size());
    for (const auto& [place, cell] : found_) cells.push_back(cell);
    return cells;
  }

 private:
  Relation relation(const DataFile& file, const Move& move) const {
    return relation_of(file.document->path(), move.place().document->path(), general_schema(context_));
  }

  void add(StaleCopy copy) {
    copy.may_follow = copy.may_follow && !standing_.names_old_set_up(copy);
    found_.try_emplace({copy.file, copy.number.span.begin}, copy);
  }

  std::vector<const Move*> moves_of(Record record, const Column& column) const {
    std::vector<const Move*> own;
    for (const Move& move : moves_.of(record)) {
      if (move.column->field->id == column.field->id) own.push_back(&move);
    }
    return own;
  }

  void add_agreement(const Restated& cell) {
    const std::vector<const Move*> own = moves_of(cell.record, *cell.own);
    const std::vector<const Move*> theirs = moves_of(cell.original, *cell.column);
    if (own.empty() == theirs.empty()) return;
    // A page that moves away from its raw file is itself the copy that differs.
    if (!own.empty() && !origins_[*cell.original.sheet].is_page) return;
    const RecordCell stale = own.empty() ? RecordCell{cell.record, cell.own} : RecordCell{cell.original, cell.column};
    if (stale.record != stale.record.in_file()) return;
    const Restated* today = context_.dataset.restatements.original_of(stale.record, *stale.column);
    if (today != nullptr && today->agrees && !origins_[*today->original.sheet].is_page) return;

    const std::vector<const Move*>& moved = own.empty() ? theirs : own;
    const Move& first = *moved.front();
    const DataFile& file = texts_.file_of(*stale.record.sheet->table.document);
    const Place place = stale.record.place(*stale.column);
    const bool are_pages = origins_[*first.after.sheet].is_page;
    if ((are_pages && relation(file, first) == Relation::siblings) || standing_.is_of_the_past(file, place.span.begin))
      return;
    if (are_pages && relation(file, first) != Relation::twins && !are_of_one_thing(file, place, first)) return;
    const std::vector<WrittenNumber> copies = texts_.numbers_at(place);
    const Number copy = number_of(stale.record, *stale.column);
    if (copies.empty() || !copy.is_readable() || copy.value == 0 || first.to_field == 0) return;
    const double scale = std::abs(copies.front().value / copy.value) * first.to_field;
    // A deviation that the source does not give could not be brought up to date.
    const bool is_whole =
        !copy.has_spread || texts_.numbers_at(first.after.place(*first.column)).size() >= copies.size();
    for (const Move* move : moved) {
      const std::size_t at = move->index;
      if (at >= copies.size() || may_be_copy_of(copies[at], move->now, scale)) continue;
      if (at > 0 && !may_be_copy_of(copies[at], move->old, scale)) continue;
      add({move, &file, copies[at], scale, stale.record.place().span,
           is_whole && !origins_[*stale.record.sheet].is_logged});
    }
  }

  // A translation restates a README, which restates the log that has changed.
  void add_copy_of_copy(const Restated& cell) {
    if (!origins_[*cell.original.sheet].is_page || !moves_of(cell.record, *cell.own).empty()) return;
    const Place source = cell.original.place(*cell.column);
    const Place place = cell.record.place(*cell.own);
    const DataFile& file = texts_.file_of(*place.document);
    const std::vector<WrittenNumber> sources = texts_.numbers_at(source);
    const std::vector<WrittenNumber> copies = texts_.numbers_at(place);
    for (std::size_t at = 0; at < std::min(sources.size(), copies.size()); ++at) {
      const auto stale = found_.find({&texts_.file_of(*source.document), sources[at].span.begin});
      if (stale == found_.end()) continue;
      const StaleCopy& first = stale->second;
      const bool is_sibling =
          relation_of(place.document->path(), source.document->path(), general_schema(context_)) == Relation::siblings;
      if (is_sibling || !may_be_copy_of(copies[at], first.move->old, first.scale) ||
          may_be_copy_of(copies[at], first.move->now, first.scale) || standing_.is_of_the_past(file, place.span.begin))
        continue;
      add({first.move, &file, copies[at], first.scale, cell.record.place().span, first.may_follow});
    }
  }

  // Among the rows that two tables have in common, a few agree in their one number by chance.
  bool are_of_one_thing(const DataFile& file, Place place, const Move& move) {
    const Row* row = rows_.at(file, place.span.begin);
    const Row& original = rows_.of(move.before, move.old_place());
    return row == nullptr || lacks_names(*row, original) || have_one_name(*row, original) ||
           overlap_of(*row, original, 1).shared > 1;
  }

  void search(const DataFile& file) {
    for (const WrittenNumber& number : standing_.numbers_of(file)) {
      for (const double scale : row_scales) {
        if (!is_telling(number) || (scale != 1 && number.digits < 3)) continue;
        for (const Move* move : moves_.left_in(number, scale)) {
          const bool is_share = move->old.digits >= 3 && (scale > 1 ? move->old : number).unit().empty() &&
                                std::min(move->old.value, number.value) <= 1 && !has_unit_of_its_own(*move->column);
          if (move->place().document == file.document.get() || (scale != 1 && !is_share)) continue;
          const Row* row = rows_.at(file, number.span.begin);
          if (row == nullptr || found_.contains({&file, number.span.begin}) ||
              !was_copy(*row, {move, &file, number, scale}))
            continue;
          add_row(*row, *move, file, scale);
        }
      }
    }
  }

  bool was_copy(const Row& row, const StaleCopy& copy) {
    const Move& move = *copy.move;
    const DataFile& file = *copy.file;
    const auto own = std::ranges::find(row.numbers, copy.number.span, &WrittenNumber::span);
    if (own == row.numbers.end() || has_word_of("earlier", own->header, context_)) return false;
    const Row& original = rows_.of(move.before, move.old_place());
    const Overlap overlap = overlap_of(row, original, copy.scale);
    // A page may give each number of one run a row, under the name that its log has for it.
    const bool is_named = have_one_name(row, original) ||
                          (move.after.sheet->size() == 1 && row.is_named_in(move.after.sheet->header(*move.column)));
    if (!is_named && overlap.shared < 2) return false;
    const Relation kin = relation(file, move);
    const bool is_page = traits_of(file.format).is_for_the_eye;
    const bool is_from_page = origins_[*move.after.sheet].is_page;
    if (kin == Relation::siblings || (!is_page && (!is_from_page || is_backed_by_data(move)))) return false;

    // Among the many runs of one model, some have one or two of any row's numbers.
    if (!overlap.is_close() && row.namesakes > most_namesakes) return false;
    const bool is_rare = std::min(copy.number.digits, move.old.digits) >= (kin == Relation::twins ? 3 : 4);
    const bool is_tied = overlap.is_close()      ? is_named || lacks_names(row, original) || kin == Relation::twins
                         : overlap.differing > 0 ? false
                         : overlap.shared >= 2   ? (is_named || kin == Relation::twins) && copy.number.digits >= 3
                                                 : is_rare;
    return is_tied && !still_stands(row, copy, overlap.is_close()) && !standing_.is_written_anew(file, copy.number) &&
           !standing_.is_of_the_past(file, copy.number.span.begin);
  }

  // A page that has moved on to a new raw file leaves the old one rightly as it is.
  bool is_backed_by_data(const Move& move) const {
    const Restated* today = context_.dataset.restatements.original_of(move.after, *move.column);
    return today != nullptr && today->agrees && !origins_[*today->original.sheet].is_page;
  }

  // Whether the changed file has the old value in another row, of which this one may be the copy. Where the tie is
  // close, that row must be like this one too.
  bool still_stands(const Row& row, const StaleCopy& copy, bool is_close) {
    const DataFile& changed = texts_.file_of(*copy.move->place().document);
    return std::ranges::any_of(standing_.cells_like(copy.move->old, 1, changed), [&](const WrittenNumber& cell) {
      if (found_.contains({&changed, cell.span.begin})) return false;
      const Row* other = rows_.at(changed, cell.span.begin);
      return !is_close || (other != nullptr && overlap_of(row, *other, copy.scale).is_close());
    });
  }

  // All the numbers of the row that have moved in the original's row.
  void add_row(const Row& row, const Move& tied, const DataFile& file, double scale) {
    const Row& original = rows_.of(tied.before, tied.old_place());
    for (const Row::Number& number : row.numbers) {
      for (const double own_scale : {scale, 1.0}) {
        for (const Move* move : moves_.left_in(number, own_scale)) {
          if (&rows_.of(move->before, move->old_place()) != &original) continue;
          const auto is_updated = [&](const WrittenNumber& other) {
            return is_telling(other) && is_copy_of(other, move->now, own_scale);
          };
          const bool has_its_header = number.header == move->after.sheet->header(*move->column);
          if (has_its_header || (is_telling(number) && std::ranges::none_of(row.numbers, is_updated)))
            add({move, &file, static_cast<const WrittenNumber&>(number), own_scale, row.span, has_prose(file.format)});
        }
      }
    }
  }

  const Moves& moves_;
  const Context& context_;
  const Origins& origins_;
  const Texts& texts_;
  Rows& rows_;
  Standing& standing_;
  std::map<std::pair<const DataFile*, std::uint32_t>, StaleCopy> found_;
};

}  // namespace

std::vector<StaleCopy> stale_cells(const Moves& moves, const Context& context, const Texts& texts, Rows& rows,
                                   Standing& standing) {
  return StaleCells(moves, context, texts, rows, standing).find();
}

}  // namespace benchlint::pages
