#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run.h"

// What a run really checked, and what it could not make out.
namespace benchlint {

// A table or a column that looks like results, and was not understood.
struct Unclear {
  Place place;
  std::string header;     // of the column; "" for a whole table
  std::size_t count = 1;  // of the tables that have this header, or these headers
};
// Tables first, and each at its first place.
std::vector<Unclear> unclear_in(const Corpus& corpus);

// By Witness, as they follow "checked by".
inline constexpr std::array<std::string_view, witness_names.size()> spoken_witnesses{
    "an identity", "a repeat", "a neighbour", "a quote", "physics"};

// "Cross-checked 12 of 40 numbers: 8 by an identity and 4 by a repeat."
std::string coverage_sentence(const CoverageCounts& counts);
std::string left_out_sentence(const CoverageCounts& counts);
std::string unclear_sentence(const std::vector<Unclear>& unclear);

}  // namespace benchlint
