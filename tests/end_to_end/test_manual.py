"""The rules as users know them: their examples hold, their output and manual are current, fingerprints never change.

With REGENERATE=1, it writes docs/rules.md, docs/fields.md and fixtures/snapshots in place of comparing them.
"""

import json
import os
import shutil
import unittest

from harness import ROOT, TODAY, Sandbox, findings_of, rules_of


class Manual(Sandbox):
    def rules(self):
        return json.loads(self.benchlint("rules", "--format", "json", expect=0).stdout)

    def assert_current(self, name, made):
        if os.environ.get("REGENERATE"):
            (ROOT / name).write_text(made, encoding="utf-8")
        kept = (ROOT / name).read_text(encoding="utf-8")
        self.assertEqual(made, kept, f"if the change is meant, write {name} again: REGENERATE=1 scripts/test -R manual")

    def test_the_table_of_tools_has_every_built_in_schema(self):
        page = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
        names = {path.stem for path in (ROOT / "schemas").glob("*.toml")} - {"benchmark"}
        self.assertEqual([name for name in sorted(names) if f"`{name}`" not in page], [])

    def lay_out(self, rule, files):
        """Writes an example, and returns the flags to check it with."""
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
        return words

    def check_example(self, rule, files):
        return self.check(*self.lay_out(rule, files))

    def test_the_text_report_of_a_bad_example_is_its_snapshot(self):
        for rule in self.rules():
            with self.subTest(rule["id"]):
                text = self.benchlint("check", "--all", "--today", TODAY, *self.lay_out(rule, rule["bad"])).stdout
                self.assert_current(f"fixtures/snapshots/{rule['id']}.txt", text)

    def test_turning_one_rule_off_hides_no_finding_of_another(self):
        def alarms(*words):
            findings = self.check("fixtures/demo", *words, cwd=ROOT)["findings"]
            return {(f["rule"], f["path"], f["line"]) for f in findings}

        usual = alarms()
        for rule in self.rules():
            with self.subTest(rule["id"]):
                self.assertLessEqual({each for each in usual if each[0] != rule["id"]}, alarms("--ignore", rule["id"]))

    def test_a_rule_finds_its_example_with_every_other_rule_off(self):
        for rule in [rule for rule in self.rules() if rule["family"] != "verdicts"]:
            with self.subTest(rule["id"]):
                self.assertIn(
                    rule["id"], rules_of(self.check("--select", rule["id"], *self.lay_out(rule, rule["bad"])))
                )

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
            ("serving.md", 9, "derived-mismatch"),
            ("serving.md", 18, "failed-run"),
            ("workstations.md", 9, "summary-mismatch"),
            ("workstations.md", 20, "unexpected-value"),
            ("workstations.md", 25, "label-mismatch"),
            ("workstations.md", 37, "copied-measurement"),
        ]
        self.assertEqual((found, report["summary"]["records"]), (planted, 93))

    def test_every_rule_is_listed_and_explained(self):
        listing = self.benchlint("rules", expect=0).stdout
        for rule in self.rules():
            self.assertIn(f" {rule['id']} ", listing)
            manual = self.benchlint("explain", rule["id"], expect=0).stdout
            for part in (rule["summary"], rule["manual"], rule["bad"][0]["text"].strip()):
                self.assertIn(part, manual)

    def test_the_reference_is_current(self):
        self.assert_current("docs/rules.md", self.benchlint("rules", "--format", "markdown", expect=0).stdout)

    def test_the_list_of_fields_is_current(self):
        self.assert_current("docs/fields.md", self.benchlint("schemas", "--format", "markdown", expect=0).stdout)

    def test_the_list_of_fields_has_those_that_records_are_given(self):
        page = self.benchlint("schemas", "--format", "markdown", expect=0).stdout
        self.write("a.csv", "Model,GPU,TTFT (s),tok/s,Date\nAster 8B,Kestrel,0.66,41.3,2026-10-03\n")
        (record,) = self.records("a.csv")
        self.assertEqual([name for name in record["fields"] if f"\n| `{name}` |" not in page], [])
        self.assertRegex(page, r"`ttft_ms` \|.*\| measurement \| number in ms")
        self.assertIn("leave out the name", self.refusal("schemas", "vllm", "--format", "markdown"))


if __name__ == "__main__":
    unittest.main()
