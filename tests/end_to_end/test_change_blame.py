"""Which findings a change is blamed for."""

import itertools
import json
import random
import unittest

from changes import BAD, GOOD, HEADER, OLD_FAULT, SOUND, Repository, places, row
from harness import DATA, findings_of, needs_data, rules_of

DISPUTE = [row("d1", "Dune 4B", 80.0), row("d2", "Dune 4B", 80.6), row("d3", "Dune 4B", 60.2)]
OUTLIER = [row("o1", "Elm 5B", 50.1), row("o2", "Elm 5B", 50.7), row("o3", "Elm 5B", 49.6), row("o4", "Elm 5B", 502.0)]
SAME_ID = [row("x", "Fir 1B", 301.5), row("x", "Fir 2B", 170.3), row("x", "Fir 3B", 121.9)]
TWICE = [row(key, "Gum 6B", 61.37, source="https://bench.example.org/runs/g") for key in ("g1", "g2")]
BROKEN = "b1,Hazel 1B,Kestrel,1,2,3,4,5,6\n"
MESS = [*SOUND, OLD_FAULT, *DISPUTE, *OUTLIER, *SAME_ID, *TWICE, row("s", "Ivy 1B", 99.5, source="TODO"), BROKEN]


def reorder(line: str) -> str:
    return ",".join(reversed(line.rstrip("\n").split(","))) + "\n"


