#!/usr/bin/env python3
"""staged.py BINARY: times `check --staged`, with one row added to 41,000, against a plain check of the same file."""

import os
import sys
import tempfile
from pathlib import Path

from timing import Job, check_job, generate, run_in_turns, run_once

ROWS = 41_000
RUNS = 15
# Of a plain check, besides the time that git needs to print both versions.
MOST_RATIO = 3
NOWHERE = Path(os.devnull)


def git(*words: str) -> Job:
    author = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    return Job(["git", *author, *words], NOWHERE, {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"})


def stage_one_row(table: Path) -> None:
    generate(ROWS + 1, table)
    lines = table.read_bytes().splitlines(keepends=True)
    table.write_bytes(b"".join(lines[:-1]))
    for job in git("init", "--quiet"), git("add", str(table)), git("commit", "--message", "Publish the records"):
        run_once(job)
    table.write_bytes(b"".join(lines))
    run_once(git("add", str(table)))


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = str(Path(sys.argv[1]).resolve())
    table = Path("a.csv")
    jobs = [
        check_job(binary, table, NOWHERE),
        check_job(binary, table, NOWHERE, "--staged"),
        git("cat-file", "blob", "HEAD:a.csv"),
        git("cat-file", "blob", ":a.csv"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        stage_one_row(table)
        plain, staged, *printing = (cost.seconds for cost in run_in_turns(jobs, RUNS))
    ratio = (staged - sum(printing)) / plain
    print(f"| check | check --staged | git prints both | (staged - git) / check, at most {MOST_RATIO} |")
    print("|---|---|---|---|")
    print(f"| {plain * 1000:.0f} ms | {staged * 1000:.0f} ms | {sum(printing) * 1000:.0f} ms | {ratio:.1f} |")
    return 0 if ratio <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
