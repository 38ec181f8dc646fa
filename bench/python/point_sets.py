"""Hulls, circles, triangulations, Voronoi diagrams and roads."""
# ruff: noqa: ANN401 (the peers have no types)

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import shapely
from scipy import optimize, spatial

import elbowroom as er
from bench.harness import Row
from bench.python.race import Size, points, same, same_area, same_rows, wanted, wave
from bench.python.recipes import shortest_way

FRAME = shapely.box(-125, -125, 125, 125)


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
        lambda ours, theirs: same_rows(np.sort(ours), np.sort(theirs)),
    )
    mesh, tree, asked = er.delaunay(few), spatial.KDTree(few), points(len(some), 1)
    work = f"nearest of {len(few):,} sites to {len(asked):,} points, indexed"
    yield from size.race(work, lambda: mesh.nearest(asked), "SciPy", lambda: tree.query(asked)[1])
    cells = partial(clipped_cells, few)
    work = f"voronoi, {len(few):,} sites, to Shapely's types"
    yield from size.race(work, lambda: er.voronoi(few, FRAME.bounds).cells.to_shapely(), "Shapely", cells, same_area())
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


def pieces(size: Size) -> Iterator[Row]:
    """The peer's triangles are convex pieces too, though more than ours."""
    vertices = size.of(12, 5000)
    land = wave(vertices, size.of(5, 100))
    own = er.Region(land)
    yield from size.race(
        f"convex_pieces, {vertices:,} vertices",
        partial(er.convex_pieces, own),
        "Shapely",
        partial(shapely.constrained_delaunay_triangles, land),
        lambda ours, theirs: ours.is_convex.all() and same(ours.area.sum(), theirs.area),
    )

    def land_and_bays() -> Any:
        return shapely.constrained_delaunay_triangles([land, land.convex_hull.difference(land)])

    yield from size.race(
        f"constrained_delaunay, {vertices:,} vertices",
        partial(er.constrained_delaunay, own),
        "Shapely",
        land_and_bays,
        lambda ours, theirs: len(ours.triangles) == shapely.get_num_geometries(theirs).sum(),
    )


def meshes(size: Size) -> Iterator[Row]:
    sites, asked = points(size.of(10, 10_000)), points(size.of(10, 10_000), 1)
    mesh, peer_mesh = er.delaunay(sites), spatial.Delaunay(sites)

    def same_triangles(ours: Any, theirs: Any) -> bool:
        corners = np.sort(mesh.triangles[ours[ours >= 0]]), np.sort(peer_mesh.simplices[theirs[theirs >= 0]])
        return np.array_equal(ours < 0, theirs < 0) and np.array_equal(*corners)

    work = f"triangle of each of {len(asked):,} points, indexed"
    if wanted(work):
        peer_mesh.find_simplex(asked)  # the first call builds its tables
    yield from size.race(
        work, lambda: mesh.locate(asked), "SciPy", lambda: peer_mesh.find_simplex(asked), same_triangles
    )
    yield from size.race(
        f"voronoi_diagram, {len(sites):,} sites",
        lambda: er.delaunay(sites).voronoi_diagram().edges[:, :2],
        "SciPy",
        lambda: spatial.Voronoi(sites).ridge_points,
        lambda ours, theirs: same_rows(np.sort(ours), np.sort(theirs)),
    )
    yield from size.race(
        f"relax, {len(sites):,} sites",
        lambda: er.relax(sites, FRAME.bounds),
        "Shapely",
        lambda: shapely.get_coordinates(shapely.centroid(clipped_cells(sites))),
    )


def clipped_cells(sites: Any) -> Any:
    whole = shapely.voronoi_polygons(shapely.multipoints(sites), extend_to=FRAME, ordered=True)
    return shapely.clip_by_rect(shapely.get_parts(whole), *FRAME.bounds)


def circle_fits(size: Size) -> Iterator[Row]:
    count = size.of(10, 50_000)
    xy = er.from_polar(50, np.linspace(0, 200, count), (7, 9)) + points(count) / 200

    def gaps(circle: Any) -> Any:
        return np.hypot(*(xy - circle[:2]).T) - circle[2]

    def slopes(circle: Any) -> Any:
        steps = circle[:2] - xy
        return np.column_stack([steps / np.hypot(*steps.T)[:, None], np.full(count, -1)])

    def fitted() -> Any:
        """Descent from the algebraic fit."""
        x, y, rest = np.linalg.lstsq(np.column_stack([2 * xy, np.ones(count)]), (xy**2).sum(1))[0]
        return optimize.leastsq(gaps, [x, y, np.sqrt(rest + x * x + y * y)], Dfun=slopes)[0]

    yield from size.race(
        f"fit_circle, {count:,} points",
        lambda: er.fit_circle(xy),
        "SciPy",
        fitted,
        lambda ours, theirs: np.allclose([*ours.centre, ours.radius], theirs, atol=1e-4),
    )


def roads(size: Size) -> Iterator[Row]:
    sites, width = er.scatter(size.of(5, 2000), FRAME.bounds), size.of(10, 1) / 2

    def surface() -> Any:
        blocks = shapely.buffer(clipped_cells(sites), -width / 2)
        return shapely.polygons(FRAME.buffer(width / 2).exterior, shapely.get_exterior_ring(blocks))

    build = partial(er.RoadNetwork, sites, FRAME.bounds, width, shortest_road=0)
    yield from size.race(
        f"road surface, {len(sites):,} blocks", lambda: build().surface(), "Shapely", surface, same_area(1e-4)
    )
    town = build()
    junctions, links = town.junctions, town.roads
    yield from size.race(
        f"shortest_drive, {len(sites):,} blocks",
        lambda: town.shortest_drive(junctions[0], junctions[-1]).length,
        "SciPy",
        lambda: shortest_way(junctions, links, 0, -1),
    )
