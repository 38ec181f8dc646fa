"""The command collide."""

import json

SQUARE = "POLYGON ((0 0, 8 0, 8 8, 0 8, 0 0))"


def test_depth_and_the_way_out(run):
    assert json.loads(run("collide", "POLYGON ((7 2, 9 2, 9 4, 7 4, 7 2))", SQUARE).stdout) == {
        "intersects": True,
        "overlaps": True,
        "distance": 0,
        "depth": 1,
        "normal": [1, 0],
        "contact": [[8, 2], [8, 4]],
        "closest": [],
    }


def test_shapes_that_are_apart_or_empty(run):
    apart = json.loads(run("collide", "POINT (11 12)", SQUARE).stdout)
    assert (apart["intersects"], apart["distance"], apart["normal"]) == (False, 5, None)
    assert apart["closest"] == [[11, 12], [8, 8]]
    assert json.loads(run("collide", "POLYGON EMPTY", SQUARE).stdout)["distance"] is None


def test_one_operand_lists_the_pairs_that_overlap(run, refused, folder):
    neighbour = "POLYGON ((8 0, 9 0, 9 8, 8 8, 8 0))"
    (folder / "lots.wkt").write_text(f"{SQUARE}\n{neighbour}\nLINESTRING (-3 4, 2 4)\n")
    run("collide", "lots.wkt", "-o", "pairs.csv")
    assert (folder / "pairs.csv").read_text() == "a,b,depth,normal_x,normal_y\n0,2,2,1,0\n"
    assert ".csv" in refused("collide", "lots.wkt", "-o", "pairs.json")


def test_the_picture_shows_where_the_shape_is_clear(run, folder):
    run("collide", "POLYGON ((7 2, 9 2, 9 4, 7 2))", SQUARE, "-o", "crash.svg")
    assert "stroke-dasharray" in (folder / "crash.svg").read_text()
