#include "values/slip.h"

#include <gtest/gtest.h>

namespace benchlint {
namespace {

TEST(Likeness, GoesByTheCoarserNumber) {
  EXPECT_EQ(likeness(Interval::around(41.3, 0.05), Interval::around(41.32, 0.005)), Likeness::same);
  EXPECT_EQ(likeness(Interval::around(41.38, 0.005), Interval::around(41.3, 0.05)), Likeness::nearly);
  EXPECT_EQ(likeness(Interval::around(1200, 0.5), Interval::around(1234.5, 0.05)), Likeness::nearly);
  EXPECT_EQ(likeness(Interval::around(1200, 0.5), Interval::around(1260, 0.5)), Likeness::different);
  EXPECT_EQ(likeness(Interval::around(41.3, 0.05), Interval::around(41.5, 0.05)), Likeness::different);
}

TEST(Slip, IsAMovedPointOrTwoSwappedDigits) {
  EXPECT_EQ(slip_between(415, 0, {40, 42}).value_or(Slip()).places, -1);
  EXPECT_EQ(slip_between(0.0113, -4, {11.2, 11.4}).value_or(Slip()).places, 3);
  const Slip swap = slip_between(58.8, -1, {88.1, 88.9}).value_or(Slip());
  EXPECT_EQ(swap.distance, 2);
  EXPECT_NEAR(58.8 * swap.factor, 88.5, 1e-9);
  EXPECT_FALSE(slip_between(58.8, -1, {70, 71}));
  EXPECT_FALSE(slip_between(0, 0, {70, 71}));
}

}  // namespace
}  // namespace benchlint
