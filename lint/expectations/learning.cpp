#include "expectations/learning.h"

#include <algorithm>
#include <array>
#include <map>

#include "expectations/evidence.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::expectations {
namespace {

class Learner {
 public:
  Learner(const Collection& collection, const KeyValues& seen, const Schema& schema, bool has_base)
      : collection_(collection), seen_(seen), has_base_(has_base) {
    const std::vector<std::string> words = header_words(seen.key.name());
    learned_.is_code = is_any_listed(words, schema, "code");
    learned_.is_setting = is_any_listed(words, schema, "setting") || is_any_listed(words, schema, "unmeasured");
    is_prose_ = is_any_listed(words, schema, "prose");
    learned_.forms.set();
    std::uint32_t last = 0;
    for_each_sibling([&](const Value& value, const Look& look) {
      learned_.siblings += learned_.siblings == 0 || value.entry != last ? 1 : 0;
      last = value.entry;
      ++counts_[static_cast<std::size_t>(look.form)];
      plain_numbers_ += look.is_number() && look.unit == 0 ? 1 : 0;
    });
  }

  Expectation learn(Date today) && {
    if (learned_.siblings < few_siblings) return std::move(learned_);
    learn_forms();
    if (learned_.usual == Form::number) learn_numbers();
    if (learned_.usual == Form::words && !is_prose_ && !learned_.is_code) learn_names();
    if (learned_.usual == Form::date) learn_dates(today);
    if (learned_.usual == Form::list) learn_length();
    return std::move(learned_);
  }

 private:
  template <class Visit>
  void for_each_sibling(const Visit& visit) const {
    for (std::size_t index = 0; index < seen_.values.size(); ++index) {
      if (collection_.entries[seen_.values[index].entry].age != Age::added)
        visit(seen_.values[index], seen_.looks[index]);
    }
  }

  std::size_t count(Form form) const { return counts_[static_cast<std::size_t>(form)]; }

  // With no base, the values that differ are among those learned from: up to one in nine is taken for a slip.
  bool is_habit(std::size_t differing, std::size_t usual) const {
    return has_base_ ? differing > 0 : differing * enough_siblings > usual;
  }

  void learn_forms() {
    const std::size_t numbers = count(Form::number) + count(Form::quoted_number);
    const std::size_t gaps = count(Form::blank) + count(Form::null) + count(Form::stand_in);
    std::array<std::pair<std::size_t, Form>, 6> rivals{{{numbers, Form::number},
                                                        {count(Form::words), Form::words},
                                                        {count(Form::date), Form::date},
                                                        {count(Form::boolean), Form::boolean},
                                                        {count(Form::list), Form::list},
                                                        {count(Form::object), Form::object}}};
    const auto [most, usual] = *std::ranges::max_element(rivals);
    std::size_t filled = 0;
    for (const std::size_t any : counts_) filled += any;
    filled -= gaps;
    if (most < few_siblings || 2 * most <= filled) return;
    learned_.usual = usual;
    for (std::size_t form = 0; form < form_count; ++form) learned_.forms[form] = is_habit(counts_[form], most);
    learned_.allow(usual);
    learned_.allow(Form::stand_in);
    for (const Form gap : {Form::blank, Form::null}) learned_.allow(gap, is_prose_ || is_habit(gaps, most));
    if (usual == Form::number) {
      learned_.allow(Form::quoted_number, learned_.is_code || is_habit(count(Form::quoted_number), most));
      learned_.allow(Form::garbled, learned_.is_code || (!has_base_ && count(Form::garbled) >= most));
      if (learned_.is_code) learned_.forms.set();
    } else if (usual == Form::words) {
      for (const Form text : {Form::garbled, Form::notation, Form::date, Form::boolean}) learned_.allow(text);
      for (const Form number : {Form::number, Form::quoted_number})
        learned_.allow(number, learned_.is_code || is_prose_ || is_habit(plain_numbers_, most));
    }
  }

