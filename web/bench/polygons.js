import concaveman from "concaveman";
import { polygonArea, polygonHull } from "d3-polygon";
import earcut from "earcut";
import isInside from "point-in-polygon-hao";
import polylabel from "polylabel";
import simplifyLine from "simplify-js";
import whichPolygon from "which-polygon";
import * as er from "../package/dist/index.js";
import { SHAPES, counties, nestedOf, pairsOf, pointsIn } from "./inputs.js";
import { counted, near, race, signedArea } from "./race.js";

const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);
const same = (ours, theirs) => ours.length === theirs.length && ours.every((value, i) => value === theirs[i]);

function areaOfTriangles(points, corners) {
  let area = 0;
  for (let i = 0; i < corners.length; i += 3) {
    area += Math.abs(signedArea([...corners.slice(i, i + 3)].flatMap((at) => [points[2 * at], points[2 * at + 1]])));
  }
  return area;
}

function raceLocating(name, land, goal) {
  const polygons = nestedOf(land);
  const points = pointsIn(er.bounds(land), 2000);
  const pairs = pairsOf(points);
  const holds = (point) => polygons.some((rings) => isInside(point, rings) !== false);
  const agree = (ours, theirs) =>
    same(
      Array.from(ours, (place) => place >= 0),
      theirs,
    );
  const all = () => new er.Locator(land, { expectedQueries: pairs.length }).locate(points);
  race(`build and locate 2,000 points, ${name}`, goal, all, "point-in-polygon-hao", () => pairs.map(holds), agree);
  const few = pairs.slice(0, 20);
  const singly = () => few.map((point) => er.locate(land, point));
  race(`locate 20 points with no index, ${name}`, 1, singly, "point-in-polygon-hao", () => few.map(holds), agree);
}

function raceArea(name, land) {
  const polygons = nestedOf(land);
  const size = (ring) => Math.abs(polygonArea(ring));
  const peer = () => sum(polygons, (rings) => 2 * size(rings[0]) - sum(rings, size));
  race(
    `area as given, ${name}`,
    1,
    () => er.area(land, { asGiven: true }),
    "d3-polygon",
    peer,
    (a, b) => near(a, b, 1e-9),
  );
}

function raceTriangles(name, land, goal) {
  const inputs = er.polygons(land).map((rings) => {
    let start = 0;
    const starts = rings.map((ring) => (start += ring.length / 2)).slice(0, -1);
    return [rings.flatMap((ring) => [...ring]), starts];
  });
  race(
    `triangulate, ${name}`,
    goal,
    () => er.triangulate(land),
    "earcut",
    () => inputs.map(([points, holes]) => [points, earcut(points, holes)]),
    (ours, theirs) =>
      near(
        areaOfTriangles(ours.points, ours.triangles),
        sum(theirs, (part) => areaOfTriangles(...part)),
        1e-6,
      ),
  );
}

/** The peer lets rings cross and vanish, so it may well keep fewer vertices. */
function raceSimplifying(name, land, goal) {
  const tolerance = er.length(land) / land.points.length;
  const rings = er.paths(land).map((ring) => pairsOf(ring).map(([x, y]) => ({ x, y })));
  race(
    `simplify, ${name}`,
    goal,
    () => er.simplify(land, tolerance),
    "simplify-js",
    () => rings.map((ring) => simplifyLine(ring, tolerance, true)),
    (ours, theirs) => er.isValid(ours) && ours.points.length / 2 <= 2 * sum(theirs, (ring) => ring.length),
  );
}

function racePole(name, land, goal) {
  if (land.polygonEnds.length > 1) return;
  const [rings] = nestedOf(land);
  const precision = 0.01 * er.poleOfInaccessibility(land, 0.01).distance;
  race(
    `pole of inaccessibility, ${name}`,
    goal,
    () => er.poleOfInaccessibility(land, 0.01),
    "polylabel",
    () => polylabel(rings, precision),
    (ours, theirs) => near(ours.distance, theirs.distance, 0.02),
  );
}

for (const shape of SHAPES) {
  for (const run of [raceLocating, raceArea, raceTriangles, raceSimplifying]) run(...shape);
}
for (const shape of SHAPES.slice(0, 2)) racePole(...shape);

{
  const regions = counties();
  const points = pointsIn([-125, 25, -67, 49], 100_000);
  const pairs = pairsOf(points);
  const features = regions.map((region, index) => ({
    properties: { index },
    geometry: { type: "MultiPolygon", coordinates: nestedOf(region) },
  }));
  const peer = () => {
    const find = whichPolygon({ features });
    return pairs.map((point) => find(point)?.index ?? -1);
  };
  race(
    "build and find 100,000 points, the counties",
    2,
    () => new er.Locator(regions).find(points),
    "which-polygon",
    peer,
    same,
  );
}

for (const [count, goal] of [
  [10, 1],
  [1000, 2],
  [100_000, 2],
]) {
  const points = pointsIn([0, 0, 1, 1], count);
  const pairs = pairsOf(points);
  race(
    `convex hull, ${counted(count)} points`,
    goal,
    () => er.convexHull(points),
    "d3-polygon",
    () => polygonHull(pairs),
    (ours, theirs) => near(signedArea(ours), Math.abs(polygonArea(theirs)), 1e-9),
  );
}

// The two define the outline differently. Both must find the bay, in three quarters of a ring.
for (const [count, ratio] of [
  [2000, 0.1],
  [100_000, 0.02],
]) {
  const isInRing = ([x, y]) => Math.abs(Math.hypot(x, y) - 0.75) < 0.25 && (x < 0 || y < 0);
  const pairs = pairsOf(pointsIn([-1, -1, 1, 1], 3 * count))
    .filter(isInRing)
    .slice(0, count);
  const points = Float64Array.from(pairs.flat());
  race(
    `concave hull, ${counted(count)} points`,
    2,
    () => er.concaveHull(points, ratio),
    "concaveman",
    () => concaveman(pairs, 1, ratio),
    (ours, theirs) => near(er.area(ours), Math.abs(polygonArea(theirs)), 0.1),
  );
}
