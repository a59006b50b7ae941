// Finds a record's numbers in a saved source, which may have been reworded or edited since it was quoted.
//
// 1. If the quote, or its part around the number, stands in the source word for word, the number is there.
// 2. Else each block (a sentence or a row) with the number's digits is scored by the words that it shares with the
//    record's names and quote. The best one that is surely about this record is the "holder".
// 3. The blocks that share the record's rarest words are its "rivals". If one is more like the quoted passage than the
//    holder is, and has another number in that place, the number has changed.
//    In the log of one run, that is the one line that names the measurement.
// 4. Else a holder means that the number is still there, and none that it is gone.
#include "provenance/snapshots/search.h"

#include <array>

#include "provenance/quotes/phrases.h"
#include "provenance/snapshots/similarity.h"
#include "read/markdown/inline_text.h"

namespace benchlint {
namespace {

using BlockKind = SourceText::Block::Kind;

// Fewer words than this, such as "90.2 tok/s", may stand anywhere.
constexpr std::size_t shortest_quote = 4;
constexpr std::size_t shortest_part = 5;
constexpr std::size_t most_places = 2000;  // of one number in one source
constexpr std::size_t most_rivals = 8;
constexpr std::size_t short_source = 500;  // blocks

// A quote may be several fragments of its source, with these between them.
constexpr std::array<std::string_view, 4> joints{"; ", "\n", "…", "..."};

// The fragment around a number.
Span part_around(std::string_view quote, Span number) {
  Span part = Span::between(0, quote.size());
  for (const std::string_view joint : joints) {
    const std::size_t before = quote.rfind(joint, number.begin);
    const std::size_t after = quote.find(joint, number.end);
    if (before != std::string_view::npos) part.begin = std::max(part.begin, static_cast<std::uint32_t>(before));
    if (after != std::string_view::npos) part.end = std::min(part.end, static_cast<std::uint32_t>(after));
  }
  return part;
}

// A quote may be copied with its markup, which the source has lost.
std::vector<PlainWord> visible_words(std::string_view quote) {
  return plain_words(MarkdownText::shown(quote));
}

// Whether the cell that holds a number is a sentence, whose wording a quote would follow.
bool is_in_sentence(std::string_view row, Span number) {
  const std::size_t begin = row.rfind('|', number.begin) + 1;
  const std::string_view cell = row.substr(begin, row.find('|', number.end) - begin);
  return cell.size() < row.size() && std::count(cell.begin(), cell.end(), ' ') > 6;
}

}  // namespace

// The search for one measurement, once its quote is not found word for word.
class SourceSearch::Query {
 public:
  struct Sought {
    Record record;
    std::span<const Measure> measures;
    std::size_t index;
    const Trace* quoted;  // null with no quote
    std::span<const PlainWord> quote;
    std::string digits;  // as the quote spells them, or else the record
    Span scope;
  };

  Query(SourceSearch& search, const Sought& sought, std::span<const PlainWord> passage)
      : search_(search),
        source_(search.source_),
        sought_(sought),
        measure_(sought.measures[sought.index]),
        record_words_(sought.record, passage, sought.quote, source_, search.word_index_) {}

  SourceMatch run() {
    consider_places_of(sought_.digits);
    // A table may have seconds where the record has milliseconds.
    for (const double factor : {1e-3, 1e3}) {
      if (!holder_) consider_places_of(print_short(number().value / measure_.bare_factor() * factor, 12));
    }
    const bool is_fully_named = holder_ && record_words_.names() > 0 && holder_->names == record_words_.names();
    if (is_unmistakable_ || (is_fully_named && source_.blocks[holder_->block].kind == BlockKind::row)) return kept();

    std::vector<Similarity> rivals = record_words_.nearest(sought_.scope);
    rivals.resize(std::min(rivals.size(), most_rivals));
    for (const Similarity& rival : rivals) consider(rival);
    const std::optional<Similarity> named = holder_ ? std::nullopt : only_line_of_measurement();
    for (const Similarity& rival : rivals) {
      // In a log, each line below the model's name is as much like the record as the next.
      if (named && rival.block != named->block && rival.own_names == 0) continue;
      if (!is_the_passage(rival) || (holder_ && !outdoes(rival, *holder_))) continue;
      if (std::optional<SourceMatch> change = replacement_in(rival)) return std::move(*change);
    }
    if (holder_) return kept();
    if (std::optional<SourceMatch> change = named ? replacement_in(*named) : std::nullopt) {
      if (!is_the_passage(*named)) change->cell.clear();
      return std::move(*change);
    }
    const bool has_remains = !rivals.empty() && (sought_.quoted != nullptr || rivals.front().own_names > 0) &&
                             (is_about_record(rivals.front()) || is_narrowed());
    return {SourceMatch::Kind::gone, has_remains ? excerpt(source_[rivals.front().block], {}) : ""};
  }

