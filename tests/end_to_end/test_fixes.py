"""--fix, --unsafe-fixes and --diff, and the same edits in SARIF."""

import json
import os
import pty
import random
import unittest

from harness import rules_of
from triage_samples import COLUMNS, FAULTY, SOUND, SWAPPED, VERDICTS, TriageSandbox, misspelt_dates

# Each table has one date to respell, at DATE. Nothing else in it may change.
LAYOUTS = {
    "plain.csv": "model,tps,date\nA 1B,40.1,2026-03-01\nA 2B,30.2,DATE\n",
    "windows.csv": '\ufeffmodel,tps,date\r\n"É 1B",40.1,"2026-03-01"\r\n"É ""2B""",30.2,"DATE"',
    "padded.csv": "model; tps; date\nA 1B; 40,1; 2026-03-01 \nA 2B; 30,2;  DATE \n\n",
    "tabs.tsv": "model\tdate\ttps\nA 1B\t2026-03-01\t40.1\nA 2B\tDATE\t30.20\n",
    "lines.jsonl": '{"model":"A 1B","tps":40.10,"date":"2026-03-01"}\n{"date" : "DATE","model":"A 2B","tps":3.02e1}\n',
    "array.json": '[{"model":"A 1B","tps":40.1,"date":"2026-03-01"},\n\t{"model":"A 2B","tps":30.2,"date":"DATE"}]',
    "é page.md": "# Runs\n\n| model | tps | date |\n|---|--:|---|\n| A 1B | 40.1 | 2026-03-01 |\n"
    "| A 2B | 30.2 | **DATE** |\n",
    "page.html": "<table><tr><th>model<th>tps<th>date<tr><td>A 1B<td>40.1<td>2026-03-01"
    "<tr><td>A &amp; B<td>30.2<td><b>DATE</b></table>\n",
}
RECORD = '{"model": "A 1B", "tps": 40.1, "source": "https://example.org/1"}'
OTHER = RECORD.replace("1B", "2B")


