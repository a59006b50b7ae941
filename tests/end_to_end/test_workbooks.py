"""Excel and OpenDocument workbooks, as programs save them."""

import csv
import datetime
import io
import json
import shutil
import unittest
import zipfile

import openpyxl
from harness import ROOT, Sandbox, findings_of, rules_of
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from test_hardening import MIB, capped

SAVED = ROOT / "fixtures/workbooks"
HEADER = ["model", "hardware", "tok/s"]
ROWS = [HEADER, ["Aster 8B", "Kestrel", 41.3], ["Birch 3B", "Kestrel", -90.2]]


def book_of(rows, title="Results"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    return book


def bytes_of(book):
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_part(archive, name, change):
    """The archive, with what `change` makes of one of its files."""
    changed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(archive)) as old,
        zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED, True, 1) as new,
    ):
        for each in old.namelist():
            new.writestr(each, change(old.read(each).decode()) if each == name else old.read(each))
    return changed.getvalue()


def xlsx_with(old, new):
    return with_part(bytes_of(book_of(ROWS)), "xl/worksheets/sheet1.xml", lambda xml: xml.replace(old, new))


def ods_with(old, new):
    return with_part((SAVED / "results.ods").read_bytes(), "content.xml", lambda xml: xml.replace(old, new, 1))


