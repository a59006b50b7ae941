"""docs/adopting.md, followed from top to bottom in a made-up collection."""

import json
import os
import re
import unittest
from pathlib import Path

from harness import BINARY, ROOT, Sandbox

PAGE = (ROOT / "docs/adopting.md").read_text(encoding="utf-8")
ON_PATH = {"PATH": f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}"}
MUST_FAIL = "# fails"


def blocks_of(text):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", text)


class Adopting(Sandbox):
    def setUp(self):
        super().setUp()
        introduction, *self.steps = PAGE.split("\n## ")
        ((_, example),) = blocks_of(introduction)
        self.example = json.loads(example)
        for n in range(12):
            rate = round(self.example["tokens_per_second"] * (1 + n * 0.37), 1)
            self.submit(str(n), model=f"Birch {20 - n}B", tokens_per_second=rate, os=("linux", "macos")[n % 4 == 0])
            self.commit(f"Add run {n}")

    def submit(self, name, **values):
        self.write(f"runs/{name}.json", json.dumps(self.example | values, indent=2) + "\n")

    def follow(self, number, **variables):
        """Does what one step says, and returns all that its commands print."""
        output = ""
        for kind, text in blocks_of(self.steps[number - 1]):
            if kind == "sh":
                # Each command must succeed, but one that is marked must fail.
                script = text.replace(MUST_FAIL, "&& exit 99 || true")
                done = self.program("sh", "-ec", script, env=ON_PATH | variables)
                output += done.stdout + done.stderr
                self.assertEqual(done.returncode, 0, text + output)
            elif kind == "text":
                self.assertIn(text, output)
            else:
                self.write({"toml": "benchlint.toml", "yaml": ".github/workflows/benchlint.yml"}[kind], text)
        return output

    def test_from_data_to_a_hook_and_a_gate(self):
        self.assertEqual(len(self.steps), 6)
        self.assertIn("Checked 12 records in 12 files", self.follow(1))
        self.assertRegex(self.follow(2), "Replayed 12 commits .*: 0 would have been stopped")
        self.assertRegex(self.follow(3), "(?s)Wrote benchlint.toml.* 0 would have been stopped.*was benchlint.toml")
        self.follow(4)
        self.assertEqual(self.git("log", "--format=%s", "main.."), "Add Cedar 2B\n")
        self.assertRegex(self.follow(5), r"(?s)## benchlint passed.*### Added: 1 record in 1 file.*Cedar 2B")

        self.submit("fast", model="Elm 1B", tokens_per_second=950.5)
        self.git("add", "runs/fast.json")
        stopped = self.program("git", "commit", "--message", "Add Elm 1B", env=ON_PATH)
        self.assertEqual(stopped.returncode, 1)
        self.follow(6, ID=re.search(r"error\[out-of-range\].*?= id: (\w+)", stopped.stderr, re.DOTALL)[1])
        self.assertEqual(self.git("log", "-1", "--format=%s"), "Add Elm 1B\n")

    def test_a_hook_that_is_there_is_left_alone(self):
        self.write(".git/hooks/pre-commit", "#!/bin/sh\nmake test\n")
        _, script = blocks_of(self.steps[3])[0]
        self.assertNotEqual(self.program("sh", "-c", script).returncode, 0)
        self.assertEqual(self.read(".git/hooks/pre-commit"), "#!/bin/sh\nmake test\n")

    def test_the_workflow_is_the_one_whose_action_is_tested(self):
        lines = (ROOT / "packaging/github-workflow.yml").read_text().splitlines(keepends=True)
        self.assertIn(("yaml", "".join(line for line in lines if not line.lstrip().startswith("#"))), blocks_of(PAGE))


if __name__ == "__main__":
    unittest.main()
