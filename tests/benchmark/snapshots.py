#!/usr/bin/env python3
"""snapshots.py BINARY [PAGES]: verifying quoted records against HTML snapshots, beside gumbo only parsing them.

The default is 2,000 made-up pages of 100 KB, cited by 41,000 records. Of the records, 1% have drifted, 2% are
reworded, and 20% are rows of a table, so they are not found word for word. It needs c++ and pkg-config.
"""

import csv
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from timing import HERE, MEBIBYTE, Job, check_job, run_in_turns

PAGE_BYTES = 100_000
RECORDS_FOR_A_PAGE = 20.5
MOST_RATIO = 1.5
MOST_GROWTH = 1.25
RUNS = 3


def comment(number: int, body: str) -> str:
    return (
        f'<div class="comment" id="c{number}"><div class="head"><img src="/faces/{number}.png" alt="">'
        f'<a href="/people/{number}">user{number}</a> <time datetime="2025-03-04">Mar 4, 2025</time></div>'
        f'<div class="body">{body}</div></div>\n'
    )


def chatter(rng: random.Random, words: list[str]) -> str:
    return (
        f"<p>{' '.join(rng.choices(words, k=40)).capitalize()} <b>{rng.uniform(1, 99):.1f}</b> {rng.choice(words)}.</p>"
    )


def result(index: int, rng: random.Random, planted: Counter[str]) -> tuple[list[str], str]:
    """A record's cells, and what its source says."""
    model, hardware, rate = f"Aster {index % 70 + 1}B", f"Kestrel {index // 70}", round(rng.uniform(10, 200), 2)
    prefill = round(rate * rng.uniform(15, 25), 1)
    quote = f"{model} on {hardware} gives {rate} tok/s, with prompt processing at {prefill} tok/s"
    body = f"<p>{quote}</p>"
    if index % 100 == 0:
        planted["error"] += 1
        body = body.replace(f"gives {rate}", f"gives {rate * 1.2:.2f}")
    elif index % 50 == 1:
        planted["note"] += 1
        body = body.replace("gives", "now reaches")
    elif index % 5 == 2:
        cells = "".join(f"<td>{cell}</td>" for cell in (model, hardware, prefill, rate))
        body = f"<table><tr><th>model</th><th>card</th><th>pp</th><th>tg</th></tr><tr>{cells}</tr></table>"
    return [model, hardware, str(rate), str(prefill), quote], body


def generate(pages: int, folder: Path) -> Counter[str]:
    """Writes records.csv, their snapshots in saved/, and a tenth of those in few/."""
    rng = random.Random(1)
    words = ["".join(rng.choices("etaoinshrdlucmfw", k=rng.randint(2, 9))) for _ in range(3000)]
    filler = [chatter(rng, words) for _ in range(2000)]
    planted: Counter[str] = Counter()
    rows = []
    (folder / "saved").mkdir()
    (folder / "few").mkdir()
    for page in range(pages):
        url = f"https://example.org/threads/{page}"
        parts = []
        for index in range(round(page * RECORDS_FOR_A_PAGE), round((page + 1) * RECORDS_FOR_A_PAGE)):
            cells, body = result(index, rng, planted)
            rows.append([*cells, url + (f"#c{index}" if index % 3 else "")])
            parts.append(comment(index, body))
        size = sum(map(len, parts))
        while size < PAGE_BYTES:
            parts.append(comment(10**6 + len(parts), rng.choice(filler)))
            size += len(parts[-1])
        rng.shuffle(parts)
        path = folder / "saved" / hashlib.sha256(url.encode()).hexdigest()
        path.write_text(f"<!doctype html><html><title>Thread {page}</title><body>{''.join(parts)}</body></html>")
        if page % 10 == 0:
            os.link(path, folder / "few" / path.name)
    with (folder / "records.csv").open("w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows([["model", "hardware", "tps", "pp_tps", "quote", "source_url"], *rows])
    return planted


def build_yardstick(folder: Path) -> str:
    flags = subprocess.run(["pkg-config", "--cflags", "--libs", "gumbo"], stdout=subprocess.PIPE, text=True, check=True)
    program = str(folder / "gumbo_alone")
    subprocess.run(
        ["c++", "-std=c++20", "-O2", HERE / "gumbo_alone.cpp", "-o", program, *flags.stdout.split()], check=True
    )
    return program


def main() -> int:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    binary, pages = sys.argv[1], int(sys.argv[2]) if len(sys.argv) == 3 else 2000
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A child's peak memory starts at its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            planted = pool.submit(generate, pages, folder).result()
        records, saved = folder / "records.csv", str(folder / "saved")
        jobs = {
            "gumbo alone, one thread": Job([build_yardstick(folder), saved], folder / "gumbo.out"),
            "benchlint, one thread": check_job(
                binary, records, folder / "one.json", "--snapshots", saved, "--threads", "1"
            ),
            "benchlint, all cores": check_job(binary, records, folder / "all.json", "--snapshots", saved),
        }
        # The same records, with a tenth of the snapshots.
        quiet = ("--select", "source-drift", "--threads", "1")
        folders = [
            check_job(binary, records, folder / "out", *quiet, "--snapshots", str(folder / part))
            for part in ("few", "saved")
        ]
        costs = run_in_turns(list(jobs.values()), RUNS)
        few, every = run_in_turns(folders, 1)
        findings = json.loads((folder / "one.json").read_text())["findings"]
    found = Counter(finding["severity"] for finding in findings if finding["rule"] == "source-drift")
    print(
        f"{round(pages * RECORDS_FOR_A_PAGE):,} records, {pages:,} snapshots; planted {dict(planted)}, found {dict(found)}\n"
    )
    print(f"| Program | Time | Ratio (at most {MOST_RATIO}) | Memory |\n|---|---|---|---|")
    for label, cost in zip(jobs, costs, strict=True):
        print(
            f"| {label} | {cost.seconds:.2f} s | {cost.seconds / costs[0].seconds:.2f} | {cost.peak_bytes / MEBIBYTE:.0f} MiB |"
        )
    growth = every.peak_bytes / few.peak_bytes
    print(f"\nTen times the snapshots take {growth:.2f} times the memory (at most {MOST_GROWTH}).")
    return 0 if found == planted and costs[1].seconds <= MOST_RATIO * costs[0].seconds and growth <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