class Fixes(TriageSandbox):
    def fix(self, *words):
        return self.check("--fix", *words)

    def write_layouts(self, encoding="utf-8"):
        for name, text in LAYOUTS.items():
            self.write(name, text.replace("DATE", "2026/03/02").encode(encoding))

    def assert_layouts_are_fixed(self):
        for name, text in LAYOUTS.items():
            self.assertEqual(self.read(name), text.replace("DATE", "2026-03-02"), name)

    def test_only_the_cell_changes_in_every_format(self):
        self.write_layouts()
        for name in LAYOUTS:
            self.assertNotIn("invalid-date", rules_of(self.fix(name)))
        self.assert_layouts_are_fixed()

    def test_the_encoding_stays(self):
        for encoding, mark in [("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff"), ("cp1252", "")]:
            text = mark + LAYOUTS["plain.csv"].replace("A ", "Étoile ")
            path = self.write("a.csv", text.replace("DATE", "2026/03/02").encode(encoding))
            old, new = path.read_bytes(), text.replace("DATE", "2026-03-02").encode(encoding)
            with (self.folder / "fix.patch").open("wb") as patch:
                self.benchlint("check", "--diff", "a.csv", stdout=patch)
            self.git("apply", "fix.patch")
            self.assertEqual(path.read_bytes(), new)
            path.write_bytes(old)
            self.fix("a.csv")
            self.assertEqual(path.read_bytes(), new)

    def test_the_mode_and_a_link_stay_and_a_second_run_changes_nothing(self):
        path = self.write("real/a.csv", misspelt_dates(3))
        path.chmod(0o750)
        (self.folder / "a.csv").symlink_to(path)
        self.assertEqual(self.fix("a.csv")["notices"], ["Fixed 3 findings in 1 file."])
        fixed = path.stat()
        self.assertEqual((fixed.st_mode & 0o777, (self.folder / "a.csv").is_symlink()), (0o750, True))
        self.assertEqual(self.fix("a.csv", "--unsafe-fixes")["notices"], ["Found nothing to fix."])
        self.assertEqual((path.stat().st_ino, path.stat().st_mtime_ns), (fixed.st_ino, fixed.st_mtime_ns))

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_stays(self):
        path = self.write("a.csv", misspelt_dates(3))
        os.chown(path, 4321, 8765)
        self.assertEqual(self.fix()["notices"], ["Fixed 3 findings in 1 file."])
        self.assertEqual((path.stat().st_uid, path.stat().st_gid), (4321, 8765))

    def test_nothing_is_written_through_a_link_that_leaves_the_folder(self):
        outside = self.write("outside/a.csv", misspelt_dates(3))
        self.write("project/.keep", "")
        (self.folder / "project/a.csv").symlink_to("../outside/a.csv")
        (self.folder / "project/linked").symlink_to("../outside")
        for path in ".", "a.csv", "linked", "linked/a.csv":
            self.assertIn("a link leads out of the folder", self.check("--fix", path, cwd="project")["notices"][1])
            self.assertEqual(outside.read_text(), misspelt_dates(3))
        self.check("--fix", "../outside/a.csv", cwd="project")
        self.assertNotEqual(outside.read_text(), misspelt_dates(3))

    def test_hard_links_are_not_parted(self):
        (self.folder / "b.csv").hardlink_to(self.write("a.csv", misspelt_dates(3)))
        self.assertIn("hard links", self.fix()["notices"][1])
        self.assertTrue((self.folder / "a.csv").samefile(self.folder / "b.csv"))
        self.assertIn("+++ b/a.csv", self.benchlint("check", "--diff").stdout)

    def test_a_number_changes_only_with_unsafe_fixes(self):
        self.write("a.csv", COLUMNS + SWAPPED)
        self.assertIn("--unsafe-fixes would fix 1", self.benchlint("check", "--fix", expect=1).stdout)
        self.assertIn("add --fix", self.refusal("check", "--unsafe-fixes"))
        self.assertEqual(self.read("a.csv"), COLUMNS + SWAPPED)
        self.benchlint("check", "--fix", "--unsafe-fixes", expect=0)
        self.assertEqual(self.read("a.csv"), COLUMNS + SWAPPED.replace("58.8", "88.5"))

    def test_a_stored_flag_is_an_unsafe_fix(self):
        self.write("a.csv", "model,hardware,tps,flags\nAster 8B,Kestrel,41.2,outlier\n")
        self.assertEqual(rules_of(self.fix("--select", "stale-flag")), ["stale-flag"])
        self.fix("--select", "stale-flag", "--unsafe-fixes")
        self.assertEqual(self.read("a.csv"), "model,hardware,tps,flags\nAster 8B,Kestrel,41.2,\n")

    def test_a_repeated_row_goes_with_its_line_its_comma_and_its_count(self):
        for name, before, after in [
            ("a.csv", COLUMNS + SOUND * 3, COLUMNS + SOUND),
            ("b.csv", (COLUMNS + SOUND * 2).rstrip(), (COLUMNS + SOUND).rstrip()),
            ("c.csv", (COLUMNS + SOUND * 4).rstrip(), (COLUMNS + SOUND).rstrip()),
            ("d.json", f"[{RECORD}, {RECORD}, {OTHER}, {RECORD}, {RECORD}]", f"[{RECORD}, {OTHER}]"),
            (
                "e.json",
                f'{{"count": 3, "records": [\n  {OTHER},\n  {RECORD},\n  {RECORD}\n]}}\n',
                f'{{"count": 2, "records": [\n  {OTHER},\n  {RECORD}\n]}}\n',
            ),
        ]:
            self.write(name, before)
            self.assertIn("duplicate-record", rules_of(self.fix(name)))
            self.assertEqual(self.read(name), before)
            self.assertEqual(rules_of(self.fix("--unsafe-fixes", name)), [])
            self.assertEqual(self.read(name), after)

    def test_a_fix_that_brings_another_to_light_is_followed_through(self):
        others = SOUND.replace("2B", "3B") + SOUND.replace("2B", "4B")
        self.write("a.csv", COLUMNS + SOUND + others + SOUND.replace("Kestrel", "KESTREL").replace("-03-", "/03/"))
        self.fix("--unsafe-fixes")
        self.assertEqual(self.read("a.csv"), COLUMNS + SOUND + others)

    def test_rules_that_would_undo_each_other_leave_the_cell_and_not_the_others(self):
        # The identity asks for 25, and the quote for 251.92.
        self.write("own.toml", 'extends = "llm-inference"\n[[identity]]\ncheck = "decode_tps = 25"\n')
        disputed = "model,tps,quote\nAster 8B,251.92,It gave 251.92 tok/s\n"
        self.write("a.csv", disputed + "Aster 2B,52.0,\n")
        notices = self.fix("--unsafe-fixes", "--schema", "own.toml")["notices"]
        self.assertEqual(self.read("a.csv"), disputed + "Aster 2B,25.0,\n")
        self.assertEqual(notices[0], "Fixed 1 finding in 1 file.")
        self.assertIn("a.csv:2: unit-mismatch is not fixed: another rule would change the cell back", notices[1])

    def test_a_cell_that_several_records_share(self):
        spanning = (
            "<table><tr><th>model<th>hardware<th>tps\n<tr><td>A 1B<td rowspan=2>KESTREL<td>40.1\n<tr><td>A 2B<td>30.2\n"
            + "".join(f"<tr><td>A {n}B<td>Kestrel<td>2{n}.5\n" for n in range(3, 7))
        )
        self.write("a.html", spanning)
        self.fix()
        self.assertEqual(self.read("a.html"), spanning.replace("KESTREL", "Kestrel"))

    def test_a_mirror_is_fixed_with_its_original(self):
        rows = [{"id": f"r{n}", "model": f"A {n}B", "tps": 40.5 + n, "date": "2026-03-01"} for n in range(1, 7)]
        rows[2]["date"] = "2026/03/02"
        self.write("runs.json", json.dumps(rows))
        self.write("runs.csv", "id,model,tps,date\n" + "".join(",".join(map(str, r.values())) + "\n" for r in rows))
        self.assertNotIn("mirror-mismatch", rules_of(self.fix()))
        for name in ("runs.csv", "runs.json"):
            self.assertIn("2026-03-02", self.read(name))

    def test_test_data_is_fixed_only_when_it_is_named(self):
        self.write("a.csv", COLUMNS + SOUND)
        text = misspelt_dates(3) + SOUND.replace("2B", "90B") * 2
        self.write("tests/fixtures/a.csv", text)
        self.fix("--unsafe-fixes")
        self.assertEqual(self.read("tests/fixtures/a.csv"), text)
        self.fix("tests/fixtures")
        self.assertNotEqual(self.read("tests/fixtures/a.csv"), text)

    def test_an_accepted_finding_is_not_fixed(self):
        self.write("a.csv", FAULTY)
        self.triage("accept", "--rule", "unit-mismatch", "--reason", "as published")
        self.fix("--unsafe-fixes")
        self.assertEqual(self.read("a.csv"), FAULTY)

    def test_a_verdict_follows_a_record_that_is_only_respelt(self):
        self.write("a.csv", COLUMNS + SOUND + SOUND.replace("2B", "3B") + SWAPPED.replace("Kestrel", "KESTREL"))
        self.triage("accept", "--rule", "unit-mismatch", "--reason", "as published")
        report = self.fix()
        self.assertNotIn("KESTREL", self.read("a.csv") + self.read(VERDICTS))
        self.assertEqual((rules_of(report), report["summary"]["suppressed"]), ([], 1))

    def test_git_applies_the_patch_from_any_folder(self):
        self.write_layouts()
        self.write("sub/.keep", "")
        self.commit()
        words = ["--diff", "--select", "invalid-date"]
        with (self.folder / ".git/fix.patch").open("wb") as patch:
            self.benchlint("check", *words, "..", cwd="sub", stdout=patch)
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.git("apply", ".git/fix.patch")
        self.assert_layouts_are_fixed()
        self.assertEqual(self.benchlint("check", *words, *LAYOUTS).stdout, "")

    def test_the_patch_is_what_fix_would_write(self):
        text = misspelt_dates(9) + SWAPPED.replace("8B", "80B") + "\n".join([SOUND.replace("2B", "90B").strip()] * 3)
        self.write("a.csv", text)
        self.write("fix.patch", self.benchlint("check", "--diff", "--unsafe-fixes", "a.csv", expect=1).stdout)
        self.git("apply", "fix.patch")
        self.write("b.csv", text)
        self.fix("--unsafe-fixes", "b.csv")
        self.assertEqual(self.read("a.csv"), self.read("b.csv"))
        self.assertNotEqual(self.read("a.csv"), text)

    def test_on_random_tables_the_patch_the_fix_and_the_right_answer_agree(self):
        rng = random.Random(6)
        layouts = {
            "a.csv": lambda rows: "model,tps,date,source\n" + "\n".join(",".join(row.values()) for row in rows),
            "a.jsonl": lambda rows: "\n".join(map(json.dumps, rows)),
            "a.json": lambda rows: json.dumps(rows, indent=2),
            "b.json": json.dumps,
            "a.md": lambda rows: (
                "|model|tps|date|source|\n|-|-|-|-|" + "".join(f"\n|{'|'.join(row.values())}|" for row in rows)
            ),
        }
        for name, layout in list(layouts.items()) * 5:
            right = [
                {"model": f"A {n}B", "tps": f"{n}0.5", "date": "2026-03-02", "source": f"https://example.org/{n}"}
                for n in range(1, 13)
            ]
            misspelt = rng.sample(right, 2)
            wrong = [row | {"date": "2026/03/02"} if row in misspelt else row for row in right]
            for _ in range(rng.randint(1, 4)):
                at = rng.randrange(len(wrong))
                wrong.insert(rng.choice([at + 1, len(wrong)]), wrong[at])
            end, last = rng.choice(["\n", "\r\n"]), rng.choice(["\n", ""])
            before, after = ((layout(rows) + last).replace("\n", end) for rows in (wrong, right))
            self.write(name, before)
            with (self.folder / "fix.patch").open("wb") as patch:
                self.benchlint("check", "--diff", "--unsafe-fixes", name, stdout=patch)
            self.git("apply", "fix.patch")
            self.assertEqual(self.read(name), after, before)
            self.write(name, before)
            self.fix("--unsafe-fixes", name)
            self.assertEqual(self.read(name), after, before)

    def test_sarif_carries_the_same_edits(self):
        self.write_layouts()
        for name in LAYOUTS:
            sarif = json.loads(self.benchlint("check", "--format", "sarif", "--select", "invalid-date", name).stdout)
            (result,) = sarif["runs"][0]["results"]
            (replacement,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
            region = replacement["deletedRegion"]
            lines = self.read(name).splitlines(keepends=True)
            line = lines[region["startLine"] - 1]
            new = replacement["insertedContent"]["text"]
            lines[region["startLine"] - 1] = line[: region["startColumn"] - 1] + new + line[region["endColumn"] - 1 :]
            self.write(name, "".join(lines))
        self.assert_layouts_are_fixed()

    def test_a_safe_fix_changes_nothing_that_a_cell_identifies(self):
        for field, usual, odd, is_safe in [
            ("hardware", "NVIDIA A16", "Apple A16", False),
            ("hardware", "NVIDIA A16", "A16", False),
            ("hardware", "RTX 4090", "RTX 4090*", False),
            ("hardware", "RTX 4090", "NVIDIA GeForce RTX 4090", True),
            ("hardware", "RTX 4090", "rtx4090", True),
            ("quant", "Q4_K - Medium", "Q4_K_M", False),
            ("quant", "Q4_K_M", "q4_k_m", True),
            ("model", "Aster 8B", "aster-8b", True),
            ("model", "Aster 8B", "aster:8b", False),
            ("model", "aster:8b", "Aster 8B", False),
            ("model", "Aster-8B.gguf", "aster_8b.gguf", False),
            ("model", "acme/Aster-8B", "acme/aster-8b", False),
        ]:
            rows = [f"{name},{512 * n},{50 - n}.5\n" for n, name in enumerate([usual, usual, usual, odd], 1)]
            text = f"{field},context,tps\n" + "".join(rows)
            self.write("a.csv", text)
            self.fix()
            self.assertEqual(self.read("a.csv"), text.replace(f"\n{odd},", f"\n{usual},") if is_safe else text)

    def test_a_row_that_differs_by_a_mark_is_not_removed_as_a_repeat(self):
        head = "| model | tps | source |\n|---|---|---|\n"
        row = "| A 1B | {} | https://example.org/1 |\n"
        cells = ["40.1[^1]", "40.1<sup>2</sup>", "**40.1**", "40.1*", "40.1 <!-- a second try -->"]
        files = [("a.md", head + row.format("40.1") + row.format(cell)) for cell in cells]
        files.append(("a.json", f'[{RECORD}, {RECORD[:-1]}, "log": [{{"said": "retried"}}]}}]'))
        for name, text in files:
            self.write(name, text)
            self.fix(name)
            self.assertEqual(self.read(name), text)

    def test_a_number_is_written_as_its_file_writes_them_and_mends_its_finding(self):
        quoted = "model;tps;ttft (s);quote\nAster 8B;{};0,25;It gave 102.05 tok/s\n"
        for text, wrong, right in [
            ("model;ms per token;tps\nBirch 2B;12,5;80\nAster 8B;9,799;{}\n", "10205", "102,05"),
            ("model,ms per token,tps\nAster 2B,12.5,80.0\nAster 8B,11.3,{}\n", "~58.8", "~88.5"),
            (quoted, "120", "102,05"),
            (quoted, "120,05 ± 0,4 tok/s", "102,05 ± 0,4 tok/s"),
        ]:
            self.write("a.csv", text.format(wrong))
            report = self.fix("--unsafe-fixes", "--ignore", "missing-source")
            self.assertEqual((self.read("a.csv"), rules_of(report)), (text.format(right), []))

    def test_a_fix_that_does_not_read_back_leaves_the_others_to_be_made(self):
        # Markdown would take the underscores of the usual spelling for emphasis.
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["a.md", "b.csv"]\n')
        self.write("b.csv", "model,hardware,tps\nB 1B,_Kestrel_,33.3\nB 2B,_Kestrel_,22.2\n")
        rows = [f"| A {n}B | {'Kestrel' if n == 3 else 'Wren'} | {n}0.5 | 2026-03-0{n} |\n" for n in range(1, 8)]
        right = "| model | hardware | tps | date |\n|---|---|---|---|\n" + "".join(rows) + "\n"
        self.write("a.md", right.replace("2026-03-02", "2026/03/02").replace("2026-03-05", "2026/03/05"))
        notices = self.fix("--unsafe-fixes")["notices"]
        self.assertEqual(self.read("a.md"), right)
        self.assertIn("a.md:5: name-variant is not fixed: the fixed file would not read back", " ".join(notices))

    def test_a_terminal_is_not_sent_the_escape_codes_of_a_cell(self):
        self.write("a.csv", "model,tps,date,notes\nA 1B,40.1,2026-03-01,\x1b[31mred\nA 2B,30.2,2026/03/02,\n")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.benchlint("check", "--diff", "--color", "never", stdout=theirs)
        os.close(theirs)
        shown = os.read(ours, 4096).decode()
        self.assertIn("2026-03-01,\\x1b[31mred", shown)
        self.assertNotIn("\x1b", shown)
        self.assertIn("\x1b[31mred", self.benchlint("check", "--diff").stdout)

    def test_what_cannot_be_fixed_in_place(self):
        self.assertIn("standard input", self.refusal("check", "--fix", "-", input=FAULTY))
        self.assertIn("writes nothing", self.refusal("check", "--diff", "--output", "json=r.json"))
        broken = misspelt_dates(2).replace("Kestrel", "Kéré").encode() + b"Aster 9B,K\xff,20.0,50.0,,\n"
        path = self.write("a.csv", broken)
        self.assertIn("is not fixed", " ".join(self.fix()["notices"]))
        self.assertEqual(path.read_bytes(), broken)


if __name__ == "__main__":
    unittest.main()
