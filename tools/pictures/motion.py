"""Pictures of shapes that collide, are placed or find their way."""

import elbowroom as er
from tools.pictures.figure import (
    ACCENT,
    BLUE,
    EXAMPLES,
    FRAME,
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


def collision() -> str:
    window = (-0.5, -0.5, 16.5, 12.5)
    corner = er.Region([(0, 0), (16, 0), (16, 3), (3, 3), (3, 12), (0, 12)])
    body = er.Region([(-2, -1.5), (2, -2), (2, 0.5), (0.5, 0.5), (0, 2), (-2, 1.5)])

    def posed(caption: str, position: tuple[float, float]) -> Panel:
        return Panel(caption, window, 4).draw(GIVEN, corner).draw(RESULT, er.shift(body, position))

    def moved(panel: Panel, *path: tuple[float, float]) -> Panel:
        return panel.draw(dashed(BLUE), er.shift(body, path[-1])).arrow(RED, *path)

    hit = er.collide(body, corner, (3, 3))
    out = (3 + hit.depth * hit.normal[0], 3 + hit.depth * hit.normal[1])
    gap = er.collide(body, corner, (10, 8))
    start, step = (13.5, 10), (-7, -9)
    impact = er.sweep(body, step, corner, start)
    stop = (start[0] + impact.share * step[0], start[1] + impact.share * step[1])
    walls = er.World()
    walls.insert(corner)
    end = walls.slide(body, step, start)
    assert isinstance(end, tuple)
    return figure(
        [
            moved(posed("contact:\nthe shortest way out", (3, 3)), (3, 3), out),
            posed("closest", (10, 8)).draw(line(RED), er.line([gap.on_a, gap.on_b])).dots(RED, [gap.on_a, gap.on_b]),
            moved(posed("sweep:\nthe first impact", start), start, stop),
            moved(posed("move_and_slide", start), start, stop, end),
        ]
    )


def world() -> str:
    window = (-2, -2, 32, 22)
    kinds = [er.box(-1.8, -0.9, 1.8, 0.9), er.Region([(-1.5, -1.5), (2, -1), (0, 0), (-1, 2)])]
    places = er.scatter(28, (0, 0, 31, 21), seed=3)
    shapes = [er.shift(er.rotate(kinds[number % 2], 47 * number), at) for number, at in enumerate(places)]
    bodies = er.World()
    handles = bodies.insert(shapes)

    def marked(caption: str, chosen: set[int]) -> Panel:
        panel = Panel(caption, window, 3)
        for handle, shape in zip(handles, shapes, strict=True):
            panel.draw(ACCENT if handle in chosen else GIVEN, shape)
        return panel.draw(line(FRAME, 2), er.box(*window))

    zone = er.Region([(4, 3), (17, 5), (19, 15), (8, 17)])
    hit = bodies.raycast((-1.5, 9), (1, 0.1))
    return figure(
        [
            marked("The pairs that overlap", set(bodies.overlapping_pairs().ravel().tolist())),
            marked("The bodies in a zone", set(bodies.intersecting(zone).tolist())).draw(dashed(BLUE), zone),
            marked("The first on a ray", {hit.item}).arrow(BLUE, (-1.5, 9), hit.point),
        ]
    )


def placing() -> str:
    flag = er.Region("POLYGON ((0 0, 1.5 3, 7 3, 7 6, 1 6, 1 3.2, 0 0))")
    obstacles = er.Geometries(
        [
            "POLYGON ((2 7, 14 7, 14 15, 10 15, 10 10, 2 10, 2 7))",
            "POLYGON ((27 3, 33 1, 36 9, 30 11, 27 3))",
            "LINESTRING (46 16, 52 9, 60 12)",
            "POINT (67 10)",
        ]
    )
    course = [(0, 2), (40, 2), (76, 8)]
    guide = er.line(course)
    first = er.place(flag, obstacles, along=guide)
    caption = "Orange: where the flag's foot may not go. Green: what is left of the guide. Red: the first place"
    panel = Panel(caption, (-6, -5.5, 78, 16.5), 1)
    panel.draw(filled(ORANGE, 0.13, 0.6), er.collision_space(flag, obstacles)).draw(filled(INK, 0.35), *obstacles)
    panel.dots(INK, obstacles[-1].points).arrow(INK, *course)
    panel.draw(line(GREEN, 4), er.free_space(flag, obstacles, along=guide))
    return figure([panel.draw(ACCENT, first.shape).dots(RED, [first.position], 8)])


def routes() -> str:
    cart, walls, hall = (er.read(EXAMPLES / "data" / f"{name}.wkt").shapes for name in ("cart", "walls", "hall"))

    def room(caption: str) -> Panel:
        return Panel(caption, (-0.5, -0.5, 16.5, 13.5), 3).draw(line(INK), *hall).draw(filled(INK, 0.35), *walls)

    free = room("The cart's free space.\nThe door that it just fits is a line")
    panels = [free.draw(filled(GREEN), er.free_space(cart[0], walls, inside=hall))]
    for caption, clearance in (("Its route", 0), ("With a clearance of 0.4", 0.4)):
        path = er.route(cart[0], walls, (2, 6), (14, 5), inside=hall, clearance=clearance).path
        panel = room(caption).draw(filled(BLUE, 0.18, 0), er.minkowski_sum(path, cart[0]))
        panels.append(panel.draw(ACCENT, er.shift(cart[0], (2, 6))).arrow(BLUE, *path.lines[0]))
    return figure(panels)


PICTURES = [collision, world, placing, routes]
