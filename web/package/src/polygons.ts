// Measures, transforms, hulls, circles, rays and point location.
import { type Call, call, isRegion, onlyKeys } from "./arguments.js";
import { Held } from "./engine.js";
import * as take from "./results.js";
import type {
  Box,
  BoxLike,
  Circle,
  Geometry,
  Like,
  Point,
  PointLike,
  Points,
  PointsLike,
  Region,
  RegionLike,
  ShapeLike,
} from "./types.js";

export interface MeasureOptions {
  /** Spares the check of validity, which takes most of the time. Shells then count for a region, and holes against. */
  asGiven?: boolean;
}

const MEASURE_KEYS = ["asGiven"];

function measured(shape: ShapeLike, options?: MeasureOptions): Call {
  if (options) onlyKeys(options, MEASURE_KEYS);
  return call().shape(shape).flag(options?.asGiven);
}

/** What the polygons fill, valid or not. */
export const area = (shape: ShapeLike, options?: MeasureOptions): number =>
  measured(shape, options).run("area", take.number);
/** Of the lines and the outline of the area. */
export const length = (shape: ShapeLike, options?: MeasureOptions): number =>
  measured(shape, options).run("length", take.number);
/** Null for an empty shape, as are the bounds. */
export const centroid = (shape: ShapeLike, options?: MeasureOptions): Point | null =>
  measured(shape, options).run("centroid", take.pointOrNull);
export const bounds = (shape: ShapeLike): Box | null => call().shape(shape).run("bounds", take.boxOrNull);
export const isConvex = (region: RegionLike): boolean => call().region(region).run("isConvex", take.flag);

/** Why and where a shape is not valid by the OGC rules, or null if it is. */
export function findFlaw(shape: ShapeLike): { reason: string; at: Point } | null {
  return call()
    .shape(shape)
    .run("findFlaw", () => (take.flag() ? { reason: take.text(), at: take.point() } : null));
}

export const isValid = (shape: ShapeLike): boolean => findFlaw(shape) === null;

/** A point that is exactly inside, as a centroid need not be. */
export const interiorPoint = (region: RegionLike): Point | null =>
  call().region(region).run("interiorPoint", take.pointOrNull);

/** The point inside that is furthest from the outline. `precision` is a share of that distance. */
export function poleOfInaccessibility(region: RegionLike, precision = 1e-3): { point: Point; distance: number } | null {
  return call()
    .region(region)
    .number(precision)
    .run("pole", () => (take.flag() ? { point: take.point(), distance: take.number() } : null));
}

/** Exactly: 1 if `c` lies left of the line from `a` to `b`, -1 if right, and 0 if on it. */
export function orientation(a: PointLike, b: PointLike, c: PointLike): -1 | 0 | 1 {
  return call().point(a).point(b).point(c).run("orientation", take.sign);
}

/** An affine map, in the order of a canvas's: (x, y) goes to (ax + cy + e, bx + dy + f), as if `about` were (0, 0). */
export function transform<Shape extends ShapeLike>(
  shape: Shape,
  matrix: ArrayLike<number>,
  about: PointLike = [0, 0],
): Like<Shape> {
  if (matrix.length !== 6) throw new TypeError("expected a matrix of six numbers");
  const given = call().shape(shape);
  for (let at = 0; at < 6; at++) given.number(matrix[at]);
  return given.point(about).run("transform", take.like<Shape>);
}

export function shift<Shape extends ShapeLike>(shape: Shape, step: PointLike): Like<Shape> {
  return transform(shape, [1, 0, 0, 1, step[0], step[1]]);
}

export function scale<Shape extends ShapeLike>(shape: Shape, factor: number, about?: PointLike): Like<Shape> {
  return transform(shape, [factor, 0, 0, factor, 0, 0], about);
}

/** Quarter turns are exact. */
export function rotate<Shape extends ShapeLike>(shape: Shape, degrees: number, about?: PointLike): Like<Shape> {
  const [cos, sin] = direction(degrees);
  return transform(shape, [cos, sin, -sin, cos, 0, 0], about);
}

/** The mirror image in the line through two points. */
export function reflect<Shape extends ShapeLike>(shape: Shape, start: PointLike, end: PointLike): Like<Shape> {
  return call()
    .shape(shape)
    .point(start)
    .point(end)
    .run("reflect", take.like<Shape>);
}