class Reading(Sandbox):
    def fields(self, book, *names):
        self.write("a.xlsx", bytes_of(book))
        return [tuple(record["fields"].get(name) for name in names) for record in self.records("a.xlsx")]

    def test_a_table_gives_the_findings_of_its_csv_however_it_was_saved(self):
        shutil.copytree(SAVED, self.folder, dirs_exist_ok=True)
        book = book_of([])
        for row, texts in enumerate(csv.reader(io.StringIO(self.read("results.csv"))), 1):
            for column, text in enumerate(texts, 1):
                cell = book.active.cell(row, column, text)
                if text.lstrip("-").replace(".", "").isdigit():
                    cell.value, cell.number_format = float(text), "0." + "0" * len(text.partition(".")[2])
                elif text.startswith("202"):
                    cell.value = datetime.date.fromisoformat(text)
        self.write("openpyxl.xlsx", bytes_of(book))

        def seen(name):
            findings = [(f["rule"], f["line"], f["fingerprint"]) for f in self.check(name)["findings"]]
            return findings, [record["fields"] for record in self.records(name)]

        expected = seen("results.csv")
        self.assertLessEqual({"unit-mismatch", "out-of-range", "future-date"}, {rule for rule, *_ in expected[0]})
        for name in ("results.xlsx", "results.ods", "openpyxl.xlsx"):
            self.assertEqual(seen(name), expected, name)

    def test_tables_below_and_beside_each_other_and_on_other_sheets(self):
        book = book_of([
            ["Our results"],
            [],
            ["model", "tok/s", None, "model", "ttft (ms)"],
            ["Aster 8B", 41.3, None, "Birch 3B", 120],
        ])  # fmt: skip
        other = book.create_sheet("More")
        for row in (HEADER, ["Cedar 1B", "Wren", 7.5], [], ["model", "gpu", "ttft (ms)"], ["Cedar 1B", "Wren", 88]):
            other.append(row)
        self.assertEqual(
            self.fields(book, "model", "decode_tps", "ttft_ms"),
            [("Aster 8B", 41.3, None), ("Birch 3B", None, 120), ("Cedar 1B", 7.5, None), ("Cedar 1B", None, 88)],
        )

    def test_merged_cells(self):
        book = book_of([
            ["model", "hardware", "Decode", None],
            [None, None, "tok/s", "ms per token"],
            ["Aster 8B", "Kestrel", 40, 25],
            [None, "Wren", 20, 50],
        ])  # fmt: skip
        for merged in ("A1:A2", "B1:B2", "C1:D1", "A3:A4"):
            book.active.merge_cells(merged)
        self.assertEqual(self.fields(book, "model", "decode_tps"), [("Aster 8B", 40), ("Aster 8B", 20)])

    def test_dates_in_both_epochs(self):
        for epoch in (openpyxl.Workbook().epoch, CALENDAR_MAC_1904):
            book = book_of([[*HEADER, "date"], [*ROWS[1], datetime.date(2025, 2, 10)]])
            book.epoch = epoch
            self.assertEqual(self.fields(book, "date"), [("2025-02-10",)])

    def test_the_format_gives_the_precision(self):
        book = book_of([["model", "ms per token", "tok/s"], ["Aster 8B", 11.0, 88.5]])
        for shown, mismatches in (("0", 0), ("0.00", 1)):
            book.active["B2"].number_format = shown
            self.write("a.xlsx", bytes_of(book))
            self.assertEqual(len(findings_of(self.check("a.xlsx"), "unit-mismatch")), mismatches)

    def test_sections_scales_and_elapsed_times(self):
        day = 86400
        shown = [
            (12.34 / day, "[ss].00", 12.34),
            (75.26 / day, "mm:ss.0", 75.3),
            (75.26 / day, "[MM]:SS.00", 75.26),
            (3723 / day, "[h]:mm:ss", 3723),
            (1234.5, "0.0,", 1.2),
            (1234.5, "#,##0.0", 1234.5),
            (2345678, "#,##0.00,,", 2.35),
            (1234.5, '[>=1000]0.0," s";0" ms"', 1.2),
            (234.5, '[>=1000]0.0," s";0" ms"', 0.235),
            (41.26, "0.0 ms", 0.0413),
            (41.26, 'General" ms"', 0.04126),
            (-41.26, "0.00;[Red](0.0)", -41.3),
            (41.26, ";;;", 41.26),
            (0, '0.0;-0.0;"-"', None),
            (0, "0.0;-0.0;", None),
            (0, '_(* #,##0.00_);_(* (#,##0.00);_("$"* "-"??_);_(@_)', None),
            (0, "0.0;-0.0", 0),
        ]
        book = book_of([["model", "tok/s", "total time (s)"]] + [["Aster 8B", 41.3, row[0]] for row in shown])
        for row, (_, code, _) in enumerate(shown, 2):
            book.active.cell(row, 3).number_format = code
        read = [total and round(total / 1000, 6) for (total,) in self.fields(book, "total_ms")]
        self.assertEqual(list(zip(shown, read, strict=True)), [(row, row[2]) for row in shown])

    def test_a_formula_that_awaits_calculation_has_no_result(self):
        rows = [[*HEADER, "ms/token"], *([name, "Kestrel", 40, 7] for name in ("Aster 8B", "Birch 3B", "Cedar 1B"))]
        formulas = ['<f t="array" ref="D2:D3">1000/C2:C3</f><v>0</v>', "<v>0</v>", "<f>1000/C4</f><v>25</v>"]

        def with_formulas(xml):
            for formula in formulas:
                xml = xml.replace("<v>7</v>", formula, 1)
            return xml

        book = book_of(rows)
        for is_awaited, latencies in [(True, [None, None, 25]), (False, [0, 0, 25])]:
            book.calculation.fullCalcOnLoad = is_awaited
            self.write("a.xlsx", with_part(bytes_of(book), "xl/worksheets/sheet1.xml", with_formulas))
            self.assertEqual([each["fields"].get("decode_latency_ms") for each in self.records("a.xlsx")], latencies)

    def test_parts_are_found_by_their_relationships(self):
        moved = {
            "xl/workbook.xml": "book/main.xml",
            "xl/_rels/workbook.xml.rels": "book/_rels/main.xml.rels",
            "xl/worksheets/sheet1.xml": "my sheets/one.xml",
            "xl/styles.xml": "book/styles.xml",
            "xl/sharedStrings.xml": "book/sharedStrings.xml",
        }
        saved = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(bytes_of(book_of(ROWS)))) as old, zipfile.ZipFile(saved, "w") as new:
            for name in old.namelist():
                text = old.read(name).replace(b"xl/workbook.xml", b"./book/main.xml")
                new.writestr(moved.get(name, name), text.replace(b"/xl/worksheets/sheet1", b"../my%20sheets/one"))
        self.write("a.xlsx", saved.getvalue())
        self.assertEqual([each["fields"]["decode_tps"] for each in self.records("a.xlsx")], [41.3, -90.2])

        self.write("a.xlsx", with_part(saved.getvalue(), "book/main.xml", lambda xml: xml.replace("rId1", "rId9")))
        self.assertIn('the sheet "Results" is missing', self.benchlint("check", "a.xlsx").stdout)

    def test_a_raised_footnote_mark_is_no_digit(self):
        mark = '<r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>'
        self.write("a.xlsx", xlsx_with('t="n"><v>41.3</v>', f't="inlineStr"><is><r><t>41.3</t></r>{mark}</is>'))
        cell = "<table-cell><p>{}</p></table-cell>".format
        rows = [cell("model") + cell("tok/s"), cell("Aster 8B") + cell('41.3<span style-name="T1">1</span>')]
        content = (
            '<document-content><automatic-styles><style name="T1"><text-properties text-position="33% 58%"/></style>'
            '</automatic-styles><body><spreadsheet><table name="Results">'
            + "".join(f"<table-row>{row}</table-row>" for row in rows)
            + "</table></spreadsheet></body></document-content>"
        )
        self.write("a.ods", with_part((SAVED / "results.ods").read_bytes(), "content.xml", lambda _: content))
        for name in ("a.xlsx", "a.ods"):
            self.assertEqual(self.records(name)[0]["fields"]["decode_tps"], 41.3, name)

    def test_formulas_and_inline_strings(self):
        self.write("a.xlsx", xlsx_with("<v>41.3</v>", "<f>1000/24.2</f><v>41.3</v>"))
        self.assertEqual(self.records("a.xlsx")[0]["fields"]["decode_tps"], 41.3)
        self.write("a.xlsx", xlsx_with('t="n"><v>41.3</v>', 't="inlineStr"><is><r><t>4</t></r><r><t>2.5</t></r></is>'))
        self.assertEqual(self.records("a.xlsx")[0]["fields"]["decode_tps"], 42.5)
        self.write("a.xlsx", bytes_of(book_of([*ROWS[:2], ["Birch 3B", "Kestrel", "=C2*2"]])))
        [note] = findings_of(self.check("a.xlsx"), "syntax-error")
        self.assertEqual(note["severity"], "note")
        self.assertIn("Results!C3 has no stored value", note["message"])


