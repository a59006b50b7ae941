#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "dataset/build.h"
#include "dataset/interner.h"
#include "dataset/numbers.h"
#include "system/parallel.h"

namespace benchlint {
namespace {

const Resolver& resolver() {
  static const Resolver built_in(std::make_shared<const Catalog>(Catalog::Options()));
  return built_in;
}

std::set<std::vector<RecordId>> sets_of(const Groups& groups) {
  std::set<std::vector<RecordId>> sets;
  for (std::size_t group = 0; group < groups.size(); ++group) sets.emplace(groups[group].begin(), groups[group].end());
  return sets;
}

TEST(Groups, AreThoseOfAPlainMap) {
  std::mt19937_64 random(1);
  for (const std::size_t count : {0, 1, 2, 100, 70'000}) {
    std::vector<std::uint64_t> keys;
    std::map<std::uint64_t, std::vector<RecordId>> plain;
    for (std::size_t at = 0; at < count; ++at) {
      // Small numbers all fall into one slot, as the keys of one huge configuration do.
      const std::uint64_t pick = random() % (count / 2 + 1);
      keys.push_back(pick < 50 ? pick : mix(pick, 0));
      if (keys.back() != 0) plain[keys.back()].push_back(static_cast<RecordId>(at));
    }
    std::set<std::vector<RecordId>> expected;
    for (const auto& [key, members] : plain) {
      if (members.size() >= 2) expected.insert(members);
    }
    const Groups groups(keys, 2);
    EXPECT_EQ(groups.size(), expected.size());
    EXPECT_EQ(sets_of(groups), expected);
  }
}

TEST(Interner, TellsTextsOfEveryLengthApart) {
  Interner interner;
  EXPECT_EQ(interner.number(Interner::key_of("")), 0U);
  for (int pass = 0; pass < 2; ++pass) {
    std::uint32_t next = 1;
    for (std::size_t size = 1; size < 40; ++size) {
      for (const char last : {'\0', 'a', 'b'}) {
        EXPECT_EQ(interner.number(Interner::key_of(std::string(size - 1, 'a') + last)), next++) << size;
      }
    }
  }
  const std::string row = "Q4_0,Kestrel,41.3,and what follows";
  EXPECT_EQ(Interner::key_of_padded(std::string_view(row).substr(0, 4)), Interner::key_of("Q4_0"));
}

TEST(NumberReader, GivesTheSameNumberQuicklyAndSlowly) {
  const Schema& schema = resolver().catalog().general();
  Column column{known_column(*schema.find("ttft_ms"), schema.unit("s"))};
  column.mark = DecimalMark::point;
  std::mt19937_64 random(2);
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (std::size_t size = random() % 18; text.size() < size;) text += "00123456789."[random() % 12];
    NumberReader quick(schema, column);
    NumberReader slow(schema, column);
    const Number left = quick.read_quickly(text);
    const Number right = slow.read(text).number;
    ASSERT_EQ(std::tie(left.value, left.rounding, left.state, left.last_place),
              std::tie(right.value, right.rounding, right.state, right.last_place))
        << text;
    ASSERT_EQ(quick.evidence().point, slow.evidence().point) << text;
  }
}

TEST(Typing, ALargeTableHasOneDictionaryOnAnyThreadCount) {
  constexpr std::size_t rows = 3 * Batch::size + 7;
  std::string text = "model;hardware;tps\n";
  for (std::size_t row = 1; row < rows; ++row) text += "Aster " + std::to_string(row * 7 % 5000) + "B;Kestrel;1,234\n";
  // Only the last row shows the decimal mark.
  text += "aster-7b;Kestrel;41,3\n";
  for (const unsigned threads : {1U, 3U}) {
    set_thread_count(threads);
    DataFile file{std::make_unique<Document>("a.csv", Bytes(text))};
    read_data_file(file, {.is_named = true}, {resolver()});
    const Sheet& sheet = *file.sheets.at(0);
    const Column& models = *sheet.find(field_id("model"));
    ASSERT_EQ(sheet.size(), rows);
    EXPECT_EQ(models.dictionary.size(), 5002U);
    for (std::size_t row = 0; row < rows; ++row) ASSERT_EQ(models.label(row).text, sheet[row].text(models));
    EXPECT_EQ(models.label(0).count, 3U);
    EXPECT_EQ(models.label(0).key, models.label(rows - 1).key);
    EXPECT_EQ(sheet[0].number(field_id("decode_tps"))->value, 1.234);
  }
}

}  // namespace
}  // namespace benchlint
