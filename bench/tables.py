"""Rows as Markdown."""

from collections.abc import Iterable

from bench.harness import Row

HEADINGS = ["Work", "Ours", "Peer", "Its figure", "Ratio", "Goal", "Met", "Ours, all threads"]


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


def table(headings: list[str], rows: Iterable[list[str]], padded: bool = False) -> str:
    """Padding lines the columns up, for a terminal."""
    lines = [headings, *rows]
    widths = [max(map(len, column)) if padded else 0 for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * max(width, 3) for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
