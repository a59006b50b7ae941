"""Worse data never gives a quieter result: seeded properties of every rule that compares numbers."""

import csv
import io
import random
import unittest
from collections.abc import Callable
from dataclasses import dataclass

import openpyxl
from harness import Sandbox

LEVELS = [None, "note", "warning", "error"]
WARNING = LEVELS.index("warning")
SEEDS = range(3)
FAMILIES = ["Aster", "Birch", "Cedar", "Dahlia", "Elm", "Fir", "Gorse", "Hazel", "Iris", "Juniper", "Kale", "Larch"]
CARDS = {"Wren": 1, "Kestrel": 3.4, "Osprey": 7.1, "Merlin": 4.9}


def noisy(rng, value, share=0.02):
    return value * rng.uniform(1 - share, 1 + share)


def speeds(rng, count):
    return [(f"{name} 7B", rng.uniform(20, 300)) for name in FAMILIES[:count]]


def identity(rng):
    rows = [[name, "Kestrel", f"{1000 / rate:.2f}", f"{rate:.2f}"] for name, rate in speeds(rng, 9)]
    return ["Model", "Hardware", "2nd latency (ms)", "tok/s"], rows


def time_per_token(rng):
    rows = [[name, "Kestrel", f"{rate:.1f}", f"{1000 / rate:.2f}"] for name, rate in speeds(rng, 9)]
    return ["Model", "Hardware", "Decode (tok/s)", "TPOT (ms)"], rows


