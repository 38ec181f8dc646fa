"""A symbol, its constrained triangles and two of its concave hulls, side by side."""

import math
import re
import subprocess
from pathlib import Path

Line = list[tuple[float, float]]


def arc(x: float, y: float, radius: float, start: int, end: int) -> Line:
    angles = [math.radians(degrees) for degrees in range(start, end + 1, 15)]
    return [(round(x + radius * math.cos(angle), 2), round(y + radius * math.sin(angle), 2)) for angle in angles]


ANCHOR: list[Line] = [
    arc(100, 30, 16, 0, 360),
    [(94, 44), (94, 176), (106, 176), (106, 44)],
    [(62, 60), (138, 60), (138, 70), (62, 70), (62, 60)],
    arc(100, 112, 72, 15, 165) + arc(100, 112, 60, 15, 165)[::-1],
    [(22, 138), (30, 108), (54, 130), (22, 138)],
    [(178, 138), (170, 108), (146, 130), (178, 138)],
]


def path(lines: list[Line], style: str) -> str:
    steps = "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in line) for line in lines)
    return f'<path d="{steps}" {style}/>'


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    symbol = ", ".join("(" + ", ".join(f"{x} {y}" for x, y in line) + ")" for line in ANCHOR)
    parts = ['<rect width="800" height="220" fill="white"/>']
    for index, command in enumerate(["", "delaunay", "hull --concave 0.35", "hull --concave 0"]):
        rings: list[Line] = []
        if command:
            printed = subprocess.check_output([elbowroom, *command.split(), f"MULTILINESTRING ({symbol})"], text=True)
            for ring in printed.splitlines():
                rings.append([(float(x), float(y)) for x, y in re.findall(r"([\d.]+) ([\d.]+)", ring)])
        parts += [
            f'<g transform="translate({200 * index})" stroke-linejoin="round">',
            path(rings, 'fill="#dbeafe" stroke="#2563eb" stroke-width="0.7"'),
            path(ANCHOR, 'fill="none" stroke="#111827" stroke-width="1.4"'),
            f'<text x="100" y="208" text-anchor="middle" font-family="monospace" font-size="13">{command}</text></g>',
        ]
    start = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="220" viewBox="0 0 800 220">'
    (pictures / "triangulating.svg").write_text("\n".join([start, *parts, "</svg>\n"]))
