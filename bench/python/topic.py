"""The Python package beside Shapely, SciPy, pyclipr and adjustText, and beside the C++ command."""
# ruff: noqa: ANN401 (the peers have no types)

import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import pyclipr
import shapely
from adjustText import adjust_text
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from scipy import spatial
from shapely import affinity

import elbowroom as er
from bench.harness import DATA, ROOT, Row, require, run_elbowroom
from bench.python.race import Size, best_seconds, points, same, same_area, wanted, wave
from elbowroom.matplotlib import untangle

CLIPPER_SCALE = 10**7


def discs(count: int, seed: int = 0) -> Any:
    """Of twelve sides, and so large that each meets a few others."""
    return shapely.buffer(shapely.points(points(count, seed)), 100 / count**0.5, quad_segs=3)


def measures(size: Size) -> Iterator[Row]:
    shapes = discs(20_000) if size.large else wave(12, 5)
    kind = er.Geometries if size.large else er.Geometry
    what = "20,000 polygons" if size.large else "12 vertices"

    def measure(name: str, given: Any) -> Any:
        return getattr(given if isinstance(given, kind) else kind(given), name)

    for name in "area", "length", "bounds":
        yield from size.race_shapely(f"{name}, {what}", partial(measure, name), getattr(shapely, name), [shapes])
    # Our shapes remember whether they are valid, so only new ones are a fair race.
    check, peer_check = partial(measure, "is_valid", shapes), partial(shapely.is_valid, shapes)
    yield from size.race(f"is_valid, {what}, in Shapely's types", check, "Shapely", peer_check)

    def centroids(given: Any) -> Any:
        return shapely.get_coordinates(shapely.centroid(given))

    yield from size.race_shapely(f"centroid, {what}", partial(measure, "centroid"), centroids, [shapes])

    def turned(given: Any) -> Any:
        return shapely.transform(given, lambda xy: xy @ np.array([[0.6, 0.8], [-0.8, 0.6]]))

    turn = partial(er.transform, matrix=(0.6, -0.8, 0.8, 0.6, 0, 0))
    yield from size.race_shapely(f"transform, {what}", turn, turned, [shapes], same_bounds)
    own = kind(shapes)
    for form, read in ("wkt", shapely.from_wkt), ("wkb", shapely.from_wkb):
        written = getattr(own, form)
        given = np.array(written, dtype=object) if size.large else written
        yield from size.race(f"read {form}, {what}", partial(kind, given), "Shapely", partial(read, given), same_area())
    write = partial(shapely.to_wkt, shapes, rounding_precision=-1)
    yield from size.race(
        f"write wkt, {what}", lambda: own.wkt, "Shapely", write, lambda a, b: same(kind(a).area, kind(b).area)
    )


def same_bounds(ours: Any, theirs: Any) -> bool:
    return same(*(er.Geometries(shapes).bounds for shapes in (ours, theirs)))


def locating(size: Size) -> Iterator[Row]:
    vertices, count = size.of(12, 20_000), size.of(1, 300_000)
    land, xy = wave(vertices, size.of(5, 400)), points(count)
    shapely.prepare(land)
    locator = er.Locator(land)
    asked, (x, y) = (xy, xy.T) if size.large else ((1.0, 2.0), (1.0, 2.0))
    yield from size.race(
        f"locate {count:,} in {vertices:,} vertices, indexed",
        lambda: locator.locate(asked),
        "Shapely",
        lambda: shapely.contains_xy(land, x, y),
        lambda ours, theirs: same(ours == 1, theirs),
    )
    parcels = er.voronoi(points(size.of(5, 3000), 1), (-125, -125, 125, 125)).cells.to_shapely()
    people = shapely.points(points(size.of(10, 100_000)))
    yield from size.race(
        f"join {len(people):,} points to {len(parcels):,} polygons, in Shapely's types",
        lambda: er.Locator(parcels, len(people)).find(people),
        "Shapely",
        lambda: shapely.STRtree(parcels).query(people, "intersects")[1],
    )
    crowd = discs(size.of(10, 20_000))
    yield from size.race_shapely(
        f"pairs of {len(crowd):,} boxes",
        lambda shapes: er.BoxIndex(shapes).query(shapes),
        lambda shapes: shapely.STRtree(shapes).query(shapes).T,
        [crowd],
        lambda ours, theirs: same(np.unique(ours, axis=0), np.unique(theirs, axis=0)),
    )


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

    def swept(land: Any, tool: Any) -> Any:
        """Shapely has no such sum. This is the usual recipe for a convex tool that holds the origin."""
        outline = shapely.get_coordinates(land)
        edges = np.stack([outline[:-1], outline[1:]], axis=1)
        corners = (edges[:, :, None] + shapely.get_coordinates(tool)).reshape(len(edges), -1, 2)
        return shapely.union_all([land, *shapely.convex_hull(shapely.linestrings(corners))])

    operands = [wave(size.of(12, 2000), size.of(5, 40)), shapely.box(-2, -1, 2, 1)]
    work = f"minkowski_sum, {size.of(12, 2000):,} vertices and a box"
    yield from size.race_shapely(work, er.minkowski_sum, swept, operands, same_area())


def pairs(size: Size) -> Iterator[Row]:
    a = discs(10_000) if size.large else discs(10_000)[0]
    steps = np.repeat(points(np.size(a), 2) / 70, 13, axis=0)
    b = shapely.transform(a, lambda xy: xy + steps)
    what = "10,000 pairs" if size.large else "a pair"
    for name in "intersects", "contains", "distance":
        yield from size.race_shapely(f"{name}, {what}", getattr(er, name), getattr(shapely, name), [a, b])
    if size.large:
        yield from size.race_shapely(
            f"intersection, {what}", er.intersection, shapely.intersection, [a, b], same_area()
        )


