"""Times whole repositories, each checked from its root, beside an earlier benchlint."""

import argparse
import os
from pathlib import Path

from timing import Job, Result, milliseconds, run_once


def processor_seconds(binary: str, folder: Path) -> float:
    # An earlier benchlint may find no file that it reads.
    command = [binary, "check", "--format", "json", "--today", "2026-12-25"]
    return run_once(Job(command, Path(os.devnull), folder=folder, statuses=(0, 1, 2))).processor_seconds


def measure(options: argparse.Namespace, _: Path) -> list[Result]:
    now: dict[str, float] = {}
    before: dict[str, float] = {}
    for index, folder in enumerate(sorted(options.repositories.glob("*/"))):
        turns = [(now, options.binary), (before, options.before)]
        # Whichever runs first may have to wait for the disk.
        for seconds, binary in turns if index % 2 else reversed(turns):
            seconds[folder.name.partition("@")[0].replace("+", "/")] = processor_seconds(binary, folder)
    own, earlier, slowest = sum(now.values()), sum(before.values()), max(now, key=lambda name: now[name])
    figures = f"{own:.1f} s; {earlier:.1f} s. The slowest, {slowest}: {milliseconds(now[slowest])}"
    return [Result(f"{len(now)} repositories, processor time", f"{own / earlier:.2f} times the release's", figures)]
