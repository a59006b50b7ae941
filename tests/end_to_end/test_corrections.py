"""`triage show` and `triage correct`, and the worked value of a sum as a fix."""

import json
import re
import unittest

import openpyxl
from harness import rules_of
from submissions import Submissions, as_json, row, submission, table
from triage_samples import COLUMNS, FAULTY, NO_SOURCES_WANTED, SOUND, SPEED_UPS, SWAPPED, VERDICTS, TriageSandbox

RIGHT = SPEED_UPS.replace("2.05x", "2.50x")
MEANS = "| Average    | 42.46        | 98.17        | 2.29x     |\n"  # 89.17


class Showing(TriageSandbox):
    def test_a_finding_with_its_verdict_and_its_cells(self):
        self.write("README.md", SPEED_UPS)
        own = self.id_of("derived-mismatch")
        self.triage("defer", own, "--reason", "ask the author", "--by", "Test")
        text = self.triage("show", own[:6])
        self.assertIn("59.00 / 23.60 is 2.50x", text)
        self.assertRegex(text, r"Verdict: deferred by Test on .*: ask the author\n")
        self.assertRegex(text, r"\n  1  README.md:7  Speedup +2.05x +worked out: 2.50x\n  2 .* INT4 \(tok/s\) +59.00")
        shown = json.loads(self.triage("show", own, "--format", "json"))
        self.assertEqual((shown["fingerprint"], shown["verdict"]), (own, "deferred"))
        cells = [(cell["text"], cell["blamed"], cell.get("worked")) for cell in shown["cells"]]
        self.assertEqual(cells, [("2.05x", True, "2.50x"), ("59.00", False, None), ("23.60", False, None)])

    def test_an_id_that_is_none(self):
        self.write("a.csv", FAULTY)
        self.assertIn("is no ID", self.refusal("triage", "show", "a.csv"))
        self.assertIn("no finding has the ID", self.refusal("triage", "show", "0123456789"))


