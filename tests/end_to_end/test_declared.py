"""A dataset's `expect`, `closed`, `append_only` and `rules`, and what `init` proposes."""

import tomllib
import unittest

from harness import findings_of
from submissions import Submissions, alarms, as_json, row, submission, table

DATASET = '[[dataset]]\nfiles = ["runs"]\n'
EXPECT = """
[dataset.expect]
id = { required = true, unique = true, pattern = '^[a-f0-9]{12}$' }
submitted = { type = "date", min = "2025-01-01" }
"host.os" = { required = true, choices = ["linux", "macos"], message = "ask before adding a system" }
"host.rig" = { in = { file = "rigs.csv", column = "name" } }
rounds = { length = 2 }
"rounds.*.puzzle" = { type = "text", max_length = 10 }
"rounds.*.avgFlux" = { required = true, type = "number", above = 0, max = 900 }
"rounds.*.wobble" = { type = "number" }
"$path" = { pattern = '^runs/[a-z0-9]+\\.json$' }
"$bytes" = { max = 2000 }
"""
NEW = submission(99)
FLUX = str(NEW["rounds"][0]["avgFlux"])


class Declared(Submissions):
    def setUp(self):
        super().setUp()
        self.fill(2)
        self.write("rigs.csv", "name,maker\nKestrel Mark,A\nOsprey Prime,B\nMerlin Duo,C\n")

    def configure(self, text):
        self.write("benchlint.toml", DATASET + text)
        self.commit()

    def test_each_expectation_is_an_error_in_a_plain_check_and_under_a_change(self):
        self.configure("closed = true\n" + EXPECT)
        self.assertEqual(self.submit(as_json(NEW))["findings"], [])
        self.assertEqual(self.check()["findings"], [])
        for old, new, rule, words in [
            (NEW["id"], submission(0)["id"], "duplicate-id", "runs/00.json:2"),
            (NEW["id"], "abc", "invalid-value", "does not match"),
            (f'"id": "{NEW["id"]}",', "", "missing-field", '"id" is missing'),
            ("2026-03-16", "2024-12-31", "out-of-range", "no earlier than 2025-01-01"),
            ("2026-03-16", "soon", "invalid-value", "a date"),
            ('"macos"', '"plan9"', "invalid-value", "ask before adding a system"),
            ('"macos"', "null", "missing-field", "required"),
            ('"Kestrel Mark"', '"Kestrel Mrak"', "unknown-reference", 'not in rigs.csv; did you mean "Kestrel Mark"?'),
            ('"maze"', '"a very long maze"', "invalid-value", "at most 10"),
            (FLUX, "0", "out-of-range", "above 0"),
            (FLUX, "900.1", "out-of-range", "at most 900"),
            (FLUX, f'"{FLUX}"', "invalid-value", "must be a number"),
            ('"avgFlux"', '"avgFulx"', "unknown-key", 'did you mean "avgFlux"?'),
            ('"os"', '"colour": "red", "os"', "unknown-key", '"host.colour"'),
            ('"rounds": [', '"rounds": [{"avgFlux": 5.5},', "invalid-value", "has 3 items"),
            ("{", "{" + " " * 2000, "out-of-range", "$bytes"),
            ("{", "", "syntax-error", "JSON"),
        ]:
            with self.subTest(new=new[:40]):
                for report in self.submit(as_json(NEW).replace(old, new, 1)), self.check():
                    self.assertEqual(alarms(report), [("error", rule)])
                    self.assertIn(words, report["findings"][0]["message"])
                    self.assertEqual(report["findings"][0]["path"], "runs/new.json")

    def test_a_path_of_another_form(self):
        self.configure(EXPECT)
        self.assertEqual(alarms(self.submit(as_json(NEW), "runs/My Run.json")), [("error", "invalid-value")])

    def test_an_old_fault_does_not_stop_a_sound_submission(self):
        self.write("runs/old.json", as_json(submission(50) | {"id": "x"}))
        self.configure(EXPECT)
        self.assertEqual(alarms(self.submit(as_json(NEW))), [])
        self.assertEqual(alarms(self.check()), [("error", "invalid-value")])

    def test_a_missing_object_is_one_finding_unless_it_is_optional(self):
        keys = '[dataset.expect]\n"host.os" = { required = true }\n"host.rig" = { required = true }\n'
        record = as_json({key: value for key, value in NEW.items() if key != "host"})
        self.configure(keys)
        self.assertEqual(alarms(self.submit(record)), [("error", "missing-field")])
        self.configure(keys + "host = { required = false }\n")
        self.assertEqual(alarms(self.check()), [])

    def test_rows_in_every_format(self):
        self.write(
            "benchlint.toml",
            DATASET + "[dataset.expect]\nflux = { required = true, max = 100 }\nentrant = { unique = true }\n",
        )
        self.git("init", "--quiet")
        self.program("rm", "-r", "runs")
        for extension in "csv", "md", "jsonl", "yaml":
            rows = [row(1), row(2) | {"flux": "100.5"}, row(3) | {"entrant": "team 1"}, row(4) | {"flux": ""}]
            path = self.write(f"runs/all.{extension}", table(rows, extension))
            expected = [("error", rule) for rule in ("out-of-range", "duplicate-id", "missing-field")]
            self.assertEqual(alarms(self.check()), expected, extension)
            path.unlink()

    def test_in_takes_a_key_path_or_the_keys_of_a_file(self):
        self.write("rigs.json", as_json({"Kestrel Mark": {"os": "linux"}, "Osprey Prime": {"os": "macos"}}))
        self.configure(
            '[dataset.expect]\n"host.rig" = { in = { file = "rigs.json" } }\n"host.os" = { in = { file = "rigs.json", column = "*.os" } }\n'
        )
        self.assertEqual(alarms(self.submit(as_json(NEW))), [])
        self.assertEqual(
            alarms(self.submit(as_json(NEW | {"host": {"rig": "Lark", "os": "dos"}}))),
            [("error", "unknown-reference")] * 2,
        )

    def test_taking_a_name_out_of_the_list_breaks_its_records(self):
        self.fill(12)
        self.configure(EXPECT)
        self.assertEqual(
            alarms(self.submit("name,maker\nKestrel Mark,A\nOsprey Prime,B\n", "rigs.csv")),
            [("error", "unknown-reference")] * 4,
        )

    def test_append_only(self):
        self.fill(5)
        self.write("runs/all.csv", table([row(number) for number in range(4)], "csv"))
        self.configure("append_only = true\n")
        self.git("mv", "runs/01.json", "runs/renamed.json")
        self.write("runs/all.csv", table([row(number) for number in (3, 9, 2, 1, 0)], "csv"))
        self.assertEqual(alarms(self.submit(as_json(NEW))), [])
        self.commit()
        for name, text, words in [
            ("runs/00.json", as_json(submission(0)).replace("linux", "macos"), 'alters "os" from "linux" to "macos"'),
            ("runs/all.csv", self.read("runs/all.csv").replace(row(2)["flux"], "55.5"), 'alters "flux"'),
            ("runs/all.csv", table([row(number) for number in (3, 9, 1, 0)], "csv"), "removes a row"),
        ]:
            report = self.submit(text, name)
            self.assertEqual(alarms(report), [("error", "rewritten-record")])
            self.assertIn(words, next(one for one in report["findings"] if one["severity"] == "error")["message"])
            self.git("reset", "--quiet", "--hard")
        self.git("rm", "--quiet", "runs/02.json")
        self.assertEqual(alarms(self.check("--staged")), [("error", "rewritten-record")])

    def test_rules_for_one_dataset(self):
        for folder in "a", "b", "c":
            self.write(f"{folder}/r.csv", "model,hardware,tok/s,ms/token\nAster 8B,Kestrel,40.0,35.0\n")
        self.write(
            "benchlint.toml",
            '[[dataset]]\nfiles = ["a"]\nrules = { unit-mismatch = "warning" }\n'
            '[[dataset]]\nfiles = ["b"]\nrules = { unit-mismatch = "error" }\n'
            '[[dataset]]\nfiles = ["c"]\n[rules]\nunit-mismatch = "off"\n',
        )
        found = [(one["path"], one["severity"]) for one in findings_of(self.check(), "unit-mismatch")]
        self.assertEqual(found, [("a/r.csv", "warning"), ("b/r.csv", "error")])

    def test_a_bad_entry_is_refused_at_its_line(self):
        for entry, words in [
            ("id = { requierd = true }", 'did you mean "required"?'),
            ('id = { type = "nubmer" }', 'did you mean "number"?'),
            ('id = { pattern = "(" }', "not valid"),
            ("id = { min = 5, max = 1 }", "no value can pass"),
            ('id = { type = "text", min = 1 }', "has no effect"),
            ('id = { type = "date", min = 5 }', "must be a date"),
            ("id = true", "must be a table"),
            ("host.os = { required = true }", '"host.os"'),
            ('id = { in = { file = "rig.csv", column = "name" } }', "no such file"),
            ('id = { in = { file = "rigs.csv", column = "nmae" } }', 'did you mean "name"?'),
        ]:
            with self.subTest(entry=entry):
                self.write("benchlint.toml", f"{DATASET}[dataset.expect]\n{entry}\n")
                message = self.refusal("check")
                self.assertIn("benchlint.toml:4", message)
                self.assertIn(words, message)
        self.write("benchlint.toml", DATASET + "closed = true\n")
        self.assertIn("benchlint.toml:3", self.refusal("check"))

    def test_an_entry_that_matches_no_key_gets_a_notice(self):
        self.configure('[dataset.expect]\n"host.rgi" = { type = "text" }\nid = {}\n')
        output = self.benchlint("check", expect=0)
        self.assertIn('benchlint.toml:4: "host.rgi" under `expect` matches no key', output.stdout + output.stderr)
        self.assertIn('did you mean "host.rig"?', output.stdout + output.stderr)

    def test_init_writes_what_it_has_learned_and_the_data_passes_it(self):
        self.fill(12)
        self.benchlint("init", expect=0)
        expect = tomllib.loads(self.read("benchlint.toml"))["dataset"][0]["expect"]
        self.assertEqual(expect["rounds.*.avgFlux"], {"required": True, "type": "number", "min": 0})
        self.assertEqual(expect["id"], {"required": True, "unique": True})
        self.assertEqual(alarms(self.check()), [])
        self.write("runs/new.json", as_json(NEW).replace(FLUX, "-5"))
        self.assertEqual(alarms(self.check()), [("error", "out-of-range")])


if __name__ == "__main__":
    unittest.main()
