"""`benchlint server`, from a client of our own and from a real Neovim."""

import json
import re
import shutil
import subprocess
import unittest

from editor import Editor, span
from harness import BINARY, ROOT, Sandbox
from samples import CLEAN, HEADER, MISMATCH, many_mismatches

WITH_EMOJI = CLEAN + "Aster 8B 🚀é,Kestrel,11.3,58.8,https://example.org/2\n"
SLOWER = HEADER + "Aster 1B,Kestrel,20.0,50.0,https://example.org/2\n"
VERDICTS = "benchlint.verdicts.jsonl"


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


class Session(Sandbox):
    def start(self, root=True, **capabilities):
        self.editor = Editor(BINARY)
        self.addCleanup(self.editor.close)
        return self.editor.initialize(self.folder if root else None, **capabilities)

    def setUp(self):
        super().setUp()
        self.table = self.write("a b é.csv", CLEAN)
        self.start()

    def ask(self, method, path, **params):
        return self.editor.request(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, **params)["result"]

    def actions(self, path, where):
        return self.ask("codeAction", path, range=where, context={"diagnostics": []})

    def execute(self, *arguments):
        return self.editor.request("workspace/executeCommand", command="benchlint.accept", arguments=arguments)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}


class Diagnostics(Session):
    def test_the_unsaved_buffer_is_checked_against_the_other_files(self):
        other = self.write("b.csv", CLEAN.replace("1B", "2B").replace("12.5,80.0", "25.0,40.0"))
        self.assertEqual(self.editor.open(other, self.read("b.csv")), [])
        (found,) = self.editor.change(other, text=SLOWER)
        self.assertEqual((found["code"], found["severity"]), ("contradiction", 2))
        self.assertIn(self.table.as_uri(), [place["location"]["uri"] for place in found["relatedInformation"]])
        self.editor.send(method="textDocument/didClose", params={"textDocument": {"uri": other.as_uri()}})
        self.assertEqual(self.editor.next_diagnostics(other), [])

    def test_positions_are_in_the_encoding_that_was_agreed(self):
        for offered, agreed, start in ([], "utf-16", 26), (["x", "utf-8"], "utf-8", 29), (["utf-32"], "utf-32", 25):
            with self.subTest(agreed):
                self.assertEqual(self.start(general={"positionEncodings": offered})["positionEncoding"], agreed)
                (found,) = self.editor.open(self.table, WITH_EMOJI.replace("\n", "\r\n"))
                self.assertEqual(found["range"], span(2, start, start + 4))
                self.assertEqual(self.editor.change(self.table, range=found["range"], text="88.5"), [])

    def test_a_byte_order_mark_counts_on_the_first_line(self):
        path = self.folder / "b.json"
        text = '\ufeff[{"model": "Aster 8B", "2nd latency (ms)": 11.3, "2nd tok/s": 58.8, "hardware": "Wren"}]'
        for encoding, start in ("utf-16", text.index("58.8")), ("utf-8", text.encode().index(b"58.8")):
            self.start(general={"positionEncodings": [encoding]})
            (found,) = [each for each in self.editor.open(path, text) if each["code"] == "unit-mismatch"]
            self.assertEqual(found["range"], span(0, start, start + 4))
            self.assertEqual(self.ask("hover", path, position=span(0, start + 3, 0)["start"])["range"], found["range"])
            self.assertNotIn("unit-mismatch", codes(self.editor.change(path, range=found["range"], text="88.5")))

    def test_an_address_may_name_this_host(self):
        uri = self.table.as_uri().replace("file://", "file://localhost")
        self.editor.send(method="textDocument/didOpen", params={"textDocument": {"uri": uri, "text": MISMATCH}})
        self.editor.wait_for(lambda _: uri in self.editor.published)
        self.assertEqual(codes(self.editor.published[uri]), ["unit-mismatch"])

    def test_it_checks_again_only_for_files_that_matter(self):
        self.write(".gitignore", "build/\n")
        self.editor.open(self.table, CLEAN.replace("https://example.org/1", "logs/run.out"))
        for name, text, matters in [
            ("main.o", "", False),
            ("build/a.csv", SLOWER, False),
            ("new/b.csv", SLOWER, True),
            ("logs/run.out", "80.0 tok/s", True),
            (".gitignore", "", True),
        ]:
            self.editor.published.clear()
            changes = [{"uri": self.write(name, text).as_uri()}]
            self.editor.send(method="workspace/didChangeWatchedFiles", params={"changes": changes})
            self.ask("hover", self.table, position={"line": 0, "character": 0})
            self.assertEqual(bool(self.editor.published), matters, name)

    def test_a_file_that_was_never_saved_is_checked(self):
        self.assertEqual(codes(self.editor.open(self.folder / "new/c.csv", SLOWER)), ["contradiction"])

    def test_with_no_workspace_the_folder_is_not_searched(self):
        self.start(root=False)
        self.assertEqual(self.editor.open(self.write("b.csv", SLOWER), SLOWER), [])
        self.assertEqual(codes(self.editor.change(self.folder / "b.csv", text=MISMATCH)), ["unit-mismatch"])

    def test_each_file_takes_its_nearest_config(self):
        self.write("quiet/benchlint.toml", '[rules]\nunit-mismatch = "off"\n')
        self.assertEqual(self.editor.open(self.write("quiet/a.csv", CLEAN), MISMATCH), [])
        self.assertIn("unit-mismatch", codes(self.editor.open(self.table, MISMATCH)))

    def test_it_follows_the_config_and_the_verdicts_on_disk(self):
        self.write(self.table.name, MISMATCH)
        self.assertEqual(self.editor.open(self.table, MISMATCH)[0]["severity"], 1)
        self.write("next", '[rules]\nunit-mismatch = "warning"\n').rename(self.folder / "benchlint.toml")
        self.assertEqual(self.editor.next_diagnostics(self.table)[0]["severity"], 2)
        self.benchlint("triage", "defer", "--all", expect=0)
        self.assertEqual(self.editor.next_diagnostics(self.table)[0]["severity"], 4)

    def test_it_follows_other_files_when_the_editor_reports_them(self):
        other = self.folder / "b.csv"
        self.assertEqual(codes(self.editor.open(other, SLOWER)), ["contradiction"])
        self.table.unlink()
        self.editor.send(method="workspace/didChangeWatchedFiles", params={"changes": [{"uri": self.table.as_uri()}]})
        self.assertEqual(self.editor.next_diagnostics(other), [])

    def test_a_half_typed_config_is_marked_and_the_tables_say_that_they_are_unchecked(self):
        config = self.folder / "benchlint.toml"
        self.editor.open(self.table, MISMATCH)
        (found,) = self.editor.open(config, '[rules]\nunit-mismach = "off"\n')
        self.assertEqual((found["range"]["start"]["line"], found["severity"]), (1, 1))
        self.assertEqual(found["message"], 'unknown rule "unit-mismach"; did you mean "unit-mismatch"?')
        self.assertIn("nothing was checked", self.editor.published[self.table.as_uri()][0]["message"])
        self.assertEqual(self.editor.change(config, text="[rules]\n"), [])
        self.assertEqual(codes(self.editor.published[self.table.as_uri()]), ["unit-mismatch"])

    def test_a_table_is_typed_letter_by_letter_and_nothing_is_written(self):
        before = self.files()
        for name, text in {
            "b.json": '[{"model": "Aster 8B", "2nd latency (ms)": 11.3, "2nd tok/s": 58.8}]',
            "c.md": "|model|2nd latency (ms)|2nd tok/s|\n|-|-|-|\n|Aster 9B|11.4|57.1|\n",
        }.items():
            self.editor.open(self.folder / name, "")
            for letter in text:
                found = self.editor.change(self.folder / name, range=span(99, 0, 0), text=letter)
            self.assertIn("unit-mismatch", codes(found))
            self.editor.send(
                method="textDocument/didClose", params={"textDocument": {"uri": (self.folder / name).as_uri()}}
            )
        self.assertEqual(self.files(), before)

    def test_a_flood_is_cut_and_says_so(self):
        found = self.editor.open(self.table, many_mismatches(1100))
        self.assertEqual(len(found), 1001)
        self.assertIn("only the worst 1,000", found[-1]["message"])