class Correcting(TriageSandbox):
    def correct(self, rule, *words):
        return self.triage("correct", self.id_of(rule), *words)

    def assert_refused(self, name, rule, value, cause, *words):
        before = (self.folder / name).read_bytes()
        self.assertIn(cause, self.refusal("triage", "correct", self.id_of(rule), value, *words), value)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_only_the_blamed_cell_changes(self):
        self.write("a.csv", b"\xef\xbb\xbf" + FAULTY.replace("\n", "\r\n").encode())
        said = self.correct("unit-mismatch", "88.4")
        self.assertRegex(
            said, r'^Wrote "88.4" in place of "58.8" at a.csv:3.\n  clears error\[unit-mismatch\] at a.csv:3'
        )
        self.assertEqual(self.read("a.csv"), "\ufeff" + FAULTY.replace("58.8", "88.4").replace("\n", "\r\n"))
        self.correct("invalid-date", "2026-02-28")
        self.assertEqual(self.check()["findings"], [])

    def test_an_operand(self):
        self.write("README.md", SPEED_UPS)
        self.assertIn("clears warning[derived-mismatch]", self.correct("derived-mismatch", "48.38", "--cell", "2"))
        self.assertEqual(self.read("README.md"), SPEED_UPS.replace("59.00", "48.38"))

    def test_it_says_what_is_left_and_what_is_caused(self):
        self.write("a.csv", FAULTY)
        self.assertRegex(self.correct("unit-mismatch", "68.8"), r"leaves error\[unit-mismatch\] .* not 68.8")
        self.assertIn("causes error[out-of-range]", self.correct("unit-mismatch", "-68.8"))

    def test_a_patch_writes_nothing(self):
        self.write("a.csv", FAULTY)
        done = self.benchlint("triage", "correct", self.id_of("unit-mismatch"), "88.5", "--diff", expect=0)
        self.assertIn(f"-{SWAPPED}+{SWAPPED.replace('58.8', '88.5')}", done.stdout)
        self.assertIn("clears error[unit-mismatch]", done.stderr)
        self.assertEqual(self.read("a.csv"), FAULTY)

    def test_a_value_that_is_not_of_the_cell_s_type(self):
        self.write("a.csv", FAULTY)
        for value in ("fast", "88,5,1", "88.5 | 3", "8.8.5", "=1000/11.3", "88.5 GB", "NaN"):
            self.assert_refused("a.csv", "unit-mismatch", value, "a.csv:3 is not corrected: ")
        self.assert_refused("a.csv", "unit-mismatch", " ", "empty")
        self.assert_refused("a.csv", "unit-mismatch", "58.8", "says that already")
        self.assert_refused("a.csv", "invalid-date", "2026-02-31", "is not a date")
        self.assert_refused("a.csv", "unit-mismatch", "88.5", "--cell", "--cell", "9")

    def test_a_value_that_would_alter_the_table_s_shape(self):
        self.write("README.md", SPEED_UPS)
        self.assert_refused("README.md", "derived-mismatch", "2.50x\n| Fir | 1 | 2 | 2x", "shape")
        self.assert_refused("README.md", "derived-mismatch", "2.50x\t1", "shape")
        self.assert_refused("README.md", "derived-mismatch", "2.50x | 1", "is not a number")

    def test_a_decimal_mark_that_is_not_the_column_s(self):
        self.write(
            "a.csv", FAULTY.replace(",", ";").replace("example.org", "@").replace(".", ",").replace("@", "example.org")
        )
        self.assert_refused("a.csv", "unit-mismatch", "88.5", "the column has a decimal comma")
        self.assertIn("clears error[unit-mismatch]", self.correct("unit-mismatch", "88,5"))

    def test_a_name_gets_the_quotes_that_it_needs(self):
        self.write(
            "a.csv",
            COLUMNS + SOUND + SOUND.replace("2B,Kestrel", "3B,Kestrel").replace("https://example.org/1", "TODO"),
        )
        self.correct("missing-source", "https://example.org/a,b")
        self.assertTrue(self.read("a.csv").endswith(',"https://example.org/a,b"\n'))

    def test_a_number_in_json_is_no_string(self):
        runs = [{"model": f"Aster {size}B", "hardware": "Kestrel", "tps": size + 0.5} for size in range(1, 6)]
        right = json.dumps(runs, indent=1)
        self.write("a.json", right.replace("3.5", '"3.x5"'))
        self.correct("invalid-value", "3.5")
        self.assertEqual(self.read("a.json"), right)

    def test_a_workbook(self):
        book = openpyxl.Workbook()
        for line in FAULTY.splitlines():
            book.active.append(line.split(","))
        book.save(self.folder / "a.xlsx")
        self.assert_refused("a.xlsx", "unit-mismatch", "88.5", "a workbook is never written")

    def test_a_row_that_has_changed_since_its_id_was_given(self):
        self.write("a.csv", FAULTY)
        own = self.id_of("unit-mismatch")
        self.write("a.csv", FAULTY.replace("11.3", "11.4"))
        self.assertIn("no finding has the ID", self.refusal("triage", "correct", own, "88.5"))

    def test_a_finding_of_a_change(self):
        self.write("a.csv", COLUMNS + SOUND)
        self.commit()
        self.write("a.csv", COLUMNS + SOUND + SWAPPED)
        self.git("add", "a.csv")
        own = self.id_of("unit-mismatch", "--staged")
        self.write("a.csv", FAULTY)
        self.assertIn("not the one that was checked", self.refusal("triage", "correct", own, "88.5", "--staged"))
        self.triage("correct", own, "88.5", "--since", "HEAD")
        self.assertEqual(self.read("a.csv"), FAULTY.replace("58.8", "88.5"))

    def test_a_cell_that_is_in_no_record(self):
        self.write("README.md", RIGHT + MEANS)
        self.assert_refused("README.md", "derived-mismatch", "many", "is not a number")
        self.assertIn("clears", self.correct("derived-mismatch", "89.17"))
        self.assertEqual(self.read("README.md"), RIGHT + MEANS.replace("98.17", "89.17"))

    def test_a_translation_with_the_same_slip(self):
        self.write("benchlint.toml", NO_SOURCES_WANTED)
        for name in ("README.md", "README_zh.md"):
            self.write(name, RIGHT + MEANS)
        self.assertIn(", and in README_zh.md", self.correct("derived-mismatch", "89.17"))
        self.assertEqual([self.read("README_zh.md"), self.check()["findings"]], [self.read("README.md"), []])

    def test_a_finding_about_a_whole_file(self):
        self.write("a.csv", FAULTY + "Aster 1B,Kestrel,1,2,3,4,5,6\n")
        self.assert_refused("a.csv", "syntax-error", "1", "about no cell")


