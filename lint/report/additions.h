#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "engine/run.h"

// What a change adds, laid out for its reviewer. The texts are the users' own, with no escaping.
namespace benchlint {

struct Addition {
  struct Number {
    std::string header;
    std::string text;
    std::vector<std::string> checked_by;  // "a repeat"; none when nothing could have contradicted it
    std::vector<std::string> of_peers;    // by peer; "" for one that lacks it
    std::string ceiling;
  };
  struct Peer {
    Place place;
    std::vector<std::string> differences;  // "hardware RTX 3090"
  };

  Place place;
  std::string title;
  std::vector<Number> numbers;  // the main results first
  std::vector<Peer> peers;      // the nearest first, from before the change
  std::string ceiling_sum;      // "" when no number has a ceiling
};

struct Additions {
  std::size_t records = 0;
  std::size_t files = 0;
  std::size_t numbers = 0;
  std::map<std::string, std::size_t> unchecked;  // those that nothing could have contradicted, by their header
  std::vector<Addition> shown;                   // the most in need of a look first
};

// For a corpus that was checked as a change. It lays out `most` records, and counts them all.
Additions additions_of(const Corpus& corpus, std::size_t most);

// The records that a change adds or edits.
std::size_t count_changed_records(const Corpus& corpus);

}  // namespace benchlint
