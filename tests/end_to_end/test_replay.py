"""benchlint replay."""

import json
import os
import pty
import shutil
import unittest

import jsonschema
from changes import BAD, GOOD, OLD_FAULT, SOUND, Repository, places, row
from harness import ROOT, closed

LENIENT = '[rules]\nunit-mismatch = "off"\n'
RIVAL = row("n3", "Aster 8B", 30.2)


def replay_schema():
    """With the report's definitions, which it refers to, in its own."""
    text = (ROOT / "schemas/replay.schema.json").read_text().replace("report.schema.json#", "#")
    schema = json.loads(text)
    schema["$defs"] |= json.loads((ROOT / "schemas/report.schema.json").read_text())["$defs"]
    jsonschema.Draft202012Validator.check_schema(schema)
    return closed(schema)


def outcomes(report):
    return [(commit["subject"], commit["outcome"]) for commit in report["commits"]]


class Replaying(Repository):
    def replay(self, *words, expect=0, **options):
        report = json.loads(self.benchlint("replay", "--format", "json", *words, expect=expect, **options).stdout)
        jsonschema.validate(report, replay_schema())
        return report

    def text(self, *words, **options):
        return self.benchlint("replay", *words, expect=0, **options).stdout

    def add(self, subject, *rows, name="a.csv"):
        self.table(*rows, name=name)
        self.commit(subject)


