// Takes what an entry of web/binding gave, in its order, and makes plain data of it.
import { takeNumber, takeThing } from "./engine.js";
import type { Box, Circle, Geometry, Like, Lines, Point, Region } from "./types.js";

export const nothing = (): void => {};
export const number = takeNumber;
export const sign = takeNumber as () => -1 | 0 | 1;
export const flag = (): boolean => number() !== 0;
export const text = takeThing<string>;
export const floats = takeThing<Float64Array<ArrayBuffer>>;
export const indices = takeThing<Uint32Array>;
export const signedIndices = takeThing<Int32Array>;
export const signs = takeThing<Int8Array>;
export const bytes = takeThing<Uint8Array<ArrayBuffer>>;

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
