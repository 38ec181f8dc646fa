// Many shapes that come, move and go.
import { type Call, call, onlyKeys } from "./arguments.js";
import {
  type ColliderLike,
  type Contact,
  type Impact,
  type RayImpact,
  takeContact,
  takeImpact,
  takeRayImpact,
} from "./collision.js";
import { Held } from "./engine.js";
import * as take from "./results.js";
import type { Point, PointLike, PointsLike, Pose } from "./types.js";

/** Names a body of one world until that is removed, and never another after it. */
export type Body = number;
/** Layers are numbered from 0 to 63. None given means all. */
export type Layers = number | readonly number[];

/** The bodies that a query looks at. */
export interface Filter {
  layers?: Layers;
  except?: Body;
}

function addBody(this: Call, given: Body): Call {
  return this.whole(given, Number.MAX_SAFE_INTEGER);
}

function addLayers(this: Call, given: Layers): Call {
  return this.indices(typeof given === "number" ? [given] : given);
}

/** A query's filter comes after its other arguments. */
function filtered(query: Call, among?: Filter): Call {
  if (among !== undefined) onlyKeys(among, ["layers", "except"]);
  return query.optional(among?.layers, addLayers).optional(among?.except, addBody);
}

type Found<Answer> = Answer & { body: Body };

function found<Answer extends object>(takeAnswer: () => Answer): Found<Answer> {
  const body = take.number();
  const answer = takeAnswer() as Found<Answer>;
  answer.body = body;
  return answer;
}

const takeNearest = () => ({ distance: take.number(), point: take.point() });

/** Bodies, each a shape with a pose, on one layer. Queries see an edit at once, and list bodies in a fixed order. */
export class World extends Held {
  constructor() {
    super("World", call());
  }

  #call(): Call {
    return call().held(this, "World");
  }

  #callOn(body: Body): Call {
    return addBody.call(this.#call(), body);
  }

  get size(): number {
    return this.#call().run("World_size", take.number);
  }

  insert(shape: ColliderLike, pose?: Pose, layer = 0): Body {
    return this.#call().collider(shape).pose(pose).whole(layer).run("World_insert", take.number);
  }

  /** A body for each rectangle, which is x, y, length, width and degrees, as `RoadNetwork.boxes` are. */
  insertBoxes(boxes: PointsLike, layer = 0): Float64Array {
    return this.#call().rows(boxes, 5).whole(layer).run("World_insertBoxes", take.floats);
  }

  move(body: Body, pose: Pose): void {
    this.#callOn(body).pose(pose).run("World_move", take.nothing);
  }

  /** Each pose is x, y and degrees. At a bad body or pose it throws, and those before it have moved. */
  moveAll(bodies: ArrayLike<Body>, poses: PointsLike): void {
    this.#call().rows(bodies, 1).poses(poses).run("World_moveAll", take.nothing);
  }

  /** Moves a body as `slide` says, among those of the layers `walls`, and returns its new position. */
  moveAndSlide(body: Body, step: PointLike, walls?: Layers): Point {
    return this.#callOn(body).point(step).optional(walls, addLayers).run("World_moveAndSlide", take.point);
  }

  /** Gives a body another shape, at the same pose. */
  setCollider(body: Body, shape: ColliderLike): void {
    this.#callOn(body).collider(shape).run("World_setCollider", take.nothing);
  }

  setLayer(body: Body, layer: number): void {
    this.#callOn(body).whole(layer).run("World_setLayer", take.nothing);
  }

  remove(body: Body): void {
    this.#callOn(body).run("World_remove", take.nothing);
  }

  has(body: Body): boolean {
    return this.#callOn(body).run("World_has", take.flag);
  }

  layer(body: Body): number {
    return this.#callOn(body).run("World_layer", take.number);
  }

  position(body: Body): Point {
    return this.#callOn(body).run("World_position", take.point);
  }

  /** Above -180 degrees and up to 180. */
  angle(body: Body): number {
    return this.#callOn(body).run("World_angle", take.number);
  }

  /** The bodies that hold a point. */
  at(point: PointLike, among?: Filter): Float64Array {
    return filtered(this.#call().point(point), among).run("World_at", take.floats);
  }

  /** The bodies that share a point with a shape. Touching counts. */
  intersecting(shape: ColliderLike, pose?: Pose, among?: Filter): Float64Array {
    return filtered(this.#call().flag(true).collider(shape).pose(pose), among).run("World_query", take.floats);
  }

  /** Touching is not overlapping. */
  overlapping(shape: ColliderLike, pose?: Pose, among?: Filter): Float64Array {
    return filtered(this.#call().flag(false).collider(shape).pose(pose), among).run("World_query", take.floats);
  }

  /** How a shape meets each body that it overlaps. */
  contacts(shape: ColliderLike, pose?: Pose, among?: Filter): Found<Contact>[] {
    return filtered(this.#call().collider(shape).pose(pose), among).run("World_contacts", () =>
      take.list(() => found(takeContact)),
    );
  }

  /** Two bodies for each pair that shares a point, the first of `some` layers and the second of `others`. */
  intersectingPairs(some?: Layers, others?: Layers): Float64Array {
    return this.#call()
      .flag(true)
      .optional(some, addLayers)
      .optional(others, addLayers)
      .run("World_pairs", take.floats);
  }

  overlappingPairs(some?: Layers, others?: Layers): Float64Array {
    return this.#call()
      .flag(false)
      .optional(some, addLayers)
      .optional(others, addLayers)
      .run("World_pairs", take.floats);
  }

  nearest(point: PointLike, among?: Filter, reach = Infinity): Found<{ distance: number; point: Point }> | null {
    return filtered(this.#call().point(point), among)
      .number(reach)
      .run("World_nearest", () => (take.flag() ? found(takeNearest) : null));
  }

  raycast(origin: PointLike, heading: PointLike, among?: Filter, reach = Infinity): Found<RayImpact> | null {
    return filtered(this.#call().point(origin).point(heading), among)
      .number(reach)
      .run("World_raycast", () => (take.flag() ? found(takeRayImpact) : null));
  }

  /** The first body that a shape runs into as it moves by `step`. */
  sweep(shape: ColliderLike, step: PointLike, pose?: Pose, among?: Filter): Found<Impact> | null {
    return filtered(this.#call().collider(shape).pose(pose).point(step), among).run("World_sweep", () =>
      take.flag() ? found(takeImpact) : null,
    );
  }

  /** Where a shape ends up if it moves by `step`, and what a wall stops of that goes on along the wall. */
  slide(shape: ColliderLike, step: PointLike, pose?: Pose, walls?: Filter): Point {
    return filtered(this.#call().collider(shape).pose(pose).point(step), walls).run("World_slide", take.point);
  }
}
