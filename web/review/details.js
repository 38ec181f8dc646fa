// Says in words what happened to a text, and what it was taken to mean.
import { element } from "./list.js";

/** @typedef {{finding: import("./data.js").Finding, layout: import("./data.js").Layout}} Entry */

const TIES = {
  none: "a free note",
  point: "the label of a point",
  line: "running along a line",
  frame: "inside a frame",
  leader: "at the end of a leader",
  fixed: "fixed in place",
};

/**
 * A place in the drawing's own coordinates, to about a hundredth of a text height.
 * @param {import("./data.js").Layout} layout @param {number[]} place
 */
export function coordinates({ origin, unit }, place) {
  const decimals = Math.min(Math.max(Math.round(-Math.log10(unit)), 0), 20);
  return place.map((value, axis) => (origin[axis] + value * unit).toFixed(decimals)).join(", ");
}

/** @param {Entry} entry */
function outcomeOf({ finding: { status, move, leader, reason, hits, box }, layout }) {
  const withLeader = leader ? ", with a leader" : "";
  if (move) return `moved ${Number((Math.hypot(...move) * layout.unit).toPrecision(2))}${withLeader}`;
  if (status === "placed") return `placed${withLeader}`;
  if (status === "unresolved") return `${box ? "unresolved" : "left out"}: ${reason ?? "no room"}`;
  if (status === "clear") return "a duplicate";
  return `overlaps ${[...new Set(hits?.map(([type]) => type))].join(", ")}`;
}

/** @param {import("./data.js").Finding} finding */
function wordsOf(finding) {
  return finding.text ?? "(no words)";
}

/**
 * The two lines of a row of the list.
 * @param {Entry} entry
 */
export function describeBriefly(entry) {
  const { finding } = entry;
  return [
    element("div", wordsOf(finding), { "data-key": finding.status }),
    element("div", [outcomeOf(entry), finding.layer].filter(Boolean).join(" · ")),
  ];
}

/** @param {string[]} hit */
function describeHit([type, handle, layer, text]) {
  return [type, text && `“${text}”`, handle, `on ${layer}`].filter(Boolean).join(" ");
}

/** @param {Entry} entry */
export function describeFully(entry) {
  const { finding, layout } = entry;
  const { group, owner, anchor, duplicateOf } = finding;
  const fellows = group === undefined ? [] : layout.findings.filter((one) => one.group === group && one !== finding);
  const named = fellows.slice(0, 6).map((fellow) => `“${wordsOf(fellow)}”`);
  if (fellows.length > named.length) named.push(`${fellows.length - named.length} more`);
  const facts = {
    Result: outcomeOf(entry),
    Overlaps: finding.hits?.map(describeHit).join("\n"),
    "Read as": TIES[finding.tie] + (owner ? ` (handle ${owner})` : ""),
    Anchor: anchor && coordinates(layout, anchor),
    "One with": named.join(", "),
    "Duplicate of": duplicateOf === "" ? "an earlier text" : duplicateOf && `handle ${duplicateOf}`,
    At: `${coordinates(layout, finding.place)} in ${layout.name}`,
    Layer: finding.layer,
    Handle: finding.handle,
  };
  const list = element("dl");
  for (const [name, value] of Object.entries(facts)) if (value) list.append(element("dt", name), element("dd", value));
  return [element("h2", wordsOf(finding), { "data-key": finding.status }), list];
}

export function describeControls() {
  return [
    element("p", "Choose a text, in the list or in the drawing, to see what happened to it and how it was read."),
    element("p", "Drag or use the arrows to pan. Scroll, pinch or press + and − to zoom; 0 shows it all."),
    element("p", "N and P go to the next and previous text. B switches between before and after."),
  ];
}
