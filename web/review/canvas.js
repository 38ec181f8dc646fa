import { Camera } from "./camera.js";
import { STATUSES, extentOf, include, noBounds } from "./data.js";
import { Painter } from "./painter.js";

/** A picture that takes longer than this many milliseconds is only slid and stretched while the view is moving. */
const SLOW_PAINT = 25;
const SETTLING_TIME = 120;

/** Keeps a canvas showing a scene. */
export class DrawingCanvas {
  camera = new Camera();
  after = true;
  /** @type {import("./data.js").Finding | undefined} */
  chosen;
  /** The last full picture, the camera that it was painted with, and how long that took. */
  painted = { canvas: document.createElement("canvas"), camera: new Camera(), time: 0 };
  /** Whether the whole frame is shown, and so should stay shown when the canvas changes size. */
  fitted = true;
  frameRequest = 0;
  settleTimer = 0;

  /** @param {HTMLCanvasElement} canvas @param {import("./data.js").Scene} scene @param {AbortSignal} signal */
  constructor(canvas, scene, signal) {
    this.canvas = canvas;
    this.scene = scene;
    const observer = new ResizeObserver(() => this.resize());
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint(), { signal });
  }

  resize() {
    this.camera.width = Math.max(this.canvas.clientWidth, 1);
    this.camera.height = Math.max(this.canvas.clientHeight, 1);
    if (this.fitted) this.fit();
    else this.repaint();
  }

  fit() {
    this.camera.fit(this.scene.layout.frame);
    this.camera.leastScale = this.camera.scale / 1000;
    this.fitted = true;
    this.repaint();
  }

  /**
   * Zooms to a finding, with enough round it to judge it by.
   * @param {import("./data.js").Finding} finding
   */
  goTo(finding) {
    const [minX, minY, maxX, maxY] = extentOf(finding);
    const margin = Math.max(Math.min(this.camera.width, this.camera.height) / 40, 7) * Math.max(finding.height, 1);
    this.camera.fit([minX - margin, minY - margin, maxX + margin, maxY + margin]);
    this.fitted = false;
    this.repaint();
  }

  /**
   * The finding that is shown under a point of the screen, or close to it.
   * @param {number} left @param {number} top
   */
  findingAt(left, top) {
    const [x, y] = this.camera.placeAt(left, top);
    let best;
    let bestDistance = Infinity;
    for (const finding of this.scene.layout.findings) {
      if (finding.status === "placed" && !this.after) continue;
      const [backX, backY] = finding.move && !this.after ? finding.move : [0, 0];
      const [minX, minY, maxX, maxY] = include(noBounds(), finding.box ?? finding.place, -backX, -backY);
      if (Math.max(minX - x, x - maxX, minY - y, y - maxY) * this.camera.scale > 8) continue;
      const distance = Math.hypot(x - (minX + maxX) / 2, y - (minY + maxY) / 2);
      if (distance < bestDistance) [best, bestDistance] = [finding, distance];
    }
    return best;
  }

  /** To be called when the user has moved the camera. */
  moved() {
    this.fitted = false;
    if (this.painted.time < SLOW_PAINT) return this.repaint();
    this.schedule(() => this.present());
    this.settleTimer = window.setTimeout(() => this.repaint(), SETTLING_TIME);
  }

  repaint() {
    this.schedule(() => {
      this.paint();
      this.present();
      this.canvas.ariaBusy = "false";
    });
  }

  /** @param {() => void} job */
  schedule(job) {
    this.canvas.ariaBusy = "true";
    clearTimeout(this.settleTimer);
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = requestAnimationFrame(job);
  }

  /**
   * Wipes `canvas`, at the present size, and returns a painter for it.
   * @param {HTMLCanvasElement} canvas
   */
  painterFor(canvas) {
    canvas.width = Math.round(this.camera.width * devicePixelRatio);
    canvas.height = Math.round(this.camera.height * devicePixelRatio);
    // A canvas in main memory draws at once, so its time can be measured, and it is the quicker with many small things.
    const options = { willReadFrequently: canvas !== this.canvas };
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", options));
    context.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(this.canvas);
    const colours = [...STATUSES, "linework", "leader"].map((name) => [name, style.getPropertyValue(`--${name}`)]);
    return new Painter(context, this.camera, Object.fromEntries(colours), this.after);
  }

  paint() {
    const start = performance.now();
    const painter = this.painterFor(this.painted.canvas);
    painter.paint(this.scene);
    painter.context.getImageData(0, 0, 1, 1); // waits for the drawing to finish
    Object.assign(this.painted.camera, this.camera);
    this.painted.time = performance.now() - start;
  }

  present() {
    const painter = this.painterFor(this.canvas);
    const then = this.painted.camera;
    const [x, y] = then.placeAt(0, 0);
    const stretch = this.camera.scale / then.scale;
    const [left, top] = [this.camera.screenX(x), this.camera.screenY(y)];
    painter.context.drawImage(this.painted.canvas, left, top, then.width * stretch, then.height * stretch);
    if (this.chosen) painter.highlight(this.chosen);
  }
}
