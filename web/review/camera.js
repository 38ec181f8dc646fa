/** Which part of a layout the canvas shows. The screen counts CSS pixels from its top left corner. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels to a unit. */
  scale = 1;
  leastScale = 0;
  width = 1;
  height = 1;

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (this.y - y) * this.scale + this.height / 2;
  }

  /** @param {number} left @param {number} top */
  placeAt(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, this.y - (top - this.height / 2) / this.scale];
  }

  /**
   * Whether a box may be in view.
   * @param {number} minX @param {number} minY @param {number} maxX @param {number} maxY
   */
  sees(minX, minY, maxX, maxY, margin = 0) {
    const reachX = this.width / 2 / this.scale + margin;
    const reachY = this.height / 2 / this.scale + margin;
    return minX <= this.x + reachX && maxX >= this.x - reachX && minY <= this.y + reachY && maxY >= this.y - reachY;
  }

  /** @param {import("./data.js").Bounds} bounds */
  fit([minX, minY, maxX, maxY]) {
    const height = Math.max(this.height - 64, this.height / 2); // the buttons and the legend lie over the rest
    this.x = (minX + maxX) / 2;
    this.y = (minY + maxY) / 2;
    this.scale = Math.min(this.width / (maxX - minX), height / (maxY - minY));
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.x -= right / this.scale;
    this.y += down / this.scale;
  }

  /**
   * Keeps what is under a point of the screen where it is.
   * @param {number} factor
   */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const greatestScale = 8; // beyond this, the rounding of coordinates would show
    const [x, y] = this.placeAt(left, top);
    this.scale = Math.min(Math.max(this.scale * factor, this.leastScale), greatestScale);
    this.pan(left - this.screenX(x), top - this.screenY(y));
  }
}
