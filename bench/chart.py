"""The chart of docs/performance.md: how many times as fast we are, on a logarithmic scale."""

import math
from html import escape

from bench.harness import Row
from bench.tables import three_figures

WIDTH, NAMES, LEFT, RIGHT = 880, 90, 420, 835
LEAST, MOST = 0.1, 300
TICKS = (0.1, 0.3, 1, 3, 10, 30, 100, 300)
INK, GREY, BLUE, ORANGE, RED = "#1f2933", "#616e7c", "#1d5fa8", "#e08a00", "#d1342f"
LEGEND = {BLUE: "faster, and no goal missed", ORANGE: "faster, but short of its goal", RED: "slower"}


def across(ratio: float) -> float:
    share = math.log(min(max(ratio, LEAST), MOST) / LEAST) / math.log(MOST / LEAST)
    return round(LEFT + share * (RIGHT - LEFT), 1)


def colour_of(row: Row) -> str:
    return RED if row.ratio < 1 else ORANGE if row.met is False else BLUE


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'


def scale(title: str, top: int, bottom: int) -> list[str]:
    parts = [text(16, top - 8, title, 'font-weight="bold" font-size="15"')]
    for tick in TICKS:
        stroke = INK if tick == 1 else "#e4e7eb"
        parts.append(f'<path d="M{across(tick)} {top}V{bottom}" stroke="{stroke}"/>')
        parts.append(text(across(tick), top - 8, f"{tick:g}×", f'text-anchor="middle" fill="{GREY}"'))
    return parts


def bar(row: Row, y: int) -> list[str]:
    end = across(row.ratio)
    parts = [
        text(NAMES, y + 4, row.work),
        text(min(end, across(1)) - 8, y + 4, row.peer_name, f'text-anchor="end" fill="{GREY}"'),
        f'<path d="M{across(1)} {y}H{end}" stroke="{colour_of(row)}" stroke-width="9"/>',
    ]
    if row.goal:
        parts.append(f'<path d="M{across(row.goal)} {y - 7}v14" stroke="black" stroke-width="2"/>')
    return [*parts, text(max(end, across(1), across(row.goal or 1)) + 6, y + 4, f"{three_figures(row.ratio)}×")]


def swarm(topic: str, rows: list[Row], y: int) -> list[str]:
    slower = sum(row.ratio < 1 for row in rows)
    parts = [text(16, y + 4, topic), text(NAMES, y + 4, f"slower in {slower} of {len(rows)}", f'fill="{GREY}"')]
    for colour in LEGEND:
        chosen = sorted(across(row.ratio) for row in rows if colour_of(row) == colour)
        # Neighbours step up and down, so that fewer hide each other.
        if dots := "".join(f"M{x} {y + (0, -4, 4)[number % 3]}h.01" for number, x in enumerate(chosen)):
            parts.append(f'<path d="{dots}" stroke="{colour}" stroke-width="6" stroke-linecap="round"/>')
    return parts


def chart(headlines: list[tuple[str, Row]], topics: dict[str, list[Row]]) -> str:
    parts = []
    for number, (colour, words) in enumerate(LEGEND.items()):
        left = 16 + 210 * number
        parts += [f'<path d="M{left} 20h16" stroke="{colour}" stroke-width="9"/>', text(left + 22, 24, words)]
    parts += ['<path d="M560 13v14" stroke="black" stroke-width="2"/>', text(568, 24, "goal")]

    top = 64
    bottom = top + 18 * len(headlines) + 4
    parts += scale("The main jobs, beside the fastest peer", top, bottom)
    for number, (topic, row) in enumerate(headlines):
        y = top + 11 + 18 * number
        if number == 0 or topic != headlines[number - 1][0]:
            parts.append(text(16, y + 4, topic))
        parts += bar(row, y)

    top = bottom + 44
    bottom = top + 22 * len(topics) + 4
    parts += scale("Every race against a peer", top, bottom)
    for number, (topic, rows) in enumerate(topics.items()):
        parts += swarm(topic, rows, top + 13 + 22 * number)
    note = "A ratio beyond the scale is drawn at its end."
    parts.append(text(RIGHT, bottom + 18, note, f'text-anchor="end" fill="{GREY}"'))

    height = bottom + 30
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        f'font-family="Arial,Helvetica,sans-serif" font-size="12.5" fill="{INK}">'
    )
    return "\n".join([start, '<rect width="100%" height="100%" rx="6" fill="white"/>', *parts, "</svg>\n"])
