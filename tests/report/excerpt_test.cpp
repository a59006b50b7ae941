#include "report/excerpt.h"

#include <gtest/gtest.h>

#include <random>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::size_t test_width = 60;

// The excerpt, and below it a caret under each marked cell.
std::string drawn(const std::string& content, const std::vector<std::string>& cells, std::string_view row = "") {
  const Document document("a.csv", Bytes(content));
  const auto span_of = [&](std::string_view part) {
    return Span::between(content.find(part), content.find(part) + part.size());
  };
  std::vector<Span> marks;
  for (const std::string& cell : cells) marks.push_back(span_of(cell));
  const Excerpt excerpt = excerpt_of(document, marks, span_of(row), test_width);
  std::string under;
  for (const Excerpt::Underline& underline : excerpt.underlines) {
    under.resize(underline.start, ' ');
    under.append(underline.width, '^');
  }
  return excerpt.text + '\n' + under;
}

TEST(Excerpt, ShowsAShortLineWholeWithoutItsEnd) {
  EXPECT_EQ(drawn("head\r\na,11.3,58.8,z\r\nnext", {"58.8", "11.3"}), "a,11.3,58.8,z\n  ^^^^ ^^^^");
}

TEST(Excerpt, CountsTerminalCellsAndEscapes) {
  EXPECT_EQ(drawn("千问\te\u0301\x07,58.8", {"58.8"}), "千问  e\u0301\\x07,58.8\n            ^^^^");
}

TEST(Excerpt, MarksOnlyTheFirstLineOfACell) {
  EXPECT_EQ(drawn("a,\"one\ntwo\",b", {"\"one\ntwo\""}), "a,\"one\n  ^^^^");
}

TEST(Excerpt, OfTwoOverlappingMarksKeepsTheFirst) {
  EXPECT_EQ(drawn("a,gave 58.8 tok/s", {"58.8", "gave 58.8 tok/s"}), "a,gave 58.8 tok/s\n       ^^^^");
}

TEST(Excerpt, CutsAtTheEdgesOfCells) {
  const std::string line =
      "Aster 8B,Kestrel," + std::string(200, 'x') + ",Q4_0,58.8,2026-10-03," + std::string(200, 'y');
  EXPECT_EQ(drawn(line, {"58.8"}, line), "Aster 8B,Kestrel,…,Q4_0,58.8,2026-10-03,…\n                        ^^^^");
}

TEST(Excerpt, KeepsEveryMarkedCellInViewOnAnyLine) {
  std::mt19937 random(1);
  const std::vector<std::string> pieces{"x", "é", "千", ",", "\t", "\x1B", "word "};
  const auto filler = [&] {
    std::string text;
    for (auto count = random() % (1U << random() % 11); count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
  };
  for (int round = 0; round < 300; ++round) {
    std::string line = filler() + "AAA";
    line += filler() + "BBBBB";
    line += filler();
    const std::string picture = drawn("head\n" + line + "\n", {"BBBBB", "AAA"}, round % 2 == 0 ? line : "");
    const std::vector<std::string_view> lines = split(picture, '\n');
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(display_width(lines[0].substr(0, lines[0].find("AAA"))), lines[1].find("^^^")) << picture;
    EXPECT_EQ(display_width(lines[0].substr(0, lines[0].find("BBBBB"))) + 5, lines[1].size()) << picture;
    EXPECT_LE(display_width(lines[0]), test_width + 2) << picture;
    EXPECT_TRUE(is_valid_utf8(lines[0]));
  }
}

}  // namespace
}  // namespace benchlint
