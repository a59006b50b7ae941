#include "report/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// Nothing says what its numbers are, or in which unit.
bool is_unclear(const Column& column) {
  const bool is_vague = !column.is_checked || (column.unit.name.empty() && column.unit_text.empty());
  return !column.known && !column.is_score && !column.is_derived && column.basis == Basis::inferred && is_vague;
}

}  // namespace

std::vector<Unclear> unclear_in(const Corpus& corpus) {
  std::vector<Unclear> all;
  std::map<std::string, std::size_t> places;
  const auto add = [&](const std::string& key, Unclear unclear) {
    const auto [place, is_new] = places.try_emplace(key, all.size());
    if (is_new) return all.push_back(std::move(unclear));
    ++all[place->second].count;
  };
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) {
      for (const SkippedTable& table : file.skipped_tables) {
        if (!table.looks_like_results) continue;
        std::string headers;
        for (const TableColumn& column : table.columns) (headers += column.header) += '\n';
        add(headers, {{table.document, table.header_span}});
      }
    }
    for (const Sheet* sheet : loaded.dataset->file_sheets) {
      // A tool writes many figures that its schema leaves alone on purpose.
      if (!sheet->schema->is_general) continue;
      for (const Column* column : sheet->measurements) {
        const std::string& header = sheet->header(*column);
        if (is_unclear(*column) && !header.empty()) add(header, {sheet->header_place(*column), header});
      }
    }
  }
  std::stable_partition(all.begin(), all.end(), [](const Unclear& unclear) { return unclear.header.empty(); });
  return all;
}

std::string coverage_sentence(const CoverageCounts& counts) {
  if (counts.cross_checked == 0) {
    return fmt::format("Cross-checked 0 of {}: nothing here could have contradicted one.",
                       counted(counts.numbers, "number"));
  }
  std::vector<std::string> parts;
  for (std::size_t witness = 0; witness < spoken_witnesses.size(); ++witness) {
    const std::size_t count = counts.by_witness[witness];
    if (count > 0) parts.push_back(fmt::format("{} by {}", grouped(count), spoken_witnesses[witness]));
  }
  return fmt::format("Cross-checked {} of {}: {}.", grouped(counts.cross_checked), counted(counts.numbers, "number"),
                     listed(parts));
}

std::string left_out_sentence(const CoverageCounts& counts) {
  std::vector<std::string> parts;
  for (const auto& [rule, sheets] : counts.left_out) {
    const std::string more = sheets.tables > 1 ? " and " + counted(sheets.tables - 1, "more table") : "";
    parts.push_back(fmt::format("{}{} by {}", sheets.first.document->place_name(sheets.first.span.begin), more, rule));
  }
  return fmt::format("Too large to be checked in full: {}.", join(parts, "; "));
}

std::string unclear_sentence(const std::vector<Unclear>& unclear) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> parts;
  for (const Unclear& one : std::span(unclear).first(std::min(most_named, unclear.size()))) {
    const Document& document = *one.place.document;
    const std::string what = one.header.empty() ? "the table" : in_quotes(shortened(one.header, 40));
    parts.push_back(fmt::format("{} at {}", what, document.place_name(one.place.span.begin)));
  }
  if (unclear.size() > most_named) parts.push_back(grouped(unclear.size() - most_named) + " more (see --verbose)");
  return fmt::format("Not understood: {}.", listed(parts));
}

}  // namespace benchlint
