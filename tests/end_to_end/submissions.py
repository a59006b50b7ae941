"""Made-up collections of results, with no field that benchlint knows, for the tests of expectations."""

import json
from random import Random

from changes import Repository
from harness import Json

RIGS = ["Kestrel Mark", "Osprey Prime", "Merlin Duo"]


def submission(number: int) -> Json:
    random = Random(number)
    return {
        "id": f"{random.getrandbits(48):012x}",
        "submitted": f"2026-03-{number % 28 + 1:02}",
        "host": {"rig": RIGS[number % 3], "os": ["linux", "macos"][number % 2]},
        "rounds": [
            {
                "puzzle": puzzle,
                "avgFlux": round(random.uniform(20, 90), 3),
                "wobble": round(random.uniform(200, 900), 2),
            }
            for puzzle in ("maze", "tower")
        ],
    }


def as_json(record: object) -> str:
    return json.dumps(record, indent=2) + "\n"


def row(number: int) -> dict[str, str]:
    random = Random(number)
    return {
        "entrant": f"team {number}",
        "rig": RIGS[number % 3],
        "flux": f"{random.uniform(20, 90):.3f}",
        "wobble": f"{random.uniform(200, 900):.2f}",
        "submitted": f"2026-03-{number % 28 + 1:02}",
    }


def table(rows: list[dict[str, str]], extension: str) -> str:
    """The same rows as CSV, a page, JSON Lines or a YAML list."""

    def literal(key: str, text: str) -> str:
        return text if text.replace(".", "", 1).isdigit() and key != "entrant" else json.dumps(text)

    if extension == "jsonl":
        return "".join("{" + ", ".join(f'"{k}": {literal(k, v)}' for k, v in one.items()) + "}\n" for one in rows)
    if extension == "yaml":
        return "".join("- " + "  ".join(f"{k}: {v}\n" for k, v in one.items()) for one in rows)
    lines = [list(rows[0]), *(list(one.values()) for one in rows)]
    if extension == "csv":
        return "".join(",".join(line) + "\n" for line in lines)
    lines.insert(1, ["---"] * len(lines[0]))
    return "".join("| " + " | ".join(line) + " |\n" for line in lines)


def alarms(report: Json) -> list[tuple[str, str]]:
    return [(finding["severity"], finding["rule"]) for finding in report["findings"] if finding["severity"] != "note"]


class Submissions(Repository):
    def fill(self, count: int = 12, folder: str = "runs") -> None:
        for number in range(count):
            self.write(f"{folder}/{number:02}.json", as_json(submission(number)))

    def submit(self, text: str, name: str = "runs/new.json") -> Json:
        self.write(name, text)
        self.git("add", "--all")
        return self.check("--staged")

    def pointed_at(self, finding: Json) -> str:
        line: str = self.read(finding["path"]).splitlines()[finding["line"] - 1]
        return line[finding["column"] - 1 : finding["end_column"] - 1]
