"""Doubts, the levels that they leave, and what the check of a change remembers of its base."""

import json
import unittest

import openpyxl
from harness import TODAY, Sandbox, findings_of, rules_of

# The first run is marked with a footnote's star, so its outlier is only a note.
MARKED = "model,hardware,tok/s\nAster 8B,Kestrel,141.2*\nAster 8B,Kestrel,41.5\nAster 8B,Kestrel,40.6\n"
RATES = {"Aster 1B": 313.1, "Aster 3B": 151.8, "Birch 7B": 79.5, "Cedar 8B": 67.0, "Elm 13B": 47.9, "Fir 14B": 36.3}


def page(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def times(wrong=(), header="TPOT (ms)"):
    rows = [[name, str(rate), f"{1000 / rate * (1.5 if name in wrong else 1):.2f}"] for name, rate in RATES.items()]
    return page(["Model", "Decode (tok/s)", header], rows)


class Doubts(Sandbox):
    def test_a_doubt_is_named_in_json_under_verbose_and_in_its_rules_manual(self):
        self.write("a.csv", MARKED)
        [finding] = findings_of(self.check(), "outlier")
        self.assertEqual((finding["severity"], finding["doubts"]), ("note", ["marked-by-author"]))
        self.assertIn("= doubt: marked-by-author: the author", self.benchlint("check", "--verbose").stdout)
        self.assertNotIn("doubt", self.benchlint("check", "--all").stdout)
        self.assertIn("(`marked-by-author`)", self.benchlint("explain", "outlier").stdout)

    def test_a_level_in_the_config_overrules_every_doubt(self):
        self.write("a.csv", MARKED)
        self.write("benchlint.toml", '[rules]\noutlier = "error"\n')
        [finding] = findings_of(self.check(expect=1), "outlier")
        self.assertEqual((finding["severity"], finding["doubts"]), ("error", ["marked-by-author"]))

    def test_notes_get_one_line_for_each_rule_unless_all_are_asked_for_or_they_fail_the_run(self):
        self.write("a.csv", MARKED + MARKED.partition("\n")[2].replace("Aster 8B", "Birch 3B").replace(",4", ",3"))
        brief = self.benchlint("check", "--select", "outlier", "--today", TODAY, expect=0).stdout
        self.assertRegex(brief, r"\Anote\[outlier\]: a.csv:\d+:\d+: decode rate .* \(and 1 more\)\n--all shows")
        for flags in ["--all"], ["--fail-on", "note"]:
            self.assertEqual(self.benchlint("check", "--select", "outlier", *flags).stdout.count("--> a.csv"), 2)
        for flags, rows in ([], 1), (["--all"], 2):
            text = self.benchlint("check", "--select", "outlier", "--format", "markdown", *flags).stdout
            self.assertEqual(text.count("| note |"), rows)
        sarif = json.loads(self.benchlint("check", "--select", "outlier", "--format", "sarif").stdout)
        self.assertEqual(len(sarif["runs"][0]["results"]), 2)

    def test_a_gap_in_a_workbook_is_judged_as_in_its_export(self):
        rows = [
            ["Model", "Hardware", "tok/s"],
            *([n, None if n == "Aster 3B" else "Kestrel", r] for n, r in RATES.items()),
        ]
        self.write("a.csv", "".join(",".join(str(cell or "") for cell in row) + "\n" for row in rows))
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(self.folder / "a.xlsx")
        for name in "a.csv", "a.xlsx":
            [finding] = findings_of(self.check(name, expect=1), "missing-field")
            self.assertEqual(finding["line"], 3)


class Memory(Sandbox):
    def change(self, before, after):
        for name, text in before.items():
            self.write(name, text)
        self.commit()
        for name, text in after.items():
            self.write(name, text)
        self.git("add", "--all")
        return self.check("--staged", "--ignore", "rewritten-record,removed-record")

    def test_a_second_fault_is_added_and_does_not_fix_the_first(self):
        report = self.change({"a.md": times(["Cedar 8B"])}, {"a.md": times(["Cedar 8B", "Fir 14B"])})
        self.assertEqual([(f["rule"], f["line"]) for f in report["findings"]], [("derived-mismatch", 8)])
        self.assertEqual(report["change"]["fixed"], 0)

    def test_a_formula_that_held_is_checked_when_every_row_breaks_it(self):
        report = self.change({"a.md": times()}, {"a.md": times(RATES)})
        self.assertEqual([(f["severity"], f["count"]) for f in report["findings"]], [("warning", len(RATES))])

    def test_what_is_no_longer_checked_is_not_fixed_and_what_is_corrected_is(self):
        wrong = {"a.md": times(["Cedar 8B"])}
        self.assertEqual(self.change(wrong, {"a.md": times(["Cedar 8B"], "Other")})["change"]["fixed"], 0)
        self.assertEqual(self.change(wrong, {"a.md": times()})["change"]["fixed"], 1)

    def test_a_page_that_agreed_is_stale_however_many_rows_are_measured_again(self):
        def runs(again):
            rows = [f"{n},Kestrel,{r * (0.85 if n in again else 1) + 0.012:.3f}\n" for n, r in RATES.items()]
            return {"runs.csv": "Model,Hardware,Decode (tok/s)\n" + "".join(rows)}

        readme = {"README.md": page(["Model", "Decode (tok/s)"], [[n, str(r)] for n, r in RATES.items()])}
        for count in 1, 3, len(RATES):
            with self.subTest(count):
                found = findings_of(self.change(readme | runs([]), runs(list(RATES)[:count])), "summary-mismatch")
                self.assertEqual({f["severity"] for f in found}, {"warning"})
                self.assertGreaterEqual(sum(f["count"] for f in found), count)

    def test_a_source_is_asked_for_only_where_a_sibling_has_one(self):
        plain = "model,hardware,tok/s\nAster 8B,Kestrel,41.3\n"
        cited = "model,hardware,tok/s,source\nElm 2B,Wren,12.9,https://example.org/1\n"
        self.assertEqual(rules_of(self.change({"a.csv": plain}, {"b.csv": plain.replace("8B", "9B")})), [])
        self.assertIn("missing-source", rules_of(self.change({"c.csv": cited}, {"d.csv": plain.replace("8B", "7B")})))


if __name__ == "__main__":
    unittest.main()