class Places(Sandbox):
    def setUp(self):
        super().setUp()
        self.book = book_of(ROWS)
        self.book.active.move_range("A1:C3", rows=11, cols=26)
        self.write("a.xlsx", bytes_of(self.book))

    def test_every_report_names_the_cell(self):
        for name in ("text", "concise", "json", "markdown", "github", "gitlab", "sarif"):
            report = self.benchlint("check", "--format", name).stdout
            self.assertIn("Results!AC14", report.replace("&#8288;", ""), name)
        [finding] = findings_of(self.check(), "out-of-range")
        self.assertEqual((finding["line"], finding["column"], finding["hidden"]), (14, 29, False))

    def test_what_is_hidden_is_read_and_said_to_be(self):
        self.book.active.row_dimensions[14].hidden = True
        self.write("a.xlsx", bytes_of(self.book))
        self.assertIn("a.xlsx:Results!AC14 (hidden)", self.benchlint("check", expect=1).stdout)
        book = book_of(ROWS, "Old runs")
        book.active = book.create_sheet("Cover")
        book["Old runs"].sheet_state = "hidden"
        self.write("a.xlsx", bytes_of(book))
        self.assertIn("a.xlsx:'Old runs'!C3 (hidden)", self.benchlint("check", expect=1).stdout)
        self.write("a.ods", ods_with('table:display="true"', 'table:display="false"'))
        self.assertTrue(findings_of(self.check("a.ods"), "out-of-range")[0]["hidden"])

    def test_a_workbook_is_never_written(self):
        for name in ("results.xlsx", "results.ods"):
            before = (SAVED / name).read_bytes()
            path = self.write(name, before)
            self.assertNotIn("--fix", self.benchlint("check", name, expect=1).stdout)
            self.benchlint("check", name, "--fix", "--unsafe-fixes", expect=1)
            self.assertEqual(path.read_bytes(), before)

    def test_changes_and_verdicts(self):
        self.commit()
        self.write("a.xlsx", bytes_of(book_of([*ROWS, ["Cedar 1B", "Kestrel", -7.5]])))
        [added] = findings_of(self.check("--since", "HEAD"), "out-of-range")
        self.assertEqual(added["cell"], "Results!C4")
        self.benchlint("triage", "accept", added["fingerprint"], "--reason", "a mark for a timeout", expect=0)
        self.assertEqual([f["cell"] for f in findings_of(self.check(), "out-of-range")], ["Results!C3"])


