"""The subcommands of `triage`, and what their verdicts do to `check`."""

import json
import unittest

from harness import findings_of, rules_of
from triage_samples import COLUMNS, FAULTY, NO_SUCH_DAY, SOUND, SWAPPED, VERDICTS, TriageSandbox, bad_dates, repeats


class Answers(TriageSandbox):
    def setUp(self):
        super().setUp()
        self.write("a.csv", FAULTY)
        self.mismatch = self.id_of("unit-mismatch")

    def test_accepting_suppresses_and_counts(self):
        self.triage("accept", self.mismatch[:6], "--reason", "as the vendor prints it", "--by", "Tester")
        report = self.check()
        self.assertEqual((rules_of(report), report["summary"]["suppressed"]), (["invalid-date"], 1))
        (verdict,) = self.verdicts()
        wanted = {"fingerprint": self.mismatch, "version": 1, "verdict": "accepted", "rule": "unit-mismatch"}
        self.assertEqual(verdict, verdict | wanted | {"reason": "as the vendor prints it", "by": "Tester"})
        self.assertIn("Aster 8B", verdict["record"])
        self.assertRegex(verdict["at"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")

    def test_a_confirmed_finding_is_marked_and_still_fails(self):
        self.triage("confirm", "--all")
        self.assertEqual(self.standings(), [("invalid-date", "confirmed"), ("unit-mismatch", "confirmed")])
        self.assertIn("confirmed", self.benchlint("check", expect=1).stdout)

    def test_a_baseline_passes_until_there_is_a_new_finding(self):
        self.triage("defer", "--all")
        self.assertEqual(self.check(expect=0)["summary"]["deferred"], 2)
        self.write("a.csv", FAULTY + SWAPPED.replace("8B", "7B"))
        self.assertEqual(self.standings().count(("unit-mismatch", "open")), 1)
        self.benchlint("check", expect=1)

    def test_answering_many_overrules_no_considered_answer(self):
        self.triage("confirm", self.mismatch)
        self.triage("defer", "--all")
        self.assertEqual(self.standings(), [("invalid-date", "deferred"), ("unit-mismatch", "confirmed")])
        self.triage("accept", "--all", "--reason", "fine")
        self.assertEqual(self.standings(), [("unit-mismatch", "confirmed")])

    def test_a_rule_a_family_a_field_and_a_path_narrow_an_answer(self):
        self.write("b.csv", COLUMNS + NO_SUCH_DAY.replace("9B", "5B"))
        for words, files in [
            (["--rule", "invalid-date"], ["a.csv", "b.csv"]),
            (["--rule", "dates", "b.csv"], ["b.csv"]),
            (["--where", "model=aster 9"], ["a.csv"]),
        ]:
            self.triage("defer", *words)
            self.assertEqual(sorted(verdict["files"][0] for verdict in self.verdicts()), files)
            self.assertEqual({verdict["rule"] for verdict in self.verdicts()}, {"invalid-date"})
            self.triage("reopen", "--all")

    def test_reopening_takes_back_one_verdict(self):
        self.triage("accept", "--all", "--reason", "fine")
        self.triage("reopen", self.mismatch[:8])
        self.assertEqual(self.standings(), [("unit-mismatch", "open")])

    def test_the_text_report_shows_an_id_that_works(self):
        self.assertIn(self.mismatch[:8], self.benchlint("check").stdout)
        self.assertIn("unit-mismatch at a.csv:3", self.triage("confirm", self.mismatch[:8].upper(), "a.csv"))

    def test_the_author_is_git_s(self):
        self.commit()
        self.git("config", "user.name", "Configured Name")
        self.triage("defer", self.mismatch)
        self.assertEqual(self.verdicts()[0]["by"], "Configured Name")

    def test_the_file_is_beside_the_config_from_any_folder(self):
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["*.csv"]\n')
        self.write("deep/er/.keep", "")
        self.triage("defer", "--all", cwd="deep/er")
        self.assertEqual([verdict["files"] for verdict in self.verdicts()], [["a.csv"], ["a.csv"]])
        self.assertEqual(self.standings(), [("invalid-date", "deferred"), ("unit-mismatch", "deferred")])

    def test_what_is_refused_writes_nothing(self):
        for words, cause in [
            (["accept", self.mismatch], "--reason"),
            (["accept", self.mismatch, "--reason", " "], "--reason"),
            (["defer"], "--all"),
            (["defer", "--all", self.mismatch], "not both"),
            (["defer", "nowhere"], "neither a path nor an ID"),
            (["defer", self.mismatch, "0" * 16], "no finding has the ID"),
            (["defer", "--rule", "invalid-data"], "invalid-date"),
            (["defer", "--where", "modle=x"], '"model"'),
        ]:
            self.assertIn(cause, self.refusal("triage", *words))
        self.assertFalse((self.folder / VERDICTS).exists())

    def test_a_prefix_must_be_unique(self):
        self.write("a.csv", bad_dates(40))
        firsts = [finding["fingerprint"][0] for finding in self.check()["findings"]]
        self.assertIn("give more digits", self.refusal("triage", "defer", max(firsts, key=firsts.count)))

    def test_a_folded_finding_is_judged_record_by_record(self):
        self.write("a.csv", bad_dates(6).replace(SOUND, ""))
        self.triage("accept", self.id_of("invalid-date"), "--reason", "fine")
        self.assertEqual((len(self.verdicts()), self.standings()), (6, []))
        self.write("a.csv", self.read("a.csv") + NO_SUCH_DAY)
        self.assertEqual([finding["line"] for finding in self.check()["findings"]], [8])

    def test_a_finding_that_only_a_change_has(self):
        self.commit()
        self.write("a.csv", FAULTY.replace("80.0,12.5", "40.0,25.0"))
        change = ["--since", "HEAD"]
        self.triage("accept", self.id_of("rewritten-record", *change), "--reason", "a slip of ours", *change)
        self.assertEqual(self.standings(*change), [])
        self.assertNotIn("stale-verdict", rules_of(self.check()))
        self.assertIn('"items": []', self.benchlint("check", "--format", "html", *change).stdout)

    def listed(self, *words):
        return json.loads(self.triage("list", "--format", "json", *words))["findings"]

    def test_the_list_is_worst_first_and_hides_the_accepted(self):
        self.write("0.csv", repeats(41.2, 29.8).replace("8B", "3B"))
        self.assertEqual([finding["severity"] for finding in self.listed()], ["error", "error", "warning"])
        self.triage("accept", self.mismatch, "--reason", "because")
        self.triage("defer", "--rule", "invalid-date")
        self.assertEqual([finding["verdict"] for finding in self.listed()], ["open", "deferred"])
        self.assertEqual([finding["reason"] for finding in self.listed("--verdict", "accepted")], ["because"])
        self.assertEqual([finding["rule"] for finding in self.listed("--severity", "warning")], ["contradiction"])
        self.assertEqual(len(self.listed("--verdict", "all", "--limit", "2")), 2)
        text = self.triage("list", "--verdict", "all")
        self.assertRegex(text, rf"{self.mismatch[:8]} +accepted +error +unit-mismatch +a.csv:3: .*\n.*: because\n")


class Survival(TriageSandbox):
    def accept_group(self):
        self.write("a.csv", repeats(41.2, 40.9, 29.8))
        self.triage("accept", self.id_of("contradiction"), "--reason", "two coolers")

    def test_sorting_and_moving(self):
        self.accept_group()
        self.write("a.csv", repeats(29.8, 40.9, 41.2))
        self.assertEqual(self.standings(), [])
        (self.folder / "a.csv").unlink()
        self.write("x/b.csv", repeats(41.2))
        self.write("x/c.csv", repeats(40.9, 29.8))
        self.assertEqual(self.standings(), [])

    def test_a_new_row_that_agrees(self):
        self.accept_group()
        self.write("a.csv", repeats(41.2, 40.9, 29.8, 41.0))
        self.assertEqual(self.standings(), [])

    def test_it_lapses_when_a_disagreeing_row_joins_or_a_judged_value_changes(self):
        for rates in [(41.2, 40.9, 29.8, 33.1), (41.2, 40.9, 29.8, 55.0), (41.2, 40.9, 28.8), (41.2, 39.9, 29.8)]:
            with self.subTest(rates):
                (self.folder / VERDICTS).unlink(missing_ok=True)
                self.accept_group()
                self.write("a.csv", repeats(*rates))
                self.assertEqual(self.standings(), [("contradiction", "open"), ("stale-verdict", "open")])

    def test_it_lapses_when_the_new_row_is_the_median_of_two_that_it_disagrees_with(self):
        self.write("a.csv", repeats(41.2, 29.8))
        self.triage("accept", "--all", "--reason", "two rooms")
        self.write("a.csv", repeats(41.2, 29.8, 35.5))
        self.assertIn(("contradiction", "open"), self.standings())

    def test_branches_merge(self):
        self.write("a.csv", bad_dates(9))
        ids = sorted(finding["fingerprint"] for finding in self.check()["findings"])
        self.triage("defer", *ids[3:6])
        self.commit()
        self.git("checkout", "--quiet", "-b", "other")
        self.triage("defer", *ids[:3])
        self.commit()
        self.git("checkout", "--quiet", "main")
        self.triage("defer", *ids[6:])
        self.commit()
        self.git("merge", "--quiet", "--no-edit", "other")
        self.assertEqual([verdict["fingerprint"] for verdict in self.verdicts()], ids)


class Stale(TriageSandbox):
    def setUp(self):
        super().setUp()
        self.write("a.csv", COLUMNS + SOUND + SWAPPED)
        self.write("b.csv", COLUMNS + NO_SUCH_DAY)
        self.triage("defer", "--all")

    def test_it_is_reported_at_its_line_and_pruned(self):
        self.write("a.csv", COLUMNS + SOUND + SWAPPED.replace("58.8", "88.5"))
        (stale,) = findings_of(self.check(expect=0), "stale-verdict")
        self.assertEqual((stale["path"], stale["severity"]), (VERDICTS, "note"))
        self.assertEqual(self.verdicts()[stale["line"] - 1]["rule"], "unit-mismatch")
        self.assertIn("Removed 1 stale verdict", self.triage("prune"))
        self.assertEqual(self.standings(), [("invalid-date", "deferred")])

    def test_a_deleted_file(self):
        (self.folder / "b.csv").unlink()
        self.assertNotIn("stale-verdict", rules_of(self.check("a.csv")))
        self.assertIn("stale-verdict", rules_of(self.check()))

    def test_a_run_that_could_not_see_the_finding_neither_reports_nor_prunes_it(self):
        for words in [["a.csv"], ["--select", "units,stale-verdict"], ["--ignore", "invalid-date"]]:
            self.assertNotIn("stale-verdict", rules_of(self.check(*words)))
            self.triage("prune", *words)
        self.assertEqual(len(self.verdicts()), 2)

    def test_a_rule_that_is_left_with_nothing_to_compare(self):
        self.write("c.csv", repeats(41.2, 29.8).replace("8B", "3B"))
        self.triage("defer", "--rule", "contradiction")
        self.write("c.csv", repeats(41.2).replace("8B", "3B"))
        self.assertIn("stale-verdict", rules_of(self.check()))

    def test_a_change_reports_none(self):
        self.commit()
        self.write("a.csv", COLUMNS + SOUND + SWAPPED.replace("58.8", "88.5"))
        self.assertNotIn("stale-verdict", rules_of(self.check("--since", "HEAD")))

    def test_a_finding_that_rests_on_another_file(self):
        self.write("c.csv", COLUMNS + SOUND.replace("2B,Kestrel", "4B,KESTREL"))
        self.triage("defer", "--rule", "name-variant")
        self.assertEqual(len(self.verdicts()), 3)
        self.assertEqual(self.standings("c.csv"), [])


class VerdictFile(TriageSandbox):
    def setUp(self):
        super().setUp()
        self.write("a.csv", FAULTY)
        self.triage("defer", "--rule", "invalid-date")
        self.line = self.read(VERDICTS)

    def test_damage_is_refused_at_its_line_and_never_rewritten(self):
        for damage, cause in [
            (self.line[:40], "not one JSON object"),
            ("<<<<<<< HEAD\n", "conflict markers"),
            (self.line.replace('"version": 1', '"version": 2'), "upgrade"),
            (self.line.replace('"deferred"', '"defered"'), 'did you mean "deferred"'),
            ('{"version": 1}\n', "fingerprint"),
        ]:
            self.write(VERDICTS, self.line + damage)
            for words in [["check"], ["check", "--fix"], ["triage"], ["triage", "defer", "--all"], ["triage", "prune"]]:
                self.assertRegex(self.refusal(*words), f"{VERDICTS}:2: .*{cause}")
            self.assertEqual(self.read(VERDICTS), self.line + damage)

    def test_unknown_keys_are_kept(self):
        self.write(VERDICTS, json.dumps(json.loads(self.line) | {"ticket": {"id": [7, "x"]}}) + "\r\n")
        self.triage("confirm", "--all")
        (verdict,) = (verdict for verdict in self.verdicts() if verdict["rule"] == "invalid-date")
        self.assertEqual((verdict["verdict"], verdict["ticket"]), ("confirmed", {"id": [7, "x"]}))
        self.assertEqual(self.read(VERDICTS).count("\r\n"), 2)

    def test_of_two_lines_for_one_finding_the_later_answer_stands(self):
        later = json.loads(self.line) | {"verdict": "confirmed", "at": "2999-01-01T00:00:00Z"}
        self.write(VERDICTS, json.dumps(later) + "\n" + self.line)
        self.assertIn(("invalid-date", "confirmed"), self.standings())


if __name__ == "__main__":
    unittest.main()
