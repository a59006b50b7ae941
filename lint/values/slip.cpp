#include "values/slip.h"

#include <string>

#include "values/number.h"

namespace benchlint {

Likeness likeness(Interval one, Interval other) {
  const Interval coarser = one.high - one.low >= other.high - other.low ? one : other;
  const double gap = std::abs(one.middle() - other.middle());
  const double last_place = coarser.high - coarser.low;
  if (gap <= last_place * 0.5005) return Likeness::same;
  double reach = last_place;
  // The zeros of a whole number may be padding, as long as two other digits are left.
  const double whole = std::round(std::abs(coarser.middle()));
  for (int zeros = 1; std::abs(last_place - 1) < 0.01; ++zeros) {
    const double step = power_of_ten(zeros);
    if (step >= whole / 9 || std::fmod(whole, step) != 0) break;
    reach = step / 2;
  }
  return gap <= reach ? Likeness::nearly : Likeness::different;
}

std::optional<Slip> find_slip(double written, int last_place, const std::function<bool(const Slip&)>& explains) {
  if (written == 0) return std::nullopt;
  for (const int places : {-1, 1, -2, 2, -3, 3, -6, 6}) {
    if (const Slip slip{power_of_ten(places), places}; explains(slip)) return slip;
  }
  // A digit swapped with a far one all but vanishes, which would explain 86.000000 as 80.000060.
  constexpr std::size_t farthest = 3;
  const double units = std::round(std::abs(written) / power_of_ten(last_place));
  if (!(units >= 1 && units < 1e15)) return std::nullopt;
  std::string digits = std::to_string(std::llround(units));
  // The zeros that 0.05 starts with may be swapped too.
  const auto fewest = static_cast<std::size_t>(std::clamp(1 - last_place, 1, 15));
  digits.insert(0, fewest - std::min(fewest, digits.size()), '0');
  for (std::size_t distance = 1; distance <= farthest; ++distance) {
    for (std::size_t first = 0; first + distance < digits.size(); ++first) {
      std::string meant = digits;
      std::swap(meant[first], meant[first + distance]);
      const Slip slip{static_cast<double>(std::stoll(meant)) / units, 0, static_cast<int>(distance)};
      if (meant != digits && explains(slip)) return slip;
    }
  }
  return std::nullopt;
}

std::optional<Slip> slip_between(double written, int last_place, Interval expected) {
  return find_slip(written, last_place, [&](const Slip& slip) {
    return Interval::around(written * slip.factor, power_of_ten(last_place + slip.places) / 2).overlaps(expected);
  });
}

std::size_t digits_of_slip(double one, double other, double step) {
  if (std::max(one, other) / step > 1e15) return 0;
  std::string longer = std::to_string(std::llround(std::max(one, other) / step));
  const std::string shorter = std::to_string(std::llround(std::min(one, other) / step));
  const auto at =
      static_cast<std::size_t>(std::mismatch(shorter.begin(), shorter.end(), longer.begin()).first - shorter.begin());
  if (longer.size() == shorter.size() + 1) return longer.erase(at, 1) == shorter ? shorter.size() : 0;
  if (longer.size() != shorter.size() || at == longer.size()) return 0;
  if (longer.substr(at + 1) == shorter.substr(at + 1)) return longer.size();
  std::swap(longer[at], longer[at + 1]);
  return longer == shorter ? longer.size() : 0;
}

}  // namespace benchlint
