// Checks the kind of each argument, and puts it in the form that the engine reads. The engine checks the values.
import { Arguments, ElbowroomError, Held } from "./engine.js";
import type { BoxLike, Geometry, Lines, PointLike, PointsLike, Pose, Region, RegionLike, ShapeLike } from "./types.js";

/** Up to so many numbers go with the other arguments. An array of their own would cost more than the copy. */
const SHORT = 256;
const IN_AN_ARRAY = -1;

function isList(given: unknown): given is ArrayLike<unknown> {
  return Array.isArray(given) || ArrayBuffer.isView(given);
}

function number(given: unknown): number {
  if (typeof given !== "number") throw new TypeError(`expected a number, not ${typeof given}`);
  return given;
}

/** The position of `given` in `names`. */
export function choice<Name extends string>(given: Name, names: readonly Name[]): number {
  const position = names.indexOf(given);
  if (position < 0) throw new ElbowroomError(`expected one of ${names.join(", ")}, not "${given}"`);
  return position;
}

/** A misspelt option would silently give another result, so one that is not known is an error. */
export function onlyKeys(given: object, known: readonly string[]): void {
  for (const key in given) {
    if (!known.includes(key)) throw new TypeError(`"${key}" is not one of ${known.join(", ")}`);
  }
}

export function isRegion(given: unknown): given is Region {
  return typeof given === "object" && given !== null && "ringEnds" in given;
}

function rowCount(given: PointsLike, width: number): number {
  if (!isList(given)) throw new TypeError("expected an array of numbers");
  if (isList(given[0])) return given.length;
  if (given.length % width !== 0) throw new ElbowroomError(`expected ${width} numbers a row, but got ${given.length}`);
  return given.length / width;
}

function flattened(given: PointsLike, count: number, width: number): Float64Array {
  if (ArrayBuffer.isView(given)) return new Float64Array(given as Float32Array);
  const flat = new Float64Array(count * width);
  if (isList(given[0])) {
    for (let row = 0, at = 0; row < count; row++) {
      const numbers = given[row] as PointLike;
      for (let column = 0; column < width; column++) flat[at++] = number(numbers[column]);
    }
  } else {
    for (let at = 0; at < flat.length; at++) flat[at] = number(given[at]);
  }
  return flat;
}

/** Each method adds one argument, as in `call().point(a).number(b).run("entry", take.region)`. */
export class Call extends Arguments {
  number(given: unknown): this {
    return this.put(number(given));
  }

  flag(given: unknown): this {
    return this.put(given ? 1 : 0);
  }

  whole(given: unknown, most = 2 ** 32 - 1): this {
    const value = number(given);
    if (!Number.isInteger(value) || value < 0 || value > most) {
      throw new ElbowroomError(`expected a whole number from 0 to ${most}, not ${value}`);
    }
    return this.put(value);
  }

  text(given: unknown): this {
    if (typeof given !== "string") throw new TypeError(`expected a string, not ${typeof given}`);
    return this.putText(given);
  }

  choice<Name extends string>(given: Name, names: readonly Name[]): this {
    return this.put(choice(given, names));
  }

  /** Only `undefined` is a choice not made. Anything else, such as `null`, must pass `add`. */
  optional<Value>(given: Value | undefined, add: (this: Call, given: Value) => unknown = this.number): this {
    if (given === undefined) return this.put(0);
    add.call(this.put(1), given);
    return this;
  }

  list<Item>(items: readonly Item[], add: (this: Call, item: Item) => unknown): this {
    if (!Array.isArray(items)) throw new TypeError("expected an array");
    const count = items.length;
    this.put(count);
    for (let index = 0; index < count; index++) add.call(this, items[index]);
    return this;
  }

  held(given: Held, kind: string): this {
    return this.put(Held.addressOf(given, kind));
  }

  point(given: PointLike): this {
    if (!isList(given) || given.length < 2) throw new TypeError("expected a point, as [x, y]");
    return this.putTwo(number(given[0]), number(given[1]));
  }