class History(Replaying):
    def setUp(self):
        super().setUp()
        self.add("first", *SOUND)
        self.add("good", *SOUND, GOOD)
        self.add("bad", *SOUND, GOOD, BAD)
        self.write("tool.py", "print()\n")
        self.commit("code")
        self.add("rival", *SOUND, GOOD, BAD, RIVAL)

    def test_each_commit_is_blamed_for_what_it_added(self):
        report = self.replay()
        self.assertEqual(
            outcomes(report),
            [("rival", "warned"), ("code", "passed"), ("bad", "stopped"), ("good", "passed"), ("first", "passed")],
        )
        self.assertEqual([commit["records"] for commit in report["commits"]], [1, 0, 1, 1, 3])
        self.assertEqual([commit["commit"] for commit in report["commits"]], self.git("rev-list", "HEAD").split())
        self.assertIsNone(report["commits"][-1]["parent"])
        counts = {"commits": 5, "stopped": 1, "warned": 1, "passed": 3, "unchecked": 0, "records": 6}
        self.assertEqual(report["summary"], counts | {"cut_short": False})

    def test_the_findings_are_those_of_the_gate(self):
        for commit in self.replay()["commits"][:-1]:
            self.git("checkout", "--quiet", commit["commit"])
            self.assertEqual(commit["findings"], self.check("--since", commit["parent"])["findings"])

    def test_the_text_has_a_line_for_each_commit_that_does_not_pass(self):
        short = self.git("rev-parse", "--short", "HEAD~2").strip()
        text = self.text()
        self.assertRegex(
            text, rf"(?m)^stopped +{short} \d{{4}}-\d\d-\d\d  bad\n  error\[unit-mismatch\] a\.csv:6:\d+: "
        )
        self.assertRegex(text, r"(?m)^warned .* rival\n  warning\[contradiction\] a\.csv:7:")
        self.assertNotIn("good", text)
        self.assertRegex(text, r"(?m)^unit-mismatch +1 +0\ncontradiction +0 +1$")
        self.assertIn("1 would have been stopped, 1 warned and 3 passed.\n4 of them added or edited 6 records.", text)

    def test_many_findings_are_counted(self):
        self.add("bulk", *SOUND, *(row(f"m{n}", f"Fir {n}B", 20.5 + n, -n - 0.5) for n in range(1, 6)), name="a.csv")
        words = "--last", "1", "--select", "out-of-range"
        self.assertEqual(self.text(*words).count("error["), 3)
        self.assertIn("and 2 more findings", self.text(*words))
        self.assertEqual(self.text(*words, "--all").count("error["), 5)

    def test_choosing_the_commits(self):
        self.assertEqual([subject for subject, _ in outcomes(self.replay("--last", "2"))], ["rival", "code"])
        self.assertEqual(
            [subject for subject, _ in outcomes(self.replay("--since", "HEAD~3"))], ["rival", "code", "bad"]
        )
        self.assertEqual(self.text("--since", "HEAD"), "Replayed no commit.\n")
        for _ in range(47):
            self.git("commit", "--quiet", "--allow-empty", "--message", "nothing")
        self.assertEqual(outcomes(self.replay())[49:], [("bad", "stopped")])

    def test_the_options_of_the_gate(self):
        self.assertEqual(self.replay("--fail-on", "warning")["summary"]["stopped"], 2)
        self.assertEqual(self.replay("--fail-on", "never")["summary"]["warned"], 2)
        self.assertEqual(self.replay("--ignore", "units")["summary"]["stopped"], 0)

    def test_a_folder_that_earlier_commits_lack(self):
        self.add("folder", OLD_FAULT, name="runs/b.csv")
        for report in self.replay("runs"), self.replay(cwd="runs"):
            self.assertEqual([outcome for _, outcome in outcomes(report)], ["stopped"] + ["passed"] * 5)

    def test_it_reads_no_data_from_the_work_tree_and_writes_nothing(self):
        clean = self.replay()
        self.table(OLD_FAULT)
        self.git("add", "a.csv")
        self.table(BAD, name="untracked.csv")
        self.table(GOOD, GOOD)

        def state():
            return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in self.folder.rglob("*")}

        before = state()
        self.assertEqual(self.replay(), clean)
        self.assertEqual(state(), before)

    def test_an_unresolved_merge_is_no_obstacle(self):
        clean = self.replay()
        self.git("checkout", "--quiet", "-b", "other", "HEAD~1")
        self.add("other", *SOUND, GOOD, BAD, OLD_FAULT)
        self.git("checkout", "--quiet", "main")
        self.assertEqual(self.program("git", "merge", "other").returncode, 1)
        self.assertEqual(self.replay(), clean)

    def test_a_merge_is_one_change(self):
        self.git("checkout", "--quiet", "-b", "topic")
        self.add("slip", row("t1", "Elm 2B", -5, 10), name="b.csv")
        self.add("mend", row("t1", "Elm 2B", 77.2), OLD_FAULT, name="b.csv")
        self.git("checkout", "--quiet", "main")
        self.git("merge", "--quiet", "--no-ff", "--message", "merge", "topic")
        merge, earlier = self.replay("--last", "2")["commits"]
        self.assertEqual((merge["merge"], merge["parent"], earlier["subject"]), (True, earlier["commit"], "rival"))
        self.assertEqual(places(merge), [("unit-mismatch", "b.csv", 3)])

    def test_todays_config_judges_every_commit(self):
        self.write("benchlint.toml", LENIENT)
        report = self.replay()
        self.assertEqual((report["config"], report["summary"]["stopped"]), ("benchlint.toml", 0))
        self.assertEqual([commit["notices"] for commit in report["commits"]], [[]] * 5)
        (self.folder / "benchlint.toml").rename(self.folder / "other.toml")
        self.assertEqual(self.replay("--config", "other.toml")["summary"]["stopped"], 0)

    def test_a_config_of_the_past_has_no_say(self):
        self.write("benchlint.toml", LENIENT)
        self.add("lenient", OLD_FAULT, name="b.csv")
        self.write("benchlint.toml", "not TOML")
        self.commit("broken")
        self.write("benchlint.toml", "")
        expected = [("broken", "passed"), ("lenient", "stopped")]
        self.assertEqual(outcomes(self.replay("--last", "2")), expected)
        (self.folder / "benchlint.toml").unlink()
        self.assertEqual(outcomes(self.replay("--last", "2")), expected)

    def test_todays_schema_and_verdicts_apply(self):
        (finding,) = self.replay()["commits"][2]["findings"]
        self.benchlint("triage", "accept", finding["fingerprint"], "--reason", "Measured so", expect=0)
        self.assertEqual(self.replay()["summary"]["stopped"], 0)
        self.write("benchlint.toml", 'schema = "own.toml"\n')
        self.write("own.toml", 'name = "own"\nextends = "llm-inference"\n[fields.decode_tps]\nmax = 200\n')
        self.assertEqual(places(self.replay()["commits"][-1]), [("out-of-range", "a.csv", 2)])

    def test_a_shallow_clone_goes_as_far_as_it_can(self):
        self.git("clone", "--quiet", "--depth", "4", self.folder.as_uri(), "shallow")
        oldest = self.git("rev-parse", "--short", "HEAD~3").strip()
        for words in (), ("--since", "HEAD~4"):
            report = self.replay(*words, cwd="shallow")
            self.assertEqual([subject for subject, _ in outcomes(report)], ["rival", "code", "bad"])
            self.assertTrue(report["summary"]["cut_short"])
            self.assertIn(f"notice: This shallow clone ends at {oldest}", self.text(*words, cwd="shallow"))
        self.assertEqual(self.replay("--last", "3", cwd="shallow")["notices"], [])
        self.git("clone", "--quiet", "--depth", "1", self.folder.as_uri(), "tip")
        self.assertRegex(self.text(cwd="tip"), "git fetch --unshallow.*\nReplayed no commit")

    def test_a_commit_that_cannot_be_checked_stops_no_other(self):
        blob = self.git("rev-parse", "HEAD:a.csv").strip()
        self.add("later", *SOUND)
        (self.folder / ".git/objects" / blob[:2] / blob[2:]).unlink()
        report = self.replay()
        self.assertEqual([outcome for _, outcome in outcomes(report)][:4], ["unchecked"] * 2 + ["passed", "stopped"])
        self.assertIn("git cannot give a.csv", report["commits"][1]["cause"])
        self.assertRegex(self.text(), r"(?s)unchecked .* rival\n  cause: git cannot give .*; 2 could not be checked")
        self.assertIn("no commit could be checked", self.benchlint("replay", "--last", "2", expect=2).stderr)

    def test_bad_usage(self):
        for words, says in [
            (("--since", "mian"), 'did you mean "main"'),
            (("--since", ""), "needs a value"),
            (("--since=--all",), "git knows no commit"),
            (("--last", "0"), "--last takes a whole number"),
            (("--last", "2", "--since", "HEAD"), "give one of them"),
            (("b.csv",), "no such file or folder"),
            (("-",), "not standard input"),
            (("--select", "unit"), "unknown rule"),
        ]:
            with self.subTest(words):
                self.assertIn(says, self.refusal("replay", *words))
        self.write("benchlint.verdicts.jsonl", "{\n")
        self.assertIn("benchlint.verdicts.jsonl:1", self.refusal("replay"))
        self.write("benchlint.toml", "fial_on = 1\n")
        self.assertIn("benchlint.toml:1", self.refusal("replay"))

    def test_a_terminal_is_shown_a_progress_bar(self):
        """The bar appears after a second, so git is made slow."""
        self.write(
            "bin/git", f'#!/bin/sh\ncase "$*" in *ls-tree*) sleep 0.7 ;; esac\nexec {shutil.which("git")} "$@"\n'
        )
        (self.folder / "bin/git").chmod(0o755)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        env = {"PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}", "TERM": "xterm"}
        self.assertNotIn("#", self.text("--last", "3", env=env, stderr=theirs))
        self.assertRegex(os.read(ours, 1 << 16).decode(), r"\[#+ +\] [23] of 3")