class Refusals(Sandbox):
    def capped_check(self, name, content):
        self.write(name, content)
        return self.check(name, "--threads", "2", preexec_fn=capped)

    def assert_refused(self, name, content, cause):
        report = self.capped_check(name, content)
        self.assertEqual(rules_of(report), ["syntax-error"])
        self.assertIn(cause, report["findings"][0]["message"])
        self.assertTrue(report["findings"][0]["help"])

    def test_each_has_one_message_with_its_cause(self):
        whole = bytes_of(book_of(ROWS))
        compound = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
        self.assert_refused("a.xlsx", whole[: len(whole) // 2], "damaged: it is cut off")
        self.assert_refused("a.xlsx", xlsx_with("</sheetData>", ""), "damaged: xl/worksheets/sheet1.xml")
        self.assert_refused("a.xlsx", compound + "EncryptedPackage".encode("utf-16-le"), "encrypted")
        self.assert_refused("a.xls", compound, "old .xls")
        self.assert_refused("a.parquet", b"PAR1" + bytes(40) + b"PAR1", "Parquet")
        ods = (SAVED / "results.ods").read_bytes()
        self.assert_refused(
            "a.ods", with_part(ods, "META-INF/manifest.xml", lambda _: "<encryption-data/>"), "encrypted"
        )

    def test_one_that_is_cut_off_fails_a_declared_dataset(self):
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["data"]\n')
        self.write("data/a.csv", "model,hardware,tok/s\nQuince 2B,Swift,77.7\n")
        self.write("data/b.xlsx", bytes_of(book_of(ROWS))[:900])
        findings = findings_of(self.check(expect=1), "syntax-error")
        self.assertEqual([(each["severity"], each["path"]) for each in findings], [("error", "data/b.xlsx")])

    def test_limits(self):
        self.assert_refused("a.xlsx", xlsx_with("<sheetData>", "<sheetData>" + " " * (256 * MIB)), "256 MiB")
        self.assert_refused("a.xlsx", xlsx_with("</row>", "<c/>" * (3 * MIB) + "</row>"), "1,000,000 cells")
        repeated = '<table:table-row table:number-rows-repeated="999999999"'
        self.assert_refused("a.ods", ods_with("<table:table-row", repeated), "1,000,000 cells")

    def test_a_million_empty_rows_are_no_cells(self):
        styled = 'ht="12.8" hidden="false" customHeight="false" outlineLevel="0" collapsed="false" s="0" spans="1:3"'
        rows = "".join(f'<row r="{number}" {styled}/>' for number in range(4, 1 << 20))
        self.assertEqual(
            self.capped_check("a.xlsx", xlsx_with("</sheetData>", rows + "</sheetData>"))["summary"]["records"], 2
        )
        row = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
        self.assertEqual(
            self.capped_check("a.ods", ods_with("</table:table>", row + "</table:table>"))["summary"]["records"], 5
        )

    def test_no_entity_is_followed(self):
        other = self.write("other.txt", "Elsewhere 9B")
        doctype = f'<!DOCTYPE worksheet [<!ENTITY x SYSTEM "{other.as_uri()}">]><worksheet'
        book = xlsx_with('t="n"><v>41.3</v>', 't="inlineStr"><is><t>&x;</t></is>')
        self.write(
            "a.xlsx", with_part(book, "xl/worksheets/sheet1.xml", lambda xml: xml.replace("<worksheet", doctype))
        )
        shown = json.dumps([self.records("a.xlsx"), self.check("a.xlsx")])
        self.assertIn("&x;", shown)
        self.assertNotIn("Elsewhere", shown)


if __name__ == "__main__":
    unittest.main()