 private:
  bool is_narrowed() const { return sought_.scope.size() < source_.blocks.size(); }
  const Number& number() const { return measure_.column().number(sought_.record.row); }
  std::span<const Trace> match(std::uint32_t block) {
    return search_.matcher_.match(sought_.record, sought_.measures, source_[block]);
  }

  bool shares_wording(const Similarity& similarity) const {
    return record_words_.words() > 0 && 2 * similarity.words > record_words_.words();
  }

  bool is_about_record(const Similarity& similarity) const {
    if (similarity.names > 0 && 2 * similarity.names >= record_words_.names()) return true;
    return shares_wording(similarity) && 2 * similarity.names >= record_words_.quoted_names();
  }

  // Stricter, since another number in this block will be reported as the source's.
  bool is_the_passage(const Similarity& similarity) const {
    if (sought_.quoted == nullptr) return similarity.names > 0 && similarity.names == record_words_.names();
    return (is_about_record(similarity) && 4 * similarity.names >= 3 * record_words_.quoted_names()) ||
           (is_narrowed() && shares_wording(similarity));
  }

  // The quote's own digits, where a table leaves their unit to its header: the 40.0 of "40.0 ms per token".
  const Mention* quoted_digits() const {
    if (sought_.quoted == nullptr || sought_.quoted->kind != Trace::Kind::given) return nullptr;
    const std::vector<Mention>& mentions = search_.matcher_.mentions();
    const auto same = std::find_if(mentions.begin(), mentions.end(), [&](const Mention& mention) {
      return mention.usual.value == sought_.quoted->numeral->value && mention.firm_unit() == nullptr &&
             !mention.in_name && !mention.is_percent && !mention.is_spread &&
             measure_.label(mention, mention.labels) != Measure::Label::other;
    });
    return same == mentions.end() ? nullptr : &*same;
  }

  // A number of the last block that says outright that it is this measurement, and that the record does not have.
  const Mention* other_named_number(std::span<const Trace> traces) const {
    for (const Mention& mention : search_.matcher_.mentions()) {
      const double factor = mention.firm_unit() != nullptr ? measure_.factor(*mention.unit) : 0;
      const double ratio = mention.usual.value * factor / number().value;
      const Measure::Label label = measure_.label(mention, mention.labels);
      if (ratio < 0.3 || ratio > 3 || is_known(mention, traces) || (mention.labels & aside_label) != 0) continue;
      if (label == Measure::Label::own || (label == Measure::Label::none && measure_.owns_unit())) return &mention;
    }
    return nullptr;
  }

  // For a record with no quote: the block of a short source that gives this measurement by its name or unit, if just
  // one does.
  std::optional<Similarity> only_line_of_measurement() {
    if (sought_.quoted != nullptr || sought_.scope.size() >= short_source) return std::nullopt;
    std::optional<Similarity> found;
    for (std::uint32_t block = sought_.scope.begin; block < sought_.scope.end; ++block) {
      if (other_named_number(match(block)) == nullptr) continue;
      if (found) return std::nullopt;
      found = record_words_.compare(block);
    }
    return found && found->is_of_another ? std::nullopt : found;
  }

  bool is_known(const Mention& mention, std::span<const Trace> traces) const {
    return std::any_of(traces.begin(), traces.end(),
                       [&](const Trace& trace) { return trace.supports() && trace.mention == &mention; });
  }

  void consider_places_of(std::string_view digits) {
    const WordIndex& word_index = search_.word_index_;
    PlainWord word;
    if (std::size_t at = 0; !next_word(digits, at, word)) return;
    const auto places = word_index.positions(word_index.id_of(word.hash), sought_.scope);
    for (const std::uint32_t place : places.first(std::min(places.size(), most_places))) {
      consider(record_words_.compare(word_index.block_at(place)));
    }
  }

  // Six digits do not agree by chance.
  bool is_unmistakable(const Mention& mention) const {
    return mention.usual.digits >= 6 && number().rounding < 1e-5 * number().value;
  }

