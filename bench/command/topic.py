"""Whole runs of the geometry commands beside `geosop`, the command of GEOS; the cost of starting; and of including."""

import json
import math
import os
import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import shapely

from bench.harness import BUILD, DATA, ELBOWROOM, ROOT, Row, require

Command = Sequence[str | Path]
FOLDER = DATA / "command"


def best_seconds(*commands: Command) -> list[float]:
    """They take turns for a second or more, so that each meets the same machine. The n-th prints to n.out."""
    best = [math.inf] * len(commands)
    end = time.perf_counter() + 1
    while time.perf_counter() < end:
        for index, command in enumerate(commands):
            with (FOLDER / f"{index}.out").open("wb") as output:
                start = time.perf_counter()
                redirection = [(os.POSIX_SPAWN_DUP2, output.fileno(), 1)]
                status = os.waitpid(os.posix_spawnp(command[0], (*command,), os.environ, file_actions=redirection), 0)[
                    1
                ]
                best[index] = min(best[index], time.perf_counter() - start)
            require(status == 0, f"{command} failed")
    return best


def printed_area(index: int) -> float:
    return float(shapely.area(shapely.from_wkt((FOLDER / f"{index}.out").read_text().splitlines())).sum())


def race(work: str, ours: Command, theirs: Command, goal: float, tolerance: float = 1e-9) -> Iterator[Row]:
    if os.environ.get("ELBOWROOM_BENCH_ONLY", "") not in work:
        return
    alone, threaded, peer = best_seconds(
        [ELBOWROOM, *ours, "--threads", "1"], [ELBOWROOM, *ours], ["geosop", "-f", "wkt", *theirs]
    )
    require(math.isclose(printed_area(0), printed_area(2), rel_tol=tolerance), work)
    yield Row(f"Command: {work}", alone, "geosop", peer, goal, threaded)


def saved(name: str, shapes: Sequence[shapely.Geometry]) -> Path:
    path = FOLDER / f"{name}.wkt"
    path.write_text("".join(f"{text}\n" for text in shapely.to_wkt(shapes, rounding_precision=-1)))
    return path


def polygon_rows(name: str, shapes: Sequence[shapely.Geometry], goal: float) -> Iterator[Row]:
    whole = shapely.union_all(shapes)
    parts, one = saved("parts", shapes), saved("one", [whole])
    other = saved("other", [shapely.affinity.rotate(whole, 10)])
    step = str(math.sqrt(whole.area) / 500)
    yield from race(f"convert, {name}", ["convert", parts], ["-a", parts, "copy"], goal)
    yield from race(f"union, {name}", ["union", parts], ["-a", parts, "-c", "unaryUnion"], goal)
    yield from race(f"repair, {name}", ["repair", parts, "--each"], ["-a", parts, "fixInvalid"], goal)
    yield from race(f"xor, {name}", ["xor", one, other], ["-a", one, "-b", other, "symDifference"], goal)
    yield from race(f"offset, {name}", ["offset", one, "--distance", step], ["-a", one, "buffer", step], goal, 1e-3)
    simplify: Command = ["simplify", parts, "--tolerance", step]
    yield from race(f"simplify, {name}", simplify, ["-a", parts, "simplifyTP", step], goal, 1e-2)


def point_rows(count: int, goal: float) -> Iterator[Row]:
    random = np.random.default_rng(1)
    heaps = random.uniform(0, 1000, (20, 2))[random.integers(20, size=count)] + random.normal(0, 20, (count, 2))
    points = saved("points", list(shapely.points(heaps.round(3))))
    name, theirs = f"{count:,} clustered points", ("-a", points, "-c")
    yield from race(f"hull, {name}", ["hull", points], [*theirs, "convexHull"], goal)
    yield from race(f"delaunay, {name}", ["delaunay", points], [*theirs, "delaunay"], goal, 1e-2)
    # GEOS clips to the points' box, grown by its longer side.
    clip = saved("clip", [shapely.box(*heaps.min(0) - np.ptp(heaps, 0).max(), *heaps.max(0) + np.ptp(heaps, 0).max())])
    yield from race(f"voronoi, {name}", ["voronoi", points, "--clip", clip], [*theirs, "voronoi"], goal, 1e-4)


def start_rows() -> Iterator[Row]:
    ours, bare, loaded = best_seconds(
        [ELBOWROOM, "info", "POLYGON ((0 0, 4 0, 0 3, 0 0))"],
        [BUILD / "empty_program"],
        [BUILD / "empty_program_with_libraries"],
    )
    require(json.loads((FOLDER / "0.out").read_text())["area"] == 6, "the area of a triangle")
    yield Row("Command: info, a triangle", ours, "an empty C++ program", bare, 0.5)
    yield Row("Command: info, a triangle", ours, "one that loads our libraries", loaded, 0.5)


def standard_headers(header: str) -> set[str]:
    names = re.findall(r'#include [<"](.+)[>"]', (ROOT / "include" / header).read_text())
    return set().union(*(standard_headers(name) if "/" in name else {name} for name in names))


def include_rows() -> Iterator[Row]:
    def compile_command(name: str, headers: Sequence[str]) -> Command:
        (FOLDER / name).write_text("".join(f"#include <{header}>\n" for header in headers))
        return ["c++", "-std=c++20", "-O2", "-I", ROOT / "include", "-c", FOLDER / name, "-o", os.devnull]

    for header in "elbowroom/booleans.hpp", "elbowroom/placement.hpp", "elbowroom/drawing.hpp":
        standard = sorted(standard_headers(header))
        ours, theirs = best_seconds(compile_command("ours.cpp", [header]), compile_command("theirs.cpp", standard))
        yield Row(f"Compiling an include of {header}", ours, "its standard headers", theirs, 0.75)


def rows() -> Iterator[Row]:
    FOLDER.mkdir(exist_ok=True)
    yield from start_rows()
    yield from include_rows()
    features = json.loads((DATA / "countries.geojson").read_text())["features"]

    def countries(*names: str) -> list[shapely.Geometry]:
        found = (shapely.geometry.shape(one["geometry"]) for one in features if one["properties"]["name"] in names)
        return [shapely.make_valid(shape, method="structure", keep_collapsed=False) for shape in found]

    yield from polygon_rows("Liechtenstein", countries("Liechtenstein"), 1)
    yield from polygon_rows("Scandinavia", countries("Norway", "Sweden", "Denmark", "Finland"), 2)
    yield from point_rows(20, 1)
    yield from point_rows(50_000, 2)
