"""What the binding costs: the same work from Python and from C++, where Python is to take at most a fifth longer."""
# ruff: noqa: ANN401 (the peers have no types)

import subprocess
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import shapely

import elbowroom as er
from bench.harness import BUILD, DATA, ROOT, Row, require, run_elbowroom
from bench.python.race import Call, best_seconds, discs, points, same, wanted, wave

GOAL = round(1 / 1.2, 3)


def beside(job: str, what: str, inputs: list[Any], call: Call, summary: Any) -> Iterator[Row]:
    """library.cpp does `job` on the same inputs, and sums up its answer as `summary` does."""
    if not wanted(work := f"{job}, {what}, beside C++"):
        return
    files = [DATA / f"input{number}.wkb" for number in range(len(inputs))]
    for file, given in zip(files, inputs, strict=True):
        er.write(file, er.points(given) if isinstance(given, np.ndarray) else given)
    native, expected = map(float, subprocess.check_output([BUILD / "bench_python", job, *files]).split())
    seconds, answer = best_seconds(call, least=0.5)
    require(same(summary(answer), expected), work)
    yield Row(f"Python: {work}", seconds, "the C++ call", native, GOAL)


def area(shape: er.Geometry) -> float:
    return shape.area


def calls_on_regions() -> Iterator[Row]:
    lake, tool = er.Region(wave(20_000, 400)), er.box(-2, -1, 2, 1)
    turned, pile, xy = er.rotate(lake, 40), er.Geometries(discs(3000)), points(300_000)
    locate = partial(er.Locator(lake).locate, xy)
    yield from beside("locate", "300,000 points", [lake, xy], locate, lambda found: (found == 1).sum())
    for job, other in ("intersection", turned), ("union", turned), ("minkowski_sum", tool):
        yield from beside(job, "20,000 vertices", [lake, other], partial(getattr(er, job), lake, other), area)
    yield from beside("union_all", "3,000", [pile], partial(er.union_all, pile), area)
    yield from beside("offset", "20,000 vertices", [lake], partial(er.offset, lake, 1), area)


def calls_on_points() -> Iterator[Row]:
    many, some, few = points(300_000), points(50_000), points(5000)
    yield from beside("convex_hull", "300,000 points", [many], partial(er.convex_hull, many), area)
    yield from beside("delaunay", "50,000 points", [some], lambda: er.delaunay(some).triangles, len)
    yield from beside(
        "voronoi", "50,000 sites", [some], lambda: er.voronoi(some).cells, lambda cells: cells.length.sum()
    )
    place = partial(er.place_labels, few, (2, 0.5))
    yield from beside("place_labels", "5,000", [few], place, lambda layout: layout.position[:, 0].sum())


def calls_on_bodies() -> Iterator[Row]:
    outline = er.Region(shapely.Point(0, 0).buffer(0.7, quad_segs=3))
    shape, poses = er.Collider(outline), points(50_000) / 80
    collide = partial(er.collide, shape, shape, pose_b=poses)
    yield from beside("collide", "50,000 pairs", [outline, poses], collide, lambda found: found.depth.sum())
    frames = [points(10_000), points(10_000) + points(10_000, 1) / 1000]
    world = er.World()
    bodies = world.insert(shape, frames[1])

    def steps() -> Any:
        for positions in frames:
            world.move(bodies, positions)
            pairs = world.intersecting_pairs()
        return pairs

    yield from beside("World", "two steps of 10,000 bodies", [outline, *frames], steps, len)


def files() -> Iterator[Row]:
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

    for command, extension, call in jobs:
        if wanted(work := f"{command[0]} {command[1].name}, file to file"):
            ours, theirs = DATA / f"python.{extension}", DATA / f"command.{extension}"
            seconds = best_seconds(partial(call, ours))[0]
            native = run_elbowroom(*command, "-o", theirs, threads=1, repeats=2).seconds
            require(ours.read_bytes() == theirs.read_bytes(), work)
            yield Row(f"Python: {work}", seconds, "the C++ command", native, GOAL)


def rows() -> Iterator[Row]:
    er.set_threads(1)
    for races in calls_on_regions, calls_on_points, calls_on_bodies, files:
        yield from races()
