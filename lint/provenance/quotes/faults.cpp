#include "provenance/quotes/faults.h"

#include "values/slip.h"

namespace benchlint {
namespace {

using Says = Measure::Label;

// A number with a fitting unit and no label is taken for the same measurement when it is this near.
constexpr double widest_difference = 3;

class FaultFinder {
 public:
  FaultFinder(const Alignment& alignment, std::size_t index)
      : all_(alignment),
        measure_(alignment.measures[index]),
        own_(alignment.traces[index]),
        number_(measure_.column().number(alignment.record.row)),
        size_(std::abs(number_.value)) {}

  Trace find() const {
    Trace best;
    for (const Mention& mention : all_.mentions) {
      if (mention.is_spread || mention.is_percent || mention.in_name || is_taken(mention)) continue;
      const Trace fault = judge(mention);
      if (fault.is_fault() && (!best.is_fault() || rank(fault) > rank(best))) best = fault;
    }
    return best;
  }

  // Whether the text stops inside the number, which the record gives in full.
  bool is_cut_off(const Mention& mention) const {
    if (&mention != &all_.mentions.back()) return false;
    const std::string_view rest = all_.text.substr(mention.usual.span.end);
    if (rest.find_first_not_of(".,…") != std::string_view::npos) return false;
    const std::string digits =
        replace_all(all_.text.substr(mention.usual.span.begin, mention.usual.span.size()), ",", "");
    const std::string whole = print_at(size_ / measure_.bare_factor(), number_.last_place);
    return whole.starts_with(digits) && whole.find_first_not_of("0.", digits.size()) != std::string::npos &&
           (digits.size() >= 2 || rest == "." || measure_.label(mention, mention.labels) == Says::own);
  }

 private:
  // The same digits make the best explanation, and after them the nearest number.
  std::tuple<bool, bool, double> rank(const Trace& fault) const {
    return {fault.is_certain, fault.kind != Trace::Kind::differs, -times_apart(fault.value, size_)};
  }

  bool is_taken(const Mention& mention) const {
    return std::any_of(all_.traces.begin(), all_.traces.end(),
                       [&](const Trace& trace) { return trace.mention == &mention && trace.supports(); });
  }

  bool is_alone() const {
    return std::none_of(all_.traces.begin(), all_.traces.end(), [](const Trace& trace) { return trace.supports(); });
  }

  Trace fault(Trace::Kind kind, const Mention& mention, double value, bool is_certain = true) const {
    return {kind, Measure::Support::none, is_certain, &mention, &mention.usual, value};
  }

  Trace judge(const Mention& mention) const {
    const Says says = mention.labels == 0 ? Says::none : measure_.label(mention, mention.labels);
    if (own_.mention == &mention && own_.support == Measure::Support::none) return mislabelled(mention);
    if (says != Says::other && is_cut_off(mention)) {
      return fault(Trace::Kind::cut_off, mention, 0, own_.mention != &mention || says == Says::own || is_alone());
    }
    const Unit* unit = mention.firm_unit();
    if (unit != nullptr && says != Says::other && has_same_digits(mention)) return in_wrong_unit(mention, says);
    const double into = mention.unit != nullptr ? measure_.factor(*mention.unit) : measure_.bare_factor();
    if (says == Says::other) {
      const bool is_telling = into != 0 && (unit != nullptr || mention.usual.has_fraction || is_alone());
      return is_telling && measure_.reading(mention, number_, into) != nullptr ? mislabelled(mention) : Trace{};
    }
    if (own_.support == Measure::Support::faint && mention.unit == nullptr) return {};
    if (into != 0) return differing(mention, says, into);
    return unit != nullptr && measure_.converts(*unit) ? differing_reciprocal(mention, says) : Trace{};
  }

  bool has_same_digits(const Mention& mention) const {
    return measure_.reading(mention, number_, measure_.bare_factor()) != nullptr;
  }

  Trace in_wrong_unit(const Mention& mention, Says says) const {
    const double into = measure_.factor(*mention.unit);
    const bool is_related = into != 0 || measure_.converts(*mention.unit);
    const bool is_long = mention.usual.digits >= 3 && (is_related || mention.usual.has_fraction);
    const bool is_exact = mention.usual.step * measure_.bare_factor() < 3 * number_.rounding;
    if (!is_alone() && !(is_related && says == Says::own) && !(is_long && is_exact) &&
        !(is_related && is_exact && mention.usual.has_fraction)) {
      return {};
    }
    return fault(Trace::Kind::wrong_unit, mention,
                 into != 0 ? mention.usual.value * into : measure_.inverted(mention).value_or(0));
  }

