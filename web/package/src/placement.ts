// Where a shape fits. A position says where its origin goes, and touching is not overlapping.
import { type Call, call, onlyKeys } from "./arguments.js";
import { ElbowroomError, Held } from "./engine.js";
import * as take from "./results.js";
import type {
  BoxLike,
  Geometry,
  Lines,
  Point,
  PointLike,
  Points,
  PointsLike,
  Region,
  RegionLike,
  ShapeLike,
} from "./types.js";

/** Shapes that are indexed, for many queries. Areas are filled. */
export class Obstacles extends Held {
  constructor(shapes: readonly ShapeLike[]) {
    super("Obstacles", call().shapes(shapes));
  }
}

/** Bare shapes are indexed anew in each call. */
export type ObstaclesLike = Obstacles | readonly ShapeLike[];

export interface FitOptions {
  /** The free margin round the shape. */
  clearance?: number;
  /** The overlap that still counts as touching. By default a few rounding steps, so that decimal exact fits work. */
  tolerance?: number;
  /** All of the shape stays in it. */
  inside?: RegionLike;
}

function withObstacles(given: Call, among: ObstaclesLike): Call {
  return among instanceof Obstacles ? given.flag(true).held(among, "Obstacles") : given.flag(false).shapes(among);
}

function scene(shape: RegionLike, among: ObstaclesLike, options: FitOptions, ...otherKeys: string[]): Call {
  onlyKeys(options, ["clearance", "tolerance", "inside", ...otherKeys]);
  const given = withObstacles(call().region(shape), among);
  return given
    .number(options.clearance ?? 0)
    .optional(options.tolerance)
    .optional(options.inside, given.region);
}

type Windowed = FitOptions & {
  /** By default it holds all of the container or, without one, of the collision space. */
  window?: BoxLike;
};

/** Where the origin of `shape` can stand: anywhere, or only `along` a guide. An exact fit is a line or a point. */
export function freeSpace(
  shape: RegionLike,
  among: ObstaclesLike,
  options: Windowed & { along?: Lines | PointsLike } = {},
): Geometry {
  const given = scene(shape, among, options, "window", "along");
  const { along, window } = options;
  if (along === undefined) return given.optional(window, given.box).run("freeSpace", take.geometry);
  if (window !== undefined) throw new ElbowroomError("give along or window, not both");
  return given.lines(along).run("freeParts", take.geometry);
}

/** Where it cannot. */
export function collisionSpace(shape: RegionLike, among: ObstaclesLike, options: Windowed = {}): Region {
  const given = scene(shape, among, options, "window");
  return given.optional(options.window, given.box).run("collisionSpace", take.region);
}

/** The start and the end of each free stretch of a guide, as distances along it. */
export function freeStretches(
  shape: RegionLike,
  among: ObstaclesLike,
  along: PointsLike,
  options: FitOptions = {},
): Float64Array {
  return scene(shape, among, options).points(along).run("freeStretches", take.floats);
}

/** As near as can be to a point, or as early as can be along a guide, at the best of `angles`. */
export type Goal = ({ near: PointLike } | { along: Lines | PointsLike }) & { angles?: readonly number[] };

/** Null if there is no room. */
export function place(
  shape: RegionLike,
  among: ObstaclesLike,
  goal: Goal & FitOptions,
): { position: Point; angle: number } | null {
  if ("near" in goal === "along" in goal) throw new ElbowroomError("give either near or along");
  const given = scene(shape, among, goal, "near", "along", "angles").rows(goal.angles ?? [0], 1);
  const aimed = "near" in goal ? given.flag(true).point(goal.near) : given.flag(false).lines(goal.along);
  return aimed.run("place", () => (take.flag() ? { position: take.point(), angle: take.number() } : null));
}

const STATUSES = ["found", "start blocked", "goal blocked", "no passage"] as const;

export interface Route {
  status: (typeof STATUSES)[number];
  /** If found: the start, each bend, and the goal. */
  points: Points;
  length: number;
}

/** The shortest way for a shape that slides without turning. */
export function route(
  shape: RegionLike,
  among: ObstaclesLike,
  start: PointLike,
  goal: PointLike,
  options: FitOptions = {},
): Route {
  return scene(shape, among, options)
    .point(start)
    .point(goal)
    .run("route", () => ({ status: STATUSES[take.number()], points: take.floats(), length: take.number() }));
}

/** Lengths are by default in proportion to each label's height. */
export interface LabelOptions {
  /** Of the symbol at each anchor. */
  radius?: number;
  /** The free margin round a label: 0.2 heights. */
  clearance?: number;
  /** The widest gap to its anchor: 12 heights. Beyond 3 it takes a leader. */
  reach?: number;
  leaders?: boolean;
  /** Whether a label may cover the bare point of another. */
  coverAnchors?: boolean;
  /** How long to search, from 1 to 9. By default 5. */
  effort?: number;
  seed?: number;
}

export interface LabelLayout {
  /** 1 for each label that found room. */
  placed: Uint8Array;
  /** The lower left corners. That of a label that is not placed may overlap something. */
  positions: Points;
  /** Two points for each label, or NaN if it has no leader. */
  leaders: Points;
}

/** Places a level label of each width and height by its anchor, so that none overlaps and each reads as its own. */
export function placeLabels(
  anchors: PointsLike,
  sizes: PointsLike,
  among: ObstaclesLike = [],
  options: LabelOptions = {},
): LabelLayout {
  onlyKeys(options, ["radius", "clearance", "reach", "leaders", "coverAnchors", "effort", "seed"]);
  const { radius = 0, clearance, reach, leaders = true, coverAnchors = false, effort = 5, seed = 0 } = options;
  return withObstacles(call().points(anchors).points(sizes), among)
    .number(radius)
    .optional(clearance)
    .optional(reach)
    .flag(leaders)
    .flag(coverAnchors)
    .whole(effort, 9)
    .whole(seed, Number.MAX_SAFE_INTEGER)
    .run("placeLabels", () => ({ placed: take.bytes(), positions: take.floats(), leaders: take.floats() }));
}
