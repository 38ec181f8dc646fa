"""The commands free-space and place."""

import json

from drawings import drawing, line, text

TAG = "POLYGON ((0 0, 4 0, 4 2, 0 2, 0 0))"
WALLS = "MULTIPOLYGON (((0 -3, 7 -3, 7 5, 0 5, 0 -3)), ((11 -3, 25 -3, 25 5, 11 5, 11 -3)))"


def spots(result):
    return [tuple(json.loads(row).values()) for row in result.stdout.splitlines()]


def test_place_puts_features_in_turn_and_says_which_found_no_room(run):
    shaft = "POLYGON ((0 0, 2 0, 2 9, 0 9, 0 0))"
    options = ["--inside", shaft, "--near", "0,0", "--angles", "0,90"]
    result = run("place", "-", "POLYGON EMPTY", *options, input=f"{TAG}\n".encode() * 3, expect=1)
    assert spots(result) == [(True, 2, 0, 90), (True, 2, 4, 90), (False, None, None, None)]


def test_the_text_of_a_drawing_is_an_obstacle(run, folder):
    (folder / "sign.dxf").write_bytes(drawing(line(0, -9, 99, -9), text("Keep clear", 0, 0)))
    arguments = ["place", TAG, "sign.dxf", "--along", "LINESTRING (0 0, 90 0)"]
    assert spots(run(*arguments))[0][1] > 5
    assert spots(run(*arguments, "--ignore", "*"))[0][1] == 0


def test_free_space_prints_exact_fits(run):
    along = run("free-space", TAG, WALLS, "--along", "LINESTRING (1 0, 40 0)")
    assert along.stdout == b"GEOMETRYCOLLECTION (POINT (7 0), LINESTRING (25 0, 40 0))\n"
    assert b"LINESTRING (7 -5, 7 5)" in run("free-space", TAG, WALLS).stdout
    assert run("free-space", TAG, WALLS, "--inside", TAG, expect=1).stdout == b"POLYGON EMPTY\n"


def test_the_picture_shows_the_collision_space_dashed(run, folder):
    run("place", TAG, WALLS, "--along", "LINESTRING (1 0, 40 0)", "-o", "why.svg")
    assert "stroke-dasharray" in (folder / "why.svg").read_text()


def test_bad_input_is_named(refused):
    assert "--along or --near" in refused("place", TAG, WALLS)
    assert "--angles" in refused("place", TAG, WALLS, "--near", "0,0", "--angles", "0,up")
    assert "no area" in refused("place", "POLYGON ((0 0, 1 1, 2 2, 0 0))", WALLS, "--near", "0,0")
    assert "DXF" in refused("free-space", TAG, WALLS, "--ignore", "DOORS")
    assert "no obstacles" in refused("free-space", TAG, "POLYGON EMPTY")
    assert "--clearance" in refused("place", TAG, WALLS, "--near", "0,0", "--clearance", "-1")
    assert "--tolerance" in refused("free-space", TAG, WALLS, "--tolerance", "-1")


def test_place_writes_the_shapes_where_they_stand(run, folder):
    (folder / "parts.csv").write_text(f'WKT,name\n"{TAG}",first\n"POINT (1 1)",notch\n"{TAG}",second\n')
    arguments = ["place", "parts.csv", WALLS, "--along", "LINESTRING (1 0, 9 0)", "-o"]
    run(*arguments, "placed.csv", expect=1)
    rows = (folder / "placed.csv").read_text().splitlines()
    assert rows[1:] == ['"POLYGON ((7 0, 11 0, 11 2, 7 2, 7 0))",first', '"POLYGON EMPTY",second']
    run(*arguments, "placed.json", expect=1)
    assert [spot["x"] for spot in json.loads((folder / "placed.json").read_text())] == [7, None]


def test_a_line_that_sticks_out_of_the_shape_is_not_passed_over(run, refused):
    for command, *options in [["place", "--near", "0,0"], ["free-space"], ["route", "--from", "0,9", "--to", "9,9"]]:
        run(command, f"GEOMETRYCOLLECTION ({TAG}, LINESTRING (1 1, 4 1))", WALLS, *options)
        assert "outside" in refused(command, f"GEOMETRYCOLLECTION ({TAG}, LINESTRING (1 1, 9 1))", WALLS, *options)


def test_a_route_that_goes_nowhere_is_a_point(run):
    assert run("route", TAG, WALLS, "--from", "0,9", "--to", "0,9").stdout == b"POINT (0 9)\n"
