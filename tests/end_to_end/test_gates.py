"""The git hook, pre-commit, the GitHub Action and the GitLab job, against local repositories."""

import json
import os
import re
import shutil
import unittest
from pathlib import Path

from changes import BAD, GOOD, OLD_FAULT, SOUND, Repository, places
from harness import BINARY, ROOT, current_pre_commit

ACTION = ROOT / ".github/actions/benchlint"
ON_PATH = {"PATH": f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}"}
PRE_COMMIT = current_pre_commit()
LENIENT = '[rules]\nunit-mismatch = "off"\n'


def uploaded(outputs):
    results = json.loads(Path(outputs["sarif"]).read_text())["runs"][0]["results"]
    spots = [result["locations"][0]["physicalLocation"] for result in results]
    return [(spot["artifactLocation"]["uri"], spot["region"]["startLine"]) for spot in spots]


class Hooked(Repository):
    def setUp(self):
        super().setUp()
        self.publish(*SOUND, OLD_FAULT)

    def assert_gates_commits(self, env, cwd=""):
        def attempt(*rows):
            self.table(*SOUND, OLD_FAULT, *rows, name=str(Path(cwd, "a.csv")))
            done = self.program("git", "commit", "--all", "--message", "Add a row", env=env, cwd=cwd)
            return done.returncode, done.stdout + done.stderr

        code, output = attempt(BAD)
        self.assertEqual(code, 1, output)
        self.assertIn("a.csv:6", output)
        self.assertNotIn("Birch", output)
        code, output = attempt(GOOD)
        self.assertEqual(code, 0, output)
        code, output = attempt(GOOD, GOOD.replace("n1", "n3").replace("131.7,7.59", "100.0,10.00"))
        self.assertEqual(code, 0, output)
        self.assertIn("warning[contradiction]", output)


class GitHook(Hooked):
    def test_the_plain_git_hook(self):
        shutil.copy(ROOT / "packaging/git-hook", self.folder / ".git/hooks/pre-commit")
        self.git("worktree", "add", "--quiet", "-b", "topic", "linked")
        self.assert_gates_commits(ON_PATH, cwd="linked")
        self.assert_gates_commits(ON_PATH)


@unittest.skipUnless(PRE_COMMIT, "needs pre-commit 3.2")
class PreCommit(Hooked):
    def setUp(self):
        super().setUp()
        hooks = self.write(
            ".git/benchlint/.pre-commit-hooks.yaml", (ROOT / ".pre-commit-hooks.yaml").read_text()
        ).parent
        for words in ["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message", "Hooks"]:
            self.git(*words, cwd=hooks)
        revision = self.git("rev-parse", "HEAD", cwd=hooks).strip()
        config = {"repos": [{"repo": hooks.as_uri(), "rev": revision, "hooks": [{"id": "benchlint"}]}]}
        self.write(".pre-commit-config.yaml", json.dumps(config))
        self.write("main.c", "int main() {}\n")
        self.commit()
        self.env = ON_PATH | {"PRE_COMMIT_HOME": str(self.folder / ".git/pre-commit")}

    def errors(self, *words):
        """The places of the errors that `pre-commit run` shows."""
        done = self.program(PRE_COMMIT, "run", *words, env=self.env)
        found = re.findall(r"(?m)^error.*\n +--> (\S+:\d+):", done.stdout)
        self.assertEqual(done.returncode, 1 if found else 0, done.stdout)
        self.assertRegex(done.stdout, r"Checked \d+ records")
        self.assertNotIn("deprecated", done.stdout)
        return found

    def test_a_commit_is_blamed_only_for_what_it_causes(self):
        self.assertEqual(self.program(PRE_COMMIT, "install", env=self.env).returncode, 0)
        self.assert_gates_commits(self.env)
        self.assertNotIn("benchlint", self.program(PRE_COMMIT, "run", "--hook-stage", "pre-push", env=self.env).stdout)

    def test_with_no_option_it_checks_what_is_staged(self):
        self.assertEqual(self.errors(), [])
        self.table(*SOUND, OLD_FAULT, BAD)
        self.git("add", "a.csv")
        self.assertEqual(self.errors(), ["a.csv:6"])

    def test_all_files_and_named_files_are_checked_as_they_are(self):
        self.publish(GOOD, name="good.csv")
        self.publish(SOUND[0].replace("r1,", "c1,", 1), name="copy.csv")
        self.assertEqual(sorted(self.errors("--all-files")), ["a.csv:5", "copy.csv:2"])
        self.assertEqual(self.errors("--files", "copy.csv"), ["copy.csv:2"])
        self.assertEqual(self.errors("--files", "good.csv", "main.c"), [])
        self.table(GOOD, BAD, name="good.csv")
        self.assertEqual(self.errors("--files", "good.csv"), ["good.csv:3"])

    def test_a_range_is_blamed_for_what_it_adds_wherever_the_work_tree_is(self):
        self.publish(*SOUND, OLD_FAULT, BAD)
        self.assertEqual(self.errors("--from-ref", "HEAD~1", "--to-ref", "HEAD"), ["a.csv:6"])
        self.publish(*SOUND, OLD_FAULT, GOOD)
        self.assertEqual(self.errors("--from-ref", "HEAD~2", "--to-ref", "HEAD"), [])
        self.assertEqual(self.errors("--from-ref", "HEAD~2", "--to-ref", "HEAD~1"), ["a.csv:6"])


