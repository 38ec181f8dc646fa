"""Writes a crowded topographic survey of any size, at a constant density.

Usage: survey.py OUT.dxf SHOTS
"""

import cmath
import math
import random
import sys

import ezdxf
from ezdxf.layouts import Modelspace

SOUTH_WEST = complex(431_000, 5_874_000)
SQUARE_METRES_A_SHOT = 160
TEXT_HEIGHT = 0.5
SYMBOL_RADIUS = 0.25
# Where each row of a shot's label starts, from the shot.
OFFSETS = {"NUMBER": 0.5 + 0.5j, "LEVEL": 0.5 - 0.25j, "CODE": 0.5 - 1j}
CODES = ["NSL", "BOB", "TOB", "HEDGE", "GV", "WALL", "POST", "SIGN", "CHN", "ROAD CTR"]


def on_map(point: complex) -> tuple[float, float]:
    return (SOUTH_WEST + point).real, (SOUTH_WEST + point).imag


def anywhere(side: float, chance: random.Random) -> complex:
    return complex(side * chance.random(), side * chance.random())


def draw_contours(model: Modelspace, side: float) -> None:
    """One every 14 m, with a vertex every 2 m."""
    eastings = range(0, int(side), 2)
    for index in range(int(side // 14)):
        northings = (14 * index + 5 * math.cos(east / 22 - index / 3) + 2 * math.cos(east / 7.5) for east in eastings)
        model.add_lwpolyline(map(on_map, map(complex, eastings, northings)), dxfattribs={"layer": "CONTOURS"})


def draw_roads(model: Modelspace, side: float) -> None:
    """One every 90 m, 7 m wide, in arcs that swing each way by turns."""
    for west_kerb in range(45, int(side), 90):
        for east in (west_kerb, west_kerb + 7):
            arcs = range(math.ceil(side / 60) + 1)
            vertices = [(*on_map(complex(east, 60 * arc)), 0.15 if arc % 2 else -0.15) for arc in arcs]
            model.add_lwpolyline(vertices, format="xyb", dxfattribs={"layer": "KERBS"})


def draw_houses(model: Modelspace, side: float, chance: random.Random) -> None:
    """Four L-shaped ones to the hectare."""
    for _ in range(round(4 * side**2 / 10_000)):
        origin, turn = anywhere(side, chance), cmath.rect(1, chance.uniform(0, math.tau))
        half_length, half_depth = chance.uniform(4, 9), chance.uniform(3, 6)
        plan = [(0, 0), (2, 0), (2, 2), (1, 2), (1, 1), (0, 1)]
        corners = (origin + turn * complex(across * half_length, up * half_depth) for across, up in plan)
        model.add_lwpolyline(map(on_map, corners), close=True, dxfattribs={"layer": "BUILDINGS"})


def walk(count: int, side: float, chance: random.Random) -> list[complex]:
    """A little over half of the shots are a few paces from the one before."""
    shots = [anywhere(side, chance)]
    while len(shots) < count:
        pace = cmath.rect(chance.uniform(0.8, 4), chance.uniform(0, math.tau))
        shots.append(shots[-1] + pace if chance.random() < 0.55 else anywhere(side, chance))
    return [complex(round(shot.real, 3), round(shot.imag, 3)) for shot in shots]


def draw_shots(model: Modelspace, shots: list[complex], chance: random.Random) -> None:
    """By turns a block with attributes, and a circle with loose text."""
    for index, shot in enumerate(shots):
        words = [str(index + 1), f"{chance.uniform(95, 130):.2f}", chance.choice(CODES)]
        rows = [
            (text, {"layer": layer, "style": "ARIAL", "height": TEXT_HEIGHT, "insert": on_map(shot + offset)})
            for text, (layer, offset) in zip(words, OFFSETS.items(), strict=True)
        ]
        if index % 2 == 0:
            symbol = model.add_blockref("SHOT", on_map(shot), dxfattribs={"layer": "SHOTS"})
            for tag, (text, settings) in zip(OFFSETS, rows, strict=True):
                symbol.add_attrib(tag, text, on_map(shot + OFFSETS[tag]), dxfattribs=settings)
        else:
            model.add_circle(on_map(shot), SYMBOL_RADIUS, dxfattribs={"layer": "SHOTS"})
            for text, settings in rows:
                model.add_text(text, dxfattribs=settings)


def write_survey(path: str, count: int) -> None:
    drawing = ezdxf.new("R2010")
    drawing.styles.add("ARIAL", font="arial.ttf")
    for layer in ("CONTOURS", "KERBS", "BUILDINGS", "SHOTS", *OFFSETS):
        drawing.layers.add(layer)
    symbol = drawing.blocks.new("SHOT")
    symbol.add_circle((0, 0), SYMBOL_RADIUS)
    for tag, offset in OFFSETS.items():
        symbol.add_attdef(tag, (offset.real, offset.imag), height=TEXT_HEIGHT, dxfattribs={"style": "ARIAL"})

    chance = random.Random(count)
    side = math.sqrt(SQUARE_METRES_A_SHOT * count)
    model = drawing.modelspace()
    draw_contours(model, side)
    draw_roads(model, side)
    draw_houses(model, side, chance)
    draw_shots(model, walk(count, side, chance), chance)
    drawing.saveas(path)


if __name__ == "__main__":
    write_survey(sys.argv[1], int(sys.argv[2]))
