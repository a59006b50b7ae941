"""Answers in the page itself: <!-- benchlint: accept RULE: REASON -->"""

import unittest

from harness import findings_of, rules_of
from triage_samples import TriageSandbox

COMMENT = "<!-- benchlint: accept out-of-range: our mark for a timeout -->"
HEAD = "| Model | Hardware | tok/s |\n|---|---|---|\n"
SOUND = "| Aster 8B | Kestrel | 41.3 |\n"
FIRST = "| Aster 3B | Kestrel | -3 |\n"
SECOND = "| Aster 1B | Kestrel | -7 |\n"
COMMENTED = FIRST.replace("-3", f"-3 {COMMENT}")
HTML = (
    "{}<table><tr><th>Model<th>Hardware<th>tok/s</tr>"
    "<tr><td>Aster 3B<td>Kestrel<td>-3</td>{}</tr><tr><td>Aster 1B<td>Kestrel<td>-7</td></tr></table>"
)


class Comments(TriageSandbox):
    def outcome(self, name, text, *words):
        """How many findings are suppressed, and the rules of those that are left."""
        self.write(name, text)
        report = self.check(name, "--ignore", "missing-source", *words)
        return report["summary"]["suppressed"], rules_of(report)

    def test_on_a_row_it_covers_that_row(self):
        for name, text in [
            ("a.md", HEAD + SOUND + COMMENTED + SECOND),
            ("a.md", HEAD + SOUND + FIRST.replace("|\n", f"| {COMMENT}\n") + SECOND),
            ("a.md", (HEAD + SOUND + FIRST.replace("3B", f"3B{COMMENT}") + SECOND).replace("\n", "\r\n")),
            ("a.html", HTML.format("", COMMENT)),
            ("a.html", HTML.format("", COMMENT).replace("<t", "\n<t")),
        ]:
            self.assertEqual(self.outcome(name, text), (1, ["out-of-range"]), text)
            self.assertIn("-7", findings_of(self.check(name), "out-of-range")[0]["message"])

    def test_above_a_table_it_covers_that_table(self):
        other = "\n# Other\n\n" + HEAD + "| Birch 9B | Wren | -9 |\n"
        for name, text, left in [
            ("a.md", f"{COMMENT}\n{HEAD}{FIRST}{SECOND}{other}", ["out-of-range"]),
            ("a.md", f"# Runs\n\n{COMMENT}\n\n{HEAD}{FIRST}{SECOND}", []),
            ("a.md", f"{COMMENT}\n```csv\nmodel,hardware,tps\nAster 3B,Kestrel,-3\nAster 1B,Kestrel,-7\n```\n", []),
            ("a.html", HTML.format(COMMENT, ""), []),
            ("a.html", HTML.format(COMMENT, "").replace("<t", "\n<t"), []),
        ]:
            self.assertEqual(self.outcome(name, text), (2, left), text)

    def test_of_a_stack_only_those_below_the_last_prose_cover_the_table(self):
        stack = f"{COMMENT}\n{COMMENT}\nSome words.\n\n{COMMENT}\n{COMMENT}\n\n"
        self.write("a.md", stack + HEAD + SOUND + FIRST)
        report = self.check("a.md", "--ignore", "missing-source")
        self.assertEqual(report["summary"]["suppressed"], 1)
        self.assertEqual(
            [(each["rule"], each["line"]) for each in report["findings"]], [("stale-verdict", 1), ("stale-verdict", 2)]
        )

    def test_one_that_covers_nothing_is_stale_and_says_why(self):
        for text, cause in [
            (HEAD + SOUND.replace("41.3", f"41.3 {COMMENT}") + FIRST, "no out-of-range here"),
            (f"{COMMENT}\n\nSome prose.\n\n{HEAD}{FIRST}", "no out-of-range here"),
            (HEAD + COMMENTED.replace(": our mark for a timeout", ""), "gives no reason"),
            (HEAD + COMMENTED.replace(" our mark for a timeout", ""), "gives no reason"),
            (HEAD + COMMENTED.replace("-range", "-rang"), 'did you mean "out-of-range"'),
            (HEAD + COMMENTED.replace("accept", "ignore"), "not understood"),
        ]:
            suppressed, rules = self.outcome("a.md", text)
            self.assertEqual((suppressed, sorted(rules)), (0, ["out-of-range", "stale-verdict"]), text)
            (stale,) = findings_of(self.check(), "stale-verdict")
            self.assertIn(cause, stale["message"])
            self.assertTrue(text.splitlines()[stale["line"] - 1][stale["column"] - 1 :].startswith("<!--"))

    def test_one_in_code_or_of_a_rule_that_did_not_run_is_not_stale(self):
        self.assertEqual(
            self.outcome("a.md", f"Write `{COMMENT}`, as in\n```\n{COMMENT}\n```\n\n{HEAD}{SOUND}"), (0, [])
        )
        self.assertEqual(self.outcome("a.md", HEAD + COMMENTED, "--ignore", "out-of-range"), (0, []))

    def test_triage_shows_its_reason_and_cannot_take_it_back(self):
        self.write("a.md", HEAD + SOUND + FIRST)
        finding = self.id_of("out-of-range")
        self.write("a.md", HEAD + SOUND + COMMENTED)
        self.assertIn("by a comment at a.md:4: our mark for a timeout", self.triage("list", "--verdict", "accepted"))
        self.assertIn("remove the comment", self.refusal("triage", "reopen", finding))

    def test_a_new_one_is_an_edit_of_policy_that_the_base_s_policy_ignores(self):
        self.write("a.md", HEAD + SOUND + COMMENTED)
        self.commit()
        self.write("a.md", "# Runs\n\n" + HEAD + COMMENTED + SOUND + "| Aster 2B | Kestrel | 99.5 |\n")
        self.assertEqual(self.check("--since", "HEAD", "--base-policy", expect=0)["notices"], [])
        self.write("a.md", HEAD + SOUND + COMMENTED + SECOND.replace("-7", f"-7 {COMMENT}"))
        (notice,) = self.check("--since", "HEAD", expect=0)["notices"]
        self.assertRegex(notice, "edits the answers in a.md, which hides or softens 1 ")
        report = self.check("--since", "HEAD", "--base-policy", expect=1)
        self.assertEqual([(found["rule"], found["line"]) for found in report["findings"]], [("out-of-range", 5)])


if __name__ == "__main__":
    unittest.main()
