#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/sheet.h"

namespace benchlint {

struct Rule;

enum class Severity : std::uint8_t { note, warning, error };
std::string_view name_of(Severity severity);

// A severity that anyone can read, and only the judge can set.
class JudgedSeverity {
 public:
  operator Severity() const { return level_; }  // NOLINT(google-explicit-constructor)

 private:
  friend class Judge;
  Severity level_ = Severity::error;
};

// A reason to take a finding less seriously. engine/doubts.h has them all.
enum class Doubt : std::uint8_t;

// A set of them, in the order of their table.
class Doubts {
 public:
  void add(Doubt doubt, bool applies = true) {
    if (applies && !has(doubt)) all_.insert(std::ranges::lower_bound(all_, doubt), doubt);
  }
  void add(const Doubts& more) {
    for (const Doubt doubt : more) add(doubt);
  }
  bool has(Doubt doubt) const { return std::ranges::binary_search(all_, doubt); }
  bool empty() const { return all_.empty(); }
  std::vector<Doubt>::const_iterator begin() const { return all_.begin(); }
  std::vector<Doubt>::const_iterator end() const { return all_.end(); }

 private:
  std::vector<Doubt> all_;
};

struct RecordCell {
  Record record;  // null for a cell that is in none, such as one of a row of totals
  const Column* column = nullptr;

  bool operator==(const RecordCell&) const = default;
};

struct Related {
  Place place;
  std::string message;
};

// Replaces the text of a cell, or removes a record. With no record it replaces the text at `place`: a key, a cell of a
// row of totals, or a number in a sentence.
struct Fix {
  Record record;
  const Column* column = nullptr;  // null: remove the record
  std::string text;                // the cell's new text, before any quoting
  bool safe = false;
  Place place;
  bool drops_quotes = false;  // the text is a number, which JSON or YAML must not take for a string
  std::vector<Fix> further;   // of other cells, which are made with it or not at all

  bool removes_record() const { return record && column == nullptr; }
  Place where() const { return !record ? place : column == nullptr ? record.place() : record.place(*column); }
};

// The numbers that make a finding's case, for the text report's table and the triage page's plot.
struct Evidence {
  enum class Kind : std::uint8_t {
    none,
    group,        // repeats around their median, which is `reference`
    series,       // a series along `axis`, among its peers
    ceiling,      // a rate against the most that is possible, which is `reference`
    sum,          // a derived cell worked out: `cells` is one row, `summary` the sum and `reference` its result
    grid,         // a cell among those that predict it, as `reference`
    restatement,  // rows of a table beside the records that they restate, with a column for each file
    keys,         // a row of `cells` for each key: how many siblings have it, and "yes" if this record does
    range,        // the odd point against those of its siblings
  };
  struct Entry {
    enum class Mark : std::uint8_t { none, used, odd };

    std::string text;
    Place place;  // with no document for a label or a gap
    Mark mark = Mark::none;
    Record record;        // that it is in, where that is not the finding's own
    std::string worked;   // for the odd one of a sum: what its whole cell should say
    std::string earlier;  // what the cell said before the change, if the change has altered it
  };
  struct Point {
    Record record;  // null in a peer
    double x = 0;   // in a series
    double y = 0;
    bool odd = false;
  };

  Kind kind = Kind::none;
  const Field* measure = nullptr;
  const Field* axis = nullptr;
  double reference = 0;
  std::vector<Point> points;              // at most most_related, the odd ones among them
  std::vector<std::vector<Point>> peers;  // scaled to start where the series does
  std::vector<std::string> headers;       // of `cells`
  std::vector<std::vector<Entry>> cells;  // by row, at most 8 by 8; the first column holds the rows' labels
  std::string summary;                    // "median 41.2 tok/s, spread 28%; the rows differ in date and source"
};

inline constexpr std::size_t most_related = 100;
inline constexpr std::size_t fewest_folded = 5;

struct Finding {
  // How findings with the same rule and `kind` are shown as one.
  enum class Fold : std::uint8_t {
    never,
    table,  // at the header, when every record of a table, five or more, has one
    alike,  // at the first, whenever there are several in the run
  };
  enum class Verdict : std::uint8_t { none, confirmed, deferred };

  const Rule* rule = nullptr;
  JudgedSeverity severity;
  std::string message;
  std::string label;  // a few words beside the marked cell
  std::string help;
  std::string snippet;  // config lines that the help refers to
  Place place;
  Place cause;  // for text that a change left behind: the number that it altered. Otherwise it has no document
  std::string field;
  double score = 1;       // how likely it is that the row needs correcting
  std::size_t count = 1;  // records involved
  std::vector<Related> related;
  std::optional<Fix> fix;
  Evidence evidence;
  bool is_strong = false;  // its evidence earns the rule's strongest level
  // Set for the breach of an expectation, which is an error unless it has doubts: the text that it speaks for.
  std::optional<Span> as_written;
  Doubts doubts;
  std::vector<RecordCell> blamed;  // the numbers that may be wrong, which a warning or an error keeps from later rules

  std::vector<const Column*> operands;  // of its sheet, that it rests on beside `field`
  std::string assumption;               // what else it takes for granted, as a clause: "the batch size is 1"
  Basis basis = Basis::stated;          // the judge sets it from those, unless the rule has set another

  Record record;                 // that `place` is in; null for a finding about a file or a table
  std::vector<Record> others;    // every other record involved
  const Sheet* sheet = nullptr;  // that it belongs to, if any

  // Hashes the text that was judged. The engine adds the rule to make the fingerprint.
  std::uint64_t identity = 0;
  std::uint64_t fingerprint = 0;
  std::uint32_t twins = 0;  // other findings in its file with the same rule and identity

  Fold fold = Fold::never;
  std::string kind;
  std::vector<Finding> folded;  // the findings that this one stands for
  Verdict verdict = Verdict::none;
  bool was_answered_folded = false;  // so it stays folded when its table gets another row
};

// The unfolded findings that a finding stands for: itself, unless it is folded.
inline std::span<const Finding> members_of(const Finding& finding) {
  return finding.folded.empty() ? std::span(&finding, 1) : std::span(finding.folded);
}

// A review shows a finding only on a line of the change, so one about what was left behind is shown at its cause.
inline Place place_in_change(const Finding& finding) {
  return finding.cause.document != nullptr ? finding.cause : finding.place;
}

// Sixteen hex digits.
std::string fingerprint_text(std::uint64_t fingerprint);

// A finding about one cell, with its place, field, record and identity set. It folds with those of its column
// that have the same `kind`.
Finding finding_at(Record record, const Column& column, std::string_view kind = {});
// The same about a whole record.
Finding finding_at(Record record, std::string_view kind = {});
// A finding about a place outside any record. `judged` is the text that identifies it.
Finding finding_at(Place place, std::string_view judged);

// Adds a cell to `blamed`. The second adds the finding's own.
void blame(Finding& finding, Record record, const Column& column);
void blame(Finding& finding);
// The cell that its record and its field name. The column is null if there is none.
RecordCell own_cell(const Finding& finding);

// Adds a record to `others` and `count`, and to `related` while there is room.
void relate(Finding& finding, Record record, Place place, std::string message);

// "line 4", or "b.csv:4" when seen from another file.
std::string refer_to(Record record, Record from);

}  // namespace benchlint
