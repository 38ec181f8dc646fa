"""A sum and an erosion, and a route with and without clearance."""

import re
import subprocess
from pathlib import Path

ROOM = "POLYGON ((0 0, 14 0, 14 12, 8 12, 8 10, 12 10, 12 5, 10 5, 10 4, 5 4, 5 10, 7 10, 7 12, 0 12, 0 0))"
WEDGE = "POLYGON ((0 0, 2 0, 0 2, 0 0))"
WALLS = "MULTIPOLYGON (((7 0, 8 0, 8 2, 7 2, 7 0)), ((7 4, 8 4, 8 6, 11 6, 11 7, 8 7, 8 9, 7 9, 7 4)))"
HALL = "POLYGON ((0 0, 16 0, 16 13, 0 13, 0 0))"
SQUARE = "POLYGON ((-1 -1, 1 -1, 1 1, -1 1, -1 -1))"

GIVEN = 'fill="#9aa5b1" fill-opacity="0.6" stroke="#52606d"'
OUTLINE = 'fill="none" stroke="#52606d"'
RESULT = 'fill="#4c94e0" fill-opacity="0.35" stroke="#1d5fa8"'
ACCENT = 'fill="#f0736a" fill-opacity="0.6" stroke="#d1342f"'
PIXELS, WIDTH, HEIGHT = 14, 260, 240

Panel = tuple[str, list[tuple[str, str]]]


def path(wkt: str, style: str) -> str:
    steps = ""
    for line in re.findall(r"\(([^()]+)\)", wkt):
        points = [[float(number) * PIXELS for number in point.split()] for point in line.split(",")]
        steps += "M" + " ".join(f"{18 + x:.1f},{HEIGHT - 34 - y:.1f}" for x, y in points)
    return f'<path d="{steps}" {style}/>'


def svg(panels: list[Panel]) -> str:
    size = f'width="{WIDTH * len(panels)}" height="{HEIGHT}"'
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="13">']
    parts.append(f'<rect {size} fill="white"/>')
    for index, (caption, layers) in enumerate(panels):
        parts.append(f'<g transform="translate({WIDTH * index})" stroke-linejoin="round">')
        parts += [path(wkt, style) for wkt, style in layers]
        parts.append(f'<text x="18" y="{HEIGHT - 12}">{caption}</text></g>')
    return "\n".join([*parts, "</svg>\n"])


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.check_output([elbowroom, *arguments], text=True)

    sums: list[Panel] = [("A and B", [(ROOM, GIVEN), (WEDGE, ACCENT)])]
    for flags in ([], ["--erode"]):
        result = run("minkowski", ROOM, WEDGE, *flags)
        sums.append((" ".join(["minkowski A B", *flags]), [(result, RESULT), (ROOM, OUTLINE)]))
    (pictures / "minkowski.svg").write_text(svg(sums))

    ends = [(run("transform", SQUARE, "--shift", end), ACCENT) for end in ("2,6", "14,5")]
    routes: list[Panel] = []
    for flags in ([], ["--clearance", "0.4"]):
        route = run("route", SQUARE, WALLS, "--inside", HALL, "--from", "2,6", "--to", "14,5", *flags)
        layers = [(HALL, OUTLINE), (WALLS, GIVEN), (run("minkowski", route, SQUARE), RESULT), *ends, (route, OUTLINE)]
        routes.append((" ".join(["route", *flags]), layers))
    (pictures / "routes.svg").write_text(svg(routes))
