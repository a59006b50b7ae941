"""SARIF, against two validators and against what neither of them looks at."""

import gzip
import json
import re
import shutil
import unittest

import jsonschema
from harness import DATA, ROOT, TODAY, Sandbox, needs_data
from samples import HEADER, MISMATCH, many_mismatches

MULTITOOL = ROOT / "tests/sarif/node_modules/@microsoft/sarif-multitool-linux/Sarif.Multitool"


class Sarif(Sandbox):
    def sarif(self, *words):
        return self.benchlint("check", "--format", "sarif", "--today", TODAY, *words, expect=1).stdout

    def awkward(self):
        shutil.copytree(ROOT / "fixtures/demo", self.folder / "demo")
        self.write("data/é [1] #{0}%.csv", MISMATCH + "Aster 2B,Kestrel,{0} [x](7),80.0,https://example.org/3\n")
        self.write("data/empty.csv", "")
        absolute = self.write("other/a b.csv", HEADER + "Aster 3B,Merlin,10.0,50.0,https://example.org/4\n")
        return self.sarif("demo", "data", "data/empty.csv", str(absolute))

    @needs_data
    def test_the_standard_s_schema_accepts_it(self):
        schema = json.loads((DATA / "specs/sarif-schema-2.1.0.json").read_text(encoding="utf-8"))
        jsonschema.validate(json.loads(self.awkward()), schema, format_checker=jsonschema.FormatChecker())

    def multitool_errors(self, text):
        self.write("report.sarif", text)
        MULTITOOL.chmod(0o755)  # as the package's install script, which is not run, would
        words = ["validate", "report.sarif", "--output", "log.sarif", "--log", "ForceOverwrite", "--level", "Error"]
        done = self.program(str(MULTITOOL), *words, env={"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"})
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return json.loads((self.folder / "log.sarif").read_text(encoding="utf-8-sig"))["runs"][0].get("results", [])

    @unittest.skipUnless(MULTITOOL.exists(), "needs the SARIF validator: npm --prefix tests/sarif ci")
    def test_the_multitool_accepts_it(self):
        text = self.awkward()
        self.assertEqual(self.multitool_errors(text), [])
        self.assertNotEqual(self.multitool_errors(re.sub(r'"ruleIndex": \d+', '"ruleIndex": 999', text)), [])

    def test_what_github_needs(self):
        run = json.loads(self.awkward())["runs"][0]
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        rules = run["tool"]["driver"]["rules"]
        for rule in rules:
            self.assertTrue(rule["help"]["text"])
            for key in ("shortDescription", "fullDescription"):
                self.assertIn(len(rule[key]["text"]), range(1, 1025))
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
            self.assertEqual(list(result["partialFingerprints"]), ["benchlint/v1"])
            message = result["message"]["text"]
            self.assertNotRegex(message.replace("{{", "").replace("}}", ""), "[{}]")
            links = [int(link) for link in re.findall(r"(?<!\\)\]\((\d+)\)", message)]
            self.assertEqual(links, [place["id"] for place in result.get("relatedLocations", [])][:10])

    def test_uris_are_encoded_and_only_relative_ones_have_a_base(self):
        results = json.loads(self.awkward())["runs"][0]["results"]
        files = [result["locations"][0]["physicalLocation"]["artifactLocation"] for result in results]
        self.assertIn({"uri": "data/%C3%A9%20%5B1%5D%20%23%7B0%7D%25.csv", "uriBaseId": "%SRCROOT%"}, files)
        self.assertIn({"uri": (self.folder / "other/a b.csv").as_uri()}, files)

    def test_past_github_s_limits_the_worst_are_kept(self):
        self.write("a.csv", "model,hardware,tok/s\nAster 1B,Merlin,80.0\nAster 1B,Merlin,50.0\n")
        self.write("b.csv", many_mismatches(25_004))
        text = self.sarif("--select", "unit-mismatch,contradiction")
        run = json.loads(text)["runs"][0]
        self.assertEqual([result["level"] for result in run["results"]], ["error"] * 25_000)
        self.assertIn("Left out 5 findings", json.dumps(run["invocations"]))
        self.assertLess(len(gzip.compress(text.encode(), 1)), 10_000_000)


if __name__ == "__main__":
    unittest.main()
