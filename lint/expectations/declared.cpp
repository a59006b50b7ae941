#include "expectations/declared.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "expectations/file_checks.h"
#include "expectations/key_paths.h"
#include "expectations/learning.h"
#include "expectations/references.h"
#include "expectations/value_checks.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

Expectation expectation_of(const DeclaredKey& declared) {
  using Type = DeclaredKey::Type;
  Expectation expected{.declared = &declared,
                       .least = declared.above ? declared.above : declared.min,
                       .most = declared.max,
                       .excludes_least = declared.above.has_value(),
                       .shortest = declared.min_length,
                       .longest = declared.max_length};
  if (declared.earliest) expected.least = declared.earliest->first;
  if (declared.latest) expected.most = declared.latest->last;
  if (declared.type) {
    // In the order of Type.
    constexpr std::array usual{Form::number, Form::number, Form::words, Form::boolean,
                               Form::date,   Form::list,   Form::object};
    expected.usual = usual[static_cast<std::size_t>(*declared.type)];
    expected.allow(*expected.usual);
    expected.is_whole = declared.type == Type::integer;
    if (expected.usual == Form::number) expected.unit = 0;
    for (const Form form : {Form::stand_in, Form::quoted_number, Form::garbled, Form::notation, Form::date}) {
      if (declared.type == Type::text) expected.allow(form);
    }
  } else {
    expected.forms.set();
  }
  for (const Form gap : {Form::blank, Form::null}) expected.allow(gap, declared.required != true);
  return expected;
}

// Whether a file is held against `expect`. A page has other tables too, and a licence or a script none.
bool is_meant(const Part& part, const std::vector<DeclaredKey>& expect) {
  if (part.tree || !traits_of(part.file->format).is_page) return true;
  const auto is_header = [&](const DeclaredKey& declared) {
    return std::ranges::find(part.table->columns, declared.key, &TableColumn::header) != part.table->columns.end();
  };
  const auto headers = std::ranges::count_if(expect, is_header);
  return headers > 0 && (2 * headers > std::ssize(expect) || part.has_records);
}

class DeclaredChecker {
 public:
  DeclaredChecker(const Context& context, DeclaredChecks& checks) : context_(context), checks_(checks) {}

  void check(const Collection& collection) {
    collection_ = &collection;
    missing_.clear();
    for (const Key& key : collection.keys) paths_.insert(key.path());
    const bool is_one_list = collection.parts.front().tree && !collection.parts.front().is_whole_file();
    expect_ = {};
    for (const DeclaredKey& declared : context_.options.expect) {
      const bool has_outer_star = is_one_list && declared.key.starts_with("*.");
      expect_.emplace_back(std::string_view(declared.key).substr(has_outer_star ? 2 : 0), &declared);
    }
    if (context_.options.closed) check_closed(collection.keys.front());
    for (const auto& [path, declared] : expect_) {
      if (path == path_key || path == bytes_key) continue;
      if (declared->required.value_or(false)) check_present(collection.keys.front(), path, *declared);
      for (const Key& key : collection.keys) {
        if (is_path_of(path, key)) check_key(key, *declared);
      }
    }
  }

  // A file's path and size are checked as if they were the cells of a table at its start.
  void check_file(const DataFile& file) {
    for (const DeclaredKey& declared : context_.options.expect) {
      if (declared.key != path_key && declared.key != bytes_key) continue;
      const Document& document = *file.document;
      Table table{.document = &document};
      const Span start = first_line_of(document, Span::between(0, document.text().size()));
      const std::string text = declared.key == path_key ? path_within(context_.config.folder, document.path())
                                                        : std::to_string(document.bytes().view().size());
      table.columns.push_back({declared.key, start});
      append_row(table, start, std::array{table.store({text, start})});
      const Collection collection({Part{.file = &file, .table = &table, .entries = {Entry()}}});
      collection_ = &collection;
      check_key(collection.keys.back(), declared);
      with_keys_.erase(&table);
    }
  }

  bool has_seen_keys_in(const Part& part) const { return with_keys_.contains(part.table); }

  void add_notices() {
    for (const DeclaredKey& declared : context_.options.expect) {
      if (used_.contains(&declared) || paths_.empty()) continue;
      const std::string hint = did_you_mean(declared.key, {paths_.begin(), paths_.end()});
      checks_.notices.push_back(fmt::format("{}:{}: {} under `expect` matches no key of the files checked{}",
                                            context_.config.path, declared.line, in_quotes(declared.key),
                                            hint.empty() ? "." : hint));
    }
  }

