"""Small made-up tables, and ways to write rows in each format."""

import csv
import html
import io
import json
from collections.abc import Callable

Rows = list[list[str]]

HEADER = "model,hardware,2nd latency (ms),2nd tok/s,source\n"
CLEAN = HEADER + "Aster 1B,Kestrel,12.5,80.0,https://example.org/1\n"
MISMATCH = CLEAN + "Aster 8B,Kestrel,11.3,58.8,https://example.org/2\n"
CONTRADICTION = CLEAN + "Aster 1B,Kestrel,20.0,50.0,https://example.org/2\n"


def many_mismatches(count: int) -> str:
    """A table with this many unit-mismatch errors, and as many sound rows."""
    return HEADER + "".join(
        f"Aster {n}B,Kestrel,{10 + n % 90}.0,{1000 / (10 + n % 90) * (1.5 if n % 2 else 1):.1f},https://example.org/{n}\n"
        for n in range(2 * count)
    )


def as_csv(rows: Rows, delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_objects(rows: Rows) -> list[str]:
    """Numbers keep their printed digits."""

    def value(cell: str) -> str:
        return cell if cell.lstrip("-").replace(".", "", 1).isdigit() else json.dumps(cell)

    return [
        "{" + ", ".join(f"{json.dumps(key)}: {value(cell)}" for key, cell in zip(rows[0], row, strict=True)) + "}"
        for row in rows[1:]
    ]


def as_markdown(rows: Rows) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def as_html(rows: Rows) -> str:
    def line(row: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>\n"

    return "<table>\n" + line(rows[0], "th") + "".join(line(row, "td") for row in rows[1:]) + "</table>\n"


WRITERS: dict[str, Callable[[Rows], str]] = {
    "csv": as_csv,
    "tsv": lambda rows: as_csv(rows, "\t"),
    "json": lambda rows: "[" + ",\n".join(as_objects(rows)) + "]\n",
    "jsonl": lambda rows: "\n".join(as_objects(rows)) + "\n",
    "md": as_markdown,
    "html": as_html,
}
