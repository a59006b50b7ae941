#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "values/date.h"
#include "values/interval.h"
#include "values/link.h"
#include "values/number.h"
#include "values/order.h"
#include "values/words.h"

namespace benchlint {
namespace {

using testing::ElementsAre;

Quantity quantity(std::string_view text, DecimalMark mark = DecimalMark::point) {
  const std::optional<Quantity> parsed = parse_quantity(text, mark);
  EXPECT_TRUE(parsed) << text;
  return parsed.value_or(Quantity{});
}

TEST(Number, AsPeopleWriteThem) {
  struct Case {
    const char* text;
    double value;
    int last_place;
    double spread = 0;
    const char* unit = "";
  };
  for (const Case& one : std::vector<Case>{{"3.9", 3.9, -1},
                                           {"40.00", 40, -2},
                                           {".5", 0.5, -1},
                                           {"12.", 12, 0},
                                           {"−5", -5, 0},
                                           {"1.50e3", 1500, 1},
                                           {"1.2×10^3", 1200, 2},
                                           {"1.2 · 10^-3 s", 0.0012, -4, 0, "s"},
                                           {"1.2x10³", 1200, 2},
                                           {"1.2 × 10⁻²", 0.012, -3},
                                           {"41.3²", 41.3, -1},
                                           {"1,020.58", 1020.58, -2},
                                           {"1 020,58", 1020.58, -2},
                                           {"1.020,58", 1020.58, -2},
                                           {"1'020", 1020, 0},
                                           {"1,234,567", 1234567, 0},
                                           {"4505.82 ± 12.90", 4505.82, -2, 12.9},
                                           {"9.87 +/- 0.06 t/s", 9.87, -2, 0.06, "t/s"},
                                           {"50 ms ± 10%", 50, 0, 5, "ms"},
                                           {"464.2W", 464.2, -1, 0, "W"},
                                           {"4.50 GB (19.05%)", 4.5, -2, 0, "GB"},
                                           {"98.08(CPU)", 98.08, -2},
                                           {"41.3*", 41.3, -1},
                                           {"41.7 @32K", 41.7, -1},
                                           {"18 token(s)", 18, 0, 0, "token"},
                                           {"32k", 32, 0, 0, "k"}}) {
    const Quantity read = quantity(one.text);
    EXPECT_DOUBLE_EQ(read.number.value, one.value) << one.text;
    EXPECT_EQ(read.number.last_place, one.last_place) << one.text;
    EXPECT_DOUBLE_EQ(read.spread, one.spread) << one.text;
    EXPECT_EQ(read.unit, one.unit) << one.text;
  }
}

TEST(Number, RoughNumbersSaySo) {
  EXPECT_TRUE(quantity("~63").approximate);
  EXPECT_TRUE(quantity("200+").bound);
  EXPECT_TRUE(quantity("> 200").bound);
  EXPECT_FALSE(quantity("+200").bound);
}

TEST(Number, WhatIsNoNumber) {
  for (const char* text : {"", "-", ".", "fast", "inf", "1e999", "1.2.3", "1,23,4", "5 ±", "(5)"}) {
    EXPECT_FALSE(parse_quantity(text, DecimalMark::point)) << text;
  }
}

TEST(Number, ThreeDigitsAfterOneMarkNeedTheConvention) {
  EXPECT_TRUE(quantity("1,234", DecimalMark::unknown).number.ambiguous);
  EXPECT_EQ(quantity("1,234", DecimalMark::point).number.value, 1234);
  EXPECT_EQ(quantity("1,234", DecimalMark::comma).number.value, 1.234);
  EXPECT_EQ(quantity("1.234", DecimalMark::comma).number.value, 1234);
  for (const char* text : {"0,234", "1234,567", "42,5"}) {
    EXPECT_EQ(quantity(text, DecimalMark::unknown).number.shows, DecimalMark::comma) << text;
  }
}

TEST(Number, APrintedValueCoversTheTrueOne) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 5000; ++trial) {
    const double value = std::exp(std::uniform_real_distribution(-8.0, 18.0)(random));
    const std::string text = print_at(value, -static_cast<int>(random() % 9));
    const Printed read = quantity(text).number;
    ASSERT_LE(std::abs(read.value - value), read.rounding()) << text;
  }
}