def point_sets(size: Size) -> Iterator[Row]:
    many, some, few = points(size.of(10, 300_000)), points(size.of(10, 50_000)), points(size.of(10, 10_000))
    yield from size.race(
        f"convex_hull, {len(many):,} points",
        lambda: er.convex_hull(many).area,
        "Shapely",
        lambda: shapely.convex_hull(shapely.linestrings(many)).area,
    )
    yield from size.race(
        f"enclosing_circle, {len(many):,} points",
        lambda: er.enclosing_circle(many),
        "Shapely",
        lambda: shapely.minimum_bounding_radius(shapely.linestrings(many)),
        lambda ours, theirs: same(ours.radius, theirs),
    )
    yield from size.race(
        f"concave_hull, {len(few):,} points",
        lambda: er.concave_hull(few, 0.1).area,
        "Shapely",
        lambda: shapely.concave_hull(shapely.linestrings(few), 0.1).area,
    )
    yield from size.race(
        f"delaunay, {len(some):,} points",
        lambda: er.delaunay(some).triangles,
        "SciPy",
        lambda: spatial.Delaunay(some).simplices,
        lambda ours, theirs: same(np.unique(np.sort(ours), axis=0), np.unique(np.sort(theirs), axis=0)),
    )
    mesh, tree, asked = er.delaunay(few), spatial.KDTree(few), points(len(some), 1)
    work = f"nearest of {len(few):,} sites to {len(asked):,} points, indexed"
    yield from size.race(work, lambda: mesh.nearest(asked), "SciPy", lambda: tree.query(asked)[1])
    frame = shapely.box(-125, -125, 125, 125)

    def cells() -> Any:
        whole = shapely.voronoi_polygons(shapely.multipoints(few), extend_to=frame, ordered=True)
        return shapely.clip_by_rect(shapely.get_parts(whole), *frame.bounds)

    work = f"voronoi, {len(few):,} sites, to Shapely's types"
    yield from size.race(work, lambda: er.voronoi(few, frame.bounds).cells.to_shapely(), "Shapely", cells, same_area())
    land = wave(size.of(12, 5000), size.of(5, 100))
    yield from size.race(
        f"triangulate, {size.of(12, 5000):,} vertices of Shapely's",
        lambda: len(er.triangulate(land).triangles),
        "Shapely",
        lambda: shapely.get_num_geometries(shapely.constrained_delaunay_triangles(land)),
    )
    yield from size.race_shapely(
        f"largest circle inside, {size.of(12, 5000):,} vertices",
        lambda shape: er.pole_of_inaccessibility(shape, 1e-3).distance,
        lambda shape: shapely.maximum_inscribed_circle(shape, 0.08).length,
        [land],
        lambda ours, theirs: abs(ours - theirs) < 0.2,
    )


def plots(size: Size) -> Iterator[Row]:
    xy = points(size.of(10, 150))

    def plot(arrange: Any) -> list[Any]:
        axes = FigureCanvasAgg(Figure(figsize=(8, 6))).figure.subplots()
        axes.scatter(xy[:, 0], xy[:, 1], s=9)
        texts = [axes.text(x, y, f"site {number}") for number, (x, y) in enumerate(xy)]
        with redirect_stdout(io.StringIO()):
            arrange(axes, texts)
        return texts

    def overlaps(texts: list[Any]) -> int:
        return sum(a.fully_overlaps(b) for a, b in combinations([text.get_window_extent() for text in texts], 2))

    yield from size.race(
        f"plot and untangle {len(xy)} labels",
        lambda: plot(untangle),
        "adjustText",
        lambda: plot(lambda axes, texts: adjust_text(texts, ax=axes)),
        lambda ours, theirs: overlaps(ours) <= overlaps(theirs),
    )


def beside_the_command() -> Iterator[Row]:
    """The same work from file to file, where Python is to take at most a fifth longer."""
    drawing, pile, lake = ROOT / "examples" / "demo" / "site.dxf", DATA / "pile.wkb", DATA / "lake.wkb"
    er.write(pile, discs(30_000))
    er.write(lake, wave(200_000, 4000))
    jobs: list[tuple[list[Any], str, Any]] = [
        (["fix", drawing], "dxf", lambda target: er.fix(drawing, target)),
        (["union", pile], "wkb", lambda target: er.write(target, er.union_all(er.read(pile).shapes))),
        (["repair", lake], "wkb", lambda target: er.write(target, er.repair(er.read(lake).shapes))),
        (["offset", pile, "--distance", "1"], "wkb", lambda target: er.write(target, offset_all(er.read(pile).shapes))),
    ]

    def offset_all(shapes: er.Geometries) -> er.Geometry:
        return er.offset(er.Region(shapes), 1)

    er.set_threads(1)
    for command, extension, call in jobs:
        if wanted(work := f"{command[0]} {command[1].name}, file to file"):
            ours, theirs = DATA / f"python.{extension}", DATA / f"command.{extension}"
            seconds = best_seconds(partial(call, ours))[0]
            native = run_elbowroom(*command, "-o", theirs, threads=1, repeats=2).seconds
            require(ours.read_bytes() == theirs.read_bytes(), work)
            yield Row(f"Python: {work}", seconds, "the C++ command", native, round(1 / 1.2, 3))


def rows() -> Iterator[Row]:
    for size in Size(large=False), Size(large=True):
        for races in measures, locating, overlay, pairs, point_sets, plots:
            yield from races(size)
    yield from beside_the_command()
