#include "fix/editor.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

// A rule's fix names a record and a cell. Here it is widened to the files that mirror the record, spelt as edits of
// bytes, and refused if those bytes also serve a record that did not ask for the same change.
namespace benchlint {
namespace {

const Table& table_of(const Fix& fix) {
  return fix.record.sheet->table;
}

// A spanning cell counts rows, so taking one of them away would stretch it over the next.
bool is_under_row_span(Record record) {
  const Table& table = record.sheet->table;
  if (!table.traits().has_spans) return false;
  return std::any_of(record.sheet->columns.begin(), record.sheet->columns.end(), [&](const Column& column) {
    return !column.implied && !record.cell(column).is_absent() &&
           record.cell(column).begin < table.rows[record.row].begin;
  });
}

std::optional<Edit> edit_for(const Fix& change) {
  if (change.column == nullptr) {
    return is_under_row_span(change.record) ? std::nullopt : remove_row(table_of(change), change.record.row);
  }
  if (change.column->implied) return {};
  if (change.drops_quotes) return Edit{change.where().document, change.where().span, change.text};
  return edit_cell(table_of(change), change.record.cell(*change.column), change.text);
}

std::string_view obstacle(const Fix& change, const std::optional<Edit>& edit) {
  if (change.where().document->sheets() != nullptr) return "a workbook is never written";
  if (!edit) return "the way that it is written leaves no clean edit";
  if (!edit->document->bad_bytes().empty()) return "the file has bytes that are no characters";
  const Encoding& encoding = edit->document->encoding();
  if (!encoding.is_utf8() && !from_utf8(edit->text, encoding)) return "the file's encoding cannot hold the new text";
  return {};
}

// The edits taken so far.
class TakenEdits {
 public:
  bool collides(const Edit& edit) const {
    const auto next = edits_.lower_bound({edit.document, edit.span.begin});
    if (next != edits_.end() && next->first.first == edit.document) {
      const Edit& other = next->second;
      if (other.span == edit.span) return other.text != edit.text;
      if (other.span.begin < edit.span.end || other.span.begin == edit.span.begin) return true;
    }
    if (next == edits_.begin()) return false;
    const Edit& previous = std::prev(next)->second;
    return previous.document == edit.document && previous.span.end > edit.span.begin;
  }

  void take(const Edit& edit) { edits_.try_emplace({edit.document, edit.span.begin}, edit); }

  std::vector<Edit> in_order() const {
    std::vector<Edit> edits;
    edits.reserve(edits_.size());
    for (const auto& [place, edit] : edits_) edits.push_back(edit);
    std::stable_sort(edits.begin(), edits.end(),
                     [](const Edit& a, const Edit& b) { return a.document->path() < b.document->path(); });
    return edits;
  }

 private:
  std::map<std::pair<const Document*, std::uint32_t>, Edit> edits_;
};

void correct_counts(const std::vector<Fix>& changes, TakenEdits& taken) {
  std::map<const Table*, std::set<std::uint32_t>> removed;
  for (const Fix& change : changes) {
    if (change.column == nullptr) removed[&table_of(change)].insert(change.record.row);
  }
  for (const auto& [table, rows] : removed) {
    const std::optional<Edit> edit = lower_count(*table, rows.size());
    if (edit && !taken.collides(*edit)) taken.take(*edit);
  }
}

}  // namespace

std::vector<const Finding*> fixable_members(const Finding& finding) {
  std::vector<const Finding*> fixable;
  for (const Finding& member : members_of(finding)) {
    if (member.fix) fixable.push_back(&member);
  }
  return fixable;
}

// One finding's fix, which is made in every file that holds the record or in none.
struct Editor::Job {
  const Finding* finding;
  std::vector<Fix> changes;
  std::vector<Fix> rewordings;
  std::vector<Edit> edits;
  std::string_view refusal;
};

// What the jobs ask for, record by record.
class Editor::Requests {
 public:
  explicit Requests(const std::vector<Job>& jobs) {
    for (const Job& job : jobs) {
      if (!job.refusal.empty()) continue;
      for (const Fix& change : job.changes) asked_.emplace(change.record.sheet, change.record.row, what(change));
    }
  }

  // Each shared cell is judged once, however many records share it.
  template <class Readers>
  bool is_unanimous(const Fix& change, const Readers& readers) {
    const Request request = what(change);
    const auto [known, is_new] = unanimous_.try_emplace({table_of(change).document, request}, false);
    if (is_new) {
      const std::vector<Record> records = readers();
      known->second = std::all_of(records.begin(), records.end(), [&](Record record) {
        return asked_.contains({record.sheet, record.row, request});
      });
    }
    return known->second;
  }

 private:
  using Request = std::pair<std::uint32_t, std::optional<std::string_view>>;  // an offset, and a text or a removal

  static Request what(const Fix& change) {
    if (change.column == nullptr) return {table_of(change).rows[change.record.row].begin, std::nullopt};
    return {change.record.cell(*change.column).begin, change.text};
  }

  std::set<std::tuple<const Sheet*, std::uint32_t, Request>> asked_;
  std::map<std::pair<const Document*, Request>, bool> unanimous_;
};

Editor::Editor(const Corpus& corpus, Guard guard) : guard_(std::move(guard)) {
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) {
      files_[file.document.get()] = {&file, loaded.options};
      by_path_[file.document->path()] = &file;
    }
    for (const Sheet* sheet : loaded.dataset->file_sheets) {
      for (std::size_t row = 0; row < sheet->originals.size(); ++row) {
        const Record original = sheet->originals[row];
        if (original) mirrors_.insert({{original.sheet, original.row}, (*sheet)[row]});
      }
    }
  }
}