TEST(Number, IsTheDoubleNearestToItsDigits) {
  std::mt19937_64 random(1);
  for (int turn = 0; turn < 20'000; ++turn) {
    const std::uint64_t whole = random() >> (random() % 64);
    const std::uint64_t fraction = random() % 100;
    const int exponent = static_cast<int>(random() % 61) - 30;
    const std::string text = std::to_string(whole) + '.' + std::to_string(fraction) + 'e' + std::to_string(exponent);
    EXPECT_EQ(quantity(text).number.value, std::stod(text)) << text;
  }
}

TEST(Number, Prints) {
  EXPECT_EQ(print_at(88.4956, -1), "88.5");
  EXPECT_EQ(print_at(0.004, -1), "0.004");
  EXPECT_EQ(print_short(1200), "1200");
  EXPECT_EQ(print_short(22.57336), "22.57");
  EXPECT_EQ(print_short(0.5), "0.5");
}

TEST(Number, DigitsOfAReciprocalAreNotIndependent) {
  const auto digits = [](const char* text) {
    const Printed read = quantity(text).number;
    return independent_digits(read.value, read.rounding());
  };
  EXPECT_EQ(digits("22.57336343"), 3);
  EXPECT_EQ(digits("41.37"), 4);
  EXPECT_EQ(digits("40.00"), 1);
  EXPECT_GE(digits("371.92720375776975"), 7);
}

TEST(Interval, ArithmeticCoversEveryValue) {
  const Interval product = Interval{-2, 3} * Interval{4, 5};
  EXPECT_EQ(product.low, -10);
  EXPECT_EQ(product.high, 15);
  EXPECT_EQ((Interval{1, 2} - Interval{1, 2}).low, -1);
  EXPECT_FALSE((Interval{1, 2} / Interval{-0.5, 0.5}).is_finite());
}

std::string day_of(std::string_view text, DateOrder order = DateOrder::unknown) {
  const DateReading reading = parse_date(text, order);
  switch (reading.kind) {
    case DateReading::Kind::date: return iso(reading.date);
    case DateReading::Kind::ambiguous: return iso(reading.date) + " or " + iso(reading.other);
    case DateReading::Kind::no_such_day: return "no such day";
    default: return "no date";
  }
}

TEST(Date, AsPeopleAndProgramsWriteThem) {
  for (const char* text : {"2025-03-24",
                           "2025/3/24",
                           "20250324",
                           "24.03.2025",
                           "3/24/25",
                           "24 March 2025",
                           "24 Mar. 2025",
                           "24-Mar-25",
                           "March 24th, 2025",
                           "2025年3月24日",
                           "2025-03-24T23:10:00Z",
                           "2025-03-24T23:10:00.499127+05:30",
                           "2025-03-24 23:10",
                           "2025-03-24 23:10:00 +0000 UTC",
                           "20250324-045648",
                           "2025-03-24_04-55-27",
                           "3/24/2025 1:05 PM",
                           "Mon Mar 24 13:49:40 2025",
                           "Mon, 24 Mar 2025 13:49:40 GMT",
                           "Mon Mar 24 13:49:40 UTC 2025",
                           "1742817600",
                           "1742817600123",
                           "1742817600.123456",
                           "2025-03-24T13:49:40-0700",
                           "2025-03-24_13:49:40",
                           "2025-03-24T13-49-40Z",
                           "20250324_1349",
                           "2025-03-24 13:49:40 CEST",
                           "2025-03-24 (approx.)"}) {
    EXPECT_EQ(day_of(text), "2025-03-24") << text;
  }
}

TEST(Date, KeepsItsPrecision) {
  EXPECT_EQ(day_of("2026-10"), "2026-10");
  EXPECT_EQ(day_of("Sept 2026"), "2026-09");
  EXPECT_EQ(day_of("2026"), "2026");
  const Date february = parse_date("2024-02", DateOrder::unknown).date;
  EXPECT_EQ(february.last - february.first, 28);
}

TEST(Date, TheOrderOfDayAndMonthIsNeverGuessed) {
  EXPECT_EQ(day_of("03/04/2026"), "2026-04-03 or 2026-03-04");
  EXPECT_EQ(day_of("03/04/2026", DateOrder::month_first), "2026-03-04");
  EXPECT_EQ(day_of("04/04/2026"), "2026-04-04");
  EXPECT_EQ(parse_date("25/04/2026", DateOrder::unknown).shows, DateOrder::day_first);
  EXPECT_EQ(parse_date("25 April 2026", DateOrder::unknown).shows, DateOrder::unknown);
}

