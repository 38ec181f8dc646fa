"""The stages of a difference. Every crossing, face and ring in it is the product's own answer."""

import re
import subprocess
from pathlib import Path

FIRST = "POLYGON ((10 30, 120 15, 135 125, 70 150, 15 120), (35 60, 65 55, 45 95))"
SECOND = "POLYGON ((85 50, 185 30, 150 90, 190 150, 60 125, 105 95))"
BLUE, ORANGE, GREEN = "#2b6cb0", "#dd6b20", "#2f855a"
PANEL = 210


def path(wkt: str, stroke: str, fill: str = "none") -> str:
    rings = " ".join(f"M{ring}Z" for ring in re.findall(r"\(([^()]+)\)", wkt))
    return f'<path d="{rings}" stroke="{stroke}" stroke-width="1.5" fill="{fill}" fill-opacity=".3"/>'


def outlines(wkt: str) -> str:
    rings = [f"({ring}, {ring.split(',')[0]})" for ring in re.findall(r"\(([^()]+)\)", wkt)]
    return f"MULTILINESTRING ({', '.join(rings)})"


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.run([elbowroom, *arguments], capture_output=True, text=True, check=True).stdout

    both = path(FIRST, BLUE) + path(SECOND, ORANGE)
    crossings = re.findall(r"([\d.]+) ([\d.]+)", run("intersection", outlines(FIRST), outlines(SECOND)))
    result = run("difference", FIRST, SECOND)
    faces = [(result, BLUE), (run("difference", SECOND, FIRST), ORANGE), (run("intersection", FIRST, SECOND), GREEN)]
    panels = {
        "A and B": both,
        "Split where edges meet": both + "".join(f'<circle cx="{x}" cy="{y}" r="4"/>' for x, y in crossings),
        "Faces: in A, both, or B": "".join(path(wkt, "#444", colour) for wkt, colour in faces),
        "Rings of A less B": path(result, BLUE, BLUE),
    }
    body = "\n".join(
        f'<g transform="translate({PANEL * place + 5})">{shapes}<text x="100" y="180">{title}</text></g>'
        for place, (title, shapes) in enumerate(panels.items())
    )
    (pictures / "booleans.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{4 * PANEL}" height="195" font-family="sans-serif" '
        f'font-size="14" text-anchor="middle">\n<rect width="100%" height="100%" fill="white"/>\n{body}\n</svg>\n'
    )
