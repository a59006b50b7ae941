"""Times a JSON file for each record: against one file of them, against DuckDB, and under the gate."""

import argparse
import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path

from timing import Job, Result, check_job, commit, generate, git, milliseconds, run_in_turns, run_once

FILES = 10_000
NOWHERE = Path(os.devnull)
HERE = Path(".")


def write_submission(number: int, line: str) -> Path:
    path = Path("runs") / f"{number:05}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(json.loads(line), indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    return path


def rules_in(report: Path) -> list[str]:
    return sorted(finding["rule"] for finding in json.loads(report.read_text())["findings"])


def result(work: str, own: float, name: str, other: float) -> Result:
    return Result(work, f"{own / other:.2f} times the time of {name}", f"{milliseconds(own)}; {milliseconds(other)}")


def plain_check(options: argparse.Namespace, joined: Path, folder: Path) -> list[Result]:
    with joined.open(encoding="utf-8") as file:
        columns = ", ".join(f"'{key}': 'VARCHAR'" for key in json.loads(file.readline()))
    # Left to guess the types, DuckDB stops at the first planted date.
    read_all = f"select count(columns(*)) from read_json('runs/*.json', columns = {{{columns}}})"
    jobs = [
        check_job(options.binary, Path("runs"), folder / "many.out"),
        check_job(options.binary, joined, folder / "one.out"),
        Job([options.duckdb, "-csv", "-c", read_all], NOWHERE),
    ]
    many, one, duckdb = (cost.seconds for cost in run_in_turns(jobs, 9))
    if rules_in(jobs[0].output) != rules_in(jobs[1].output):
        sys.exit("the files do not give the findings of their JSON Lines file")
    work = f"{FILES:,} JSON files of one record"
    return [result(work, many, "one JSON Lines file of them", one), result(work, many, "DuckDB's `read_json`", duckdb)]


def gate(binary: str, work: str, path: Path, name: str, other: Job, runs: int) -> Result:
    run_once(git("add", str(path)))
    own, theirs = run_in_turns([check_job(binary, HERE, NOWHERE, "--staged"), other], runs)
    run_once(git("commit", "--message", "Publish"))
    return result(f"`--staged`, {work}", own.seconds, name, theirs.seconds)


def measure(options: argparse.Namespace, folder: Path) -> list[Result]:
    joined, further = folder / "submissions.jsonl", folder / "further.jsonl"
    generate(FILES, joined)
    generate(1, further)
    with tempfile.TemporaryDirectory() as repository, contextlib.chdir(repository):
        for number, line in enumerate(joined.read_text(encoding="utf-8").splitlines()):
            write_submission(number, line)
        readme = Path("README.md")
        readme.write_text("# Results\n\nEach file is one submission.\n")
        commit(HERE)
        results = plain_check(options, joined, folder)
        added = write_submission(FILES, further.read_text(encoding="utf-8"))
        check = check_job(options.binary, HERE, NOWHERE)
        results.append(gate(options.binary, "one file added to them", added, "a plain check", check, 9))
        readme.write_text(readme.read_text() + "\nEach has one run.\n")
        return [*results, gate(options.binary, "no results touched", readme, "`git status`", git("status"), 15)]
