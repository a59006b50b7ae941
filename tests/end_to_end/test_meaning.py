"""What the config can say about meaning, and what a run says about its own readings."""

import unittest

from harness import Sandbox, findings_of, rules_of

PLAIN = "model,tok/s\nAster 8B,41.3\n"


class GivenFields(Sandbox):
    def fields(self):
        return [record["fields"] for record in self.records()]

    def test_path_and_set_fill_only_what_a_record_does_not_say(self):
        self.write("results/Kestrel/quiet/a.csv", "model,backend,tok/s\nAster 8B,,41.3\nAster 3B,MLX,90.2\n")
        self.write(
            "benchlint.toml",
            "[[dataset]]\nfiles = ['results']\npath = 'results/(?P<hardware>[^/]+)/(?P<profile>[^/]+)/'\n"
            "set = { backend = 'vLLM', hardware = 'Plover' }\n",
        )
        self.assertEqual(
            [(fields["hardware"], fields["profile"], fields["backend"]) for fields in self.fields()],
            [("Kestrel", "quiet", "vLLM"), ("Kestrel", "quiet", "MLX")],
        )

    def test_a_bad_path_set_or_identity_is_refused_at_its_line(self):
        self.write("a.csv", PLAIN)
        for lines, cause in [
            ("path = '(?P<hardware>'", "pattern"),
            ("path = 'results/(.*)'", "names no field"),
            ("path = '(?P<hardwar>.*)'", 'did you mean "hardware"'),
            ("set = { decode_tps = 4 }", "is a measurement"),
            ("set = { batch = 'many' }", "is not a number"),
            ("set = { backend = '' }", "empty"),
            ("identity = [{ check = 'decode_tps = ' }]", ""),
            ("identity = [{ check = 'decode_tsp = 2 * batch' }]", 'did you mean "decode_tps"'),
        ]:
            with self.subTest(lines):
                self.write("benchlint.toml", f"version = 1\n{lines}\n")
                self.assertRegex(self.refusal("check"), rf"benchlint\.toml:2\b.*{cause}")

    def test_an_identity_may_name_a_column_of_ones_own(self):
        self.write("benchlint.toml", "[[identity]]\ncheck = 'tok_per_w = decode_tps / power_w'\n")
        self.write("a.csv", "model,tok/s,power (W),tok_per_w\nAster 8B,40.0,200,0.20\nAster 3B,90.0,200,0.54\n")
        (finding,) = findings_of(self.check(expect=1), "unit-mismatch")
        self.assertEqual(finding["line"], 3)
        self.write("a.csv", PLAIN)
        self.assertRegex(self.check(expect=0)["notices"][0], "no table has all the columns of the identity .tok_per_w")

    def test_an_entry_that_matches_nothing_gets_a_notice(self):
        self.write("a.csv", "model,gen speed\nAster 8B,41.3\n")
        self.write("benchlint.toml", "path = 'runs/(?P<hardware>.+)/'\n[columns]\n'gen sped' = 'decode_tps'\n")
        columns, path = self.check(expect=0)["notices"]
        self.assertRegex(columns, r'^benchlint\.toml:3: "gen sped" .* did you mean "gen speed"')
        self.assertRegex(path, r'^benchlint\.toml:1: "path" matches none')
        self.write("benchlint.toml", "[columns]\n'Gen Speed' = 'decode_tps'\n")
        self.assertEqual(self.check(expect=0)["notices"], [])


class Basis(Sandbox):
    def test_an_inferred_reading_gives_a_warning_until_it_is_declared(self):
        self.write("a.csv", "model,gen speed\nAster 8B,41.3\nAster 3B,-5.2\n")
        (finding,) = findings_of(self.check("a.csv", expect=0), "out-of-range")
        self.assertEqual((finding["severity"], finding["basis"]), ("warning", "inferred"))
        self.assertIn('assuming that "gen speed" is the decode rate', finding["message"])
        self.assertRegex(self.benchlint("check", "--verbose").stderr, "gen speed +decode_tps .*inferred with no unit")
        self.write("benchlint.toml", "[columns]\n'gen speed' = 'decode_tps'\n")
        (finding,) = findings_of(self.check("a.csv", expect=1), "out-of-range")
        self.assertEqual((finding["severity"], finding["basis"]), ("error", "declared"))


class Coverage(Sandbox):
    def test_it_counts_the_numbers_that_something_could_have_contradicted(self):
        self.write(
            "identity.csv", "model,hardware,ms/token,tok/s\nAster 1B,Kestrel,10.0,100.0\nAster 2B,Kestrel,,80.3\n"
        )
        self.write("repeat.csv", "model,hardware,tok/s\nBirch 1B,Kestrel,41.3\nBirch 1B,Kestrel,41.9\n")
        self.write("series.csv", "model,hardware,ctx,tok/s\nCedar 1B,Kestrel,512,61.3\nCedar 1B,Kestrel,4096,55.9\n")
        self.write("quote.csv", "model,hardware,tok/s,quote\nDahlia 1B,Kestrel,71.3,we saw 71.3 tok/s\n")
        self.write("physics.csv", "model,hardware,quant,tok/s\nLlama 3.1 8B,RTX 4090,Q4_K_M,127.4\n")
        counts = {"identity": 2, "repeat": 2, "neighbour": 2, "quote": 1, "physics": 1}
        self.assertEqual(
            self.check()["summary"]["coverage"],
            {"numbers": 9, "cross_checked": 8, **counts, "not_understood": [], "left_out": []},
        )
        for report in "text", "markdown":
            self.assertRegex(self.benchlint("check", "--format", report).stdout, r"Cross\\?-checked 8 of 9 numbers")
        self.assertEqual(self.check("--select", "out-of-range")["summary"]["coverage"]["cross_checked"], 0)

    def test_it_names_what_looks_like_results_and_was_not_understood(self):
        self.write("a.csv", "model,tok/s,TTFT\nAster 8B,41.3,52.1\n")
        self.write(
            "b.md", "| Model | Alpha | Beta |\n|---|---|---|\n| Aster 8B | 41.37 | 1 |\n| Aster 3B | 90.25 | 2 |\n"
        )
        self.write("c.md", "| Option | Default |\n|---|---|\n| scale | 1.25 |\n| decay | 10.75 |\n")
        unclear = self.check()["summary"]["coverage"]["not_understood"]
        self.assertEqual([(one["path"], one.get("header")) for one in unclear], [("a.csv", "TTFT"), ("b.md", "Alpha")])
        self.assertIn('Not understood: "TTFT" at a.csv:1 and "Alpha" at b.md:1.', self.benchlint("check").stdout)

    def test_a_folder_with_no_results_is_one_finding_about_the_folder(self):
        self.write("a.md", "# A tool\n")
        self.write("b.csv", "colour,size\nred,4\n")
        self.write("package.json", '{"name": "tool"}')
        report = self.check(expect=1)
        self.assertEqual(rules_of(report), ["no-records"])
        self.assertEqual(report["findings"][0]["path"], ".")


if __name__ == "__main__":
    unittest.main()
