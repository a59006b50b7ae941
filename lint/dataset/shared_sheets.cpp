#include "dataset/shared_sheets.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "dataset/sheet_of_row.h"
#include "meaning/subjects.h"
#include "read/sniff.h"
#include "schema/word_list.h"
#include "system/parallel.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

using Submissions = std::vector<Submission*>;

const std::string& path_of(const Submission* submission) {
  return submission->file->document->path();
}

// Calls visit(hash) with the path of each key that holds no object.
template <class Visit>
void for_each_key_path(const WrittenTree& tree, std::uint32_t object, std::uint64_t above, const Visit& visit) {
  std::string scratch;
  for (std::uint32_t node = object + 1; node < tree.nodes[object].end; node = tree.nodes[node].end) {
    const std::uint64_t path = mix(above, hash_text(tree.table.text(tree.nodes[node].key, scratch)));
    if (tree.nodes[node].kind == WrittenKind::object) {
      for_each_key_path(tree, node, path, visit);
    } else {
      visit(path);
    }
  }
}

// The submissions that have exactly these keys.
struct KeySet {
  std::vector<std::uint64_t> keys;  // sorted
  Submissions files;
};

// The commonest comes first.
std::vector<KeySet> key_sets_of(const Submissions& all) {
  std::vector<std::uint64_t> sums(all.size());
  parallel_for(all.size(), [&](std::size_t index) {
    for_each_key_path(*all[index]->file->tree, 0, 0, [&](std::uint64_t key) { sums[index] += key; });
  });
  std::vector<KeySet> sets;
  std::unordered_map<std::uint64_t, std::size_t> places;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto [place, is_new] = places.try_emplace(sums[index], sets.size());
    if (is_new) {
      std::vector<std::uint64_t>& keys = sets.emplace_back().keys;
      for_each_key_path(*all[index]->file->tree, 0, 0, [&](std::uint64_t key) { keys.push_back(key); });
      std::ranges::sort(keys);
    }
    sets[place->second].files.push_back(all[index]);
  }
  std::ranges::stable_sort(sets, std::greater(), [](const KeySet& set) { return set.files.size(); });
  return sets;
}

// Each set joins the first commoner one with which it shares over two thirds of the keys.
std::vector<std::vector<KeySet>> similar_key_sets(std::vector<KeySet> sets) {
  constexpr std::size_t most_kinds = 64;  // keeps this linear where every file has keys of its own
  std::vector<std::vector<KeySet>> kinds;
  for (KeySet& set : sets) {
    const auto kind = std::ranges::find_if(kinds, [&](const std::vector<KeySet>& any) {
      const std::vector<std::uint64_t>& usual = any.front().keys;
      const auto is_usual = [&](std::uint64_t key) { return std::ranges::binary_search(usual, key); };
      const auto shared = static_cast<std::size_t>(std::ranges::count_if(set.keys, is_usual));
      return 3 * shared > 2 * std::max(set.keys.size(), usual.size());
    });
    if (kind != kinds.end()) {
      kind->push_back(std::move(set));
    } else if (kinds.size() < most_kinds) {
      kinds.emplace_back().push_back(std::move(set));
    }
  }
  return kinds;
}

// No sheet unless the text gives exactly this many records, one for each object, that say what was measured.
SharedSheet read_as_records(std::string path, Bytes text, std::size_t records, const FileFacts& facts,
                            const ReadOptions& options) {
  DataFile file{std::make_unique<Document>(std::move(path), std::move(text))};
  read_data_file(file, facts, options);
  if (file.sheets.size() != 1 || !file.skipped_tables.empty() || !file.problems.empty()) return {};
  const Sheet& sheet = *file.sheets.front();
  if (sheet.size() != records || sheet.is_recast || sheet.scope != 0 || !sheet.table.problems.empty() ||
      !sheet.table.path.empty() || !sheet.table.siblings.empty()) {
    return {};
  }
  return {std::move(file.document), std::move(file.sheets.front())};
}

SharedSheet read_example(const KeySet& set, const ReadOptions& options) {
  const Submission* first = set.files.front();
  return read_as_records(path_of(first), Bytes(std::string(first->file->document->text())), 1, first->facts, options);
}

