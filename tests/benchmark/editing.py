"""Times `benchlint server` from an edit to its diagnostics, against a plain check of the same data."""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from timing import HERE, Result, check_job, generate, milliseconds, run_once

sys.path.append(str(HERE.parent / "end_to_end"))
from editor import Editor, span  # noqa: E402

SIZES = (100, 41_000)
RUNS = 15


def check_and_edit(binary: str, rows: int, folder: Path) -> tuple[float, float]:
    """The medians of a check and of an edit, taken in turns. The whole dataset is the file being edited."""
    table = folder / "a.csv"
    generate(rows, table)
    job = check_job(binary, table, Path(os.devnull))
    editor = Editor(binary)
    editor.initialize(folder)
    editor.open(table, table.read_text(encoding="utf-8"))
    checks, edits = [], []
    for run in range(RUNS):
        checks.append(run_once(job).seconds)
        start = time.perf_counter()
        found = editor.change(table, range=span(rows // 2, 0, 1), text="xy"[run % 2])
        edits.append(time.perf_counter() - start)
        if any("code" not in diagnostic and diagnostic["severity"] < 3 for diagnostic in found):
            sys.exit(f"the server checked nothing: {found}")
        # Lets the server finish tidying up, which would otherwise slow the next check.
        editor.request("nothing")
    editor.close()
    return statistics.median(checks), statistics.median(edits)


def measure(options: argparse.Namespace, _: Path) -> list[Result]:
    results = []
    for rows in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            check, edit = check_and_edit(options.binary, rows, Path(folder).resolve())
        work, figures = f"An edit in the server, {rows:,} rows", f"{milliseconds(edit)}; {milliseconds(check)}"
        results.append(Result(work, f"{edit / check:.2f} times the time of a plain check", figures))
    return results
