"""Input past the limits, and a hostile environment, end quickly and cleanly."""

import contextlib
import json
import os
import pty
import resource
import select
import shutil
import signal
import subprocess
import time
import unittest

from harness import BINARY, ENVIRONMENT, SANITIZED, TIMEOUT, Sandbox, findings_of, rules_of
from samples import CLEAN, HEADER, MISMATCH, many_mismatches

MIB = 1 << 20
NOBODY = 65534


def limited(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def capped():
    """Processor time, unlike the clock, does not depend on what else the machine is doing."""
    limited(resource.RLIMIT_CPU, 100 if SANITIZED else 20)()
    if not SANITIZED:  # a sanitizer reserves terabytes
        limited(resource.RLIMIT_AS, 1024 * MIB)()


class Limits(Sandbox):
    def capped_check(self, name, content):
        if content is not None:
            self.write(name, content)
        return self.check(name, "--threads", "2", "--output", "text=report.out", preexec_fn=capped)

    def assert_refused(self, name, content, cause):
        report = self.capped_check(name, content)
        self.assertRegex(" ".join(f["message"] for f in findings_of(report, "syntax-error")), cause)
        self.assertLess(len(json.dumps(report)) + len(self.read("report.out")), 20_000)
        return report

    def test_file_size(self):
        os.truncate(self.write("a.csv", CLEAN), 2048 * MIB + 1)
        self.assert_refused("a.csv", None, "2 GiB")

    def test_html_size(self):
        self.assert_refused("a.html", "<table><tr><td>" + "word " * (13 * MIB), "64 MiB")

    def test_cell_size(self):
        cell = "x" * (16 * MIB + 1)
        for name, content in {
            "a.csv": f"model,tok/s\n{cell},1.5\nAster 1B,2.5\n",
            "a.jsonl": f'{{"model": "{cell}", "tok/s": 1.5}}\n{{"model": "Aster 1B", "tok/s": 2.5}}\n',
            "a.md": f"|model|tok/s|\n|-|-|\n|{cell}|1.5|\n|Aster 1B|2.5|\n",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.assert_refused(name, content, "16 MiB")["summary"]["records"], 1)

    def test_columns(self):
        names = ["tok/s", *(f"c{n}" for n in range(100_000))]
        for name, content in {
            "a.csv": ",".join(names) + "\n" + ",".join("1" * len(names)) + "\n",
            "a.json": json.dumps([dict.fromkeys(names, 1)]),
            "a.md": "".join("|" + "|".join(row) + "|\n" for row in (names, "-" * len(names), "1" * len(names))),
            "a.html": "<table><tr>" + "".join(f"<th>{name}" for name in names) + "<tr>" + "<td>1" * len(names),
        }.items():
            with self.subTest(name):
                self.assert_refused(name, content, "4,096")

    def test_records_that_each_have_keys_of_their_own(self):
        self.assert_refused("a.jsonl", "".join(f'{{"tok/s": 1.5, "c{n}": 1}}\n' for n in range(100_000)), "columns")

    def test_as_many_columns_as_are_allowed(self):
        rows = [["tok/s", *(f"c{n}" for n in range(4095))], *([f"{row}.5", *[str(row)] * 4095] for row in range(1, 9))]
        report = self.capped_check("a.csv", "".join(",".join(row) + "\n" for row in rows))
        self.assertEqual((report["summary"]["records"], report["summary"]["errors"]), (8, 0))

    def test_nesting(self):
        self.assert_refused("a.json", '[{"tok/s": 1.5, "a": ' + "[" * 1_000_000 + "]" * 1_000_000 + "}]", "64")
        self.assert_refused("b.json", '{"a":' * 1_000_000 + "1" + "}" * 1_000_000, "64")
        self.assert_refused("a.html", "<div>" * 200_000 + "<table><tr><th>tok/s<tr><td>1.5</table>", "512")

    def test_nesting_in_an_identity(self):
        self.write("a.csv", CLEAN)
        deep = "(" * 400 + "1" + ")" * 400
        self.write("s.toml", f'name = "s"\nextends = "llm-inference"\n[[identity]]\ncheck = "decode_tps = {deep}"\n')
        self.assertRegex(self.refusal("check", "--schema", "s.toml", preexec_fn=capped), r"s\.toml:4.*(nest|deep)")

    def test_html_spans(self):
        table = "<table><tr><th>model<th>tok/s{}</table>"
        self.assert_refused("a.html", table.format('<tr><td colspan="2000000000">1'), "1,000")
        spans = "<tr>" + '<td colspan="1000" rowspan="1000">1' * 4 + "<tr>" * 999
        self.assert_refused("b.html", table.format(spans * 50), "cells")

    def test_repeated_characters_take_no_quadratic_time(self):
        for name, start in {"a.csv": CLEAN, "a.md": "|model|tok/s|\n|-|-|\n|", "a.txt": "", "a.jsonl": ""}.items():
            for unit in (
                '"',
                '"\n',
                ",",
                "\n",
                "|",
                "[",
                "[a](",
                "*a",
                "`",
                "<",
                "<table>",
                "{\n",
                "1",
                "a: 1\n",
                "# a\n",
            ):
                with self.subTest(name=name, unit=unit):
                    report = self.capped_check(name, start + unit * 100_000)
                    self.assertTrue(report["summary"]["records"] or report["summary"]["errors"])

    def test_one_huge_group(self):
        rows = "".join(f"Aster 1B,Kestrel,{40 + n % 997 / 50:.2f}\n" for n in range(50_000))
        report = self.capped_check("a.csv", "model,hardware,tok/s\n" + rows)
        self.assertIn("contradiction", rules_of(report))

    @unittest.skipIf(SANITIZED, "a sanitizer cannot run under a cap on memory")
    def test_running_out_of_memory(self):
        self.write("a.csv", "model,tok/s\n" + "a,1\n" * (8 * MIB))
        message = self.refusal("check", "--threads", "1", preexec_fn=limited(resource.RLIMIT_AS, 128 * MIB))
        self.assertIn("memory", message)


class Surroundings(Sandbox):
    def start(self, *words, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        process = subprocess.Popen([BINARY, *words], cwd=self.folder, env=ENVIRONMENT | {"TERM": "xterm"}, **options)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def open_once_it_is_read(self, name):
        """The writing end of a named pipe. Files before it have been read by then, on one thread."""
        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                return os.fdopen(os.open(self.folder / name, os.O_WRONLY | os.O_NONBLOCK), "w")
            time.sleep(0.01)
        self.fail(f"{name} was never opened")

    def test_a_closed_pipe_is_silent_and_keeps_the_exit_code(self):
        self.write("a.csv", many_mismatches(2000))
        for words, code in {"check --all": 1, "check --format json --fail-on never": 0, "records": 0}.items():
            process = self.start(*words.split())
            process.stdout.read(10)
            process.stdout.close()
            self.assertEqual((process.wait(TIMEOUT), process.stderr.read()), (code, b""))

    def test_a_full_disk_on_standard_output(self):
        self.write("a.csv", CLEAN)
        with open("/dev/full", "w") as full:
            for command in ("check", "records", "rules"):
                self.assertIn("No space left", self.refusal(command, stdout=full))

    def test_a_report_that_does_not_fit_leaves_the_old_one(self):
        self.write("a.csv", many_mismatches(100))
        self.write("report.out", "old")
        message = self.refusal("check", "--output", "json=report.out", preexec_fn=limited(resource.RLIMIT_FSIZE, 4096))
        self.assertIn("cannot write report.out", message)
        self.assertEqual(self.read("report.out"), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.csv", "report.out"])

    def test_ctrl_c_while_a_report_is_written_leaves_it_whole(self):
        self.write("a.csv", many_mismatches(20_000))
        self.write("out/report", "{}")
        process = self.start("check", "a.csv", "--output", "json=out/report", "--format", "json")
        # Nothing reads its standard output, so it cannot finish before the signal.
        while process.poll() is None and os.listdir(self.folder / "out") == ["report"]:
            if (self.folder / "out/report").stat().st_size > 2:
                break
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGINT)
        self.assertEqual(os.listdir(self.folder / "out"), ["report"])
        self.assertEqual(len(json.loads(self.read("out/report"))["findings"]), 20_000)

    def test_a_file_that_changes_while_it_is_read(self):
        os.mkfifo(self.folder / "z.csv")
        for size in (0, 4 * MIB):
            path = self.write("a.csv", many_mismatches(20_000))
            process = self.start("check", "a.csv", "z.csv", "--threads", "1", "--output", "json=report.out")
            with self.open_once_it_is_read("z.csv") as pipe:
                os.truncate(path, size)
                pipe.write(CLEAN)
            output, message = process.communicate(timeout=TIMEOUT)
            self.assertEqual((process.returncode, output), (2, b""))
            self.assertIn(b"while it was being read", message)
            self.assertFalse((self.folder / "report.out").exists())

    def test_a_named_pipe_is_read_if_something_writes_to_it(self):
        os.mkfifo(self.folder / "a.csv")
        self.assertIn("nothing writes to", self.refusal("check", "a.csv"))
        process = self.start("check", "a.csv")
        with self.open_once_it_is_read("a.csv") as pipe:
            pipe.write(MISMATCH)
        self.assertIn(b"error[unit-mismatch]", process.communicate(timeout=TIMEOUT)[0])

    def test_a_link_to_itself_and_a_device(self):
        (self.folder / "a.csv").symlink_to("a.csv")
        self.assertRegex(self.refusal("check", "a.csv"), "a.csv: .*symbolic links")
        self.assertIn("device", self.refusal("check", "/dev/zero"))

    def test_an_unreadable_file_or_folder(self):
        self.write("data/a.csv", CLEAN)
        self.write("data/inner/b.csv", HEADER)
        # Root can read anything, so the run is another user's, who needs a copy of the program within reach.
        options = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        program = shutil.copy(BINARY, self.folder)
        self.folder.chmod(0o755)
        for name in ("data/a.csv", "data/inner"):
            (self.folder / name).chmod(0)
            done = self.program(program, "check", "data", **options)
            (self.folder / name).chmod(0o755)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertRegex(done.stderr, f"{name}/?: Permission denied")

    def test_a_slow_run_shows_progress_on_a_terminal_and_erases_it(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        process = self.start("check", "-", stdin=subprocess.PIPE, stderr=theirs)
        self.assertTrue(select.select([ours], [], [], TIMEOUT)[0])
        self.assertIn(b"no findings", process.communicate(CLEAN.encode(), TIMEOUT)[0])
        shown = b""
        while select.select([ours], [], [], 0.5)[0]:
            shown += os.read(ours, 65536)
        self.assertRegex(shown, rb"\d\.\d s  \w+.*\r\x1b\[K\Z")


if __name__ == "__main__":
    unittest.main()