class NewRows(Repository):
    def test_only_the_new_fault_is_reported(self):
        self.publish(*SOUND, OLD_FAULT)
        self.table(BAD, *SOUND, OLD_FAULT, GOOD)
        report = self.change()
        self.assertEqual(places(report), [("unit-mismatch", "a.csv", 2)])
        self.assertEqual(report["change"], {"base": "HEAD", "added": 1, "fixed": 0, "unchanged": 1})
        self.assertEqual(report["summary"]["records"], 6)
        self.benchlint("check", "--staged", expect=1)

    def test_a_good_row_passes_over_old_faults(self):
        self.publish(*MESS)
        self.table(GOOD, *MESS)
        self.assertEqual(self.change()["findings"], [])
        self.benchlint("check", "--staged", "--fail-on", "note", expect=0)

    def test_the_summary_counts_added_fixed_and_left(self):
        self.publish(*SOUND, OLD_FAULT, row("s", "Ivy 1B", 99.5, source="TODO"), row("t", "Ivy 2B", 9.5, source="TODO"))
        self.table(*SOUND, OLD_FAULT, row("s", "Ivy 1B", 99.5), row("t", "Ivy 2B", 9.5, source="TODO"), BAD)
        self.assertIn("1 finding added, 1 fixed, 2 left", self.benchlint("check", "--since", "HEAD").stdout)

    def test_the_new_row_is_blamed_wherever_it_stands(self):
        old = [row("r1", "Aster 8B", 41.37), row("r2", "Aster 3B", 96.8), row("r3", "Aster 3B", 97.1)]
        newcomers = {
            "contradiction": (row("n", "Aster 8B", 30.1), 0),
            "duplicate-id": (row("r1", "Cedar 2B", 131.7), 0),
            "duplicate-record": (row("n", "Aster 8B", 41.37, source="https://bench.example.org/runs/r1"), 0),
            "outlier": (row("n", "Aster 3B", 968.0), 1),
        }
        self.publish(*old)
        for (rule, (newcomer, peer)), at in itertools.product(newcomers.items(), (0, 3)):
            with self.subTest(rule=rule, at=at):
                self.table(*old[:at], newcomer, *old[at:])
                report = self.change()
                self.assertEqual(places(report), [(rule, "a.csv", at + 2)])
                self.assertIn(peer + (3 if at == 0 else 2), [at["line"] for at in report["findings"][0]["related"]])

    def test_an_exact_copy_above_its_original_is_the_one_blamed(self):
        self.publish(*SOUND)
        self.table(SOUND[2], *SOUND)
        self.assertEqual({line for _, _, line in places(self.change())}, {2})

    def test_a_row_in_a_new_file_is_checked_against_the_old_files(self):
        self.publish(*SOUND, name="z.csv")
        self.table(row("n", "Aster 8B", 30.1))
        (finding,) = self.change()["findings"]
        self.assertEqual((finding["rule"], finding["path"]), ("contradiction", "a.csv"))
        self.assertIn(("z.csv", 4), [(at["path"], at["line"]) for at in finding["related"]])

    def test_a_fault_that_all_rows_share_is_judged_row_by_row(self):
        old = [row(f"r{n}", f"Aster {n}B", round(300 / n, 1), source="TODO") for n in range(1, 8)]
        self.publish(*old)
        self.assertEqual([finding["count"] for finding in self.check()["findings"]], [7])
        self.table(*old, GOOD)
        self.assertEqual(self.change()["findings"], [])
        self.table(*old, row("n", "Cedar 2B", 131.7, source="TODO"))
        self.assertEqual(places(self.change()), [("missing-source", "a.csv", 9)])

    def test_a_row_that_lacks_a_required_column_has_the_fault_of_its_table(self):
        self.write("benchlint.toml", 'require = ["date"]\n')
        self.publish(*SOUND)
        self.table(*reversed(SOUND))
        self.assertEqual(self.change()["findings"], [])
        self.table(*SOUND, GOOD)
        self.assertEqual(places(self.change()), [("missing-field", "a.csv", 5)])

    def test_a_note_about_the_whole_file_stays_old_as_the_file_grows(self):
        self.write("a.csv", "model,tok/s\nAster 8B,41.3\n")
        self.commit()
        self.write("a.csv", "tok/s,model\n41.3,Aster 8B\n96.8,Aster 3B\n")
        report = self.change()
        self.assertEqual((report["findings"], report["change"]["unchanged"]), ([], 1))

    def test_a_note_about_the_whole_file_stays_old_when_the_file_is_split(self):
        self.write("a.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 3B,Kestrel,96.8\n")
        self.commit()
        self.write("a.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\n")
        self.write("b.csv", "model,hardware,tok/s\nAster 3B,Kestrel,96.8\n")
        self.assertEqual(self.change()["findings"], [])
        self.write("c.csv", "model,hardware,tok/s\nAster 1B,Kestrel,210.4\n")
        self.write("d.csv", "model,hardware,tok/s,source\nElm 2B,Wren,12.9,https://example.org/1\n")
        self.assertEqual(places(self.change()), [("missing-source", "c.csv", 1)])

    def test_a_note_about_the_whole_file_is_not_fixed_by_joining_files(self):
        self.write("a.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\n")
        self.write("b.csv", "model,hardware,tok/s\nAster 3B,Kestrel,96.8\n")
        self.commit()
        self.write("b.csv", "model,hardware,tok/s\nAster 3B,Kestrel,96.8\nAster 8B,Kestrel,41.3\n")
        (self.folder / "a.csv").unlink()
        report = self.change()
        self.assertEqual((report["findings"], report["change"]["fixed"]), ([], 0))

    def test_a_spelling_is_blamed_on_the_row_that_brings_it(self):
        old = [row(f"r{n}", "Aster 8B", 41.3 + n / 10) for n in range(3)] + [row("v", "aster-8b", 41.15)]
        self.publish(*old)
        self.table(row("n", "Aster 8B", 41.25), *old)
        self.assertEqual(self.change()["findings"], [])
        self.table(*old, row("n", "aster-8b", 41.25))
        self.assertEqual(places(self.change()), [("name-variant", "a.csv", 6)])


