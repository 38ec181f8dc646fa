"""The Python package beside Shapely, SciPy, pyclipr and adjustText, and beside C++."""

from collections.abc import Iterator

from bench.harness import Row
from bench.python import collisions, files, locating, native, overlay, placing, point_sets, shapes
from bench.python.race import Size

RACES = [
    *(shapes.measures, shapes.inner_points, shapes.files),
    *(files.tables, files.polygons),
    locating.locating,
    *(overlay.overlay, overlay.sums, overlay.fills),
    *(collisions.pairs, collisions.rays, collisions.worlds, collisions.walks),
    *(point_sets.point_sets, point_sets.meshes, point_sets.pieces, point_sets.circle_fits, point_sets.roads),
    *(placing.free_space, placing.routes, placing.plots),
]


def rows() -> Iterator[Row]:
    for size in Size(large=False), Size(large=True):
        for races in RACES:
            yield from races(size)
    yield from native.rows()