class Actions(Session):
    def test_a_fix_is_an_edit_for_the_editor_to_make(self):
        (found,) = self.editor.open(self.table, WITH_EMOJI)
        for where in found["range"], span(2, 0, 0):
            fix, _ = self.actions(self.table, where)
            self.assertEqual(
                fix["edit"]["changes"], {self.table.as_uri(): [{"range": found["range"], "newText": "88.5"}]}
            )
        self.assertEqual(self.actions(self.table, span(1, 0, 0)), [])
        self.assertEqual(self.files(), {self.table.name: CLEAN.encode()})

    def test_an_editor_that_takes_no_literals_gets_commands(self):
        for applies, commands in (False, ["benchlint.accept"]), (True, ["benchlint.fix", "benchlint.accept"]):
            self.assertIs(self.start(textDocument={}, workspace={"applyEdit": applies})["codeActionProvider"], True)
            (found,) = self.editor.open(self.table, MISMATCH)
            actions = self.actions(self.table, found["range"])
            self.assertEqual([action["command"] for action in actions], commands)
        self.editor.send(id="run", method="workspace/executeCommand", params=actions[0])
        edit = self.editor.wait_for(lambda message: message.get("method") == "workspace/applyEdit")["params"]["edit"]
        self.assertEqual(edit["changes"], {self.table.as_uri(): [{"range": found["range"], "newText": "88.5"}]})

    def test_accepting_needs_a_reason_and_holds_for_check(self):
        (found,) = self.editor.open(self.table, MISMATCH)
        (fingerprint,) = self.actions(self.table, found["range"])[-1]["command"]["arguments"]
        for wrong in [fingerprint, " "], ["0000000000000000", "why"], []:
            self.assertEqual(self.execute(*wrong)["error"]["code"], -32602)
        self.assertNotIn(VERDICTS, self.files())
        self.execute(fingerprint[:8], "two <b>coolers</b>")
        self.assertEqual(self.editor.next_diagnostics(self.table), [])
        self.assertEqual(json.loads(self.read(VERDICTS))["reason"], "two <b>coolers</b>")
        self.write(self.table.name, MISMATCH)
        self.assertEqual(self.check(expect=0)["summary"]["suppressed"], 1)

    def test_with_no_reason_the_user_is_offered_some_and_may_decline(self):
        (found,) = self.editor.open(self.table, MISMATCH)
        command = self.actions(self.table, found["range"])[-1]["command"]
        for is_chosen in False, True:
            self.assertNotIn(VERDICTS, self.files())
            self.editor.send(id="run", method="workspace/executeCommand", params=command)
            question = self.editor.wait_for(lambda message: message.get("method") == "window/showMessageRequest")
            choice = question["params"]["actions"][0]
            self.editor.send(id=question["id"], result=choice if is_chosen else None)
            self.ask("hover", self.table, position={"line": 0, "character": 0})
        self.assertEqual(json.loads(self.read(VERDICTS))["reason"], choice["title"])

    def test_a_hover_says_how_the_cell_was_understood(self):
        self.editor.open(self.table, "model,ttft (s),tok/s\n🚀 1B,0.66,OOM\n")

        def hover(line, character):
            return self.ask("hover", self.table, position={"line": line, "character": character})

        cell = hover(1, 7)
        self.assertEqual((cell["range"], cell["contents"]["kind"]), (span(1, 6, 10), "plaintext"))
        self.assertRegex(cell["contents"]["value"], r"ttft_ms.*converted from s to ms.*\n.*660 ms.* 655 to 665")
        self.assertIn("a reason for no result", hover(1, 12)["contents"]["value"])
        self.assertIn("decode_tps", hover(0, 16)["contents"]["value"])
        self.assertIsNone(hover(9, 0))

    def test_a_hover_gives_the_basis_and_the_reason(self):
        page = self.folder / "a.md"
        self.editor.open(page, "# Prefill\n\n| Model | tok/s | speed |\n|---|---|---|\n| Aster 8B | 1000.3 | 7.5 |\n")
        for character, reading in [
            (3, r"model.*: configuration; stated"),
            (14, r'prefill_tps.*; (stated|inferred) .*the heading "Prefill"'),
            (23, r"measurement; inferred"),
        ]:
            hover = self.ask("hover", page, position={"line": 4, "character": character})
            self.assertRegex(hover["contents"]["value"], reading)


