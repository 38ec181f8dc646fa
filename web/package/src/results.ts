// Takes what an entry of web/binding gave, in its order, and makes plain data of it.
import { takeNumber, takeThing } from "./engine.js";
import type { Box, Circle, Geometry, Like, Lines, Point, Region } from "./types.js";

export const nothing = (): void => {};
export const number = takeNumber;
export const sign = takeNumber as () => -1 | 0 | 1;
export const flag = (): boolean => number() !== 0;
export const text = takeThing<string>;

/** A short array comes among the numbers, after its length. For a long one that is negative. */
function filled<Typed extends Record<number, number>>(items: Typed, length: number): Typed {
  for (let at = 0; at < length; at++) items[at] = number();
  return items;
}

/** V8 copies an empty array ten times as fast as it makes one of length 0. Each result still has a buffer of its own. */
const NONE = new Uint8Array(0);

// Each names its class, which is twice as quick as one function for all.
export const floats = (length = number() | 0): Float64Array<ArrayBuffer> =>
  length < 0 ? takeThing() : length === 0 ? new Float64Array(NONE) : filled(new Float64Array(length), length);
export const indices = (length = number() | 0): Uint32Array =>
  length < 0 ? takeThing() : length === 0 ? new Uint32Array(NONE) : filled(new Uint32Array(length), length);
export const signedIndices = (length = number() | 0): Int32Array =>
  length < 0 ? takeThing() : length === 0 ? new Int32Array(NONE) : filled(new Int32Array(length), length);
export const signs = (length = number() | 0): Int8Array =>
  length < 0 ? takeThing() : length === 0 ? new Int8Array(NONE) : filled(new Int8Array(length), length);
export const bytes = (length = number() | 0): Uint8Array<ArrayBuffer> =>
  length < 0 ? takeThing() : length === 0 ? new Uint8Array(NONE) : filled(new Uint8Array(length), length);

export function list<Item>(item: () => Item): Item[] {
  const items = [];
  for (let count = number(); count > 0; count--) items.push(item());
  return items;
}

export const point = (): Point => [number(), number()];
export const pointOrNull = (): Point | null => (flag() ? point() : null);
export const boxOrNull = (): Box | null => (flag() ? [number(), number(), number(), number()] : null);
export const circle = (): Circle => ({ centre: point(), radius: number() });
export const circleOrNull = (): Circle | null => (flag() ? circle() : null);

export const region = (): Region => ({ points: floats(), ringEnds: indices(), polygonEnds: indices() });
export const lines = (): Lines => ({ points: floats(), ends: indices() });
export const geometry = (): Geometry => ({ points: floats(), lines: lines(), region: region() });
export const like = <Shape>(): Like<Shape> => (flag() ? region() : geometry()) as Like<Shape>;
