"""The same results give the same records, however they were saved."""

import json
import re
import unittest

from harness import Sandbox

HEADER = ["Model", "Hardware", "ctx", "tok/s", "pp tok/s", "Date"]
ROWS = [
    ["Aster 8B", "Kestrel® 24GB", "512", "41.37", "1210.45", "2026-03-14"],
    ["Aster 3B", "Merlin Pro", "2048", "90.25", "3420.5", "2026-03-25"],
]
FIELDS = ["model", "hardware", "context", "decode_tps", "prefill_tps", "date"]
VALUES = [[json.loads(cell) if re.fullmatch(r"[\d.]+", cell) else cell for cell in row] for row in ROWS]
EXPECTED = [dict(zip(FIELDS, row, strict=True)) for row in VALUES]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in VALUES]


def lines(rows: list[list[str]], between: str, before: str = "", after: str = "") -> str:
    return "".join(before + between.join(row) + after + "\n" for row in rows)


CSV = lines([HEADER, *ROWS], ",")
MARKDOWN = lines([HEADER, ["---"] * len(HEADER), *ROWS], " | ", "| ", " |")
BOX = "┌──┬──┐\n" + lines([HEADER], " │ ", "│ ", " │") + "├──┼──┤\n" + lines(ROWS, " │ ", "│ ", " │") + "└──┴──┘\n"
BLOCKS = "\n".join(lines([list(pair) for pair in zip(HEADER, row, strict=True)], ":   ") for row in ROWS)
FORMATS = {
    "a.csv": CSV,
    "a.tsv": lines([HEADER, *ROWS], "\t"),
    "a.json": json.dumps(OBJECTS, indent=2, ensure_ascii=False),
    "held.json": json.dumps({"count": 2, "records": OBJECTS}, indent=2, ensure_ascii=False),
    "a.jsonl": "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in OBJECTS),
    "a.md": "# Results\n\n" + MARKDOWN,
    "a.html": "<table>\n" + lines([HEADER, *ROWS], "</td><td>", "<tr><td>", "</td></tr>") + "</table>\n",
    "page.txt": "Results\n\nMeasured at night.\n\n" + lines([HEADER, *ROWS], "\t") + "\nThat is all.\n",
    "box.log": "loading...\n" + BOX,
    "aligned.log": lines([[cell.ljust(14) for cell in row] for row in [HEADER, *ROWS]], "  "),
    "blocks.log": BLOCKS,
}


class ResavedFiles(Sandbox):
    def assert_same(self, name: str, content: str | bytes) -> None:
        self.write(name, content)
        self.assertEqual([record["fields"] for record in self.records(name)], EXPECTED)
        self.assertEqual(self.check(name)["summary"]["errors"], 0)

    def test_every_format_in_every_encoding_and_with_any_line_ends(self) -> None:
        ways = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8", "  \n")]
        for name, text in FORMATS.items():
            for encoding, ending in ways:
                if (name, encoding) != ("box.log", "cp1252"):
                    with self.subTest(name=name, encoding=encoding, ending=ending):
                        self.assert_same(name, text.replace("\n", ending).encode(encoding))

    def test_content_decides_the_format_where_the_name_does_not(self) -> None:
        for name, text in FORMATS.items():
            with self.subTest(name):
                self.assert_same("results", text)
                self.assert_same("last-line-open", text.rstrip("\n"))
        self.assert_same("a.csv", MARKDOWN)
        self.assert_same("a.csv", FORMATS["a.jsonl"])
        self.assert_same("a.json", CSV)

    def test_as_spreadsheets_save_it(self) -> None:
        semicolons = lines([HEADER, *ROWS], ";")
        ways = {
            "decimal commas": semicolons.replace(".", ","),
            "thousands": CSV.replace("1210.45", '"1,210.45"').replace("3420.5", '"3,420.5"'),
            "both": semicolons.replace(".", ",").replace("1210,", "1.210,").replace("3420,", "3.420,"),
            "sep line": "sep=;\n" + semicolons,
            "titles and notes": "Spring results,,,,,\nBy Ada,,,,,\n,,,,,\n" + CSV + ",,,,,\nMeasured at night.,,,,,\n",
            "units": lines([[*HEADER[:3], "Decode", "Prefill", "Date"], ["", "", "", "t/s", "t/s", ""], *ROWS], ","),
            "totals": CSV + "Average,,,65.81,2315.48,\n",
            "dots for rows left out": CSV + "...,...,...,...,...,...\n",
            "empty rows": CSV.replace("\n", "\n\n"),
            "padding": lines([HEADER, *ROWS], " ,\u00a0", " "),
            "capitals": lines([[name.upper() for name in HEADER], *ROWS], ","),
            "all quoted": lines([HEADER, *ROWS], '","', '"', '"'),
            "trailing commas": lines([HEADER, *ROWS], ",", after=","),
            "fenced": "```csv\n" + CSV + "```\n",
        }
        for way, text in ways.items():
            with self.subTest(way):
                self.assert_same("a.csv", text)

    def test_a_byte_of_windows_1252_that_comes_late(self) -> None:
        self.assert_same("a.csv", ("# made by a script\n" * 100 + "\n" * 100_000 + CSV).encode("cp1252"))

    def test_as_a_terminal_shows_it(self) -> None:
        for name in ("box.log", "blocks.log", "page.txt"):
            with self.subTest(name):
                self.assert_same(name, re.sub(r"Model|41\.37|Merlin Pro", "\x1b[1;32m\\g<0>\x1b[0m", FORMATS[name]))
        self.assert_same("a.log", BLOCKS.replace(":   ", ":\u00a0"))
        self.assert_same("a.log", '{"event": "start"}\n' + MARKDOWN + "done\n")


if __name__ == "__main__":
    unittest.main()
