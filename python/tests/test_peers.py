"""Properties, against Shapely and SciPy.

Vertices lie on a small grid, so that touching, repeats and straight runs are common, and the peers' arithmetic is exact
or nearly so.
"""

import pickle

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import optimize, spatial
from shapely import affinity

import elbowroom as er

seeded = settings(max_examples=60, derandomize=True, database=None, deadline=None)

whole = st.integers(-8, 8)
corner = st.tuples(whole, whole)
clouds = st.lists(corner, min_size=1, max_size=30).map(lambda rows: np.array(rows, float))
spread = clouds.filter(lambda xy: np.linalg.matrix_rank(xy - xy[0]) == 2)
convex = spread.map(lambda xy: shapely.MultiPoint(xy).convex_hull)
GRID = np.mgrid[-9:9.5:0.5, -9:9.5:0.5].reshape(2, -1).T


@st.composite
def stars(draw):
    """Valid, with a vertex on each of eight rays, and perhaps a hole."""
    rays = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])
    reaches = np.array(draw(st.lists(st.integers(2, 6), min_size=8, max_size=8)))
    centre = np.array(draw(corner)) // 2
    holes = [rays[::2] + centre] if draw(st.booleans()) else []
    return shapely.Polygon((rays * reaches[:, None] + centre)[:: draw(st.sampled_from([1, -1]))], holes)


tiles = st.lists(st.tuples(whole, whole, st.integers(1, 5), st.integers(1, 5)), min_size=1, max_size=8).map(
    lambda rows: shapely.union_all([shapely.box(x, y, x + width, y + height) for x, y, width, height in rows])
)
regions = stars() | tiles | convex
segments = st.lists(corner, min_size=2, max_size=2, unique=True).map(shapely.LineString)
shapes = regions | segments | corner.map(shapely.Point)


def close(expected):
    return pytest.approx(expected, abs=1e-9)


def assert_same_area(ours, theirs):
    ours = ours.to_shapely()
    assert ours.is_valid
    assert ours.area == close(theirs.area)
    probes = (GRID + (0.1234, 0.0567)).T  # off every line through two grid points
    assert (shapely.contains_xy(ours, *probes) == shapely.contains_xy(theirs, *probes)).all()


@seeded
@given(shapes)
def test_measures(shape):
    ours = er.Geometry(shape)
    assert (ours.area, ours.length, *ours.centroid) == close((shape.area, shape.length, *shape.centroid.coords[0]))
    assert ours.bounds == shape.bounds


@seeded
@given(shapes)
def test_every_form_of_a_shape_comes_back(shape):
    for form in shape, shape.wkt, shape.wkb, shape.wkb_hex, shape.__geo_interface__, shapely.force_3d(shape, 7):
        ours = pickle.loads(pickle.dumps(er.Geometry(form)))
        for back in ours.to_shapely(), shapely.from_wkt(ours.wkt), shapely.geometry.shape(ours):
            assert back.normalize() == shape.normalize()


@seeded
@given(st.lists(regions, max_size=6) | st.lists(shapes, max_size=6))
def test_arrays_come_back(given_shapes):
    back = er.Geometries(np.array(given_shapes, dtype=object)).to_shapely()
    assert [shape.normalize() for shape in back] == [shape.normalize() for shape in given_shapes]


@seeded
@given(st.lists(corner, min_size=3, max_size=8))
def test_validity_and_repair(ring):
    assert er.Region(ring).is_valid == shapely.Polygon(ring).is_valid
    assert er.repair(ring).to_shapely().is_valid


@seeded
@given(st.lists(regions, min_size=1, max_size=4))
def test_locating(lands):
    inside, touched = shapely.contains_xy(lands[0], *GRID.T), shapely.intersects_xy(lands[0], *GRID.T)
    assert (er.Locator(lands[0]).locate(GRID) == inside.astype(int) + touched - 1).all()
    held = np.array([shapely.intersects_xy(land, *GRID.T) for land in lands])
    locator = pickle.loads(pickle.dumps(er.Locator(lands)))
    assert (locator.find(GRID) == np.where(held.any(axis=0), held.argmax(axis=0), -1)).all()


