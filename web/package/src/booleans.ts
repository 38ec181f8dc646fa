// Booleans, offsets, sums and relations. Any input is taken, and every polygon that comes out is valid.
import { call, onlyKeys } from "./arguments.js";
import * as take from "./results.js";
import type { Like, Region, RegionLike, ShapeLike } from "./types.js";

type Operation = <A extends ShapeLike, B extends ShapeLike>(a: A, b: B) => Like<A | B>;
type Relation = (a: ShapeLike, b: ShapeLike) => boolean;

function operate<A extends ShapeLike, B extends ShapeLike>(name: string, a: A, b: B): Like<A | B> {
  return call()
    .shape(a)
    .shape(b)
    .run(name, take.like<A | B>);
}

export const union: Operation = (a, b) => operate("union", a, b);
/** Areas that only touch share nothing. */
export const intersection: Operation = (a, b) => operate("intersection", a, b);
export const difference: Operation = (a, b) => operate("difference", a, b);
/** What is in one but not the other. */
export const symmetricDifference: Operation = (a, b) => operate("symmetricDifference", a, b);

export const unionAll = (regions: readonly RegionLike[]): Region =>
  call().regions(regions).run("unionAll", take.region);

/** A valid shape with the same meaning. */
export const repair = <Shape extends ShapeLike>(shape: Shape): Like<Shape> =>
  call()
    .shape(shape)
    .run("repair", take.like<Shape>);

export interface OffsetOptions {
  join?: "round" | "miter" | "bevel";
  cap?: "round" | "square" | "flat";
  /** A miter is cut off at this many times the distance from its corner. By default 5. */
  miterLimit?: number;
  /** How far the outline may be from the true curve. By default a circle gets 64 sides. */
  arcTolerance?: number;
}

/** Grows a shape or, by a negative distance, shrinks it. */
export function offset(shape: ShapeLike, distance: number, options: OffsetOptions = {}): Region {
  onlyKeys(options, ["join", "cap", "miterLimit", "arcTolerance"]);
  const { join = "round", cap = "round", miterLimit, arcTolerance } = options;
  return call()
    .shape(shape)
    .number(distance)
    .choice(join, ["round", "miter", "bevel"])
    .choice(cap, ["round", "square", "flat"])
    .optional(miterLimit)
    .optional(arcTolerance)
    .run("offset", take.region);
}

/** Fewer vertices, within `tolerance`, and no new crossing. With `growOnly` the result covers the area. */
export function simplify<Shape extends ShapeLike>(
  shape: Shape,
  tolerance: number,
  options: { growOnly?: boolean } = {},
): Like<Shape> {
  onlyKeys(options, ["growOnly"]);
  return call()
    .shape(shape)
    .number(tolerance)
    .flag(options.growOnly)
    .run("simplify", take.like<Shape>);
}

/** Every point of `a` plus every point of `b`. */
export const minkowskiSum = (a: ShapeLike, b: RegionLike): Region =>
  call().shape(a).region(b).run("minkowskiSum", take.region);

/** Where the origin of `shape` can go with all of the shape in `container`. */
export function erosion(container: RegionLike, shape: RegionLike): Region {
  return call().region(container).region(shape).run("erosion", take.region);
}

/** Whether their rings and lines share a point, whatever they fill. */
export const outlinesMeet: Relation = (a, b) => call().shape(a).shape(b).run("outlinesMeet", take.flag);
/** Whether they share a point. Touching counts. */
export const intersects: Relation = (a, b) => call().shape(a).shape(b).run("intersects", take.flag);
/** Whether their interiors share a point. */
export const overlaps: Relation = (a, b) => call().shape(a).shape(b).run("overlaps", take.flag);
/** Whether every point of `b` is a point of `a`. */
export const covers: Relation = (a, b) => call().shape(a).shape(b).run("covers", take.flag);
/** Whether `a` covers and overlaps `b`. */
export const contains: Relation = (a, b) => call().shape(a).shape(b).run("contains", take.flag);
