// Pairs the records before and after a change in rounds. Each round hashes the records that are still unpaired by one
// key, and pairs those of the two sides that share it. The first keys find rows that are unchanged, and the later ones
// ever larger edits. What is left was removed or added. A file that both sides share needs none of this.
#include "change/pairing.h"

#include <array>
#include <map>
#include <set>
#include <span>
#include <unordered_set>

#include "change/cells.h"
#include "system/parallel.h"
#include "text/hash.h"

namespace benchlint {
namespace {

std::size_t number_of(RecordId id) {
  return static_cast<std::size_t>(id);
}

// A record that has no partner yet, with the hashes of all its cells and of its neighbours' cells.
struct Open {
  Record record;
  std::uint64_t own = 1;
  std::uint64_t above = 0;
  std::uint64_t below = 0;
};

struct Side {
  template <class IsOpen>
  Side(const Dataset& dataset, const IsOpen& is_open) {
    for (const Sheet* sheet : dataset.file_sheets) {
      for (std::size_t row = 0; row < sheet->size(); ++row) {
        if (is_open((*sheet)[row])) open.push_back({(*sheet)[row]});
      }
      for (const Column& column : sheet->columns) fields.insert(column.field->id);
    }
    for_each_batch(open.size(), [&](Batch batch) {
      std::string scratch;
      for (Open& entry : std::span(open).subspan(batch.begin, batch.end - batch.begin)) {
        for (const Column& column : entry.record.sheet->columns) entry.own += cell_hash(entry.record, column, scratch);
      }
    });
    for (std::size_t at = 1; at < open.size(); ++at) {
      if (open[at].record.sheet != open[at - 1].record.sheet) continue;
      open[at].above = open[at - 1].own;
      open[at - 1].below = open[at].own;
    }
  }

  std::set<FieldId> fields;
  std::vector<Open> open;
};

// A record's cells by role, among the fields that both sides have. Each is 0 when its cells are empty.
struct Parts {
  std::uint64_t id = 0;
  std::uint64_t configuration = 0;
  std::uint64_t measurements = 0;
  std::uint64_t provenance = 0;  // without the id
};

Parts parts_of(Record record, const std::set<FieldId>& shared) {
  Parts parts;
  std::string scratch;
  for (const Column& column : record.sheet->columns) {
    const Field& field = *column.field;
    if (!shared.contains(field.id)) continue;
    std::uint64_t& part = field.id == fields::id              ? parts.id
                          : field.role == Role::configuration ? parts.configuration
                          : field.role == Role::measurement   ? parts.measurements
                                                              : parts.provenance;
    part += cell_hash(record, column, scratch);
  }
  return parts;
}

const Document* file_of(Record record) {
  return record.sheet->table.document;
}

std::uint64_t where(Record record) {
  return mix(hash_text(file_of(record)->path()), record.sheet->context);
}

// A key of 0 pairs with nothing.
using CopyKey = std::uint64_t (*)(const Open& entry);
struct EditKey {
  std::uint64_t (*of)(const Parts& parts);
  // A record of another file that has other numbers is another run, whatever else they share.
  bool keeps_measurements;
};

// Of several equal rows, the old one is that which kept its file and its neighbours.
constexpr std::array<CopyKey, 6> copy_keys{
    [](const Open& r) { return mix(mix(where(r.record), r.own), mix(r.above, r.below)); },
    [](const Open& r) { return mix(mix(where(r.record), r.own), r.above); },
    [](const Open& r) { return mix(mix(where(r.record), r.own), r.below); },
    [](const Open& r) { return mix(where(r.record), r.own); },
    [](const Open& r) { return mix(r.own, mix(r.above, r.below)); },
    [](const Open& r) { return r.own; },
};

// From the smallest edit to the largest. Renumbering comes before equal ids, since ids may be only row numbers.
constexpr std::array<EditKey, 8> edit_keys{{
    {[](const Parts& p) { return mix(mix(p.id, p.provenance), mix(p.configuration, p.measurements)); }, true},
    {[](const Parts& p) { return mix(p.provenance, mix(p.configuration, p.measurements)); }, true},
    {[](const Parts& p) { return p.id == 0 ? 0 : mix(p.id, p.configuration); }, false},
    {[](const Parts& p) { return p.measurements == 0 ? 0 : mix(p.configuration, p.measurements); }, true},
    {[](const Parts& p) { return p.id; }, false},
    {[](const Parts& p) { return p.id != 0 ? 0 : mix(p.configuration, p.provenance); }, false},
    {[](const Parts& p) { return p.id != 0 || p.measurements == 0 ? 0 : mix(p.measurements, p.provenance); }, true},
    {[](const Parts& p) { return p.id != 0 ? 0 : p.configuration; }, false},
}};

// The number of equal cells, and one more under the same heading.
std::size_t closeness(Record left, Record right) {
  return (left.sheet->context == right.sheet->context ? 1 : 0) +
         static_cast<std::size_t>(
             std::count_if(left.sheet->columns.begin(), left.sheet->columns.end(),
                           [&](const Column& column) { return same_cell(left, right, column.field->id); }));
}

class RecordMatcher {
 public:
  // A shared sheet's rows are their own partners, unless they have come to mirror others, which then take their place.
  RecordMatcher(const Dataset& before, const Dataset& after, const std::unordered_set<const Sheet*>& shared)
      : after_(after),
        shared_(shared),
        old_(before, [&](Record r) { return shared.contains(r.sheet) == r.sheet->is_mirrored(r.row); }),
        new_(after, [&](Record r) { return !shared.contains(r.sheet) && !r.sheet->is_mirrored(r.row); }) {
    pairing_.earlier.resize(after.rows);
    pairing_.edited.resize(after.rows);
    for (const Sheet* sheet : shared) {
      for (std::size_t row = 0; row < sheet->size(); ++row)
        pairing_.earlier[number_of((*sheet)[row].id())] = (*sheet)[row];
    }
  }

