"""What the end-to-end tests share. Run one file as: BENCHLINT=build/dev/benchlint python3 tests/end_to_end/test_cli.py"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Done = subprocess.CompletedProcess[str]

ROOT = Path(__file__).resolve().parents[2]
BINARY = str(Path(os.environ.get("BENCHLINT", ROOT / "build/release/benchlint")).resolve())
SHARED = ROOT.parent / "shared"
DATA = Path(os.environ.get("BENCHLINT_DATA") or os.environ.get("CASE_DATA") or SHARED / "data")
TODAY = "2026-12-25"
TIMEOUT = 120
SANITIZED = bool(os.environ.get("BENCHLINT_SANITIZED"))

# Nothing of the user's own set-up, or of a git hook that runs the tests, may reach a test.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "NO_COLOR"))} | {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.org",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.org",
}

needs_data = unittest.skipUnless(DATA.is_dir(), "needs the public data: set BENCHLINT_DATA to its folder")


def current_pre_commit() -> str:
    """The path of a pre-commit that can read the hooks, or "". Debian 12 has an older one."""
    for path in shutil.which("pre-commit", path=ROOT / "build/linters/bin"), shutil.which("pre-commit"):
        said = subprocess.run([path, "--version"], capture_output=True, text=True, check=False).stdout if path else ""
        if path and [int(number) for number in re.findall(r"\d+", said)] >= [3, 2]:
            return path
    return ""


def rules_of(report: Json) -> list[str]:
    return [finding["rule"] for finding in report["findings"]]


def findings_of(report: Json, rule: str) -> list[Json]:
    return [finding for finding in report["findings"] if finding["rule"] == rule]


def closed(schema: Any) -> Any:
    """A JSON Schema allows members to be added later. Today's report may have none that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | strict


class Sandbox(unittest.TestCase):
    """A test with an empty folder of its own, in which benchlint and git run."""

    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="benchlint-"))).resolve()

    def write(self, name: str, content: str | bytes) -> Path:
        """Writes exactly these bytes, making folders as needed."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name: str) -> str:
        return (self.folder / name).read_bytes().decode()

    def program(self, *words: str, cwd: str | Path = "", env: dict[str, str] | None = None, **options: Any) -> Done:
        """Runs any program. `cwd` is below the folder, `env` is added, and `options` go to subprocess.run."""
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        defaults: Json = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": TIMEOUT, "encoding": "utf-8"}
        return subprocess.run(
            words, cwd=self.folder / cwd, env=ENVIRONMENT | (env or {}), check=False, **defaults | options
        )

    def benchlint(self, *words: str, expect: int | None = None, **options: Any) -> Done:
        """Runs benchlint. The test fails on a crash, and on an exit code other than `expect`."""
        done = self.program(BINARY, *words, **options)
        wanted = (0, 1, 2) if expect is None else (expect,)
        self.assertIn(done.returncode, wanted, f"benchlint {' '.join(words)}\n{done.stdout}\n{done.stderr}"[:4000])
        self.assertNotIn("internal error", done.stderr or "")
        return done

    def check(self, *words: str, **options: Any) -> Json:
        """The JSON report of `check`, on a fixed day."""
        done = self.benchlint("check", "--format", "json", "--today", TODAY, *words, **options)
        self.assertNotEqual(done.returncode, 2, done.stderr)
        report: Json = json.loads(done.stdout)
        return report

    def records(self, *words: str, **options: Any) -> list[Json]:
        done = self.benchlint("records", *words, expect=0, **options)
        return [json.loads(line) for line in done.stdout.split("\n") if line]

    def refusal(self, *words: str, **options: Any) -> str:
        """The message of a run that must end with exit code 2 and print no result."""
        done = self.benchlint(*words, expect=2, **options)
        self.assertFalse(done.stdout)
        return done.stderr

    def git(self, *words: str, **options: Any) -> str:
        done = self.program("git", *words, **options)
        self.assertEqual(done.returncode, 0, f"git {' '.join(words)}\n{done.stderr}")
        return done.stdout

    def commit(self, message: str = "Change the data") -> None:
        """Commits everything in the folder, which becomes a repository on branch main if it is none."""
        if not (self.folder / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