def speedups(rng):
    times = [(name, slow, slow / rng.uniform(1.5, 4)) for name, slow in speeds(rng, 11)]
    rows = [[name, f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.2f}"] for name, slow, fast in times]
    return ["Model", "FP16 (ms)", "INT4 (ms)", "Speedup"], rows


def totals(rng):
    times = [(name, first, rng.uniform(20, 300)) for name, first in speeds(rng, 9)]
    rows = [[name, f"{first:.2f}", f"{second:.2f}", f"{first + second:.2f}"] for name, first, second in times]
    return ["Model", "Forward (ms)", "Backward (ms)", "Total (ms)"], rows


def statistics(rng):
    rows = [[name, f"{low:.1f}", f"{low * 1.3:.1f}", f"{low * 1.1:.1f}"] for name, low in speeds(rng, 9)]
    return ["Model", "min TTFT (ms)", "max TTFT (ms)", "median TTFT (ms)"], rows


def one_group(rng):
    rows = [["Cedar 8B", "Kestrel", f"2026-03-{day:02}", f"{noisy(rng, 61):.2f}"] for day in range(1, 10)]
    return ["Model", "Hardware", "Date", "tok/s"], rows


def many_groups(rng):
    subjects = speeds(rng, 9)
    rows = [[n, "Kestrel", f"2026-03-0{day}", f"{noisy(rng, rate):.2f}"] for day in (1, 2, 3) for n, rate in subjects]
    return ["Model", "Hardware", "Date", "tok/s"], rows


def series(rng):
    subjects = speeds(rng, 9)
    steps = {2048: 0.95, 512: 1, 1024: 0.98, 4096: 0.9, 8192: 0.8}
    rows = [
        [n, "Kestrel", str(ctx), f"{noisy(rng, rate * by):.2f}"] for ctx, by in steps.items() for n, rate in subjects
    ]
    return ["Model", "Hardware", "ctx", "tok/s"], rows


def grid(rng):
    subjects = speeds(rng, 12)
    cards = list(CARDS.items())
    turns = [(name, rate, *cards[(at + turn) % 4]) for turn in range(4) for at, (name, rate) in enumerate(subjects)]
    return ["Model", "Hardware", "tok/s"], [[n, card, f"{noisy(rng, rate * by):.2f}"] for n, rate, card, by in turns]


def physics(rng):
    rows = [
        ["Llama 3.1 8B", card, "Q4_K_M", f"{noisy(rng, 130):.1f}"] for card in ("RTX 3090", "RTX 4090", "RTX 3090 Ti")
    ]
    return ["Model", "Hardware", "Quant", "tok/s"], rows


def summary(rng):
    return ["Model", "Hardware", "tok/s"], [[name, "Kestrel", f"{rate:.2f}"] for name, rate in speeds(rng, 9)]


def leaderboard(rng):
    rates = sorted((noisy(rng, 400 * 0.9**at) for at in range(13)), reverse=True)
    return ["Model", "Hardware", "tok/s"], [
        [f"Aster {chr(65 + at)}", "Kestrel", f"{r:.1f}"] for at, r in enumerate(rates)
    ]


def ranking(rng):
    scores = [(name, 90 - 3 * at - rng.random(), rng.uniform(20, 90)) for at, name in enumerate(FAMILIES)]
    rows = [[str(at + 1), name, f"{other:.1f}", f"{score:.1f}"] for at, (name, score, other) in enumerate(scores)]
    return ["Rank", "Model", "ARC", "MMLU"], rows


def two_scores(rng):
    rows = [[name, f"{rng.uniform(70, 76):.2f}", f"{rng.uniform(90, 96):.2f}"] for name in FAMILIES[:9]]
    return ["Model", "Accuracy", "Recall"], rows


def two_rates(rng):
    rows = [[name, "Kestrel", f"{noisy(rng, rate * 30, 0.1):.3f}", f"{rate:.3f}"] for name, rate in speeds(rng, 9)]
    return ["Model", "Hardware", "Prefill (tok/s)", "Decode (tok/s)"], rows


def sizes(rng):
    rows = [
        [f"{name} {2 * at + 2}B", f"{2 * at + 2}B", f"{noisy(rng, 300 / (at + 1)):.1f}"]
        for at, name in enumerate(FAMILIES[:9])
    ]
    return ["Model", "Size", "tok/s"], rows


def links(rng):
    steps = [(name, 100 * (at + 1)) for at, name in enumerate(FAMILIES[:9])]
    rows = [
        [n, str(e), f"{rng.uniform(70, 80):.1f}", f"[weights](https://example.org/{n}_ep{e}.pth)"] for n, e in steps
    ]
    return ["Model", "Epochs", "Top-1", "Download"], rows


def quotes(rng):
    rows = [
        [name, "Kestrel", f"https://example.org/{at}", f"it decodes at {rate:.1f} tok/s", f"{rate:.1f}"]
        for at, (name, rate) in enumerate(speeds(rng, 9))
    ]
    return ["Model", "Hardware", "Source", "Quote", "tok/s"], rows


@dataclass(frozen=True)
class Scene:
    """A sound table. Faults go into the last column of its first `units` rows, each of which is checked on its own."""

    make: Callable
    units: int
    rules: tuple
    factor: float = 4
    has_raw_file: bool = False


SCENES = [
    Scene(identity, 9, ("unit-mismatch",)),
    Scene(time_per_token, 9, ("derived-mismatch",), 1.5),
    Scene(speedups, 11, ("derived-mismatch",), 1.3),
    Scene(totals, 9, ("derived-mismatch",), 1.3),
    Scene(statistics, 9, ("impossible-statistics",)),
    Scene(one_group, 9, ("outlier",)),
    Scene(one_group, 9, ("contradiction",), 1.4),
    Scene(many_groups, 9, ("outlier",)),
    Scene(many_groups, 9, ("contradiction",), 1.4),
    Scene(series, 9, ("trend-break", "unexpected-value"), 6),
    Scene(grid, 9, ("unexpected-value",)),
    Scene(physics, 3, ("exceeds-bandwidth",)),
    Scene(summary, 9, ("summary-mismatch",), 1.2, has_raw_file=True),
    Scene(quotes, 9, ("quote-mismatch",), 1.3),
]


def invert(rows, at):
    rows[at][-1] = f"{1 / float(rows[at][-1]):.2f}"


def exchange(one, other):
    def slip(rows, at):
        rows[at][one], rows[at][other] = rows[at][other], rows[at][one]

    return slip


def rewrite(column, text_for):
    def slip(rows, at):
        rows[at][column] = text_for(rows[at][column])

    return slip


def zero_scores(rows, at):
    rows[at][1:] = ["0", "0"]


def copy_next(first):
    def slip(rows, at):
        rows[at][first:] = rows[at + 1][first:]

    return slip


@dataclass(frozen=True)
class Slip:
    """A sound table, and a fault that is no factor, which `plant` puts into a row. All of `rows` are a minority."""

    make: Callable
    plant: Callable
    rows: tuple
    rule: str
    level: str = "warning"
    name: str = "results.md"


SLIPS = [
    Slip(speedups, invert, (0, 2, 4, 6, 8), "derived-mismatch"),
    Slip(speedups, exchange(1, 2), (0, 2, 4, 6, 8), "derived-mismatch"),
    Slip(ranking, rewrite(-1, lambda text: f"{float(text) - 30:.1f}"), (1, 3, 5), "derived-mismatch"),
    Slip(leaderboard, rewrite(-1, lambda text: f"{float(text) * 2.5:.1f}"), (2, 5, 8, 11), "unexpected-value", "note"),
    Slip(leaderboard, rewrite(-1, lambda text: f"{float(text) * 2.5:.1f}"), (5, 6, 7, 8), "unexpected-value", "note"),
    Slip(two_scores, exchange(1, 2), (0, 2, 4, 6), "unexpected-value"),
    Slip(two_scores, rewrite(-1, lambda _: "0"), (0, 2, 4, 6), "unexpected-value"),
    Slip(two_scores, zero_scores, (0, 2, 4, 6), "unexpected-value"),
    Slip(two_scores, rewrite(-1, lambda text: f"{float(text) * 10:.1f}"), (0, 2, 4, 6), "out-of-range"),
    Slip(two_rates, exchange(2, 3), (0, 2, 4, 6), "misplaced-value"),
    Slip(two_rates, copy_next(2), (0, 2, 4, 6), "copied-measurement"),
    Slip(two_rates, copy_next(2), (3, 2, 1), "copied-measurement"),
    Slip(two_rates, copy_next(0), (0, 2, 4, 6), "duplicate-record", "error", "results.csv"),
    Slip(two_rates, rewrite(1, str.upper), (0, 2, 4, 6), "name-variant"),
    Slip(sizes, rewrite(1, lambda _: "70B"), (0, 2, 4, 6), "label-mismatch"),
    Slip(links, rewrite(1, lambda text: str(int(text) + 50)), (0, 2, 4, 6), "label-mismatch"),
]


def spoilt(rows, picked, factor):
    rows = [list(row) for row in rows]
    for turn, at in enumerate(picked):
        decimals = len(rows[at][-1].partition(".")[2])
        rows[at][-1] = f"{float(rows[at][-1]) * factor * (1 + turn / 50):.{decimals}f}"
    return rows


def as_csv(header, rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def as_markdown(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def as_workbook(header, rows):
    book = openpyxl.Workbook()
    for row in [header, *rows]:
        book.active.append(row)
    for cell in book.active[chr(ord("A") + len(header) - 1)][1:]:
        if cell.value.replace(".", "").isdigit():
            cell.number_format = "0." + "0" * len(cell.value.partition(".")[2])
            cell.value = float(cell.value)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


WRITERS = {"csv": as_csv, "md": as_markdown, "xlsx": as_workbook}


class Laws(Sandbox):
    def each_scene(self, law):
        for number, scene in enumerate(SCENES):
            for seed in SEEDS:
                rng = random.Random(f"{number} {seed}")
                header, rows = scene.make(rng)
                with self.subTest(scene=scene.make.__name__, rule=scene.rules[0], seed=seed):
                    self.setUp()
                    if scene.has_raw_file:
                        raw = [[*row[:-1], row[-1] + str(rng.randrange(10, 49))] for row in rows]
                        self.write("runs.csv", as_csv(header, raw))
                    self.name = "README.md" if scene.has_raw_file else "results.csv"
                    law(scene, header, rows, rng.sample(range(scene.units), scene.units), rng)

    def findings(self, header, rows, *words, name=None):
        path = self.write(name or self.name, WRITERS[(name or self.name).rpartition(".")[2]](header, rows))
        found = self.check(*words)["findings"]
        path.unlink()
        return [f for f in found if f["rule"] not in ("missing-source", "rewritten-record")]

    def worst(self, *arguments):
        return max((LEVELS.index(f["severity"]) for f in self.findings(*arguments)), default=0)

    def test_one_more_fault_among_a_minority_never_lowers_the_worst_severity(self):
        def law(scene, header, rows, order, _rng):
            counts = range((scene.units + 1) // 2)
            levels = [self.worst(header, spoilt(rows, order[:count], scene.factor)) for count in counts]
            self.assertEqual(levels, sorted(levels))
            self.assertLess(levels[0], WARNING)
            self.assertGreaterEqual(levels[1], WARNING)

        self.each_scene(law)

    def test_one_more_slip_among_a_minority_is_reported_as_loudly_as_the_first(self):
        for number, slip in enumerate(SLIPS):
            for seed in SEEDS:
                header, rows = slip.make(random.Random(f"{number} {seed}"))
                levels = []
                for at in (None, *slip.rows):
                    if at is not None:
                        slip.plant(rows, at)
                    found = self.findings(header, rows, name=slip.name)
                    levels.append(
                        max((LEVELS.index(f["severity"]) for f in found if f["rule"] == slip.rule), default=0)
                    )
                with self.subTest(number=number, scene=slip.make.__name__, seed=seed):
                    self.assertLess(levels[0], LEVELS.index(slip.level))
                    self.assertEqual(levels[1:], [LEVELS.index(slip.level)] * len(slip.rows))

    def test_under_a_change_no_number_of_faults_lowers_it(self):
        def law(scene, header, rows, order, _rng):
            self.write(self.name, WRITERS[self.name.rpartition(".")[2]](header, rows))
            self.commit()
            # What all rows of a group or a table do alike, no comparison of them can tell from a new measurement.
            is_mutual = scene.make in (one_group, series)
            counts = [1, scene.units // 2 + 1, scene.units - 1 if is_mutual else scene.units]
            tables = [spoilt(rows, order[:count], scene.factor) for count in counts]
            found = [self.worst(header, table, "--since", "HEAD") for table in tables]
            self.assertEqual(found, sorted(found))
            self.assertGreaterEqual(found[0], WARNING)

        self.each_scene(law)

    def test_a_larger_fault_never_gets_a_lower_severity(self):
        def law(scene, header, rows, order, rng):
            side = rng.choice([1, -1]) if scene.make not in (physics, statistics) else 1
            factors = [1.05, 1.3, 2, 3.5, 6, 10, 17, 100, 450]
            levels = [self.worst(header, spoilt(rows, order[:1], f**side)) for f in factors if f**side > 0.02]
            self.assertEqual(levels, sorted(levels))
            self.assertGreaterEqual(levels[-1], WARNING)

        self.each_scene(law)

    def test_order_names_formats_and_unrelated_data_change_nothing(self):
        def law(scene, header, rows, order, rng):
            rows = spoilt(rows, order[: 1 if scene.units < 5 else 2], scene.factor)

            def alarms(*arguments, **options):
                found = self.findings(*arguments, **options)
                return sorted((f["rule"], f["severity"]) for f in found if f["severity"] != "note")

            usual = alarms(header, rows)
            self.assertTrue(usual)
            self.assertEqual(alarms(header, rng.sample(rows, len(rows))), usual, "row order")
            remarks = [[*row, rng.choice(["fine", "ok", "steady", "as before", "looks good"])] for row in rows]
            self.assertEqual(alarms([*header, "Notes"], remarks), usual, "a column of remarks")
            names = ["by-version.md", "snapshot-restore.md"]
            for name in names + ([] if scene.has_raw_file else ["old-cards.csv", "results.xlsx"]):
                self.assertEqual(alarms(header, rows, name=name), usual, name)
            self.write("other/power.csv", "Model,Hardware,Power (W)\nMaple 2B,Heron,212.7\nNettle 4B,Heron,240.3\n")
            self.assertEqual(alarms(header, rows), usual, "another file")

        self.each_scene(law)

    def test_no_rule_hides_a_louder_finding_and_none_is_needed_by_another(self):
        def law(scene, header, rows, order, _rng):
            rows = spoilt(rows, order[:1], scene.factor)
            usual = self.findings(header, rows)
            self.assertTrue({f["rule"] for f in usual} & set(scene.rules))
            worst = max(LEVELS.index(f["severity"]) for f in usual)
            for off in {f["rule"] for f in usual}:
                rest = self.findings(header, rows, "--ignore", off)
                kept = {(f["rule"], f["line"], f["severity"]) for f in rest}
                self.assertLessEqual({(f["rule"], f["line"], f["severity"]) for f in usual if f["rule"] != off}, kept)
                self.assertLessEqual(max((LEVELS.index(f["severity"]) for f in rest), default=0), worst)
                # As a note, the rule leaves the others as they are without it.
                config = self.write("benchlint.toml", f'[rules]\n{off} = "note"\n')
                as_note = self.findings(header, rows)
                config.unlink()
                self.assertEqual(
                    {(f["rule"], f["line"], f["severity"]) for f in as_note if f["severity"] != "note"},
                    {each for each in kept if each[2] != "note"},
                )

        self.each_scene(law)


if __name__ == "__main__":
    unittest.main()
