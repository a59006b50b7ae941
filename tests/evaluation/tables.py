"""The public tables, as benchlint reads them, and where each number stands in them."""

import json
import math
import re
import subprocess
import tempfile
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Json = dict[str, Any]
SCHEMAS = Path(__file__).resolve().parents[2] / "schemas"
TODAY = "2026-12-25"
NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?![\d.]|[eE][-+]?\d)")
UNIT_SIZES = (1, 1e3, 1e-3, 1e-6, 1.048576, 1073.741824)
LONGEST_RECORD = 80


class Vocabulary:
    """What the built-in schemas declare."""

    def __init__(self) -> None:
        self.schemas = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in SCHEMAS.glob("*.toml")}
        parts = [part for schema in self.schemas.values() for part in (schema, schema.get("general", {}))]
        fields = [item for part in parts for item in part.get("fields", {}).items()]
        self.measurements = {name for name, field in fields if field.get("role") == "measurement"}
        self.statistics = tuple(f"{name}_" for name in self.measurements)
        self.provenance = {name for name, field in fields if field.get("role") == "provenance"}
        self.followers = {name: field["follows"] for name, field in fields if "follows" in field}
        self.known = {name for name, _ in fields}
        alongs = [trend["along"] for part in parts for trend in part.get("trend", [])]
        names = {name for name, field in fields if field.get("type") == "name"}
        self.axes = {axis for along in alongs for axis in ([along] if isinstance(along, str) else along)} - names

    def equations(self, name: str) -> list[set[str]]:
        """The fields that each equation of a schema, or of one that it extends, cannot do without."""
        schema = self.schemas[name]
        inherited = self.equations(schema["extends"]) if "extends" in schema else []
        optional = {field for field, entry in schema.get("fields", {}).items() if "default" in entry}
        return (inherited if schema.get("inherit_identities", True) else []) + [
            set(re.findall(r"\b[a-z]\w*\b(?!\()", identity["check"].replace("{}", field))) - optional
            for identity in schema.get("identity", [])
            for field in identity.get("each", [""])
            if " = " in identity["check"]
        ]


VOCABULARY = Vocabulary()


@dataclass(frozen=True)
class Cell:
    line: int
    start: int
    text: str

    @property
    def decimals(self) -> int:
        return len(self.text.partition(".")[2])

    @property
    def rounding(self) -> float:
        """Half of the last place, as a share of the value."""
        return float(max(0.5 * 10**-self.decimals / float(self.text), 1e-6))


@dataclass(frozen=True)
class Row:
    index: int
    lines: range
    table: int
    fields: Json

    def configuration(self, axis: str = "") -> str:
        """Without the axis. An unknown column counts as configuration unless it holds a fraction."""
        skipped = VOCABULARY.measurements | VOCABULARY.provenance | {axis, "row"}
        kept = {
            name: value
            for name, value in self.fields.items()
            if name not in skipped and VOCABULARY.followers.get(name) != axis
            if name in VOCABULARY.known
            or not (isinstance(value, float | list) or name.startswith(VOCABULARY.statistics))
        }
        return json.dumps(kept, sort_keys=True)

    def neighbourhoods(self, field: str) -> list[tuple[int, str, str, str]]:
        """Equal for the rows of a table that repeat a measurement, or that form a series of it."""
        axes = ["", *(axis for axis in VOCABULARY.axes if axis in self.fields)]
        return [(self.table, field, axis, self.configuration(axis)) for axis in axes]


