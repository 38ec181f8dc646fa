"""Pictures of what is measured or asked of shapes."""

from itertools import product

import elbowroom as er
from tools.pictures.figure import (
    ACCENT,
    BLUE,
    EXAMPLES,
    GIVEN,
    GREEN,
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

HOOK = er.Region([(1, 1), (13, 1), (13, 3), (5.8, 3.5), (4.5, 8), (14, 8.5), (14, 10), (2, 10)])


def measures() -> str:
    window = (0, 0, 16, 11)
    centres = Panel("The centroid may lie outside;\nthe pole never does", window, 3).draw(GIVEN, HOOK)
    assert HOOK.centroid
    pole = er.pole_of_inaccessibility(HOOK)
    centres.circle(dashed(BLUE), pole.point, pole.distance).dots(BLUE, [pole.point]).dots(RED, [HOOK.centroid])
    centres.note(BLUE, (pole.point[0], pole.point[1] + 0.5), "pole").note(RED, (8.7, 5.2), "centroid")
    hits = er.all_hits(HOOK, (8, 0.2), (4, 10))
    ray = Panel("A ray's first hit, and the rest", window, 3).draw(GIVEN, HOOK).arrow(INK, (8, 0.2), (12.2, 10.7))
    ray.dots(BLUE, hits[1:], 7).dots(RED, hits[:1], 8)
    small = er.shift(er.scale(HOOK, 0.5), (8, 0.5))
    turned = Panel("A quarter turn about a pivot", window, 3).draw(GIVEN, small)
    return figure([centres, ray, turned.draw(RESULT, er.rotate(small, 90, (7, 1))).dots(RED, [(7, 1)])])


def hulls() -> str:
    cloud = er.scatter(260, (0, 0, 16, 11), seed=2)
    cloud = cloud[er.locate(er.offset(HOOK, 0.4), cloud) > 0]
    cloud = er.rotate(er.Geometry({"type": "MultiPoint", "coordinates": cloud.tolist()}), 15, (7.5, 5.5)).points
    window = (-1.5, -3, 17, 14)
    outlines = {
        "convex_hull": er.convex_hull(cloud),
        "concave_hull, at 0.15": er.concave_hull(cloud, 0.15),
        "smallest_rectangle": er.smallest_rectangle(cloud),
    }
    panels = [Panel(caption, window, 4).draw(RESULT, outline) for caption, outline in outlines.items()]
    circle = er.enclosing_circle(cloud)
    assert circle
    panels.append(Panel("enclosing_circle", window, 4).circle(RESULT, *circle))
    return figure(panel.dots(INK, cloud, 3.5) for panel in panels)


def relations() -> str:
    plot = er.box(1, 1, 8, 8)
    panels = []
    for other in (er.box(8, 3, 11, 6), er.box(6.5, 3, 9.5, 6), er.box(5, 3, 8, 6), er.box(3, 3, 6, 6)):
        names = ["outlines_meet", "intersects", "overlaps", "covers", "contains"]
        true = [name for name in names if getattr(er, name)(plot, other)]
        caption = "\n".join(", ".join(true[start : start + 2]) for start in range(0, len(true), 2))
        panel = Panel(caption, (-1, 0.5, 12, 8.5), 4).draw(GIVEN, plot).draw(RESULT, other)
        panels.append(panel.note(INK, (1.8, 6.7), "a").note(BLUE, (other.bounds[0] + 0.8, 4.9), "b"))
    return figure(panels)


def flaws() -> str:
    samples = [
        "POLYGON ((1 1, 11 7, 11 1, 1 7, 1 1))",
        "POLYGON ((1 1, 8 1, 8 4, 12 4, 8 4, 8 7, 1 7, 1 1))",
        "POLYGON ((1 1, 7 1, 7 7, 1 7, 1 1), (8.5 3, 11 3, 11 5, 8.5 5, 8.5 3))",
        "POLYGON ((2 1, 10 1, 10 7, 2 7, 2 1), (6 1, 8 4, 6 7, 4 4, 6 1))",
    ]
    given, repaired = [], []
    for sample in samples:
        flaw = er.find_flaw(sample)
        assert flaw
        caption = flaw.reason.replace(", ", ",\n")
        given.append(Panel(caption, (0, 0.5, 13, 7.5), 4).draw(line(INK), sample).dots(RED, [flaw.at], 8))
        repaired.append(Panel("its repair", (0, 0.5, 13, 7.5), 4).draw(RESULT, er.repair(sample)))
    return figure(given, repaired)


def locating() -> str:
    districts = er.read(EXAMPLES / "data" / "districts.geojson").shapes
    shops = [shop.points[0] for shop in er.read(EXAMPLES / "data" / "shops.csv").shapes]
    window = (-8, -4, 96, 52)
    joined = Panel("Where each shop is", window, 2).draw(GIVEN, *districts)
    for shop in shops:
        colour, word = [(INK, "outside"), (RED, "boundary"), (BLUE, "inside")][er.Locator(districts).locate(shop) + 1]
        joined.dots(colour, [shop], 7).note(colour, shop + (9.5 if colour == RED else 0, 2), word)

    town = er.union_all(districts)
    grid = Panel("Only the orange cells of the index need a test of edges", window, 2)
    cells: dict[str, list[object]] = {ORANGE: [], BLUE: []}
    for x, y in product(range(-6, 96, 4), range(-2, 52, 4)):
        cell = er.box(x, y, x + 4, y + 4)
        if er.intersects(town, cell):
            cells[ORANGE if er.outlines_meet(town, cell) else BLUE].append(cell.polygons[0])
    for colour, polygons in cells.items():
        grid.draw(filled(colour, 0.25, 0.2), {"type": "MultiPolygon", "coordinates": polygons})
    return figure([joined, grid.draw(line(INK), town)])


def solver() -> str:
    towns = er.scatter(46, (1, 2, 88, 53), seed=11, spacing="uniform")
    lake = er.Region([(38, 20), (52, 17), (60, 26), (54, 35), (42, 32)])
    towns = towns[er.locate(er.offset(lake, 1), towns) < 0]
    tag = er.box(0, 0, 11, 3.4)
    window = (-12, -2, 102, 64)
    first = Panel("Each above and to the right of its point", window, 2).draw(GIVEN, lake)
    tags = [er.shift(tag, town + 0.7) for town in towns]
    for one in tags:
        clashes = sum(er.overlaps(one, other) for other in [lake, *tags]) > 1
        first.draw(ACCENT if clashes else filled(GREEN), one)
    layout = er.place_labels(towns, (11, 3.4), lake)
    solved = Panel("place_labels", window, 2).draw(GIVEN, lake)
    solved.draw(filled(GREEN), *(er.shift(tag, position) for position in layout.position[layout.placed]))
    solved.draw(line(ORANGE), *(er.line(ends) for ends in layout.leader if (ends == ends).all()))
    return figure(panel.dots(INK, towns, 4) for panel in (first, solved))


PICTURES = [measures, hulls, relations, flaws, locating, solver]