  // Whether a block that gives the number gives it for this record.
  bool is_credible(const Similarity& similarity, const Mention& mention, bool is_named,
                   std::span<const Trace> traces) const {
    if (is_unmistakable(mention)) return true;
    const bool is_row = source_.blocks[similarity.block].kind == BlockKind::row;
    // In a sentence, digits with no unit and no label may be anything.
    if (!is_named && !is_row && !shares_wording(similarity) && 2 * similarity.own_names <= record_words_.names())
      return false;
    if (is_about_record(similarity) || (record_words_.names() == 0 && is_row && mention.usual.digits >= 3)) return true;
    const auto is_long = [](const Trace& trace) {
      return trace.kind == Trace::Kind::given && trace.numeral->digits >= 3;
    };
    if (is_long(traces[sought_.index]) && std::count_if(traces.begin(), traces.end(), is_long) >= 2) return true;
    // The link itself says which record is meant, when it leads to one comment or to the log of one run.
    return is_named && (is_narrowed() || (sought_.quoted == nullptr && source_.blocks.size() < short_source));
  }

  void consider(const Similarity& similarity) {
    if (similarity.is_of_another || (holder_ && holder_->score() >= similarity.score())) return;
    const std::span<const Trace> traces = match(similarity.block);
    const Trace& trace = traces[sought_.index];
    const bool may_derive = sought_.quoted == nullptr || sought_.quoted->kind == Trace::Kind::derived;
    const bool gives = trace.kind == Trace::Kind::given || (trace.kind == Trace::Kind::derived && may_derive);
    const Mention* mention = gives ? trace.mention : quoted_digits();
    if (mention == nullptr) return;
    const bool is_named = gives && (trace.kind == Trace::Kind::derived || trace.support > Measure::Support::bare);
    const bool was_bare = sought_.quoted != nullptr && sought_.quoted->support <= Measure::Support::bare;
    if (!is_named && !was_bare && other_named_number(traces) != nullptr) return;
    if (!is_credible(similarity, *mention, is_named, traces)) return;
    is_unmistakable_ = is_unmistakable(*mention);
    holder_ = similarity;
    held_at_ = mention->usual.span;
  }

  // Whether a block is the quoted one rather than another that has the same digits.
  bool outdoes(const Similarity& rival, const Similarity& holder) const {
    if (source_.blocks[rival.block].kind != source_.blocks[holder.block].kind && rival.words < record_words_.words())
      return false;
    if (rival.own_names > holder.own_names && rival.names > holder.names && rival.words >= holder.words) return true;
    return rival.names >= holder.names && rival.words == record_words_.words() && rival.words > holder.words &&
           rival.words >= static_cast<int>(shortest_quote);
  }

  bool is_in_quote(std::string_view text, const Mention& mention) const {
    const std::vector<PlainWord> own = plain_words(text.substr(mention.usual.span.begin, mention.usual.span.size()));
    return !own.empty() && std::any_of(sought_.quote.begin(), sought_.quote.end(),
                                       [&](const PlainWord& word) { return word.hash == own.front().hash; });
  }

  // Of the numbers that neither the quote nor the record has, the one nearest in size that could be this measurement.
  const Mention* nearest_other_number(std::string_view text, std::span<const Trace> traces) const {
    const Mention* best = nullptr;
    double least = std::log(3.0);
    const Numeral* quoted = sought_.quoted != nullptr ? sought_.quoted->numeral : nullptr;
    const double was = quoted != nullptr ? quoted->value : number().value / measure_.bare_factor();
    for (const Mention& mention : search_.matcher_.mentions()) {
      const Unit* unit = mention.firm_unit();
      const bool fits = unit == nullptr || (quoted != nullptr && unit == sought_.quoted->mention->unit) ||
                        measure_.factor(*unit) != 0;
      if (!fits || mention.in_name || mention.is_spread || mention.is_percent || is_known(mention, traces)) continue;
      if (measure_.label(mention, mention.labels) == Measure::Label::other || is_in_quote(text, mention)) continue;
      if (unit == nullptr &&
          mention.usual.has_fraction != (quoted != nullptr ? quoted->has_fraction : number().last_place < 0))
        continue;
      const double distance = std::abs(std::log(mention.usual.value / was));
      if (distance > 0 && distance < least) {
        best = &mention;
        least = distance;
      }
    }
    return best;
  }

