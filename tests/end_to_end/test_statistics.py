"""impossible-statistics is an error, so no real sample may give it."""

import random
import statistics
import unittest

from harness import Sandbox, findings_of

RANKS = (25, 50, 75, 90, 99)


def sample(rng: random.Random) -> list[float]:
    size = rng.choice([1, 2, 3, 4, 5, 9, 150])
    draw = rng.choice(
        [
            lambda: rng.uniform(1, 100),
            lambda: rng.lognormvariate(3, 2) + 1,
            lambda: rng.choice([1.0, 100.0]),  # the shape that reaches every bound
        ]
    )
    return sorted(draw() for _ in range(size))


def percentile(values: list[float], rank: int, method: str) -> float:
    place = (len(values) - 1) * rank / 100
    below, above = values[int(place)], values[min(int(place) + 1, len(values) - 1)]
    if method == "linear":
        return below + (above - below) * (place % 1)
    return below if method == "lower" else values[len(values) * rank // 100]


def summary(rng: random.Random) -> list[float]:
    values = sample(rng)
    method = rng.choice(["linear", "lower", "index"])
    spread = rng.choice([statistics.stdev, statistics.pstdev])(values) if len(values) > 1 else 0.0
    return [statistics.fmean(values), values[0], values[-1], spread, *(percentile(values, r, method) for r in RANKS)]


class Statistics(Sandbox):
    def count_findings(self, rows: list[list[str]]) -> int:
        names = ["mean", "min", "max", "std", *(f"p{rank}" for rank in RANKS)]
        lines = [["model", *(f"{name} ttft (ms)" for name in names)], *([f"m{n}", *row] for n, row in enumerate(rows))]
        self.write("a.csv", "".join(",".join(line) + "\n" for line in lines))
        report = self.check("--select", "impossible-statistics", "a.csv")
        self.assertEqual(report["summary"]["records"], len(rows))
        return sum(finding["count"] for finding in findings_of(report, "impossible-statistics"))

    def test_no_real_sample_is_impossible_at_any_precision(self) -> None:
        rng = random.Random(1)
        rows = [[f"{value:.{rng.choice([0, 1, 2, 6, 12])}f}" for value in summary(rng)] for _ in range(3000)]
        self.assertEqual(self.count_findings(rows), 0)

    def test_a_mean_beyond_the_maximum_always_is(self) -> None:
        rng = random.Random(2)
        rows = [[f"{value:.2f}" for value in [row[2] * 1.1, *row[1:]]] for row in (summary(rng) for _ in range(300))]
        self.assertEqual(self.count_findings(rows), 300)


if __name__ == "__main__":
    unittest.main()