class Workflows(unittest.TestCase):
    def test_no_action_runs_on_node_20(self):
        first_on_node_24 = {
            "actions/checkout": 5,
            "actions/cache": 5,
            "actions/upload-artifact": 6,
            "actions/download-artifact": 7,
            "github/codeql-action": 4,
            "mamba-org/setup-micromamba": 3,
        }
        paths = [*ROOT.glob(".github/**/*.yml"), *ROOT.glob("packaging/*.yml"), *ROOT.glob("docs/*.md")]
        uses = re.findall(r"uses: ([\w-]+/[\w-]+)\S*@v(\d+)", "".join(path.read_text() for path in paths))
        self.assertEqual({action for action, _ in uses}, set(first_on_node_24))
        for action, version in uses:
            self.assertGreaterEqual(int(version), first_on_node_24[action], action)


class PullRequest(Repository):
    """Upstream's main has moved on, with a fault of its own, since the topic branch left it."""

    def setUp(self):
        super().setUp()
        self.write(".gitignore", "/runner/\n")
        self.publish(*SOUND, OLD_FAULT)
        self.base = self.git("rev-parse", "HEAD").strip()
        self.git("branch", "topic")
        self.publish(BAD.replace("n2", "m").replace("Cedar", "Maple").replace("33.1", "21.9"), name="m.csv")
        self.git("checkout", "--quiet", "topic")

    def check_out_merge(self, *rows):
        """As actions/checkout does: the merge commit alone, with no history and no branch."""
        self.publish(*SOUND, OLD_FAULT, *rows)
        self.git("checkout", "--quiet", "--detach", "main")
        self.git("merge", "--quiet", "--no-ff", "--no-edit", "topic")
        self.git("update-ref", "refs/pull/1/merge", "HEAD")
        self.git("checkout", "--quiet", "main")
        self.git("init", "--quiet", "runner/work")
        self.git("remote", "add", "origin", self.folder.as_uri(), cwd="runner/work")
        self.git(
            "fetch", "--quiet", "--depth=1", "origin", "+refs/pull/1/merge:refs/remotes/pull/1/merge", cwd="runner/work"
        )
        self.git("checkout", "--quiet", "refs/remotes/pull/1/merge", cwd="runner/work")

    def step(self, script, *words, cwd="runner/work", **variables):
        runner = {
            "BENCHLINT": BINARY,
            "RUNNER_TEMP": str(self.folder / "runner"),
            "GITHUB_OUTPUT": str(self.write("runner/output", "")),
            "GITHUB_STEP_SUMMARY": str(self.write("runner/summary", "")),
            "GITHUB_BASE_REF": "main",
        }
        done = self.program(str(ACTION / script), *words, cwd=cwd, env=runner | variables)
        return done, dict(line.split("=", 1) for line in self.read("runner/output").splitlines())

    def test_the_action_gates_annotates_and_summarises(self):
        self.check_out_merge(BAD)
        done, outputs = self.step("check.sh")
        self.assertEqual((done.returncode, outputs["exit-code"]), (1, "1"), done.stderr)
        self.assertEqual(re.findall(r"(?m)^::error file=([^,]*),line=(\d+)", done.stdout), [("a.csv", "6")])
        self.assertIn("a.csv:6", self.read("runner/summary"))
        self.assertEqual(len(json.loads(Path(outputs["sarif"]).read_text())["runs"][0]["results"]), 1)
        self.assertEqual(outputs["may-upload"], "true")

    def test_the_action_passes_a_good_row(self):
        self.check_out_merge(GOOD)
        self.assertEqual(self.step("check.sh")[0].returncode, 0)
        self.assertIn("passed", self.read("runner/summary"))
        self.assertEqual(self.step("check.sh", INPUT_SINCE="none")[0].returncode, 1)

    def test_a_fork_is_judged_by_the_base_and_may_upload(self):
        self.write("benchlint.toml", LENIENT)
        self.check_out_merge(BAD)
        self.assertEqual(self.step("check.sh", IS_FORK="false")[0].returncode, 0)
        self.assertIn("turns off unit-mismatch", self.read("runner/summary"))
        done, outputs = self.step("check.sh", IS_FORK="true")
        self.assertEqual(done.returncode, 1)
        self.assertEqual(outputs["may-upload"], "true")

    def test_a_push_is_compared_with_what_came_before(self):
        self.check_out_merge(GOOD)
        push = {"GITHUB_BASE_REF": "", "DEFAULT_BRANCH": "main", "GITHUB_REF_NAME": "topic"}
        _, outputs = self.step("check.sh", BASE_COMMIT=self.base, **push)
        self.assertEqual(places(json.loads(Path(outputs["json"]).read_text())), [("unit-mismatch", "m.csv", 2)])
        self.assertEqual(self.step("check.sh", BASE_COMMIT="0" * 40, **push)[0].returncode, 0)

    def test_the_upload_for_a_push_keeps_old_alerts_open(self):
        self.check_out_merge(GOOD)
        done, outputs = self.step("check.sh", BASE_COMMIT=self.base, GITHUB_BASE_REF="", INPUT_PATHS="a.csv")
        self.assertEqual((done.returncode, outputs["may-upload"]), (0, "true"))
        self.assertEqual(uploaded(outputs), [("a.csv", 5)])

    def test_the_upload_names_files_from_the_top_of_the_checkout(self):
        self.table(BAD, name="data/b.csv")
        self.check_out_merge()
        self.assertEqual(uploaded(self.step("check.sh", cwd="runner/work/data")[1]), [("data/b.csv", 2)])

    def test_a_checkout_that_another_user_owns(self):
        self.check_out_merge(BAD)
        self.git("fetch", "--quiet", "--unshallow", "origin", cwd="runner/work")
        container = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
        self.assertIn("dubious ownership", self.program("git", "status", cwd="runner/work", env=container).stderr)
        done, outputs = self.step("check.sh", **container)
        self.assertEqual((done.returncode, uploaded(outputs)), (1, [("a.csv", 6)]), done.stderr)

    def test_a_merge_queue_starts_the_workflow_and_names_the_base(self):
        self.assertRegex((ROOT / "packaging/github-workflow.yml").read_text(), r"(?m)^  merge_group:$")
        self.assertRegex((ACTION / "action.yml").read_text(), r"BASE_COMMIT: .*merge_group\.base_sha")

    def test_inputs_stay_text(self):
        name = "$(touch made) `touch made`.csv"
        self.table(BAD, name=name)
        self.check_out_merge()
        done, outputs = self.step("check.sh", INPUT_PATHS=f"{name}\na.csv\n")
        self.assertEqual(places(json.loads(Path(outputs["json"]).read_text())), [("unit-mismatch", name, 2)])
        self.assertFalse((self.folder / "runner/work/made").exists())
        for wrong in {"INPUT_FAIL_ON": "error --version"}, {"INPUT_BASE_POLICY": "yes"}, {"GITHUB_BASE_REF": "gone"}:
            done, outputs = self.step("check.sh", **wrong)
            self.assertEqual((done.returncode, outputs), (2, {"exit-code": "2"}))
        for command in re.findall(r"(?m)^\s*run: (.*)", (ACTION / "action.yml").read_text()):
            self.assertRegex(command, r"""^'"\$GITHUB_ACTION_PATH/\w+\.sh"( \w+)?'$""")

    def test_the_cache_is_named(self):
        self.check_out_merge()
        _, outputs = self.step("binary.sh", "name")
        self.assertRegex(outputs["key"], r"^benchlint-\w+-[0-9a-f]{64}$")
        self.assertEqual(self.step("binary.sh", "name")[1], outputs)

    def test_the_gitlab_job(self):
        self.write("benchlint.toml", LENIENT)
        self.publish(*SOUND, OLD_FAULT, BAD)
        block = re.search(r"\n  script:\n((?:    - .*\n)+)", (ROOT / "packaging/gitlab-job.yml").read_text())[1]
        script = re.sub(r"(?m)^    - ", "", block)
        variables = ON_PATH | {"CI_MERGE_REQUEST_DIFF_BASE_SHA": self.base, "CI_MERGE_REQUEST_PROJECT_ID": "1"}
        for project, code, checks in ("1", 0, ["notice"]), ("2", 1, ["notice", "unit-mismatch"]):
            done = self.program("sh", "-ec", script, env=variables | {"CI_MERGE_REQUEST_SOURCE_PROJECT_ID": project})
            self.assertEqual(done.returncode, code, done.stderr)
            issues = json.loads(self.read("gl-code-quality-report.json"))
            self.assertEqual([issue["check_name"] for issue in issues], checks)
            (self.folder / "gl-code-quality-report.json").unlink()
        # The target branch's own pipeline gives the report that GitLab compares with.
        self.assertIn("$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH", (ROOT / "packaging/gitlab-job.yml").read_text())
        self.assertEqual(self.program("sh", "-ec", script, env=ON_PATH).returncode, 0)
        self.assertEqual(json.loads(self.read("gl-code-quality-report.json")), [])

    @unittest.skipUnless(shutil.which("actionlint"), "needs actionlint")
    def test_the_workflow_to_copy_passes_actionlint(self):
        shutil.copytree(ACTION, self.folder / ".github/actions/benchlint")
        workflow = (ROOT / "packaging/github-workflow.yml").read_text()
        self.write(".github/workflows/copied.yml", workflow)
        self.write(".github/workflows/local.yml", re.sub(r"uses: OWNER/benchlint(.*)@.*", r"uses: .\1", workflow))
        done = self.program("actionlint")
        self.assertEqual(done.returncode, 0, done.stdout)


if __name__ == "__main__":
    unittest.main()