class Table:
    """One file, checked on its own with no config."""

    def __init__(self, binary: str, path: Path) -> None:
        self.binary = binary
        self.name = path.name
        self.lines = path.read_bytes().decode(errors="surrogateescape").split("\n")

    def run(self, lines: list[str], *words: str, beside: dict[str, str] | None = None) -> str:
        with tempfile.TemporaryDirectory() as folder:
            files = {self.name: "\n".join(lines)} | (beside or {})
            for name, text in files.items():
                Path(folder, name).write_bytes(text.encode(errors="surrogateescape"))
            done = subprocess.run([self.binary, *words, *files], cwd=folder, capture_output=True, check=False)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"{self.name}: {done.stderr.decode()}")
        return done.stdout.decode()

    def report(self, lines: list[str], beside: dict[str, str] | None = None) -> Json:
        report: Json = json.loads(self.run(lines, "check", "--format", "json", "--today", TODAY, beside=beside))
        return report

    def records(self, lines: list[str]) -> list[str]:
        return [line for line in self.run(lines, "records").split("\n") if line]

    @cached_property
    def untouched(self) -> Json:
        return self.report(self.lines)

    @cached_property
    def rows(self) -> list[Row]:
        records = [json.loads(line) for line in self.records(self.lines)]
        starts = sorted({record["line"] for record in records})
        ends = dict(zip(starts, [*starts[1:], len(self.lines) + 1], strict=False))
        is_page = self.name.endswith((".md", ".txt"))
        rows: list[Row] = []
        for index, record in enumerate(records):
            line = record["line"]
            # In a page, a table ends where the rows stop following each other.
            table = rows[-1].table if rows and (not is_page or line - rows[-1].lines.start <= 1) else index
            rows.append(Row(index, range(line, min(ends[line], line + LONGEST_RECORD)), table, record["fields"]))
        return rows

    def cells(self, row: Row) -> dict[str, Cell]:
        """The positive measurements of a row that are written as plain decimals."""
        tokens = [Cell(line, m.start(), m[0]) for line in row.lines for m in NUMBER.finditer(self.lines[line - 1])]
        cells: dict[str, Cell] = {}
        for name, value in sorted(row.fields.items()):
            if name not in VOCABULARY.measurements or not isinstance(value, int | float) or value <= 0:
                continue
            matches = (
                token
                for size in UNIT_SIZES
                for token in tokens
                if math.isclose(float(token.text) * size, value) and token not in cells.values()
            )
            if cell := next(matches, None):
                cells[name] = cell
        return cells

    @cached_property
    def neighbours(self) -> Counter[tuple[int, str, str, str]]:
        fields = ((row, field) for row in self.rows for field in row.fields.keys() & VOCABULARY.measurements)
        return Counter(key for row, field in fields for key in row.neighbourhoods(field))

    def has_repeat_or_series(self, row: Row, field: str) -> bool:
        return any(self.neighbours[key] > 1 for key in row.neighbourhoods(field))

    @cached_property
    def settings(self) -> list[Json]:
        return [json.loads(row.configuration()) for row in self.rows]

    def is_in_grid(self, row: Row, field: str) -> bool:
        """Whether rows that differ from it in just two settings have the field in three quarters of 4 by 4 places."""
        own = self.settings[row.index]
        lines: dict[str, set[str]] = defaultdict(set)
        corners: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
        for other, theirs in zip(self.rows, self.settings, strict=True):
            names = tuple(name for name in sorted(own | theirs) if own.get(name) != theirs.get(name))
            if field in other.fields and len(names) == 1:
                lines[names[0]].add(str(theirs.get(names[0])))
            elif field in other.fields and len(names) == 2:
                corners[names].add(tuple(str(theirs.get(name)) for name in names))
        return any(
            min(len(lines[one]), len(lines[other])) >= 3
            and 4 * sum(a in lines[one] and b in lines[other] for a, b in places)
            >= 3 * len(lines[one]) * len(lines[other])
            for (one, other), places in corners.items()
        )

    def rounding_under_identity(self, row: Row, field: str) -> float | None:
        """The rounding of all the operands of the tightest equation that covers a cell; None if none does."""
        cells = self.cells(row)
        sums = [
            sum(cells[name].rounding for name in names if name in cells)
            for names in VOCABULARY.equations(self.untouched["files"][0]["schema"])
            if field in names and names <= row.fields.keys()
        ]
        return min(sums, default=None)


def tables_in(data: Path, binary: str) -> dict[str, Table]:
    """By path below the data folder: every text file that gives a record."""
    paths = sorted(path for path in data.glob("*/**/*") if path.is_file() and "specs" not in path.parts)
    paths = [path for path in paths if path.suffix not in (".xlsx", ".ods", ".parquet")]
    tables = {path.relative_to(data).as_posix(): Table(binary, path) for path in paths}
    return {name: table for name, table in tables.items() if table.rows}
