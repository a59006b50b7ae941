"""A small client of the Language Server Protocol, for the tests and the benchmark of `benchlint server`."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
TIMEOUT = 60
LITERALS: Json = {"textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}}


class Editor:
    def __init__(self, binary: str, *flags: str) -> None:
        # The server must not depend on where it was started.
        command = [binary, "server", "--today", "2026-12-25", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd="/")
        self.inbox: queue.Queue[Json | None] = queue.Queue()
        self.published: dict[str, list[Json]] = {}
        self.last_id = 0
        self.reader = threading.Thread(target=self.read_messages)
        self.reader.start()

    def read_messages(self) -> None:
        output = self.process.stdout
        assert output
        while header := output.readline():
            output.readline()
            self.inbox.put(json.loads(output.read(int(header.split(b":")[1]))))
        self.inbox.put(None)

    def close(self) -> int:
        """Ends the server's input, and returns its exit code."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.close()
        code = self.process.wait(TIMEOUT)
        self.reader.join()
        self.process.stdout.close()
        return code

    def send_bytes(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body: bytes) -> None:
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send(self, **message: Any) -> None:
        self.send_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def wait_for(self, is_wanted: Callable[[Json], bool]) -> Json:
        while message := self.inbox.get(timeout=TIMEOUT):
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]["diagnostics"]
            if is_wanted(message):
                return message
        raise EOFError("the server ended")

    def request(self, method: str, **params: Any) -> Json:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.wait_for(lambda message: message.get("id") == self.last_id and "method" not in message)

    def initialize(self, root: Path | None, **capabilities: Any) -> Json:
        reply = self.request("initialize", rootUri=root and root.as_uri(), capabilities=LITERALS | capabilities)
        self.send(method="initialized", params={})
        offered: Json = reply["result"]["capabilities"]
        return offered

    def next_diagnostics(self, path: Path) -> list[Json]:
        self.wait_for(lambda message: message.get("params", {}).get("uri") == path.as_uri())
        return self.published[path.as_uri()]

    def open(self, path: Path, text: str) -> list[Json]:
        self.send(method="textDocument/didOpen", params={"textDocument": {"uri": path.as_uri(), "text": text}})
        return self.next_diagnostics(path)

    def change(self, path: Path, **change: Any) -> list[Json]:
        params = {"textDocument": {"uri": path.as_uri()}, "contentChanges": [change]}
        self.send(method="textDocument/didChange", params=params)
        return self.next_diagnostics(path)


def span(line: int, first: int, last: int) -> Json:
    return {"start": {"line": line, "character": first}, "end": {"line": line, "character": last}}
