/** A press that strays fewer pixels than this is a tap. */
const TAP_SLACK = 6;

/**
 * The middle of the fingers on the screen, and how far apart they are.
 * @param {Map<number, number[]>} pointers
 */
function gripOf(pointers) {
  const [a, b = a] = pointers.values();
  return { left: (a[0] + b[0]) / 2, top: (a[1] + b[1]) / 2, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}

/**
 * Dragging pans. Pinching, the wheel and a double click zoom.
 * @param {import("./canvas.js").DrawingCanvas} view
 * @param {(left: number, top: number) => void} onTap
 * @param {AbortSignal} signal
 */
export function followPointers(view, onTap, signal) {
  const { canvas, camera } = view;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travelled = 0;

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.size > 0 ? Infinity : 0;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!pointers.has(event.pointerId)) return;
    const from = gripOf(pointers);
    const to = gripOf(pointers.set(event.pointerId, [event.offsetX, event.offsetY]));
    travelled += Math.hypot(to.left - from.left, to.top - from.top);
    camera.pan(to.left - from.left, to.top - from.top);
    if (from.spread > 0 && to.spread > 0) camera.zoom(to.spread / from.spread, to.left, to.top);
    view.moved();
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const tapped = pointers.delete(event.pointerId) && event.type === "pointerup" && travelled < TAP_SLACK;
    if (tapped) onTap(event.offsetX, event.offsetY);
  }

  /** @param {MouseEvent} event @param {number} factor */
  function zoomAt(event, factor) {
    event.preventDefault();
    camera.zoom(factor, event.offsetX, event.offsetY);
    view.moved();
  }

  /** @param {WheelEvent} event */
  function roll(event) {
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    // A pinch on a touchpad comes as small turns of the wheel, with Ctrl held.
    const steps = Math.min(Math.max(pixels / (event.ctrlKey ? 70 : 250), -1), 1);
    zoomAt(event, 2 ** -steps);
  }

  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", drag, { signal });
  canvas.addEventListener("pointerup", release, { signal });
  canvas.addEventListener("pointercancel", release, { signal });
  canvas.addEventListener("wheel", roll, { signal, passive: false });
  canvas.addEventListener("dblclick", (event) => zoomAt(event, 2), { signal });
}

/**
 * Runs the action of each key that is pressed on `target`, but for typing and the browser's own shortcuts.
 * @param {EventTarget} target @param {Record<string, () => void>} actions By key, in lower case.
 * @param {AbortSignal} signal
 */
export function followKeys(target, actions, signal) {
  /** @param {Event} event */
  function press(event) {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.metaKey || event.altKey) return;
    const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    const action = actions[event.key.toLowerCase()];
    if (typing || !action || event.defaultPrevented) return;
    event.preventDefault();
    action();
  }
  target.addEventListener("keydown", press, { signal });
}
