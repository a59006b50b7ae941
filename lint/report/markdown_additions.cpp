#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "report/additions.h"
#include "report/markdown.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::size_t usual_additions = 10;
constexpr std::size_t all_additions = 200;
constexpr std::size_t numbers_in_a_table = 5;
constexpr std::size_t headers_in_a_sentence = 8;
constexpr std::size_t differences_in_a_cell = 3;

std::string short_markdown(std::string_view raw) {
  constexpr std::size_t most_code_points = 48;
  return as_markdown_text(shortened(raw, most_code_points));
}

// "a, b and 3 more".
std::string first_few(std::vector<std::string> items, std::size_t most) {
  if (const std::size_t all = items.size(); all > most) {
    items.resize(most);
    items.push_back(grouped(all - most) + " more");
  }
  return listed(items);
}

std::string finding_cell(const Addition::Number& number) {
  return number.finding == nullptr
             ? ""
             : fmt::format("**{}** `{}`", name_of(number.finding->severity), number.finding->rule->id);
}

std::string addition_table(const Addition& addition, std::span<const Addition::Number> numbers) {
  using Entry = const Addition::Number&;
  std::string text;
  // A row with nothing to say of any number is left out.
  const auto add_row = [&](std::string_view title, std::string_view set_up, const auto& cell_of) {
    std::vector<std::string> cells;
    for (Entry number : numbers) cells.emplace_back(cell_of(number));
    if (!text.empty() && std::ranges::all_of(cells, [](const std::string& cell) { return cell.empty(); })) return;
    if (addition.has_set_up) cells.emplace(cells.begin(), set_up);
    text += fmt::format("| {} | {} |\n", title, join(cells, " | "));
  };
  add_row("Record", "Set-up", [](Entry one) { return short_markdown(one.header); });
  add_row("---", "---", [](Entry) { return "--:"; });
  add_row("**Added**", "", [](Entry one) { return "<b>" + short_markdown(one.text) + "</b>"; });
  for (std::size_t index = 0; index < addition.peers.size(); ++index) {
    const Addition::Peer& peer = addition.peers[index];
    std::vector<std::string> differences;
    for (const std::string& difference : peer.differences) differences.push_back(short_markdown(difference));
    add_row(as_markdown_place(peer.place),
            differences.empty() ? "the same" : first_few(differences, differences_in_a_cell),
            [&](Entry one) { return short_markdown(one.of_peers[index]); });
  }
  add_row("Earlier records", "", [](Entry one) { return short_markdown(one.range); });
  add_row("Ceiling", as_markdown_text(addition.ceiling_sum), [](Entry one) { return short_markdown(one.ceiling); });
  add_row("Checked by", "",
          [](Entry one) { return one.checked_by.empty() ? "**nothing**" : join(one.checked_by, ", "); });
  add_row("Found", "", finding_cell);
  return text;
}

std::string untabled_sentence(std::span<const Addition::Number> numbers) {
  std::vector<std::string> unchecked;
  for (const Addition::Number& number : numbers) {
    if (number.checked_by.empty())
      unchecked.push_back(fmt::format("{} ({})", short_markdown(number.header), short_markdown(number.text)));
  }
  return fmt::format("It has {}{}.", counted(numbers.size(), "more number"),
                     unchecked.empty() ? ", and none is unchecked"
                                       : ". Nothing could check " + first_few(unchecked, headers_in_a_sentence));
}

std::string addition_block(const Addition& addition) {
  std::string text = fmt::format("\n#### {}{}{}\n\n", as_markdown_place(addition.place),
                                 addition.title.empty() ? "" : " · ", as_markdown_text(addition.title));
  if (addition.numbers.empty()) return text + "It has no number among its results.\n";
  const std::span<const Addition::Number> numbers = addition.numbers;
  const std::size_t tabled = std::min(numbers.size(), numbers_in_a_table);
  text += addition_table(addition, numbers.first(tabled));
  std::vector<std::string> sentences;
  if (addition.has_set_up && addition.peers.empty()) sentences.emplace_back("No earlier record measures the same.");
  if (tabled < numbers.size()) sentences.push_back(untabled_sentence(numbers.subspan(tabled)));
  return sentences.empty() ? text : text + '\n' + join(sentences, " ") + '\n';
}

std::string unchecked_sentence(const Additions& additions) {
  std::vector<std::pair<std::string, std::size_t>> columns(additions.unchecked.begin(), additions.unchecked.end());
  std::ranges::stable_sort(columns, std::greater(), &std::pair<std::string, std::size_t>::second);
  std::size_t unchecked = 0;
  std::vector<std::string> parts;
  for (const auto& [header, count] : columns) {
    unchecked += count;
    parts.push_back(fmt::format("{} in \"{}\"", grouped(count), short_markdown(header)));
  }
  const std::string all = counted(additions.numbers, "added number");
  if (unchecked == 0) return fmt::format("Cross-checked {} of {}.", grouped(additions.numbers), all);
  return fmt::format("**Nothing could check {} of {}** beyond type and size: {}. Compare {} with the source.",
                     grouped(unchecked), all, first_few(parts, headers_in_a_sentence), unchecked == 1 ? "it" : "them");
}

}  // namespace

std::string markdown_additions(const Report& report, bool all, std::size_t room) {
  const Additions additions = additions_of(report, all ? all_additions : usual_additions);
  if (additions.records == 0) return "";
  std::string text = fmt::format("\n### Added: {} in {}\n\n{}\n", counted(additions.records, "record"),
                                 counted(additions.files, "file"), unchecked_sentence(additions));
  std::size_t left_out = additions.records;
  for (const Addition& addition : additions.shown) {
    const std::string block = addition_block(addition);
    if (text.size() + block.size() > room) break;
    text += block;
    --left_out;
  }
  if (left_out == 0) return text;
  return text + fmt::format("\nThis leaves out {}, whose numbers are counted above.{}\n",
                            counted(left_out, "added record"),
                            all ? "" : fmt::format(" `--all` shows up to {}.", all_additions));
}

}  // namespace benchlint
