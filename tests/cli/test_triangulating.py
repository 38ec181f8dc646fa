"""The commands delaunay and hull --concave."""

import json

ELL = "POLYGON ((0 0, 4 0, 4 1, 1 1, 1 4, 0 4, 0 0))"


def areas(run, *arguments):
    described = run("info", "-", input=run(*arguments).stdout)
    return [json.loads(line)["area"] for line in described.stdout.splitlines()]


def test_delaunay_fills_the_hull_or_the_interior(run, refused):
    assert sum(areas(run, "delaunay", ELL)) == 11.5
    assert sum(areas(run, "delaunay", ELL, "--interior")) == 7
    assert "no polygons" in refused("delaunay", "MULTIPOINT (0 0, 1 0, 0 1)", "--interior")


def test_delaunay_follows_a_line(run):
    assert areas(run, "delaunay", "MULTIPOINT (0 0, 10 0, 5 1, 5 -3)") == [10, 10]
    with_line = "GEOMETRYCOLLECTION (MULTIPOINT (5 1, 5 -3), LINESTRING (0 0, 10 0))"
    assert sorted(areas(run, "delaunay", with_line)) == [5, 15]


def test_concave_hull(run, refused):
    assert run("hull", ELL, "--concave", "0").stdout.decode().strip() == ELL
    assert areas(run, "hull", ELL, "--concave", "1") == [11.5]
    assert "from 0 to 1" in refused("hull", ELL, "--concave", "30")