LAYOUTS = [
    np.asfortranarray,
    lambda xy: xy[::-1].copy()[::-1],
    lambda xy: xy[:, ::-1].copy()[:, ::-1],
    lambda xy: np.repeat(xy, 3, axis=0)[::3],
    lambda xy: np.column_stack([xy, xy[:, 0]]),
    np.ndarray.tolist,
    shapely.points,
]


@seeded
@given(stars(), spread, st.sampled_from(["f8", ">f8", "f4", "f2", "g", "i1", ">i4", "i8"]), st.sampled_from(LAYOUTS))
def test_dtype_and_layout_change_nothing(land, xy, dtype, layout):
    assume(dtype != "g" or layout is not shapely.points)
    odd = layout(xy.astype(dtype))
    assert (er.Locator(land).locate(odd) == er.Locator(land).locate(xy)).all()
    assert (er.delaunay(odd).triangles == er.delaunay(xy).triangles).all()


@pytest.mark.parametrize("name", ["union", "intersection", "difference", "symmetric_difference"])
@seeded
@given(regions, regions)
def test_booleans(name, a, b):
    theirs = shapely.get_parts(getattr(shapely, name)(a, b))
    assert_same_area(getattr(er, name)(a, b), shapely.MultiPolygon([part for part in theirs if part.area > 0]))


@seeded
@given(st.lists(regions, max_size=6))
def test_union_all(lands):
    assert_same_area(er.union_all(lands), shapely.union_all(lands))


@seeded
@given(shapes, shapes)
def test_relations(a, b):
    for name in "intersects", "covers", "contains":
        assert getattr(er, name)(a, b) == getattr(shapely, name)(a, b), name
    assert er.overlaps(a, b) == a.relate_pattern(b, "T********")


@seeded
@given(regions, st.sampled_from([-1.5, -0.3, 0.3, 2]))
def test_an_offset_holds_what_is_near(land, distance):
    probes = shapely.points(GRID)
    signed = shapely.distance(land.boundary, probes) * np.where(shapely.contains(land, probes), -1, 1)
    sure = abs(signed - distance) > abs(distance) / 400
    assert (shapely.contains(er.offset(land, distance).to_shapely(), probes) == (signed < distance))[sure].all()


@seeded
@given(regions, st.floats(0, 3))
def test_simplifying_stays_near_and_valid(land, tolerance):
    simple = er.simplify(land, tolerance).to_shapely()
    assert simple.is_valid
    assert shapely.hausdorff_distance(simple.boundary, land.boundary) <= tolerance + 1e-9


@seeded
@given(stars(), convex)
def test_minkowski_sum(land, tool):
    corners = shapely.get_coordinates(tool)
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(land))
    sums = [(shapely.get_coordinates(triangle)[:, None] + corners).reshape(-1, 2) for triangle in triangles]
    assert_same_area(er.minkowski_sum(land, tool), shapely.union_all([shapely.MultiPoint(s).convex_hull for s in sums]))


@seeded
@given(clouds)
def test_hulls_and_the_enclosing_circle(xy):
    cloud = shapely.MultiPoint(xy)
    assert er.convex_hull(xy).to_shapely().equals(cloud.convex_hull)
    assert er.concave_hull(xy, 0.2).to_shapely().covers(cloud)
    assert er.enclosing_circle(xy).radius == close(shapely.minimum_bounding_radius(cloud))
    assert er.smallest_rectangle(xy).area == close(shapely.oriented_envelope(cloud).area)


@seeded
@given(st.integers(0, 2**32), st.integers(3, 200))
def test_delaunay_where_it_is_unique(seed, count):
    xy = np.random.default_rng(seed).random((count, 2))
    ours, theirs = er.delaunay(xy).triangles, spatial.Delaunay(xy).simplices
    assert sorted(np.sort(ours).tolist()) == sorted(np.sort(theirs).tolist())


@seeded
@given(clouds)
def test_the_nearest_site(xy):
    found = xy[er.delaunay(xy).nearest(GRID)]
    np.testing.assert_allclose(np.hypot(*(found - GRID).T), spatial.KDTree(xy).query(GRID)[0])


