"""The Markdown report's section on the records that a change adds."""

import json
import re
import unittest

from changes import Repository, row

HEADER = "model,hardware,quant,tok/s,TTFT (ms),notes\n"
BASE = (
    HEADER + "Llama 3.1 8B,RTX 4090,Q4_K_M,125.2,41,\n"
    "Qwen2.5 14B,RTX 3060,Q8_0,17.9,310,\n"
    "Llama 3.1 8B,RTX 3090,Q4_K_M,108.7,66,\n"
    "Mistral 7B,M2 Max,Q5_K_M,48.3,205,\n"
    "Llama 3.1 8B,RTX 4090,Q8_0,87.6,44,\n"
)
MARKUP = "x<i>|[a](b)`c` @me *y*"


def tables(text):
    """By the heading of each added record: its rows, by their first cell."""
    found = {}
    for block in text.split("\n#### ")[1:]:
        lines = [line for line in block.splitlines() if line.startswith("|")]
        rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]
        found[block.splitlines()[0]] = {cells[0]: cells[1:] for cells in rows if cells[0] != "---"}
    return found


class Additions(Repository):
    def setUp(self):
        super().setUp()
        self.write("a.csv", BASE)
        self.commit()

    def markdown(self, *words):
        return self.benchlint("check", "--since", "HEAD", "--format", "markdown", *words).stdout

    def only_table(self):
        (table,) = tables(self.markdown()).values()
        return table

    def test_a_record_stands_beside_its_nearest_peers_and_its_ceiling(self):
        self.write("a.csv", BASE + "Llama 3.1 8B,RTX 4090,Q4_K_M,127.4,40,\n")
        table = self.only_table()
        ceiling = table.pop("Ceiling")
        self.assertEqual(
            list(table.items()),
            [
                ("Record", ["Set-up", "tok/s", "TTFT (ms)"]),
                ("**Added**", ["", "<b>127.4</b>", "<b>40</b>"]),
                ("a.csv:2", ["the same", "125.2", "41"]),
                ("a.csv:6", ["quant Q8_0", "87.6", "44"]),
                ("a.csv:4", ["hardware RTX 3090", "108.7", "66"]),
                ("Checked by", ["", "a repeat, physics", "a repeat"]),
            ],
        )
        bandwidth, size = map(float, re.fullmatch(r"RTX 4090: (\d+) GB/s ÷ ([\d.]+) GB", ceiling[0]).groups())
        self.assertEqual((bandwidth, ceiling[2]), (1008, ""))
        self.assertAlmostEqual(float(ceiling[1].removesuffix(" tok/s")), bandwidth / size, delta=1)
        self.assertIn("Cross-checked 2 of 2 added numbers.", self.markdown())

    def test_it_names_the_numbers_that_nothing_could_check(self):
        self.write("a.csv", BASE + "Mistral 7B,RTX 3060,Q4_K_M,55.1,120,\nAster 2B,Kestrel,Q4_0,91.5,,\n")
        text = self.markdown()
        self.assertIn("### Added: 2 records in 1 file", text)
        self.assertIn(
            '**Nothing could check 2 of 3 added numbers** beyond type and size: 1 in "TTFT (ms)" and 1 in "tok/s".',
            text,
        )
        known, unknown = tables(text).values()
        self.assertEqual(known["Checked by"], ["", "physics", "**nothing**"])
        self.assertEqual(unknown["Checked by"], ["", "**nothing**"])
        self.assertNotIn("Ceiling", unknown)

    def test_a_number_with_a_finding_does_not_pass_for_checked(self):
        self.write("a.csv", BASE + "Mistral 7B,RTX 3060,Q4_K_M,455.1,120,\n")
        self.assertEqual(self.only_table()["Found"], ["", "**warning** `exceeds-bandwidth`", ""])

    def test_a_record_with_no_known_field_stands_beside_the_range_of_its_collection(self):
        def submit(n, zorp, blick):
            self.write(f"runs/{n}.json", json.dumps({"who": f"team {n}", "zorp": zorp, "blick": blick}, indent=1))

        for n in range(12):
            submit(n, round(40.13 + n, 2), round(1.375 + n * n / 100, 3))
        self.commit()
        submit(12, 47.77, 9125.5)
        self.assertIn("Nothing could check 2 of 2 added numbers", self.markdown())
        self.assertEqual(
            self.only_table(),
            {
                "Record": ["zorp", "blick"],
                "**Added**": ["<b>47.77</b>", "<b>9125.5</b>"],
                "Earlier records": ["40.13 to 51.13", "1.375 to 2.585"],
                "Checked by": ["**nothing**", "**nothing**"],
                "Found": ["", "**error** `out-of-range`"],
            },
        )
        self.commit()
        self.assertIn("1 of them added or edited 1 record.", self.benchlint("replay", "--last", "1").stdout)

    def test_speculative_decoding_has_no_ceiling(self):
        self.write("a.csv", BASE + "Mistral 7B,RTX 3060,Q4_K_M,455.1,120,speculative decoding\n")
        table = self.only_table()
        self.assertNotIn("Ceiling", table)

    def test_a_peer_in_another_unit_says_so(self):
        self.write("b.csv", "model,hardware,quant,TTFT (s)\nMistral 7B,M2 Max,Q5_K_M,0.21\n")
        self.assertEqual(self.only_table()["a.csv:5"], ["the same", "205 ms"])

    def test_added_records_are_no_peers(self):
        self.write("b.csv", "drive,IOPS,latency (us)\nHeron,51200,61.5\nPlover,34000,93.2\n")
        self.write("benchlint.toml", '[columns]\nIOPS = "measurement"\n')
        self.assertEqual(self.markdown().count("No earlier record measures the same."), 2)

    def test_only_a_change_that_adds_records_has_the_section(self):
        header, *rows = BASE.replace("48.3", "48.9").splitlines(keepends=True)
        self.write("a.csv", header + "".join(reversed(rows)))
        self.assertNotIn("Added", self.markdown())
        self.assertNotIn("Added", self.benchlint("check", "--format", "markdown").stdout)

    def test_numbers_beyond_the_table_are_named(self):
        names = ["boot", "mount", "scan", "index", "merge", "flush", "close"]
        record = {"model": "Aster 8B", "tok/s": 41.5} | {f"{name} time (s)": 1.25 + n for n, name in enumerate(names)}
        self.write("b.json", json.dumps([record]))
        self.assertIn("It has 3 more numbers. Nothing could check merge time (s) (5.25), flush", self.markdown())

    def test_a_bulk_import_is_bounded_and_every_file_has_its_turn(self):
        self.table(*(row(f"b{n}", f"Birch {n}", 20.5 + n / 100, 7.7) for n in range(3000)), name="b.csv")
        self.write("z.csv", "model,hardware,tok/s\nCedar 2B,Merlin,77.1\n")
        for words, most, size in ((), 10, 65_536), (("--all",), 200, 1 << 20):
            text = self.markdown(*words)
            self.assertLess(len(text.encode()), size)
            self.assertIn("### Added: 3,001 records in 2 files", text)
            self.assertEqual(len(tables(text)), most)
            self.assertTrue(next(iter(tables(text))).startswith("z.csv:2"))
            self.assertIn(f"This leaves out {3001 - most:,} added records", text)

    def test_long_hostile_names_stay_within_a_comment(self):
        name = "/".join(["&" * 200] * 3) + "/{}.csv"
        for side in "old", "new":
            self.commit()
            self.table(*(row(f"{side}{n}", f"{side} {n}", 20.5 + n, 7.7) for n in range(60)), name=name.format(side))
        text = self.markdown()
        self.assertLess(len(text.encode()), 65_536)
        self.assertEqual(len(tables(text)) + int(re.search(r"leaves out (\d+) added", text)[1]), 60)

    def test_users_text_stays_text(self):
        header = f"model,hardware,tok/s,{MARKUP} time (s)\n"
        self.write("b.csv", header + f"Aster 8B,old {MARKUP},41.5,1.5\n")
        self.commit()
        self.write("*c*.csv", header + f'Aster 8B,"new\n# {MARKUP}",44.5,2.5\n')
        text = self.markdown().split("### Added")[1]
        for markup in "<i>", "[a](", "`c`", "@me", "*y*", "*c*", "\n# ":
            self.assertNotIn(markup, text)
        self.assertEqual(text.count("x&lt;i&gt;"), 4)
        self.assertEqual({len(cells) for cells in self.only_table().values()}, {3})


if __name__ == "__main__":
    unittest.main()
