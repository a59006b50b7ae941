"""Times benchlint beside DuckDB and Polars, and checks that all three find the planted faults."""

import argparse
import collections
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from timing import HERE, MEBIBYTE, Cost, Job, Result, check_job, generate, milliseconds, run_in_turns

# Our equal of the peers' nine checks, with the fault that generate.py plants for each.
RULES = {
    "missing-field": "required",
    "out-of-range": "range",
    "invalid-date": "date",
    "future-date": "date",
    "missing-source": "source",
    "invalid-source": "source",
    "unit-mismatch": "unit",
    "duplicate-id": "id",
    "duplicate-record": "duplicate",
    "contradiction": "contradiction",
    "outlier": "outlier",
}
PEER_COLUMNS = ["records", "required", "range", "date", "source", "unit", "duplicate", "id", "spread", "outlier"]
Faults = collections.Counter[str]


@dataclass
class Race:
    title: str
    size: int
    nine: Cost
    default: Cost
    duckdb: Cost
    polars: Cost
    before: Cost  # with its default rules


def our_faults(report: Path) -> Faults:
    findings = json.loads(report.read_text())["findings"]
    # In JSON, a record with no model gets only a note.
    rules = (each["rule"] for each in findings if each["severity"] != "note" or each["rule"] == "missing-field")
    return Faults(RULES.get(rule, rule) for rule in rules)


def peer_faults(output: Path) -> Faults:
    counts = dict(zip(PEER_COLUMNS, map(int, output.read_text().split()[-1].split(",")), strict=True))
    # Their one test of spread also takes in each group that has an outlier.
    counts["contradiction"] = counts.pop("spread") - counts["outlier"]
    del counts["records"]
    return Faults(counts)


def race(options: argparse.Namespace, folder: Path, rows: int, suffix: str, runs: int) -> Race:
    path = folder / f"{rows}.{suffix}"
    planted = Faults(json.loads(generate(rows, path)))
    query = (HERE / "duckdb.sql").read_text()
    if suffix == "jsonl":
        with path.open(encoding="utf-8") as file:
            columns = ", ".join(f"'{key}': 'VARCHAR'" for key in json.loads(file.readline()))
        query = query.replace("read_csv(", "read_ndjson(").replace("all_varchar = true", f"columns = {{{columns}}}")
    jobs = [
        check_job(options.binary, path, folder / "nine.out", "--select", ",".join(RULES)),
        check_job(options.binary, path, folder / "default.out"),
        Job([options.duckdb, "-csv", "-c", query], folder / "duckdb.out", {"FILE": str(path)}),
        Job([options.python, str(HERE / "with_polars.py"), str(path)], folder / "polars.out"),
    ]
    costs = run_in_turns([*jobs, check_job(options.before, path, folder / "before.out")], runs)
    for job, read in zip(jobs, (our_faults, our_faults, peer_faults, peer_faults), strict=True):
        if (found := read(job.output)) != planted:
            sys.exit(f"{path.name}, {job.output.stem}: found {dict(found)}, but {dict(planted)} were planted")
    return Race(f"{rows:,} rows, {'CSV' if suffix == 'csv' else 'JSON Lines'}", path.stat().st_size, *costs)


def beside_duckdb(each: Race, work: str, ours: Cost) -> Result:
    figures = f"{milliseconds(ours.seconds)}; {milliseconds(each.duckdb.seconds)}"
    polars = f"Polars {milliseconds(each.polars.seconds)}"
    ratio = f"{each.duckdb.seconds / ours.seconds:.1f} times as fast as DuckDB"
    return Result(f"{work}, {each.title}", ratio, f"{figures}. {polars}")


def all_rules(each: Race) -> Result:
    result = beside_duckdb(each, "All default rules", each.default)
    result.figures += f", the release {milliseconds(each.before.seconds)}"
    return result


def memory(each: Race) -> Result:
    peak = max(each.nine.peak_bytes, each.default.peak_bytes)
    own, file, before = (f"{size / MEBIBYTE:,.0f} MiB" for size in (peak, each.size, each.before.peak_bytes))
    return Result(
        f"Memory, {each.title}", f"{peak / each.size:.2f} times the file", f"{own}; {file}. The release {before}"
    )


def are_installed(options: argparse.Namespace) -> bool:
    return all(map(shutil.which, (options.duckdb, options.python))) and (
        subprocess.run([options.python, "-c", "import polars"], capture_output=True, check=False).returncode == 0
    )


def measure(options: argparse.Namespace, folder: Path) -> list[Result]:
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda suffix: generate(1_000_000, folder / f"1000000.{suffix}"), ("csv", "jsonl")))
    small = race(options, folder, 100, "csv", 21)
    middling = race(options, folder, 41_000, "csv", 11)
    large = [race(options, folder, 1_000_000, suffix, 3) for suffix in ("csv", "jsonl")]
    return [
        *(beside_duckdb(each, "Nine checks", each.nine) for each in (small, middling, *large)),
        *map(all_rules, (middling, *large)),
        *map(memory, large),
    ]
