"""The commands voronoi and roads."""

import json

import pytest

SQUARE = "POLYGON ((0 0, 8 0, 8 8, 0 8, 0 0))"


def features(path):
    return json.loads(path.read_text())["features"]


def test_a_cell_for_each_distinct_site_in_order(run):
    cells = run("voronoi", "MULTIPOINT ((6 4), (2 4), (6 4), (90 4))", "--clip", SQUARE).stdout.decode().splitlines()
    assert cells == ["POLYGON ((4 0, 8 0, 8 8, 4 8, 4 0))", "POLYGON ((0 0, 4 0, 4 8, 0 8, 0 0))", "POLYGON EMPTY"]


def test_cells_keep_their_sites_properties(run, folder):
    (folder / "wells.csv").write_text("name,x,y\nEast,6,4\nAgain,6,4\nWest,2,4\n")
    run("voronoi", "wells.csv", "-o", "cells.geojson")
    assert [cell["properties"]["name"] for cell in features(folder / "cells.geojson")] == ["East", "West"]


def test_relaxing_evens_the_cells_out(run):
    cells = run("voronoi", "MULTIPOINT ((1 4), (3 4))", "--clip", SQUARE, "--relax", "1").stdout.decode()
    assert cells.startswith("POLYGON ((0 0, 3 0, 3 8, 0 8, 0 0))")


def test_a_town_has_its_parts_on_layers(run, folder):
    town = ["roads", "--sites", "20", "--width", "8", "--from", "0,0", "--to", "200,200"]
    for name in ["town.geojson", "town.dxf", "town.svg"]:
        run(*town, "-o", name)
    layers = [feature["properties"]["layer"] for feature in features(folder / "town.geojson")]
    assert list(dict.fromkeys(layers)) == ["surface", "blocks", "roads", "drive"]
    assert layers.count("blocks") == 20
    assert len(run("convert", "town.dxf", "--layers", "roads").stdout.splitlines()) == layers.count("roads")
    assert run(*town).stdout == run(*town, "--threads", "1").stdout != run(*town, "--seed", "5").stdout


def test_boxes_of_given_sites(run, folder):
    run("roads", "MULTIPOINT ((2 4), (6 4))", "--box", SQUARE, "--width", "1", "--only", "boxes", "-o", "boxes.geojson")
    boxes = [feature["properties"] for feature in features(folder / "boxes.geojson")]
    assert len(boxes) == 7
    middle = next(box for box in boxes if box["centre_x"] == 4)
    assert [middle[name] for name in ["centre_y", "length", "width", "angle"]] == [4, 8, 1, 90]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["voronoi", "POINT EMPTY"], "no points"),
        (["voronoi", "POINT (1 1)", "--clip", "POINT (0 0)"], "expected polygons"),
        (["roads", "--width", "8"], "POINTS or --sites"),
        (["roads", "--sites", "5", "--width", "0"], "--width"),
        (["roads", "--sites", "5", "--width", "1", "--from", "1,1"], "--to"),
        (["roads", "--sites", "5", "--width", "1", "--only", "houses"], "houses"),
        (["roads", "--sites", "5", "--width", "1", "--box", "POINT (1 1)"], "no area"),
    ],
)
def test_bad_input(refused, arguments, cause):
    assert cause in refused(*arguments)
