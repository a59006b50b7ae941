#!/usr/bin/env python3
"""large_group.py BINARY: shows that one configuration, or one series, takes time in proportion to its size."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

SMALL, LARGE = 25_000, 100_000
# Four times the records: 4 is linear, and 16 would be all pairs.
MOST_RATIO = 6

Shape = Callable[[int, random.Random], tuple[int, float, str]]
SHAPES: dict[str, Shape] = {
    "all agree": lambda row, rng: (512, rng.uniform(40, 42), f"seed={row}"),
    "all scattered": lambda row, rng: (512, rng.uniform(20, 42), f"seed={row}"),
    "a tenth are outliers": lambda row, rng: (512, rng.uniform(40, 42) * (10 if row % 10 == 0 else 1), ""),
    "a hidden setting": lambda row, rng: (512, rng.uniform(40, 42) / (1 + row % 2), f"mode={row % 2}; seed={row}"),
    "a build for each, or none": lambda row, rng: (512, rng.uniform(20, 42), f"commit {row:08x}" * (row % 2)),
    "one long series": lambda row, rng: (row + 1, rng.uniform(40, 42) * (10 if row % 100 == 0 else 1), ""),
}


def seconds(binary: str, shape: Shape, records: int, folder: Path) -> float:
    rng = random.Random(1)
    with (folder / "a.csv").open("w", encoding="utf-8") as file:
        file.write("model,hardware,ctx,tps,notes,run\n")
        for row in range(records):
            context, rate, notes = shape(row, rng)
            file.write(f"Aster 8B,Kestrel,{context},{rate:.7f},{notes},{row}\n")
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run([binary, "check", "a.csv", "--fail-on", "never"], cwd=folder, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = str(Path(sys.argv[1]).resolve())
    print(f"| Records | {SMALL:,} | {LARGE:,} | Ratio (at most {MOST_RATIO}) |\n|---|---|---|---|")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in SHAPES.items():
            small, large = (seconds(binary, shape, records, Path(folder)) for records in (SMALL, LARGE))
            print(f"| {name} | {small * 1000:.0f} ms | {large * 1000:.0f} ms | {large / small:.1f} |")
            worst = max(worst, large / small)
    return 0 if worst <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
