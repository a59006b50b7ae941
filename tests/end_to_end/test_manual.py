"""The rules as users know them: their examples hold, docs/rules.md is current, and fingerprints never change."""

import json
import shutil
import unittest

from harness import ROOT, Sandbox, findings_of, rules_of


class Manual(Sandbox):
    def rules(self):
        return json.loads(self.benchlint("rules", "--format", "json", expect=0).stdout)

    def check_example(self, rule, files):
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        words = []
        if not rule["on_by_default"] and all(file["name"] != "benchlint.toml" for file in files):
            self.write("benchlint.toml", f'[rules]\n{rule["id"]} = "{rule["severity"]}"\n')
        if any("before" in file for file in files):
            for file in files:
                self.write(file["name"], file.get("before", file["text"]))
            self.commit()
            words = ["--since", "HEAD"]
        for file in files:
            self.write(file["name"], file["text"])
        return self.check(*words)

    def test_a_bad_example_gives_its_rule_and_no_other_alarm(self):
        for rule in self.rules():
            with self.subTest(rule["id"]):
                report = self.check_example(rule, rule["bad"])
                self.assertIn(rule["id"], rules_of(report))
                others = [f for f in report["findings"] if f["rule"] != rule["id"] and f["severity"] != "note"]
                self.assertEqual(others, [])

    def test_a_good_example_is_read_and_gives_no_alarm(self):
        for rule in self.rules():
            with self.subTest(rule["id"]):
                report = self.check_example(rule, rule["good"])
                self.assertGreater(report["summary"]["records"], 0)
                alarms = [f for f in report["findings"] if f["rule"] == rule["id"] or f["severity"] != "note"]
                self.assertEqual(alarms, [])

    def test_fingerprints_are_those_that_users_have_stored(self):
        """Add a line to the file for a new rule. To change one would void verdicts in every repository."""
        lines = (ROOT / "tests/end_to_end/fingerprints.jsonl").read_text(encoding="utf-8").splitlines()
        pins = {pin["rule"]: pin for pin in map(json.loads, lines)}
        for rule in self.rules():
            with self.subTest(rule["id"]):
                pin = pins[rule["id"]]
                found = findings_of(self.check_example(rule, pin["files"]), rule["id"])
                self.assertEqual([finding["fingerprint"] for finding in found], pin["fingerprints"])

    def test_the_demo_shows_its_planted_faults_and_nothing_else(self):
        report = self.check("fixtures/demo", cwd=ROOT, expect=1)
        found = [(f["path"].removeprefix("fixtures/demo/"), f["line"], f["rule"]) for f in report["findings"]]
        planted = [
            ("community.csv", 4, "outlier"),
            ("community.csv", 9, "source-drift"),
            ("community.csv", 11, "contradiction"),
            ("community.csv", 12, "exceeds-bandwidth"),
            ("community.csv", 14, "invalid-date"),
            ("community.csv", 17, "missing-source"),
            ("context-sweep.jsonl", 10, "trend-break"),
            ("laptops.csv", 2, "unit-mismatch"),
            ("laptops.csv", 11, "unit-mismatch"),
        ]
        self.assertEqual((found, report["summary"]["records"]), (planted, 58))

    def test_every_rule_is_listed_and_explained(self):
        listing = self.benchlint("rules", expect=0).stdout
        for rule in self.rules():
            self.assertIn(f" {rule['id']} ", listing)
            manual = self.benchlint("explain", rule["id"], expect=0).stdout
            for part in (rule["summary"], rule["manual"], rule["bad"][0]["text"].strip()):
                self.assertIn(part, manual)

    def test_the_reference_is_current(self):
        made = self.benchlint("rules", "--format", "markdown", expect=0).stdout
        kept = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
        self.assertTrue(made == kept, "run: scripts/run rules --format markdown > docs/rules.md")


if __name__ == "__main__":
    unittest.main()
