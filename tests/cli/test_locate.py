import csv
import json
import os
import subprocess

SQUARE = "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))"


def district(left, **properties):
    ring = [[left, 0], [left + 4, 0], [left + 4, 4], [left, 4], [left, 0]]
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}}


def rows_of(result):
    return list(csv.reader(result.stdout.decode().splitlines(keepends=True)))


def test_rows_gain_the_first_polygon_and_its_properties(run, folder):
    features = [
        {"type": "Feature", "properties": {}, "geometry": None},
        district(0, district='Old "Town", west', seats=3),
        district(4, district="=1+1"),
    ]
    (folder / "districts.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    (folder / "shops.csv").write_text("shop;x;y\n007;1;1\n@home;4;2\nZoë;5.50;1\nfar;-9;9\n", encoding="utf-8")
    result = run("locate", "districts.geojson", "shops.csv")
    assert rows_of(result) == [
        ["shop", "x", "y", "location", "polygon", "district", "seats"],
        ["007", "1", "1", "inside", "1", 'Old "Town", west', "3"],
        ["'@home", "4", "2", "boundary", "1", 'Old "Town", west', "3"],
        ["Zoë", "5.50", "1", "inside", "2", "'=1+1", ""],
        ["far", "-9", "9", "outside", "", "", ""],
    ]
    assert result.stderr == b"4 points: 2 inside, 1 on a boundary, 1 outside\n"


def test_columns_of_one_name_are_all_kept(run, folder):
    (folder / "a.geojson").write_text(json.dumps(district(0, name="West", location="hill")))
    (folder / "p.csv").write_text("name,location,x,y\nwell,yard,1,1\n")
    headings, row = rows_of(run("locate", "a.geojson", "p.csv"))
    assert row == ["well", "yard", "1", "1", "inside", "0", "West", "hill"]
    assert headings[:6] == ["name", "point_location", "x", "y", "location", "polygon"]
    assert len(set(headings)) == len(headings)


def test_bad_input_leaves_nothing(refused, folder):
    (folder / "short.csv").write_text("x,y\n1,1\n2,nan\n")
    assert "line 3" in refused("locate", SQUARE, "short.csv")
    (folder / "long.csv").write_text("x,y\n" + "1,1\n" * 1_000_000 + "2,oops\n")
    assert "line 1000002" in refused("locate", SQUARE, "long.csv", "-o", "joined.csv")
    assert "expected polygons" in refused("locate", "POINT (1 1)", SQUARE)


def test_memory_does_not_grow_with_the_points(command, folder):
    def peak(thousands):
        with subprocess.Popen([command, "locate", SQUARE, "-", "-o", "out.csv"], stdin=subprocess.PIPE) as process:
            process.stdin.write(b"x,y\n")
            for _ in range(thousands):
                process.stdin.write(b"1.25,2.5\n5.25,2.5\n" * 500)
            process.stdin.close()
            usage = os.wait4(process.pid, 0)[2]
        rows = len(b"1.25,2.5,inside,0\n5.25,2.5,outside,\n") * 500 * thousands
        assert (folder / "out.csv").stat().st_size == len(b"x,y,location,polygon\n") + rows
        return usage.ru_maxrss

    assert peak(6000) < 1.5 * peak(1000)


def test_a_picture_shows_the_points(run, folder):
    run("locate", SQUARE, "MULTIPOINT (1 1, 4 2, 5 5)", "-o", "where.svg")
    picture = (folder / "where.svg").read_text()
    assert all(colour in picture for colour in ("#1d5fa8", "#d1342f", "#8a94a0"))
