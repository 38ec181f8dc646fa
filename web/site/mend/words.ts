// What the page says of a result.
import type { Summary } from "elbowroom";
import type { Mended } from "./job.js";

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const sizeOf = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

export function verdictOn({ clear, moved, unresolved }: Summary): string {
  if (clear + moved + unresolved === 0) return "The drawing shows no text, so there is nothing to mend.";
  if (moved + unresolved === 0) return "No text overlaps, so the drawing is unchanged.";
  const rest =
    unresolved === 0
      ? "Nothing overlaps now."
      : `${unresolved.toLocaleString("en")} still ${unresolved === 1 ? "overlaps" : "overlap"}; the list says why.`;
  return `${moved === 0 ? "No text" : counted(moved, "text")} moved. ${rest}`;
}

/** An error names an option of `fix`, where the page has a role for a layer. */
export function inPageWords(message: string): string {
  return message.replace('" (keepOut);', '" (set to “Keep out”);');
}

/** What the engine had to assume. */
export function notesOn({ styles, unread }: Mended): string[] {
  const guessed = styles.filter(({ widths }) => widths === "guessed");
  const lists = {
    "Text widths are guessed for these styles, whose fonts are not built in": guessed.map(({ name, font }) =>
      font ? `${name} (${font})` : name,
    ),
    "Not read, and so not avoided": unread.map(({ type, count }) => `${count} ${type}`),
  };
  return Object.entries(lists).flatMap(([heading, items]) => (items.length ? `${heading}: ${items.join(", ")}.` : []));
}
