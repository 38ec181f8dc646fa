"""Slides a box through a real house, and has Shapely judge what it sweeps."""

import subprocess
from itertools import pairwise

import shapely
from test_corpus import COMMAND, CORPUS, pytestmark  # noqa: F401

PLAN = CORPUS / "drawings/floorplan_us.dxf"
BUILT = "*A-WALL,*A-CASE*,*A-FIXTURE"
DOORS = "*A-OPENING,*A-HEADER"
BOX = shapely.box(-10, -10, 10, 10)
BEDROOM, KITCHEN = (-540, 70), (-30, 121)


def route(*options):
    ends = ["--from={},{}".format(*BEDROOM), "--to={},{}".format(*KITCHEN)]
    command = [COMMAND, "route", BOX.wkt, PLAN, "--layers", f"{BUILT},{DOORS}", *ends, *options]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_box_gets_from_a_bedroom_to_the_kitchen_once_the_doors_are_ignored():
    assert "no passage" in route().stderr
    result = route("--ignore", DOORS)
    assert result.returncode == 0, result.stderr
    path = shapely.from_wkt(result.stdout)
    assert (path.coords[0], path.coords[-1]) == (BEDROOM, KITCHEN)
    assert path.length < 1.25 * shapely.LineString([BEDROOM, KITCHEN]).length

    printed = subprocess.check_output([COMMAND, "convert", PLAN, "--layers", BUILT], text=True)
    parts = shapely.get_parts(shapely.from_wkt(printed.splitlines()))
    walls = [part.boundary if part.area > 0 else part for part in parts]
    for leg in pairwise(path.coords):
        corners = [(x + dx, y + dy) for x, y in leg for dx, dy in BOX.exterior.coords]
        swept = shapely.MultiPoint(corners).convex_hull
        assert not shapely.intersects(swept.buffer(-1e-6), walls).any()
        assert shapely.distance(swept, walls).min() < 1e-6
