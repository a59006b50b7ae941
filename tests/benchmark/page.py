#!/usr/bin/env python3
"""page.py BINARY: times the triage page in headless Chromium, with 41,000 records and over 5,000 findings.

It needs `npm --prefix tests/page ci`. A load lasts until the first finding's evidence is painted: from the start of
`benchlint triage`, with its check of the file, or from opening the saved report. A move runs from the key until the
next finding's evidence is painted.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROWS = 41_000
FINDINGS = 5_000
HERE = Path(__file__).resolve().parent
STEPS = {"load": ("load", 1000), "j": ("next", 50), "d": ("answer and next", 50)}


def write_table(path: Path) -> None:
    """The usual generated table, with a fault in every seventh row: a mismatch, a date, or a rate out of line."""
    subprocess.run([sys.executable, HERE / "generate.py", str(ROWS), path], check=True, stdout=subprocess.DEVNULL)
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for number, row in enumerate(rows[::7]):
        if number % 3 == 0:
            row["decode_latency_ms"] = f"{float(row['decode_latency_ms']) * 10:.2f}"
        elif number % 3 == 1:
            row["date"] = "2025-02-30"
        else:
            rate = f"{float(row['tps']) * 0.7:.3f}"
            row["quote"] = row["quote"].replace(f"gave {row['tps']}", f"gave {rate}")
            row["tps"], row["decode_latency_ms"] = rate, f"{1000 / float(rate):.3f}"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def output_of(*command: str | Path, binary: str = "") -> bytes:
    return subprocess.run(command, env=os.environ | {"BENCHLINT": binary}, stdout=subprocess.PIPE, check=True).stdout


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "a.csv")
        write_table(table)
        report = json.loads(output_of(binary, "check", "--format", "json", "--fail-on", "never", table))
        if len(report["findings"]) < FINDINGS:
            sys.exit(f"the table gives only {len(report['findings'])} findings")
        times = json.loads(output_of("node", HERE.parent / "page/measure.js", folder, binary=binary))
    print(f"{report['summary']['records']:,} records, {len(report['findings']):,} findings\n")
    print("| page | step | median | 95th percentile | target | 95th / target |")
    print("|---|---|---|---|---|---|")
    worst = 0.0
    for page, steps in times.items():
        for step, samples in steps.items():
            name, target = STEPS[step]
            median, slow = statistics.median(samples), statistics.quantiles(samples, n=20, method="inclusive")[-1]
            worst = max(worst, slow / target)
            print(f"| {page} | {name} | {median:.0f} ms | {slow:.0f} ms | {target} ms | {slow / target:.2f} |")
    return 0 if worst <= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
