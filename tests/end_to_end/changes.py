"""A small repository of benchmark data, for the tests of --since, --staged and what is built on them."""

from harness import Json, Sandbox

HEADER = "id,model,hardware,tok/s,ms/token,source,notes\n"


def row(key: str, model: str, rate: float | str, latency: float | str | None = None, **cells: str) -> str:
    """A row that is sound, unless a latency or a source spoils it."""
    latency = f"{1000 / float(rate):.2f}" if latency is None else latency
    source = cells.get("source", f"https://bench.example.org/runs/{key}")
    return f"{key},{model},Kestrel,{rate},{latency},{source},{cells.get('notes', '')}\n"


SOUND = [row("r1", "Aster 1B", 210.4), row("r2", "Aster 3B", 96.8), row("r3", "Aster 8B", 41.3)]
OLD_FAULT = row("r4", "Birch 7B", 58.8, 11.3)
GOOD = row("n1", "Cedar 2B", 131.7)
BAD = row("n2", "Cedar 9B", 33.1, 77.7)


def places(report: Json) -> list[tuple[str, str, int]]:
    return [(finding["rule"], finding["path"], finding["line"]) for finding in report["findings"]]


class Repository(Sandbox):
    def table(self, *rows: str, name: str = "a.csv") -> None:
        self.write(name, HEADER + "".join(rows))

    def publish(self, *rows: str, name: str = "a.csv") -> None:
        self.table(*rows, name=name)
        self.commit()

    def change(self, *words: str, cwd: str = "") -> Json:
        """The report on the work tree's change, on which --since HEAD and --staged must agree."""
        since = self.check("--since", "HEAD", *words, cwd=cwd)
        self.git("add", "--all")
        self.assertEqual(self.check("--staged", *words, cwd=cwd), since)
        return since
