"""The text and JSON reports."""

import json
import os
import pty
import re
import unicodedata
import unittest

import jsonschema
from harness import ROOT, TODAY, Sandbox, closed
from samples import CLEAN, HEADER, MISMATCH, many_mismatches

HOSTILE = "\x1b[2J\x07\u202e\x9b\n::error::x\r##[group]y"


def width(text):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class Text(Sandbox):
    def text(self, *words, **options):
        return self.benchlint("check", "--today", TODAY, *words, **options).stdout

    def marked(self, text):
        """The line above the first carets, and what they stand under."""
        lines = text.split("\n")
        under = next(n for n, line in enumerate(lines) if "^" in line)
        start, end = re.search(r"\^+", lines[under]).span()
        row = lines[under - 1]
        return row, "".join(c for n, c in enumerate(row) if start <= width(row[:n]) < end)

    def test_a_finding(self):
        self.write("a.csv", MISMATCH)
        finding = self.check()["findings"][0]
        self.assertEqual(
            self.text(),
            f"""\
error[unit-mismatch]: {finding["message"]}
  --> a.csv:3:23
   |
 3 | Aster 8B,Kestrel,11.3,58.8,https://example.org/2
   |                  ---- ^^^^ expected 88.1 to 88.9
   = help: {finding["help"]}
   = fix: --fix --unsafe-fixes writes "88.5"
   = id: {finding["fingerprint"][:8]}

Checked 2 records in 1 file: 1 error.
Cross-checked 4 of 4 numbers: 4 by an identity.
""",
        )

    def test_a_clean_run_says_what_it_checked_and_skipped(self):
        self.write("a.csv", CLEAN)
        self.write("logo.png", b"\x89PNG")
        self.write("notes.md", "| Name | Role |\n|---|---|\n| a | b |\n")
        self.assertEqual(
            self.text(expect=0),
            "Checked 1 record in 1 file: no findings.\nCross-checked 2 of 2 numbers: 2 by an identity.\n"
            "Skipped 1 table with no measurements and 2 files with no records.\n",
        )

    def test_carets_stand_under_the_cell_after_wide_characters_and_tabs(self):
        for content in (MISMATCH.replace("Aster 8B", "通义千问 8B"), MISMATCH.replace(",", "\t")):
            self.write("a.txt", content)
            self.assertEqual(self.marked(self.text("a.txt"))[1], "58.8")

    def test_a_long_row_keeps_its_start_and_the_marked_cells(self):
        for length in (30, 3000):
            notes = "naïve words " * length
            self.write("a.csv", f"model,notes,ms/token,quant,tok/s,remarks\nAster 8B,{notes},11.3,Q4_0,58.8,{notes}\n")
            row, cell = self.marked(self.text("--select", "unit-mismatch"))
            self.assertRegex(row, r"\| Aster 8B,.*….*,11\.3,Q4_0,58\.8,.*…$")
            self.assertEqual(cell, "58.8")
            self.assertLessEqual(width(row), 110)

    def test_minified_json_shows_the_record_at_fault(self):
        records = [{"model": f"Aster {n}B", "ms/token": 11.3, "tok/s": 58.8 if n == 70 else 88.5} for n in range(99)]
        self.write("a.json", json.dumps(records))
        row, cell = self.marked(self.text("--select", "unit-mismatch"))
        self.assertEqual((re.findall(r"Aster \d+B", row), cell), (["Aster 70B"], "58.8"))

    def test_a_record_of_several_lines_is_named(self):
        self.write("a.json", json.dumps([{"model": "Aster 8B", "ms/token": 11.3, "tok/s": 58.8}], indent=2))
        self.assertIn("= record: Aster 8B", self.text())

    def test_a_group_is_a_table_with_the_odd_row_marked(self):
        rates = ["41.2", "40.9", "4.13", "41.6"]
        rows = [f"Aster 8B,Kestrel,{rate},2026-01-0{n + 1}\n" for n, rate in enumerate(rates)]
        self.write("a.csv", "model,hardware,tok/s,date\n" + "".join(rows))
        text = self.text("--select", "outlier")
        self.assertIn("   |   tok/s  date\n", text)
        self.assertIn(" 2 |    41.2  2026-01-01\n", text)
        self.assertIn(" 4 | >  4.13  2026-01-03\n", text)

    def test_thousands_of_findings_stay_readable(self):
        self.write("a.csv", many_mismatches(5000) + "Aster,Kestrel,12.5,80.0,TODO\n")
        text = self.text()
        self.assertLess(text.count("\n"), 600)
        self.assertIn("error[missing-source]", text)
        self.assertRegex(text, r"unit-mismatch +5,000  \(\d+ shown\)\n")
        self.assertIn("--all", text)
        ids = re.findall(r"= id: (\w+)", self.text("--all"))
        self.assertEqual(len(set(ids)), 5001)

    def test_cells_and_names_command_neither_a_terminal_nor_a_runner(self):
        self.write(
            HOSTILE + ".csv", HEADER + f'"{HOSTILE}",Kestrel,"{HOSTILE}",80.0,"{HOSTILE}"\n' + CLEAN[len(HEADER) :]
        )
        for report in ("text", "json", "sarif"):
            text = self.text("--format", report, expect=1)
            self.assertNotRegex(text, r"[\x00-\x09\x0b-\x1f\x7f-\x9f]|##\[|(?:^|\n)\s*::")
        self.assertNotIn("\u202e", self.text())

    def on_a_terminal(self, *words, **environment):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.benchlint("check", *words, stdout=theirs, env={"TERM": "xterm"} | environment)
        return os.read(ours, 4096).decode()

    def test_colour_is_for_terminals_that_want_it(self):
        self.write("a.csv", MISMATCH)
        self.assertIn("\x1b[1;31merror", self.on_a_terminal())
        self.assertIn("\x1b[", self.on_a_terminal("--color", "always", NO_COLOR="1"))
        for plain in (
            self.text(),
            self.on_a_terminal(NO_COLOR="1"),
            self.on_a_terminal(TERM="dumb"),
            self.on_a_terminal("--color", "never"),
            self.on_a_terminal("--format", "json"),
        ):
            self.assertNotIn("\x1b", plain)


