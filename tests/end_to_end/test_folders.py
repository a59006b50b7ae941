"""Walking a folder gives the files that git sees."""

import os
import unittest

from harness import Sandbox
from samples import CLEAN

NAMES = ["a.csv", "b.csv", "#c.csv", "!d.csv", "e f.csv", "run1.csv", "run22.csv", "é.csv", ".hidden.csv"]
FOLDERS = ["", "raw/", "raw/deep/", "data/", "data/raw/", "data/x/y/", "old.csv/"]
PATTERNS = [
    "*.csv\n!a.csv",
    "raw/",
    "/raw",
    "raw\n!raw/a.csv",
    "raw/*\n!raw/a.csv",
    "data/**",
    "data/**/a.csv",
    "**/raw/b.csv",
    "**/x/**/run?.csv",
    "data/*/a.csv",
    "run[0-9].csv\n[!a-e].csv",
    "run[[:digit:]]*.csv",
    "#c.csv\n\\!d.csv",
    "\\#c.csv\ne\\ f.csv   ",
    "*.csv/",
    "*\n!*/\n!b.csv",
    "\ufeffa.csv\r\nb.csv\r\n",
]


class Walking(Sandbox):
    def seen(self, *paths, **options):
        return [file["path"] for file in self.check(*paths, **options)["files"]]

    def seen_by_git(self, **options):
        names = self.git("ls-files", "-z", "--others", "--exclude-standard", **options).split("\0")
        return sorted((name for name in names if name.endswith(".csv")), key=str.encode)

    def fill(self):
        self.git("init", "--quiet")
        for folder in FOLDERS:
            for name in NAMES:
                self.write(folder + name, CLEAN)

    def test_patterns_mean_what_they_do_to_git(self):
        self.fill()
        for patterns in PATTERNS:
            with self.subTest(patterns):
                self.write(".gitignore", patterns)
                self.assertEqual(self.seen(), self.seen_by_git())

    def test_rules_from_above_and_below_apply_in_a_subfolder(self):
        self.fill()
        self.write(".git/info/exclude", "run1.csv\nb.csv\n")
        self.write(".gitignore", "/data/a.csv\n!b.csv\nrun22.csv\n")
        self.write("data/x/.gitignore", "!run22.csv\n/y/a.csv\n")
        self.assertEqual(self.seen(cwd="data"), self.seen_by_git(cwd="data"))
        self.assertEqual(self.seen("./data/"), ["data/" + name for name in self.seen_by_git(cwd="data")])

    def test_a_linked_work_tree_shares_the_exclude_file(self):
        self.commit()
        self.write(".git/info/exclude", "b.csv\n")
        self.git("worktree", "add", "--quiet", "linked")
        self.write("linked/a.csv", CLEAN)
        self.write("linked/b.csv", CLEAN)
        self.assertEqual(self.seen(cwd="linked"), ["a.csv"])

    def test_what_is_named_is_checked_though_ignored(self):
        self.write(".gitignore", "out/\n*.csv\n")
        self.write("out/a.csv", CLEAN)
        self.assertEqual(self.seen("out"), ["out/a.csv"])
        self.assertEqual(self.seen("out/a.csv"), ["out/a.csv"])

    def test_a_tracked_file_is_checked_though_ignored(self):
        for name in "a.csv", "out/deep/b.csv", "out/gone.csv":
            self.write(name, CLEAN)
        self.commit()
        (self.folder / "out/gone.csv").unlink()
        self.write(".gitignore", "*.csv\ndeep/\n")
        self.write("out/deep/untracked.csv", CLEAN)
        self.assertEqual(self.seen(), ["a.csv", "out/deep/b.csv"])
        self.assertEqual(self.seen(cwd="out"), ["deep/b.csv"])

    def test_a_file_is_one_file_by_whatever_names_it_is_reached(self):
        path = self.write("data/run.csv", CLEAN)
        (self.folder / "current.csv").symlink_to("data/run.csv")
        (self.folder / "alias").symlink_to("data")
        (self.folder / "second.csv").hardlink_to(path)
        for paths in [], ["current.csv", "data/run.csv"], ["data", "second.csv", "current.csv"]:
            self.assertEqual(self.seen(*paths), ["data/run.csv"])
        self.assertEqual(len(self.seen("alias", "data")), 1)
        self.benchlint("check", "--fix", "--unsafe-fixes", "current.csv", "data/run.csv", "second.csv")
        self.assertEqual(self.read("data/run.csv"), CLEAN)
        (self.folder / "second.csv").unlink()
        self.commit()
        self.assertEqual(self.seen("--since", "HEAD", "current.csv", "data/run.csv"), ["data/run.csv"])

    def test_links_loops_and_pipes(self):
        self.write("data/run.csv", CLEAN)
        self.write("store/blob", CLEAN.replace("1B", "2B"))
        links = {"latest.csv": "run.csv", "kept.csv": "../store/blob", "up": "..", "loop.csv": "loop.csv", "x.csv": "y"}
        for name, target in links.items():
            (self.folder / "data" / name).symlink_to(target)
        os.mkfifo(self.folder / "data/pipe.csv")
        os.mkfifo(self.folder / "data/.gitignore")
        self.assertEqual(self.seen("data"), ["data/kept.csv", "data/run.csv"])


class Damage(Sandbox):
    def test_a_table_in_utf_16_with_a_stray_byte_is_reported_wherever_it_lies(self):
        self.write("good.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\n")
        self.write("export.csv", "model,hardware,tok/s\nBirch 3B,Kestrel,90.2\n".encode("utf-16") + b"\n")
        errors = [finding for finding in self.check(expect=1)["findings"] if finding["severity"] == "error"]
        self.assertEqual([(error["rule"], error["path"]) for error in errors], [("syntax-error", "export.csv")])


if __name__ == "__main__":
    unittest.main()
