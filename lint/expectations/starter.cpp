#include "expectations/starter.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "expectations/breaches.h"
#include "expectations/declared.h"
#include "expectations/evidence.h"
#include "expectations/learned.h"
#include "expectations/learning.h"
#include "text/encoding.h"
#include "text/json_writer.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

struct Proposal {
  DeclaredKey declared;
  std::string seen;  // what the user may want to make a limit
  int rank = 0;      // results first, then names, dates and ids
};

std::string few_names(const Expectation& learned) {
  constexpr std::size_t most = 5;
  if (learned.names.empty() || learned.names.size() > most || learned.siblings < 3 * learned.names.size()) return "";
  std::vector<std::string> names;
  for (const auto& [name, entries] : learned.names) names.push_back(toml_string(name));
  std::ranges::sort(names);
  return printable("choices = [" + join(names, ", ") + "]");
}

std::optional<Proposal> propose(const Collection& collection, const Key& key, const Context& context) {
  using Type = DeclaredKey::Type;
  const Schema& schema = context.options.catalog->general();
  const KeyValues seen = look_at(collection, key, context.options, names_a_date(key, schema));
  const Expectation learned = learn(collection, seen, schema, false, context.today);
  if (2 * learned.siblings <= collection.entries.size() || !is_valid_utf8(key.path())) return std::nullopt;
  Proposal proposal{{.key = key.path(), .required = true}};
  if (learned.usual == Form::number && learned.is_measurement()) {
    proposal.declared.type = Type::number;
    if (learned.is_never_negative) proposal.declared.min = 0;
    if (learned.least) proposal.seen = fmt::format("{} to {}", print_short(*learned.least), print_short(*learned.most));
  } else if (learned.is_name) {
    proposal = {{.key = key.path(), .required = true, .type = Type::text}, few_names(learned), 1};
  } else if (learned.usual == Form::date) {
    proposal = {{.key = key.path(), .required = true, .type = Type::date}, "", 2};
  } else if (learned.is_code && is_among("id", header_words(key.name()))) {
    proposal = {{.key = key.path(), .required = true, .unique = true}, "", 2};
  } else {
    return std::nullopt;
  }
  return proposal;
}

// At most four keys of each rank, the outermost first.
std::vector<Proposal> proposals_for(const Collection& collection, const Context& context) {
  constexpr std::ptrdiff_t most_of_a_rank = 4;
  std::vector<const Key*> keys;
  for (const Key& key : std::span(collection.keys).subspan(1)) keys.push_back(&key);
  std::ranges::stable_sort(keys, {}, [](const Key* key) { return key->steps.size(); });
  std::vector<Proposal> proposals;
  for (const Key* key : keys) {
    const std::optional<Proposal> proposal = propose(collection, *key, context);
    if (proposal && std::ranges::count(proposals, proposal->rank, &Proposal::rank) < most_of_a_rank)
      proposals.push_back(*proposal);
  }
  std::ranges::stable_sort(proposals, {}, &Proposal::rank);
  return proposals;
}

// Takes back what some file does not keep to today.
void keep_what_holds(std::vector<Proposal>& proposals, const std::vector<WrittenFile>& files, const Context& context) {
  DatasetConfig options = context.options;
  for (const Proposal& proposal : proposals) options.expect.push_back(proposal.declared);
  const Context trial(context.dataset, options, context.config, context.tree, context.today, nullptr);
  for (const Breach& breach : check_declared(files, trial).breaches) {
    if (breach.declared == nullptr) continue;
    DeclaredKey& declared = proposals[static_cast<std::size_t>(breach.declared - options.expect.data())].declared;
    if (breach.rule == "missing-field") {
      // One finding stands for all the keys inside one that is missing.
      for (Proposal& inner : proposals) {
        if (inner.declared.key.starts_with(breach.finding.field + ".")) inner.declared.required.reset();
      }
      declared.required.reset();
    } else {
      declared = {.key = declared.key, .required = declared.required};
    }
  }
}

std::string line_of(const Proposal& proposal) {
  const DeclaredKey& declared = proposal.declared;
  std::vector<std::string> parts;
  if (declared.required) parts.emplace_back("required = true");
  if (declared.unique) parts.emplace_back("unique = true");
  if (declared.type) parts.push_back(fmt::format("type = \"{}\"", name_of(*declared.type)));
  if (declared.min) parts.push_back(fmt::format("min = {}", *declared.min));
  if (parts.empty()) return "";
  const bool is_bare =
      !declared.key.empty() && std::ranges::all_of(declared.key, [](char c) { return is_alphanumeric(c) || c == '_'; });
  return fmt::format("{} = {{ {} }}{}\n", is_bare ? declared.key : toml_string(declared.key), join(parts, ", "),
                     proposal.seen.empty() ? "" : "  # today: " + proposal.seen);
}

}  // namespace

// Every escape that the JSON writer uses is TOML's too.
std::string toml_string(std::string_view text) {
  return JsonWriter().value(text).take();
}

std::string starter_expect(Context& context) {
  context.shared<Breaches>();
  const std::vector<WrittenFile> files = written_files(context);
  std::vector<Collection> collections;
  for (std::vector<Part>& family : families_of(files)) collections.emplace_back(std::move(family));
  std::ranges::stable_sort(collections, std::greater<>(), [](const Collection& any) { return any.entries.size(); });
  const auto largest = std::ranges::find_if(collections, [&](const Collection& collection) {
    return collection.entries.size() >= enough_siblings && check_learned(collection, context).holds_results;
  });
  if (largest == collections.end()) return "";
  std::vector<Proposal> proposals = proposals_for(*largest, context);
  keep_what_holds(proposals, files, context);
  std::string lines;
  for (const Proposal& proposal : proposals) lines += line_of(proposal);
  if (lines.empty()) return "";
  return fmt::format(
      "\n# What {} such as those of {} keep to today. A record that breaks it is an error.\n"
      "# Review it, and tighten it with max, choices, pattern or in.\n[dataset.expect]\n{}",
      counted(largest->entries.size(), largest->noun() == "row" ? "row" : "record"),
      printable(largest->parts.front().file->document->path()), lines);
}

}  // namespace benchlint::expectations
