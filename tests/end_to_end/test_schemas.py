"""Users' own data: schemas, their JSON Schemas, `init` and `check --verbose`."""

import json
import re
import tomllib
import unittest
from collections.abc import Iterator
from typing import Any

import jsonschema
from harness import ROOT, Json, Sandbox, rules_of

RESULTS = "model,hardware,tok/s,ttft (s),kv cache\nAster 8B,Kestrel,41.3,0.25,f16\nAster 3B,Kestrel,-5,0.11,f16\n"
PAGE = "# Notes\n\n| model | hardware | tok/s |\n|---|---|---|\n| Aster 1B | Merlin | 210.5 |\n"


def json_schema(name: str) -> Json:
    schema: Json = json.loads((ROOT / f"schemas/{name}.schema.json").read_text())
    return schema


def is_valid(name: str, text: str) -> bool:
    return jsonschema.Draft202012Validator(json_schema(name)).is_valid(tomllib.loads(text))


def property_names(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        yield from node.get("properties", {})
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from property_names(child)


def code_block(language: str) -> str:
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs/schemas.md").read_text(), re.DOTALL)[0]


class AnotherField(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        self.write("storage.toml", code_block("toml"))
        self.write("drives.csv", code_block("csv"))

    def test_the_manuals_example_gives_what_the_manual_says(self) -> None:
        printed = self.benchlint("check", "--schema", "storage.toml", "drives.csv", expect=1).stdout
        loud = [line for line in printed.splitlines() if line.startswith(("error", "warning"))]
        self.assertCountEqual(loud, code_block("text").splitlines())

    def test_its_values_are_converted(self) -> None:
        fields = self.records("--schema", "storage.toml", "drives.csv")[0]["fields"]
        self.assertEqual((fields["drive"], fields["latency_us_p99"]), ("Heron 1TB", 210))

    def test_the_other_rules_apply(self) -> None:
        self.write("drives.csv", "Disk,IOPS,date\nHeron,512000,2025-02-30\nHeron,5120000,\nHeron,509000,\nPlover,,\n")
        found = rules_of(self.check("--schema", "storage.toml", "drives.csv"))
        self.assertLessEqual({"invalid-date", "outlier", "missing-field"}, set(found))

    def test_init_keeps_the_schema(self) -> None:
        self.benchlint("init", "--schema", "storage.toml", expect=0)
        self.assertIn("unit-mismatch", rules_of(self.check()))

    def test_a_schema_may_turn_off_a_rule_but_not_an_unknown_one(self) -> None:
        self.write("quiet.toml", 'extends = "storage.toml"\nignore_rules = ["unit-mismatch"]\n')
        self.assertNotIn("unit-mismatch", rules_of(self.check("--schema", "quiet.toml", "drives.csv")))
        self.write("quiet.toml", 'extends = "storage.toml"\nignore_rules = ["unit-mismach"]\n')
        self.assertIn('did you mean "unit-mismatch"', self.refusal("check", "--schema", "quiet.toml", "drives.csv"))

    def test_a_key_that_would_have_no_effect_is_refused(self) -> None:
        for field, line in [
            ("date", "min = 2020"),
            ("drive", "max = 3"),
            ("drive", 'unit = "us"'),
            ("drive", "supporting = true"),
            ("iops", 'choices = ["1"]'),
            ("iops", "identifies = true"),
            ("iops", "min = 1\nabove = 2"),
            ("source", 'vendors = ["acme"]'),
        ]:
            self.write("own.toml", f'extends = "storage.toml"\n[fields.{field}]\n{line}\n')
            message = self.refusal("check", "--schema", "own.toml", "drives.csv")
            self.assertRegex(message, rf'own.toml:3.*"{line.split()[0]}" has no effect on {field}')
        self.write("own.toml", 'extends = "storage.toml"\n[[identity]]\ncheck = "iops > 1"\neach = ["iops"]\n')
        self.assertIn("has no effect", self.refusal("check", "--schema", "own.toml", "drives.csv"))

    def test_the_config_alone_can_say_what_is_measured(self) -> None:
        self.write("drives.csv", "disk,iops\nHeron,512000\nHeron,5120000\nHeron,509000\n")
        self.write("benchlint.toml", '[columns]\niops = "measurement"\n')
        self.assertIn("outlier", rules_of(self.check("drives.csv")))


class JsonSchemas(Sandbox):
    def test_they_accept_our_own_files(self) -> None:
        for name in ("config", "schema"):
            jsonschema.Draft202012Validator.check_schema(json_schema(name))
        texts = [path.read_text() for path in (ROOT / "schemas").glob("*.toml")] + [code_block("toml")]
        self.assertGreater(len(texts), 10)
        for text in texts:
            jsonschema.validate(tomllib.loads(text), json_schema("schema"))
        for path in (ROOT / "fixtures").rglob("benchlint.toml"):
            jsonschema.validate(tomllib.loads(path.read_text()), json_schema("config"))

    def test_they_name_every_key_that_the_program_allows(self) -> None:
        readers = {
            "config": ["engine/config.cpp"],
            "schema": ["schema/declare.cpp", "schema/declare_fields.cpp", "schema/declare_meanings.cpp"],
        }
        for name, files in readers.items():
            source = "".join((ROOT / "lint" / file).read_text() for file in files)
            lists = re.findall(r"(?:allow\(|keys\(?)\{(.*?)\}", source, re.DOTALL)
            keys = set(re.findall(r'"(\w+)"', "".join(lists)))
            self.assertGreater(len(keys), 15)
            self.assertEqual(keys - set(property_names(json_schema(name))), set())

    def test_they_agree_with_the_program(self) -> None:
        self.write("a.csv", RESULTS)
        cases = [
            ("config", True, '[[dataset]]\nfiles = "*.csv"\ndecimal = "point"\n[dataset.columns]\nx = "ignore"'),
            ("config", True, '[rules]\noutlier = "off"\ncontradiction = { severity = "error", tolerance = 0.2 }'),
            ("config", True, 'require = ["decode_tps or prefill_tps"]\n[aliases.hardware]\nKestrel = ["K1"]'),
            ("config", True, '[[facts.hardware]]\nname = "Kestrel"\ngb_per_s = 900'),
            ("config", True, '[columns]\ntail = { field = "ttft_ms", unit = "s", statistic = "p99.9" }'),
            ("config", False, '[columns]\ntail = { field = "ttft_ms", statistic = "tail" }'),
            ("config", False, '[[dataset]]\nschema = "vllm"'),
            ("config", False, "[[dataset]]\nfiles = []"),
            ("config", False, 'date_order = "ymd"'),
            ("config", False, '[rules]\noutlier = "loud"'),
            ("config", False, "datasets = []"),
            ("schema", True, 'extends = "llm-inference"\n[skip]\nnotes = "warm-up"'),
            ("schema", False, '[fields.a]\nrole = "result"'),
            ("schema", False, "[[identity]]\nunless = 'id > 1'"),
            ("schema", False, "[units.length]\nmile = { size = 0 }"),
            ("schema", False, "[words]\nblank = []"),
        ]
        for name, is_sound, text in cases:
            with self.subTest(text):
                self.write("own.toml", text)
                self.assertEqual(is_valid(name, text), is_sound)
                self.assertEqual(self.benchlint("check", f"--{name}", "own.toml", "a.csv").returncode != 2, is_sound)


class Init(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        self.write("results/2025/a.csv", RESULTS)
        self.write("README.md", PAGE)
        self.write("CHANGES.md", "Nothing yet.\n")
        self.write("package.json", '{"name": "site"}')

    def test_the_config_works_as_it_stands_and_changes_no_finding(self) -> None:
        self.write('odd "[1]" *.json', '[{"model": "Aster 9B", "hardware": "Merlin", "tps": 30.5}]')
        self.write("lists/colours.csv", "colour,size\nred,3\n")
        before = self.check()
        printed = self.benchlint("init", expect=0).stdout
        self.assertRegex(printed, r"ttft \(s\) +ttft_ms +measurement, converted from s to ms")
        self.assertIn("4 records in 3 files", printed)
        self.assertTrue(is_valid("config", self.read("benchlint.toml")))
        self.assertEqual(self.check()["findings"], before["findings"])
        self.write("results/2026/b.csv", RESULTS.replace("Kestrel", "Wren"))
        self.assertEqual(self.check()["summary"]["records"], 6)

    def test_its_comments_are_settings_that_work(self) -> None:
        self.write("results/b.csv", 'model,tps,"a ""b"" \\ \x1b"\nAster 2B,99.5,on\n')
        self.write("my-schema.toml", 'extends = "llm-inference"\n')
        self.write("sources/.keep", "")
        self.benchlint("init", expect=0)
        text = re.sub(r'(?m)^# (?=(?:[\w-]+|".*") = )', "", self.read("benchlint.toml"))
        self.assertEqual(
            tomllib.loads(text)["columns"], {"kv cache": "configuration", 'a "b" \\ \x1b': "configuration"}
        )
        self.write("benchlint.toml", text)
        self.assertEqual(self.check()["summary"]["records"], 4)

    def test_a_later_file_that_holds_no_results_is_no_error(self) -> None:
        self.write("site/runs.json", '[{"model": "Aster 9B", "hardware": "Merlin", "tps": 30.5}]')
        self.write("logs/runs.jsonl", '{"model": "Aster 7B", "hardware": "Merlin", "tps": 35.2}\n')
        self.benchlint("init", expect=0)
        before = self.check()["findings"]
        for name in "site/package.json", "site/app/package.json", "tsconfig.json", "logs/prompts.jsonl":
            self.write(name, '{"name": "site"}\n')
        self.assertEqual(self.check()["findings"], before)

    def test_a_later_result_in_another_format_is_checked(self) -> None:
        for folder in "results/", "":
            self.write(folder + "first.csv", RESULTS)
            self.write("benchlint.toml", self.benchlint("init", "--print", expect=0).stdout)
            self.write(folder + "new.json", '[{"model": "Aster 9B", "hardware": "Merlin", "tps": -30.5}]')
            self.assertIn(folder + "new.json", [f["path"] for f in self.check(expect=1)["findings"]])

    def test_test_data_stays_out(self) -> None:
        self.write("results/fixtures/bad.csv", "model,hardware,tps\nAster 9B,Merlin,-30.5\n")
        self.benchlint("init", expect=0)
        self.assertNotIn("results/fixtures/bad.csv", [file["path"] for file in self.check()["files"]])

    def test_it_fits_two_screens_in_a_large_repository(self) -> None:
        for n in range(60):
            self.write(
                f"part{n}/runs.csv", f"model,tps,option {chr(97 + n % 26) * (n + 2)}\nAster {n}B,{n + 20}.5,on\n"
            )
        records = self.check()["summary"]["records"]
        self.assertLess(self.benchlint("init", expect=0).stdout.count("\n"), 25)
        self.assertLess(self.read("benchlint.toml").count("\n"), 50)
        self.assertEqual(self.check()["summary"]["records"], records)

    def test_it_gives_the_basis_and_the_reason_of_a_reading_however_many_tables_there_are(self) -> None:
        self.write("page.md", "# Prefill\n\n| Model | tok/s |\n|---|---|\n| Aster 8B | 1000.3 |\n")
        reading = r'tok/s +prefill_tps +measurement, in tok/s; \w+ .*the heading "Prefill"'
        self.assertRegex(self.benchlint("init", expect=0).stdout, reading)
        (self.folder / "benchlint.toml").unlink()
        self.write("speeds.csv", "model,speed,latency\n" + "".join(f"Birch {n}B,4{n}.5,1{n}.1\n" for n in range(9)))
        for n in range(20):
            self.write(f"{n}.csv", f"model,tps,option {chr(97 + n) * 3}\nAster {n}B,{n + 20}.5,on\n")
        printed = self.benchlint("init", expect=0).stdout
        self.assertRegex(printed, r"speeds.csv:1 +inferred ")
        self.assertRegex(printed, r"Inferred, .*\n +speed +\w+ +measurement; inferred")

    def test_it_never_overwrites(self) -> None:
        self.write("benchlint.toml", "not even TOML")
        self.assertIn("benchlint.toml exists", self.refusal("init"))
        self.assertIn('"results",', self.benchlint("init", "--print", expect=0).stdout)
        self.assertEqual(self.read("benchlint.toml"), "not even TOML")

    def test_a_folder_with_no_results_is_told_so(self) -> None:
        self.write("other/drives.csv", "disk,iops\nHeron,512000\n")
        self.assertIn("No table with results", self.benchlint("init", cwd="other", expect=0).stdout)
        self.assertIn('# "iops" = "measurement"', self.read("other/benchlint.toml"))


class Verbose(Sandbox):
    def test_it_tells_how_the_input_was_read_and_leaves_the_report_alone(self) -> None:
        self.write("a.csv", RESULTS.replace("kv cache", "kv\x1b[2Jcache"))
        self.write("b.csv", "colour,size\nred,3\n")
        self.write("main.py", "")
        done = self.benchlint("check", "--verbose", "--format", "json", expect=1)
        self.assertEqual(done.stdout, self.benchlint("check", "--format", "json").stdout)
        self.assertNotIn("\x1b", done.stderr)
        for wanted in (
            r"a\.csv:1: 2 records, by the schema llm-inference",
            r"tok/s +decode_tps +measurement",
            r"unknown, and kept as configuration: kv.*cache",
            r"b\.csv:1 +no measurement among colour, size",
            r"1 other file +\*\.py",
            r"future-date +no table has a date column",
        ):
            self.assertRegex(done.stderr, wanted)


if __name__ == "__main__":
    unittest.main()
