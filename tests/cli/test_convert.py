"""Operands and outputs, which all geometry commands share."""

import json
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import pytest

SHAPES = (
    "POLYGON ((0.1 0, 9 0, 0 9, 0.1 0), (1 1, 1 2, 2 1, 1 1))\nLINESTRING (512000.25 6210000, 1e-09 4)\nPOINT (1 2)\n"
)


@pytest.mark.parametrize("extension", ["wkt", "wkb", "geojson", "csv", "dxf"])
def test_a_file_comes_back_whatever_its_name(run, extension):
    run("convert", "-", "-o", f"größe 1.{extension}", input=SHAPES.encode())
    Path(f"größe 1.{extension}").rename("point (1)")
    assert run("convert", "point (1)").stdout.decode() == SHAPES


def test_another_reader_accepts_the_dxf(run):
    run("convert", SHAPES, "-o", "shapes.dxf")
    document = ezdxf.readfile("shapes.dxf")
    audit = document.audit()
    assert not audit.errors
    assert not audit.fixes
    shell, hole, line, point = document.modelspace()
    assert [shell.is_closed, hole.is_closed, line.is_closed] == [True, True, False]
    assert [(x, y) for x, y, _ in line.points()] == [(512000.25, 6210000), (1e-9, 4)]
    assert point.dxf.location == (1, 2, 0)


def test_a_survey_file_keeps_its_columns(run, refused):
    Path("shots.txt").write_text("1 6210000.5 512000.25 12.5 OAK\n")
    assert "--columns" in refused("convert", "shots.txt")
    run("convert", "shots.txt", "--columns", "id,y,x,z,code", "-o", "shots.geojson")
    [feature] = json.loads(Path("shots.geojson").read_text())["features"]
    assert feature["geometry"]["coordinates"] == [512000.25, 6210000.5]
    assert feature["properties"] == {"id": 1, "z": 12.5, "code": "OAK"}


def test_a_picture_is_well_formed(run):
    run("convert", SHAPES, "-o", "shapes.svg")
    tags = [element.tag.split("}")[1] for element in ElementTree.parse("shapes.svg").iter()]
    assert (tags.count("path"), tags.count("circle")) == (2, 1)


def test_mistakes_are_named(refused):
    Path("empty.geojson").write_text("")
    assert "absent.wkt: No such file" in refused("convert", "absent.wkt")
    assert '"POLYGN"' in refused("convert", "POLYGN ((0 0, 1 0, 0 1))")
    assert "empty.geojson: the file is empty" in refused("convert", "empty.geojson")
    assert "not .shp" in refused("convert", "POINT (1 2)", "-o", "a.shp")
    assert "overwrite" in refused("convert", "plan.dxf", "-o", "plan.dxf")
    assert "ROOFS" in refused("convert", "plan.dxf", "--layers", "ROOFS")


def test_a_line_of_no_length_in_a_drawing_is_a_point(run):
    run("convert", "LINESTRING (1 2, 1 2)", "-o", "dot.dxf")
    assert run("convert", "dot.dxf").stdout == b"POINT (1 2)\n"


def test_layers_are_refused_where_there_are_none(refused):
    assert "--layers needs a DXF" in refused("convert", "POINT (1 2)", "--layers", "WALLS")
