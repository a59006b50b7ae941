#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "dataset/sheet.h"

// How each file format spells a change. Each function gives nothing where the format cannot express it.
namespace benchlint {

// Replaces a stretch of a document's text.
struct Edit {
  const Document* document = nullptr;
  Span span;
  std::string text;
};

// Keeps the cell's quotes and markup, and adds quotes only where the new text needs them.
std::optional<Edit> edit_cell(const Table& table, Cell cell, std::string_view text);

// The same for text that is no whole cell: a key, a header, or a part of a cell or of a sentence.
std::optional<Edit> edit_text(const Table& table, Span span, std::string_view text);

// With its line, or with the comma that parts it from its neighbour.
std::optional<Edit> remove_row(const Table& table, std::size_t row);

// Keeps a declared count true when rows are removed. A count that was wrong is left for its own finding.
std::optional<Edit> lower_count(const Table& table, std::size_t removed);

}  // namespace benchlint
