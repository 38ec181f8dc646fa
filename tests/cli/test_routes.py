"""The commands minkowski and route."""

SQUARE = "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))"
HALL = "POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))"
DOOR = "MULTILINESTRING ((10 0, 10 4), (10 6, 10 10))"


def test_minkowski_sums_in_either_order_and_erodes(run):
    track = "LINESTRING (0 0, 5 0)"
    for operands in ([track, SQUARE], [SQUARE, track]):
        assert b'"area": 14,' in run("info", "-", input=run("minkowski", *operands).stdout).stdout
    assert run("minkowski", HALL, SQUARE, "--erode").stdout == b"POLYGON ((0 0, 18 0, 18 8, 0 8, 0 0))\n"
    assert run("minkowski", SQUARE, HALL, "--erode").stdout == b"POLYGON EMPTY\n"


def test_minkowski_needs_an_area(refused):
    assert "polygons alone" in refused("minkowski", DOOR, DOOR)
    assert "polygons alone" in refused("minkowski", HALL, DOOR, "--erode")


def test_a_route_takes_a_door_that_just_fits(run):
    result = run("route", SQUARE, DOOR, "--inside", HALL, "--from", "0,0", "--to", "18,0")
    assert result.stdout == b"LINESTRING (0 0, 8 4, 10 4, 18 0)\n"


def test_no_route_says_why(run):
    for start, goal, reason in [("9,1", "17,1", b"start"), ("1,1", "30,1", b"goal"), ("1,1", "17,1", b"no passage")]:
        options = ["--inside", HALL, "--from", start, "--to", goal, "--clearance", "0.1"]
        result = run("route", SQUARE, DOOR, *options, expect=1)
        assert result.stdout == b"LINESTRING EMPTY\n"
        assert reason in result.stderr
