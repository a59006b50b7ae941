#include "provenance/registry.h"

#include <fmt/core.h>

#include "provenance/citations.h"
#include "provenance/json_values.h"
#include "system/failure.h"
#include "text/strings.h"
#include "values/link.h"

namespace benchlint {
namespace {

[[noreturn]] void refuse_registry(const Document& document, std::uint32_t offset, std::string_view cause) {
  throw Failure(fmt::format("{}:{}: {}", document.path(), document.line(offset), cause));
}

Registry::Member* member_named(Registry::Entry& entry, std::string_view key) {
  if (key == "name") return &entry.name;
  if (key == "url") return &entry.url;
  if (key == "date") return &entry.date;
  return key == "retrieved" ? &entry.retrieved : nullptr;
}

}  // namespace

Registry::Registry(Context& context) {
  const std::string& path = context.options.registry;
  if (path.empty() || context.dataset.sheets.empty()) return;
  // A revision may be older than its registry.
  if (&context.tree != &disk() && context.tree.kind(path) == Tree::Entry::missing) return;
  if (context.tree.kind(path) != Tree::Entry::file) {
    throw Failure(fmt::format("{}: the registry {} is not a file that exists", context.config.path, path));
  }
  is_in_use_ = true;
  read(context.attach(std::make_unique<Document>(path, context.tree.read(path))));
  const SourceFiles files(context.tree, path, context.config.folder);
  const Schema& schema = *context.dataset.sheets.front()->schema;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    entry.link = read_link(entry.url.text, schema, files);
    urls_.try_emplace(normal_link(address_of(entry.url.text)), index);
    names_.try_emplace(case_folded(entry.name.text), index);
    names_.try_emplace(case_folded(entry.key), index);
  }
  urls_.erase("");
  names_.erase("");
}

void Registry::read(const Document& document) {
  constexpr std::string_view shape = R"(the registry must map each key to {"name": ..., "url": ..., "retrieved": ...})";
  int depth = 0;
  const auto visit = [&](const JsonStep& step) {
    const Place place{&document, step.span};
    if (step.kind == JsonStep::Kind::end) {
      --depth;
    } else if (depth == 1 && step.kind == JsonStep::Kind::object) {
      const Member absent{"", place};
      entries_.push_back({std::string(step.key), absent, absent, absent, absent});
    } else if (depth == 1) {
      if (!step.key.starts_with('$')) refuse_registry(document, step.span.begin, shape);
    } else if (depth == 2 && !entries_.empty()) {
      Member* member = member_named(entries_.back(), step.key);
      const bool is_null = step.kind == JsonStep::Kind::other && step.text == "null";
      if (member != nullptr) *member = {is_null ? "" : std::string(trim(step.text)), place};
    }
    if (step.kind == JsonStep::Kind::object || step.kind == JsonStep::Kind::array) ++depth;
  };
  if (const auto fault = walk_json(document, document.span_of(document.text()), visit)) {
    refuse_registry(document, *fault, "the registry is not valid JSON, at or just after this line");
  }
}

const Registry::Entry* Registry::by_url(std::string_view address) const {
  std::string prefix = normal_link(address);
  for (;;) {
    if (const auto found = urls_.find(prefix); found != urls_.end()) return &entries_[found->second];
    const std::size_t cut = prefix.find_last_of("/?&");
    if (cut == std::string::npos) return nullptr;
    prefix.resize(cut);
  }
}

const Registry::Entry* Registry::by_name(std::string_view name) const {
  const auto found = names_.find(case_folded(name));
  return found == names_.end() ? nullptr : &entries_[found->second];
}

Finding Registry::finding_at(const Entry& entry, const Member& member, std::string_view field) {
  Finding finding = benchlint::finding_at(member.place, fmt::format("{}\n{}\n{}", entry.key, field, member.text));
  finding.field = field;
  return finding;
}

}  // namespace benchlint
