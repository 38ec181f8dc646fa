// Whether, where and how deeply shapes collide.
import { call } from "./arguments.js";
import { Held } from "./engine.js";
import * as take from "./results.js";
import type { Point, PointLike, PointsLike, Pose, ShapeLike } from "./types.js";

/** A shape that is prepared for many collisions. With a radius, a point is a disc and a line a capsule. */
export class Collider extends Held {
  constructor(shape: ShapeLike, radius = 0) {
    super("Collider", call().shape(shape).number(radius));
  }
}

/** A bare shape is prepared anew in each call. */
export type ColliderLike = Collider | ShapeLike;

export interface Contact {
  /** The length of the shortest move that parts the shapes. 0 if they only touch. */
  depth: number;
  /** The direction in which the first makes that move. */
  normal: Point;
  /** Where on the second the two then touch: one point, or the ends of a stretch. */
  points: Point[];
}

export interface Collision {
  /** Touching counts. */
  intersects: boolean;
  /** Of their interiors. */
  overlaps: boolean;
  distance: number;
  /** The nearest points. */
  onA: Point;
  onB: Point;
  /** As in `Contact`, and 0 unless they intersect. */
  depth: number;
  normal: Point;
}

export interface Impact {
  /** Of the step, from 0 to 1, that comes before it. */
  share: number;
  point: Point;
  /** Out of the obstacle. */
  normal: Point;
}

export interface RayImpact {
  distance: number;
  point: Point;
  normal: Point;
}

function takePoints(): Point[] {
  const count = take.number();
  return count === 2 ? [take.point(), take.point()] : count === 1 ? [take.point()] : [];
}

export const takeContact = (): Contact => ({
  depth: take.number(),
  normal: take.point(),
  points: takePoints(),
});
export const takeImpact = (): Impact => ({ share: take.number(), point: take.point(), normal: take.point() });
export const takeRayImpact = (): RayImpact => ({ distance: take.number(), point: take.point(), normal: take.point() });
const contactOrNull = () => (take.flag() ? takeContact() : null);

export function collide(a: ColliderLike, b: ColliderLike, poseA?: Pose, poseB?: Pose): Collision {
  return call()
    .collider(a)
    .pose(poseA)
    .collider(b)
    .pose(poseB)
    .run("collide", () => ({
      intersects: take.flag(),
      overlaps: take.flag(),
      distance: take.number(),
      onA: take.point(),
      onB: take.point(),
      depth: take.number(),
      normal: take.point(),
    }));
}

/** 0 exactly if they intersect. */
export function distance(a: ColliderLike, b: ColliderLike, poseA?: Pose, poseB?: Pose): number {
  return call().collider(a).pose(poseA).collider(b).pose(poseB).run("distance", take.number);
}

/** Null unless they intersect. */
export function contact(a: ColliderLike, b: ColliderLike, poseA?: Pose, poseB?: Pose): Contact | null {
  return call().collider(a).pose(poseA).collider(b).pose(poseB).run("contact", contactOrNull);
}

/** The depth and the two numbers of the normal for each pair. The depth is NaN where they do not intersect. */
export interface Contacts {
  depths: Float64Array;
  normals: Float64Array;
}

/** `contact` of two shapes at many pairs of poses, each of which is x, y and degrees. */
export function contacts(a: ColliderLike, b: ColliderLike, posesA: PointsLike, posesB: PointsLike): Contacts {
  return call()
    .collider(a)
    .poses(posesA)
    .collider(b)
    .poses(posesB)
    .run("contacts", () => ({ depths: take.floats(), normals: take.floats() }));
}

/** Where a shape first runs into an obstacle, however thin, as it moves by `step`. To graze is no impact. */
export function sweep(
  shape: ColliderLike,
  step: PointLike,
  obstacle: ColliderLike,
  pose?: Pose,
  obstaclePose?: Pose,
): Impact | null {
  return call()
    .collider(shape)
    .pose(pose)
    .point(step)
    .collider(obstacle)
    .pose(obstaclePose)
    .run("sweep", () => (take.flag() ? takeImpact() : null));
}

/** The first point of a shape on a ray. One that starts in the shape hits at once. */
export function raycast(shape: ColliderLike, origin: PointLike, heading: PointLike, pose?: Pose): RayImpact | null {
  return call()
    .collider(shape)
    .pose(pose)
    .point(origin)
    .point(heading)
    .run("raycast", () => (take.flag() ? takeRayImpact() : null));
}
