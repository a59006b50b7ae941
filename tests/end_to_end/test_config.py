"""benchlint.toml: which files make a dataset, what each key does, and what a bad one is told."""

import unittest

from harness import Sandbox, findings_of, rules_of

HEADER = "model,hardware,tps,source\n"
FAST = HEADER + "Aster 8B,Kestrel,41.3,https://example.org/1\n"
SLOW = HEADER + "Aster 8B,Kestrel,35.9,https://example.org/2\n"
BAD = HEADER + "Aster 8B,Kestrel,-5,https://example.org/3\n"


def paths_of(report):
    return [file["path"] for file in report["files"]]


class Datasets(Sandbox):
    def test_files_are_compared_only_within_their_dataset(self):
        self.write("new/a.csv", FAST)
        self.write("old/a.csv", SLOW)
        self.assertEqual(rules_of(self.check()), ["contradiction"])
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["new"]\n[[dataset]]\nfiles = ["old/*.csv"]\n')
        for paths in [], ["."], ["new/a.csv", "old"]:
            report = self.check(*paths)
            self.assertEqual((rules_of(report), paths_of(report)), ([], ["new/a.csv", "old/a.csv"]))

    def test_the_config_is_found_from_below_and_paths_are_shown_from_there(self):
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["data/**/*.csv"]\n')
        self.write("data/a.csv", FAST)
        self.write("data/deep/b.csv", SLOW)
        self.write("other.csv", BAD)
        self.assertEqual(paths_of(self.check(cwd="data/deep")), ["../a.csv", "b.csv"])

    def test_an_excluded_file_is_checked_only_when_named(self):
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["data"]\nexclude = ["data/raw/**", "*.old.csv"]\n')
        self.write("data/a.csv", FAST)
        self.write("data/a.old.csv", BAD)
        self.write("data/raw/b.csv", BAD)
        self.assertEqual(paths_of(self.check()), ["data/a.csv"])
        self.assertEqual(paths_of(self.check("data")), ["data/a.csv"])
        self.assertEqual(rules_of(self.check("data/raw/b.csv")), ["out-of-range"])

    def test_a_file_named_twice_is_read_once(self):
        self.write("a.csv", FAST)
        self.assertEqual(self.check("a.csv", "./a.csv", ".", str(self.folder / "a.csv"))["summary"]["records"], 1)

    def test_a_pattern_of_tables_must_give_records_and_a_folder_need_not(self):
        self.write("data/a.csv", FAST)
        self.write("data/b.csv", "")
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["data/**"]\n')
        self.assertEqual(rules_of(self.check()), [])
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["data/*.csv"]\n')
        self.assertEqual(rules_of(self.check()), ["no-records"])

    def test_a_run_that_finds_nothing_does_not_pass(self):
        self.assertIn("found no", self.refusal("check"))
        self.write("notes.md", "Nothing yet.\n")
        self.assertEqual(rules_of(self.check(expect=1)), ["no-records"])
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["dta/*.csv"]\n')
        self.assertIn('no file matches "dta/*.csv"', self.refusal("check"))

    def test_a_mistyped_path_gets_the_nearest(self):
        self.write("data/results.csv", FAST)
        self.assertIn('did you mean "data/results.csv"', self.refusal("check", "data/reslts.csv"))


class Keys(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("a.csv", FAST)
        self.write("b.csv", SLOW)

    def configured(self, text, *words, **options):
        self.write("benchlint.toml", text)
        return self.check(*words, **options)

    def test_a_rule_can_be_raised_widened_or_turned_off(self):
        report = self.configured('[rules]\ncontradiction = "error"\n', expect=1)
        self.assertEqual(findings_of(report, "contradiction")[0]["severity"], "error")
        self.assertEqual(rules_of(self.configured("[rules]\ncontradiction = { tolerance = 0.15 }\n")), [])
        self.assertEqual(rules_of(self.configured('[rules]\ncontradiction = "off"\n')), [])
        self.assertEqual(rules_of(self.check("--select", "contradiction")), ["contradiction"])

    def test_the_command_line_overrides_fail_on(self):
        self.configured('fail_on = "warning"\n', expect=1)
        self.check("--fail-on", "error", expect=0)

    def test_columns_say_what_a_header_means(self):
        self.write("c.csv", "model,hardware,wait,zip,rig\nAster 3B,Kestrel,0.25,90.2,7\n")
        columns = 'wait = { field = "ttft_ms", unit = "s" }\nzip = "decode_tps"\nrig = "ignore"\n'
        self.write("benchlint.toml", "[columns]\n" + columns)
        fields = {"model": "Aster 3B", "hardware": "Kestrel", "ttft_ms": 250, "decode_tps": 90.2}
        self.assertEqual(self.records("c.csv")[0]["fields"], fields)

    def test_each_fault_is_named_at_its_line(self):
        faults = {
            '[[dataset]]\nfiles = ["a.csv"]\nexlude = []\n': ':3.*did you mean "exclude"',
            '[[dataset]]\nschema = "token-atlas"\n': ":1.*files",
            '\nschema = "token-atls"\n': ':2.*did you mean "token-atlas"',
            'schema = "own.toml"\n': ":1.*no such file",
            'require = ["sorce"]\n': ':1.*did you mean "source"',
            'decimal = "coma"\n': ':1.*did you mean "comma"',
            '[rules]\ncontradictoin = "off"\n': ':2.*did you mean "contradiction"',
            "[rules]\ncontradiction = { tolerance = 15 }\n": ":2.*0.15 for 15%",
            "[rules]\nunit-mismatch = { tolerance = 0.1 }\n": ":2.*has no tolerance",
            '[columns]\nzip = "decode_tsp"\n': ':2.*did you mean "decode_tps"',
            "version = 2\n": ":1.*upgrade",
            "\n[rules\n": ":2",
        }
        for text, message in faults.items():
            with self.subTest(text):
                self.write("benchlint.toml", text)
                self.assertRegex(self.refusal("check"), "benchlint.toml" + message)


if __name__ == "__main__":
    unittest.main()
