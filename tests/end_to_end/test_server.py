"""The page's server, as the page and as a stranger would call it. tests/page drives the page itself."""

import http.client
import json
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit

from harness import BINARY, ENVIRONMENT, TIMEOUT
from triage_samples import FAULTY, VERDICTS, TriageSandbox


def listeners_on(port):
    """The local addresses of the sockets that listen on a port, as the kernel lists them."""
    tables = [path for path in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if path.exists()]
    sockets = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return [words[1][:-5] for words in sockets if words[1].endswith(f":{port:04X}") and words[3] == "0A"]


class Server(TriageSandbox):
    def setUp(self):
        super().setUp()
        self.write("a.csv", FAULTY)
        self.mismatch = self.id_of("unit-mismatch")
        self.process, self.address = self.serve()

    def serve(self, *words):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([BINARY, "triage", *words], cwd=self.folder, env=ENVIRONMENT, text=True, **pipes)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process, urlsplit(process.stdout.readline().strip())

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.address.port, timeout=TIMEOUT)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def call(self, route, expect=200, **members):
        status, text = self.request(self.address.path + route, json.dumps(members) if members else None)
        self.assertEqual(status, expect, text)
        return json.loads(text)

    def test_it_listens_on_loopback_only_and_ends_with_benchlint(self):
        self.assertEqual(listeners_on(self.address.port), ["0100007F"])
        self.process.send_signal(signal.SIGKILL)
        deadline = time.monotonic() + TIMEOUT
        while listeners_on(self.address.port):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_it_needs_its_own_token(self):
        other = self.serve()[1]
        self.assertRegex(self.address.path, "^/[0-9a-f]{32}/$")
        for path in ("/", "/queue", other.path, other.path + "queue", self.address.path[:-2] + "/queue"):
            self.assertEqual(self.request(path)[0], 403, path)
        self.assertIn("<title>benchlint</title>", self.request(self.address.path)[1])

    def test_it_checks_host_and_origin(self):
        own = self.address.netloc
        answer = json.dumps({"id": self.mismatch, "verdict": "deferred", "reason": ""})
        for headers in [
            {"Host": f"other.example:{self.address.port}"},
            {"Host": "127.0.0.1:1"},
            {"Origin": "http://other.example"},
            {"Origin": "null"},
            {"Origin": f"http://{own}.other.example"},
        ]:
            self.assertEqual(self.request(self.address.path + "queue", **headers)[0], 403, headers)
            self.assertEqual(self.request(self.address.path + "answer", answer, **headers)[0], 403, headers)
        self.assertFalse((self.folder / VERDICTS).exists())
        self.assertEqual(self.request(self.address.path + "answer", answer, Origin=f"http://{own}")[0], 200)

    def test_a_bad_request_is_refused_and_it_goes_on(self):
        self.assertEqual(self.request(self.address.path + "answer", "{\n")[0], 400)
        self.assertEqual(self.request(self.address.path + "a%20b%0A")[0], 404)
        self.assertIn("reason", self.call("answer", 409, id=self.mismatch, verdict="accepted", reason="")["error"])
        self.assertIn("gone", self.call("case/0", 409)["error"])
        self.assertEqual(len(self.call("queue")["items"]), 2)

    def test_the_page_and_the_command_line_lose_none_of_each_other_s_verdicts(self):
        self.triage("defer", "--rule", "invalid-date")
        step = self.call("answer", id=self.mismatch, verdict="confirmed", reason="")["step"]
        self.assertEqual(self.standings(), [("invalid-date", "deferred"), ("unit-mismatch", "confirmed")])
        self.assertTrue(self.call("outdated"))
        self.triage("accept", self.mismatch, "--reason", "looked again")
        self.assertIn("nothing is undone", self.call("undo", 409, step=step)["error"])
        self.assertEqual(self.standings(), [("invalid-date", "deferred")])

    def test_it_notices_a_new_file_and_not_its_own_answers(self):
        self.call("answer", id=self.mismatch, verdict="deferred", reason="")
        self.assertFalse(self.call("outdated"))
        self.assertEqual(self.call("queue")["items"][1]["verdict"]["verdict"], "deferred")
        self.write("more/b.csv", "model,hardware,tps\nAster 1B,Kestrel,90.5\n")
        self.assertTrue(self.call("outdated"))
        self.assertEqual(self.call("queue")["files"], ["a.csv", "more/b.csv"])

    def test_an_edited_file_is_neither_fixed_nor_restored(self):
        self.write("a.csv", FAULTY + "\n")
        self.assertIn("changed after it was read", self.call("fix", 409, id=self.mismatch)["error"])
        self.call("queue")
        step = self.call("fix", id=self.mismatch)["step"]
        edited = self.read("a.csv").replace("Aster 2B", "Aster 3B")
        self.write("a.csv", edited)
        self.assertIn("not undone", self.call("undo", 409, step=step)["error"])
        self.assertEqual(self.read("a.csv"), edited)

    def test_a_port_in_use(self):
        self.assertIn("cannot listen on port", self.refusal("triage", "--port", str(self.address.port)))

    def test_without_its_second_program_it_says_what_is_missing(self):
        done = self.program(shutil.copy(BINARY, self.folder), "triage", "a.csv")
        self.assertEqual(done.returncode, 2)
        self.assertIn("benchlint-http", done.stderr)


if __name__ == "__main__":
    unittest.main()