  Pairing finish(const Dataset& before) && {
    for (const CopyKey key : copy_keys) pair_by(key, false);
    std::set<FieldId> fields;
    std::set_intersection(old_.fields.begin(), old_.fields.end(), new_.fields.begin(), new_.fields.end(),
                          std::inserter(fields, fields.end()));
    const std::map<const Document*, const Document*> parents = parents_of_new_files(before);
    for (const EditKey& key : edit_keys) {
      pair_by(
          [&](const Open& entry) {
            const std::uint64_t cells = key.of(parts_of(entry.record, fields));
            if (cells == 0 || key.keeps_measurements) return cells;
            const auto parent = parents.find(file_of(entry.record));
            return mix(cells, hash_text((parent == parents.end() ? file_of(entry.record) : parent->second)->path()));
          },
          true);
    }
    for (const Open& entry : old_.open) {
      if (!shared_.contains(entry.record.sheet)) pairing_.removed.push_back(entry.record);
    }
    return std::move(pairing_);
  }

 private:
  // For a file with a new name: the old file that half of its records come from unchanged, as after a rename or a
  // split.
  std::map<const Document*, const Document*> parents_of_new_files(const Dataset& before) const {
    std::set<std::string_view> old_paths;
    for (const DataFile& file : before.files) old_paths.insert(file.document->path());
    std::map<const Document*, const Document*> parents;
    for (const DataFile& file : after_.files) {
      if (file.sheets.empty() || shared_.contains(file.sheets[0].get()) || old_paths.contains(file.document->path()))
        continue;
      std::map<const Document*, std::size_t> counts;
      const std::size_t records = file.records();
      for (const auto& sheet : file.sheets) {
        for (std::size_t row = 0; row < sheet->size(); ++row) {
          const Record earlier = pairing_.before((*sheet)[row]);
          if (earlier && 2 * ++counts[file_of(earlier)] >= records)
            parents.emplace(file.document.get(), file_of(earlier));
        }
      }
    }
    return parents;
  }

  // Beyond this many comparisons, candidates for an edit are paired in their order.
  static constexpr std::size_t most_comparisons = 1024;

  template <class Key>
  void pair_by(const Key& key, bool edits) {
    const std::size_t olds = old_.open.size();
    if (olds == 0 || new_.open.empty()) return;
    std::vector<std::uint64_t> keys(olds + new_.open.size());
    for_each_batch(keys.size(), [&](Batch batch) {
      for (std::size_t at = batch.begin; at < batch.end; ++at) keys[at] = key(entry_at(RecordId(at)));
    });
    const Groups groups(keys, 2);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const std::span<const RecordId> members = groups[group];
      const auto first_new = std::partition_point(members.begin(), members.end(),
                                                  [&](RecordId member) { return number_of(member) < olds; });
      const std::span<const RecordId> from(members.begin(), first_new);
      const std::span<const RecordId> to(first_new, members.end());
      if (edits && from.size() * to.size() > 1 && from.size() * to.size() <= most_comparisons) {
        pair_closest(from, to);
      } else {
        for (std::size_t at = 0; at < std::min(from.size(), to.size()); ++at) join(from[at], to[at], edits);
      }
    }
    for (Side* side : {&old_, &new_}) std::erase_if(side->open, [](const Open& entry) { return !entry.record; });
  }

  void pair_closest(std::span<const RecordId> from, std::span<const RecordId> to) {
    std::multimap<std::size_t, std::pair<RecordId, RecordId>, std::greater<>> candidates;
    for (const RecordId left : from) {
      for (const RecordId right : to) candidates.emplace(closeness(slot(left), slot(right)), std::pair(left, right));
    }
    for (const auto& [equal, pair] : candidates) {
      if (slot(pair.first) && slot(pair.second)) join(pair.first, pair.second, true);
    }
  }

  // The open records of both sides are numbered as one list, the old ones first.
  Open& entry_at(RecordId place) {
    const std::size_t at = number_of(place);
    return at < old_.open.size() ? old_.open[at] : new_.open[at - old_.open.size()];
  }

  Record& slot(RecordId place) { return entry_at(place).record; }

  void join(RecordId from, RecordId to, bool edited) {
    const std::size_t id = number_of(std::exchange(slot(to), {}).id());
    pairing_.earlier[id] = std::exchange(slot(from), {});
    pairing_.edited[id] = edited;
  }

  const Dataset& after_;
  const std::unordered_set<const Sheet*>& shared_;
  Side old_;
  Side new_;
  Pairing pairing_;
};

}  // namespace

Pairing pair_records(const Dataset& before, const Dataset& after) {
  std::unordered_set<const Sheet*> shared(before.file_sheets.begin(), before.file_sheets.end());
  const std::unordered_set<const Sheet*> now(after.file_sheets.begin(), after.file_sheets.end());
  std::erase_if(shared, [&](const Sheet* sheet) { return !now.contains(sheet); });
  Pairing pairing = RecordMatcher(before, after, shared).finish(before);
  for (const Sheet* sheet : after.file_sheets) {
    for (std::size_t row = 0; row < sheet->originals.size(); ++row) {
      if (!sheet->is_mirrored(row)) continue;
      const std::size_t id = number_of((*sheet)[row].id());
      pairing.earlier[id] = pairing.before(sheet->originals[row]);
      pairing.edited[id] = pairing.is_edited(sheet->originals[row]);
    }
  }
  return pairing;
}

}  // namespace benchlint
