/** As in review.css. */
const ROW_HEIGHT = 48;
/** Browsers cannot make an element much taller than this. A longer list scrolls faster instead. */
const TALLEST = 8e6;

/**
 * An element that holds `text` as text.
 * @param {string} tag @param {string} text @param {Record<string, string>} attributes
 */
export function element(tag, text = "", attributes = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * A list of any length, of which only the rows in view exist.
 * @template Item
 */
export class VirtualList {
  /** @type {Item[]} */
  items = [];
  chosen = -1;
  rows = element("div", "", { class: "rows" });
  empty = element("p", "Nothing to list.", { class: "empty" });

  /**
   * @param {HTMLElement} scroller
   * @param {(item: Item) => HTMLElement[]} describe The content of a row.
   * @param {(item: Item) => void} onChoose
   * @param {AbortSignal} signal
   */
  constructor(scroller, describe, onChoose, signal) {
    this.scroller = scroller;
    this.describe = describe;
    this.onChoose = onChoose;
    scroller.replaceChildren(this.empty, this.rows);
    scroller.addEventListener("scroll", () => this.render(), { signal });
    const observer = new ResizeObserver(() => this.render());
    observer.observe(scroller);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Item[]} items */
  show(items) {
    this.chosen = items.indexOf(this.items[this.chosen]);
    this.items = items;
    this.empty.hidden = items.length > 0;
    this.rows.style.height = `${Math.min(items.length * ROW_HEIGHT, TALLEST)}px`;
    this.scroller.scrollTop = 0;
    this.render();
  }

  /**
   * Chooses a row as a click does. An index past either end means that end.
   * @param {number} index
   */
  choose(index) {
    if (this.items.length === 0) return;
    const within = Math.min(Math.max(index, 0), this.items.length - 1);
    this.onChoose(this.items[within]);
    this.mark(within);
  }

  /**
   * Shows a row as chosen, and scrolls to it.
   * @param {number} index -1 for none.
   */
  mark(index) {
    this.chosen = index;
    const top = index * ROW_HEIGHT;
    const offset = this.scroller.scrollTop * this.speed();
    const wanted = Math.min(Math.max(offset, top + ROW_HEIGHT - this.scroller.clientHeight), top);
    if (index >= 0) this.scroller.scrollTop = wanted / this.speed();
    this.render();
  }

  /** How far the rows move for a pixel of scrolling. */
  speed() {
    const height = this.items.length * ROW_HEIGHT;
    return height <= TALLEST ? 1 : (height - this.scroller.clientHeight) / (TALLEST - this.scroller.clientHeight);
  }

  render() {
    const { scrollTop, clientHeight } = this.scroller;
    const offset = scrollTop * this.speed();
    const spare = 6; // so that quick scrolling shows no blank
    const first = Math.max(Math.floor(offset / ROW_HEIGHT) - spare, 0);
    const shown = this.items.slice(first, Math.ceil((offset + clientHeight) / ROW_HEIGHT) + spare);
    const rows = shown.map((item, i) => this.rowFor(item, first + i, scrollTop - offset));
    this.rows.replaceChildren(...rows);
    this.scroller.setAttribute("aria-activedescendant", rows[this.chosen - first]?.id ?? "");
  }

  /** @param {Item} item @param {number} index @param {number} shift */
  rowFor(item, index, shift) {
    const row = element("div", "", {
      class: "row",
      id: `review-row-${index}`,
      role: "option",
      "aria-selected": String(index === this.chosen),
      "aria-posinset": String(index + 1),
      "aria-setsize": String(this.items.length),
    });
    row.style.top = `${index * ROW_HEIGHT + shift}px`;
    row.append(...this.describe(item));
    row.addEventListener("click", () => this.choose(index));
    return row;
  }
}
