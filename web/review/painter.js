import { PAINT, RUN_SIZE, STATUSES } from "./data.js";

/** @typedef {Record<string, string>} Colours The custom properties of review.css, by name. */

const FONT = '100px Arial, "Liberation Sans", Helvetica, sans-serif';
const CAP_HEIGHT = 71.6;
/** Text lower than this many pixels cannot be read, and is drawn as a bar, which is far quicker. */
const LEGIBLE = 3.5;
const OPACITY = [1, 1, 0.8, 0.3, 0.12];
/** A canvas is slow both with one huge path and with a path for each line. */
const BATCH = 64;

/**
 * Where the ink of some words starts, and its width, in FONT.
 * @type {Map<string, number[]>}
 */
const inkCache = new Map();

/** Draws what a camera sees of a scene. */
export class Painter {
  /**
   * @param {CanvasRenderingContext2D} context Scaled to CSS pixels.
   * @param {import("./camera.js").Camera} camera
   * @param {Colours} colours
   * @param {boolean} after
   */
  constructor(context, camera, colours, after) {
    this.context = context;
    this.camera = camera;
    this.colours = colours;
    this.after = after;
    this.ratio = context.getTransform().a;
    this.batched = 0;
    this.dotted = new Uint8Array(0);
    context.lineJoin = context.lineCap = "round";
  }

  /** @param {import("./data.js").Scene} scene */
  paint(scene) {
    this.dotted = new Uint8Array(Math.ceil(this.camera.width) * Math.ceil(this.camera.height));
    for (const added of this.after ? [false, true] : [false]) {
      this.use(added ? "placed" : "linework");
      this.paintShapes(scene.shapes, added);
      this.paintCircles(scene.layout.circles, added);
    }
    this.paintLines(scene.layout.guides, "moved", 2);
    this.paintLines(scene.layout.collisionSpace, "overlapping", 1, [4]);
    this.paintLines(scene.layout.freeStretches, "placed", 3);
    const { extents } = scene;
    const seen = scene.layout.findings.filter(({ hidden }, i) =>
      !hidden && this.camera.sees(extents[4 * i], extents[4 * i + 1], extents[4 * i + 2], extents[4 * i + 3]),
    );
    for (const status of STATUSES) {
      if (status === "placed" && !this.after) continue;
      this.use(status === "moved" && !this.after ? "overlapping" : status);
      for (const finding of seen) if (finding.status === status && status !== "clear") this.paintMark(finding);
      this.paintRuns(scene.layout, STATUSES.indexOf(status));
    }
    if (this.after) this.paintLeaders(seen);
  }

  /**
   * Rings the chosen finding, and points out its anchor.
   * @param {import("./data.js").Finding} finding
   */
  highlight({ box, place, move, anchor }) {
    const { context, camera } = this;
    const [backX, backY] = move && !this.after ? move : [0, 0];
    const corners = box ?? place;
    const xs = corners.filter((_, i) => i % 2 === 0).map((x) => camera.screenX(x - backX));
    const ys = corners.filter((_, i) => i % 2 === 1).map((y) => camera.screenY(y - backY));
    const gap = box ? 6 : 16;
    const [left, top] = [Math.min(...xs) - gap, Math.min(...ys) - gap];
    this.use("clear");
    context.lineWidth = 2;
    context.roundRect(left, top, Math.max(...xs) + gap - left, Math.max(...ys) + gap - top, 6);
    this.flush();
    context.setLineDash([1, 4]);
    if (anchor) this.traceCircle(anchor[0], anchor[1], 14);
    this.flush();
  }

  /** @param {string} colour */
  use(colour) {
    this.context.fillStyle = this.context.strokeStyle = this.colours[colour];
    this.context.lineWidth = this.context.globalAlpha = 1;
    this.context.beginPath();
    this.dotted.fill(0);
  }

  flush() {
    this.context.stroke();
    this.context.beginPath();
    this.batched = 0;
  }

  /**
   * Stands for something too small to make out. Each pixel is painted once, however many things fall on it.
   * @param {number} x @param {number} y
   */
  dot(x, y, size = 1) {
    const left = Math.floor(this.camera.screenX(x));
    const top = Math.floor(this.camera.screenY(y));
    const pixel = top * Math.ceil(this.camera.width) + left;
    if (this.dotted[pixel]) return;
    this.dotted[pixel] = 1;
    this.context.fillRect(left - (size >> 1), top - (size >> 1), size, size);
  }

  /** @param {number[]} points @param {boolean} closed */
  trace(points, closed, shiftX = 0, shiftY = 0) {
    const { context, camera } = this;
    context.moveTo(camera.screenX(points[0] + shiftX), camera.screenY(points[1] + shiftY));
    // Going back to the start is much quicker than closePath in a long path.
    for (let i = 2; i < points.length + (closed ? 2 : 0); i += 2) {
      const at = i % points.length;
      context.lineTo(camera.screenX(points[at] + shiftX), camera.screenY(points[at + 1] + shiftY));
    }
  }

  /** @param {number} x @param {number} y @param {number} pixels */
  traceCircle(x, y, pixels) {
    this.context.moveTo(this.camera.screenX(x) + pixels, this.camera.screenY(y));
    this.context.arc(this.camera.screenX(x), this.camera.screenY(y), pixels, 0, 2 * Math.PI);
  }