const DataFile* Editor::file_at(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : found->second;
}

const WrittenFile& Editor::as_written(const Document* document) {
  return written_.try_emplace(document, file_of(document), options_for(document)).first->second;
}

// Fixing only one of two files that hold the same dataset would make them differ.
std::vector<Fix> Editor::with_mirrors(const Fix& fix) const {
  std::vector<Fix> changes{fix};
  const auto [first, last] = mirrors_.equal_range({fix.record.sheet, fix.record.row});
  for (auto mirror = first; mirror != last; ++mirror) {
    const Record record = mirror->second;
    const Column* column = fix.column == nullptr ? nullptr : record.sheet->find(fix.column->field->id);
    if (fix.column == nullptr || (column != nullptr && record.text(*column) != fix.text)) {
      changes.push_back(
          {.record = record, .column = column, .text = fix.text, .safe = fix.safe, .drops_quotes = fix.drops_quotes});
    }
  }
  return changes;
}

const SharedCells& Editor::shared_cells_in(const Document* document) {
  return shared_.try_emplace(document, file_of(document)).first->second;
}

// A cell that several records share has one finding, and a better spelling of it is better for all of them.
void Editor::spread_to_sharers(std::vector<Fix>& changes) {
  for (const Fix& change : std::vector(changes)) {
    if (!change.safe || change.column == nullptr || change.column->implied) continue;
    const std::uint32_t begin = change.record.cell(*change.column).begin;
    for (const Record reader : shared_cells_in(table_of(change).document).readers_of_cell(begin)) {
      const Column* column = reader.sheet->find(change.column->field->id);
      if (reader != change.record && column != nullptr && reader.cell(*column).begin == begin) {
        changes.push_back({.record = reader,
                           .column = column,
                           .text = change.text,
                           .safe = true,
                           .drops_quotes = change.drops_quotes});
      }
    }
  }
}

std::optional<Edit> Editor::edit_at_place(const Fix& fix) {
  const auto [document, span] = fix.place;
  if (!has(document)) return {};
  if (fix.drops_quotes) return Edit{document, span, fix.text};
  const WrittenFile& file = as_written(document);
  const WrittenFile::Entry* entry = file.cell_around(span);
  if (entry != nullptr && entry->span == span) return edit_cell(*entry->table, entry->cell, fix.text);
  return edit_text(file.table_around(span), span, fix.text);
}

Editor::Job Editor::plan(const Finding& finding) {
  Job job{.finding = &finding};
  const auto ask_for = [&](const Fix& fix) {
    if (!fix.record) return job.rewordings.push_back(fix);
    std::ranges::move(with_mirrors(fix), std::back_inserter(job.changes));
  };
  ask_for(*finding.fix);
  std::ranges::for_each(finding.fix->further, ask_for);
  spread_to_sharers(job.changes);
  for (const std::vector<Fix>* changes : {&job.changes, &job.rewordings}) {
    for (const Fix& change : *changes) {
      const std::optional<Edit> edit = change.record ? edit_for(change) : edit_at_place(change);
      job.refusal = obstacle(change, edit);
      if (edit && job.refusal.empty() && guard_) job.refusal = guard_(edit->document->path());
      if (!edit || !job.refusal.empty()) return job;
      job.edits.push_back(*edit);
    }
  }
  return job;
}

bool Editor::harms_others(const Fix& change, Requests& requests) {
  const Table& table = table_of(change);
  const SharedCells& shared = shared_cells_in(table.document);
  return !requests.is_unanimous(change, [&] {
    return change.column == nullptr ? shared.readers_of_row(table.rows[change.record.row])
                                    : shared.readers_of_cell(change.record.cell(*change.column).begin);
  });
}

void Editor::refuse_harmful(std::vector<Job>& jobs) {
  for (bool settled = false; !settled;) {
    settled = true;
    Requests requests(jobs);
    for (Job& job : jobs) {
      const auto harms = [&](const Fix& change) { return harms_others(change, requests); };
      if (!job.refusal.empty() || std::none_of(job.changes.begin(), job.changes.end(), harms)) continue;
      job.refusal = "other records share that text";
      settled = false;
    }
  }
}

Repair Editor::repair(std::span<const Finding* const> findings) {
  std::vector<Job> jobs;
  jobs.reserve(findings.size());
  for (const Finding* finding : findings) jobs.push_back(plan(*finding));
  refuse_harmful(jobs);
  // A row that goes needs no other fix.
  std::stable_partition(jobs.begin(), jobs.end(), [](const Job& job) { return job.finding->fix->removes_record(); });

  Repair repair;
  TakenEdits taken;
  const auto collides = [&](const Edit& edit) { return taken.collides(edit); };
  for (const Job& job : jobs) {
    if (!job.refusal.empty()) {
      repair.refused.push_back({job.finding, job.refusal});
    } else if (std::none_of(job.edits.begin(), job.edits.end(), collides)) {
      for (const Edit& edit : job.edits) taken.take(edit);
      repair.changes.insert(repair.changes.end(), job.changes.begin(), job.changes.end());
      repair.rewordings.insert(repair.rewordings.end(), job.rewordings.begin(), job.rewordings.end());
      repair.fixed.push_back(job.finding);
    }
  }
  correct_counts(repair.changes, taken);
  repair.edits = taken.in_order();
  return repair;
}

}  // namespace benchlint