/** [cos, sin], with the same bits on every machine. */
export const direction = (degrees: number): Point => call().number(degrees).run("direction", take.point);

/** Its corners, anticlockwise. */
export const convexHull = (points: PointsLike): Points => call().points(points).run("convexHull", take.floats);

/** An outline that follows points into their bays. A `ratio` of 0 is the most concave, and 1 convex. */
export function concaveHull(points: PointsLike, ratio: number): Geometry {
  return call().points(points).number(ratio).run("concaveHull", take.geometry);
}

/** The corners of the rectangle of least area, at any angle, round some points. */
export const smallestRectangle = (points: PointsLike): Points | null =>
  call()
    .points(points)
    .run("smallestRectangle", () => (take.flag() ? take.floats() : null));

/** Null if the points are in a line. */
export function circleThrough(a: PointLike, b: PointLike, c: PointLike): Circle | null {
  return call().point(a).point(b).point(c).run("circleThrough", take.circleOrNull);
}

/** A stroke is a circle if its `residual` is small beside the radius and its `sweep` is near 360. */
export interface CircleFit extends Circle {
  /** The root of the mean squared distance from the points to the circle. */
  residual: number;
  /** The degrees of the shortest arc that spans the points. */
  sweep: number;
}

/** The circle with the least sum of squared distances to the points, or null if they are in a line. */
export const fitCircle = (points: PointsLike): CircleFit | null =>
  call()
    .points(points)
    .run("fitCircle", () => (take.flag() ? { ...take.circle(), residual: take.number(), sweep: take.number() } : null));
export const enclosingCircle = (points: PointsLike): Circle | null =>
  call().points(points).run("enclosingCircle", take.circleOrNull);

/** Each place where a ray meets the outline, lines and points of a shape. The nearest comes first. */
export function allHits(shape: ShapeLike, origin: PointLike, heading: PointLike): { point: Point; distance: number }[] {
  return call()
    .shape(shape)
    .point(origin)
    .point(heading)
    .run("allHits", () => take.list(() => ({ point: take.point(), distance: take.number() })));
}

/** Exactly: 1 inside, 0 on the boundary, and -1 outside. For many points, use a `Locator`. */
export function locate(region: RegionLike, point: PointLike): -1 | 0 | 1 {
  return call().region(region).point(point).run("locate", take.sign);
}

/** These set how fine the index is, which changes its speed and never an answer. */
export interface LocatorOptions {
  expectedQueries?: number;
  maxBytes?: number;
}

/** An index over one region or many, which may overlap. */
export class Locator extends Held {
  constructor(regions: Region | readonly RegionLike[], options: LocatorOptions = {}) {
    onlyKeys(options, ["expectedQueries", "maxBytes"]);
    const given = call().regions(isRegion(regions) ? [regions] : regions);
    super("Locator", given.optional(options.expectedQueries, given.whole).optional(options.maxBytes, given.whole));
  }

  /** For each point: 1 inside the first region that holds it, 0 on that one's boundary, and -1 outside all. */
  locate(points: PointsLike): Int8Array {
    return call().held(this, "Locator").points(points).run("Locator_locate", take.signs);
  }

  /** For each point, the position of the first region that holds it, or -1. */
  find(points: PointsLike): Int32Array {
    return call().held(this, "Locator").points(points).run("Locator_find", take.signedIndices);
  }
}

/** An index over boxes that stay where they are. Touching counts as meeting. */
export class BoxIndex extends Held {
  /** Each box is minX, minY, maxX and maxY: flat, or each in an array. */
  constructor(boxes: PointsLike) {
    super("BoxIndex", call().rows(boxes, 4));
  }

  /** The positions of the boxes that meet `window`, in an order that depends on the boxes alone. */
  query(window: BoxLike): Uint32Array {
    return call().held(this, "BoxIndex").box(window).run("BoxIndex_query", take.indices);
  }

  /** Two positions for each pair of boxes that meet. */
  pairs(): Uint32Array {
    return call().held(this, "BoxIndex").run("BoxIndex_pairs", take.indices);
  }
}