@seeded
@given(clouds, regions)
def test_voronoi_cells_tile_the_clip_and_are_nearest_their_sites(xy, clip):
    cells, sites = er.voronoi(xy, clip=clip)
    assert cells.area.sum() == close(clip.area)
    vertices, owners = shapely.get_coordinates(cells.to_shapely(), return_index=True)
    gaps = np.hypot(*(vertices - xy[sites[owners]]).T)
    np.testing.assert_allclose(gaps, spatial.KDTree(xy).query(vertices)[0], atol=1e-9)


@seeded
@given(regions)
def test_triangles_tile_a_region(land):
    mesh = er.triangulate(land)
    triangles = shapely.polygons(mesh.points[mesh.triangles])
    assert shapely.area(triangles).sum() == close(land.area)
    assert shapely.covers(land, triangles).all()


@seeded
@given(st.lists(shapes, min_size=1, max_size=12))
def test_box_index(given_shapes):
    ours = er.BoxIndex(given_shapes).query(given_shapes)
    assert sorted(ours.tolist()) == sorted(shapely.STRtree(given_shapes).query(given_shapes).T.tolist())


@seeded
@given(regions, regions)
def test_collision(a, b):
    hit = er.collide(a, b)
    assert (hit.intersects, hit.distance) == (a.intersects(b), close(a.distance(b)))
    if hit.overlaps:
        assert affinity.translate(a, *np.multiply(hit.normal, hit.depth)).intersection(b).area == close(0)
        assert affinity.translate(a, *np.multiply(hit.normal, hit.depth * 0.99)).intersects(b)


@seeded
@given(st.lists(st.tuples(shapes, shapes), min_size=1, max_size=8))
def test_distances_of_pairs(pairs):
    a, b = (list(column) for column in zip(*pairs, strict=True))
    for first, second in (a, b), (a[0], b), (a, b[0]), (a[0], b[0]):
        found = er.distance(first, second)
        assert found == close(shapely.distance(first, second))
        assert np.array_equal(found == 0, shapely.intersects(first, second))


def test_a_spike_is_no_part_of_a_region():
    spiked = er.Region([(0, 0), (2, 0), (2, 1), (9, 1), (2, 1), (2, 2), (0, 2)])
    assert er.distance(spiked, (10, 1)) == 8
    assert er.contains(er.box(0, 0, 3, 3), spiked)


def test_many_nearest_sites_keep_their_rows_and_ties_go_to_the_first():
    sites = np.random.default_rng(0).integers(-8, 9, (200, 2))
    assert (er.delaunay(sites).nearest(GRID) == spatial.distance.cdist(GRID, sites, "sqeuclidean").argmin(axis=1)).all()
    with pytest.raises(er.Error, match=f"item {len(GRID)}"):
        er.delaunay(sites).nearest([*GRID, (np.nan, 0)])


@pytest.mark.parametrize("roughness", [0, 0.02, 0.5])
@pytest.mark.parametrize("hole", [0.01, 0.9])
def test_the_pole_of_a_long_outline(roughness, hole):
    turns = np.linspace(0, 2 * np.pi, 1501, endpoint=False)
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    radii = 1 + roughness * np.random.default_rng(0).random((len(turns), 1))
    land = shapely.Polygon(circle * radii, [circle * hole + (0.05, 0)])
    pole = er.pole_of_inaccessibility(land, 1e-3)
    assert pole.distance == close(land.boundary.distance(shapely.Point(pole.point)))
    assert pole.distance * 1.001 >= shapely.maximum_inscribed_circle(land, 1e-4).length


@seeded
@given(segments, segments, corner)
def test_segments(one, other, xy):
    assert er.segments_intersect(*one.coords, *other.coords) == one.intersects(other)
    assert er.closest_point(*one.coords, xy) == close(shapely.shortest_line(one, shapely.Point(xy)).coords[0])


@seeded
@given(clouds, corner)
def test_polar_coordinates(xy, centre):
    polar, steps = er.to_polar(xy, centre), (xy - centre) @ (1, 1j)
    assert polar.distance == close(abs(steps))
    assert polar.degrees == close(np.angle(steps, deg=True))
    assert er.from_polar(*polar, centre) == close(xy)


