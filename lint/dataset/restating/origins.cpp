#include "dataset/restating/origins.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "dataset/dataset.h"
#include "schema/word_list.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

std::uint64_t hash_of_headers(const Sheet& sheet) {
  const Table& table = sheet.table;
  // One block may lack a line that the next has.
  if (table.is_block && !table.has_keys()) return 0;
  std::uint64_t sum = 0;
  for (const Column& column : sheet.columns) {
    if (!column.implied) sum += mix(static_cast<std::uint64_t>(column.field->id), 0);
  }
  // The columns of a wide table have been folded into rows, and only its header line still tells them.
  if (sheet.is_recast && table.is_for_the_eye()) {
    sum += hash_text(
        name_key(name_words(table.document->text().substr(table.header_span.begin, table.header_span.size()))));
  }
  return sum;
}

// The folders that all files are in say nothing about any of them, and depend on where the run was started.
std::size_t length_of_common_folder(const std::vector<DataFile>& files) {
  if (files.empty()) return 0;
  const std::string_view first = files.front().document->path();
  std::size_t length = first.size();
  for (const DataFile& file : files) {
    const auto ends = std::ranges::mismatch(first, file.document->path());
    length = std::min(length, static_cast<std::size_t>(ends.in1 - first.begin()));
  }
  return first.substr(0, length).rfind('/') + 1;
}

// A file's path as words, without its ending and without these words.
std::string words_of_path(std::string_view path, std::span<const std::string> left_out = {}) {
  const std::size_t name = path.rfind('/') + 1;
  std::vector<std::string> words = name_words(path.substr(name, path.rfind('.') - name));
  std::erase_if(words, [&](const std::string& word) { return is_among(word, left_out); });
  return std::string(path.substr(0, name)) + join(words, " ");
}

// "Aster 8B" and "aster-8b-instruct:q4" could be; "Birch 8B" and "Aster 3B" could not. If only one name is ASCII it
// may be a translation, so that is allowed.
bool could_be_one_name(std::string_view one, std::string_view other) {
  if (std::ranges::all_of(one, is_ascii) != std::ranges::all_of(other, is_ascii)) return true;
  const std::vector<std::string> ours = name_words(one);
  const std::vector<std::string> theirs = name_words(other);
  const auto is_within = [](const std::vector<std::string>& part, const std::vector<std::string>& whole) {
    return std::ranges::all_of(
        part, [&](const std::string& word) { return !is_digit(word.front()) || is_among(word, whole); });
  };
  if (ours.empty() || theirs.empty()) return true;
  return (is_among(ours.front(), theirs) || is_among(theirs.front(), ours)) &&
         (is_within(ours, theirs) || is_within(theirs, ours));
}

}  // namespace

Origins::Origins(const Dataset& dataset) : dataset_(&dataset), common_folder_(length_of_common_folder(dataset.files)) {
  origins_.reserve(dataset.file_sheets.size() + dataset.shared_sheets.size());
  std::unordered_map<const Sheet*, const Sheet*> shared_from;  // by the sheet of the first file
  for (const SharedSheet& shared : dataset.shared_sheets)
    shared_from[shared.sheet->sheets_of_rows.front()] = shared.sheet.get();
  for (const DataFile& file : dataset.files) {
    for (const auto& sheet : file.sheets) {
      if (origins_.contains(sheet.get())) continue;
      const Origin origin = origins_[sheet.get()] = origin_of(file, *sheet);
      // Files that share a sheet have the origin of the first.
      const auto shared = shared_from.find(sheet.get());
      if (shared == shared_from.end()) continue;
      origins_.emplace(shared->second, origin);
      for (const Sheet* own : shared->second->sheets_of_rows) origins_.emplace(own, origin);
    }
  }
}

// "results-old.csv" is an earlier state beside "results.csv", and so is a changelog. "snapshot-restore.md" is none.
bool Origins::is_named_as_earlier(std::string_view path, const Schema& schema) const {
  if (words_of_path(path, word_list(schema, "changelog")) == path.substr(0, path.rfind('/') + 1)) return true;
  const std::string bare = words_of_path(path, word_list(schema, "archived"));
  if (bare == words_of_path(path)) return false;
  if (paths_.empty()) {
    for (const DataFile& file : dataset_->files) {
      if (!file.sheets.empty())
        paths_.insert(words_of_path(std::string_view(file.document->path()).substr(common_folder_)));
    }
  }
  return paths_.contains(bare);
}

