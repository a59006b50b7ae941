#pragma once

#include "engine/context.h"
#include "expectations/expectation.h"

namespace benchlint::expectations {

inline constexpr std::size_t longest_name = 100;

KeyValues look_at(const Collection& collection, const Key& key, const DatasetConfig& options, bool has_unix_times);

// Whether a key's name says that it holds a date, so that a Unix time is one.
bool names_a_date(const Key& key, const Schema& schema);

// Under a change, from the base alone: whatever one of its entries does is allowed. In a plain check, from all the
// entries: whatever more than a few of them do.
Expectation learn(const Collection& collection, const KeyValues& seen, const Schema& schema, bool has_base, Date today);

// Whether a collection with these measurements holds results, as translations, manifests and settings do not.
bool holds_results(const Collection& collection, const std::vector<const Key*>& measurements, bool is_any_precise,
                   const Schema& schema);

}  // namespace benchlint::expectations
