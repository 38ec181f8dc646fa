"""How a Locator's grid sorts its cells. The command itself says on which side each cell lies."""

import csv
import math
import subprocess
from itertools import pairwise, product
from pathlib import Path

Position = tuple[float, float]
Cell = tuple[int, int]

COLUMNS, ROWS, PIXELS = 15, 9, 32
RING: list[Position] = [(1.4, 2.6), (5.3, 1.3), (9.6, 2.4), (13.5, 1.5), (12.6, 7.4), (9.4, 7.7), (7.5, 5.5)]
RING += [(5.6, 7.6), (2.3, 6.7), RING[0]]
COLOURS = {"inside": "#a9cdf5", "outside": "#ffffff", "edges": "#fbd9a0"}
LEGEND = {"outside": "Outside: one look-up", "inside": "Inside: one look-up", "edges": "An exact test of its edges"}


def cells_on(a: Position, b: Position) -> set[Cell]:
    shares = (step / 1000 for step in range(1001))
    return {(math.floor(a[0] + (b[0] - a[0]) * t), math.floor(a[1] + (b[1] - a[1]) * t)) for t in shares}


def kinds_of_cells(elbowroom: str) -> dict[Cell, str]:
    cells = list(product(range(COLUMNS), range(ROWS)))
    polygon = "POLYGON ((" + ", ".join(f"{x} {y}" for x, y in RING) + "))"
    centres = "x,y\n" + "".join(f"{x + 0.5},{y + 0.5}\n" for x, y in cells)
    table = subprocess.check_output([elbowroom, "locate", polygon, "-"], input=centres, text=True)
    kinds = {cell: row["location"] for cell, row in zip(cells, csv.DictReader(table.splitlines()), strict=True)}
    return kinds | {cell: "edges" for a, b in pairwise(RING) for cell in cells_on(a, b)}


def square(left: float, top: float, side: float, kind: str) -> str:
    return f'<rect x="{left}" y="{top}" width="{side}" height="{side}" fill="{COLOURS[kind]}" stroke="#b8c0ca"/>'


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    width, height = COLUMNS * PIXELS, ROWS * PIXELS
    parts = [f'<rect width="{width + 230}" height="{height}" fill="#ffffff"/>']
    for (x, y), kind in kinds_of_cells(elbowroom).items():
        parts.append(square(x * PIXELS, height - (y + 1) * PIXELS, PIXELS, kind))
    corners = " ".join(f"{x * PIXELS:.1f},{height - y * PIXELS:.1f}" for x, y in RING)
    parts.append(f'<polygon points="{corners}" fill="none" stroke="#1d5fa8" stroke-width="2"/>')
    for line, (kind, words) in enumerate(LEGEND.items()):
        top = 100 + 32 * line
        parts += [square(width + 16, top, 20, kind), f'<text x="{width + 44}" y="{top + 15}">{words}</text>']
    size = f'width="{width + 230}" height="{height}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    (pictures / "locating.svg").write_text("\n".join([start, *parts, "</svg>\n"]))
