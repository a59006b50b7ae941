#include "read/workbook/workbook.h"

#include <fmt/core.h>

#include "read/csv/delimited.h"
#include "read/page/surroundings.h"
#include "read/workbook/formats.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::string_view zip_signature = "PK\x03\x04";
// The container of Excel 97, in which later versions put an encrypted workbook.
constexpr std::string_view compound_signature = "\xD0\xCF\x11\xE0";

bool is_open_document(std::string_view bytes) {
  return contains(bytes.substr(0, 128), "vnd.oasis.opendocument.spreadsheet");
}

std::string transcript_of(std::string_view bytes, SheetMap& map) {
  using namespace std::string_view_literals;
  if (bytes.starts_with(compound_signature)) {
    if (contains(bytes, "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k"sv)) throw workbook::encrypted();
    throw workbook::Refusal{"this is a workbook in the old .xls format, which benchlint does not read",
                            "save it as .xlsx or CSV, and check that"};
  }
  workbook::Archive archive(bytes);
  workbook::Sheets sheets;
  if (!workbook::read_xlsx(archive, sheets)) {
    map.is_open_document = workbook::read_ods(archive, sheets);
    if (!map.is_open_document)
      throw workbook::Refusal{"this archive holds no .xlsx or .ods workbook",
                              "save the sheets as .xlsx or CSV, and check that"};
  }
  return sheets.transcribe(map);
}

Problem uncomputed_formulas(const SheetMap::Sheet& sheet, Span place) {
  const std::size_t more = sheet.uncomputed.size() - 1;
  return {place,
          fmt::format("the formula in {} has no stored value{}, so it was read as empty",
                      CellAddress{sheet.name, sheet.uncomputed[0]}.name(),
                      more == 0 ? "" : fmt::format(", like {} more", grouped(more))),
          "open the workbook in a spreadsheet program and save it, which works out its formulas", 0,
          Problem::Kind::harmless};
}

}  // namespace

bool is_workbook(std::string_view path, std::string_view bytes) {
  const std::string extension = lower(path.substr(std::min(path.size(), path.rfind('.'))));
  const bool is_named = extension.starts_with(".xls") || extension == ".ods";
  if (bytes.starts_with(compound_signature)) return is_named || extension == ".csv";
  return bytes.starts_with(zip_signature) && (is_named || is_open_document(bytes) || contains(bytes, "workbook.xml"));
}

std::unique_ptr<Document> open_workbook(std::string path, Bytes bytes) {
  auto map = std::make_shared<SheetMap>();
  std::string text;
  try {
    text = transcript_of(bytes.view(), *map);
  } catch (workbook::Refusal& refusal) {
    *map = {.refusal = std::move(refusal.cause),
            .help = std::move(refusal.help),
            .is_open_document = is_open_document(bytes.view())};
  }
  return std::make_unique<Document>(std::move(path), std::move(bytes), std::move(text), std::move(map));
}

Reading read_workbook(const Document& document, const HeaderLookup& lookup) {
  const SheetMap& map = *document.sheets();
  Reading reading{.format = map.is_open_document ? Format::ods : Format::xlsx};
  if (!map.refusal.empty()) reading.problems.push_back({{}, map.refusal, map.help});
  Surroundings surroundings;
  for (const SheetMap::Sheet& sheet : map.sheets) {
    const Region body{document, lookup, sheet.body};
    std::vector<Table> tables = read_delimited(body, find_head(body, '\t'));
    for (Table& table : tables) table.format = reading.format;
    if (!sheet.uncomputed.empty() && !tables.empty())
      surroundings.add_problem(uncomputed_formulas(sheet, tables[0].header_span));
    surroundings.add_heading(1, {sheet.name, sheet.title});
    surroundings.add_tables(std::move(tables));
  }
  reading.tables = surroundings.take();
  return reading;
}

}  // namespace benchlint