// Which key holds which known field. A file that has "decode_tps" for the others' "tps" must not take the field from
// them.
class KeyMeanings {
 public:
  // False, with nothing added, if the sheet has another schema, or another key for one of the fields.
  bool add(const Sheet& sheet) {
    const auto conflicts = [&](const Column& column) {
      const auto known = keys_.find(column.field->id);
      return is_named_by_key(column) && known != keys_.end() && known->second != sheet.header(column);
    };
    if (schema_ == nullptr) schema_ = sheet.schema;
    if (sheet.schema != schema_ || std::ranges::any_of(sheet.columns, conflicts)) return false;
    for (const Column& column : sheet.columns) {
      if (is_named_by_key(column)) keys_.try_emplace(column.field->id, sheet.header(column));
    }
    return true;
  }

 private:
  static bool is_named_by_key(const Column& column) { return column.known && !column.implied; }

  const Schema* schema_ = nullptr;
  std::map<FieldId, std::string> keys_;
};

std::vector<const Field*> fields_left_to_path(const Sheet& sheet) {
  std::vector<const Field*> fields;
  for (const Field& field : sheet.schema->fields) {
    const Column* column = sheet.find(field.id);
    if (is_named_by_paths(field) && (column == nullptr || column->implied)) fields.push_back(&field);
  }
  return fields;
}

// "latest.json" and "old/a.json" may rightly repeat other files, and "estimated.json" may hold no measurement.
void leave_out_marked_paths(Submissions& files, const Schema& schema) {
  std::vector<std::string_view> marks;
  for (const char* list : {"restating", "archived"})
    std::ranges::copy(word_list(schema, list), std::back_inserter(marks));
  for (const Field& field : schema.fields) std::ranges::copy(field.estimates, std::back_inserter(marks));
  std::ranges::sort(marks);
  const auto is_mark = [&](std::string_view word) { return std::ranges::binary_search(marks, word); };
  const std::string& first = path_of(files.front());
  const std::string_view alike(first.begin(), std::ranges::mismatch(first, path_of(files.back())).in1);
  const std::size_t common = alike.rfind('/') + 1;
  parallel_for(files.size(), [&](std::size_t index) {
    const std::string_view own = std::string_view(path_of(files[index])).substr(common);
    if (std::ranges::any_of(name_words(own.substr(0, own.rfind('.'))), is_mark)) files[index] = nullptr;
  });
  std::erase(files, nullptr);
}

// Files that can be read as one.
struct Joinable {
  const Schema* schema = nullptr;
  Submissions files;
};

// By the names that their paths give, as "rtx-4090/a.json" gives the hardware. Files that cite a source stay apart from
// those with no such key, or the first to cite one would make an empty source of all the others.
std::map<std::uint64_t, Joinable> joinable_among(const std::vector<KeySet>& kind, const ReadOptions& options) {
  std::vector<SharedSheet> examples(kind.size());
  examples.front() = read_example(kind.front(), options);
  if (!examples.front().sheet) return {};
  parallel_for(kind.size() - 1, [&](std::size_t at) { examples[at + 1] = read_example(kind[at + 1], options); });
  std::map<std::uint64_t, Joinable> groups;
  KeyMeanings meanings;
  for (std::size_t at = 0; at < kind.size(); ++at) {
    const Sheet* sheet = examples[at].sheet.get();
    if (sheet == nullptr || !meanings.add(*sheet)) continue;
    const std::vector<const Field*> fields = fields_left_to_path(*sheet);
    const Submissions& files = kind[at].files;
    const std::uint64_t cites = sheet->find(fields::source) != nullptr ? 1 : 0;
    std::vector<std::uint64_t> names(files.size());
    parallel_for(files.size(), [&](std::size_t index) {
      names[index] = hash_names_in_path(path_of(files[index]), fields, *sheet->schema);
    });
    for (std::size_t index = 0; index < files.size(); ++index)
      groups.try_emplace(mix(names[index], cites), Joinable{sheet->schema}).first->second.files.push_back(files[index]);
  }
  return groups;
}

