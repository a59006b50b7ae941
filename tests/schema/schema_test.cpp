#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "schema/catalog.h"
#include "schema/lexicon.h"
#include "schema/names.h"
#include "schema/section.h"
#include "system/failure.h"

namespace benchlint {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Catalog catalog_of(const std::string& text) {
  return Catalog({.chosen = "mine.toml", .read_file = [text](const std::string&) { return text; }});
}

const Schema& general() {
  static const Catalog catalog({});
  return catalog.general();
}

bool holds(const char* text, const std::vector<std::vector<Interval>>& values) {
  return Relation(text).can_hold(std::vector<Operand>(values.begin(), values.end()));
}

std::vector<Interval> exactly(std::initializer_list<double> values) {
  std::vector<Interval> intervals;
  for (const double value : values) intervals.push_back(Interval::exactly(value));
  return intervals;
}

TEST(Expression, FollowsTheUsualPrecedence) {
  EXPECT_TRUE(holds("a = 2 + 3 * 4 - 10 / 5 / 2", {exactly({13})}));
  EXPECT_TRUE(holds("a = -(1 - 3) * 1e2", {exactly({200})}));
  EXPECT_FALSE(holds("a = (2 + 3) * 4", {exactly({14})}));
  EXPECT_THAT(Relation("b = a / b + c").names(), testing::ElementsAre("b", "a", "c"));
}

TEST(Expression, FailsOnlyBeyondTheRoundingOfAllOperands) {
  EXPECT_TRUE(holds("rate = 1000 / ms", {{Interval::around(259, 0.5)}, {Interval::around(3.9, 0.05)}}));
  EXPECT_FALSE(holds("rate = 1000 / ms", {{Interval::around(25.1, 0.005)}, {Interval::around(40, 0.005)}}));
  EXPECT_TRUE(holds("a = 0.1 + 0.2", {exactly({0.3})}));
  EXPECT_TRUE(holds("rate = 1 / time", {exactly({5}), {Interval::around(0, 0.5)}}));
}

TEST(Expression, Compares) {
  EXPECT_TRUE(holds("a <= 1", {exactly({1})}));
  EXPECT_FALSE(holds("a < 1", {exactly({1})}));
  EXPECT_TRUE(holds("a >= 1", {exactly({1})}));
  EXPECT_FALSE(holds("a > 1", {exactly({1})}));
}

TEST(Expression, SummarisesSamples) {
  const std::vector<Interval> samples = exactly({1, 2, 4});
  EXPECT_TRUE(holds("rate = mean(n / times)", {exactly({7}), exactly({12}), samples}));
  EXPECT_FALSE(holds("rate = n / mean(times)", {exactly({7}), exactly({12}), samples}));
  EXPECT_TRUE(holds("a = sum(x) + count(x) + max(x) - min(x)", {exactly({13}), samples}));
  for (const double deviation : {1.25, 1.52}) EXPECT_TRUE(holds("a = stddev(x)", {exactly({deviation}), samples}));
  EXPECT_FALSE(holds("a = stddev(x)", {exactly({1.6}), samples}));
}

TEST(Expression, SaysWhatItExpected) {
  for (const auto& fault :
       std::vector<std::pair<std::string, std::string>>{{"a", "expected ="},
                                                        {"a = ", "at the end"},
                                                        {"a = (b", "\")\""},
                                                        {"a = b c", "an operator"},
                                                        {"a = maen(b)", "did you mean \"mean\""},
                                                        {"a = " + std::string(99, '('), "nested"}}) {
    EXPECT_THAT([&] { Relation{fault.first}; }, ThrowsMessage<Failure>(HasSubstr(fault.second))) << fault.first;
  }
}

TEST(Names, SpellingsFoldAndNearNamesDoNot) {
  const auto key = [](const char* field, const char* name) {
    return general().facts->folder(*general().find(field)).key(name);
  };
  EXPECT_EQ(key("hardware", "NVIDIA GeForce RTX 4090"), key("hardware", "rtx-4090"));
  EXPECT_EQ(key("model", "meta-llama/Llama-3.1-8B"), key("model", "Llama 3.1 8B"));
  EXPECT_EQ(key("quant", "Q4_K - Medium"), key("quant", "q4_k_m"));
  EXPECT_NE(key("hardware", "RTX 4070"), key("hardware", "RTX 4070 Ti"));
  EXPECT_NE(key("hardware", "AMD CPU"), key("hardware", "Intel CPU"));
  EXPECT_NE(key("quant", "Q4_K_S"), key("quant", "Q4_K_M"));
}

// A built-in file is trusted at run time, so its patterns and groups are checked here, as a user's would be.
TEST(BuiltInSchemas, PassTheChecksOfAUsersSchema) {
  for (const SchemaSummary& summary : built_in_schemas()) {
    std::string text(summary.text);
    for (std::size_t at = 0; (at = text.find("\nfacts = ", at)) != std::string::npos;) text.insert(++at, "#");
    // A user's schema gets the fields under [general] only through another built-in one.
    const std::string root = "extends = \"benchmark\"";
    if (const std::size_t at = text.find(root); at != std::string::npos)
      text.replace(at, root.size(), "extends = \"" + std::string(summary.name) + '"');
    EXPECT_NO_THROW(catalog_of(text)) << summary.name;
    EXPECT_EQ(Catalog({.chosen = summary.name}).general().name, summary.name);
  }
}

TEST(BuiltInSchemas, EachIsRecognisedByItsOwnHeaders) {
  const Catalog catalog({});
  for (const SchemaSummary& summary : built_in_schemas()) {
    for (const std::vector<std::string>& headers : summary.recognise) {
      EXPECT_EQ(catalog.for_headers(headers)->name, summary.name) << headers.front();
    }
  }
  EXPECT_EQ(catalog.for_headers({"model", "hardware", "tps"}), nullptr);
}

TEST(UsersSchema, AddsToWhatItExtends) {
  const Catalog catalog =
      catalog_of("extends = 'llm-inference'\n[fields.decode_tps]\nheaders = ['Tempo']\nmax = 900\n");
  const Schema& schema = catalog.general();
  EXPECT_EQ(schema.find("decode_tps")->max, 900);
  EXPECT_THAT(schema.find("decode_tps")->headers, testing::Contains("Tempo"));
}

TEST(UsersSchema, LeavesTablesThatItDoesNotRecogniseToTheOthers) {
  const Catalog catalog = catalog_of("name = 'mine'\nrecognise = [['drive', 'iops']]\n");
  EXPECT_EQ(catalog.for_headers({"IOPS", "Drive", "depth"})->name, "mine");
  EXPECT_EQ(catalog.for_headers({"model", "backend", "test", "t/s"})->name, "llama-bench");
  EXPECT_EQ(catalog.for_headers({"model", "tps"}), nullptr);
}

TEST(UsersSchema, SaysWhatAColumnIs) {
  const Catalog catalog = catalog_of(R"(
      [fields.wait_ms]
      role = "measurement"
      unit = "ms"
      written_in = "us"
      headers = ["wait"]
      [columns]
      tail = { field = "wait_ms", statistic = "p99" }
      kind = { field = "provenance" }
      owner = "provenance"
      "debug.*" = "ignore"
      "debug.log.*" = "configuration")");
  const Lexicon& lexicon = *catalog.general().lexicon;
  EXPECT_EQ(lexicon.choice("tail")->statistic, "p99");
  EXPECT_FALSE(lexicon.choice("kind")->is_role);
  EXPECT_TRUE(lexicon.choice("owner")->is_role);
  EXPECT_EQ(lexicon.choice("debug.level")->field, "ignore");
  EXPECT_EQ(lexicon.choice("debug.log.file")->field, "configuration");
  EXPECT_EQ(lexicon.choice("debugger"), nullptr);
}

TEST(UsersSchema, AFaultGivesItsLineAndCause) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"\nname = ", "mine.toml:2: "},
           {"\n\ndescripton = 'x'", "mine.toml:3: unknown key \"descripton\"; did you mean \"description\"?"},
           {"extends = 'llm-inferense'", "mine.toml:1: unknown schema \"llm-inferense\"; did you mean"},
           {"extends = 'mine.toml'", "mine.toml:1: the schemas extend one another in a circle"},
           {"version = 2", "mine.toml:1: this benchlint reads version 1"},
           {"required = ['dat']", "mine.toml:1: unknown field \"dat\"; did you mean \"date\"?"},
           {"required = ['']", "mine.toml:1: "},
           {"[fields.a]\nrole = 'measure'", "mine.toml:2: \"role\" cannot be \"measure\""},
           {"[fields.a]\nrole = 'measurement'\ntype = 'date'", "mine.toml:3: a measurement must be a number"},
           {"[fields.a]\nunit = 'furlongs'", "mine.toml:2: \"unit\" cannot be \"furlongs\""},
           {"[fields.a]\nmin = 2\nmax = 1", "mine.toml:3: the maximum is below the minimum"},
           {"[fields.a]\nmin = '2'", "mine.toml:2: \"min\" must be a number"},
           {"[fields.'a b']", "mine.toml:1: a field's name may hold only"},
           {"[fields.a]\nform = '('", "mine.toml:2: the pattern of \"form\" is not valid RE2"},
           {"[identity]\ncheck = 'a = 1'", "mine.toml:1: \"identity\" must be a list of tables; write [[identity]]"},
           {"[[identity]]\ncheck = 'a = '", "mine.toml:2: cannot read the expression"},
           {"[[identity]]\ncheck = 'notes = 1'", "mine.toml:2: \"notes\" is not a number"},
           {"[[split]]\nfrom = 'notes'\npattern = '(?P<nope>x)'", "mine.toml:3: unknown field \"nope\""},
           {"[columns]\nwhen = 'dat'", "mine.toml:2: unknown field \"dat\""}}) {
    EXPECT_THAT([&] { catalog_of(fault.first); }, ThrowsMessage<Failure>(HasSubstr(fault.second))) << fault.first;
  }
}

}  // namespace
}  // namespace benchlint
