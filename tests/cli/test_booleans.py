"""union, intersection, difference, xor, repair, offset and simplify."""

import json

import pytest

SQUARE = "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))"
BESIDE = "POLYGON ((4 0, 6 0, 6 4, 4 4, 4 0))"
LINE = "LINESTRING (-2 1, 6 1)"


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["union", SQUARE, BESIDE], "POLYGON ((0 0, 6 0, 6 4, 0 4, 0 0))"),
        (["union", f"{SQUARE}\n{BESIDE}"], "POLYGON ((0 0, 6 0, 6 4, 0 4, 0 0))"),
        (["union", SQUARE, "POINT (9 9)"], f"GEOMETRYCOLLECTION (POINT (9 9), {SQUARE})"),
        (["intersection", SQUARE, BESIDE], "POLYGON EMPTY"),
        (["intersection", SQUARE, LINE], "LINESTRING (0 1, 4 1)"),
        (["difference", LINE, SQUARE], "MULTILINESTRING ((-2 1, 0 1), (4 1, 6 1))"),
        (["xor", SQUARE, SQUARE], "POLYGON EMPTY"),
        (["repair", f"{SQUARE}\n{SQUARE}"], SQUARE),
        (["repair", f"{SQUARE}\n{SQUARE}", "--fill-rule", "Even-Odd"], "POLYGON EMPTY"),
        (["repair", LINE], LINE),
        (["offset", SQUARE, "--distance", "-1"], "POLYGON ((1 1, 3 1, 3 3, 1 3, 1 1))"),
        (["offset", SQUARE, "--distance", "-3"], "POLYGON EMPTY"),
        (["offset", LINE, "--distance", "1", "--cap", "flat"], "POLYGON ((-2 0, 6 0, 6 2, -2 2, -2 0))"),
        (["simplify", "LINESTRING (0 0, 5 1, 9 0)", "--tolerance", "1"], "LINESTRING (0 0, 9 0)"),
        (["simplify", "POLYGON ((0 0, 4 0, 4 4, 2 3, 0 4))", "--tolerance", "1.5", "--grow-only"], SQUARE),
    ],
)
def test_prints(run, arguments, printed):
    assert run(*arguments).stdout.decode() == printed + "\n"


@pytest.mark.parametrize(
    "arguments", [["repair", "--each"], ["offset", "--each", "--distance", "1"], ["simplify", "--tolerance", "1"]]
)
def test_features_keep_their_properties(run, folder, arguments):
    (folder / "plots.csv").write_text(f'name,wkt\nwest,"{SQUARE}"\neast,"{BESIDE}"\n')
    run(*arguments, "plots.csv", "-o", "out.geojson")
    features = json.loads((folder / "out.geojson").read_text())["features"]
    assert [feature["properties"]["name"] for feature in features] == ["west", "east"]


def test_says_when_an_offset_leaves_nothing_of_a_line(run):
    assert b"leaves nothing" in run("offset", LINE, "--distance", "-1").stderr


def test_bad_options_are_refused(refused):
    assert "round|miter" in refused("offset", SQUARE, "--distance", "1", "--join", "sharp")
    assert "miter limit" in refused("offset", SQUARE, "--distance", "1", "--miter-limit", "0.5")
    assert "tolerance" in refused("simplify", SQUARE, "--tolerance", "-1")
    assert "B" in refused("difference", SQUARE)
