"""What the gate learns from its base, and what a plain check learns from the other records."""

import json
import re
import unittest

from submissions import Submissions, alarms, as_json, row, submission, table

NEW = submission(99)
FLUX = str(NEW["rounds"][0]["avgFlux"])
FORMATS = ("csv", "md", "jsonl", "yaml")


def spoilt(old, new):
    assert old in as_json(NEW)
    return as_json(NEW).replace(old, new, 1)


def without(key, record=None):
    record = json.loads(as_json(record or NEW))
    del record["rounds"][0][key]
    return record


class OneFileEach(Submissions):
    def setUp(self):
        super().setUp()
        self.fill()
        self.commit()

    def test_an_honest_submission_passes(self):
        report = self.submit(as_json(NEW))
        self.assertEqual(report["findings"], [])
        self.assertGreaterEqual(report["summary"]["records"], 13)

    def test_each_fault_is_one_error_at_its_place(self):
        faults = [
            (
                spoilt('"avgFlux"', '"avgFulx"'),
                "unknown-key",
                '"avgFulx"',
                '"avgFulx" is in no other file; all 12 have "avgFlux"',
            ),
            (spoilt(FLUX, f'"{FLUX}"'), "invalid-value", f'"{FLUX}"', "all 12 other files have a number"),
            (spoilt(FLUX, '"quick"'), "invalid-value", '"quick"', "a number"),
            (
                spoilt('"Kestrel Mark"', '"Kestrle Mark"'),
                "label-mismatch",
                '"Kestrle Mark"',
                'one slip from "Kestrel Mark"',
            ),
            (spoilt('"Kestrel Mark"', "41.5"), "invalid-value", "41.5", "have text"),
            (spoilt('"Kestrel Mark"', '""'), "missing-field", '""', "is empty"),
            (spoilt("2026-03", "2038-03"), "future-date", '"2038-03-16"', "in the future"),
            (spoilt(FLUX, "51234.5"), "out-of-range", "51234.5", "times the largest"),
            (as_json(without("avgFlux")), "missing-field", None, '"rounds.*.avgFlux" is missing'),
            (as_json(NEW | {"rounds": submission(3)["rounds"]}), "copied-measurement", None, "runs/03.json"),
            (as_json(NEW | {"rounds": []}), "no-records", None, "no results"),
            (as_json(NEW)[:60], "syntax-error", None, "JSON"),
            (spoilt(FLUX, FLUX + ","), "syntax-error", None, "JSON"),
            ("", "no-records", None, "empty"),
        ]
        for text, rule, place, words in faults:
            with self.subTest(rule=rule, words=words):
                report = self.submit(text)
                self.assertEqual(alarms(report), [("error", rule)])
                finding = next(one for one in report["findings"] if one["severity"] == "error")
                self.assertEqual(finding["path"], "runs/new.json")
                self.assertIn(words, finding["message"])
                if place:
                    self.assertEqual(self.pointed_at(finding), place)
                    self.assertEqual(finding["basis"], "learned")

    def test_what_honest_contributors_sometimes_do_is_a_warning(self):
        for text, rule in [
            (spoilt('"avgFlux"', '"avgflux"'), "unknown-key"),
            (spoilt(FLUX, "null"), "missing-field"),
            (spoilt(FLUX, "987.6"), "out-of-range"),
            (spoilt(FLUX, '51234.5, "mode": "burst"'), "out-of-range"),
            (as_json(NEW | {"host": {"rig": "Merlin Duo"}}), "missing-field"),
        ]:
            with self.subTest(rule=rule):
                self.assertEqual(alarms(self.submit(text)), [("warning", rule)])

    def test_a_format_that_evolves_passes(self):
        renamed = as_json(NEW).replace('"wobble"', '"jitter"')
        for text in as_json(NEW | {"driver": "5.1"}), renamed, spoilt('"Kestrel Mark"', '"Harrier Quad"'):
            self.assertEqual(alarms(self.submit(text)), [])
        for number in range(100, 103):
            report = self.submit(as_json(without("wobble", submission(number))), f"runs/{number}.json")
        self.assertEqual(alarms(report), [])

    def test_a_key_that_is_respelt_in_every_file_passes(self):
        for number in range(12):
            self.write(f"runs/{number:02}.json", as_json(submission(number)).replace("wobble", "woble"))
        self.assertEqual(alarms(self.submit(as_json(NEW).replace("wobble", "woble"))), [])

    def test_a_change_cannot_teach_it(self):
        for number in range(100, 120):
            text = re.sub(r'"avgFlux": ([\d.]+)', r'"avgFlux": "\1"', as_json(submission(number)), count=1)
            self.write(f"runs/{number}.json", text)
        self.assertEqual(alarms(self.submit(as_json(NEW))), [("error", "invalid-value")] * 20)

    def test_an_exception_is_accepted_once_and_then_part_of_the_base(self):
        finding = self.submit(spoilt(FLUX, f'"{FLUX}"'))["findings"][0]
        self.benchlint("triage", "accept", finding["fingerprint"], "--reason", "meant", expect=0)
        self.git("add", "--all")
        self.assertEqual(alarms(self.check("--staged")), [])
        self.commit()
        self.assertEqual(alarms(self.check()), [])
        another = re.sub(r'"avgFlux": ([\d.]+)', r'"avgFlux": "\1"', as_json(submission(100)), count=1)
        self.assertEqual(alarms(self.submit(another, "runs/100.json")), [])

    def test_an_old_fault_is_not_blamed_on_an_edit_or_a_move(self):
        self.write("runs/odd.json", spoilt(FLUX, f'"{FLUX}"'))
        self.commit()
        self.git("mv", "runs/odd.json", "runs/moved.json")
        self.assertEqual(
            alarms(self.submit(self.read("runs/moved.json").replace("macos", "linux"), "runs/moved.json")), []
        )

    def test_a_plain_check_only_warns_and_the_fix_mends(self):
        for old, new, rule in [
            ('"avgFlux"', '"avgFulx"', "unknown-key"),
            (FLUX, f'"{FLUX}"', "invalid-value"),
            ('"Kestrel Mark"', '"Kestrle Mark"', "label-mismatch"),
        ]:
            with self.subTest(rule=rule):
                self.write("runs/new.json", spoilt(old, new))
                self.assertEqual(alarms(self.check()), [("warning", rule)])
                self.benchlint("check", "--fix", "--unsafe-fixes", expect=0)
                self.assertEqual(self.read("runs/new.json"), as_json(NEW))

    def test_a_plain_check_does_not_warn_of_a_key_that_most_records_lack(self):
        for number in range(12, 60):
            answer = {"depth": str(number) if number == 12 else number} if number < 24 else {}
            self.write(f"runs/{number}.json", as_json(submission(number) | answer))
        found = [one for one in self.check()["findings"] if one["path"] == "runs/12.json"]
        self.assertEqual([(one["severity"], one["rule"]) for one in found], [("note", "invalid-value")])

    def test_counts_over_a_short_time_are_too_few_digits_for_a_copy(self):
        rounds = [{"puzzle": "maze", "avgFlux": 1280 / 57, "wobble": 1600 / 7}]
        self.write("runs/first.json", as_json(submission(98) | {"rounds": rounds}))
        self.commit()
        self.assertNotIn(("error", "copied-measurement"), alarms(self.submit(as_json(NEW | {"rounds": rounds}))))

    def test_a_pointer_of_git_lfs_among_them_is_named_as_one(self):
        self.write("runs/big.json", f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 512\n")
        found = [one["message"] for one in self.check()["findings"] if one["path"] == "runs/big.json"]
        self.assertEqual(found, ["this is a Git LFS pointer, not the data that it stands for"])

    def test_learning_can_be_turned_off(self):
        self.write(
            "benchlint.toml",
            '[[dataset]]\nfiles = ["runs"]\nlearn = false\n[dataset.expect]\nid = { required = true }\n',
        )
        self.commit()
        self.assertEqual(alarms(self.submit(spoilt('"avgFlux"', '"avgFulx"'))), [])

    def test_a_json_schema_beside_the_files_is_none_of_them(self):
        schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "properties": {"tps": {"maximum": 900.5}}}
        self.assertEqual(self.submit(as_json(schema), "runs/schema.json")["findings"], [])
        self.assertEqual(self.check()["findings"], [])

    def test_a_folder_for_each_submission(self):
        for number in range(9):
            self.write(f"entries/e{number}/result.json", as_json(submission(20 + number)))
            self.write(f"entries/e{number}/settings.json", as_json({"seed": number}))
        self.commit()
        self.assertEqual(alarms(self.submit("{", "entries/new/result.json")), [("error", "syntax-error")])


