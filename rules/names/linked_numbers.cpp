// A checkpoint, a config or a log is often named after its row: "aster50_ep200.pth". The rows that agree with their
// links show which number of a link goes with which column, so no word for epochs or sizes is needed.
#include "rules/names/linked_numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "engine/doubts.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/words.h"

namespace benchlint::names {
namespace {

// The letters on either side of a number, which say what it is: "ep" and "" for "ep200".
using Affix = std::pair<std::string, std::string>;
using Numbers = std::map<Affix, std::set<double>>;

// Runs of letters and digits with one number in them. A hash has several.
Numbers numbers_in(std::string_view text) {
  static const Pattern word(R"([A-Za-z0-9]+(?:\.\d[A-Za-z0-9]*)?)");
  static const Pattern one_number(R"(^([a-z]*)(\d+(?:\.\d+)?)([a-z]*)$)");
  Numbers numbers;
  for (auto found = word.search(text); !found.empty();
       found = word.search(text, static_cast<std::size_t>(found[0].data() - text.data()) + found[0].size())) {
    const std::string run = lower(found[0]);
    const std::vector<std::string_view> parts = one_number.search(run);
    if (parts.empty()) continue;
    const double value = leading_number(parts[2], DecimalMark::point).value_or(Printed()).value;
    numbers[{std::string(parts[1]), std::string(parts[3])}].insert(parts[3] == "k" ? 1000 * value : value);
  }
  return numbers;
}

// The same for a link, in which "aster3-6" may also be the "Aster 3.6" or "aster36" of a label.
Numbers numbers_in_link(std::string_view name) {
  constexpr std::size_t reach = 200;
  Numbers numbers = numbers_in(name);
  for (std::size_t at = 1; at + 1 < std::min(name.size(), reach); ++at) {
    const bool is_joint = is_digit(name[at - 1]) && contains("-_.", name.substr(at, 1)) && is_digit(name[at + 1]) &&
                          (at + 2 == name.size() || !is_alphanumeric(name[at + 2]));
    if (!is_joint) continue;
    for (const char* joint : {".", ""}) {
      for (auto& [affix, values] : numbers_in(std::string(name.substr(0, at + 2)).replace(at, 1, joint)))
        numbers[affix].merge(values);
    }
  }
  return numbers;
}

// The last two parts of its path. Those before them name the project.
std::string_view name_in(std::string_view link) {
  link = link.substr(0, link.find_first_of("?#"));
  const std::size_t last = link.rfind('/');
  return last == std::string_view::npos || last == 0 ? link : link.substr(link.rfind('/', last - 1) + 1);
}

// One kind of number in a column of labels, against one kind in a column of links.
struct Tie {
  const Column* label;
  Affix in_label;
  const Column* link;
  Affix in_link;

  auto operator<=>(const Tie&) const = default;
};

struct Tally {
  std::vector<Record> agreeing;
  std::set<double> agreed_values;
  std::vector<std::pair<Record, double>> differing;  // with the link's number
};

// A bare number may be anything in a link, and a name's number must stand by the same letters, or by their start.
bool could_be_tied(const Affix& in_label, const Affix& in_link) {
  if (in_link == Affix()) return false;
  return in_label == Affix() || (in_label.second == in_link.second && in_label.first.starts_with(in_link.first) &&
                                 in_label.first.empty() == in_link.first.empty());
}

void tally_row(Record record, const Column& link, std::map<Tie, Tally>& tallies) {
  const Numbers linked = numbers_in_link(name_in(record.sheet->table.link(record.cell(link))));
  for (const Column* label : record.sheet->configuration) {
    if (label->implied || linked.empty()) continue;
    const std::string text = record.text(*label);
    for (const auto& [in_label, own] : numbers_in(text)) {
      if (own.size() > 1 || (in_label == Affix() && !all_digits(text))) continue;
      for (const auto& [in_link, theirs] : linked) {
        if (!could_be_tied(in_label, in_link)) continue;
        Tally& tally = tallies[{label, in_label, &link, in_link}];
        if (!theirs.contains(*own.begin())) {
          tally.differing.emplace_back(record, *theirs.begin());
          continue;
        }
        tally.agreeing.push_back(record);
        tally.agreed_values.insert(*own.begin());
      }
    }
  }
}

// One agreement of a bare number may be chance, as 100 epochs and "imagenet100" are. It counts where the link's letters
// are the start of a word of the header, as "ep" is of "epochs", or give thousands.
bool is_kept(const Tie& tie, const Tally& tally) {
  if (tally.agreeing.empty() || tally.differing.size() > tally.agreeing.size()) return false;
  if (tie.in_label != Affix() || tally.agreed_values.size() > 2) return true;
  const std::string letters = tie.in_link.first + tie.in_link.second;
  const auto starts_with_them = [&](const std::string& word) { return word.starts_with(letters); };
  return letters == "k" ||
         std::ranges::any_of(header_words(tally.agreeing.front().sheet->header(*tie.label)), starts_with_them);
}

Finding finding_for(const Tie& tie, const Tally& tally, Record record, double linked) {
  const Sheet& sheet = *record.sheet;
  const std::string named =
      tie.in_link.first + print_short(tie.in_link.second == "k" ? linked / 1000 : linked, 9) + tie.in_link.second;
  Finding finding = finding_at(record, *tie.label);
  finding.fold = Finding::Fold::never;
  finding.message =
      fmt::format("{} is {}, but the row's link names {}; in {} the two agree", in_quotes(sheet.header(*tie.label)),
                  record.text(*tie.label), in_quotes(named), counted(tally.agreeing.size(), "other row"));
  finding.label = "the link says " + named;
  finding.help = "the row may have been copied and half edited; correct the label or the link";
  finding.score = 0.6;
  finding.doubts.add(Doubt::few_witnesses,
                     tally.agreeing.size() < 3 || tally.agreeing.size() == tally.differing.size());
  finding.related.push_back({record.place(*tie.link), std::string(name_in(sheet.table.link(record.cell(*tie.link))))});
  return finding;
}

}  // namespace

bool check_linked_numbers(const Sheet& sheet, Context& context) {
  if (sheet.table.stored.empty()) return false;
  std::map<Tie, Tally> tallies;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    // The records of a wide row share its labels and links.
    if (sheet.is_mirrored(row) || (row > 0 && sheet.table.rows[row] == sheet.table.rows[row - 1])) continue;
    for (const Column& link : sheet.columns) {
      if (!link.implied && !sheet.table.link(sheet[row].cell(link)).empty()) tally_row(sheet[row], link, tallies);
    }
  }
  std::erase_if(tallies, [](const auto& entry) { return !is_kept(entry.first, entry.second); });
  // A number that the same link bears out in another place is not in doubt.
  std::set<std::tuple<std::uint32_t, const Column*, Affix, const Column*>> borne_out;
  for (const auto& [tie, tally] : tallies) {
    for (const Record record : tally.agreeing) borne_out.emplace(record.row, tie.label, tie.in_label, tie.link);
  }
  std::map<std::uint32_t, Finding> by_row;
  for (const auto& [tie, tally] : tallies) {
    for (const auto& [record, linked] : tally.differing) {
      if (borne_out.contains({record.row, tie.label, tie.in_label, tie.link})) continue;
      const auto [known, is_new] = by_row.try_emplace(record.row, finding_for(tie, tally, record, linked));
      if (!is_new && !known->second.doubts.empty()) known->second = finding_for(tie, tally, record, linked);
    }
  }
  for (auto& [row, finding] : by_row) context.report(std::move(finding));
  return !by_row.empty();
}

}  // namespace benchlint::names