TEST(Date, WhatIsNoDate) {
  for (const char* text : {"2026-02-29", "2026-13-01", "2026-00-10", "31/04/2026", "13/13/2026"}) {
    EXPECT_EQ(day_of(text), "no such day") << text;
  }
  for (const char* text : {"", "soon", "45720", "41.3", "March", "2026-03-04T25:61:00", "1-2-3-4", "26-3-4444444"}) {
    EXPECT_EQ(day_of(text), "no date") << text;
  }
}

TEST(Link, IsTakenApart) {
  const Url url = parse_url("https://me@Example.org:8443/a/b?x=1#top").value_or(Url{});
  EXPECT_THAT((std::vector{url.scheme, url.host, url.port, url.path, url.query, url.fragment}),
              ElementsAre("https", "Example.org", "8443", "/a/b", "x=1", "top"));
  EXPECT_EQ(parse_url("http://[::1]:80/").value_or(Url{}).host, "::1");
  for (const char* text : {"htps:/example.org", "https://", "https://a..org", "https://a.org/x y", "https://a.org:x",
                           "example.org", "http://[::1"}) {
    EXPECT_FALSE(parse_url(text)) << text;
  }
}

TEST(Link, PrivateHosts) {
  for (const char* host : {"localhost", "127.0.0.1", "10.1.2.3", "172.31.0.1", "192.168.1.9", "nas.local", "::1"}) {
    EXPECT_TRUE(is_private_host(host)) << host;
  }
  for (const char* host : {"example.org", "172.32.0.1", "localhost.example.org", "[2001:db8::1]"}) {
    EXPECT_FALSE(is_private_host(host)) << host;
  }
}

TEST(Link, IsFoundAmongWords) {
  EXPECT_EQ(link_in("see (https://example.org/a)."), "https://example.org/a");
  EXPECT_EQ(link_in("at https://example.org/A_(b), twice"), "https://example.org/A_(b)");
  EXPECT_EQ(link_in("runs/a.log"), "runs/a.log");
  EXPECT_TRUE(is_document_id("doi:10.1000/182"));
  EXPECT_TRUE(is_document_id("arXiv:2411.00136v2"));
  EXPECT_FALSE(is_document_id("10.5"));
}

TEST(Link, SpellingsOfOneSourceAreEqual) {
  EXPECT_EQ(normal_link("HTTPS://Example.org:443/Runs/?utm_source=x&id=1#c2"), "https://example.org/Runs?id=1#c2");
}

TEST(Numbers, ACountOverAShortTimeHasFewDigits) {
  EXPECT_EQ(digits_as_fraction(224.5614035, 5e-8, 10), 6);
  EXPECT_EQ(digits_as_fraction(224.5618273, 5e-8, 10), 10);
}

TEST(Order, TheFewestValuesAreOutOfIt) {
  const auto odd = [](const std::vector<double>& values) { return out_of_order(values); };
  EXPECT_THAT(odd({}), ElementsAre());
  EXPECT_THAT(odd({1, 2, 2, 3}), ElementsAre(false, false, false, false));
  EXPECT_THAT(odd({1, 8, 9, 2, 3, 4}), ElementsAre(false, true, true, false, false, false));
  EXPECT_EQ(median_of({9, 1, 2, 4}), 3);
}

TEST(Words, OfHeaders) {
  EXPECT_THAT(header_words("P99.9 ttft_ms"), ElementsAre("p99.9", "ttft", "ms"));
  EXPECT_THAT(header_words("decodeRate (Tok/s) ↑"), ElementsAre("decode", "rate", "tok", "per", "s"));
  EXPECT_THAT(header_words("vLLM µs"), ElementsAre("vllm", "us"));
}

TEST(Words, OfNames) {
  const auto key = [](const char* name) { return name_key(name_words(name)); };
  EXPECT_EQ(key("Aster-3.1-8B"), key("aster 3.1 8b"));
  EXPECT_EQ(key("Kestrel(R) X9™"), key("kestrel x9"));
  EXPECT_NE(key("Aster 3 18B"), key("Aster 31 8B"));
  EXPECT_NE(key("Aster 3.1 8B"), key("Aster 31 8B"));
  EXPECT_NE(key("Pi 500+"), key("Pi 500"));
}

}  // namespace
}  // namespace benchlint
