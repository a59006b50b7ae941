// An .xlsx archive holds a workbook, which lists the sheets; the sheets; and two lists that cells refer to by number,
// of strings and of styles. Writers name these parts as they like, and files of relationships say where each is.
#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <map>

#include "read/workbook/formats.h"
#include "read/workbook/number_format.h"
#include "text/encoding.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::workbook {
namespace {

// "C14" is row 14 and column 2. The row is 0 if it is no reference.
Range place_of(std::string_view reference) {
  constexpr std::size_t most_letters = 3;
  Range place;
  std::size_t at = 0;
  for (; at < std::min(reference.size(), most_letters) && is_upper(reference[at]); ++at) {
    place.column = place.column * 26 + static_cast<std::uint32_t>(reference[at] - 'A' + 1);
  }
  if (at == 0 ||
      std::from_chars(reference.data() + at, reference.data() + reference.size(), place.row).ec != std::errc())
    return {};
  --place.column;
  return place;
}

// Excel writes a character that XML cannot hold as _x000D_.
std::string unescaped(std::string text) {
  constexpr std::size_t length = 7;
  std::string plain;
  std::size_t done = 0;
  for (std::size_t at = text.find("_x"); at != text.npos && at + length <= text.size();
       at = text.find("_x", std::max(done, at + 1))) {
    unsigned point = 0;
    const char* end = text.data() + at + length - 1;
    if (*end != '_' || std::from_chars(text.data() + at + 2, end, point, 16).ptr != end) continue;
    plain += text.substr(done, at - done) + utf8_of(point);
    done = at + length;
  }
  return done == 0 ? std::move(text) : plain + text.substr(done);
}

// Plain, or in runs of different type. A raised run is a footnote mark, which must not become a digit of a number.
std::string rich_text(pugi::xml_node item) {
  std::string text = child_named(item, "t").child_value();
  for_each_named(item, "r", [&](pugi::xml_node run) {
    const std::string_view position = child_named(child_named(run, "rPr"), "vertAlign").attribute("val").value();
    if (position != "superscript" || text.empty()) text += child_named(run, "t").child_value();
  });
  return unescaped(std::move(text));
}

// A sheet that was formatted to its end has a million rows with no cells, which need not be parsed.
void remove_empty_rows(std::string& xml) {
  std::size_t kept = 0;
  std::size_t done = 0;
  const auto keep_until = [&](std::size_t end) {
    std::memmove(xml.data() + kept, xml.data() + done, end - done);
    kept += end - done;
  };
  for (std::size_t at = xml.find("<row r="); at != xml.npos; at = xml.find("<row r=", at)) {
    const std::size_t close = xml.find('>', at);
    if (close == xml.npos) break;
    const bool has_end_tag = xml.compare(close + 1, std::strlen("</row>"), "</row>") == 0;
    if (has_end_tag || xml[close - 1] == '/') {
      keep_until(at);
      done = close + 1 + (has_end_tag ? std::strlen("</row>") : 0);
    }
    at = close;
  }
  keep_until(xml.size());
  xml.resize(kept);
}

// A target is a URI, relative to the folder of the part that refers to it.
std::string part_named(std::string_view target, std::string_view folder) {
  std::string path(target.starts_with('/') || target.starts_with('\\') ? "" : folder);
  for (std::size_t at = 0; at < target.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = target.data() + at + 1;
    const bool is_escape =
        target[at] == '%' && at + 2 < target.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : target[at] == '\\' ? '/' : target[at];
    at += is_escape ? 2 : 0;
  }
  std::vector<std::string> steps;
  for (const std::string_view step : split(path, '/')) {
    if (step == ".." && !steps.empty()) steps.pop_back();
    if (!step.empty() && step != "." && step != "..") steps.emplace_back(step);
  }
  return join(steps, "/");
}

struct Relationship {
  std::string id;
  std::string kind;  // such as "worksheet"
  std::string part;
};

// Those of a part, or with "" of the archive itself.
std::vector<Relationship> relationships_of(Archive& archive, const std::string& part) {
  const std::string folder = part.substr(0, part.rfind('/') + 1);
  const std::string name = folder + "_rels/" + part.substr(folder.size()) + ".rels";
  std::vector<Relationship> found;
  std::optional<std::string> text = archive.unpack(name);
  if (!text && !part.empty()) throw damaged(fmt::format("{} is missing", name));
  if (!text) return found;
  for_each_named(parse_xml(std::move(*text), name)->document.document_element(), "Relationship",
                 [&](pugi::xml_node entry) {
                   if (std::string_view(entry.attribute("TargetMode").value()) == "External") return;
                   const std::string type = entry.attribute("Type").value();
                   found.push_back({entry.attribute("Id").value(), type.substr(type.rfind('/') + 1),
                                    part_named(entry.attribute("Target").value(), folder)});
                 });
  return found;
}

class Xlsx {
 public:
  Xlsx(Archive& archive, Sheets& sheets) : archive_(archive), sheets_(sheets) {}

