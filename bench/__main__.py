"""Runs the named topics, which `./run bench` has built, saves their rows and prints one table."""

import importlib
import json
import os
import subprocess
import sys
from multiprocessing import Pool

from bench.harness import BUILD, DATA, ROOT, Row
from bench.results import MEASURED, Results, this_machine
from bench.tables import HEADINGS, cells_of, table


def rows_of(topic: str) -> list[Row] | str:
    """The rows of a topic's module or else its program, or why it stopped."""
    try:
        if (ROOT / "bench" / topic / "topic.py").exists():
            return list(importlib.import_module(f"bench.{topic}.topic").rows())
        lines = subprocess.check_output([BUILD / f"bench_{topic}"], cwd=DATA, text=True).splitlines()
        return [Row(**json.loads(line)) for line in lines]
    except (SystemExit, subprocess.CalledProcessError) as failure:
        return f"{topic}: {failure}"


def main(topics: list[str]) -> int:
    DATA.mkdir(parents=True, exist_ok=True)
    MEASURED.mkdir(exist_ok=True)
    rows: list[Row] = []
    failures = []
    for topic in topics:
        print(f"Measuring {topic}", file=sys.stderr)
        # Linux counts a parent's memory in its child's peak, so each topic starts from a small process.
        with Pool(1) as pool:
            result = pool.apply(rows_of, [topic])
        saved = MEASURED / f"{topic}.jsonl"
        if isinstance(result, str):
            failures.append(result)
            saved.unlink(missing_ok=True)
            continue
        rows += result
        if not os.environ.get("ELBOWROOM_BENCH_ONLY"):
            Results(this_machine(), result).save(saved)
    print(table(HEADINGS, map(cells_of, rows), padded=True), *failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
