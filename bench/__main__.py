"""Runs the named topics, which `./run bench` has built, and prints one table."""

import importlib
import json
import subprocess
import sys
from multiprocessing import Pool

from bench.harness import BUILD, DATA, ROOT, Row

HEADINGS = ["Work", "Ours", "Peer", "Its figure", "Ratio", "Goal", "Met", "Ours, all threads"]


def rows_of(topic: str) -> list[Row] | str:
    """The rows of a topic's module or else its program, or why it stopped."""
    try:
        if (ROOT / "bench" / topic / "topic.py").exists():
            return list(importlib.import_module(f"bench.{topic}.topic").rows())
        lines = subprocess.check_output([BUILD / f"bench_{topic}"], cwd=DATA, text=True).splitlines()
        return [Row(**json.loads(line)) for line in lines]
    except (SystemExit, subprocess.CalledProcessError) as failure:
        return f"{topic}: {failure}"


def three_figures(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    if unit == "percent":
        return f"{value:.2f}%"
    if unit == "bytes":
        return f"{three_figures(value / 1e6)} MB"
    scales = [(1, "s"), (1e-3, "ms"), (1e-6, "µs")]
    scale, name = next(((scale, name) for scale, name in scales if value >= scale), (1e-9, "ns"))
    return f"{three_figures(value / scale)} {name}"


def cells_of(row: Row) -> list[str]:
    goal = {"seconds": "≥ {:g}×", "bytes": "≤ {:g}×", "percent": "≥ {:g}%"}[row.unit]
    return [
        row.work,
        amount(row.ours, row.unit),
        row.peer_name,
        amount(row.peer, row.unit),
        f"{three_figures(row.ratio)}×",
        "" if row.goal is None else goal.format(row.goal),
        {True: "yes", False: "NO", None: ""}[row.met],
        amount(row.threaded, row.unit),
    ]


def table(rows: list[Row]) -> str:
    """In Markdown, so that it can go into docs/performance.md as it is."""
    lines = [HEADINGS, *map(cells_of, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def main(topics: list[str]) -> int:
    DATA.mkdir(parents=True, exist_ok=True)
    rows: list[Row] = []
    failures = []
    for topic in topics:
        print(f"Measuring {topic}", file=sys.stderr)
        # Linux counts a parent's memory in its child's peak, so each topic starts from a small process.
        with Pool(1) as pool:
            result = pool.apply(rows_of, [topic])
        if isinstance(result, str):
            failures.append(result)
        else:
            rows += result
    print(table(rows), *failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
