#!/usr/bin/env python3
"""staged.py BINARY: times `check --staged`, with one row added to 41,000, against a plain check of the same file."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROWS = 41_000
RUNS = 15
# Of a plain check, besides the time that git needs to print both versions.
MOST_RATIO = 3

GIT = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
ENVIRONMENT = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def stage_one_row(folder: Path) -> None:
    seconds([sys.executable, str(Path(__file__).resolve().with_name("generate.py")), str(ROWS + 1), "a.csv"], folder)
    lines = (folder / "a.csv").read_bytes().splitlines(keepends=True)
    (folder / "a.csv").write_bytes(b"".join(lines[:-1]))
    for words in ["init", "--quiet"], ["add", "a.csv"], ["commit", "--quiet", "--message", "Publish the records"]:
        seconds(GIT + words, folder)
    (folder / "a.csv").write_bytes(b"".join(lines))
    seconds([*GIT, "add", "a.csv"], folder)


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check = [str(Path(sys.argv[1]).resolve()), "check", "--fail-on", "never"]
    commands = [check, [*check, "--staged"], [*GIT, "show", "HEAD:a.csv", ":a.csv"]]
    with tempfile.TemporaryDirectory() as name:
        stage_one_row(Path(name))
        # In turns, so that a change in the machine's load falls on all three.
        rounds = [[seconds(command, Path(name)) for command in commands] for _ in range(RUNS)]
    plain, staged, git = (min(times) for times in zip(*rounds, strict=True))
    ratio = (staged - git) / plain
    print(f"| check | check --staged | git show, both | (staged - git) / check, at most {MOST_RATIO} |")
    print("|---|---|---|---|")
    print(f"| {plain * 1000:.0f} ms | {staged * 1000:.0f} ms | {git * 1000:.0f} ms | {ratio:.1f} |")
    return 0 if ratio <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