 private:
  void add(Breach breach, const DeclaredKey* declared) {
    breach.declared = declared;
    breach.finding.fold = Finding::Fold::never;
    checks_.breaches.push_back(std::move(breach));
  }

  void check_key(const Key& key, const DeclaredKey& declared) {
    used_.insert(&declared);
    const KeyValues seen = look_at(*collection_, key, context_.options, declared.type == DeclaredKey::Type::date);
    for (const Value& value : seen.values) with_keys_.insert(&collection_->table_of(value));
    Expectation expected = expectation_of(declared);
    if (declared.in) {
      // The base may not have the file yet.
      if (context_.tree.kind(path_from(context_.config.folder, declared.in->file)) != Tree::Entry::file) return;
      if (!references_.contains(&declared)) references_[&declared] = referenced_values(declared, context_);
      expected.references = &references_[&declared];
    }
    for (Breach& breach : check_values(*collection_, seen, expected, false)) add(std::move(breach), &declared);
    if (declared.unique) check_unique(seen, declared);
  }

  // Of two with one value, the one that a change brought is blamed.
  void check_unique(const KeyValues& seen, const DeclaredKey& declared) {
    for (const Age age : {Age::kept, Age::added}) {
      for (std::size_t index = 0; index < seen.values.size(); ++index) {
        const Value& value = seen.values[index];
        if (collection_->entries[value.entry].age != age || seen.looks[index].form <= Form::null) continue;
        const auto [first, is_new] =
            firsts_[&declared].try_emplace(collection_->text(value), collection_->place(value));
        if (is_new) continue;
        Breach breach = breach_at(*collection_, seen.key, value, "duplicate-id", "unique");
        const Place other = first->second;
        breach.finding.message = fmt::format("{} must be unique, but {} is also at {}", in_quotes(seen.key.name()),
                                             in_quotes(first->first), other.document->place_name(other.span.begin));
        breach.finding.help = "give it a value of its own";
        breach.finding.related.push_back({other, "the same value"});
        add(std::move(breach), &declared);
      }
    }
  }

  bool is_optional(const Key& key) const {
    return std::ranges::any_of(expect_, [&](const auto& entry) {
      return !entry.second->required.value_or(true) && is_path_of(entry.first, key);
    });
  }

  // Follows a path down from a key, and reports each holder on the way that lacks the next step.
  void check_present(const Key& parent, std::string_view path, const DeclaredKey& declared) {
    const std::vector<Value> holders = collection_->values_of(parent);
    std::vector<bool> has_step(holders.size());
    const bool is_any = path == "*" || path.starts_with("*.");
    Key absent{.steps = parent.steps};
    absent.steps.emplace_back(collection_->parts.front().tree ? path.substr(0, path.find('.')) : path);
    const Key* next = &absent;
    for (const std::uint32_t child : parent.children) {
      const Key& key = collection_->keys[child];
      const std::optional<std::string_view> rest = after_step(path, key.steps.back());
      if (!rest) continue;
      next = &key;
      for (const Value& value : collection_->values_of(key)) has_step[value.holder] = true;
      if (!rest->empty()) check_present(key, *rest, declared);
    }
    if (is_any || is_optional(*next)) return;
    for (std::size_t index = 0; index < holders.size(); ++index) {
      const Value& holder = holders[index];
      const bool is_left_out = holder.kind == WrittenKind::null && is_optional(parent);
      if (has_step[index] || is_left_out || collection_->entries[holder.entry].age == Age::removed) continue;
      const Table& table = collection_->table_of(holder);
      const Span span =
          table.has_keys() ? first_line_of(*table.document, {holder.key.begin, holder.span.end}) : table.header_span;
      if (!missing_.emplace(table.document, span.begin, next->path()).second ||
          misspelt_.contains({holder.entry, next->path()}))
        continue;
      Breach breach =
          breach_at(*collection_, holder.entry, {table.document, span}, "missing-field", next->path(), "required");
      breach.finding.message = fmt::format("{} is missing, but it is required", in_quotes(next->path()));
      breach.finding.help = "add it";
      add(std::move(breach), &declared);
    }
  }

