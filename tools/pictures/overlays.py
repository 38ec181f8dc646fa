"""Pictures of booleans, offsets and sums."""

import math

import elbowroom as er
from tools.pictures.figure import (
    ACCENT,
    BLUE,
    GIVEN,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    RESULT,
    Panel,
    dashed,
    figure,
    filled,
    line,
)

FIRST = er.Region("POLYGON ((10 130, 120 145, 135 35, 70 10, 15 40), (35 100, 65 105, 45 65))")
SECOND = er.Region("POLYGON ((85 110, 185 130, 150 70, 190 10, 60 35, 105 65))")
BOTH = (0, 0, 200, 150)


def booleans() -> str:
    operations = [er.union, er.intersection, er.difference, er.symmetric_difference]
    return figure(
        Panel(operation.__name__, BOTH, 4).draw(dashed(GREY), FIRST, SECOND).draw(RESULT, operation(FIRST, SECOND))
        for operation in operations
    )


def stages() -> str:
    def outlined(caption: str) -> Panel:
        return Panel(caption, BOTH, 4).draw(line(BLUE), FIRST).draw(line(ORANGE), SECOND)

    crossings = er.intersection(*(er.line(shape.polygons[0][0]) for shape in (FIRST, SECOND))).points
    result = er.difference(FIRST, SECOND)
    faces = Panel("Faces: in A, both or B", BOTH, 4).draw(RESULT, result)
    faces.draw(filled(ORANGE), er.difference(SECOND, FIRST)).draw(filled(GREEN), er.intersection(FIRST, SECOND))
    rings = Panel("The rings of A less B", BOTH, 4).draw(RESULT, result)
    return figure([outlined("A and B"), outlined("Split where edges meet").dots(INK, crossings, 8), faces, rings])


def offsets() -> str:
    plot = er.Region([(2, 2), (14, 2), (14, 5), (8, 5), (7, 9), (2, 9)])
    results = {
        "By 1.2": er.offset(plot, 1.2),
        "With miters": er.offset(plot, 1.2, join="miter"),
        "By -1.2": er.offset(plot, -1.2),
    }
    window = (0, 0, 16, 11)
    panels = [Panel(words, window, 4).draw(RESULT, shape).draw(line(INK), plot) for words, shape in results.items()]
    path = er.line([(2, 2), (6, 8.5), (10, 3), (14, 8)])
    band = Panel("A line, with flat caps", window, 4).draw(RESULT, er.offset(path, 1.2, cap="flat"))
    return figure([*panels, band.draw(line(INK), path)])


def simplified() -> str:
    def shore(degrees: int) -> tuple[float, float]:
        turn = math.radians(degrees)
        radius = 4 + 0.7 * math.sin(3 * turn) + 0.3 * math.sin(8 * turn) + 0.12 * math.sin(23 * turn)
        return 1.9 * radius * math.cos(turn), radius * math.sin(turn)

    lake = er.Region([shore(degrees) for degrees in range(0, 360, 2)])
    panels = [Panel(f"{lake.vertex_count} vertices", (-10, -6, 10, 5.5), 3).draw(GIVEN, lake)]
    for grow_only, words in ((False, "within 0.7"), (True, "with grow_only")):
        coarse = er.simplify(lake, 0.7, grow_only=grow_only)
        panel = Panel(f"{coarse.vertex_count}, {words}", (-10, -6, 10, 5.5), 3)
        panels.append(panel.draw(line(GREY, 1), lake).draw(RESULT, coarse))
    return figure(panels)


def minkowski() -> str:
    room = er.Region("POLYGON ((0 0, 14 0, 14 12, 8 12, 8 10, 12 10, 12 5, 10 5, 10 4, 5 4, 5 10, 7 10, 7 12, 0 12))")
    wedge = er.Region([(0, 0), (2, 0), (0, 2)])
    window = (-3, -0.5, 19, 14.5)
    return figure(
        [
            Panel("A, and B with its origin", window, 3).draw(GIVEN, room).draw(ACCENT, wedge).dots(RED, [(0, 0)]),
            Panel("The sum", window, 3).draw(RESULT, er.minkowski_sum(room, wedge)).draw(dashed(INK), room),
            Panel("The erosion", window, 3).draw(RESULT, er.erosion(room, wedge)).draw(dashed(INK), room),
        ]
    )


PICTURES = [booleans, stages, offsets, simplified, minkowski]