  void learn_numbers() {
    std::map<std::uint32_t, std::pair<std::size_t, const Value*>> units;
    std::array<std::size_t, 3> marks{};
    std::size_t numbers = 0;
    std::size_t precise = 0;
    std::size_t negative = 0;
    for_each_sibling([&](const Value& value, const Look& look) {
      if (has_base_ && look.stray != 0 && !contains(learned_.strays, {&look.stray, 1})) learned_.strays += look.stray;
      if (!look.is_number()) return;
      ++numbers;
      ++marks[static_cast<std::size_t>(look.shows)];
      precise += look.digits >= 3 && !look.is_whole() && look.form == Form::number ? 1 : 0;
      negative += look.number < 0 ? 1 : 0;
      auto& [times, example] = units[look.unit];
      if (times++ == 0) example = &value;
    });
    const auto& [unit, use] = *std::ranges::max_element(units, {}, [](const auto& any) { return any.second.first; });
    // Codes such as 3Q2q open with a digit by chance.
    if (3 * use.first < numbers) {
      learned_.is_code = true;
      learned_.forms.set();
    }
    if (!is_habit(numbers - use.first, use.first) && !learned_.is_code) {
      const std::string example = collection_.text(*use.second);
      learned_.unit = unit;
      learned_.unit_text = parse_quantity(trim(example), DecimalMark::unknown).value_or(Quantity()).unit;
    }
    const bool has_points = marks[1] >= marks[2];
    const auto [fewer, more] = std::minmax(marks[1], marks[2]);
    if (more >= few_siblings && !is_habit(fewer, more))
      learned_.mark = has_points ? DecimalMark::point : DecimalMark::comma;
    learned_.is_precise = 2 * precise > numbers;
    if (learned_.unit) learn_range(unit, !is_habit(negative, numbers));
  }

  void learn_range(std::uint32_t unit, bool is_positive) {
    std::vector<double> sizes;
    bool is_whole = true;
    for_each_sibling([&](const Value& /*value*/, const Look& look) {
      if (!look.is_number() || look.unit != unit || look.number == 0) return;
      sizes.push_back(std::abs(look.number));
      is_whole = is_whole && look.is_whole();
    });
    constexpr std::size_t plenty = 32;
    std::unordered_set<double> distinct;
    for (auto size = sizes.begin(); size != sizes.end() && distinct.size() < plenty; ++size) distinct.insert(*size);
    if (distinct.size() < few_siblings) return;
    const auto [least, most] = std::ranges::minmax(sizes);
    // Ranks and row numbers take every value from the first to the last.
    const bool is_counter = is_whole && least <= 2 && most - least < 1.2 * static_cast<double>(sizes.size());
    learned_.varies = !is_counter && distinct.size() >= std::min(plenty, (sizes.size() + 2) / 3);
    if (distinct.size() < enough_siblings || is_counter) return;
    learned_.is_never_negative = is_positive;
    learned_.least = least;
    learned_.most = most;
    if (!has_base_) trim_range(sizes);
  }

  // Leaves out the few values at either end that a tenfold gap parts from the rest.
  void trim_range(std::vector<double>& sizes) {
    constexpr double gap = 10;
    const auto few = static_cast<std::ptrdiff_t>(sizes.size() / (enough_siblings + 1));
    const auto low = sizes.begin() + few;
    const auto high = sizes.end() - few - 1;
    std::nth_element(sizes.begin(), low, sizes.end());
    std::nth_element(low + 1, high, sizes.end());
    if (*learned_.most >= gap * *high) {
      std::sort(high, sizes.end());
      const auto last =
          std::adjacent_find(high, sizes.end(), [](double one, double next) { return next >= gap * one; });
      if (last != sizes.end()) learned_.most = *last;
    }
    if (*learned_.least * gap <= *low) {
      std::sort(sizes.begin(), low + 1, std::greater<>());
      const auto last =
          std::adjacent_find(sizes.begin(), low + 1, [](double one, double next) { return next * gap <= one; });
      if (last != low + 1) learned_.least = *last;
    }
  }

  void learn_names() {
    std::string scratch;
    std::size_t texts = 0;
    std::unordered_map<std::string, std::uint32_t> last_entries;
    for_each_sibling([&](const Value& value, const Look& look) {
      const std::string_view text = look.is_gap() ? "" : trim(collection_.text(value, scratch));
      if (look.is_gap() || text.size() > longest_name || contains(text, "://")) return;
      ++texts;
      const auto [last, is_new] = last_entries.try_emplace(std::string(text), value.entry);
      if (is_new || std::exchange(last->second, value.entry) != value.entry) ++learned_.names[last->first];
    });
    learned_.is_name = 10 * texts >= 9 * count(Form::words);
  }

