#!/usr/bin/env python3
"""scaling.py BINARY: lets the input grow tenfold in one direction at a time, and prints how time and memory grow."""

import csv
import html
import itertools
import json
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from timing import Job, check_job, commit, generate, git, milliseconds, run_in_turns, run_once

Row = list[str]


def rows_of(source: Path, count: int) -> Iterator[Row]:
    """The header, and then that many records."""
    with source.open(newline="", encoding="utf-8") as file:
        yield from itertools.islice(csv.reader(file), count + 1)


def write(path: Path, rows: Iterable[Row]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return path


def many_files(source: Path, folder: Path, files: int) -> Path:
    rows = rows_of(source, files * 50)
    header = next(rows)
    for number in range(files):
        write(folder / f"files{files}" / f"{number}.csv", [header, *itertools.islice(rows, 50)])
    return folder / f"files{files}"


def bare_rows(source: Path, count: int) -> Iterator[Row]:
    """The header and that many records, with only a model, a machine and a rate."""
    rows = rows_of(source, count)
    header = next(rows)
    kept = [at for at, name in enumerate(header) if name in ("model", "hardware", "tps")]
    return ([row[at] for at in kept] for row in itertools.chain([header], rows))


def small_files(source: Path, folder: Path, files: int, records: int = 2) -> None:
    """A file keeps its first records, whatever their number."""
    header, *rows = bare_rows(source, files * records)
    for number in range(files):
        write(folder / f"{number}.csv", [header, *rows[number::files]])


def job_in(folder: Path, binary: str, *flags: str) -> Job:
    job = check_job(str(Path(binary).resolve()), Path("."), Path(os.devnull), *flags)
    job.folder = folder
    return job


def many_renames(binary: str, source: Path, folder: Path, files: int) -> Job:
    """The check of a change that renames every file. None has a source, so each has a finding to follow."""
    top = folder / f"renames{files}"
    if not (top / "new").exists():
        small_files(source, top / "old", files)
        commit(top)
        (top / "old").rename(top / "new")
    return job_in(top, binary, "--since", "HEAD")


def many_missing_blobs(binary: str, source: Path, folder: Path, files: int) -> Job:
    """The check of a commit that adds a record to every file, in a clone that has none of the old files."""
    origin, clone = folder.resolve() / f"origin{files}", folder / f"partial{files}"
    if not origin.exists():
        for records in 2, 3:
            small_files(source, origin, files, records)
            commit(origin)
        run_once(git("-C", str(origin), "config", "uploadpack.allowFilter", "true"))

    def clone_afresh() -> None:
        shutil.rmtree(clone, ignore_errors=True)
        run_once(git("clone", "--quiet", "--filter=blob:none", origin.as_uri(), str(clone)))

    job = job_in(clone, binary, "--since", "HEAD~")
    job.prepare = clone_afresh
    return job


def as_json(header: Row, rows: list[Row]) -> str:
    return json.dumps([dict(zip(header, row, strict=True)) for row in rows])


def as_html(header: Row, rows: list[Row]) -> str:
    def line(tag: str, row: Row) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"

    return "<table>" + line("th", header) + "".join(line("td", row) for row in rows) + "</table>"


def many_removals(binary: str, source: Path, folder: Path, suffix: str, removals: int) -> Job:
    """The fix of a file that is all on one line, and has each record twice."""
    top = folder / f"removals{removals}-{suffix}"
    top.mkdir(exist_ok=True)
    header, *rows = rows_of(source, removals)
    kept = [at for at, name in enumerate(header) if name != "id"]
    header, *rows = ([row[at] for at in kept] for row in [header, *rows])
    text = (as_json if suffix == "json" else as_html)(header, [row for row in rows for _ in range(2)])
    path = top / f"a.{suffix}"
    job = job_in(top, binary, "--select", "duplicate-record", "--fix")
    job.prepare = lambda: path.write_text(text, encoding="utf-8")
    run_once(job)
    if len(path.read_text(encoding="utf-8")) > 0.55 * len(text):
        sys.exit(f"--fix left repeated records in {path}")
    return job


def many_stale_rows(binary: str, folder: Path, count: int) -> Job:
    """The check of a change that measures every row again, and leaves a page and its translation as they are."""
    top = folder / f"stale{count}"
    chance = random.Random(count)

    def measure() -> list[Row]:
        rows = [[f"Aster {at}", *(f"{chance.uniform(10, 900):.4f}" for _ in range(2))] for at in range(count)]
        write(top / "runs.csv", [["model", "decode_tps", "prefill_tps"], *rows])
        return rows

    lines = [f"| {name} | {float(decode):.2f} | {float(prefill):.2f} |\n" for name, decode, prefill in measure()]
    for page in "README.md", "README_zh.md":
        (top / page).write_text("| Model | Decode tok/s | Prefill tok/s |\n|---|---|---|\n" + "".join(lines), "utf-8")
    commit(top)
    measure()
    return job_in(top, binary, "--since", "HEAD")


def changes_and_fixes(binary: str, source: Path, folder: Path) -> dict[str, list[Job]]:
    """A small and a large job, by what grows."""
    jobs = {
        "renamed files under --since (1,000 to 10,000)": [
            many_renames(binary, source, folder, count) for count in (1_000, 10_000)
        ],
        "rows that a change leaves stale in two pages (1,000 to 10,000)": [
            many_stale_rows(binary, folder, count) for count in (1_000, 10_000)
        ],
        "files that a partial clone lacks (200 to 2,000)": [
            many_missing_blobs(binary, source, folder, count) for count in (200, 2_000)
        ],
    }
    for suffix in "json", "html":
        jobs[f"rows that --fix removes from one line of {suffix.upper()} (2,000 to 20,000)"] = [
            many_removals(binary, source, folder, suffix, count) for count in (2_000, 20_000)
        ]
    return jobs


def many_columns(source: Path, folder: Path, columns: int) -> Path:
    def widened(number: int, row: Row) -> Row:
        extra = range(columns - len(row))
        return row + [f"option{at}" if number == 0 else f"mode{(len(row[1]) + at) % 5}" for at in extra]

    return write(folder / f"columns{columns}.csv", itertools.starmap(widened, enumerate(rows_of(source, 20_000))))


def many_findings(source: Path, folder: Path, findings: int) -> Path:
    """Every other record has a date that is none, so the file grows with its findings."""
    date = next(rows_of(source, 0)).index("date")

    def spoilt(number: int, row: Row) -> Row:
        return [*row[:date], "2025-02-30", *row[date + 1 :]] if number % 2 else row

    rows = itertools.starmap(spoilt, enumerate(rows_of(source, findings * 2)))
    return write(folder / f"findings{findings}.csv", rows)


def rate(rng: random.Random) -> str:
    return f"{rng.uniform(10, 99):.2f}"


def many_runs_in_a_row(folder: Path, columns: int) -> Path:
    """Half of the columns are a run each, and the others hold for the whole row."""
    rng = random.Random(1)
    header = ["model", "hardware", *(f"op{at} tok/s" if at % 2 else f"size{at} GB" for at in range(columns))]
    rows = ([f"Aster {row + 1}B", "Kestrel", *(rate(rng) for _ in range(columns))] for row in range(8))
    return write(folder / f"runs{columns}.csv", [header, *rows])


def many_averages(folder: Path, count: int) -> Path:
    """Every fifth row is the mean of the four above it."""
    rng = random.Random(1)
    rows = [["Model", "tok/s", "TTFT (ms)"]]
    for group in range(count // 5):
        runs = [[f"Aster-{group}-p{run}", rate(rng), rate(rng)] for run in range(4)]
        rows += [*runs, ["Average", *(f"{sum(float(run[at]) for run in runs) / 4:.2f}" for at in (1, 2))]]
    return write(folder / f"averages{count}.csv", rows)


def many_comments(folder: Path, count: int) -> Path:
    comments = "".join(f"<!-- benchlint: accept outlier: reason {number} -->\n" for number in range(count))
    path = folder / f"comments{count}.md"
    path.write_text(comments + "\n| Model | Hardware | tok/s |\n|---|---|---|\n| Aster 1B | Kestrel | 41.2 |\n")
    return path


def print_growth(jobs: dict[str, list[Job]], with_memory: bool) -> None:
    for title, pair in jobs.items():
        small, large = run_in_turns(pair, 3)
        time = f"{large.seconds / small.seconds:.1f} times | {milliseconds(large.seconds)}"
        memory = f"{large.peak_bytes / small.peak_bytes:.1f} times" if with_memory else ""
        print(f"| {title} | {time} | {memory} |", flush=True)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        source = folder / "source.csv"
        generate(400_000, source)
        paths = {
            "rows (40,000 to 400,000)": [write(folder / "rows.csv", rows_of(source, 40_000)), source],
            "files (400 to 4,000)": [many_files(source, folder, count) for count in (400, 4_000)],
            "columns (40 to 400)": [many_columns(source, folder, count) for count in (40, 400)],
            "columns of 8 rows (400 to 4,000)": [many_runs_in_a_row(folder, count) for count in (400, 4_000)],
            'rows, each fifth an "Average" (400 to 4,000)': [many_averages(folder, count) for count in (400, 4_000)],
            "accept comments above a table (2,000 to 20,000)": [many_comments(folder, n) for n in (2_000, 20_000)],
            "findings (20,000 to 200,000)": [many_findings(source, folder, count) for count in (20_000, 200_000)],
        }
        jobs = {title: [check_job(binary, path, Path(os.devnull)) for path in pair] for title, pair in paths.items()}
        print("| Ten times the | Time | The larger takes | Memory |\n|---|---|---|---|")
        print_growth(jobs, with_memory=True)
        # Making these swells this script, and a child's peak memory is never shown below its parent's.
        print_growth(changes_and_fixes(binary, source, folder), with_memory=False)


if __name__ == "__main__":
    main()