  // What lies inside a listed key is open, unless something inside it is listed too.
  void check_closed(const Key& parent) {
    for (const std::uint32_t child : parent.children) {
      const Key& key = collection_->keys[child];
      if (std::ranges::any_of(expect_, [&](const auto& entry) { return leads_into(entry.first, key); })) {
        check_closed(key);
      } else if (std::ranges::none_of(expect_, [&](const auto& entry) { return is_path_of(entry.first, key); })) {
        report_unlisted(key, parent);
      }
    }
  }

  void report_unlisted(const Key& key, const Key& parent) {
    std::vector<std::string> listed;
    for (const auto& [path, declared] : expect_) {
      std::optional<std::string_view> rest = path;
      for (const std::string& step : parent.steps) rest = rest ? after_step(*rest, step) : rest;
      if (rest && !rest->empty()) listed.emplace_back(key.columns.empty() ? rest->substr(0, rest->find('.')) : *rest);
    }
    const auto meant = std::ranges::find_if(
        listed, [&](const std::string& name) { return typo_between(key.name(), name) != Typo::none; });
    Key right{.steps = parent.steps};
    right.steps.push_back(meant == listed.end() ? "" : *meant);
    std::set<std::pair<const Document*, std::uint32_t>> reported;
    for (const Value& value : collection_->values_of(key)) {
      const Place place{collection_->table_of(value).document, value.key};
      misspelt_.emplace(value.entry, right.path());
      if (collection_->entries[value.entry].age == Age::removed ||
          !reported.emplace(place.document, place.span.begin).second)
        continue;
      Breach breach = breach_at(*collection_, value.entry, place, "unknown-key", key.path(), "closed");
      breach.finding.message = fmt::format("{} is not among the keys that the dataset lists{}", in_quotes(key.path()),
                                           did_you_mean(key.name(), listed));
      breach.finding.help = "remove it, or list it under `expect` in " + context_.config.path;
      if (meant != listed.end()) breach.finding.fix = Fix{.text = *meant, .place = place};
      add(std::move(breach), nullptr);
    }
  }

  const Context& context_;
  DeclaredChecks& checks_;
  const Collection* collection_ = nullptr;
  std::vector<std::pair<std::string_view, const DeclaredKey*>> expect_;  // with their paths from an entry
  std::set<const DeclaredKey*> used_;
  std::set<const Table*> with_keys_;
  std::set<std::string> paths_;
  std::set<std::tuple<const Document*, std::uint32_t, std::string>> missing_;
  std::set<std::pair<std::uint32_t, std::string>> misspelt_;  // entries, and the keys that they meant
  std::map<const DeclaredKey*, std::unordered_set<std::string>> references_;
  std::map<const DeclaredKey*, std::unordered_map<std::string, Place>> firsts_;
};

bool is_referenced(const DataFile& file, const Context& context) {
  return std::ranges::any_of(context.options.expect, [&](const DeclaredKey& declared) {
    return declared.in && path_from(context.config.folder, declared.in->file) == path_from(".", file.document->path());
  });
}

}  // namespace

DeclaredChecks check_declared(const std::vector<WrittenFile>& files, const Context& context) {
  DeclaredChecks checks;
  if (context.options.expect.empty()) return checks;
  DeclaredChecker checker(context, checks);
  std::array<std::vector<Part>, 3> kinds;  // tables, files that are one entry, and lists
  for (const WrittenFile& written : files) {
    if (is_referenced(*written.file, context)) continue;
    bool is_data = false;
    for (const Part& part : written.parts) {
      if (!is_meant(part, context.options.expect)) continue;
      is_data = true;
      kinds[!part.tree ? 0 : part.is_whole_file() ? 1 : 2].push_back(part);
      if (written.is_base) continue;
      checks.checked.push_back(part);
      for (const Problem& problem : part.table->problems) {
        if (problem.is_note()) continue;
        Breach& breach = checks.breaches.emplace_back(breach_of(*written.file->document, problem));
        if (part.tree) breach.finding.as_written = Span::between(0, written.file->document->text().size());
      }
    }
    if (is_data && !written.is_base) checker.check_file(*written.file);
  }
  for (std::vector<Part>& parts : kinds) {
    if (!parts.empty()) checker.check(Collection(std::move(parts)));
  }
  std::erase_if(checks.checked, [&](const Part& part) { return !checker.has_seen_keys_in(part); });
  checker.add_notices();
  return checks;
}

}  // namespace benchlint::expectations
