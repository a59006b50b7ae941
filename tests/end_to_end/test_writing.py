"""Writing verdicts and fixes through a kill, a full disk, a second writer and a file that changes."""

import fcntl
import os
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import BINARY, ENVIRONMENT, TIMEOUT
from triage_samples import VERDICTS, TriageSandbox, bad_dates, misspelt_dates


def room_for(size):
    """To a writer, a limit on the size of files is a disk that fills up."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Writing(TriageSandbox):
    def start(self, *words):
        process = subprocess.Popen(
            [BINARY, *words], cwd=self.folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def snapshot(self, name):
        status = (self.folder / name).stat()
        return sorted(os.listdir(self.folder)), status.st_size, status.st_mtime_ns

    def contents_after_kills(self, name, *words):
        """Kills each run a little longer after its first mark on the folder, and gives what that left of a file."""
        old = self.read(name)
        contents = []
        killed = 0
        # On a busy machine a run may end before the kill lands, so it goes on until some have.
        for attempt, delay in enumerate([0.005, 0.002, 0.001, 0.0005, 0.0002] + [0] * 200):
            if attempt >= 8 and killed >= 3:
                break
            self.write(name, old)
            before = self.snapshot(name)
            process = self.start(*words)
            while process.poll() is None and self.snapshot(name) == before:
                pass
            time.sleep(delay)
            process.kill()
            killed += process.wait() == -signal.SIGKILL
            contents.append(self.read(name))
        self.assertGreater(killed, 0)
        self.write(name, old)
        return contents

    def test_a_kill_leaves_the_old_data_or_the_new(self):
        old = misspelt_dates(600)
        self.write("a.csv", old)
        for content in self.contents_after_kills("a.csv", "check", "--fix"):
            self.assertTrue(content in (old, old.replace("2026/03/02", "2026-03-02")), "the file is half written")
        self.assertEqual(self.check("--fix")["summary"]["records"], 1200)

    def test_a_kill_leaves_the_old_verdicts_or_the_new_and_no_lock(self):
        self.write("a.csv", bad_dates(600))
        self.triage("defer", "--all")
        for content in self.contents_after_kills(VERDICTS, "triage", "confirm", "--all"):
            self.assertIn((content.count('"deferred"'), content.count('"confirmed"')), [(600, 0), (0, 600)])
            self.assertTrue(content.endswith("}\n"))
        self.triage("confirm", "--all")
        self.assertEqual(set(self.standings()), {("invalid-date", "confirmed")})

    def test_a_full_disk_is_exit_2_and_leaves_the_old_file_whole(self):
        self.write("a.csv", misspelt_dates(20))
        self.triage("defer", "--all")
        old = {name: self.read(name) for name in ("a.csv", VERDICTS)}
        for name, words in [("a.csv", ["check", "--fix"]), (VERDICTS, ["triage", "confirm", "--all"])]:
            self.assertIn(f"cannot write {name}", self.refusal(*words, preexec_fn=room_for(1000)))
            self.assertEqual({name: self.read(name) for name in os.listdir(self.folder)}, old)

    def test_writers_at_once_lose_no_verdict(self):
        self.write("a.csv", bad_dates(12))
        ids = sorted(finding["fingerprint"] for finding in self.check()["findings"])
        # All have read the verdicts, and none has written.
        lock = self.lock_folder()
        writers = [self.start("triage", "confirm", one, "a.csv") for one in ids]
        self.await_waiting(writers)
        fcntl.flock(lock, fcntl.LOCK_UN)
        self.assertEqual([writer.wait(TIMEOUT) for writer in writers], [0] * 12)
        self.assertEqual([verdict["fingerprint"] for verdict in self.verdicts()], ids)

    def test_a_file_that_changed_since_it_was_read_is_not_fixed(self):
        self.write("a.csv", misspelt_dates(2))
        lock = self.lock_folder()
        fixer = self.start("check", "--fix", "a.csv")
        self.await_waiting([fixer])
        edited = misspelt_dates(2).replace("Aster 1B", "Aster 7B")
        self.write("a.csv", edited)
        fcntl.flock(lock, fcntl.LOCK_UN)
        self.assertEqual(fixer.wait(TIMEOUT), 2)
        self.assertIn(b"a.csv changed after it was read", fixer.stderr.read())
        self.assertEqual(self.read("a.csv"), edited)

    def lock_folder(self):
        descriptor = os.open(self.folder, os.O_RDONLY)
        self.addCleanup(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        return descriptor

    def await_waiting(self, processes):
        """Until each has opened the folder to lock it."""

        def has_folder_open(process):
            try:
                return self.folder in [link.readlink() for link in Path(f"/proc/{process.pid}/fd").iterdir()]
            except OSError:
                return False

        deadline = time.monotonic() + TIMEOUT
        for process in processes:
            while not has_folder_open(process):
                self.assertIsNone(process.poll(), "it did not wait for the lock")
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.005)


if __name__ == "__main__":
    unittest.main()
