#pragma once

#include <vector>

#include "engine/context.h"

namespace benchlint::rules::duplicates {

// A record with the configuration and the measurements of an earlier one.
struct Twin {
  enum class Proof : std::uint8_t { none, same_id, same_source, digits };

  Record record;
  Record original;
  Proof proof = Proof::none;
  int digits = 0;
};

// Shared by duplicate-record and possible-duplicate.
struct Twins {
  explicit Twins(Context& context);

  std::vector<Twin> all;
};

// The members of a group in the order of blame: in a change, the records that were there before come first.
std::vector<Record> oldest_first(const Context& context, std::span<const RecordId> members);

// On the twin's row, with the original as a related place.
Finding finding_for(const Twin& twin);

}  // namespace benchlint::rules::duplicates