// The joined text has the path of its first file. Rules remember by that path what held before a change, so a file that
// the change adds does not count.
SharedSheet read_joined(Joinable& group, const ReadOptions& options) {
  Submissions& files = group.files;
  std::ranges::sort(files);
  const auto old = std::ranges::find_if(files, &Submission::is_read);
  const std::string& path = path_of(old == files.end() ? files.front() : *old);
  std::vector<std::uint32_t> starts;
  std::size_t size = 0;
  for (const Submission* file : files) {
    starts.push_back(static_cast<std::uint32_t>(size));
    size += file->file->document->text().size() + 1;
  }
  if (size > limits::file_bytes) return {};
  std::string text;
  text.reserve(size + Bytes::padding);
  for (const Submission* file : files) text.append(file->file->document->text()) += '\n';
  SharedSheet shared = read_as_records(path, Bytes(std::move(text)), files.size(), files.front()->facts, options);
  if (!shared.sheet || shared.sheet->schema != group.schema) return {};
  shared.sheet->sheets_of_rows.resize(files.size());
  parallel_for(files.size(), [&](std::size_t row) {
    DataFile& file = *files[row]->file;
    if (!std::exchange(files[row]->is_read, true)) {
      file.format = Format::json;
      file.is_kept_as_written = true;
      file.sheets.push_back(sheet_of_row((*shared.sheet)[row], starts[row], *file.tree));
    }
    shared.sheet->sheets_of_rows[row] = file.sheets.front().get();
  });
  return shared;
}

void share_among(Submissions files, const ReadOptions& options, std::vector<SharedSheet>& sheets) {
  if (files.size() < fewest_sharing_files) return;
  leave_out_marked_paths(files, options.resolver.catalog().general());
  for (const std::vector<KeySet>& kind : similar_key_sets(key_sets_of(files))) {
    std::size_t count = 0;
    for (const KeySet& set : kind) count += set.files.size();
    if (count < fewest_sharing_files) continue;
    for (auto& [names, group] : joinable_among(kind, options)) {
      if (group.files.size() < fewest_sharing_files) continue;
      if (SharedSheet shared = read_joined(group, options); shared.sheet) sheets.push_back(std::move(shared));
    }
  }
}

bool has_list_of_objects(std::string_view text) {
  for (std::size_t at = text.find('['); at != text.npos; at = text.find('[', at + 1)) {
    if (trim(text.substr(at + 1)).starts_with('{')) return true;
  }
  return false;
}

}  // namespace

std::shared_ptr<const WrittenTree> submission_tree(const Document& document) {
  constexpr std::size_t most_bytes = std::size_t{32} << 10;
  const std::string_view text = trim(document.text());
  if (text.size() > most_bytes || !text.starts_with('{') || format_by_extension(document.path()) != Format::json ||
      !document.bad_bytes().empty() || has_list_of_objects(text) || is_json_schema(document)) {
    return nullptr;
  }
  WrittenTree tree = read_tree(document, Format::json);
  if (!tree.table.problems.empty() || tree.nodes.front().kind != WrittenKind::object) return nullptr;
  return std::make_shared<const WrittenTree>(std::move(tree));
}

std::vector<SharedSheet> read_submissions(std::span<Submission> submissions, const ReadOptions& options) {
  std::map<std::tuple<bool, std::ptrdiff_t, std::map<std::string, std::string>>, Submissions> shelves;
  for (Submission& any : submissions) {
    if (any.is_read && (any.file->sheets.size() != 1 || any.file->records() != 1)) continue;
    shelves[{any.facts.is_named, std::ranges::count(path_of(&any), '/'), any.facts.fields}].push_back(&any);
  }
  std::vector<SharedSheet> sheets;
  for (auto& [shelf, files] : shelves) share_among(std::move(files), options, sheets);
  parallel_for(submissions.size(), [&](std::size_t index) {
    Submission& alone = submissions[index];
    if (!std::exchange(alone.is_read, true)) read_data_file(*alone.file, alone.facts, options);
  });
  return sheets;
}

}  // namespace benchlint
