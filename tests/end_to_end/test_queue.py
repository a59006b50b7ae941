"""The order of the queue, its entries for findings with one cause, and its filter for files."""

import json
import re
import shutil
import unittest

from harness import ROOT, SHARED
from submissions import row, table
from triage_samples import COLUMNS, FAULTY, NO_SUCH_DAY, SOUND, SPEED_UPS, TriageSandbox

RUNS = "".join(
    f"Aster {size}B,Kestrel,{size}1.48213907,{size}13.7702913,https://example.org/{size}\n" for size in range(1, 7)
)
LOGGED_TWICE = "model,hardware,tps,ttft_ms,source\n" + RUNS + RUNS


class Queue(TriageSandbox):
    def entries(self, *words):
        return json.loads(self.triage("list", "--format", "json", *words))["findings"]

    def test_a_wrong_number_comes_before_an_error_about_no_number(self):
        self.write("a.csv", COLUMNS + SOUND + NO_SUCH_DAY)
        self.write("b.md", SPEED_UPS)
        order = [(entry["rule"], entry["severity"]) for entry in self.entries("--severity", "error,warning")]
        self.assertEqual(order, [("derived-mismatch", "warning"), ("invalid-date", "error")])

    def test_the_number_that_is_further_off_comes_first(self):
        rows = (
            f"Aster {n}B,Kestrel,{rate},12.5,2026-03-01,https://example.org/{n}\n"
            for n, rate in enumerate((84.0, 840.0, 98.0), 3)
        )
        sound = "".join(SOUND.replace("2B", f"{size}B") for size in range(10, 20))
        self.write("a.csv", COLUMNS + "".join(rows) + sound)
        self.assertEqual([entry["line"] for entry in self.entries("--rule", "unit-mismatch")], [3, 4, 2])

    def test_every_rule_that_the_order_names_exists(self):
        named = set(re.findall(r'"([a-z]+(?:-[a-z]+)*)"', (ROOT / "lint/triage/order.cpp").read_text()))
        self.assertIn("derived-mismatch", named)
        listed = self.benchlint("rules", expect=0).stdout.split()
        self.assertEqual(named - set(listed), set())

    def test_findings_with_one_cause_are_one_entry_and_keep_their_own_ids(self):
        self.write("a.csv", LOGGED_TWICE)
        reported = [finding["fingerprint"] for finding in self.check()["findings"]]
        (entry,) = self.entries()
        self.assertEqual((entry["count"], len(reported)), (6, 6))
        members = json.loads(self.triage("show", entry["fingerprint"], "--format", "json"))["members"]
        self.assertEqual([member["fingerprint"] for member in members], reported)

        self.triage("confirm", reported[2])
        rest, one = self.entries()
        self.assertEqual((rest["count"], one["fingerprint"]), (5, reported[2]))
        self.assertIn("no finding has the ID", self.refusal("triage", "defer", entry["fingerprint"]))
        self.assertIn("Deferred 5 findings", self.triage("defer", rest["fingerprint"]))
        self.assertEqual([verdict for _, verdict in self.standings()], ["confirmed"] + ["deferred"] * 5)

    def test_one_fault_of_a_key_in_many_rows_is_one_entry(self):
        rows = [row(number) | ({"flux": f"9{number:03}1.5"} if number % 20 == 1 else {}) for number in range(120)]
        self.write("results.csv", table(rows, "csv"))
        (entry,) = self.entries("--rule", "out-of-range")
        self.assertEqual(entry["count"], 6)
        self.triage("accept", entry["fingerprint"], "--reason", "cold starts")
        self.assertEqual((len(self.verdicts()), self.entries("--rule", "out-of-range")), (6, []))

    def test_a_filter_answers_only_the_members_that_it_lets_through(self):
        self.write("a.csv", LOGGED_TWICE)
        self.triage("defer", "--where", "model=Aster 2B")
        self.assertEqual(len(self.verdicts()), 1)

    def test_the_filter_for_files_leaves_the_others_in_the_comparison(self):
        self.write("old/a.csv", FAULTY)
        self.write("new/b.csv", COLUMNS + SOUND.replace("80.0,12.5", "40.0,25.0"))
        self.assertEqual({entry["path"] for entry in self.entries("--file", "a.csv")}, {"old/a.csv"})
        self.assertIn("contradiction", [entry["rule"] for entry in self.entries("--file", "old", "--file", "b.csv")])
        self.assertEqual(self.entries("--file", "*.md"), [])
        self.assertIn("no open finding", self.triage("defer", "--file", "newer/"))

    def test_a_folded_finding_keeps_its_id_when_another_file_gets_a_row(self):
        shutil.copytree(ROOT / "fixtures/demo", self.folder, dirs_exist_ok=True)
        before = self.id_of("copied-measurement")
        self.write("a.csv", COLUMNS + SOUND)
        self.assertEqual(self.id_of("copied-measurement"), before)

    @unittest.skipUnless((SHARED / "wild").is_dir(), "needs the public pages in ../shared/wild")
    def test_real_errors_of_arithmetic_are_near_the_top_and_can_be_corrected(self):
        for folder in (SHARED / "wild").glob("*+*"):
            shutil.copytree(folder, self.folder / folder.name)
        sums = [entry for entry in self.entries("--limit", "15") if entry["rule"] == "derived-mismatch"]
        sums = [entry for entry in sums if re.search("llm-awq|AngelSlim", entry["path"])]
        self.assertEqual(len(sums), 4)
        for folder in {entry["path"].split("/")[0] for entry in sums}:
            report = self.check(folder, "--fix", "--unsafe-fixes", "--select", "derived-mismatch")
            self.assertEqual(report["summary"]["warnings"], 0, folder)


if __name__ == "__main__":
    unittest.main()