class Protocol(Session):
    def refusal_code(self):
        return self.editor.wait_for(lambda message: "error" in message)["error"]["code"]

    def test_a_malformed_message_gets_its_error_and_the_server_goes_on(self):
        for body, code in {
            b"{": -32700,
            b"\xff\x00": -32700,
            b"[" * 100_000: -32700,
            b"[]": -32600,
            b'{"id": 7}': -32600,
            b'{"id": {}, "method": "shutdown"}': -32600,
            b'{"id": 7, "method": "nothing"}': -32601,
            b'{"id": 7, "method": "initialize"}': -32600,
            b'{"id": 7, "method": "textDocument/hover", "params": 3}': -32602,
        }.items():
            with self.subTest(body[:60]):
                self.editor.send_body(body)
                self.assertEqual(self.refusal_code(), code)
        for frame in b"hello\r\n\r\n", b"Content-Length: -1\r\n\r\n{}", b"Content-Length: 99999999999999999999\r\n\r\n":
            self.editor.send_bytes(frame)
            self.assertEqual(self.refusal_code(), -32700)
        self.editor.send(method="textDocument/didOpen", params={"textDocument": {"uri": 5, "text": ""}})
        shown = self.editor.wait_for(lambda message: message.get("method") == "window/showMessage")
        self.assertIn('"uri" must be a string', shown["params"]["message"])
        self.editor.send(method="textDocument/didOpen", params={"textDocument": {"uri": "untitled:1", "text": ""}})
        self.assertEqual(codes(self.editor.open(self.table, MISMATCH)), ["unit-mismatch"])

    def test_it_ends_with_the_editors_process(self):
        for is_flag in True, False:
            with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as owner:
                editor = Editor(BINARY, *([f"--clientProcessId={owner.pid}"] if is_flag else []))
                self.addCleanup(editor.close)
                editor.request("initialize", processId=None if is_flag else owner.pid, capabilities={})
            self.assertEqual(editor.process.wait(60), 1)

    def test_its_life_from_start_to_exit(self):
        self.assertIsNone(self.editor.request("shutdown")["result"])
        self.assertEqual(self.editor.request("textDocument/hover")["error"]["code"], -32600)
        self.editor.send(method="exit")
        self.assertEqual(self.editor.process.wait(60), 0)
        early = Editor(BINARY)
        self.assertEqual(early.request("shutdown")["error"]["code"], -32002)
        self.assertEqual(early.close(), 1)


@unittest.skipUnless(shutil.which("nvim"), "needs nvim")
class Neovim(Sandbox):
    def test_the_documented_set_up_marks_fixes_and_accepts(self):
        self.commit()
        self.write("a.csv", CLEAN)
        (set_up,) = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(encoding="utf-8"), re.DOTALL)
        self.write("init.lua", set_up.replace("{ 'benchlint', 'server' }", f"{{ {json.dumps(BINARY)}, 'server' }}"))
        script = str(ROOT / "tests/end_to_end/neovim.lua")
        home = {f"XDG_{kind}_HOME": str(self.folder / ".git/home") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        done = self.program("nvim", "--headless", "-n", "-u", "init.lua", "-l", script, env=home)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout), {"code": "unit-mismatch", "line": 2, "marked": "58.8"})
        self.assertEqual(self.read("a.csv"), WITH_EMOJI.replace("58.8", "88.5"))
        self.assertEqual(json.loads(self.read(VERDICTS))["reason"], "typed in Neovim")


if __name__ == "__main__":
    unittest.main()
