// Making shapes, taking them apart, and other formats.
import { call } from "./arguments.js";
import { ElbowroomError } from "./engine.js";
import * as take from "./results.js";
import type { Geometry, Lines, Points, PointsLike, Region, RegionLike, ShapeLike } from "./types.js";

function regionOf(parts: readonly (readonly PointsLike[])[]): Region {
  const given = call();
  return given.list(parts, (rings) => given.list(rings, given.points)).run("polygons", take.region);
}

/** One polygon. A ring may repeat its first point at its end, or not. */
export function polygon(shell: PointsLike, ...holes: PointsLike[]): Region {
  return regionOf([[shell, ...holes]]);
}

export function box(minX: number, minY: number, maxX: number, maxY: number): Region {
  return polygon([minX, minY, maxX, minY, maxX, maxY, minX, maxY]);
}

export function line(points: PointsLike): Lines {
  return call().whole(1).flag(true).points([]).lines(points).region([]).run("combined", take.geometry).lines;
}

/** Lone points. Elsewhere, bare points that stand for a shape are a ring. */
export function dots(points: PointsLike): Geometry {
  return call().whole(1).flag(true).points(points).lines([]).region([]).run("combined", take.geometry);
}

/** The parts of all, side by side. Nothing is united. */
export function combined(shapes: readonly ShapeLike[]): Geometry {
  return call().shapes(shapes).run("combined", take.geometry);
}

/** A view of each closed ring of a region, or of each line. */
export function paths(shape: Region | Lines): Points[] {
  if ("region" in shape) throw new TypeError("expected a region or lines; a geometry has them in .region and .lines");
  const ends = "ends" in shape ? shape.ends : shape.ringEnds;
  return Array.from(ends, (end, index) => shape.points.subarray(2 * (ends[index - 1] ?? 0), 2 * end));
}

/** For each polygon, views of its closed rings. The shell comes first. */
export function polygons(region: Region): Points[][] {
  const rings = paths(region);
  return Array.from(region.polygonEnds, (end, index) => rings.slice(region.polygonEnds[index - 1] ?? 0, end));
}

/** A valid region of all that the rings enclose together. */
export function fill(rings: RegionLike, rule: "evenOdd" | "nonZero" | "positive"): Region {
  return call().region(rings).choice(rule, ["evenOdd", "nonZero", "positive"]).run("fill", take.region);
}

/** All that the text holds, side by side. */
export const fromWkt = (text: string): Geometry => call().text(text).run("fromWkt", take.geometry);
export const toWkt = (shape: ShapeLike): string => call().shape(shape).run("toWkt", take.text);

export function fromWkb(bytes: Uint8Array): Geometry {
  if (!(bytes instanceof Uint8Array)) throw new TypeError("expected a Uint8Array");
  return call().putArray(bytes).run("fromWkb", take.geometry);
}
export const toWkb = (shape: ShapeLike): Uint8Array => call().shape(shape).run("toWkb", take.bytes);

/** A geometry, feature or collection of GeoJSON, once parsed. */
export interface GeoJson {
  type: string;
  coordinates?: unknown;
  geometry?: GeoJson | null;
  geometries?: readonly GeoJson[];
  features?: readonly GeoJson[];
}

function partsOf(source: GeoJson | null | undefined): ShapeLike[] {
  if (source === null || source === undefined) return [];
  if (typeof source === "string") throw new TypeError("expected parsed GeoJSON; for text, use JSON.parse");
  const { type, coordinates } = source;
  const many = (type?.startsWith("Multi") ? coordinates : [coordinates]) as PointsLike[];
  if (type === "Feature") return partsOf(source.geometry);
  if (type === "FeatureCollection") return (source.features ?? []).flatMap(partsOf);
  if (type === "GeometryCollection") return (source.geometries ?? []).flatMap(partsOf);
  if (type === "Point" || type === "MultiPoint") return [dots(many.filter((point) => point.length > 0) as PointsLike)];
  if (type === "LineString" || type === "MultiLineString") return many.map(line);
  if (type !== "Polygon" && type !== "MultiPolygon") throw new ElbowroomError(`"${type}" is no type of GeoJSON`);
  return [regionOf(many as unknown as PointsLike[][])];
}

/** All the shapes in it, side by side. Heights are dropped. */
export const fromGeoJson = (source: GeoJson): Geometry => combined(partsOf(source));

/** A geometry of GeoJSON, or null for an empty shape. */
export function toGeoJson(shape: ShapeLike): GeoJson | null {
  return JSON.parse(call().shape(shape).run("toGeoJson", take.text)).features[0].geometry;
}
