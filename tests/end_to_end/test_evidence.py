"""Predictions and restatements: what their fixtures cannot say."""

import json
import unittest

from harness import Sandbox, findings_of

SPEEDS = {"Wren": 1.0, "Merlin": 2.13, "Kestrel": 4.07, "Osprey": 7.91}
RATES = {"Aster 1B": 30.2, "Aster 3B": 13.1, "Birch 8B": 5.6, "Cedar 14B": 3.1}
ODD = ("Aster 3B", "Kestrel")
RUNS = "model,tok/s\nAster 1B,200.4712\nAster 3B,90.2231\nAster 8B,41.3208\nBirch 7B,44.7905\nBirch 14B,23.5844\n"


def grid(models, factor=1.0):
    rows = [
        f"{model},{hardware},{RATES[model] * speed * (factor if (model, hardware) == ODD else 1):.1f}\n"
        for model in models
        for hardware, speed in SPEEDS.items()
    ]
    return "model,hardware,tok/s\n" + "".join(rows)


def page(rate):
    rows = {"Aster 1B": 200.5, "Aster 3B": 90.2, "Aster 8B": rate, "Birch 7B": 44.8, "Birch 14B": 23.6}
    return "| Model | tok/s |\n|---|---|\n" + "".join(f"| {model} | {value} |\n" for model, value in rows.items())


class Predictions(Sandbox):
    def lines(self, *words):
        return [finding["line"] for finding in findings_of(self.check(*words), "unexpected-value")]

    def test_honest_rows_that_expose_an_old_cell_are_not_blamed_and_neither_is_it(self):
        self.write("a.csv", grid([ODD[0]], 3))
        self.assertEqual(self.lines(), [])
        self.commit()
        self.write("a.csv", grid(RATES, 3))
        self.assertEqual((self.lines(), self.lines("--since", "HEAD")), ([8], []))

    def test_an_edited_cell_is_blamed(self):
        self.write("a.csv", grid(RATES))
        self.commit()
        self.write("a.csv", grid(RATES, 3))
        self.assertEqual(self.lines("--since", "HEAD"), [8])


class Sums(Sandbox):
    HEAD = "model,plain tok/s,fused tok/s,ratio\n"
    WRONG = "Elm 9B,39.4,57.5,1.64x\n"
    RIGHT = "Elm 2B,143.6,189.2,1.32x\nElm 4B,81.9,112.7,1.38x\nElm 27B,14.2,21.6,1.52x\n"

    def lines(self, *words):
        return [finding["line"] for finding in findings_of(self.check(*words), "derived-mismatch")]

    def test_honest_rows_that_confirm_a_formula_do_not_blame_an_old_row(self):
        self.write("a.csv", self.HEAD + self.WRONG)
        self.assertEqual(self.lines(), [])
        self.commit()
        self.write("a.csv", self.HEAD + self.WRONG + self.RIGHT)
        self.assertEqual((self.lines(), self.lines("--since", "HEAD")), ([2], []))

    def test_an_edited_input_that_leaves_its_figure_stale_is_blamed(self):
        self.write("a.csv", self.HEAD + self.RIGHT + self.WRONG.replace("57.5", "64.6"))
        self.commit()
        self.write("a.csv", self.HEAD + self.RIGHT + self.WRONG)
        self.assertEqual(self.lines("--since", "HEAD"), [5])


class Restatements(Sandbox):
    def test_a_raw_file_verifies_the_numbers_that_agree_with_it(self):
        self.write("runs.csv", RUNS)
        self.write("README.md", page(43.1))
        report = json.loads(self.benchlint("sources", "--format", "json").stdout)
        self.assertEqual([(each["source"], each["verified"]) for each in report["sources"]], [("runs.csv", 4)])
        self.assertEqual((report["coverage"]["numbers"], report["coverage"]["unlinked"]), (10, 6))

    def test_a_new_run_that_leaves_the_page_stale_is_blamed(self):
        self.write("runs.csv", RUNS)
        self.write("README.md", page(41.3))
        self.commit()
        self.write("runs.csv", RUNS.replace("41.3208", "47.1093"))
        found = findings_of(self.check("--since", "HEAD"), "summary-mismatch")
        self.assertEqual([(each["path"], each["line"]) for each in found], [("README.md", 5)])
        self.assertEqual([(each["path"], each["line"]) for each in found[0]["related"]], [("runs.csv", 4)])

    def test_the_folder_that_holds_everything_marks_nothing(self):
        self.write("old/runs.csv", RUNS)
        self.write("old/results.md", page(43.1))
        self.assertEqual(len(findings_of(self.check(), "summary-mismatch")), 1)


if __name__ == "__main__":
    unittest.main()
