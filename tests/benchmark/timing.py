"""Timing whole processes, for the benchmarks in this folder."""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
MEBIBYTE = 1 << 20


@dataclass
class Job:
    command: list[str]
    output: Path
    environment: dict[str, str] = field(default_factory=dict)
    folder: Path | None = None
    prepare: Callable[[], object] | None = None  # before each run, and not timed
    statuses: tuple[int, ...] = (0,)  # any other ends the benchmark


@dataclass
class Cost:
    seconds: float
    processor_seconds: float
    peak_bytes: int  # resident, with the pages of mapped files


@dataclass
class Result:
    """A row of the table that targets.py prints."""

    work: str
    ratio: str
    figures: str  # those that the ratio is made from


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.02 else 0}f} ms"


def run_once(job: Job) -> Cost:
    if job.prepare:
        job.prepare()
    with job.output.open("wb") as output:
        start = time.perf_counter()
        child = subprocess.Popen(job.command, stdout=output, env=os.environ | job.environment, cwd=job.folder)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in job.statuses:
        sys.exit(f"{' '.join(job.command)} ended with {child.returncode}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def run_in_turns(jobs: list[Job], runs: int) -> list[Cost]:
    """The median of each job, after a run to warm up. Taking turns spreads a change in load over all of them."""
    costs_by_job: list[list[Cost]] = [[] for _ in jobs]
    order = random.Random(1)
    for _ in range(runs + 1):
        # What ran just before decides how warm the memory is, so no job always follows the same one.
        for index in order.sample(range(len(jobs)), len(jobs)):
            costs_by_job[index].append(run_once(jobs[index]))
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.processor_seconds for cost in costs),
            max(cost.peak_bytes for cost in costs),
        )
        for costs in (every[1:] for every in costs_by_job)
    ]


def generate(rows: int, path: Path) -> str:
    """Writes made-up records, unless they are there, and returns the planted faults as JSON."""
    planted = path.with_name(path.name + ".planted")
    if not planted.exists():
        command = [sys.executable, str(HERE / "generate.py"), str(rows), str(path)]
        planted.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return planted.read_text()


def check_job(binary: str, path: Path, output: Path, *flags: str) -> Job:
    fixed = ["--format", "json", "--fail-on", "never", "--today", "2026-12-25"]
    return Job([binary, "check", str(path), *fixed, *flags], output)


def git(*words: str) -> Job:
    fixed = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org", "-c", "gc.auto=0"]
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return Job(["git", *fixed, *words], Path(os.devnull), alone)


def commit(folder: Path) -> None:
    for words in ["init", "--quiet"], ["add", "--all"], ["commit", "--message", "Publish the records"]:
        run_once(git("-C", str(folder), *words))