  // With the value that the text does give the field, where it labels one.
  Trace mislabelled(const Mention& mention) const {
    for (const Mention& rival : all_.mentions) {
      if (rival.unit != mention.unit || rival.is_spread) continue;
      if (measure_.label(rival, rival.labels | rival.hints) != Says::own ||
          rival.usual.has_fraction < (rival.unit == nullptr))
        continue;
      const double into = rival.unit != nullptr ? measure_.factor(*rival.unit) : measure_.bare_factor();
      return fault(Trace::Kind::wrong_label, mention, rival.usual.value * into);
    }
    return fault(Trace::Kind::wrong_label, mention, 0);
  }

  // A label settles it, unless the number may be a length or a total: "pp 512", "decode: 4000 ms".
  bool is_named_outright(const Mention& mention, Says says) const {
    if (says != Says::own) return false;
    if (mention.unit == nullptr) return mention.usual.has_fraction || measure_.ratio().above == nullptr;
    const LabelSet rivals = mention.labels & ~measure_.terms().measured_in(*mention.unit);
    return mention.unit->quantity == measure_.field().unit.quantity || rivals == 0;
  }

  // Whether the record has another measurement that such a number is more like.
  bool is_nearer_another(const Mention& mention, double value) const {
    return std::any_of(all_.measures.begin(), all_.measures.end(), [&](const Measure& other) {
      const Number& number = other.column().number(all_.record.row);
      const double into = other.factor(*mention.unit);
      return &other != &measure_ && number.is_readable() && into != 0 &&
             times_apart(mention.usual.value * into, number.value) < times_apart(value, size_);
    });
  }

  Trace differing(const Mention& mention, Says says, double into) const {
    const Field& field = measure_.field();
    const bool is_bare = mention.unit == nullptr || field.unit.name.empty();
    if (is_bare && says == Says::none && field.supporting) return {};
    const double value = mention.usual.value * into;
    if (mention.is_floor ? value < size_ : mention.is_ceiling && value > size_) {
      const bool is_about_it = says == Says::own || (!is_bare && measure_.owns_unit());
      return is_about_it ? fault(Trace::Kind::only_bound, mention, 0, false) : Trace{};
    }
    const std::size_t slip =
        digits_of_slip(value, size_, std::max<double>(mention.usual.step * into, 2 * number_.rounding));
    const bool is_slip =
        slip >= 3 && (mention.usual.has_fraction || !is_bare || says == Says::own || is_grouped(mention));
    if ((mention.labels & aside_label) != 0 || !field.statistic.empty()) {
      return is_slip && mention.usual.has_fraction ? fault(Trace::Kind::differs, mention, value, false) : Trace{};
    }
    if (is_named_outright(mention, says)) return fault(Trace::Kind::differs, mention, value);
    if (measure_.label(mention, mention.labels | mention.hints) == Says::other) return {};
    if (is_slip) return fault(Trace::Kind::differs, mention, value, !field.supporting || says == Says::own || slip > 3);
    if (is_bare || mention.unit->quantity != field.unit.quantity || is_nearer_another(mention, value)) return {};
    const bool is_near = times_apart(value, size_) <= widest_difference;
    if (measure_.label(mention, mention.hints) == Says::own && is_near)
      return fault(Trace::Kind::differs, mention, value);
    if (!measure_.owns_unit() || mention.unit_in_doubt || (!is_near && slip < 2 && !is_alone())) return {};
    return fault(Trace::Kind::differs, mention, value, !field.supporting);
  }

  bool is_grouped(const Mention& mention) const {
    return mention.usual.span.size() > mention.usual.digits && mention.usual.step == 1;
  }

  // Likely only: under load, a rate need not be the reciprocal of a time.
  Trace differing_reciprocal(const Mention& mention, Says says) const {
    const std::optional<double> value = measure_.inverted(mention);
    if (!value || (mention.labels & aside_label) != 0 || !is_alone() || (says != Says::own && mention.labels != 0))
      return {};
    return fault(Trace::Kind::differs, mention, *value, false);
  }

  const Alignment& all_;
  const Measure& measure_;
  const Trace& own_;
  const Number& number_;
  double size_;
};

}  // namespace

Trace find_fault(const Alignment& alignment, std::size_t measure) {
  return FaultFinder(alignment, measure).find();
}

bool is_cut_at_point(const Alignment& alignment, std::size_t measure) {
  const Mention& mention = *alignment.traces[measure].mention;
  return !mention.usual.has_fraction && mention.usual.span.end + 1 == alignment.text.size() && !mention.is_rough &&
         FaultFinder(alignment, measure).is_cut_off(mention);
}

}  // namespace benchlint
