"""Pairs of shapes, rays and worlds."""
# ruff: noqa: ANN401 (the peers have no types)

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import shapely

import elbowroom as er
from bench.harness import Row
from bench.python.race import Size, discs, points, same, same_area, same_rows, wave
from bench.python.recipes import convex_sums, edges_of, first_hits


def pairs(size: Size) -> Iterator[Row]:
    a = discs(10_000) if size.large else discs(10_000)[0]
    steps = np.repeat(points(np.size(a), 2) / 70, 13, axis=0)
    b = shapely.transform(a, lambda xy: xy + steps)
    what = "10,000 pairs" if size.large else "a pair"
    for name in "intersects", "contains", "covers", "distance":
        yield from size.race_shapely(f"{name}, {what}", getattr(er, name), getattr(shapely, name), [a, b])
    if size.large:
        yield from size.race_shapely(
            f"intersection, {what}", er.intersection, shapely.intersection, [a, b], same_area()
        )
    yield from size.race_shapely(f"collide, {what}", gaps_and_depths, separating_axes, [a, b])
    ends = [points(10_000, seed) if size.large else tuple(points(1, seed)[0].tolist()) for seed in range(4)]
    segments = [shapely.linestrings(np.stack(two, axis=-2)) for two in (ends[:2], ends[2:])]
    work = f"segments_intersect, {what}"
    yield from size.race(work, partial(er.segments_intersect, *ends), "Shapely", partial(shapely.intersects, *segments))


def gaps_and_depths(a: Any, b: Any) -> Any:
    collision = er.collide(a, b)
    return np.ravel(collision.distance), np.ravel(collision.depth)


def separating_axes(a: Any, b: Any) -> Any:
    """Shapely's distance and, for convex rings that meet, their least overlap along the normal of any edge."""
    gaps = np.ravel(shapely.distance(a, b))
    rings = [shapely.get_coordinates(shapes).reshape(len(gaps), -1, 2)[gaps == 0] for shapes in (a, b)]
    normals = np.concatenate([np.diff(ring, axis=1) for ring in rings], axis=1)[..., ::-1] * (1, -1)
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    one, other = (ring @ normals.swapaxes(1, 2) for ring in rings)
    depths = np.zeros(len(gaps))
    depths[gaps == 0] = np.minimum(one.max(1) - other.min(1), other.max(1) - one.min(1)).min(1)
    return gaps, depths


def rays(size: Size) -> Iterator[Row]:
    count, vertices = size.of(1, 2000), size.of(12, 2000)
    lake, origins = wave(vertices, size.of(5, 40)), points(count) / 4
    steps = er.from_polar(300, np.linspace(10, 370, count))
    own = er.Region(lake)
    yield from size.race(
        f"raycast {count:,} at {vertices:,} vertices",
        lambda: er.raycast(own, origins, steps).distance,
        "Shapely",
        lambda: first_hits(
            shapely.STRtree(shapely.linestrings(edges_of(lake)) if size.large else [lake.exterior]), origins, steps
        ),
    )
    shore, sight = lake.exterior, shapely.LineString([(-150, 1), (150, 31)])
    yield from size.race(
        f"all_hits at {vertices:,} vertices",
        lambda: er.all_hits(own, (-150, 1), (10, 1)),
        "Shapely",
        lambda: shapely.get_coordinates(shapely.intersection(shore, sight)),
        lambda ours, theirs: same(ours, theirs[np.argsort(theirs[:, 0])]),
    )
    cart, rock = shapely.box(-2, -1, 2, 1), shapely.Point(0, 0).buffer(30, quad_segs=3)
    starts = origins - steps / 3
    moving, still = er.Collider(cart), er.Collider(rock)

    def shares() -> Any:
        blocked = convex_sums(shapely.get_coordinates(rock)[None], -shapely.get_coordinates(cart))
        return np.minimum(first_hits(shapely.STRtree(blocked), starts, steps) / 300, 1)

    work = f"sweep a box past a polygon, {count:,} times" if size.large else "sweep a box past a polygon"
    yield from size.race(work, lambda: er.sweep(moving, steps, still, starts).share, "Shapely", shares)


def walks(size: Size) -> Iterator[Row]:
    """The peer has the obstacles grown by the box beforehand. It does not slide, and so only finds the first stop."""
    rocks, cart = discs(size.of(10, 10_000)), shapely.box(-0.2, -0.1, 0.2, 0.1)
    corners = shapely.get_coordinates(rocks).reshape(len(rocks), -1, 2)
    tree = shapely.STRtree(convex_sums(corners, -shapely.get_coordinates(cart)))
    starts = points(size.of(10, 10_000), 3)
    starts = np.delete(starts, tree.query(shapely.points(starts), "intersects")[0], axis=0)[: size.of(1, 2000)]
    reach = size.of(100, 3)
    steps = er.from_polar(reach, np.linspace(10, 370, len(starts)))
    world, moving = er.World(), er.Collider(cart)
    world.insert(rocks)

    def shares() -> Any:
        return np.minimum(first_hits(tree, starts, steps) / reach, 1)

    what = f"World of {len(rocks):,}"
    work = f"{what}, sweep {len(starts):,}"
    yield from size.race(work, lambda: world.sweep(moving, steps, starts).share, "Shapely", shares)
    yield from size.race(
        f"{what}, slide {len(starts):,}",
        lambda: world.slide(moving, steps, starts),
        "Shapely",
        shares,
        lambda ours, theirs: np.array_equal(np.isclose(ours, starts + steps, rtol=0).all(axis=1), theirs == 1),
    )


def worlds(size: Size) -> Iterator[Row]:
    count = size.of(10, 10_000)
    ring = shapely.get_coordinates(shapely.Point(0, 0).buffer(70 / count**0.5, quad_segs=3))
    frames = [points(count), points(count) + points(count, 1) / 1000]
    world = er.World()
    bodies = world.insert(er.Collider(ring), frames[1])

    def steps() -> Any:
        for positions in frames:
            world.move(bodies, positions)
            found = world.intersecting_pairs()
        return found

    def peer_steps() -> Any:
        for positions in frames:
            shapes = shapely.polygons(ring + positions[:, None])
            near = shapely.STRtree(shapes).query(shapes)
            near = near[:, near[0] < near[1]]
            found = near[:, shapely.intersects(*shapes[near])].T
        return found

    what = f"World of {count:,}"
    yield from size.race(f"{what}, two steps", steps, "Shapely", peer_steps, lambda a, b: same_rows(a, bodies[b]))
    tree, asked = shapely.STRtree(shapely.polygons(ring + frames[1][:, None])), points(size.of(1, 5000), 2)
    probes, headings = shapely.points(asked), er.from_polar(10, np.linspace(10, 370, len(asked)))
    own = er.Geometries(probes)
    yield from size.race(
        f"{what}, query {len(asked):,}",
        lambda: world.intersecting(own),
        "Shapely",
        lambda: tree.query(probes, "intersects"),
        lambda ours, theirs: same_rows(ours, np.column_stack([theirs[0], bodies[theirs[1]]])),
    )
    yield from size.race(
        f"{what}, nearest to {len(asked):,}",
        lambda: world.nearest(own).distance,
        "Shapely",
        lambda: tree.query_nearest(probes, return_distance=True, all_matches=False)[1],
    )
    yield from size.race(
        f"{what}, raycast {len(asked):,}",
        lambda: world.raycast(asked, headings, reach=10).distance,
        "Shapely",
        lambda: first_hits(tree, asked, headings),
    )
