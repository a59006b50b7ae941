#include "read/headers.h"

#include <array>
#include <map>

#include "read/rows.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_header = 100;

std::map<std::string_view, int> uses_of(const Labels& labels) {
  std::map<std::string_view, int> uses;
  for (const std::string& label : labels) ++uses[label];
  return uses;
}

bool is_percentile(std::string_view label) {
  static constexpr std::array<std::string_view, 7> usual{"25%", "50%", "75%", "90%", "95%", "99%", "99.9%"};
  return is_among(label.substr(0, label.find(' ')), usual);
}

// Under "Latency" may stand 90% and 99%, or, if the row has no label of its own, the batch sizes 1, 8 and 32.
bool numbers_are_labels(const Labels& upper, const Labels& lower) {
  const bool lacks_label = !upper[0].empty() && (lower[0].empty() || lower[0] == upper[0]);
  std::size_t numbers = 0;
  for (const std::string& label : lower) {
    if (!looks_numeric(label)) continue;
    if (!is_percentile(label) && !(lacks_label && all_digits(label))) return false;
    ++numbers;
  }
  return numbers != 1 || count_filled(lower) > 3;
}

Labels joined_with(const Labels& upper, const Labels& lower, const HeaderLookup& lookup) {
  auto uses = uses_of(lower);
  Labels names;
  for (std::size_t index = 0; index < lower.size(); ++index) {
    const std::string& group = upper[index];
    const std::string& own = lower[index];
    if (group.empty() || own.empty() || group == own || own.starts_with(group + " ")) {
      names.push_back(own.empty() ? group : own);
      continue;
    }
    const std::string both = join({group, own}, " ");
    // "Setup" above "Model" adds nothing. Above a measurement, a label may be what tells prefill from decode.
    const std::optional<KnownHeader> alone = uses[own] == 1 && !lookup(both) ? lookup(own) : std::nullopt;
    const bool stands_alone =
        alone && (alone->kind == KnownHeader::Kind::number ? !has_digit(group) : !alone->is_qualifier);
    names.push_back(stands_alone ? own : both);
  }
  return names;
}

}  // namespace

Labels labels_in(const Table& table, std::size_t row) {
  Labels labels;
  for (const TableColumn& column : table.columns) labels.push_back(table.text(column.cells[row]));
  return labels;
}

std::size_t count_filled(const Labels& labels) {
  return labels.size() - static_cast<std::size_t>(std::count(labels.begin(), labels.end(), ""));
}

std::size_t count_numeric(const Labels& labels) {
  return static_cast<std::size_t>(std::count_if(labels.begin(), labels.end(), looks_numeric));
}

bool any_numeric(const Labels& labels) {
  return std::any_of(labels.begin(), labels.end(), looks_numeric);
}

std::size_t count_known(const Labels& labels, const HeaderLookup& lookup) {
  return static_cast<std::size_t>(std::count_if(labels.begin(), labels.end(), [&](const std::string& label) {
    return !label.empty() && label.size() <= longest_header && !looks_numeric(label) && lookup(label);
  }));
}

bool names_measurement(std::string_view header, const HeaderLookup& lookup) {
  const std::optional<KnownHeader> shape = header.size() <= longest_header ? lookup(header) : std::nullopt;
  return shape && (shape->kind == KnownHeader::Kind::number || shape->is_telltale);
}

bool reads_as_header(const Labels& labels, const HeaderLookup& lookup) {
  const std::size_t filled = count_filled(labels);
  if (filled < 2 || any_numeric(labels)) return false;
  const std::size_t known = count_known(labels, lookup);
  return known >= 3 || (known == 2 && filled <= 4);
}

bool completes_header(const Labels& upper, const Labels& lower) {
  if (upper.size() != lower.size() || upper.empty() || !numbers_are_labels(upper, lower)) return false;
  auto uses = uses_of(upper);
  // An unnamed first column is a row label or an index, not a gap.
  for (std::size_t index = 1; index < upper.size(); ++index) {
    if (!lower[index].empty() && (upper[index].empty() || uses[upper[index]] > 1)) return true;
  }
  return false;
}

void spread_rightwards(std::vector<Labels>& header) {
  for (std::size_t column = 1; !header.empty() && column < header[0].size(); ++column) {
    for (auto row = header.begin(); row + 1 < header.end(); ++row) {
      const auto has_below = [&](std::size_t at) {
        return std::any_of(row + 1, header.end(), [&](const Labels& lower) { return !lower[at].empty(); });
      };
      Labels& labels = *row;
      if (labels[column].empty() && has_below(column) && has_below(column - 1)) labels[column] = labels[column - 1];
      // A label does not reach past the end of the one above it.
      if (labels[column] != labels[column - 1]) break;
    }
  }
}

Labels stacked(const std::vector<Labels>& header, const HeaderLookup& lookup) {
  Labels names = header.back();
  for (std::size_t row = header.size() - 1; row-- > 0;) names = joined_with(header[row], names, lookup);
  return names;
}

bool resembles_data(const Labels& row, const Labels& data) {
  const auto agree = [](const std::string& own, const std::string& other) {
    return own.empty() || other.empty() || looks_numeric(own) == looks_numeric(other);
  };
  return any_numeric(row) && row[0].empty() == data[0].empty() && count_filled(row) * 3 > count_filled(data) * 2 &&
         std::equal(row.begin(), row.end(), data.begin(), data.end(), agree);
}

}  // namespace benchlint
