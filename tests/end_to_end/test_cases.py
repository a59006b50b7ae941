"""Runs each [[case]] of fixtures/rules/*.toml and tests/cases/*.toml. tests/README.md describes their keys."""

import functools
import json
import re
import subprocess
import tomllib
import unittest

from harness import BINARY, DATA, ROOT, Sandbox, needs_data

CASE_KEYS = {"name", "files", "committed", "encoding", "data", "paths", "args", "must_be_named"}
OUTCOME_KEYS = {"exit", "records", "never", "only", "at_most", "errors", "values", "never_values", "expect"}
OF_ALL_FINDINGS = {"n", "lines", "spare"}
OF_ONE_FINDING = {"at", "column", "path", "severity", "count", "says", "fix", "top"}


@functools.cache
def doubts_by_rule():
    rules = json.loads(subprocess.run([BINARY, "rules", "--format", "json"], capture_output=True, check=True).stdout)
    return {rule["id"]: {doubt["id"] for doubt in rule["doubts"]} for rule in rules}


def as_list(value):
    return value if isinstance(value, list) else [value]


def brief(finding):
    return f"{finding['severity']}[{finding['rule']}] {finding.get('doubts', '')}: {finding['message']}"


def in_brief(findings):
    return "".join(f"\n  {f['path']}:{f['line']}:{f['column']} {brief(f)}" for f in findings[:30])


def rounded(value):
    return float(f"{value:.7g}") if isinstance(value, int | float) else value


def is_read(wanted, records):
    cells = [(names.split("|"), rounded(value)) for names, value in wanted.items() if names != "line"]
    on_line = [record["fields"] for record in records if record["line"] == wanted.get("line", record["line"])]
    return any(all(value in [rounded(read.get(name)) for name in names] for names, value in cells) for read in on_line)


class Case(Sandbox):
    def run_case(self, case):
        self.assertLessEqual(case.keys(), CASE_KEYS | OUTCOME_KEYS)
        self.assertTrue(case.keys() & {"records", "values", "expect"}, "the case would pass with nothing read")
        for name, text in case.get("committed", {}).items():
            self.write(name, text)
            self.commit()
        written = [
            self.write(n, text.encode(case.get("encoding", "utf-8"))) for n, text in case.get("files", {}).items()
        ]
        written += [self.write(name, (DATA / name).read_bytes()) for name in case.get("data", [])]
        self.first_file = written[0]
        paths = case.get("paths", [str(path.relative_to(self.folder)) for path in written])

        with self.subTest("named"):
            self.check_outcome(case, paths)
        if "paths" not in case and not case.get("must_be_named"):
            with self.subTest("from the root"):
                self.check_outcome(case, [])

    def check_outcome(self, case, paths):
        report = self.check(*case.get("args", []), *paths, expect=case.get("exit"))
        findings = report["findings"]
        for finding in findings:
            self.assertLessEqual(set(finding["doubts"]), doubts_by_rule()[finding["rule"]], "not in the rule's manual")
        if "records" in case:
            self.assertEqual(report["summary"]["records"], case["records"])
        self.assertLessEqual(len(findings), case.get("at_most", len(findings)), in_brief(findings))
        expected = set()
        for wanted in case.get("expect", []):
            expected.update(as_list(wanted["rule"]))
            self.expect(wanted, findings)
        alarms = [f for f in findings if f["rule"] in case.get("never", [])]
        if case.get("only"):
            alarms += [f for f in findings if f["severity"] != "note" and f["rule"] not in expected]
        self.assertFalse(in_brief(alarms), "false alarms")
        errors = [f for f in findings if f["severity"] == "error"]
        self.assertEqual(len(errors), case.get("errors", len(errors)), in_brief(errors))
        records = self.records(*paths) if case.keys() & {"values", "never_values"} else []
        for wanted in case.get("values", []):
            self.assertTrue(is_read(wanted, records), f"wanted {wanted}, read {records[:9]}")
        for unwanted in case.get("never_values", []):
            self.assertFalse(is_read(unwanted, records), f"misread as {unwanted}")

    def lines(self, wanted):
        """A line is given by its number, or by a text that stands on it in the first file."""
        numbers = {line for line in as_list(wanted) if isinstance(line, int)}
        for text in set(as_list(wanted)) - numbers:
            rows = self.first_file.read_text(errors="replace").split("\n")
            holding = {number for number, row in enumerate(rows, 1) if text in row}
            self.assertTrue(holding, f"no line holds {text!r}")
            numbers |= holding
        return numbers

    def expect(self, wanted, all_findings):
        self.assertLessEqual(wanted.keys(), OF_ALL_FINDINGS | OF_ONE_FINDING | {"rule"})
        findings = [f for f in all_findings if f["rule"] in as_list(wanted["rule"])]
        why = f"wanted {wanted}, found:{in_brief(all_findings)}"
        self.assertEqual(len(findings), wanted.get("n", len(findings)), why)
        own = {f["line"] for f in findings}
        related = {place["line"] for f in findings for place in f["related"]}
        self.assertLessEqual(self.lines(wanted.get("lines", [])), own | related, why)
        self.assertFalse(self.lines(wanted.get("spare", [])) & own, why)
        if findings and "severity" not in wanted:
            self.assertTrue([f for f in findings if f["severity"] != "note"], f"only notes; {why}")
        keys = wanted.keys() & OF_ONE_FINDING
        if keys or not wanted.keys() & OF_ALL_FINDINGS:
            self.assertTrue([f for f in findings if all(self.has(f, k, wanted[k], findings) for k in keys)], why)

    def has(self, finding, key, value, peers):
        match key:
            case "at":
                return finding["line"] in self.lines(value)
            case "says":
                return re.search(value, finding["message"], re.IGNORECASE)
            case "fix":
                return finding.get("fix", {}).get("text") == value
            case "top":
                return [peer for peer in peers if peer["score"] >= finding["score"]] == [finding]
        return finding[key] == value


def add_cases():
    for path in sorted([*ROOT.glob("fixtures/rules/*.toml"), *ROOT.glob("tests/cases/*.toml")]):
        for number, case in enumerate(tomllib.loads(path.read_text(encoding="utf-8"))["case"], 1):

            def test(self, case=case):
                self.run_case(case)

            name = re.sub(r"\W+", "_", f"test_{path.stem}_{number:02}_{case['name']}")
            setattr(Case, name, needs_data(test) if "data" in case else test)


add_cases()

if __name__ == "__main__":
    unittest.main()