class Json(Sandbox):
    def validate(self, report):
        schema = json.loads((ROOT / "schemas/report.schema.json").read_text())
        jsonschema.Draft202012Validator.check_schema(schema)
        jsonschema.validate(report, closed(schema))

    def test_reports_follow_the_schema(self):
        self.validate(self.check(str(ROOT / "fixtures/demo")))
        self.write("empty.csv", "")
        self.validate(self.check())
        self.write("a.csv", CLEAN)
        self.commit()
        self.write("a.csv", MISMATCH)
        self.validate(self.check("--since", "HEAD"))

    def test_columns_count_code_points(self):
        self.write("a.csv", "\ufeff" + MISMATCH.replace("Aster 8B", "Ast🦅r 8B").replace("\n", "\r\n"))
        finding = self.check()["findings"][0]
        self.assertEqual([finding[key] for key in ("line", "column", "end_line", "end_column")], [3, 23, 3, 27])
        self.assertEqual([(place["line"], place["column"]) for place in finding["related"]], [(3, 18)])

    def test_many_findings_are_sorted_and_told_apart(self):
        self.write("b.csv", many_mismatches(4200))
        self.write("a.csv", many_mismatches(3))
        findings = self.check("--select", "unit-mismatch")["findings"]
        places = [(f["path"], f["line"], f["column"], f["rule"]) for f in findings]
        self.assertEqual(places, sorted(places))
        self.assertEqual(len({f["fingerprint"] for f in findings}), 4203)


if __name__ == "__main__":
    unittest.main()