  /** @param {import("./data.js").Shape[]} shapes @param {boolean} added */
  paintShapes(shapes, added) {
    const { context, camera } = this;
    for (const shape of shapes) {
      const { bounds, paint, width } = shape;
      if (shape.added !== added || !camera.sees(bounds[0], bounds[1], bounds[2], bounds[3], width)) continue;
      const size = Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) + width;
      if (size * camera.scale < 1.5) {
        this.dot(bounds[0], bounds[1], size === 0 && camera.scale > 0.03 ? 3 : 1);
        continue;
      }
      const wide = width * camera.scale > 1;
      if (this.batched > 0 && (wide || this.batched >= BATCH)) this.flush();
      for (const ring of shape.rings) this.trace(ring, paint !== PAINT.line);
      if (paint > PAINT.ring) {
        context.globalAlpha = OPACITY[paint];
        context.fill("evenodd");
        context.globalAlpha = 1;
        context.beginPath();
      } else if (wide) {
        context.lineWidth = width * camera.scale;
        this.flush();
        context.lineWidth = 1;
      } else {
        this.batched++;
      }
    }
    this.flush();
  }

  /** @param {number[]} circles @param {boolean} added */
  paintCircles(circles, added) {
    for (let i = 0; i < circles.length; i += 4) {
      const x = circles[i];
      const y = circles[i + 1];
      const pixels = circles[i + 2] * this.camera.scale;
      if (circles[i + 3] !== Number(added) || !this.camera.sees(x, y, x, y, circles[i + 2])) continue;
      if (pixels < 1.25) {
        this.dot(x, y, pixels < 0.6 ? 1 : 2);
      } else {
        this.traceCircle(x, y, pixels);
        this.flush();
      }
    }
  }

  /** @param {import("./data.js").Finding} finding */
  paintMark({ box, place, move, height }) {
    const { context, camera } = this;
    const [backX, backY] = move && !this.after ? move : [0, 0];
    if (height * camera.scale < LEGIBLE) return this.dot(place[0] - backX, place[1] - backY, 3);
    if (box && move && this.after) {
      context.globalAlpha = 0.4;
      context.setLineDash([3, 3]);
      this.trace(box, true, -move[0], -move[1]);
      this.trace([place[0] - move[0], place[1] - move[1], place[0], place[1]], false);
      this.flush();
      context.setLineDash([]);
    }
    if (box) this.trace(box, true, -backX, -backY);
    else this.traceCircle(place[0], place[1], (height * camera.scale) / 2);
    context.globalAlpha = 0.13;
    context.fill();
    context.globalAlpha = 0.6;
    this.flush();
    context.globalAlpha = 1;
  }

  /** @param {number[][] | undefined} lines @param {string} colour @param {number} width @param {number[]} dashes */
  paintLines(lines, colour, width, dashes = []) {
    this.use(colour);
    this.context.lineWidth = width;
    this.context.setLineDash(dashes);
    this.context.globalAlpha = 0.55; // so that a label on a free stretch can be read
    for (const line of lines ?? []) {
      this.trace(line, false);
      this.flush();
    }
    this.context.setLineDash([]);
  }

  /** @param {import("./data.js").Finding[]} findings */
  paintLeaders(findings) {
    this.use("leader");
    this.context.lineWidth = 1.5;
    for (const { leader, height } of findings) {
      if (!leader || height * this.camera.scale < 1) continue;
      this.trace(leader, false);
      this.flush();
    }
  }

  /** @param {import("./data.js").Layout} layout @param {number} status */
  paintRuns({ runs, words }, status) {
    const { context, camera } = this;
    context.font = FONT;
    context.fontKerning = "none";
    context.globalAlpha = 0.55;
    /** @type {number[][]} */
    const legible = [];
    for (let i = 0; i < runs.length; i += RUN_SIZE) {
      if (runs[i] !== status) continue;
      const x = runs[i + 1] + (this.after ? runs[i + 7] : 0);
      const y = runs[i + 2] + (this.after ? runs[i + 8] : 0);
      const length = Math.abs(runs[i + 3]) + Math.abs(runs[i + 4]);
      const height = Math.sqrt(runs[i + 5] ** 2 + runs[i + 6] ** 2);
      if (!camera.sees(x, y, x, y, length + height)) continue;
      if (height * camera.scale >= LEGIBLE) legible.push([i, x, y]);
      else if (length * camera.scale < 4) this.dot(x + runs[i + 3] / 2, y + runs[i + 4] / 2);
      else this.paintBar(x + runs[i + 5] / 2, y + runs[i + 6] / 2, runs[i + 3], runs[i + 4], height);
    }
    this.flush();
    context.globalAlpha = 1;
    for (const [i, x, y] of legible) this.paintWords(words[i / RUN_SIZE], x, y, runs.slice(i + 3, i + 7));
    context.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
  }

  /** @param {number} x @param {number} y @param {number} alongX @param {number} alongY @param {number} height */
  paintBar(x, y, alongX, alongY, height) {
    const { context, camera } = this;
    if (alongY === 0) {
      const thickness = 0.8 * height * camera.scale;
      context.fillRect(camera.screenX(x), camera.screenY(y) - thickness / 2, alongX * camera.scale, thickness);
    } else {
      this.trace([x, y, x + alongX, y + alongY], false);
      if (++this.batched >= BATCH) this.flush();
    }
  }

  /**
   * Stretches `text` over the extent that was measured for it in the drawing's own font.
   * @param {string} text @param {number} x @param {number} y @param {number[]} sides
   */
  paintWords(text, x, y, [alongX, alongY, upX, upY]) {
    const { context, camera, ratio } = this;
    let ink = inkCache.get(text);
    if (!ink) {
      const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = context.measureText(text);
      inkCache.set(text, (ink = [-left, Math.max(left + right, 1)]));
    }
    const along = (ratio * camera.scale) / ink[1];
    const up = (ratio * camera.scale) / CAP_HEIGHT;
    const [left, top] = [ratio * camera.screenX(x), ratio * camera.screenY(y)];
    context.setTransform(alongX * along, -alongY * along, -upX * up, upY * up, left, top);
    context.fillText(text, -ink[0], 0);
  }
}
