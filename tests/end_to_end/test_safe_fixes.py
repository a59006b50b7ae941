"""What a safe fix leaves alone, in every text format."""

import json
import random
import unittest

from harness import Sandbox

HEADER = ["model", "hardware", "date", "tok/s", "source"]


def padded(rows, align=str.ljust):
    """Columns are wide enough for every spelling, so a fix leaves their widths as they are."""
    return [[align(cell, max(12, *(len(row[at]) for row in rows))) for at, cell in enumerate(row)] for row in rows]


def lines(rows, start, between, end):
    return [start + between.join(row) + end + "\n" for row in rows]


def markdown(rows):
    head, *body = lines(rows, "| ", " | ", " |")
    return head + "|" + "".join("-" * (len(cell) + 2) + "|" for cell in rows[0]) + "\n" + "".join(body)


def grid(rows):
    head, *body = lines(rows, "| ", " | ", " |")
    rule = "+" + "".join("-" * (len(cell) + 2) + "+" for cell in rows[0]) + "\n"
    return rule + head + rule.replace("-", "=") + rule.join(body) + rule


def simple(rows):
    head, *body = lines(rows, "", "  ", "")
    rule = "  ".join("=" * len(cell) for cell in rows[0]) + "\n"
    return rule + head + rule + "".join(body) + rule


def list_table(rows):
    return ".. list-table::\n   :header-rows: 1\n\n" + "".join(lines(rows, "   * - ", "\n     - ", ""))


def latex(rows):
    head, *body = lines(rows, "", " & ", r" \\")
    return f"\\begin{{tabular}}{{{'l' * len(rows[0])}}}\n{head}\\midrule\n{''.join(body)}\\end{{tabular}}\n"


def html(rows):
    return "<table>\n" + "".join(lines(rows[:1], "<tr><th>", "<th>", "") + lines(rows[1:], "<tr><td>", "<td>", ""))


def objects(rows):
    return [dict(zip(rows[0], row, strict=True)) | {"tok/s": json.loads(row[3])} for row in rows[1:]]


def yaml(rows):
    return "".join(
        lines([[f"{key}: {value}" for key, value in row.items()] for row in objects(rows)], "- ", "\n  ", "")
    )


def notebook(rows):
    cell = {"cell_type": "markdown", "metadata": {}, "source": markdown(rows).splitlines(keepends=True)}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1)


LAYOUTS = {
    "a.csv": lambda rows: "".join(lines(rows, "", ",", "")),
    "padded.csv": lambda rows: "".join(lines(padded(rows), "", " ,", "")),
    "a.tsv": lambda rows: "".join(lines(rows, "", "\t", "")),
    "a.json": lambda rows: json.dumps(objects(rows), indent=1),
    "a.jsonl": lambda rows: "".join(json.dumps(row) + "\n" for row in objects(rows)),
    "a.yaml": yaml,
    "a.md": markdown,
    "left.md": lambda rows: markdown(padded(rows)),
    "right.md": lambda rows: markdown(padded(rows, str.rjust)),
    "a.txt": lambda rows: grid(padded(rows)),
    "a.html": lambda rows: html(rows) + "</table>\n",
    "grid.rst": lambda rows: grid(padded(rows)),
    "simple.rst": lambda rows: simple(padded(rows)),
    "list.rst": list_table,
    "a.tex": latex,
    "padded.tex": lambda rows: latex(padded(rows)),
    "a.ipynb": lambda rows: notebook(padded(rows)),
}


def random_runs(rng):
    """Repeats that often come out equal, in few digits or in many."""
    rows = []
    for size in range(1, 8):
        digits, rate = rng.choice([0, 1, 5]), 400 / size + rng.random()
        for _ in range(rng.randint(1, 4)):
            text = f"{rate + rng.choice([0, 0, 1.25]):.{digits}f}"
            rows.append([f"Aster {size}B", "RTX 4090", "2026-03-02", text, f"https://example.org/{size}"])
    return rows


def misspelt(rng, rows):
    rows = [list(row) for row in rows]
    first, second = rng.sample(rows, 2)
    first[1] = rng.choice(["rtx4090", "RTX-4090", "RTX - 4090"])
    second[2] = rng.choice(["2026/03/02", "2026/3/2"])
    return rows


class SafeFixes(Sandbox):
    def rates(self, name):
        return [record["fields"]["decode_tps"] for record in self.records(name)]

    def test_the_records_keep_their_count_and_numbers_and_the_table_its_columns(self):
        for seed in range(4):
            for name, layout in LAYOUTS.items():
                rng = random.Random(f"{seed} {name}")
                right = random_runs(rng)
                with self.subTest(name, seed=seed):
                    self.write(name, layout([HEADER, *misspelt(rng, right)]))
                    rates = [float(row[3]) for row in right]
                    self.assertEqual(self.rates(name), rates)
                    self.check("--fix", name)
                    self.assertEqual(self.rates(name), rates)
                    self.assertEqual(self.read(name), layout([HEADER, *right]))

    def test_the_key_of_a_reference_is_not_respelt_and_a_title_is(self):
        targets = "\n[rtx-4090]: https://example.org/gpu\n[card]: https://example.org/gpu\n"
        for name, layout, keys, titles in [
            (
                "a.rst",
                list_table,
                [":doc:`@`", ":ref:`@`", ":term:`@`", "@_", "`@`_", "`@ <https://example.org>`_", ":ref:`<@>`"],
                ["**@**", "``@``", ":ref:`@ <card>`"],
            ),
            (
                "a.tex",
                latex,
                [r"\gls{@}", r"\ac{@}", r"\nameref{@}", r"\textbf{\Gls{@}}"],
                [r"\textbf{@}", r"\href{https://example.org}{@}"],
            ),
            (
                "a.md",
                lambda rows: markdown(rows) + targets,
                ["[@]", "[@][]", "[[@]]", "[**@**]", "{doc}`@`"],
                ["`@`", "[@][card]", "[@](https://example.org)"],
            ),
        ]:
            for cell in keys + titles:
                cards = ["RTX 4090", "RTX 4090", cell.replace("@", "rtx-4090")]
                rows = [[f"Aster {n}B", card, f"{300 // n}.6"] for n, card in enumerate(cards, 1)]
                text = layout([["Model", "Hardware", "tok/s"], *rows])
                with self.subTest(cell):
                    self.write(name, text)
                    self.check("--fix", name)
                    self.assertEqual(self.read(name), text if cell in keys else text.replace("rtx-4090", "RTX 4090", 1))


if __name__ == "__main__":
    unittest.main()
