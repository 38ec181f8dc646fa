"""Sets shapes side by side with captions. The shapes themselves are the product's answers."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

import elbowroom as er

if TYPE_CHECKING:
    from elbowroom._types import ShapeLike

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
WIDTH, GAP, CAPTION = 880, 14, 18
CAPITALS = 0.716  # their height in Arial, in ems
FRAME = "#cbd2d9"
INK, GREY, BLUE, RED, GREEN, ORANGE = "#1f2933", "#7b8794", "#1d5fa8", "#d1342f", "#16834a", "#c9730a"

Position = Sequence[float] | NDArray[np.float64]
Window = tuple[float, float, float, float]


def line(colour: str, width: float = 1.4) -> str:
    return f'stroke="{colour}" stroke-width="{width}" fill="none"'


def dashed(colour: str) -> str:
    return f'{line(colour, 1.1)} stroke-dasharray="4 3"'


def filled(colour: str, opacity: float = 0.22, width: float = 1.4) -> str:
    return f'stroke="{colour}" stroke-width="{width}" fill="{colour}" fill-opacity="{opacity}"'


GIVEN, RESULT, ACCENT = filled(GREY), filled(BLUE), filled(RED)


class Panel:
    """A window on the plane, for a figure with so many panels in a row."""

    def __init__(self, caption: str, window: Window, in_row: int) -> None:
        self.caption = caption.split("\n")
        self.window = window
        self.width = (WIDTH - GAP) // in_row - GAP
        self.scale = self.width / (window[2] - window[0])
        self.height = round((window[3] - window[1]) * self.scale)
        self.parts: list[str] = []

    def pixel(self, point: Position) -> tuple[float, float]:
        x, y = point
        return round(float(x - self.window[0]) * self.scale, 1), round(float(self.window[3] - y) * self.scale, 1)

    def steps(self, points: Iterable[Position]) -> str:
        return "M" + " ".join("{:g},{:g}".format(*self.pixel(point)) for point in points)

    def draw(self, style: str, *shapes: "ShapeLike") -> Self:
        for shape in er.Geometries(list(shapes)):
            if rings := "".join(self.steps(ring[:-1]) + "Z" for polygon in shape.polygons for ring in polygon):
                self.parts.append(f'<path d="{rings}" {style}/>')
            if lines := "".join(map(self.steps, shape.lines)):
                self.parts.append(f'<path d="{lines}" {style} style="fill:none"/>')
        return self

    def circle(self, style: str, centre: Position, radius: float) -> Self:
        x, y = self.pixel(centre)
        self.parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius * self.scale:.1f}" {style}/>')
        return self

    def dots(self, colour: str, points: Iterable[Position], pixels: float = 6) -> Self:
        steps = "".join(self.steps([point]) + "h.01" for point in points)
        self.parts.append(f'<path d="{steps}" {line(colour, pixels)}/>')
        return self

    def arrow(self, colour: str, *points: Position) -> Self:
        (x, y), (tip_x, tip_y) = points[-2:]
        back, size = math.atan2(y - tip_y, x - tip_x), 8 / self.scale
        left, right = ((tip_x + size * math.cos(way), tip_y + size * math.sin(way)) for way in (back + 0.4, back - 0.4))
        self.parts.append(f'<path d="{self.steps(points)}{self.steps([left, points[-1], right])}" {line(colour)}/>')
        return self

    def note(self, colour: str, at: Position, words: str) -> Self:
        x, y = self.pixel(at)
        self.parts.append(f'<text x="{x:g}" y="{y:g}" fill="{colour}">{escape(words)}</text>')
        return self

    def text(self, colour: str, box: Iterable[Position], words: str) -> Self:
        """Words that fill a box of a report, which starts at their baseline and reaches to their capitals."""
        start, end, _, top = map(self.pixel, box)
        turn = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        self.parts.append(
            f'<text transform="translate({start[0]:g} {start[1]:g})rotate({turn:.1f})" fill="{colour}" '
            f'x="{math.dist(start, end) / 2:.1f}" font-size="{math.dist(start, top) / CAPITALS:.1f}">'
            f"{escape(words)}</text>"
        )
        return self


def figure(*rows: Iterable[Panel]) -> str:
    """On white, so that it reads on a dark page too."""
    parts = []
    top = GAP
    for row in map(list, rows):
        height = max(panel.height for panel in row)
        left = GAP
        for panel in row:
            parts += [f'<svg x="{left}" y="{top}" width="{panel.width}" height="{height}">', *panel.parts, "</svg>"]
            for number, words in enumerate(panel.caption, 1):
                place = f'x="{left + panel.width // 2}" y="{top + height + CAPTION * number}"'
                parts.append(f"<text {place}>{escape(words)}</text>")
            left += panel.width + GAP
        top += height + CAPTION * max(len(panel.caption) for panel in row) + GAP
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top}" viewBox="0 0 {WIDTH} {top}" '
        f'font-family="Arial,Helvetica,sans-serif" font-size="14" text-anchor="middle" fill="{INK}" '
        'fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round">'
    )
    return "\n".join([start, '<rect width="100%" height="100%" rx="6" fill="white"/>', *parts, "</svg>\n"])
