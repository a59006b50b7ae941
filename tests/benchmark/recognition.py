#!/usr/bin/env python3
"""What it costs to recognise a tool's output, on files of 100 rows. The target is under 2 ms.

usage: recognition.py BINARY [RUNS]

Each file is checked as it is, and with its schema named by --schema. The difference is the cost of recognition:
reading every schema's signature, and building the general schema that turned out not to be needed.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import check_job, run_in_turns

ROWS = range(1, 101)
TARGET_MS = 2.0


def markdown(header: str, rows: list[str]) -> str:
    return "".join(f"| {line} |\n" for line in [header, " | ".join("---" for _ in header.split("|")), *rows])


def json_lines(records: list[dict[str, object]]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def samples() -> dict[str, tuple[str, str]]:
    """By schema: a file's name and its made-up text."""
    plain = "model,hardware,tok/s\n" + "".join(f"Aster {n}B,Kestrel,{900 / n:.1f}\n" for n in ROWS)
    bench = [f"aster {n}B Q4_0 | CUDA | tg128 | {900 / n:.2f} ± 0.10" for n in ROWS]
    batched = [f"512 | 32 | {n} | {1200 + n}.00 | {40 + n}.00" for n in ROWS]
    served: list[dict[str, object]] = [
        {"completed": n, "duration": 10.0, "total_output_tokens": 500 * n, "output_throughput": 50.0 * n} for n in ROWS
    ]
    answers: list[dict[str, object]] = [
        {"model": "aster", "total_duration": 10**8 * n, "eval_count": n, "eval_duration": 10**7 * n} for n in ROWS
    ]
    return {
        "llm-inference": ("plain.csv", plain),
        "llama-bench": ("bench.md", markdown("model | backend | test | t/s", bench)),
        "llama-batched-bench": ("batched.md", markdown("PP | TG | B | S_PP t/s | S_TG t/s", batched)),
        "vllm": ("served.jsonl", json_lines(served)),
        "sglang": ("retokenized.jsonl", json_lines([row | {"total_output_tokens_retokenized": 1} for row in served])),
        "ollama": ("answers.jsonl", json_lines(answers)),
    }


def main() -> int:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    binary, runs = sys.argv[1], int(sys.argv[2]) if len(sys.argv) == 3 else 100
    print(f"{'schema':<22}{'recognised':>12}{'named':>10}{'added':>10}{'of target':>11}")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for schema, (name, text) in samples().items():
            path, report = Path(folder, name), Path(folder, "report")
            path.write_text(text, encoding="utf-8")
            jobs = [check_job(binary, path, Path(folder, "named"), "--schema", schema), check_job(binary, path, report)]
            named, recognised = (cost.seconds * 1000 for cost in run_in_turns(jobs, runs))
            read = json.loads(report.read_text())["files"][0]
            if (read["schema"], read["records"]) != (schema, len(ROWS)):
                sys.exit(f"{name} was not read by {schema}: {read}")
            added = recognised - named
            worst = max(worst, added)
            print(f"{schema:<22}{recognised:>9.2f} ms{named:>7.2f} ms{added:>7.2f} ms{added / TARGET_MS:>11.2f}")
    return 0 if worst < TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
