#!/usr/bin/env python3
"""Measures benchlint beside DuckDB, Polars and its last release, and prints a Markdown table.

docs/performance.md gives the method. The exit code is 0 whatever the ratios, and 1 if a program failed or miscounted.
"""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

import editing
import peers
import repositories
import submissions
from timing import Result

PARTS = {
    "peers": peers.measure,
    "submissions": submissions.measure,
    "repositories": repositories.measure,
    "editing": editing.measure,
}
HEADER = "| Work | Ratio | From |\n|---|---|---|\n"
TABLE = re.compile(re.escape(HEADER) + r"(\|.*\n)*")


def program(text: str) -> str:
    """A path is made absolute, since the jobs run in other folders."""
    return str(Path(text).absolute()) if "/" in text else text


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=program, help="an optimised benchlint")
    parser.add_argument("--before", type=program, required=True, help="the last release of benchlint")
    parser.add_argument("--repositories", type=Path, help="a folder of repositories, such as scripts/compare clones")
    parser.add_argument("--duckdb", type=program, default="duckdb", help="DuckDB's command-line program")
    parser.add_argument("--python", type=program, default=sys.executable, help="a Python that has Polars")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to measure")
    parser.add_argument("--data", type=Path, help="a folder to keep the generated files in, for the next run")
    parser.add_argument("--into", type=Path, metavar="PAGE", help="also replace the table in this page")
    options = parser.parse_args()
    if not all(map(shutil.which, (options.binary, options.before))):
        parser.error("benchlint, or its last release, is not a program")
    if "repositories" in options.only and not (options.repositories and any(options.repositories.glob("*/"))):
        parser.error("the repositories need --repositories with folders in it; or use --only")
    if {"peers", "submissions"} & set(options.only) and not peers.are_installed(options):
        parser.error(
            "the peers are missing: install conda-forge's duckdb-cli and polars, or give --duckdb and --python"
        )
    if options.into and not (options.into.is_file() and TABLE.search(options.into.read_text(encoding="utf-8"))):
        parser.error(f"{options.into} has no table to replace")
    return options


def main() -> None:
    options = parse_options()
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.data or Path(temporary)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        for part in options.only:
            print(f"Measuring {part}...", file=sys.stderr)
            results += PARTS[part](options, folder)
    table = HEADER + "".join(f"| {one.work} | {one.ratio} | {one.figures} |\n" for one in results)
    print(table, end="")
    if options.into:
        page = options.into.read_text(encoding="utf-8")
        options.into.write_text(TABLE.sub(lambda _: table, page, count=1), encoding="utf-8")


if __name__ == "__main__":
    main()
