// What src/drawing/preview/html.cpp writes, and the same unpacked for drawing.
// Places and lengths are whole numbers of a layout's `unit`, from its `origin`, with y up.

/** @typedef {"clear" | "overlapping" | "moved" | "placed" | "unresolved"} Status */
/** @typedef {number[]} Bounds The least x and y, then the greatest. */

/**
 * A text that is not clear, or that is a duplicate.
 * @typedef {object} Finding
 * @property {Status} status
 * @property {number} height
 * @property {number[]} place Its middle afterwards, or where it was wanted.
 * @property {number[]} [box] Its four corners afterwards, if it is in the drawing.
 * @property {number[]} [move]
 * @property {number[]} [leader]
 * @property {number[]} [anchor]
 * @property {string} [text]
 * @property {string} [handle]
 * @property {string} [layer]
 * @property {string} [reason]
 * @property {"none" | "point" | "line" | "frame" | "leader" | "fixed"} tie
 * @property {string} [owner]
 * @property {number} [group] Shared by texts that move as one.
 * @property {string} [duplicateOf] A handle, which may be empty.
 * @property {boolean} [hidden] Whether it lies exactly under its original, and so is not drawn.
 * @property {string[][]} [hits] The type, handle, layer and words of each.
 */

/**
 * @typedef {object} Layout
 * @property {string} name
 * @property {number[]} origin
 * @property {number} unit
 * @property {number} textHeight
 * @property {Bounds} frame The content, without strays.
 * @property {number[]} shapes Of each: paint, whether it is a further ring of the last, whether it is new, width,
 *   the number of points, then each as a step from the one before.
 * @property {number[][]} [guides] This and the next two are polylines that explain where new labels went.
 * @property {number[][]} [collisionSpace]
 * @property {number[][]} [freeStretches]
 * @property {number[]} circles Of each: x, y, radius, whether it is new.
 * @property {number[]} runs Of each line of text: status, then as x and y its start, baseline, upright and move.
 * @property {string[]} words Of each run.
 * @property {Finding[]} findings
 */

/** @typedef {{title: string, changed: boolean, texts: number, layouts: Layout[]}} Review */

/** @typedef {{paint: number, added: boolean, width: number, rings: number[][], bounds: Bounds}} Shape */
/** @typedef {{layout: Layout, shapes: Shape[], extents: Float64Array}} Scene `extents` bounds each finding. */

/** @type {Status[]} */
export const STATUSES = ["clear", "overlapping", "moved", "placed", "unresolved"];
export const PAINT = { line: 0, ring: 1, solid: 2, fill: 3, pattern: 4 };
export const RUN_SIZE = 9;

/** @returns {Bounds} */
export function noBounds() {
  return [Infinity, Infinity, -Infinity, -Infinity];
}

/**
 * Grows `bounds` to hold `points`, and returns it.
 * @param {Bounds} bounds @param {number[]} points
 */
export function include(bounds, points, shiftX = 0, shiftY = 0) {
  for (let i = 0; i < points.length; i += 2) {
    bounds[0] = Math.min(bounds[0], points[i] + shiftX);
    bounds[1] = Math.min(bounds[1], points[i + 1] + shiftY);
    bounds[2] = Math.max(bounds[2], points[i] + shiftX);
    bounds[3] = Math.max(bounds[3], points[i + 1] + shiftY);
  }
  return bounds;
}

/**
 * All that a finding touches, before and after.
 * @param {Finding} finding
 */
export function extentOf({ place, box, move, leader, anchor }) {
  const bounds = include(noBounds(), box ?? place);
  if (box && move) include(bounds, box, -move[0], -move[1]);
  if (leader) include(bounds, leader);
  return anchor ? include(bounds, anchor) : bounds;
}

/** @param {number[]} packed */
function unpackShapes(packed) {
  /** @type {Shape[]} */
  const shapes = [];
  for (let at = 0; at < packed.length; ) {
    const [paint, further, added, width, count] = packed.slice(at, at + 5);
    const ring = packed.slice(at + 5, at + 5 + 2 * count);
    at += 5 + 2 * count;
    for (let i = 2; i < ring.length; i++) ring[i] += ring[i - 2];
    if (!further || !shapes.length) shapes.push({ paint, added: added === 1, width, rings: [], bounds: noBounds() });
    const shape = shapes[shapes.length - 1];
    shape.rings.push(ring);
    include(shape.bounds, ring);
  }
  // Areas lie under lines.
  return shapes.sort((a, b) => b.paint - a.paint);
}

/** @param {Layout} layout @returns {Scene} */
export function unpack(layout) {
  const extents = new Float64Array(4 * layout.findings.length);
  layout.findings.forEach((finding, i) => extents.set(extentOf(finding), 4 * i));
  return { layout, shapes: unpackShapes(layout.shapes), extents };
}
