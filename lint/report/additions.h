#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "report/report.h"

// What a change adds, laid out for its reviewer. The texts are the users' own, with no escaping.
namespace benchlint {

struct Addition {
  struct Number {
    std::string header;
    std::string text;
    std::vector<std::string> checked_by;  // "a repeat"; none when nothing could have contradicted it
    std::vector<std::string> of_peers;    // by peer; "" for one that lacks it
    std::string ceiling;
    std::string range;                 // of the collection's earlier records: "12.5 to 88.1"
    const Finding* finding = nullptr;  // the worst on it
  };
  struct Peer {
    Place place;
    std::vector<std::string> differences;  // "hardware RTX 3090"
  };

  Place place;
  std::string title;
  std::vector<Number> numbers;  // the main results first
  std::vector<Peer> peers;      // the nearest first, from before the change
  bool has_set_up = true;       // or else no field of it is known, and it has ranges in place of peers
  std::string ceiling_sum;      // "" when no number has a ceiling
};

struct Additions {
  std::size_t records = 0;
  std::size_t files = 0;
  std::size_t numbers = 0;
  std::map<std::string, std::size_t> unchecked;  // those that nothing could have contradicted, by their header
  std::vector<Addition> shown;                   // the most in need of a look first
};

// Lays out `most` of the records that a report's change adds, and counts them all.
Additions additions_of(const Report& report, std::size_t most);

// The records that a change adds or edits.
std::size_t count_changed_records(const Corpus& corpus);

}  // namespace benchlint
