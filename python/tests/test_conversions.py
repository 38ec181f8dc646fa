"""The short cuts to and from Shapely's types must give what its WKB gives."""

import subprocess
import sys

import numpy as np
import pytest

import elbowroom as er

shapely = pytest.importorskip("shapely")

DISC = shapely.Point(0, 0).buffer(10, quad_segs=600)
HOLED = DISC.difference(shapely.box(0, 0, 1, 1)).difference(shapely.box(2, 2, 3, 3))
SHAPES = [
    *shapely.from_wkt(
        [
            "POINT (1 2)",
            "POINT Z (1 2 3)",
            "POINT EMPTY",
            "LINESTRING (0 0, 1 1, 0 0)",
            "LINESTRING EMPTY",
            "LINEARRING (0 0, 1 0, 1 1, 0 0)",
            "POLYGON ((0 0, 4 0, 0 4, 0 0))",
            "POLYGON Z ((0 0 1, 4 0 2, 0 4 3, 0 0 1))",
            "POLYGON EMPTY",
            "POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))",
            "POLYGON ((0 0, 9 0, 0 9, 0 0), (0 0, 2 1, 1 2, 0 0))",
            "POLYGON ((0 0, 9 0, 0 9, 0 0, -2 -1, -1 -2, 0 0))",
            "POLYGON ((0 0, 0 0, 9 0, 0 9, 0 0, 0 0))",
            "MULTIPOINT (1 2)",
            "MULTIPOINT (1 2, 3 4)",
            "MULTILINESTRING ((0 0, 1 1), (1 1, 2 0))",
            "MULTIPOLYGON (((0 0, 4 0, 0 4, 0 0)))",
            "MULTIPOLYGON (EMPTY, ((0 0, 4 0, 0 4, 0 0)))",
            "MULTIPOLYGON (((0 0, 4 0, 0 4, 0 0)), ((0 0, -4 0, 0 -4, 0 0)))",
            "MULTIPOLYGON EMPTY",
            "GEOMETRYCOLLECTION (POINT (1 2), POLYGON ((0 0, 4 0, 0 4, 0 0)))",
            "GEOMETRYCOLLECTION EMPTY",
        ]
    ),
    shapely.Point(np.nan, np.nan),
    shapely.GeometryCollection(
        [shapely.GeometryCollection([shapely.MultiPoint([(1, 2)]), shapely.LineString()]), HOLED]
    ),
    DISC,
    DISC.boundary,
    HOLED,
    shapely.MultiPolygon([shapely.box(20, 20, 21, 21), HOLED, shapely.box(30, 30, 31, 31)]),
]


@pytest.mark.parametrize("shape", SHAPES, ids=range(len(SHAPES)))
def test_one_shape_goes_in_and_out_as_its_wkb(shape):
    ours = er.Geometry(shape)
    assert ours.wkb == er.Geometry(shape.wkb).wkb
    assert ours.to_shapely().wkb == ours.wkb


@pytest.mark.parametrize("container", [list, tuple, iter, lambda shapes: np.array(shapes, dtype=object)])
@pytest.mark.parametrize("shapes", [[None, *SHAPES, None], SHAPES[:10], [DISC, HOLED], []], ids=len)
def test_a_sequence_keeps_its_places_and_types(container, shapes):
    ours = er.Geometries(container(shapes))
    assert ours.wkb == er.Geometries([None if shape is None else shape.wkb for shape in shapes]).wkb
    assert [shape.wkb for shape in ours.to_shapely()] == ours.wkb


def test_an_unknown_version_of_shapely_gives_the_same(request):
    tests = [f"{request.path}", "-k", "not unknown_version", "-q", "-p", "no:cacheprovider"]
    program = f"import pytest, shapely; shapely.__version__ = '9.0.0'; raise SystemExit(pytest.main({tests}))"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_what_is_made_for_shapely_serves_it_and_is_freed():
    made = er.Geometries(SHAPES).to_shapely()
    assert [type(shape) for shape in made] == [type(shapely.from_wkb(shape.wkb)) for shape in made]
    assert not shapely.has_z(made).any()
    holed = er.Region(HOLED).to_shapely()
    again = shapely.from_wkb(HOLED.wkb)
    assert sys.getrefcount(holed) == sys.getrefcount(again)
    assert holed.buffer(1).equals(again.buffer(1))


def test_points_keep_their_rows():
    locator = er.Locator(er.box(0, 0, 2, 2))
    inside, outside = shapely.Point(1, 1, 7), shapely.Point(3, 1)
    assert (locator.locate(inside), locator.locate(outside)) == (1, -1)
    for missing in None, shapely.Point():
        for container in list, np.array:
            assert locator.find(container([outside, missing, inside])).tolist() == [-1, -1, 0]
    with pytest.raises(er.Error, match="other shapes"):
        locator.find([inside, DISC])


def test_forms_may_be_mixed():
    ring = [(0, 0), (2, 0), (0, 2)]
    triangle = shapely.Polygon(ring)
    forms = [triangle, ring, np.array(ring, float), triangle.wkt, triangle.__geo_interface__, er.Region(ring), triangle]
    assert er.Geometries(forms).area.tolist() == [2] * len(forms)


def test_a_bad_coordinate_names_its_item():
    with pytest.raises(er.Error, match=r"item 5000: .*(NaN|finite)"):
        er.Geometries([SHAPES[0]] * 5000 + [shapely.LineString([(0, 0), (np.inf, 1)])])
    with pytest.raises(er.Error, match=r"item 5000: .*(NaN|finite)"):
        er.intersects([SHAPES[0]] * 5000 + [shapely.LineString([(0, 0), (np.inf, 1)])], DISC)


def test_a_list_gives_what_its_geometries_give():
    forms = [None, *SHAPES, DISC.wkt, er.Geometry(DISC), [(0, 0), (2, 0), (0, 2)]][::-1]
    forms.insert(0, DISC)
    own = er.Geometries(forms)
    assert er.intersection(forms, forms[::-1]).wkb == er.intersection(own, own[::-1]).wkb
    assert er.shift(forms, (1, 2)).wkb == er.shift(own, (1, 2)).wkb
    assert np.array_equal(er.distance(forms, DISC), er.distance(own, DISC))


@pytest.mark.parametrize("shape", [er.Region("POLYGON ((1 1, 1 1))"), er.line([(1, 1)])], ids=repr)
def test_what_shapely_refuses_raises_our_error(shape):
    for given in (shape, [shape], [DISC, shape]):
        with pytest.raises(er.Error, match="too few vertices"):
            er.to_shapely(given)


def test_a_box_index_finds_the_same_in_shapely_s_types():
    stray_hole = shapely.from_wkt("POLYGON ((50 50, 51 50, 50 51, 50 50), (0 0, 1 0, 0 1, 0 0))")
    shapes = [None, stray_hole, *SHAPES] * 5
    own = er.Geometries(shapes)
    assert np.array_equal(er.BoxIndex(shapes).query(np.array(shapes)), er.BoxIndex(own).query(own))
    with np.errstate(invalid="ignore"), pytest.raises(er.Error, match=f"item {len(shapes)}: "):
        er.BoxIndex([*shapes, shapely.LineString([(0, 0), (np.nan, 1), (2, 2)])])


def test_numbers_are_written_as_python_writes_them():
    random = np.random.default_rng(1)
    values = random.normal(size=20_000) * 10.0 ** random.integers(-6, 18, 20_000)
    points = np.column_stack([values, values.round(2)])
    expected = [f"POINT ({repr(x).removesuffix('.0')} {repr(y).removesuffix('.0')})" for x, y in points.tolist()]
    assert er.points(points).wkt == expected