  std::optional<SourceMatch> replacement_in(const Similarity& rival) {
    const std::string_view text = source_[rival.block];
    const std::span<const Trace> traces = match(rival.block);
    const Trace& trace = traces[sought_.index];
    const Mention* mention = trace.is_fault() ? trace.mention : other_named_number(traces);
    if (trace.supports() && trace.support > Measure::Support::bare) return std::nullopt;
    if (mention == nullptr) mention = nearest_other_number(text, traces);
    if (mention == nullptr) return std::nullopt;
    SourceMatch found{SourceMatch::Kind::changed, excerpt(text, mention->usual.span), as_mentioned(text, *mention)};
    if (trace.is_fault() && trace.value != 0) found.cell = cell_text(trace.value, measure_, *mention);
    if (trace.kind == Trace::Kind::wrong_label)
      found.now = trace.value != 0 ? in_column_unit(trace.value, measure_) : "";
    if (found.now.empty()) found.kind = SourceMatch::Kind::gone;
    return found;
  }

  // A quote can only ever be a rendering of a row, so a row's wording is not compared.
  SourceMatch kept() const {
    const std::string_view text = source_[holder_->block];
    const bool is_worded = source_.blocks[holder_->block].kind != BlockKind::row || is_in_sentence(text, held_at_);
    if (sought_.quoted == nullptr || !is_worded) return {SourceMatch::Kind::same};
    return {SourceMatch::Kind::reworded, excerpt(text, held_at_)};
  }

  SourceSearch& search_;
  const SourceText& source_;
  const Sought& sought_;
  const Measure& measure_;
  RecordWords record_words_;
  std::optional<Similarity> holder_;  // the most alike of the blocks that give the number
  Span held_at_;
  bool is_unmistakable_ = false;
};

std::string_view SourceSearch::missing_fragment(std::string_view quote) const {
  // A link's fragment does not narrow this, since a quote may take its first words from the page's title.
  const Span whole = Span::between(0, source_.blocks.size());
  if (word_index_.has_run(visible_words(quote), whole)) return {};
  for (std::size_t begin = 0, at = 0; at <= quote.size(); ++at) {
    const auto* const joint =
        std::ranges::find_if(joints, [&](std::string_view any) { return quote.substr(at).starts_with(any); });
    if (at < begin || (joint == joints.end() && at < quote.size())) continue;
    const std::string_view fragment = trim(quote.substr(begin, at - begin));
    const std::vector<PlainWord> words = visible_words(fragment);
    if (!words.empty() && !word_index_.has_run(words, whole)) return fragment;
    if (joint != joints.end()) begin = at + joint->size();
  }
  return {};
}

std::vector<SourceMatch> SourceSearch::seek(Record record, std::span<const Measure> measures, std::string_view quote,
                                            std::span<const Trace> quoted, Span scope) {
  const std::vector<PlainWord> words = visible_words(quote);
  const bool is_verbatim = word_index_.has_run(words, scope);
  std::vector<SourceMatch> matches(measures.size());
  for (std::size_t at = 0; at < measures.size(); ++at) {
    const Column& column = measures[at].column();
    if (!column.number(record.row).is_readable() || (!quote.empty() && !quoted[at].supports())) continue;
    matches[at].kind = SourceMatch::Kind::same;
    if (is_verbatim && words.size() >= shortest_quote) continue;
    const Span digits = quote.empty() ? Span{} : quoted[at].numeral->span;
    const Span part = part_around(quote, digits);
    std::vector<PlainWord> passage = visible_words(quote.substr(part.begin, part.size()));
    const bool has_part = word_index_.has_run(passage, scope);
    if (has_part && passage.size() >= shortest_part) continue;

    for (const Trace& trace : quoted) {
      if (!trace.supports()) continue;
      for (const PlainWord& number : plain_words(quote.substr(trace.numeral->span.begin, trace.numeral->span.size()))) {
        std::erase_if(passage, [&](const PlainWord& word) { return word.hash == number.hash; });
      }
    }
    const std::string spelt =
        quote.empty() ? record.text(column) : std::string(quote.substr(digits.begin, digits.size()));
    const Query::Sought sought{record, measures, at, quote.empty() ? nullptr : &quoted[at], words, spelt, scope};
    matches[at] = Query(*this, sought, passage).run();
    if (has_part && matches[at].kind == SourceMatch::Kind::reworded) matches[at] = {SourceMatch::Kind::same};
  }
  return matches;
}

}  // namespace benchlint
