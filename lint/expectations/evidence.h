#pragma once

#include <cstddef>
#include <optional>

#include "dataset/dataset.h"

// How much it takes before anything is learned.
namespace benchlint::expectations {

// Enough for a fault that is one on its face, such as a letter inside a number.
inline constexpr std::size_t few_siblings = 3;
// Enough for a fault that only differs from the rest.
inline constexpr std::size_t enough_siblings = 8;

// JSON, JSON Lines or YAML, by its content or else by its name.
std::optional<Format> keyed_format_of(const DataFile& file);

// A page needs several rows to learn from. A data file may have its siblings in other files.
bool has_numbers(const Table& table);

// A glance that is true of every file whose siblings could be taken for results, and of many more.
bool may_hold_results(const DataFile& file, const Schema& schema);

}  // namespace benchlint::expectations
