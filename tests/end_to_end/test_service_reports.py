"""The github, gitlab, markdown and concise reports."""

import json
import re
import unittest

from changes import BAD, OLD_FAULT, SOUND, Repository, row

MARKUP = "1x<b>|[a](b)`c` @me #1 :+1: www.a.b"
COMMANDS = "5O0%0A\n::error::x ##[error]y"
# With no schema declared, such a cell would pass for a remark.
STRICT = 'schema = "llm-inference"\n'


def faulty(count: int, first: int = 0) -> list[str]:
    return [row(f"f{n}", f"Model {n}", 20.5 + n / 100, 7.7) for n in range(first, first + count)]


class Reports(Repository):
    def report(self, name: str, *words: str, **options) -> str:
        return self.benchlint("check", "--format", name, *words, expect=1, **options).stdout

    def test_an_annotation_names_the_cell_from_the_top_of_the_repository(self):
        self.publish(*SOUND, BAD, name="data/a, b:c.csv")
        (finding,) = self.check(cwd="data")["findings"]
        annotation, *log = self.report("github", cwd="data").splitlines()
        columns = f"col={finding['column']},endColumn={finding['end_column'] - 1}"
        self.assertEqual(
            annotation.split("%0A")[0],
            f"::error file=data/a%2C b%3Ac.csv,line=5,{columns},title=benchlint unit-mismatch::{finding['message']}",
        )
        self.assertIn("Checked 4 records", log[0])

    def test_annotations_stay_within_the_limit_and_the_rest_are_logged(self):
        self.table(*SOUND, *faulty(25))
        lines = self.report("github", "--select", "unit-mismatch").splitlines()
        self.assertEqual(sum(line.startswith("::error ") for line in lines), 10)
        self.assertEqual(sum("error[unit-mismatch]" in line for line in lines), 15)
        self.assertTrue(any("leaves out 15 findings" in line for line in lines))

    def test_cell_text_is_never_a_command(self):
        self.write("benchlint.toml", STRICT)
        self.table(*SOUND, *(row(f"c{n}", f"Model {n}", f'"{COMMANDS}"', 10.0) for n in range(12)), name="::a.csv")
        text = self.report("github", "--select", "invalid-value")
        self.assertIn("5O0%250A", text)
        for line in text.splitlines():
            self.assertRegex(line, r"^(::error file=%3A%3Aa\.csv,|benchlint: )")
        for name in "github", "gitlab", "markdown":
            self.assertNotIn("##[", self.report(name))
        self.assertNotRegex(self.report("markdown") + self.report("gitlab"), r"(?m)^\s*::")

    def test_code_quality(self):
        self.publish(*SOUND, OLD_FAULT, row("n", "Aster 8B", 30.1), name="data/a.csv")
        issues = json.loads(self.report("gitlab", "./a.csv", cwd="data"))
        findings = self.check("a.csv", cwd="data")["findings"]
        expected = [
            {
                "description": finding["message"],
                "check_name": finding["rule"],
                "fingerprint": finding["fingerprint"],
                "severity": severity,
                "location": {"path": "data/a.csv", "lines": {"begin": finding["line"], "end": finding["line"]}},
            }
            for finding, severity in zip(findings, ("major", "minor"), strict=True)
        ]
        self.assertEqual(issues, expected)

    def test_a_clean_run(self):
        self.table(*SOUND)
        self.assertEqual(json.loads(self.benchlint("check", "--format", "gitlab", expect=0).stdout), [])
        self.assertNotIn("::", self.benchlint("check", "--format", "github", expect=0).stdout)
        self.assertIn("## benchlint passed", self.benchlint("check", "--format", "markdown", expect=0).stdout)

    def test_cell_text_is_never_markup(self):
        self.write("benchlint.toml", STRICT)
        self.table(*SOUND, row("c", "Cedar 1B", MARKUP, 10.0))
        (line,) = [line for line in self.report("markdown").splitlines() if "a.csv:" in line and "&lt;b" in line]
        self.assertEqual(len(re.findall(r"(?<!\\)\|", line)), 4)
        for markup in "<b>", "[a](", "`c`", "@me", " #1", ":+1:", "www.":
            self.assertNotIn(markup, line)
        shown = re.sub(r"\\(.)", r"\1", line).replace("&#8288;", "").replace("&lt;", "<").replace("&gt;", ">")
        self.assertIn(MARKUP, shown)

    def test_markdown_fits_in_a_comment_and_says_what_it_left_out(self):
        self.table(*SOUND, *faulty(900))
        text = self.report("markdown", "--select", "unit-mismatch")
        self.assertLess(len(text.encode()), 65536)
        left_out = int(re.search(r"leaves out (\d+) findings", text)[1])
        self.assertEqual(text.count("| error |") + left_out, 900)
        self.assertEqual(self.report("markdown", "--select", "unit-mismatch", "--all").count("| error |"), 900)

    def test_markdown_groups_by_rule_and_gives_each_help_once(self):
        self.table(*SOUND, *faulty(400), row("d", "Cedar 1B", -4.0), row("e", "Cedar 2B", -5.0))
        helps = {finding["help"] for finding in self.check()["findings"] if "help" in finding}
        text = self.report("markdown", "--all")
        self.assertIn("### `unit-mismatch`: 400 findings", text)
        self.assertEqual(text.count("### `out-of-range`"), 1)
        given = re.findall(r"Help: (.*?)(?:<br>| \|$|$)", text, re.MULTILINE)
        self.assertEqual(sorted(given), sorted(helps))
        passing = self.benchlint("check", "--format", "markdown", "--fail-on", "never", expect=0).stdout
        self.assertLess(len(passing), 5000)

    def test_concise_is_one_line_for_each_finding_and_nothing_else(self):
        self.table(*SOUND, BAD, row("c", "Cedar 1B", COMMANDS, 10.0), name="::a.csv")
        done = self.benchlint("check", "--format", "concise")
        findings = self.check()["findings"]
        starts = ["./{path}:{line}:{column}: {severity}[{rule}]: ".format(**finding) for finding in findings]
        lines = done.stdout.splitlines()
        self.assertEqual([line[: len(start)] for line, start in zip(lines, starts, strict=True)], starts)
        self.assertIn(findings[0]["message"], lines[0])
        self.assertNotIn("##[", done.stdout)
        self.assertRegex(done.stderr, r"Checked \d+ records in 1 file")

    def test_the_note_that_files_have_no_source_is_shown_once(self):
        for n in range(1, 6):
            self.write(f"{n}.csv", f"model,tps\nAster {n}B,4{n}.3\nBirch {n}B,7{n}.9\n")
        (note,) = self.check()["findings"]
        self.assertEqual((note["rule"], note["count"]), ("missing-source", 10))
        self.assertEqual(self.benchlint("check").stdout.count("missing-source"), 1)
        self.assertEqual([place["path"] for place in note["related"]], ["2.csv", "3.csv", "4.csv", "5.csv"])

    def test_one_run_writes_all_three(self):
        self.publish(*SOUND, OLD_FAULT)
        self.table(*SOUND, OLD_FAULT, BAD)
        names = "github", "gitlab", "markdown"
        alone = [self.report(name, "--since", "HEAD") for name in names]
        self.report("text", "--since", "HEAD", *(f"--output={name}={name}.out" for name in names))
        self.assertEqual([self.read(f"{name}.out") for name in names], alone)


if __name__ == "__main__":
    unittest.main()