class OldFaultsHideNothing(Repository):
    def test_on_its_row(self):
        self.publish(*SOUND, OLD_FAULT, row("e", "Elm 1B", "1O.5", 10.0))
        self.table(*SOUND, row("r4", "Birch 7B", 58.8, 44.4), row("e", "Elm 1B", "1O.5", "9O.2"))
        found = places(self.change("--ignore", "history"))
        self.assertEqual(found, [("unit-mismatch", "a.csv", 5), ("invalid-value", "a.csv", 6)])

    def test_one_fixed_and_another_added(self):
        self.publish(*SOUND, OLD_FAULT, BROKEN)
        self.table(*SOUND, BAD, BROKEN.replace("Hazel", "Juniper"))
        report = self.change("--ignore", "history")
        self.assertEqual(rules_of(report), ["unit-mismatch", "syntax-error"])
        self.assertEqual(report["change"]["fixed"], 2)

    def test_in_its_group(self):
        self.publish(*MESS)
        newcomers = [
            ("contradiction", row("n", "Dune 4B", 69.0)),  # less odd than the old row that is blamed
            ("contradiction", row("n", "Dune 4B", 120.0)),
            ("outlier", row("n", "Elm 5B", 4.9)),
            ("duplicate-id", row("x", "Fir 4B", 88.8)),
            ("duplicate-record", TWICE[0].replace("g1", "g3")),
        ]
        for rule, newcomer in newcomers:
            with self.subTest(newcomer):
                self.table(newcomer, *MESS)
                report = self.change()
                self.assertEqual(places(report), [(rule, "a.csv", 2)])
                self.assertEqual(report["change"]["fixed"], 0)
                self.assertTrue(report["findings"][0]["related"])

    def test_a_row_that_joins_the_majority_is_not_blamed(self):
        pairs = [
            row("p1", "Pine 2B", 100.0),
            row("p2", "Pine 2B", 70.0),
            row("q1", "Oak 2B", 40.0),
            row("q2", "Oak 2B", 400.0),
        ]
        self.publish(*MESS, *pairs)
        for model, rate in ("Dune 4B", 80.3), ("Elm 5B", 50.3), ("Pine 2B", 100.4), ("Oak 2B", 40.3):
            with self.subTest(model):
                self.table(row("n", model, rate), *MESS, *pairs)
                self.assertEqual(self.change()["findings"], [])

    def test_an_edit_elsewhere_in_a_faulty_row_is_not_blamed(self):
        self.publish(*MESS)
        self.table(*(line if line in (BROKEN, *TWICE) else line.replace(",\n", ",quiet room\n") for line in MESS))
        self.assertEqual(self.change()["findings"], [])


class Rearranging(Repository):
    def setUp(self):
        super().setUp()
        self.publish(*MESS)
        self.old = len(self.check()["findings"])
        self.assertGreaterEqual(self.old, 7)

    def assert_nothing_changed(self, *words):
        report = self.change(*words)
        self.assertEqual(report["findings"], [])
        self.assertEqual(report["change"], {"base": "HEAD", "added": 0, "fixed": 0, "unchanged": self.old})

    def test_sorting(self):
        self.table(*reversed(MESS))
        self.assert_nothing_changed()

    def test_moving_rows_between_files(self):
        self.table(*MESS[::2])
        self.table(*MESS[1::2], name="0.csv")
        self.assert_nothing_changed()

    def test_renaming(self):
        self.git("mv", "a.csv", "b.csv")
        self.assert_nothing_changed()
        self.assert_nothing_changed("b.csv")

    def test_reordering_columns(self):
        self.write("a.csv", "".join(map(reorder, [HEADER, *MESS])))
        self.assert_nothing_changed()

    def test_line_ends_and_a_byte_order_mark(self):
        self.write("a.csv", "\ufeff" + self.read("a.csv").replace("\n", "\r\n"))
        self.assert_nothing_changed()

    def test_adding_a_column(self):
        lines = [line if line == BROKEN else line.replace("\n", ",llama.cpp\n") for line in MESS]
        self.write("a.csv", HEADER.replace("\n", ",backend\n") + "".join(lines))
        self.assert_nothing_changed()

    def test_respelling_a_name_everywhere(self):
        self.write(
            "a.csv",
            self.read("a.csv").replace("Kestrel", "Kestrel X").replace("Hazel 1B,Kestrel X", "Hazel 1B,Kestrel"),
        )
        self.assert_nothing_changed()

    def test_touching_no_data(self):
        self.write("notes.txt", "Nothing here.\n")
        self.assert_nothing_changed()


