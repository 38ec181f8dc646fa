"""The border between Python and C++: what comes in, what goes out, and what must never crash."""

import doctest
import gc
import inspect
import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shapely

import elbowroom as er

ROOT = Path(__file__).resolve().parents[2]
DRAWING = ROOT / "examples/demo/site.dxf"
PUBLIC = {
    name: value
    for name, value in vars(er).items()
    if not name.startswith("_") and callable(value) and value.__module__.startswith("elbowroom")
}
RING = [(0, 0), (4, 0), (0, 3)]


@pytest.mark.parametrize("name", PUBLIC)
def test_each_name_has_an_example_that_runs(name, tmp_path, monkeypatch):
    shutil.copy(DRAWING, tmp_path / "plan.dxf")
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), {"er": er}, name, None, 0)
    assert example.examples or issubclass(PUBLIC[name], tuple)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_the_stub_matches_the_module():
    made = subprocess.check_output([sys.executable, ROOT / "tools/make_stub.py"], text=True)
    assert made == (ROOT / "python/elbowroom/_core.pyi").read_text(), "run tools/make_stub.py > _core.pyi"


@pytest.mark.parametrize(
    "source",
    [
        RING,
        np.array(RING, dtype=">i2"),
        np.asfortranarray(RING, dtype=float),
        np.array(RING[::-1], dtype=float)[::-1],
        np.frombuffer(b"x" + np.array(RING, dtype=float).tobytes(), offset=1).reshape(3, 2),
        shapely.Polygon(RING),
        shapely.force_3d(shapely.Polygon(RING)),
        shapely.Polygon(RING).wkt,
        shapely.Polygon(RING).wkb,
        shapely.Polygon(RING).wkb_hex,
        shapely.Polygon(RING).__geo_interface__,
    ],
)
def test_every_form_of_a_shape_is_the_same_region(source):
    assert er.Region(source).wkt == "POLYGON ((0 0, 4 0, 0 3, 0 0))"
    assert er.Geometries([source, None, source]).area.tolist() == [6, 0, 6]


def test_measures_of_overlapping_parts_count_the_overlap_once():
    region = er.Region([er.box(0, 0, 2, 2), er.box(1, 0, 3, 2)])
    assert (region.area, region.length, region.centroid, region.is_valid) == (6, 10, (1.5, 1), False)


def test_arrays_go_back_to_shapely_as_they_came():
    box = shapely.box(0, 0, 4, 4)
    holed = box - shapely.box(1, 1, 2, 2)
    areas = [holed, shapely.MultiPolygon([box]), shapely.Polygon(), box | shapely.box(5, 5, 6, 6), box]
    for shapes in (areas, [*areas, shapely.Point(1, 2)], []):
        assert [shape.wkt for shape in er.Geometries(shapes).to_shapely()] == [shape.wkt for shape in shapes]


def test_missing_points_keep_their_rows():
    points = [None, shapely.Point(1, 1), shapely.Point(), shapely.Point(0, 1)]
    assert er.Locator(RING).locate(points).tolist() == [-1, 1, -1, 0]


def test_views_outlive_their_owner_and_an_insertion():
    mesh = er.delaunay(RING)
    triangles, ring = mesh.triangles, er.Region(RING).polygons[0][0]
    before = triangles.copy()
    mesh.insert(np.random.default_rng(0).random((5000, 2)))
    del mesh
    gc.collect()
    assert (triangles == before).all() and ring[1].tolist() == [4, 0] and not ring.flags.writeable


def test_pickles():
    region, shapes, locator = pickle.loads(
        pickle.dumps((er.Region(RING), er.points(RING), er.Locator(["POLYGON EMPTY", RING])))
    )
    assert type(region) is er.Region and region == er.Region(RING)
    assert shapes.wkt == er.points(RING).wkt and locator.find((1, 1)) == 1


def test_errors_name_their_cause(tmp_path):
    with pytest.raises(er.Error, match="item 1: .*WKT"):
        er.repair(["POINT (0 0)", "POINT (0"])
    with pytest.raises(er.Error, match="2 items and another 3"):
        er.union([RING] * 2, [RING] * 3)
    with pytest.raises(FileNotFoundError):
        er.fix(tmp_path / "missing.dxf")
    with pytest.raises(TypeError, match="no option 'efort'"):
        er.fix(DRAWING, efort=1)


def test_the_command_and_the_function_give_the_same_bytes():
    done = subprocess.run([sys.executable, "-m", "elbowroom", "fix", DRAWING], capture_output=True)
    assert done.returncode in (0, 1) and done.stdout == er.fix(DRAWING).dxf != DRAWING.read_bytes()


ODD = [
    *(None, 0, 3, -1, 0.5, np.nan, np.inf, 1e308, 10**400, "", "x", "\ud800", b"\x01", object(), {}, [], [[]], [None]),
    *((1, 1), (np.nan, 0), (1e308, -1e308), (0, 0, 9, 9), RING, [RING, RING], [(0, 0)] * 3, [(0, 0), (np.inf, 1)]),
    *(
        np.zeros((0, 2)),
        np.zeros(()),
        np.zeros((2, 2, 2, 2)),
        "LINESTRING (0 0, 1 1)",
        "POLYGON EMPTY",
        er.Region(RING),
    ),
]


@pytest.mark.parametrize("name", [name for name, value in PUBLIC.items() if value.__module__ == "elbowroom._core"])
def test_odd_arguments_give_a_result_or_an_ordinary_exception(name):
    random = np.random.default_rng(0)
    for count in (1, 2, 3, 4):
        for choice in random.integers(len(ODD), size=(1000, count)):
            try:
                PUBLIC[name](*(ODD[index] for index in choice))
            except Exception as error:
                assert isinstance(error, ValueError | TypeError | OverflowError), [ODD[index] for index in choice]


