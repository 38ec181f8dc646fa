// Triangles, cells and roads.
import { type Call, call, isRegion, onlyKeys } from "./arguments.js";
import { Held } from "./engine.js";
import * as take from "./results.js";
import type { BoxLike, PointLike, Points, PointsLike, Region, RegionLike, ShapeLike } from "./types.js";

export interface Triangles {
  /** Three positions of points for each triangle, anticlockwise. Half-edge `e` starts at `triangles[e]`. */
  triangles: Uint32Array;
  /** For each half-edge, the one that runs the other way, or -1 on the outline. */
  halfEdges: Int32Array;
}

export interface Triangulation extends Triangles {
  /** Those of the input, and then any that were added where lines cross. */
  points: Points;
}

const takeTriangles = (): Triangles => ({ triangles: take.indices(), halfEdges: take.signedIndices() });
const takeTriangulation = (): Triangulation => ({
  triangles: take.indices(),
  halfEdges: take.signedIndices(),
  points: take.floats(),
});

/** No point lies inside the circle round any triangle. Of equal points, the first stands for all. */
export const delaunay = (points: PointsLike): Triangles => call().points(points).run("delaunay", takeTriangles);

/** The x, y and radius of the circle through each triangle's corners. NaN for corners that are in a line. */
export function circumcircles(points: PointsLike, triangles: ArrayLike<number>): Float64Array {
  return call().points(points).indices(triangles).run("circumcircles", take.floats);
}

/** Tiles the convex hull of a shape, so that its lines and rings are edges. */
export const constrainedDelaunay = (shape: ShapeLike): Triangulation =>
  call().shape(shape).run("constrainedDelaunay", takeTriangulation);
/** Tiles the area of a shape. */
export const triangulate = (shape: ShapeLike): Triangulation =>
  call().shape(shape).run("triangulate", takeTriangulation);
export const convexPieces = (region: RegionLike): Region[] =>
  call()
    .region(region)
    .run("convexPieces", () => take.list(take.region));

/** A cell for each distinct site, in order. Together they tile the clip. */
export interface Cells {
  /** For each cell, the first position of its site. */
  sites: Uint32Array;
  /** Those of all cells, one after another. In a box a cell has at most one, with no hole. */
  polygons: Region;
  /** Where each cell ends, counted in polygons. */
  ends: Uint32Array;
}

function addClip(this: Call, given: BoxLike | Region): Call {
  return isRegion(given) ? this.flag(true).region(given) : this.flag(false).box(given);
}

/** By default the clip is a box round the sites. */
export function voronoi(sites: PointsLike, clip?: BoxLike | Region): Cells {
  return call()
    .points(sites)
    .optional(clip, addClip)
    .run("voronoi", () => ({ sites: take.indices(), polygons: take.region(), ends: take.indices() }));
}

/** Evens out sites: in each round, each moves to the centroid of its cell. */
export function relax(sites: PointsLike, clip?: BoxLike | Region, rounds = 1): Points {
  return call().points(sites).whole(rounds, 65535).optional(clip, addClip).run("relax", take.floats);
}

/** Random sites, the same for a seed on every machine. `uniform` ones crowd together here and there. */
export function scatter(count: number, box: BoxLike, seed = 0, spacing: "even" | "uniform" = "even"): Points {
  return call()
    .whole(count, 2 ** 26)
    .box(box)
    .whole(seed, Number.MAX_SAFE_INTEGER)
    .choice(spacing, ["uniform", "even"])
    .run("scatter", take.floats);
}

/** Roads between the cells of sites, with a ring road along the box. No two cross, and all are connected. */
export class RoadNetwork extends Held {
  readonly junctions: Points;
  /** Two positions of junctions for each road. */
  readonly roads: Uint32Array;
  /** For each road its rectangle, as x, y, length, width and degrees. */
  readonly boxes: Float64Array;

  /** The ends of a road below `shortestRoad` become one junction. By default that is twice the width. */
  constructor(sites: PointsLike, box: BoxLike, width: number, options: { shortestRoad?: number } = {}) {
    onlyKeys(options, ["shortestRoad"]);
    super("RoadNetwork", call().points(sites).box(box).number(width).optional(options.shortestRoad));
    [this.junctions, this.roads, this.boxes] = this.#call().run(
      "RoadNetwork_parts",
      () => [take.floats(), take.indices(), take.floats()] as const,
    );
  }

  #call(): Call {
    return call().held(this, "RoadNetwork");
  }

  /** All that is within half the width of a road. Its holes are the blocks. */
  surface(): Region {
    return this.#call().run("RoadNetwork_surface", take.region);
  }

  blocks(): Region {
    return this.#call().run("RoadNetwork_blocks", take.region);
  }

  /** Along the middle of the roads, between the places on them that are nearest to two points. */
  shortestDrive(start: PointLike, end: PointLike): { path: Points; length: number } {
    return this.#call()
      .point(start)
      .point(end)
      .run("RoadNetwork_shortestDrive", () => ({ path: take.floats(), length: take.number() }));
  }
}

/** The same as `new RoadNetwork`. */
export const roads = (...given: ConstructorParameters<typeof RoadNetwork>): RoadNetwork => new RoadNetwork(...given);