  void read(pugi::xml_node book, const std::vector<Relationship>& relationships) {
    from_1904_ = child_named(book, "workbookPr").attribute("date1904").as_bool();
    const pugi::xml_node calculation = child_named(book, "calcPr");
    awaits_calculation_ =
        calculation.attribute("fullCalcOnLoad").as_bool() || !calculation.attribute("calcOnSave").as_bool(true);
    std::map<std::string, const Relationship*> by_id;
    for (const Relationship& relationship : relationships) {
      by_id[relationship.id] = &relationship;
      if (relationship.kind == "styles" && formats_.empty()) {
        read_styles(part(relationship.part)->document.document_element());
      } else if (relationship.kind == "sharedStrings" && strings_.empty()) {
        for_each_named(part(relationship.part)->document.document_element(), "si",
                       [&](pugi::xml_node item) { strings_.push_back(rich_text(item)); });
      }
    }
    for_each_named(child_named(book, "sheets"), "sheet", [&](pugi::xml_node entry) {
      const std::string name = entry.attribute("name").value();
      const std::string id = attribute_named(entry, "id").value();
      const auto found = by_id.extract(id);
      if (!found && !id.empty()) throw damaged(fmt::format("the sheet {} is missing", in_quotes(name)));
      // Others are charts and macros.
      if (!found || found.mapped()->kind != "worksheet") return;
      const bool is_hidden = std::string_view(entry.attribute("state").as_string("visible")) != "visible";
      read_sheet(part(found.mapped()->part)->document.document_element(), sheets_.add_sheet(name, is_hidden));
    });
  }

 private:
  // The cells that an array formula fills, by their first column.
  struct Spill {
    std::uint32_t last_column = 0;
    std::uint32_t last_row = 0;
  };
  using Spills = std::map<std::uint32_t, Spill>;

  std::unique_ptr<XmlPart> part(const std::string& name) {
    std::optional<std::string> text = archive_.unpack(name);
    if (!text) throw damaged(fmt::format("{} is missing", name));
    remove_empty_rows(*text);
    return parse_xml(std::move(*text), name);
  }

  // openpyxl stores no value for a formula. XlsxWriter stores 0, and asks the program that opens it to calculate.
  bool is_uncomputed(pugi::xml_node cell, std::uint32_t row, std::uint32_t column, Spills& spills) const {
    const pugi::xml_node formula = child_named(cell, "f");
    if (!formula) {
      auto spill = spills.upper_bound(column);
      if (spill == spills.begin() || column > (--spill)->second.last_column || row > spill->second.last_row)
        return false;
    }
    const pugi::xml_text stored = child_named(cell, "v").text();
    const std::string_view type = cell.attribute("t").as_string("n");
    const bool is_placeholder = awaits_calculation_ && type == "n" && stored.as_double() == 0;
    if (!is_placeholder && (!stored.empty() || type == "str" || type == "inlineStr")) return false;
    if (std::string_view(formula.attribute("t").value()) == "array") {
      const std::string_view corners = formula.attribute("ref").value();
      const Range last = place_of(corners.substr(corners.find(':') + 1));
      spills[column] = {last.column, last.row};
    }
    return true;
  }

