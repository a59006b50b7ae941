// From values to positions on an axis, with round numbers to label it.

/** @type {(low: number, high: number, count: number) => number[]} */
function roundTicks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough * 0.8) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.min(2 * count, Math.floor(high / step) - first + 1);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/** @type {(low: number, high: number, count: number) => number[]} */
function decadeTicks(low, high, count) {
  const first = Math.floor(Math.log10(low));
  const decades = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, index) => 10 ** (first + index));
  const within = (/** @type {number[]} */ ticks) => ticks.filter((tick) => tick >= low && tick <= high);
  const fine = within(decades.flatMap((decade) => [decade, 2 * decade, 5 * decade]));
  if (fine.length <= count + 1) return fine;
  const every = Math.ceil(within(decades).length / (count + 1));
  return within(decades).filter((_, index) => index % every === 0);
}

/**
 * Covers the values with a margin. It is logarithmic when they are all positive and span more than `logFrom`.
 * @param {number[]} values
 * @param {[number, number]} range the positions of the least and the greatest
 * @param {{ ticks?: number, logFrom?: number, margin?: number }} [options]
 * @returns {Scale}
 */
export function scaleFor(values, [from, to], { ticks = 5, logFrom = 20, margin = 0.08 } = {}) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const isLog = least > 0 && most / least > logFrom;
  const warp = isLog ? Math.log : Number;
  const room = (warp(most) - warp(least)) * margin || Math.abs(most) * margin || 1;
  const low = isLog || least < 0 ? warp(least) - room : Math.max(0, least - room);
  const high = warp(most) + room;
  const place = (/** @type {number} */ value) => from + ((warp(value) - low) / (high - low)) * (to - from);
  return Object.assign(place, {
    ticks: isLog ? decadeTicks(Math.exp(low), Math.exp(high), ticks) : roundTicks(low, high, ticks),
  });
}
