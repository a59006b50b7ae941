"""A small sample of tests/evaluation, which keeps its labels and its method in step with the program."""

import re
import sys
import unittest

from harness import BINARY, DATA, ROOT, Sandbox, needs_data


@needs_data
class Evaluation(Sandbox):
    def test_identities_find_every_fault_and_the_untouched_tables_raise_no_false_alarm(self) -> None:
        script = str(ROOT / "tests/evaluation/evaluate.py")
        done = self.program(sys.executable, script, BINARY, "--data", str(DATA), "--rows", "1", timeout=900)
        for title, share in (("Under an identity", 0.99), ("True errors", 1), ("Warnings worth a look", 0.9)):
            with self.subTest(title):
                counts = re.search(rf"^{title}: .*?(\d+)/(\d+)", done.stdout, re.MULTILINE)
                assert counts, done.stdout + done.stderr
                self.assertGreaterEqual(int(counts[1]) / int(counts[2]), share, done.stdout)


if __name__ == "__main__":
    unittest.main()
