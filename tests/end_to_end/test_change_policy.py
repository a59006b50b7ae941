"""A change cannot quietly weaken its own gate."""

import unittest

from changes import BAD, GOOD, OLD_FAULT, SOUND, Repository, places, row
from harness import findings_of

DATASET = '[[dataset]]\nfiles = ["*.csv"]\n'
NEW_FAULT = [("unit-mismatch", "a.csv", 6)]


class Policy(Repository):
    def setUp(self):
        super().setUp()
        self.write("benchlint.toml", DATASET)
        self.publish(*SOUND, OLD_FAULT)
        self.table(*SOUND, OLD_FAULT, BAD)

    def notice(self, *words: str) -> str:
        (notice,) = self.change(*words)["notices"]
        return notice

    def assert_only_the_base_refuses(self):
        self.git("add", "--all")
        self.benchlint("check", "--staged", expect=0)
        self.benchlint("check", "--staged", "--base-policy", expect=1)
        self.assertEqual(places(self.change("--base-policy")), NEW_FAULT)

    def test_no_edit_gives_no_notice(self):
        self.write("benchlint.toml", DATASET.replace("\n", "\r\n"))
        self.assertEqual(self.change()["notices"], [])

    def test_turning_a_rule_off(self):
        self.write("benchlint.toml", DATASET + '[rules]\nunit-mismatch = "off"\n')
        self.assertEqual(
            self.notice(),
            "This change edits benchlint.toml, which turns off unit-mismatch and hides or softens 2 findings "
            "(2 unit-mismatch; see a.csv:6), of which the change itself causes 1.",
        )
        self.assertIn("judged by the policy of HEAD", self.notice("--base-policy"))
        self.assert_only_the_base_refuses()
        for name in "text", "json", "sarif", "github", "gitlab", "markdown":
            self.assertIn("edits benchlint.toml", self.benchlint("check", "--staged", "--format", name).stdout, name)

    def test_lowering_a_severity(self):
        self.write("benchlint.toml", DATASET + '[rules]\nunit-mismatch = "note"\n')
        self.assertIn("softens 2 findings", self.notice())
        self.assert_only_the_base_refuses()

    def test_never_failing(self):
        self.write("benchlint.toml", 'fail_on = "never"\n' + DATASET)
        self.assertIn("from error to never", self.notice())
        self.assert_only_the_base_refuses()

    def test_excluding_the_file(self):
        self.write("benchlint.toml", DATASET + 'exclude = ["a.csv"]\n')
        self.assertIn("leaves 5 records unchecked", self.notice())
        self.assert_only_the_base_refuses()

    def test_accepting_its_own_finding(self):
        (finding,) = self.change()["findings"]
        self.benchlint("triage", "accept", finding["fingerprint"], "--reason", "It is fine", expect=0)
        self.assertRegex(self.notice(), r"edits benchlint\.verdicts\.jsonl, which hides or softens 1 finding")
        self.assert_only_the_base_refuses()

    def test_editing_a_schema(self):
        schema = 'name = "ours"\nextends = "llm-inference"\n'
        self.write("ours.toml", schema + "[fields.decode_tps]\nmax = 500\n")
        self.write("benchlint.toml", DATASET + 'schema = "ours.toml"\n')
        self.publish(*SOUND)
        self.write("ours.toml", schema)
        self.table(*SOUND, row("n", "Cedar 1B", 800.0))
        self.assertRegex(self.notice(), r"edits ours\.toml, .*1 out-of-range")
        self.assertEqual(places(self.change("--base-policy")), [("out-of-range", "a.csv", 5)])

    def test_removing_the_config(self):
        self.write("benchlint.toml", DATASET + 'require = ["notes"]\n')
        self.commit()
        (self.folder / "benchlint.toml").unlink()
        self.assertRegex(self.notice(), r"edits benchlint\.toml, .*missing-field")

    def test_a_stricter_config_does_not_blame_old_rows(self):
        self.table(*SOUND, OLD_FAULT)
        self.write("benchlint.toml", DATASET + 'require = ["date"]\n')
        self.assertEqual(self.change()["findings"], [])
        self.assertIn("hides no finding", self.notice())

    def test_moving_the_data_and_its_pattern_together(self):
        (self.folder / "data").mkdir()
        self.git("mv", "a.csv", "data/a.csv")
        self.write("benchlint.toml", DATASET.replace("*", "data/*"))
        self.git("add", "--all")
        self.assertEqual(places(self.change()), [("unit-mismatch", "data/a.csv", 6)])

    def test_a_file_that_moves_into_the_dataset_is_new_to_it(self):
        self.table(BAD, name="drafts/b.csv")
        self.publish(*SOUND)
        self.git("mv", "drafts/b.csv", "b.csv")
        self.assertEqual(places(self.change()), [("unit-mismatch", "b.csv", 2)])

    def test_a_broken_config_on_one_side(self):
        self.write("benchlint.toml", "[[datasett]]\n")
        self.assertIn("datasett", self.refusal("check", "--since", "HEAD"))
        self.assertIn("unknown", self.notice("--base-policy"))
        self.commit()
        self.write("benchlint.toml", DATASET)
        self.assertIn("unknown", self.notice())
        self.assertIn("policy of HEAD", self.refusal("check", "--staged", "--base-policy"))

    def test_staged_uses_the_staged_config(self):
        self.git("add", "a.csv")
        self.write("benchlint.toml", DATASET + '[rules]\nunit-mismatch = "off"\n')
        self.assertEqual(places(self.check("--staged")), NEW_FAULT)

    def test_an_old_verdict_does_not_cover_a_new_row(self):
        dispute = [row("d1", "Dune 4B", 80.0), row("d2", "Dune 4B", 80.6), row("d3", "Dune 4B", 60.2)]
        self.table(*dispute)
        (finding,) = findings_of(self.check(), "contradiction")
        self.benchlint("triage", "accept", finding["fingerprint"], "--reason", "It was throttled", expect=0)
        self.commit()
        self.table(GOOD, *dispute)
        report = self.change()
        self.assertEqual((report["findings"], report["summary"]["suppressed"]), ([], 1))
        self.table(row("n", "Dune 4B", 62.0), *dispute)
        self.assertEqual(places(self.change("--ignore", "stale-verdict")), [("contradiction", "a.csv", 2)])


class Untracked(Repository):
    def test_what_is_not_staged_is_named(self):
        self.publish(*SOUND)
        self.write("benchlint.toml", DATASET)
        self.table(BAD, name="b.csv")
        notices = self.check("--staged", "b.csv")["notices"]
        self.assertEqual([notice.split()[0] for notice in notices], ["b.csv", "benchlint.toml"])

    def test_a_config_that_is_named_need_not_be_staged(self):
        self.publish(*SOUND)
        self.table(*SOUND, BAD)
        self.git("add", "a.csv")
        self.write("mine.toml", '[rules]\nunit-mismatch = "warning"\n')
        self.assertEqual(self.check("--staged", "--config", "mine.toml")["summary"]["warnings"], 1)


if __name__ == "__main__":
    unittest.main()
