#pragma once

#include "read/table.h"
#include "schema/catalog.h"

// Tables in which a cell, not a header, names the measurement.
namespace benchlint {

// "Metric | vLLM | SGLang" becomes a record for each column, and "Metric | mean | p99" one record. Returns whether
// the table was of that kind.
bool transpose_metrics(Table& table, const Catalog& catalog);

// "model, metric, value, unit" gets a column for each metric, at its end. Returns how many.
std::size_t spread_metrics(Table& table, const Schema& schema);

}  // namespace benchlint