def test_a_world_answers_as_its_bodies_do_one_by_one():
    random = np.random.default_rng(1)
    corners = random.random((60, 2)) * 20
    boxes = er.box(*corners.T, *(corners + 2).T)
    world = er.World()
    bodies = np.concatenate([world.insert(boxes[:30], layer=1), world.insert(boxes[30:], layer=5)])
    probe = er.box(5, 5, 12, 12)
    assert world.intersecting(probe, layers=[5, 1]).tolist() == bodies[er.intersects(boxes, probe)].tolist()
    assert world.intersecting(probe, layers=5).tolist() == bodies[30:][er.intersects(boxes[30:], probe)].tolist()
    assert world.nearest((40, 3)).body == bodies[er.distance(boxes, (40, 3)).argmin()]
    assert world.raycast((-5, 9), (1, 0)).item == bodies[er.raycast(boxes, (-5, 9), (1, 0)).item]
    world.remove(bodies[0])
    with pytest.raises(er.Error):
        world.move(bodies[0], (0, 0))


def test_functions_pickle():
    assert pickle.loads(pickle.dumps(er.offset)) is er.offset


def test_tables_are_read_by_their_headings():
    table = np.array([(y, x) for x, y in RING], dtype=[("Y", float), ("X", float)])
    assert er.Region(table) == er.Region(RING) == er.Region(memoryview(np.array(RING)))
    assert er.points(table).wkt == er.points(RING).wkt
    with pytest.raises(er.Error, match="columns x and y, not lat, lon"):
        er.points(np.zeros(2, dtype=[("lat", float), ("lon", float)]))


def test_reading_and_writing_geojson_keeps_ids_and_the_coordinate_system(tmp_path):
    point = {"type": "Point", "coordinates": [1, 2]}
    features = [{"type": "Feature", "id": name, "geometry": point, "properties": {"n": 1}} for name in ("a", 7)]
    whole = {"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "x"}}, "features": features}
    (tmp_path / "in.geojson").write_text(json.dumps(whole))
    er.write(tmp_path / "out.geojson", *er.read(tmp_path / "in.geojson"))
    assert json.loads((tmp_path / "out.geojson").read_text()) == whole


def test_an_insert_that_fails_leaves_no_bodies_in_the_world():
    world = er.World()
    with pytest.raises(er.Error, match="not finite"):
        world.insert(RING, [(0, 0), (1, 1), (np.nan, 0)])
    assert len(world) == 0


@pytest.mark.parametrize("dtype", [None, object, "string", "category"])
def test_a_gap_in_a_column_of_wkt_is_an_empty_shape(dtype):
    pandas = pytest.importorskip("pandas")
    column = pandas.Series([np.nan, er.Region(RING).wkt, None], dtype=dtype)
    assert er.Geometries(column).area.tolist() == [0, 6, 0]


def test_labels_keep_their_spacing():
    def gap(spacing):
        corners = er.place_labels([(0, 0), (1, 0)], (4, 1), spacing=spacing).position
        return shapely.distance(*shapely.box(*corners.T, *(corners + np.array([4, 1])).T))

    assert gap(0) < 2 <= gap(2)


def test_a_label_goes_no_further_than_its_longest_move():
    near, far = (
        er.place_labels([(0, 0)], (4, 1), er.box(-3, -3, 6, 3), home=[(1, 1)], longest_move=limit) for limit in (1, 3)
    )
    assert not near.placed[0]
    assert near.position.tolist() == [[1, 1]]
    assert far.placed[0]
    assert 2 <= np.linalg.norm(far.position[0] - 1) <= 3


def test_a_label_stands_nearer_to_its_own_anchor_than_to_other_anchors():
    def seems_its_own(others):
        x, y = er.place_labels([(0, 0)], (4, 1), other_anchors=others).position[0]
        label = shapely.box(x, y, x + 4, y + 1)
        return label.distance(shapely.Point(0, 0)) < label.distance(shapely.Point(2, 1))

    assert not seems_its_own(None)
    assert seems_its_own([(2, 1)])


@pytest.mark.parametrize("rows", [[(1, 1)], [(1, 1), (2, 1)]])
def test_rows_too_few_for_a_ring_are_refused_and_not_taken_as_empty(rows):
    with pytest.raises(er.Error, match="read as a ring"):
        er.intersects(RING, rows)
    assert er.intersects(RING, er.points(rows)).all()


def test_messages_name_options_as_keywords(tmp_path):
    with pytest.raises(er.Error, match=r'no layer matches "--keep-out" \(keep_out\)'):
        er.check(ROOT / "examples/demo/site.dxf", keep_out="--keep-out")
    (tmp_path / "shots.txt").write_text("1,500.5,200.5\n2,501.5,201.5\n")
    with pytest.raises(er.Error, match=r'as in columns="id,y,x,z", or .* columns="RW,HW"$'):
        er.read(tmp_path / "shots.txt")


@pytest.mark.parametrize("option", ["move", "anchors", "walls"])
def test_no_layers_never_means_all(option):
    with pytest.raises(er.Error, match="need a layer"):
        er.fix(ROOT / "examples/demo/site.dxf", **{option: []})


def test_properties_of_every_kind_keep_their_rows(tmp_path):
    rows = [{"a": 1, "b": "1"}, {"b": [1.5, None], "": 1e300}, {}, {"a": {"c": True}, "b": None, "d": -(10**30)}]
    features = er.Features(er.points(np.zeros((4, 2))), rows, [7, None, "7", None], {"type": "name"})
    er.write(tmp_path / "all.geojson", *features)
    assert er.read(tmp_path / "all.geojson")[1:] == features[1:]