  // Dates of expiry and of planned runs lie ahead by right.
  void learn_dates(Date today) {
    std::size_t ahead = 0;
    for_each_sibling([&](const Value& /*value*/, const Look& look) {
      ahead += look.form == Form::date && look.number > today.last ? 1 : 0;
    });
    if (2 * ahead < count(Form::date)) learned_.most = today.last;
  }

  void learn_length() {
    std::map<std::size_t, std::size_t> lengths;
    for_each_sibling([&](const Value& value, const Look& look) { lengths[value.length] += look.form == Form::list; });
    const auto [length, times] = *std::ranges::max_element(lengths, {}, [](const auto& any) { return any.second; });
    // A list that has always had one item is as likely to get a second.
    if (length > 1 && !is_habit(count(Form::list) - times, times)) learned_.shortest = learned_.longest = length;
  }

  const Collection& collection_;
  const KeyValues& seen_;
  bool has_base_;
  bool is_prose_ = false;
  std::array<std::size_t, form_count> counts_{};
  std::size_t plain_numbers_ = 0;
  Expectation learned_;
};

}  // namespace

KeyValues look_at(const Collection& collection, const Key& key, const DatasetConfig& options, bool has_unix_times) {
  KeyValues seen{key, collection.values_of(key)};
  seen.looks.resize(seen.values.size());
  const auto look_with = [&](DecimalMark mark) {
    const LookOptions how{options.catalog->general(), mark, options.date_order, has_unix_times};
    for_each_batch(seen.values.size(), [&](Batch batch) {
      std::string scratch;
      for (std::size_t index = batch.begin; index < batch.end; ++index) {
        const Value& value = seen.values[index];
        seen.looks[index] = look_of(collection.text(value, scratch), value.kind, how);
      }
    });
  };
  const bool is_told = options.decimal != DecimalMark::unknown && !collection.parts.front().table->has_keys();
  look_with(is_told ? options.decimal : DecimalMark::point);
  const auto showing = [&](DecimalMark mark) { return std::ranges::count(seen.looks, mark, &Look::shows); };
  if (const auto commas = showing(DecimalMark::comma); !is_told && commas > 0 && commas > showing(DecimalMark::point))
    look_with(DecimalMark::comma);
  return seen;
}

bool names_a_date(const Key& key, const Schema& schema) {
  return has_listed_word(key.name(), schema, "moment");
}

Expectation learn(const Collection& collection, const KeyValues& seen, const Schema& schema, bool has_base,
                  Date today) {
  return Learner(collection, seen, schema, has_base).learn(today);
}

bool holds_results(const Collection& collection, const std::vector<const Key*>& measurements, bool is_any_precise,
                   const Schema& schema) {
  std::size_t siblings = 0;
  std::size_t with_records = 0;
  for (const Part& part : collection.parts) {
    siblings += part.is_changed ? 0 : 1;
    with_records += !part.is_changed && part.has_records ? 1 : 0;
  }
  if (with_records > 0 && 2 * with_records >= siblings) return true;
  // A file with no header has its first row in that place.
  const auto is_number = [](const Key* key) {
    const std::optional<Printed> number = leading_number(key->name(), DecimalMark::point);
    const bool is_blank = trim(std::string_view(key->name()).substr(0, key->name().find(" ("))).empty();
    return is_blank || key->name().starts_with("00") || (number && number->rest.empty() && number->last_place < -1);
  };
  if (std::ranges::all_of(measurements, is_number)) return false;
  const Part& first = collection.parts.front();
  if (is_any_precise && first.tree && collection.noun() == "file") return true;
  const auto speaks_of_results = [&](std::string_view label) { return has_listed_word(label, schema, "result"); };
  return speaks_of_results(first.file->document->path()) ||
         std::ranges::any_of(first.table->headings, speaks_of_results, &Passage::text) ||
         std::ranges::any_of(measurements, speaks_of_results, &Key::path);
}

}  // namespace benchlint::expectations