@seeded
@given(stars())
def test_signed_area(star):
    ring = star.exterior
    assert er.signed_area(np.array(ring.coords)) == shapely.Polygon(ring).area * (1 if ring.is_ccw else -1)


@seeded
@given(st.lists(shapes, min_size=2, max_size=6), shapes)
def test_an_edited_world(placed, replacement):
    world = er.World()
    bodies = world.insert(placed)
    world.set_collider(bodies[0], replacement)
    world.set_layer(bodies[-1], 5)
    assert world.layer(bodies).tolist() == [0] * (len(placed) - 1) + [5]
    tree = shapely.STRtree([replacement, *placed[1:-1]])
    expected = sorted([probe, bodies[shape]] for probe, shape in tree.query(shapely.points(GRID), "intersects").T)
    for probes in er.points(GRID), shapely.points(GRID):
        assert world.intersecting(probes, layers=0).tolist() == expected
    others = world.intersecting(tree.geometries, layers=0, ignore=bodies[:-1]).tolist()
    assert others == sorted([a, bodies[b]] for a, b in tree.query(tree.geometries, "intersects").T if a != b)
    world.remove(bodies[0])
    assert [body in world for body in bodies[:2]] == [False, True]


@seeded
@given(convex, convex, corner)
def test_a_slide_foretells_the_move(shape, wall, step):
    wall, step = affinity.translate(wall, 17), np.add(step, (17, 0))
    world = er.World()
    body, _ = world.insert([shape, wall])
    foretold = world.slide(shape, step, ignore=body)
    assert world.position(body) == (0, 0)
    assert world.move_and_slide(body, step) == foretold == world.position(body)
    assert affinity.translate(shape, *foretold).intersection(wall).area == close(0)


@seeded
@given(clouds, st.lists(convex, min_size=1, max_size=4), st.booleans())
def test_shaped_labels_keep_apart_and_to_their_rails(xy, outlines, railed):
    anchors = np.resize(xy, (len(outlines), 2))
    rails = [shapely.LineString([(x - 40, y + 9), (x + 40, y + 9)]) for x, y in anchors]
    layout = er.place_labels(anchors, shapes=outlines, rails=rails if railed else None, cover_anchors=True, reach=60)
    assert layout.placed.any()
    placed = er.shift(outlines, layout.position).to_shapely()[layout.placed]
    assert shapely.union_all(placed).area == close(shapely.area(placed).sum())
    if railed:
        assert shapely.distance(rails, shapely.points(layout.position))[layout.placed] == close(0)


def test_a_route_says_why_it_fails():
    yard = shapely.box(0, 0, 9, 9) - shapely.box(1, 1, 8, 8)
    routes = er.route(er.box(0, 0, 1, 1), yard, [(2, 2), (0, 0), (2, 2), (2, 2)], [(5, 6), (2, 2), (0, 0), (20, 0)])
    assert routes.status == ["found", "start blocked", "goal blocked", "no passage"]
    assert routes.length.tolist() == [5, np.inf, np.inf, np.inf]
    assert routes.found.tolist() == (~routes.path.is_empty).tolist() == [True, False, False, False]


@pytest.mark.parametrize(("degrees", "noise", "strays"), [(360, 0.1, 0), (15, 0.01, 0), (90, 1.0, 0), (60, 0.01, 3)])
def test_a_circle_fits_many_points_no_worse_than_scipys(degrees, noise, strays):
    random = np.random.default_rng(degrees)
    turns = np.radians(random.uniform(0, degrees, 6000))
    xy = 10 * np.column_stack([np.cos(turns), np.sin(turns)]) + random.normal(0, noise, (6000, 2))
    xy[:strays] = random.uniform(-200, 200, (strays, 2))
    theirs = optimize.least_squares(lambda circle: np.hypot(*(xy - circle[:2]).T) - circle[2], [0, 0, 10])
    ours = er.fit_circle(xy)
    assert np.sum((np.hypot(*(xy - ours.centre).T) - ours.radius) ** 2) <= 2 * theirs.cost * (1 + 1e-9)
