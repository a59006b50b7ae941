"""`check --exclude`, `--quiet` and `--statistics`."""

import json
import unittest

from harness import Sandbox
from triage_samples import COLUMNS, FAULTY, SOUND, bad_dates


class Exclude(Sandbox):
    def setUp(self):
        super().setUp()
        for size, name in enumerate(("a.csv", "drafts/b.csv", "runs/drafts/c.csv", "runs/d.tmp.csv"), 1):
            self.write(name, COLUMNS + SOUND.replace("2B", f"{size}B"))

    def checked(self, *words, **options):
        return [file["path"] for file in self.check(*words, **options)["files"]]

    def test_a_bare_name_matches_at_any_depth_and_a_path_only_there(self):
        self.assertEqual(self.checked("--exclude", "drafts"), ["a.csv", "runs/d.tmp.csv"])
        self.assertEqual(self.checked("--exclude", "./drafts,*.tmp.csv"), ["a.csv", "runs/drafts/c.csv"])
        self.assertEqual(self.checked("--exclude", "runs/**", "--exclude", "drafts/"), ["a.csv"])

    def test_a_file_that_is_named_is_checked(self):
        self.assertEqual(
            self.checked("drafts/b.csv", "runs", "--exclude", "drafts"), ["drafts/b.csv", "runs/d.tmp.csv"]
        )

    def test_it_adds_to_the_config_and_starts_at_the_current_folder(self):
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["runs", "a.csv"]\nexclude = ["a.csv"]\n')
        self.assertEqual(self.checked("--exclude", "./drafts", cwd="runs"), ["d.tmp.csv"])

    def test_it_holds_for_a_change(self):
        self.commit()
        self.write("drafts/b.csv", FAULTY)
        self.benchlint("check", "--since", "HEAD", expect=1)
        self.benchlint("check", "--since", "HEAD", "--exclude", "drafts", expect=0)

    def test_leaving_everything_out_is_no_pass(self):
        self.assertIn("--exclude", self.refusal("check", "--exclude", "*.csv"))


class Quiet(Sandbox):
    def test_a_clean_run_says_nothing(self):
        self.write("a.csv", COLUMNS + SOUND)
        for words in ([], ["--format", "concise"], ["--statistics"], ["--fix"], ["--diff"]):
            done = self.benchlint("check", "--quiet", *words, expect=0)
            self.assertEqual((done.stdout, done.stderr), ("", ""), words)

    def test_findings_and_failures_are_still_said(self):
        self.write("a.csv", FAULTY)
        loud, quiet = (self.benchlint("check", *words, expect=1).stdout for words in ([], ["--quiet"]))
        self.assertEqual(quiet, loud[: loud.index("Checked 3 records")])
        self.assertIn("error[unit-mismatch]", quiet)
        self.assertEqual(self.check("--quiet"), self.check())
        self.assertIn("no such file", self.refusal("check", "--quiet", "b.csv"))
        self.assertIn("--verbose", self.refusal("check", "--quiet", "--verbose"))


class Statistics(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("a.csv", FAULTY + bad_dates(11).split(SOUND)[1])

    def test_each_rule_is_counted_and_the_exit_code_stays(self):
        done = self.benchlint("check", "--statistics", "--output", "json=report.json", expect=1)
        self.assertEqual(done.stdout, "12  error  invalid-date\n 1  error  unit-mismatch  1 with a fix\n")
        self.assertIn("13 errors", done.stderr)
        self.assertEqual(len(json.loads(self.read("report.json"))["findings"]), 13)

    def test_as_json(self):
        mismatch = {"rule": "unit-mismatch", "severity": "error", "count": 1, "fixable": 1}
        self.assertEqual(self.check("--statistics", "--ignore", "invalid-date"), [mismatch])

    def test_other_formats_are_refused(self):
        self.assertIn("--output sarif=FILE", self.refusal("check", "--statistics", "--format", "sarif"))


if __name__ == "__main__":
    unittest.main()
