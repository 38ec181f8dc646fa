"""Operands and outputs, which all geometry commands share."""

import json
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import pytest
import shapely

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


def write_feature(name, geometry, **members):
    Path(name).write_text(json.dumps({"type": "Feature", "geometry": geometry, **members}))


def crs(name):
    return {"type": "name", "properties": {"name": name}}


@pytest.mark.parametrize("operation", ["locate", "union", "collide"])
def test_operands_in_different_coordinate_systems_are_refused(run, refused, operation):
    point = {"type": "Point", "coordinates": [1, 1]}
    triangle = {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [0, 9], [0, 0]]]}
    write_feature("degrees.geojson", triangle, crs=crs("urn:ogc:def:crs:OGC:1.3:CRS84"))
    write_feature("same.geojson", point, crs=crs("urn:ogc:def:crs:EPSG:6.6:4326"))
    write_feature("unknown.geojson", point)
    write_feature("metres.geojson", {**point, "crs": crs("EPSG:27700")})
    run(operation, "degrees.geojson", "same.geojson")
    run(operation, "degrees.geojson", "unknown.geojson")
    assert "metres.geojson in EPSG:27700" in refused(operation, "degrees.geojson", "metres.geojson")


def test_an_id_and_spaces_reach_a_table_as_they_are(run):
    write_feature("a.geojson", {"type": "Point", "coordinates": [1, 2]}, id='é/"', properties={"code": " A "})
    run("convert", "a.geojson", "-o", "a.csv")
    assert Path("a.csv").read_text() == 'x,y,id,code\n1,2,"é/"""," A "\n'


@pytest.mark.parametrize(("table", "count"), [("WKT,name\n", 0), ("name;geometry\nA;\nB;\n", 2)])
def test_a_table_with_no_geometry_in_its_column(run, table, count):
    run("convert", "-", "-o", "a.geojson", input=table.encode())
    assert [feature["geometry"] for feature in json.loads(Path("a.geojson").read_text())["features"]] == [None] * count


def test_totals_of_other_columns_are_skipped(run):
    table = b"name,x,y,sales\nA,1,2,30\nTotal,5,5,10\nTotal,,,40\n"
    assert run("convert", "-", input=table).stdout == b"POINT (1 2)\nPOINT (5 5)\n"


def test_labels_are_read_as_points_are(run):
    def texts(name):
        report = json.loads(run("label", "--labels", name, "-o", "/dev/null", "--report", "-").stdout)
        return [label["text"] for label in report["labels"]]

    Path("a.csv").write_text("text,x,y\nA,10,20\nTotal,50,50\nTotal,60,70\n")
    assert texts("a.csv") == ["A", "Total"]
    write_feature("a.geojson", {"type": "Point", "coordinates": [1, 2]}, properties={"text": "é"})
    Path("a.geojson").write_text(Path("a.geojson").read_text(), encoding="utf-16")
    assert texts("a.geojson") == ["é"]


def test_geojson_has_the_positions_that_its_standard_demands(run):
    run("convert", "LINESTRING (1 1) POLYGON ((0 0, 1 1))", "-o", "a.geojson")
    line, polygon = (feature["geometry"] for feature in json.loads(Path("a.geojson").read_text())["features"])
    assert line["coordinates"] == [[1, 1], [1, 1]]
    assert polygon["coordinates"] == [[[0, 0], [1, 1], [0, 0], [0, 0]]]


def test_a_long_table_of_nothing_but_geometry(run):
    """GDAL opens it only with a second column, and writes it that way too."""
    line = "LINESTRING (" + ", ".join(f"{x} 1" for x in range(50_000)) + ")"
    run("convert", "-", "-o", "a.csv", input=line.encode())
    assert Path("a.csv").read_text() == f'WKT,\n"{line}",\n'
    assert run("convert", "a.csv").stdout.decode() == line + "\n"


def test_a_list_of_geojson_is_told_by_its_content(run):
    assert run("convert", "-", input=b'[ {"type": "Point", "coordinates": [1, 2]}]').stdout == b"POINT (1 2)\n"


@pytest.mark.parametrize("extension", ["wkt", "wkb", "geojson", "csv"])
def test_no_feature_is_lost_between_batches(run, extension):
    points = [(x, x * x) for x in range(5000)]
    Path("all.txt").write_text("".join(f"POINT ({x} {y})\n" for x, y in points))
    run("convert", "all.txt", "-o", f"in.{extension}")
    assert list(shapely.from_wkt(run("hull", f"in.{extension}").stdout.decode()).exterior.coords)[:-1] == points

    run("delaunay", f"in.{extension}", "-o", f"out.{extension}")
    triangles = shapely.from_wkt(run("convert", f"out.{extension}").stdout.decode().splitlines())
    assert len(triangles) == len(points) - 2
    assert shapely.area(triangles).sum() == shapely.Polygon(points).area


def test_a_coordinate_system_that_follows_many_features_is_kept(run):
    points = [{"type": "Point", "coordinates": [x, x * x]} for x in range(1000)]
    features = [{"type": "Feature", "geometry": point} for point in points]
    crs = {"type": "name", "properties": {"name": "EPSG:25832"}}
    Path("a.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features, "crs": crs}))
    for command in "hull", "delaunay", "voronoi":
        run(command, "a.geojson", "-o", "b.geojson")
        assert json.loads(Path("b.geojson").read_text())["crs"] == crs


def test_a_refusal_of_the_library_names_the_file(refused):
    Path("huge.wkt").write_text("POLYGON ((0 0, 1e308 0, 1e308 1e308, 0 0))")
    for command in ["offset", "--distance", "1e308"], ["transform", "--scale", "10"], ["voronoi"]:
        assert refused(*command, "huge.wkt").startswith("elbowroom: huge.wkt: the ")