  pose(given?: Pose): this {
    if (given === undefined) return this.putThree(0, 0, 0);
    if (!isList(given)) throw new TypeError("expected a pose, as [x, y] or [x, y, degrees]");
    return this.putThree(number(given[0]), number(given[1]), given.length > 2 ? number(given[2] ?? 0) : 0);
  }

  /** Flat, with three numbers to each, or each in an array, where the degrees may be left out. */
  poses(given: PointsLike): this {
    if (!isList(given) || !isList(given[0])) return this.rows(given, 3);
    const count = given.length;
    this.put(3 * count);
    for (let row = 0; row < count; row++) this.pose(given[row] as Pose);
    return this;
  }

  box(given: BoxLike): this {
    if (!isList(given) || given.length !== 4) throw new TypeError("expected a box, as [minX, minY, maxX, maxY]");
    return this.putTwo(number(given[0]), number(given[1])).putTwo(number(given[2]), number(given[3]));
  }

  /** Rows of `width` numbers, flat or each in an array. A row's further numbers, such as a height, are dropped. */
  rows(given: PointsLike, width: number): this {
    if (given instanceof Float64Array && given.length % width === 0) {
      return given.length > SHORT ? this.put(IN_AN_ARRAY).putArray(given) : this.put(given.length).putAll(given);
    }
    return this.otherRows(given, width);
  }

  private otherRows(given: PointsLike, width: number): this {
    const count = rowCount(given, width);
    const size = count * width;
    if (size > SHORT) return this.put(IN_AN_ARRAY).putArray(flattened(given, count, width));
    this.put(size);
    if (isList(given[0])) {
      for (let row = 0; row < count; row++) {
        const numbers = given[row] as PointLike;
        for (let column = 0; column < width; column++) this.number(numbers[column]);
      }
    } else {
      for (let at = 0; at < size; at++) this.number(given[at]);
    }
    return this;
  }

  points(given: PointsLike): this {
    return this.rows(given, 2);
  }

  indices(given: ArrayLike<number>): this {
    if (!isList(given)) throw new TypeError("expected an array of whole numbers");
    const count = given.length;
    this.whole(count);
    if (count > 8 && given instanceof Uint32Array) return this.putAll(given);
    for (let at = 0; at < count; at++) this.whole(given[at]);
    return this;
  }

  region(given: RegionLike): this {
    if (isRegion(given)) return this.points(given.points).indices(given.ringEnds).indices(given.polygonEnds);
    if (!isList(given)) throw new TypeError("expected a region or a ring; a geometry has its polygons in .region");
    const count = rowCount(given as PointsLike, 2);
    if (count === 1 || count === 2) throw new ElbowroomError("a ring needs three points; use dots() or line()");
    return this.points(given as PointsLike).putTwo(0, 0);
  }

  regions(given: readonly RegionLike[]): this {
    return this.list(given, this.region);
  }

  lines(given: Lines | PointsLike): this {
    if (!isList(given)) return this.points((given as Lines).points).indices((given as Lines).ends);
    const count = rowCount(given as PointsLike, 2);
    return this.points(given as PointsLike).indices(count === 0 ? [] : [count]);
  }

  shape(given: ShapeLike): this {
    if (isRegion(given) || isList(given)) return this.flag(false).region(given as RegionLike);
    if (typeof given !== "object" || given === null || !("points" in given)) {
      throw new TypeError("expected a shape; for text or GeoJSON, use fromWkt or fromGeoJson");
    }
    if ("ends" in given) return this.flag(true).points([]).lines(given).region([]);
    const parts: Geometry = given;
    return this.flag(true).points(parts.points).lines(parts.lines).region(parts.region);
  }

  shapes(given: readonly ShapeLike[]): this {
    return this.list(given, this.shape);
  }

  collider(given: Held | ShapeLike): this {
    return given instanceof Held ? this.putTwo(1, Held.addressOf(given, "Collider")) : this.flag(false).shape(given);
  }
}

export const call = (): Call => Arguments.start(Call);
