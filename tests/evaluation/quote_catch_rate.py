#!/usr/bin/env python3
"""quote_catch_rate.py BINARY RECORDS.csv: how many one-digit slips quote-mismatch catches in Token Atlas records.

Each digit of each quoted measurement is changed to each other digit, one change to a record. A slip is caught when
its record gets a quote-mismatch error. Records that have an error as they stand are listed, and left out.
Exits with 1 below 95%.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

Row = dict[str, str]
MEASUREMENTS = ("tps", "pp_tps", "ttft_s", "power_w")
TARGET = 0.95


def errors(binary: str, rows: list[Row]) -> dict[int, str]:
    """The message for each row that has one, by its index."""
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "records.csv").open("w", newline="", encoding="utf-8") as out:
            writer = csv.DictWriter(out, list(rows[0]))
            writer.writeheader()
            writer.writerows({name: text.replace("\n", " ") for name, text in row.items()} for row in rows)
        command = [binary, "check", "records.csv", "--select", "quote-mismatch", "--format", "json"]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
    findings = json.loads(done.stdout)["findings"]
    return {finding["line"] - 2: finding["message"] for finding in findings if finding["severity"] == "error"}


def is_quoted(text: str, quote: str) -> bool:
    """Decided here, so that the program under test does not choose its own cases."""
    half_step = 0.5 * 10 ** -len(text.partition(".")[2]) + 1e-9
    numbers = re.findall(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?", quote)
    return any(abs(float(number.replace(",", "")) - float(text)) <= half_step for number in numbers)


def slips(text: str) -> Iterator[str]:
    for at, old in enumerate(text):
        if old.isdigit():
            yield from (text[:at] + new + text[at + 1 :] for new in "0123456789" if new != old)


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    binary = str(Path(sys.argv[1]).resolve())
    with Path(sys.argv[2]).open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    faulty = errors(binary, rows)
    for index, message in faulty.items():
        print(f"as it stands: {rows[index]['id']}: {message}")
    sound = [row for index, row in enumerate(rows) if index not in faulty]
    quoted = [(row, name) for row in sound for name in MEASUREMENTS if row[name] and is_quoted(row[name], row["quote"])]
    cases = [(row, name, slip) for row, name in quoted for slip in slips(row[name])]
    caught = errors(binary, [row | {name: slip} for row, name, slip in cases])
    missed = Counter((row["id"], name, row[name]) for index, (row, name, _) in enumerate(cases) if index not in caught)
    for (record, name, text), count in missed.items():
        print(f"missed {count}: {name} {text} of {record}")
    rate = len(caught) / len(cases)
    print(f"{len(quoted)} quoted measurements, {len(cases)} slips, {len(caught)} caught: {rate:.1%}")
    return 0 if rate >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
