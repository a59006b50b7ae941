"""Times the gate on two kinds of commit, each beside what it should cost about as much as."""

import argparse
import contextlib
import json
import os
import tempfile
from pathlib import Path
from random import Random

import scaling
from timing import Job, Result, check_job, generate, git, milliseconds, run_in_turns, run_once

FILES = 4_000
NOWHERE = Path(os.devnull)
HERE = Path(".")


def stage(binary: str, path: Path) -> Job:
    run_once(git("add", str(path)))
    return check_job(binary, HERE, NOWHERE, "--staged")


def publish_files(source: Path) -> Path:
    """Commits all but the last file, which it returns."""
    Path("README.md").write_text("# Results\n\nEach file is one submission.\n")
    last = scaling.many_files(source, HERE, FILES + 1) / f"{FILES}.csv"
    rows = last.read_bytes()
    last.unlink()
    scaling.commit(HERE)
    last.write_bytes(rows)
    return last


def against(work: str, gate: Job, name: str, other: Job, most: float, runs: int) -> Result:
    own, theirs = (cost.seconds for cost in run_in_turns([gate, other], runs))
    figures = f"{milliseconds(own)}; `{name}` {milliseconds(theirs)}"
    return Result(f"`--staged`, {work}", f"at most {most} times `{name}`", f"{own / theirs:.2f} times", figures)


def cost_of_learning(binary: str, folder: Path, count: int) -> Result:
    """With one JSON file for each submission, all of which learning has to parse again."""
    unlearned = folder / "no-learning.toml"
    unlearned.write_text("learn = false\n")
    random = Random(1)
    with tempfile.TemporaryDirectory() as repository, contextlib.chdir(repository):
        for number in range(count + 1):
            if number == count:
                scaling.commit(HERE)
            rates = {key: round(random.uniform(20, 90), 3) for key in ("decode_tps", "prefill_tps", "ttft_ms")}
            record = {"model": f"Aster {number % 97 + 1}B", "hardware": f"Kestrel {number}", "date": "2026-03-01"}
            Path(f"{number}.json").write_text(json.dumps(record | rates, indent=2))
        gate = stage(binary, Path(f"{count}.json"))
        plain = check_job(binary, HERE, NOWHERE, "--staged", "--config", str(unlearned))
        return against(f"one JSON file added to {count:,}", gate, "learn = false", plain, 1.2, 7)


def measure(options: argparse.Namespace, folder: Path) -> list[Result]:
    binary, source = options.binary, folder / "submissions.csv"
    generate((FILES + 1) * 50, source)
    with tempfile.TemporaryDirectory() as repository, contextlib.chdir(repository):
        last = publish_files(source)
        readme = Path("README.md")
        readme.write_text(readme.read_text() + "\nEach has 50 runs.\n")
        no_results = against("no results touched", stage(binary, readme), "git status", git("status"), 3, 31)
        run_once(git("commit", "--message", "Say how many runs a file has"))
        check = check_job(binary, HERE, NOWHERE)
        added = against(f"one file added to {FILES:,}", stage(binary, last), "check", check, 1.5, 3)
        return [no_results, added, *(cost_of_learning(binary, folder, count) for count in (FILES // 10, FILES))]