Origin Origins::origin_of(const DataFile& file, const Sheet& sheet) const {
  const std::string_view path = std::string_view(file.document->path()).substr(common_folder_);
  const std::vector<std::string_view> parts = split(path, '/');
  const std::string_view name = parts.back();
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  Origin origin{.is_page = traits_of(file.format).is_for_the_eye || sheet.table.is_in_json_strings,
                .depth = parts.size(),
                .layout = hash_of_headers(sheet),
                .format = file.format,
                .folder = hash_text(path.substr(0, path.size() - name.size())),
                .name = hash_text(name)};
  origin.is_logged =
      sheet.schema->is_tool_output || sheet.table.is_block || (sheet.table.has_keys() && !origin.is_page);
  std::set<std::string> marks;
  const auto note_marks = [&](std::string_view text, bool is_folder) {
    for (const std::string& word : name_words(text)) {
      if (is_among(word, word_list(*sheet.schema, "restating"))) marks.insert(word);
      if (!is_among(word, word_list(*sheet.schema, "archived"))) continue;
      origin.is_archived |= is_folder || is_named_as_earlier(path, *sheet.schema);
      if (!origin.is_archived) continue;
      // With its number, since version-1 and version-2 are two states.
      marks.emplace(is_folder ? text : word);
    }
  };
  for (std::size_t part = 0; part + 1 < parts.size(); ++part) note_marks(parts[part], true);
  note_marks(name.substr(0, dot), false);
  const std::vector<std::string> heading =
      name_words(sheet.table.headings.empty() ? "" : sheet.table.headings.back().text);
  origin.is_headed_as_summary =
      std::ranges::find_first_of(heading, word_list(*sheet.schema, "restating")) != heading.end();
  origin.names_subjects = sheet.scope == 0 && std::ranges::none_of(sheet.configuration, [](const Column* column) {
                            return column->field->identifies && column->implied;
                          });
  origin.marks = marks.size();
  for (const std::string& mark : marks) origin.marks_hash += hash_text(mark);
  return origin;
}

bool Origins::is_archived(const Document& document, const Schema& schema) const {
  const std::string_view path = std::string_view(document.path()).substr(common_folder_);
  const std::vector<std::string> folders = name_words(path.substr(0, path.rfind('/') + 1));
  return std::ranges::find_first_of(folders, word_list(schema, "archived")) != folders.end() ||
         is_named_as_earlier(path, schema);
}

Kinship Origins::kinship(const Sheet& one, const Sheet& other) const {
  if (&one == &other) return Kinship::peers;
  const Origin& ours = (*this)[one];
  const Origin& theirs = (*this)[other];
  if (ours.is_page != theirs.is_page || ours.marks_hash != theirs.marks_hash) return Kinship::restating;
  const bool is_one_file = one.table.document == other.table.document;
  if (ours.is_archived && !is_one_file) return Kinship::restating;
  // A shorter list under another key picks from the longer one, as "best" does from "results".
  if (is_one_file && !one.table.path.empty() && !other.table.path.empty() && one.size() != other.size() &&
      one.table.path.back().text != other.table.path.back().text)
    return Kinship::restating;
  // A table under more keys embeds another, as a runner's log does its result, or shows its file's own list by groups.
  const bool has_one_name = !one.table.path.empty() && !other.table.path.empty() &&
                            one.table.path.back().text == other.table.path.back().text;
  if ((!is_one_file || has_one_name) && one.table.has_keys() && other.table.has_keys() && !one.table.is_block &&
      one.table.path.size() != other.table.path.size())
    return Kinship::restating;
  const bool is_alike = ours.layout == theirs.layout && ours.format == theirs.format;
  if (!ours.is_page) return is_alike && ours.depth == theirs.depth ? Kinship::peers : Kinship::unsure;
  if (!is_alike) return Kinship::restating;
  if (is_one_file)
    return ours.is_headed_as_summary != theirs.is_headed_as_summary ? Kinship::restating : Kinship::peers;
  // Pages side by side that do not say what was measured leave that to their paths.
  const bool are_side_by_side =
      ours.folder == theirs.folder || (ours.name == theirs.name && ours.depth == theirs.depth);
  return are_side_by_side && !(ours.names_subjects && theirs.names_subjects) ? Kinship::peers : Kinship::restating;
}

bool Origins::is_rawer(const Sheet& one, const Sheet& other) const {
  const auto rank = [&](const Sheet& sheet) {
    const Origin& origin = (*this)[sheet];
    const auto cells = static_cast<std::int64_t>(sheet.size() * sheet.measurements.size());
    return std::tuple(origin.is_archived, origin.is_page, origin.marks, origin.is_headed_as_summary,
                      sheet.table.is_delimited(), -cells, sheet.first);
  };
  return rank(one) < rank(other);
}

bool Origins::name_different_things(Record one, Record other) const {
  const bool is_alike = (*this)[*one.sheet].layout == (*this)[*other.sheet].layout;
  // A heading that was taken for a name, for want of any other, may be anything, and a translation has its own.
  const bool has_other_marks = (*this)[*one.sheet].marks_hash != (*this)[*other.sheet].marks_hash;
  const auto is_guessed = [&](Record record, const Column& column) {
    return column.implied && (record.sheet->scope != 0 || has_other_marks);
  };
  return std::ranges::any_of(one.sheet->configuration, [&](const Column* column) {
    if (!column->field->identifies && !(is_alike && column->field->type == Type::name)) return false;
    const Column* theirs = other.sheet->find(column->field->id);
    if (theirs == nullptr || theirs->storage != Column::Storage::labels) return false;
    const Label& here = column->label(one.row);
    const Label& there = theirs->label(other.row);
    return here.key != there.key && !is_guessed(one, *column) && !is_guessed(other, *theirs) &&
           !could_be_one_name(here.text, there.text);
  });
}

}  // namespace benchlint
