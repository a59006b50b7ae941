"""The faults that the evaluation plants. Each gives the edits for one row, or None where it cannot apply."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from tables import Cell, Row, Table

RATE = "decode_tps"


@dataclass(frozen=True)
class Edit:
    field: str
    cell: Cell
    text: str


Fault = Callable[[Table, Row, random.Random], list[Edit] | None]


def shifted(field: str, cell: Cell, places: int) -> Edit:
    return Edit(field, cell, f"{Decimal(cell.text).scaleb(places):f}")


def rewritten(field: str, cell: Cell, value: float) -> Edit:
    return Edit(field, cell, f"{value:.{max(cell.decimals, 2 if value < 10 else 0)}f}")


def slipped_decimal_point(table: Table, row: Row, rng: random.Random) -> list[Edit] | None:
    cells = list(table.cells(row).items())
    return [shifted(*rng.choice(cells), rng.choice((-1, 1)))] if cells else None


def seconds_for_milliseconds(table: Table, row: Row, rng: random.Random) -> list[Edit] | None:
    cells = [item for item in table.cells(row).items() if item[0].endswith("_ms")]
    return [shifted(*rng.choice(cells), -3)] if cells else None


def latency_stored_as_rate(table: Table, row: Row, _: random.Random) -> list[Edit] | None:
    cell = table.cells(row).get(RATE)
    return [rewritten(RATE, cell, 1000 / float(cell.text))] if cell else None


def threefold_decode_rate(table: Table, row: Row, rng: random.Random) -> list[Edit] | None:
    cell = table.cells(row).get(RATE)
    return [rewritten(RATE, cell, float(cell.text) * rng.choice((3, 1 / 3)))] if cell else None


def swapped_digits(table: Table, row: Row, rng: random.Random) -> list[Edit] | None:
    """Two neighbours among the first four significant digits."""
    edits = []
    for field, cell in table.cells(row).items():
        text = cell.text
        places = [at for at, digit in enumerate(text) if digit.isdigit() and float(text[: at + 1]) > 0][:4]
        for left, right in zip(places, places[1:], strict=False):
            digits = list(text)
            digits[left], digits[right] = text[right], text[left]
            if text[left] != text[right] and (left > 0 or digits[0] != "0"):
                edits.append(Edit(field, cell, "".join(digits)))
    return [rng.choice(edits)] if edits else None


def swapped_columns(table: Table, row: Row, rng: random.Random) -> list[Edit] | None:
    cells = list(table.cells(row).items())
    if len(cells) < 2:
        return None
    (one, left), (other, right) = rng.sample(cells, 2)
    return [Edit(one, left, right.text), Edit(other, right, left.text)]


def copied_row(table: Table, row: Row, rng: random.Random) -> list[Edit] | None:
    """The row takes all the measurements of another configuration."""
    cells = table.cells(row)
    for other in rng.sample(table.rows, min(len(table.rows), 50)):
        theirs = table.cells(other)
        if cells and theirs.keys() == cells.keys() and other.configuration() != row.configuration():
            return [Edit(field, cell, theirs[field].text) for field, cell in cells.items()]
    return None


def wrong_hardware(table: Table, row: Row, rng: random.Random) -> list[Edit] | None:
    """The row takes other hardware of its file."""
    own = row.fields.get("hardware", "")
    others = sorted({str(each.fields.get("hardware", own)) for each in table.rows} - {own})
    lines = [line for line in row.lines if own in table.lines[line - 1]]
    if not (own and others and lines):
        return None
    return [Edit("hardware", Cell(lines[0], table.lines[lines[0] - 1].index(own), own), rng.choice(others))]


FAULTS: dict[str, Fault] = {
    "Slipped decimal point": slipped_decimal_point,
    "Seconds for milliseconds": seconds_for_milliseconds,
    "Latency stored as rate": latency_stored_as_rate,
    "Swapped digits": swapped_digits,
    "Swapped columns": swapped_columns,
    "Copied row": copied_row,
    "Wrong hardware": wrong_hardware,
    "Threefold decode rate": threefold_decode_rate,
}