class Regrouping(Repository):
    def test_splitting_and_joining_files_blames_no_old_duplicate(self):
        """With no model named, records are compared only within a table, so moving one changes what is found."""
        chance = random.Random(1)
        runs = [f"{at + 1},{40 + at * 3.317:.3f},{900 + at * 17.13:.2f}\n" for at in range(4)]
        rows = [*runs, runs[0], runs[0], runs[2]]
        kinds = set()
        for layout in range(12):
            files = {name: [] for name in chance.sample("abcd", chance.randint(1, 3))}
            for line in rows:
                files[chance.choice(sorted(files))].append(line)
            for old in self.folder.glob("*.csv"):
                old.unlink()
            for name, lines in files.items():
                if lines:
                    self.write(f"{name}.csv", "batch,tok/s,pp_tps\n" + "".join(lines))
            if layout > 0:
                self.assertEqual(places(self.change()), [], files)
            kinds.update(rules_of(self.check()))
            self.commit()
        self.assertIn("duplicate-record", kinds)


class EmptyFiles(Repository):
    LOG = "loading the model\n| model | backend | test | t/s |\n|---|---|---|---|\n| Aster {}B | CUDA | tg128 | {} |\n"

    def setUp(self):
        super().setUp()
        self.write("logs/small.log", self.LOG.format(3, 96.8))
        self.write("logs/large.log", self.LOG.format(8, 41.3))
        self.publish(*SOUND)

    def loud(self):
        return [(f["rule"], f["path"], f["severity"]) for f in self.change()["findings"] if f["severity"] != "note"]

    def test_a_file_that_is_left_with_no_records(self):
        for text, severity in ("", "error"), (HEADER, "error"), ("moved to the wiki\n", "warning"):
            self.write("a.csv", text)
            self.assertEqual(self.loud(), [("no-records", "a.csv", severity)], text)

    def test_a_file_whose_records_all_moved(self):
        self.table()
        self.table(*SOUND, name="b.csv")
        self.assertEqual(self.loud(), [])

    def test_a_crashed_log_beside_its_like(self):
        self.write("logs/huge.log", "loading the model\nout of memory\n")
        self.write("logs/README.md", "# Logs\n")
        self.write("requirements.txt", "numpy\n")
        self.assertEqual(self.loud(), [("no-records", "logs/huge.log", "warning")])
        self.commit()
        self.git("mv", "logs/huge.log", "logs/crashed.log")
        self.assertEqual(self.loud(), [])


