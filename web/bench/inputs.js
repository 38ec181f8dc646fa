// Points and shapes for the races, in our form and as the arrays of pairs that most peers take.
import { readFileSync } from "node:fs";
import * as er from "../package/dist/index.js";
import { randomFrom } from "./race.js";

const featuresOf = (file) => JSON.parse(readFileSync(file, "utf8")).features;
const regionOf = (feature) => er.repair(er.fromGeoJson(feature).region);
const countries = featuresOf("countries.geojson");

export const country = (name) => regionOf(countries.find(({ properties }) => properties.name === name));
export const counties = () =>
  featuresOf("counties.geojson")
    .map(regionOf)
    .filter(({ points }) => points.length > 0);

export const pairsOf = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
/** The coordinates of a GeoJSON MultiPolygon. */
export const nestedOf = (region) => er.polygons(region).map((rings) => rings.map(pairsOf));

export function pointsIn([minX, minY, maxX, maxY], count, seed = 1) {
  const random = randomFrom(seed);
  return Float64Array.from({ length: 2 * count }, (_, i) =>
    i % 2 ? minY + (maxY - minY) * random() : minX + (maxX - minX) * random(),
  );
}

const polar = (radius, degrees, x = 0, y = 0) =>
  er.direction(degrees).map((part, axis) => part * radius + (axis ? y : x));
const cornersOf = (count, radius, x, y) =>
  Array.from({ length: count }, (_, i) => polar(radius(i), (360 * i) / count, x, y));
export const ringOf = (...given) => er.polygon(cornersOf(...given));

export function spiral(turns) {
  const side = (width) => Array.from({ length: 100 * turns }, (_, i) => polar(1 + i / 100 + width, 3.6 * i));
  return er.polygon([...side(0.5), ...side(0).reverse()]);
}

function comb(teeth) {
  const tooth = (i) => [2 * i, 1, 2 * i, teeth + (i % 7), 2 * i + 1, teeth + (i % 5), 2 * i + 1, 1];
  return er.rotate([-1, 0, ...Array.from({ length: teeth }, (_, i) => tooth(i)).flat(), 2 * teeth, 0], 20);
}

function sieve(side) {
  const random = randomFrom(2);
  const hole = (_, i) =>
    cornersOf(8, () => 0.3, (i % side) + 0.4 + random() / 5, Math.floor(i / side) + 0.4 + random() / 5);
  return er.polygon([0, 0, side, 0, side, side, 0, side], ...Array.from({ length: side * side }, hole));
}

/** Each with its name and goal: level on small and on hard ones, and twice as fast on real work. */
export const SHAPES = [
  ["a star of 12 vertices", ringOf(12, (i) => 1 + (i % 2)), 1],
  ["Austria", country("Austria"), 2],
  ["Canada", country("Canada"), 2],
  ["a spiral of 30 turns", spiral(30), 1],
  ["a slanted comb of 500 teeth", comb(500), 1],
  ["900 holes", er.repair(sieve(30)), 1],
];
