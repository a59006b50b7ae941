"""Tables and steps that the tests of verdicts, fixes and the page's server share."""

import json

from harness import Json, Sandbox

VERDICTS = "benchlint.verdicts.jsonl"
COLUMNS = "model,hardware,tps,ms per token,date,source\n"
SOUND = "Aster 2B,Kestrel,80.0,12.5,2026-03-01,https://example.org/1\n"
SWAPPED = "Aster 8B,Kestrel,58.8,11.3,2026-03-02,https://example.org/2\n"  # unit-mismatch: 88.5
NO_SUCH_DAY = "Aster 9B,Kestrel,20.0,50.0,2026-02-30,https://example.org/3\n"  # invalid-date
FAULTY = COLUMNS + SOUND + SWAPPED + NO_SUCH_DAY
# derived-mismatch: 2.50x
SPEED_UPS = """# Decode speed

| Model      | FP16 (tok/s) | INT4 (tok/s) | Speedup   |
|------------|--------------|--------------|-----------|
| Aster 8B   | 41.20        | 86.93        | 2.11x     |
| Birch 7B   | 44.80        | 101.70       | 2.27x     |
| Cedar 13B  | 23.60        | 59.00        | **2.05x** |
| Dogwood 3B | 92.40        | 170.02       | 1.84x     |
| Elm 30B    | 10.30        | 28.22        | 2.74x     |
"""
NO_SOURCES_WANTED = '[rules]\nmissing-source = "off"\n'


def repeats(*rates: float) -> str:
    """Runs of one configuration. A rate's source is the same wherever it stands."""
    rows = (f"Aster 8B,Kestrel,{rate},https://example.org/{rate}\n" for rate in rates)
    return "model,hardware,tps,source\n" + "".join(rows)


def bad_dates(count: int) -> str:
    """A table with this many findings, none of them folded."""
    rows = (f"Aster {n + 10}B,Kestrel,20.0,50.0,2026-02-30,https://example.org/x{n}\n" for n in range(count))
    return COLUMNS + SOUND + "".join(rows)


def misspelt_dates(count: int) -> str:
    """A table of twice this many rows, in which every other date has a safe fix."""
    dates = ["2026-03-01", "2026/03/02"] * count
    rows = (f"Aster {n + 1}B,Kestrel,20.0,50.0,{date},https://example.org/{n}\n" for n, date in enumerate(dates))
    return COLUMNS + "".join(rows)


class TriageSandbox(Sandbox):
    def triage(self, *words: str, **options: str) -> str:
        return self.benchlint("triage", *words, expect=0, **options).stdout

    def id_of(self, rule: str, *words: str) -> str:
        (finding,) = (found for found in self.check(*words)["findings"] if found["rule"] == rule)
        return str(finding["fingerprint"])

    def standings(self, *words: str) -> list[tuple[str, str]]:
        """The rule and the verdict of each finding that `check` reports."""
        return sorted((found["rule"], found.get("verdict", "open")) for found in self.check(*words)["findings"])

    def verdicts(self) -> list[Json]:
        return [json.loads(line) for line in self.read(VERDICTS).splitlines()]
