"""Takes the latest run of each topic into bench/_results, and rewrites the manual's figures and chart from there.

A page marks where figures go: what stands between `<!-- NAME -->` and `<!-- end -->` is replaced.
"""

import re
import shutil
import sys
from pathlib import Path

from bench import headlines
from bench.chart import chart
from bench.harness import ROOT, Row
from bench.results import MEASURED, PUBLISHED, Results
from bench.tables import HEADINGS, amount, cells_of, table, three_figures

Topics = dict[str, Results]


def is_race(row: Row) -> bool:
    """A goal below 1 marks a row that compares us with a floor, or with ourselves at a smaller size."""
    return row.unit == "seconds" and (row.goal is None or row.goal >= 1)


def falls_short(row: Row) -> bool:
    if row.goal is not None:
        return not row.met
    return row.ratio > 1 if row.unit == "bytes" else row.ratio < 1


def matching(topics: Topics, topic: str, pattern: str) -> list[Row]:
    rows = [row for row in topics[topic].rows if re.fullmatch(pattern, row.work)]
    if not rows:
        sys.exit(f"bench/headlines.py: no row of {topic} matches {pattern}")
    return rows


def headline(topics: Topics, work: str) -> list[str]:
    rows = matching(topics, *headlines.README[work])
    row = min(rows, key=lambda row: row.ratio)
    if row.unit == "percent":
        return [work, f"{row.ours:.0f}% placed", f"{row.peer_name}, which places {row.peer:.0f}%"]
    return [work, amount(row.ours, row.unit), f"{three_figures(row.ratio)} times as fast as {row.peer_name}"]


def machines(topics: Topics) -> str:
    names: dict[str, list[str]] = {}
    for topic, results in topics.items():
        names.setdefault(results.machine, []).append(topic)
    if len(names) == 1:
        return f"{next(iter(names))}."
    return "\n".join(f"- {', '.join(some)}: {machine}." for machine, some in names.items())


def score(rows: list[Row]) -> str:
    races = [row for row in rows if is_race(row)]
    goals = [row for row in rows if row.goal is not None]
    return (
        f"elbowroom is the faster in {sum(row.ratio >= 1 for row in races)} of {len(races)} races, "
        f"and meets {sum(bool(row.met) for row in goals)} of its {len(goals)} goals."
    )


def passages(topics: Topics) -> dict[str, dict[str, str]]:
    """For each page, what goes at each of its marks."""
    rows = [row for results in topics.values() for row in results.rows]

    def short(chosen: set[str]) -> str:
        lines = [
            [topic, *cells_of(row)[:6]] for topic in sorted(chosen) for row in topics[topic].rows if falls_short(row)
        ]
        return table(["Topic", *HEADINGS[:6]], lines) if lines else "None."

    bindings = {"python", "web"}
    return {
        "README.md": {
            "headlines": table(["Work", "Result", "Peer"], (headline(topics, work) for work in headlines.README)),
        },
        "docs/performance.md": {
            "score": score(rows),
            "short in C++": short(topics.keys() - bindings),
            "short in bindings": short(bindings),
            "machines": machines(topics),
        },
        "docs/benchmarks.md": {topic: table(HEADINGS, map(cells_of, topics[topic].rows)) for topic in topics},
    }


def filled_in(page: str, marks: dict[str, str]) -> str:
    text = (ROOT / page).read_text()
    for name, passage in marks.items():
        before, mark, rest = text.partition(f"<!-- {name} -->\n")
        if not mark:
            sys.exit(f"{page} needs the lines <!-- {name} --> and <!-- end -->")
        text = f"{before}{mark}\n{passage}\n\n{rest[rest.index('<!-- end -->') :]}"
    return text


def manual() -> dict[Path, str]:
    """Each file that holds figures, as it should be."""
    topics = {path.stem: Results.load(path) for path in sorted(PUBLISHED.glob("*.jsonl"))}
    named = [(topic, row) for topic, pattern in headlines.CHART for row in matching(topics, topic, pattern)]
    races = {topic: [row for row in results.rows if is_race(row)] for topic, results in topics.items()}
    picture = chart(named, {topic: rows for topic, rows in races.items() if rows})
    pages = {ROOT / page: filled_in(page, marks) for page, marks in passages(topics).items()}
    return pages | {ROOT / "docs" / "pictures" / "speed.svg": picture}


if __name__ == "__main__":
    for measured in sorted(MEASURED.glob("*.jsonl")):
        shutil.copy(measured, PUBLISHED)
    if kept := sorted(path.stem for path in PUBLISHED.glob("*.jsonl") if not (MEASURED / path.name).exists()):
        print("Not measured here, and so left as published:", *kept)
    for path, contents in manual().items():
        path.write_text(contents)
