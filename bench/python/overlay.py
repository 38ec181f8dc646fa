"""Booleans, offsets and Minkowski sums."""
# ruff: noqa: ANN401 (the peers have no types)

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyclipr
import shapely
from shapely import affinity

import elbowroom as er
from bench.harness import Row
from bench.python.race import Size, discs, same, same_area, wave
from bench.python.recipes import swept_outline

CLIPPER_SCALE = 10**7


def clipper_intersection(a: Any, b: Any) -> Any:
    clipper = pyclipr.Clipper()
    clipper.scaleFactor = CLIPPER_SCALE
    clipper.addPaths([a], pyclipr.Subject)
    clipper.addPaths([b], pyclipr.Clip)
    return clipper.execute(pyclipr.Intersection, pyclipr.FillRule.NonZero)


def overlay(size: Size) -> Iterator[Row]:
    vertices = size.of(12, 20_000)
    a = wave(vertices, size.of(5, 400))
    b = affinity.rotate(a, 40)
    what = f"{vertices:,} vertices"
    for name in "intersection", "union", "difference", "symmetric_difference":
        yield from size.race_shapely(f"{name}, {what}", getattr(er, name), getattr(shapely, name), [a, b], same_area())
    rings = [shapely.get_coordinates(shape)[:-1] for shape in (a, b)]
    yield from size.race(
        f"intersection, {what}, arrays in and out",
        lambda: [ring for polygon in er.intersection(*rings).polygons for ring in polygon],
        "pyclipr",
        lambda: clipper_intersection(*rings),
        lambda ours, theirs: np.isclose(er.Geometries(ours).area.sum(), er.Geometries(theirs).area.sum(), rtol=1e-6),
    )
    pile = discs(size.of(5, 3000))
    yield from size.race_shapely(f"union_all, {len(pile):,}", er.union_all, shapely.union_all, [pile], same_area())
    grow, buffer = partial(er.offset, distance=1), partial(shapely.buffer, distance=1, quad_segs=16)
    yield from size.race_shapely(f"offset, {what}", grow, buffer, [a], same_area(1e-4))
    thin, peer_thin = (partial(module.simplify, tolerance=0.05) for module in (er, shapely))
    yield from size.race_shapely(f"simplify, {what}", thin, peer_thin, [a], same_area(1e-3))
    knot = shapely.MultiPolygon([a, b])
    mend = partial(shapely.make_valid, method="structure")
    yield from size.race_shapely(f"repair, twice {what}", er.repair, mend, [knot], same_area())

    yield from size.race_shapely(f"offset of a line, {what}", grow, buffer, [a.exterior], same_area(1e-3))
    yield from size.race_shapely(
        f"clip a line, {what}",
        er.intersection,
        shapely.intersection,
        [a.exterior, b],
        lambda x, y: same(x.length, y.length),
    )


def fills(size: Size) -> Iterator[Row]:
    """A ring that winds round seven times, and crosses itself."""
    vertices = size.of(17, 20_001)
    turns = np.linspace(0, 14 * np.pi, vertices, endpoint=False)
    ring = er.from_polar(100 + 20 * np.sin(turns * size.of(3, 200) / 7), np.degrees(turns))

    def clipper_fill() -> Any:
        clipper = pyclipr.Clipper()
        clipper.scaleFactor = CLIPPER_SCALE
        clipper.addPaths([ring], pyclipr.Subject)
        return clipper.execute(pyclipr.Union, pyclipr.FillRule.EvenOdd)

    yield from size.race(
        f"fill, {vertices:,} vertices",
        lambda: er.fill(ring, "even_odd"),
        "pyclipr",
        clipper_fill,
        lambda ours, theirs: np.isclose(ours.area, sum(map(er.signed_area, theirs)), rtol=1e-6),
    )


def sums(size: Size) -> Iterator[Row]:
    """The recipes hold for a convex tool that is symmetric about the origin."""

    def grown(land: Any, tool: Any) -> Any:
        return shapely.union_all([land, *swept_outline(land, tool)])

    def eroded(land: Any, tool: Any) -> Any:
        return shapely.difference(land, shapely.union_all(swept_outline(land, tool)))

    vertices = size.of(12, 2000)
    operands = [wave(vertices, size.of(5, 40)), shapely.box(-2, -1, 2, 1)]
    for name, recipe in ("minkowski_sum", grown), ("erosion", eroded):
        work = f"{name}, {vertices:,} vertices and a box"
        yield from size.race_shapely(work, getattr(er, name), recipe, operands, same_area())