class Beginnings(Replaying):
    def test_no_repository_and_no_commits(self):
        self.table(*SOUND)
        outside = {"GIT_CEILING_DIRECTORIES": str(self.folder.parent)}
        self.assertRegex(self.refusal("replay", env=outside), "replay .*only inside a git repository")
        self.git("init", "--quiet")
        self.assertIn("no commits to replay", self.refusal("replay"))

    def test_the_first_commit_adds_all_its_files(self):
        self.add("first", *SOUND, OLD_FAULT)
        self.assertEqual(places(self.replay()["commits"][0]), [("unit-mismatch", "a.csv", 5)])

    def test_a_history_with_no_results_says_so(self):
        self.write("package.json", '{"name": "tool", "version": "1.0.0"}\n')
        self.commit()
        self.assertIn("None of them added or edited a record", self.text())

    def test_a_commit_is_judged_as_of_its_own_day(self):
        self.git("init", "--quiet")
        for day, when in ("2024-03-06", "2024-03-05T20:00:00Z"), ("2024-04-06", "2024-03-07T12:00:00Z"):
            self.write(f"{day}.csv", f"model,hardware,tok/s,date\nAster {day[6]}B,Kestrel,4{day[6]}.3,{day}\n")
            self.git("add", "--all")
            self.git("commit", "--quiet", "--message", day, env={"GIT_COMMITTER_DATE": when})
        late, early = self.replay()["commits"]
        self.assertEqual((late["date"], places(late)), ("2024-03-07", [("future-date", "2024-04-06.csv", 2)]))
        self.assertEqual(early["outcome"], "passed")
        self.assertEqual(self.replay("--today", "2024-04-06")["summary"]["passed"], 2)

    def test_a_subject_and_a_name_stay_text(self):
        subject = "\x1b[2J##[group]x\u202e"
        self.add(subject, *SOUND, OLD_FAULT, name="::error::a.csv")
        self.git("config", "log.showSignature", "true")
        self.git("config", "i18n.logOutputEncoding", "UTF-16")
        self.assertEqual(outcomes(self.replay()), [(subject, "stopped")])
        self.assertNotRegex(self.text(), "(?m)\x1b|\u202e|##\\[|^\\s*::")


if __name__ == "__main__":
    unittest.main()