class Rows(Submissions):
    def added(self, extension, new, count=12):
        name = f"{extension}/results.{extension}"
        rows = [row(number) for number in range(count)]
        for other in self.folder.glob("*/results.*"):
            other.unlink()
        self.write(name, table(rows, extension))
        self.commit()
        return alarms(self.submit(table([*rows[:5], new, *rows[5:]], extension), name))

    def test_every_format_gives_the_same_answer(self):
        new = row(99)
        for changes, expected in [
            ({}, []),
            ({"flux": "4o1.35"}, [("error", "invalid-value")]),
            ({"rig": "Osprey Priime"}, [("error", "label-mismatch")]),
            ({"rig": new["flux"], "flux": new["rig"]}, [("error", "invalid-value")]),
            ({"flux": "51234.5"}, [("error", "out-of-range")]),
            ({"submitted": "2062-03-01"}, [("error", "future-date")]),
        ]:
            for extension in FORMATS:
                with self.subTest(changes=changes, extension=extension):
                    self.assertEqual(self.added(extension, new | changes), expected)

    def test_a_row_that_has_lost_a_cell(self):
        new = row(99)
        del new["rig"]
        for extension in "csv", "md":
            self.assertEqual(self.added(extension, new), [("error", "syntax-error")])

    def test_numbers_with_a_decimal_comma_or_three_decimals(self):
        rows = [row(number) for number in range(12)]
        for mark in ",", ".":
            marked = [
                one | {"flux": one["flux"].replace(".", mark), "wobble": one["wobble"].replace(".", mark)}
                for one in rows
            ]
            for number in range(3):
                marked[number]["flux"] = f"4{number}{mark}3"
            self.write("results.md", table(marked, "md"))
            self.commit()
            for flux, expected in (
                (f"55{mark}125", []),
                ("55,5" if mark == "." else "55.5", [("error", "invalid-value")]),
            ):
                new = row(99) | {"flux": flux, "wobble": "500"}
                self.assertEqual(alarms(self.submit(table([*marked, new], "md"), "results.md")), expected, flux)

    def test_a_long_table_is_learned_from_whole(self):
        header = "model,hardware,tok/s,wobble\n"
        rows = [f"Aster {number}B,Kestrel,{41 + number % 97}.3,{200 + number}.5\n" for number in range(1, 5000)]
        rows[1201:1204] = [row.replace("Kestrel", "Sparrowhawk") for row in rows[1201:1204]]
        rows[3001] = "Aster 3002B,Kestrel,41.3,9876543.5\n"
        self.write("results.csv", header + "".join(rows))
        self.commit()
        for new, expected in [
            ("Birch 1B,Sparrowhwak,77.7,300.5", [("error", "label-mismatch")]),
            ("Birch 1B,Kestrel,77.7,9876000.5", []),
        ]:
            report = self.submit(header + "".join(rows) + new + "\n", "results.csv")
            self.assertEqual(alarms(report), expected, new)

    def test_versions_hashes_and_a_repeated_header_are_no_alarm_in_a_plain_check(self):
        rows = [row(number) | {"tool": f"{11 + number}.1", "at": str(5310000 + 977 * number)} for number in range(12)]
        rows[3] |= {"tool": "13.4.1", "at": "53f1515"}
        self.write("results.csv", table([*rows, {key: key for key in rows[0]} | {"entrant": "x"}], "csv"))
        learned = [(one["severity"], one["field"]) for one in self.check()["findings"] if one["basis"] == "learned"]
        self.assertEqual(learned, [("note", "at")])

    def test_a_number_with_its_unit_that_has_changed_places_with_a_name(self):
        rows = [row(number) | {"flux": row(number)["flux"] + " W"} for number in range(12)]
        self.write("results.md", table(rows, "md"))
        self.commit()
        for changes, expected in (
            ({"rig": "8B", "flux": "41.3 W"}, []),
            ({"rig": "41.3 W", "flux": "Lark"}, [("error", "invalid-value")]),
        ):
            self.assertEqual(alarms(self.submit(table([*rows, row(99) | changes], "md"), "results.md")), expected)

    def test_a_yaml_record_that_stops_short(self):
        self.assertEqual(
            self.added("yaml", {"entrant": "team 99", "rig": "Merlin Duo", "flux": ""}), [("error", "missing-field")]
        )

    def test_a_page_may_give_a_range_or_a_reason(self):
        for text in "40-45", "OOM", "41.3 (estimate)", "**41.3**", "41.3†":
            self.assertEqual(self.added("md", row(99) | {"flux": text}), [], text)

    def test_records_inside_one_json_file(self):
        records = [submission(number) for number in range(12)]
        self.write("results.json", as_json({"title": "All", "entries": records}))
        self.commit()
        text = as_json({"title": "All", "entries": [*records, json.loads(spoilt('"avgFlux"', '"avgFlx"'))]})
        self.assertEqual(alarms(self.submit(text, "results.json")), [("error", "unknown-key")])

    def test_a_header_that_is_one_slip_from_the_other_files(self):
        for number in range(5):
            self.write(f"results/{number}.csv", table([row(2 * number), row(2 * number + 1)], "csv"))
        self.commit()
        text = table([row(98), row(99)], "csv").replace("wobble", "wobbel")
        self.assertEqual(alarms(self.submit(text, "results/new.csv")), [("error", "unknown-key")])

    def test_ranking_every_row_again_passes(self):
        def ranked(numbers):
            return table([{"rank": str(rank)} | row(number) for rank, number in enumerate(numbers, 1)], "md")

        self.write("results.md", ranked(range(12)))
        self.commit()
        self.assertEqual(alarms(self.submit(ranked([99, *range(12)]), "results.md")), [])


