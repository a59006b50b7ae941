"""The wheel in $BENCHLINT_WHEEL, installed as a user would. scripts/wheel builds one and runs these tests."""

import os
import re
import subprocess
import sys
import unittest
import urllib.request
import zipfile
from pathlib import Path

from changes import BAD, GOOD, SOUND, Repository
from harness import ROOT, current_pre_commit

WHEEL = os.environ.get("BENCHLINT_WHEEL", "")
GLIBC = re.compile(r"lib(c|m|dl|rt|pthread|resolv)\.so|.*ld-linux")
# Nothing may be downloaded.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


@unittest.skipUnless(WHEEL, "needs a wheel: scripts/wheel builds and tests one")
class Wheel(Repository):
    def succeed(self, *words, **options):
        done = self.program(*map(str, words), **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def install(self):
        prefix = self.folder / "my environment"
        self.succeed(sys.executable, "-m", "venv", prefix)
        self.succeed(prefix / "bin/python", "-m", "pip", "install", WHEEL, env=OFFLINE)
        return prefix

    def test_its_other_compiler_and_libraries_read_every_format_alike(self):
        env = {"BENCHLINT": str(self.install() / "bin/benchlint")}
        for suite in "cases", "command_line", "language_server", "released", "resaved_files":
            with self.subTest(suite):
                self.succeed(sys.executable, ROOT / f"tests/end_to_end/test_{suite}.py", env=env, timeout=900)

    def test_in_a_fresh_environment_it_checks_and_serves_with_nothing_but_glibc(self):
        self.table(*SOUND, BAD)
        prefix = self.install()

        for command in [prefix / "bin/benchlint"], [prefix / "bin/python", "-m", "benchlint"]:
            done = self.program(*map(str, command), "check", "a.csv", env={"PATH": ""})
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertIn("unit-mismatch", done.stdout)

        for program in prefix / "bin/benchlint", prefix / "bin/benchlint-http":
            libraries = re.findall(r"(\S+) => (.*)", self.succeed("ldd", program))
            self.assertIn("libstdc++.so.6", dict(libraries))
            outside = [name for name, path in libraries if not path.startswith(str(prefix))]
            self.assertEqual([name for name in outside if not GLIBC.match(name)], [])
            search = re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", self.succeed("readelf", "--dynamic", program))
            self.assertEqual(search, ["$ORIGIN/../lib/benchlint"])

        command = [prefix / "bin/benchlint", "triage", "a.csv"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(server.stdout.readline().decode().strip(), timeout=60) as page:
                    self.assertIn(b"<html", page.read())
            finally:
                server.terminate()

    def test_it_carries_the_notices_of_the_libraries_it_loads_and_of_those_compiled_in(self):
        with zipfile.ZipFile(WHEEL) as wheel:
            noticed = " ".join(
                {name.split("/licences/")[1].split("/")[0] for name in wheel.namelist() if "/licences/" in name}
            )
        for library in "stdcxx", "re2", "simdjson", "gumbo", "cli11", "hwy", "rapidjson", "httplib", "zlib":
            self.assertIn(library, noticed)

    @unittest.skipUnless(current_pre_commit(), "needs pre-commit 3.2")
    def test_pre_commit_refuses_a_bad_row_through_it(self):
        config = (ROOT / "packaging/pre-commit-config.yaml").read_text()
        self.write(".pre-commit-config.yaml", re.sub(r"https://\S+\.whl", Path(WHEEL).resolve().as_uri(), config))
        self.publish(*SOUND)
        # pre-commit builds an empty package of its own, here with virtualenv's setuptools. pip reads 0 as "no isolation".
        unisolated = {"VIRTUALENV_SETUPTOOLS": "bundle", "PIP_NO_BUILD_ISOLATION": "0"}
        env = OFFLINE | unisolated | {"PRE_COMMIT_HOME": str(self.folder / ".git/pre-commit")}
        self.succeed(current_pre_commit(), "install", env=env)
        self.table(*SOUND, BAD)
        done = self.program("git", "commit", "--all", "--message", "Add a bad row", env=env)
        self.assertEqual(done.returncode, 1)
        self.assertIn("unit-mismatch", done.stdout + done.stderr)
        self.table(*SOUND, GOOD)
        self.succeed("git", "commit", "--all", "--message", "Add a good row", env=env)


if __name__ == "__main__":
    unittest.main()
