#include <gtest/gtest.h>
#include <simdjson.h>

#include <cstdlib>
#include <filesystem>

#include "reading.h"

namespace benchlint {
namespace {

class Specs : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* variable : {"CASE_DATA", "BENCHLINT_DATA"}) {
      // NOLINTNEXTLINE(concurrency-mt-unsafe)
      if (const char* data = std::getenv(variable)) folder_ = std::filesystem::path(data) / "specs";
    }
    if (!is_directory(folder_)) GTEST_SKIP() << "needs the public data: set BENCHLINT_DATA to its folder";
  }

  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_ = BENCHLINT_SOURCE_DIR "/../shared/data/specs";
};

// The rows of the HTML that a GFM example gives, as ReadFile::cells shows them.
std::vector<std::string> rows_in(std::string_view html) {
  std::vector<std::string> rows;
  std::vector<std::string> cells;
  for (const std::string_view line : split(html, '\n')) {
    if (line == "</tr>") rows.push_back(join(std::exchange(cells, {}), "|"));
    if (!line.ends_with("</th>") && !line.ends_with("</td>")) continue;
    std::string& text = cells.emplace_back();
    for (const std::string_view piece : split(line, '<')) text += piece.substr(piece.find('>') + 1);
  }
  return rows;
}

TEST_F(Specs, CsvSpectrum) {
  simdjson::dom::parser parser;
  std::size_t files = 0;
  for (std::filesystem::path path : std::filesystem::directory_iterator(folder() / "csv-spectrum")) {
    if (path.extension() != ".csv") continue;
    const ReadFile file("a.csv", std::string(Bytes::of_file(path).view()));
    std::vector<std::string> lines{""};
    const simdjson::dom::array records = parser.load(path.replace_extension(".json"));
    for (const simdjson::dom::object record : records) {
      std::vector<std::string> keys;
      std::vector<std::string> values;
      for (const auto [key, value] : record) {
        keys.emplace_back(key);
        values.emplace_back(value.get_string().value());
      }
      lines[0] = join(keys, "|");
      lines.push_back(join(values, "|"));
    }
    EXPECT_EQ(file.cells(), join(lines, " / ")) << path;
    EXPECT_TRUE(file.problems().empty()) << path;
    ++files;
  }
  EXPECT_GT(files, 0U);
}

// Where GFM pads a row, cuts it or shows no table, we report it.
TEST_F(Specs, GfmTables) {
  const std::map<std::int64_t, std::string> reported{
      {202, "abc|def / bar|baz !4:1"}, {203, "abc|def !2:1 !3:1"}, {204, "abc|def !3:1 !4:1"}};
  simdjson::dom::parser parser;
  const simdjson::dom::array examples = parser.load(folder() / "gfm-table-examples.json");
  EXPECT_GT(examples.size(), reported.size());
  for (const simdjson::dom::element example : examples) {
    const auto exception = reported.find(example["example"].get_int64().value());
    const std::string expected =
        exception != reported.end() ? exception->second : join(rows_in(example["html"].get_string().value()), " / ");
    EXPECT_EQ(read_as("md", std::string(example["markdown"].get_string().value())), expected);
  }
}

}  // namespace
}  // namespace benchlint