class OnlyResults(Submissions):
    def setUp(self):
        super().setUp()
        self.write("results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\n")

    def family(self, pattern, record):
        for number in range(12):
            self.write(pattern.format(number), as_json(record(number)))
        self.commit()
        first = max(record(0), key=len)
        return alarms(
            self.submit(
                as_json(record(99)).replace(first, first[0] + first[2] + first[1] + first[3:]), pattern.format(99)
            )
        )

    def test_the_files_of_a_program_give_nothing(self):
        families = {
            "packages/p{}/package.json": lambda n: {"name": f"p{n}", "version": f"1.{n + 10}", "private": True},
            "locales/l{}.json": lambda n: {"greeting": f"hello {n}", "farewell": "bye", "score": "Score"},
            "ci/jobs/j{}.yaml": lambda n: {"timeout": 10 + 7 * n, "python": f"3.{n + 10}", "steps": ["make"]},
            "tests/data/{}.json": submission,
        }
        for pattern, record in families.items():
            self.assertEqual(self.family(pattern, record), [], pattern)

    def test_a_long_list_of_words_is_no_table(self):
        self.write("words.json", json.dumps([f"w{number}x" for number in range(5000)]))
        self.assertEqual(alarms(self.check()), [])

    def test_a_file_of_codes_with_no_header_gives_nothing(self):
        lines = [f"{at:04};SIGN {chr(65 + at % 26)};Ps;N;;{at * 7 + 1000 if at else ''}" for at in range(60)]
        self.write("benchmarks/signs.csv", "\n".join(lines).replace(";1210", ";12F0") + "\n")
        self.assertEqual(alarms(self.check()), [])

    def test_unless_the_config_names_them(self):
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["locales"]\n')
        found = self.family("locales/l{}.json", lambda n: {"greeting": f"hello {n}", "farewell": "bye"})
        self.assertEqual(found, [("error", "unknown-key")])


if __name__ == "__main__":
    unittest.main()