class RealData(Repository):
    @needs_data
    def test_reversing_a_real_table_causes_nothing(self):
        for name in "atlas/records.csv", "public/argonne/All_results.csv":
            with self.subTest(name):
                header, *rows = (DATA / name).read_text().splitlines()
                self.write("a.csv", "\n".join([header, *rows, ""]))
                self.commit()
                self.write("a.csv", "\n".join([header, *reversed(rows), ""]))
                report = self.change()
                self.assertEqual((report["findings"], report["change"]["fixed"]), ([], 0))

    @needs_data
    def test_moving_every_real_file_and_changing_its_line_ends_causes_nothing(self):
        files = {path.relative_to(DATA): path.read_bytes() for path in DATA.glob("p*/**/*") if path.is_file()}
        for name, content in files.items():
            self.write(f"old/{name}", content)
        self.commit()
        self.git("rm", "-r", "--quiet", "old")
        for name, content in files.items():
            self.write(f"new/{name}", content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        report = self.check("--since", "HEAD")
        self.assertEqual((report["findings"], report["change"]["fixed"]), ([], 0))


class History(Repository):
    def test_a_rewritten_measurement_gives_both_values(self):
        self.publish(*SOUND)
        self.table(*SOUND[:2], row("r3", "Aster 8B", 47.3))
        report = self.change()
        self.assertEqual(places(report), [("rewritten-record", "a.csv", 4)])
        self.assertRegex(report["findings"][0]["message"], r"from 41\.3.* to 47\.3")
        self.benchlint("check", "--staged", expect=0)

    def test_a_rewrite_is_found_without_ids_and_after_a_sort(self):
        self.write("a.csv", "model,tok/s\nAster 3B,96.8\nAster 8B,41.3\n")
        self.commit()
        self.write("a.csv", "model,tok/s\nAster 8B,47.3\nAster 3B,96.8\n")
        self.assertEqual(places(self.change()), [("rewritten-record", "a.csv", 2)])

    def test_new_provenance_or_more_digits_is_no_rewrite(self):
        self.publish(*SOUND)
        self.table(
            SOUND[0], row("r2", "Aster 3B", 96.83), row("r3", "Aster 8B", 47.3, source="https://example.org/new")
        )
        self.assertEqual(self.change()["findings"], [])

    def test_a_row_of_another_file_is_another_run(self):
        self.write("may.csv", "model,tok/s\nAster 3B,96.8\nAster 8B,41.3\n")
        self.commit()
        (self.folder / "may.csv").unlink()
        self.write("june.csv", "model,tok/s\nAster 3B,99.1\nAster 8B,43.0\n")
        self.assertEqual(rules_of(self.change("--ignore", "sources")), ["removed-record"])

    def test_a_rewrite_is_followed_through_a_rename(self):
        self.publish(*SOUND)
        (self.folder / "a.csv").unlink()
        self.table(*SOUND[:2], row("r3", "Aster 8B", 47.3), name="b.csv")
        self.assertEqual(places(self.change()), [("rewritten-record", "b.csv", 4)])

    def test_a_new_build_line_is_new_provenance(self):
        def output(gain, build):
            rows = [f"| Aster {size}B | CUDA | tg128 | {300 / size + gain:.2f} ± 0.10 |\n" for size in range(1, 8)]
            return "| model | backend | test | t/s |\n|---|---|---|---|\n" + "".join(rows) + f"\nbuild: {build}\n"

        for name in "bench.md", "bench.txt":
            self.write(name, output(0, "1a2b3c4 (4100)"))
            self.commit()
            self.write(name, output(2, "5d6e7f8 (4250)"))
            self.assertEqual([f["rule"] for f in self.change()["findings"] if f["rule"] != "removed-record"], [])
            self.write(name, output(2, "1a2b3c4 (4100)"))
            self.assertEqual([(f["rule"], f["count"]) for f in self.change()["findings"]], [("rewritten-record", 7)])
            (self.folder / name).unlink()

    def test_converting_a_table_to_json_loses_nothing(self):
        self.publish(*SOUND, OLD_FAULT)
        names = HEADER.strip().split(",")
        self.write(
            "a.json",
            json.dumps([dict(zip(names, line.strip().split(","), strict=True)) for line in (*SOUND, OLD_FAULT)]),
        )
        (self.folder / "a.csv").unlink()
        self.assertEqual(self.change()["findings"], [])

    def test_removed_records(self):
        self.table(GOOD, name="b.csv")
        self.publish(*SOUND)
        self.table(SOUND[0])
        (self.folder / "b.csv").unlink()
        removed = findings_of(self.change(), "removed-record")
        self.assertEqual([(f["path"], f["line"], f["count"]) for f in removed], [("a.csv", 3, 2), ("b.csv", 2, 1)])
        self.assertIn("Aster 3B", self.benchlint("check", "--staged", expect=0).stdout)

    def test_a_row_that_was_broken_is_not_also_removed(self):
        self.publish(*SOUND)
        self.table(*SOUND[:2], SOUND[2].replace("\n", ",1,2\n"))
        self.assertEqual(rules_of(self.change()), ["syntax-error"])


if __name__ == "__main__":
    unittest.main()