class KeysAndCellsAsWritten(Submissions, TriageSandbox):
    """The findings of expectations have no record."""

    RIGHT = as_json(submission(99))
    FLUX = str(submission(99)["rounds"][0]["avgFlux"])

    def setUp(self):
        super().setUp()
        self.fill()
        self.commit()

    def spoil(self, old, new, rule, *words):
        self.write("runs/new.json", self.RIGHT.replace(old, new, 1))
        return self.id_of(rule, *words)

    def test_each_is_corrected_in_a_plain_check_and_in_a_change(self):
        for old, new, rule in [
            ('"avgFlux"', '"avgFulx"', "unknown-key"),
            (self.FLUX, f'"{self.FLUX}"', "invalid-value"),
            (self.FLUX, '"quick"', "invalid-value"),
            (self.FLUX, "51234.5", "out-of-range"),
            ('"Kestrel Mark"', "41.5", "invalid-value"),
        ]:
            for words in ([], ["--since", "HEAD"]):
                with self.subTest(new=new, words=words):
                    said = self.triage("correct", self.spoil(old, new, rule, *words), old.strip('"'), *words)
                    self.assertRegex(said, rf"\n  clears \w+\[{rule}\][^\n]*\n$")
                    self.assertEqual(self.read("runs/new.json"), self.RIGHT)

    def test_a_wrong_type_and_a_key_that_is_there_already_are_refused(self):
        own = self.spoil(self.FLUX, "51234.5", "out-of-range")
        self.assertIn("is not a number", self.refusal("triage", "correct", own, "quick"))
        own = self.spoil('"avgFlux"', '"avgFulx"', "unknown-key")
        self.assertIn("shape", self.refusal("triage", "correct", own, "wobble"))
        self.assertIn("avgFulx", self.read("runs/new.json"))

    def test_a_verdict_holds_until_the_value_changes(self):
        self.triage("accept", self.spoil(self.FLUX, "51234.5", "out-of-range"), "--reason", "a new rig")
        self.assertNotIn("out-of-range", rules_of(self.check()))
        self.spoil(self.FLUX, "61234.5", "out-of-range")

    def test_a_fix_of_a_key_or_a_value_in_each_format(self):
        rows = [row(number) for number in range(14)]
        for extension in ("jsonl", "yaml", "csv", "md"):
            with self.subTest(extension):
                name, right = f"{extension}/results.{extension}", table(rows, extension)
                old, new = ("wobble", "wobbel") if extension in ("jsonl", "yaml") else ("Osprey Prime", "Osprye Prime")
                self.write(name, new.join(right.rsplit(old, 1)))
                self.check(name, "--fix", "--unsafe-fixes")
                self.assertEqual(self.read(name), right)


class WorkedValues(TriageSandbox):
    def assert_fixed(self, wrong, right, name="README.md"):
        self.write("benchlint.toml", NO_SOURCES_WANTED)
        self.write(name, wrong)
        self.assertEqual(rules_of(self.check("--fix")), ["derived-mismatch"])
        self.assertEqual(self.read(name), wrong)
        self.assertEqual(self.check("--fix", "--unsafe-fixes")["findings"], [])
        self.assertEqual(self.read(name), right)

    def test_a_cell_keeps_its_markup(self):
        self.assert_fixed(SPEED_UPS, RIGHT)

    def test_a_row_of_means(self):
        self.assert_fixed(RIGHT + MEANS, RIGHT + MEANS.replace("98.17", "89.17"))

    def test_a_sign_and_a_decimal_comma_stay(self):
        def as_written(table):
            return re.sub(r"(?<=\d)x", "×", re.sub(r"(?<=\d)\.", ",", table))

        self.assert_fixed(as_written(SPEED_UPS), as_written(RIGHT))

    def test_a_remark_beside_its_number(self):
        def merged(table):
            rows = [[cell.strip(" *") for cell in line.split("|")] for line in table.splitlines()[4:]]
            body = "".join(f"| {name} | {old} | {new} ({gain}) |\n" for _, name, old, new, gain, _ in rows)
            return table[: table.index("|")] + "| Model | FP16 (tok/s) | INT4 (tok/s) |\n|---|---|---|\n" + body

        self.assert_fixed(merged(SPEED_UPS), merged(RIGHT))

    def test_a_column_that_is_left_from_earlier_runs(self):
        stale = RIGHT
        for right, wrong in {"2.11": "2.15", "2.27": "2.32", "2.50": "2.56", "1.84": "1.88", "2.74": "2.81"}.items():
            stale = stale.replace(right, wrong)
        self.assert_fixed(stale, RIGHT)

    def test_an_accepted_sum_is_left_alone(self):
        self.write("README.md", SPEED_UPS)
        self.triage("accept", "--rule", "derived-mismatch", "--reason", "of other runs")
        self.check("--fix", "--unsafe-fixes")
        self.assertEqual((self.read("README.md"), len(self.read(VERDICTS).splitlines())), (SPEED_UPS, 1))


if __name__ == "__main__":
    unittest.main()