  void read_styles(pugi::xml_node styles) {
    std::map<unsigned, NumberFormat> own;
    for_each_named(child_named(styles, "numFmts"), "numFmt", [&](pugi::xml_node format) {
      own[format.attribute("numFmtId").as_uint()] = NumberFormat(format.attribute("formatCode").value());
    });
    for_each_named(child_named(styles, "cellXfs"), "xf", [&](pugi::xml_node style) {
      const unsigned id = style.attribute("numFmtId").as_uint();
      if (!own.contains(id)) own[id] = NumberFormat::built_in(id);
      formats_.push_back(own[id]);
    });
  }

  void read_sheet(pugi::xml_node worksheet, Sheet& sheet) {
    // A row or cell need not say where it is, if it follows the one before.
    std::uint32_t number = 0;
    Spills spills;
    for_each_named(child_named(worksheet, "sheetData"), "row", [&](pugi::xml_node row) {
      number = row.attribute("r").as_uint(number + 1);
      if (row.attribute("hidden").as_bool()) sheet.hidden_rows.push_back(number);
      std::uint32_t column = 0;
      for_each_named(row, "c", [&](pugi::xml_node cell) {
        if (const Range place = place_of(cell.attribute("r").value()); place.row > 0) column = place.column;
        if (is_uncomputed(cell, number, column, spills)) {
          sheet.uncomputed.push_back({number, column + 1});
        } else {
          sheets_.add_cell(number, column, text_of(cell));
        }
        ++column;
      });
    });
    for_each_named(child_named(worksheet, "mergeCells"), "mergeCell", [&](pugi::xml_node merged) {
      const std::string_view corners = merged.attribute("ref").value();
      Range range = place_of(corners);
      range.last_row = place_of(corners.substr(corners.find(':') + 1)).row;
      sheet.merged.push_back(range);
    });
  }

  std::string text_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text stored = child_named(cell, "v").text();
    const std::string_view value = stored.get();
    if (type == "inlineStr") return rich_text(child_named(cell, "is"));
    if (value.empty()) return "";
    if (type == "b") return stored.as_bool() ? "TRUE" : "FALSE";
    if (type == "s") {
      if (stored.as_uint() >= strings_.size()) throw damaged("a cell refers to a text that is missing");
      return strings_[stored.as_uint()];
    }
    double number = 0;
    if (type != "n" || std::from_chars(value.data(), value.data() + value.size(), number).ec != std::errc())
      return unescaped(std::string(value));
    const unsigned style = cell.attribute("s").as_uint();
    static const NumberFormat general;
    return (style < formats_.size() ? formats_[style] : general).show(number, from_1904_);
  }

  Archive& archive_;
  Sheets& sheets_;
  bool from_1904_ = false;
  bool awaits_calculation_ = false;
  std::vector<std::string> strings_;
  std::vector<NumberFormat> formats_;  // for each style
};

}  // namespace

bool read_xlsx(Archive& archive, Sheets& sheets) {
  const std::vector<Relationship> roots = relationships_of(archive, "");
  const auto root = std::ranges::find(roots, "officeDocument", &Relationship::kind);
  const std::string name = root == roots.end() ? "xl/workbook.xml" : root->part;
  // That of an .xlsb is binary.
  std::optional<std::string> text = name.ends_with(".bin") ? std::nullopt : archive.unpack(name);
  if (!text) return false;
  const auto part = parse_xml(std::move(*text), name);
  const pugi::xml_node book = part->document.document_element();
  if (local_name(book.name()) != "workbook") return false;
  Xlsx(archive, sheets).read(book, relationships_of(archive, name));
  return true;
}

}  // namespace benchlint::workbook
