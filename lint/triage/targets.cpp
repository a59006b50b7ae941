#include "triage/targets.h"

#include <algorithm>
#include <set>

#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t most_targets = 24;

bool is_same_place(Place one, Place other) {
  return one.document == other.document && one.span == other.span;
}

// The targets of one unfolded finding.
class TargetFinder {
 public:
  TargetFinder(const Finding& finding, Editor& editor) : finding_(finding), editor_(editor) {
    if (finding.record) records_.push_back(finding.record);
    records_.insert(
        records_.end(), finding.others.begin(),
        finding.others.begin() + static_cast<std::ptrdiff_t>(std::min(finding.others.size(), most_targets)));
  }

  std::vector<Target> find() {
    using Mark = Evidence::Entry::Mark;
    if (const std::optional<Fix>& fix = finding_.fix; fix && !fix->removes_record()) {
      add_fixed(*fix);
      for (const Fix& further : fix->further) add_fixed(further);
    }
    // A finding about a whole row or column of figures stands at its label, which is not what is wrong.
    if (finding_.record || finding_.evidence.kind != Evidence::Kind::sum) add(finding_.place, true, !finding_.record);
    for (const Mark mark : {Mark::odd, Mark::used}) {
      for (const std::vector<Evidence::Entry>& row : finding_.evidence.cells) {
        for (const Evidence::Entry& entry : row) {
          if (entry.mark == mark) add_entry(entry);
        }
      }
    }
    for (const Column* operand : finding_.operands) {
      if (finding_.record) add(finding_.record.place(*operand), false, false);
    }
    for (const Related& related : finding_.related)
      add(related.place, false, finding_.evidence.kind == Evidence::Kind::sum);
    return std::move(targets_);
  }

 private:
  void add_entry(const Evidence::Entry& entry) {
    add(entry.place, entry.mark == Evidence::Entry::Mark::odd && targets_.empty(), true);
    for (Target& target : targets_) {
      if (target.worked.empty() && is_same_place(target.places.front(), entry.place)) target.worked = entry.worked;
    }
  }

  void add_fixed(const Fix& fix) {
    const Place place = fix.where();
    const std::size_t known = targets_.size();
    add(place, true, true);
    if (targets_.size() == known && !fix.record && known < most_targets) {
      targets_.push_back({{place}, "", std::string(place.document->text(place.span)), "", true});
    }
    if (targets_.size() > known) targets_.back().worked = fix.text;
  }

  // Reading a file again takes time, so only a cell that may be in no record is looked for there.
  void add(Place place, bool is_blamed, bool may_be_outside_records) {
    const auto is_known = [&](const Target& target) { return is_same_place(target.places.front(), place); };
    if (place.document == nullptr || targets_.size() == most_targets || std::ranges::any_of(targets_, is_known)) return;
    for (const Record record : records_) {
      const Column* column = column_at(record, place);
      if (column == nullptr) continue;
      const WrittenFile::Entry* entry = record.sheet->is_recast ? written_cell(place) : nullptr;
      const std::string header = entry == nullptr ? record.sheet->header(*column) : entry->header();
      targets_.push_back({{place}, header, record.text(*column), "", is_blamed});
      return;
    }
    if (const WrittenFile::Entry* entry = may_be_outside_records ? written_cell(place) : nullptr) {
      targets_.push_back({{place}, entry->header(), entry->text(), "", is_blamed});
    }
  }

  const WrittenFile::Entry* written_cell(Place place) {
    if (!editor_.has(place.document)) return nullptr;
    const WrittenFile::Entry* entry = editor_.as_written(place.document).cell_around(place.span);
    return entry != nullptr && entry->span == place.span ? entry : nullptr;
  }

  const Finding& finding_;
  Editor& editor_;
  std::vector<Record> records_;
  std::vector<Target> targets_;
};

// One sum with one slip, in a file each.
bool are_translations(std::span<const Finding> members) {
  std::set<const Document*> files;
  return std::ranges::all_of(members, [&](const Finding& member) {
    return member.evidence.kind == Evidence::Kind::sum && member.evidence.summary == members.front().evidence.summary &&
           files.insert(member.place.document).second;
  });
}

}  // namespace

const Column* column_at(Record record, Place place) {
  if (!record || record.sheet->table.document != place.document) return nullptr;
  for (const Column& column : record.sheet->columns) {
    if (!column.implied && !record.cell(column).is_absent() && record.place(column).span == place.span) return &column;
  }
  return nullptr;
}

std::vector<Target> targets_of(const Finding& finding, Editor& editor) {
  const std::span<const Finding> members = members_of(finding);
  if (are_translations(members) || members.size() == 1) {
    std::vector<Target> targets = TargetFinder(members.front(), editor).find();
    for (const Finding& member : members.subspan(1)) {
      const std::vector<Target> theirs = TargetFinder(member, editor).find();
      for (std::size_t at = 0; at < std::min(targets.size(), theirs.size()); ++at) {
        if (theirs[at].text == targets[at].text) targets[at].places.push_back(theirs[at].places.front());
      }
    }
    return targets;
  }
  std::vector<Target> targets;
  for (const Finding& member : members.first(std::min(members.size(), most_targets))) {
    std::vector<Target> own = TargetFinder(member, editor).find();
    if (!own.empty() && own.front().is_blamed) targets.push_back(std::move(own.front()));
  }
  return targets;
}

}  // namespace benchlint
