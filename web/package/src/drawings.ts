// Checks, mends and labels DXF drawings. An edit keeps every byte that it does not have to change.
// A drawing is plain data and each call reads it afresh, so the engine holds nothing afterwards.
import { type Call, call, choice, onlyKeys } from "./arguments.js";
import { ElbowroomError } from "./engine.js";
import type { Report, Summary } from "./report.js";
import * as take from "./results.js";
import type { PointLike } from "./types.js";

export interface Layer {
  name: string;
  /** Neither off nor frozen. */
  visible: boolean;
  /** How many texts show on it, in all layouts. */
  texts: number;
}

export interface Drawing {
  /** Stands for the file in messages and previews. */
  name: string;
  bytes: Uint8Array;
  layers: Layer[];
}

/** The contents of a DXF file, R12 to R2018, ASCII or binary. */
export type DrawingBytes = Uint8Array | ArrayBuffer;
export type DrawingLike = DrawingBytes | Pick<Drawing, "name" | "bytes">;

/** Drawing units, as in 2.5, or heights of the text in question, as in "0.2h". */
export type Length = number | `${number}` | `${number}h`;
/**
 * Names in any letter case, in an array or parted by commas. `*` stands for any characters. A name that matches no
 * layer is an error.
 */
export type LayerNames = string | readonly string[];

/** What an outcome holds only if it is asked for, since each takes time to make. */
export interface Outputs {
  /** The report, for a spreadsheet. */
  csv: string;
  /** A picture of before and after, side by side. */
  svg: string;
  /** A self-contained page to review the changes one by one. */
  html: string;
  /** The data of that page, as JSON. */
  review: string;
}

export interface DrawingOptions<Output extends keyof Outputs = keyof Outputs> {
  /** Text that may move. By default all visible text may. */
  move?: LayerNames;
  /** Text that may not. */
  lock?: LayerNames;
  /** Things that are no obstacle. */
  ignore?: LayerNames;
  /** Closed shapes whose inside is an obstacle. */
  keepOut?: LayerNames;
  /** Blocks that are an obstacle by their concave outline. */
  solid?: LayerNames;
  /** The only points, circles and blocks that loose text can belong to. */
  anchors?: LayerNames;
  /** The only lines that a label may not jump without a leader. */
  walls?: LayerNames;
  /** Text that moves as one with its neighbours on these layers. */
  together?: LayerNames;
  /** Text that moves alone, unless it is a duplicate or a piece of a line. */
  apart?: LayerNames;
  /** Text that is in bubbles, tags or cells, and so stays. */
  framed?: LayerNames;
  /** Text that slides along the line beside it, or else along its own baseline. */
  sliding?: LayerNames;
  /** Text that belongs to nothing, and takes the nearest free place. */
  free?: LayerNames;
  /** The free margin round a label that is moved or placed. By default "0.2h". */
  clearance?: Length;
  /** The widest gap to a label's anchor or, with no anchor, its longest move. By default "12h". */
  reach?: Length;
  /** If false, a label is left unresolved rather than given a leader. */
  leaders?: boolean;
  /** Whether a label may cover the bare point of another. */
  coverAnchors?: boolean;
  /** How long to search, from 1 to 9. By default 5. */
  effort?: number;
  /** Whether the previews of `label` show guides, collision space and free stretches. */
  explain?: boolean;
  seed?: number;
  outputs?: readonly Output[];
}

export interface NewLabel {
  /** May be left out if there is a `width` or a `block`. */
  text?: string;
  /** The point that it names. */
  at?: PointLike;
  /** Or a guide: WKT, "layer:NAME" or "handle:HEX". */
  along?: string;
  /** Or a closed shape, given likewise, or a point in a room, as "X,Y". */
  inside?: string;
  /** A block to insert, with `text` as its first attribute. */
  block?: string;
  /** By default that of the drawing's usual text. */
  height?: number;
  /** With `height`, reserves a box of exactly that size. */
  width?: number;
  /** By default level, or along the guide. */
  angle?: number;
  /** Of `along`, looking from its start to its end. By default the left. */
  side?: (typeof SIDES)[number];
  /** For `along`: a copy at least this far after each, on every line of the guide. */
  repeat?: Length;
  /** A label for each line of `along`, or each closed shape of `inside`. */
  each?: boolean;
  /** A label never gives way to one of lower priority. */
  priority?: number;
  /** By default "LABELS". */
  layer?: string;
}

export type Outcome<Output extends keyof Outputs = never> = Pick<Outputs, Output> & {
  summary: Summary;
  readonly report: Report;
  /** The report, as the command writes it. */
  json: string;
  /** The edited drawing. With nothing to change, these are the bytes that were read. */
  dxf: Uint8Array<ArrayBuffer>;
};

// These, and the tables of fields below, are in the order that web/binding/drawings.cpp reads.
const SIDES = ["left", "right", "either"] as const;
const OUTPUTS = ["csv", "svg", "html", "review"] as const;
const UNNAMED = "drawing.dxf";

type Field = (to: Call, given: never) => Call;

function flag(to: Call, given: unknown): Call {
  if (typeof given !== "boolean") throw new TypeError(`expected true or false, not ${typeof given}`);
  return to.flag(given);
}

function namesOf(given: LayerNames): readonly string[] {
  return typeof given === "string" ? given.split(",").flatMap((name) => name.trim() || []) : given;
}

const layers = (to: Call, given: LayerNames = []): Call => to.list(namesOf(given), to.text);

/** To the engine an empty list is no limit at all, which is the opposite of what a caller would mean. */
function onlyLayers(to: Call, given?: LayerNames): Call {
  if (given !== undefined && namesOf(given).length === 0) {
    throw new ElbowroomError("move, anchors and walls need a layer; leave the option out to allow all");
  }
  return layers(to, given);
}

const length = (to: Call, given: Length): Call => to.text(typeof given === "number" ? String(given) : given);
const words = (to: Call, given = ""): Call => to.text(given);
const number = (to: Call, given?: number): Call => to.optional(given);
const ifGiven =
  (add: Field): Field =>
  (to, given) =>
    to.optional(given, () => add(to, given));

function outputs(to: Call, given: readonly (keyof Outputs)[] = []): Call {
  if (!Array.isArray(given)) throw new TypeError("expected an array");
  for (const output of given) choice(output, OUTPUTS);
  for (const output of OUTPUTS) to.flag(given.includes(output));
  return to;
}

const OPTION_FIELDS: Record<keyof DrawingOptions, Field> = {
  move: onlyLayers,
  lock: layers,
  ignore: layers,
  keepOut: layers,
  solid: layers,
  anchors: onlyLayers,
  walls: onlyLayers,
  together: layers,
  apart: layers,
  framed: layers,
  sliding: layers,
  free: layers,
  clearance: ifGiven(length),
  reach: ifGiven(length),
  leaders: ifGiven(flag),
  coverAnchors: ifGiven(flag),
  explain: ifGiven(flag),
  effort: ifGiven((to, given) => to.whole(given, 2 ** 31 - 1)),
  seed: ifGiven((to, given) => to.whole(given, Number.MAX_SAFE_INTEGER)),
  outputs,
};

const LABEL_FIELDS: Record<keyof NewLabel, Field> = {
  text: words,
  along: words,
  inside: words,
  block: words,
  layer: words,
  at: ifGiven((to, given) => to.point(given)),
  height: number,
  width: number,
  angle: number,
  side: ifGiven((to, given) => to.choice(given, SIDES)),
  repeat: ifGiven(length),
  each: (to, given: unknown = false) => flag(to, given),
  priority: (to, given: unknown = 0) => to.number(given),
};

function withFields(to: Call, given: object, fields: Record<string, Field>): Call {
  onlyKeys(given, Object.keys(fields));
  for (const key in fields) fields[key](to, (given as Record<string, never>)[key]);
  return to;
}

function bytesOf(given: DrawingBytes): Uint8Array {
  if (given instanceof ArrayBuffer) return new Uint8Array(given);
  if (given instanceof Uint8Array) return given;
  throw new TypeError("expected the bytes of a DXF file, as a Uint8Array or an ArrayBuffer");
}

function withDrawing(to: Call, given: DrawingLike): Call {
  const named = typeof given === "object" && given !== null && "name" in given;
  return named ? to.putArray(bytesOf(given.bytes)).text(given.name) : to.putArray(bytesOf(given)).text(UNNAMED);
}

function takeSummary(): Summary {
  const count = take.number;
  return { clear: count(), overlapping: count(), moved: count(), placed: count(), unresolved: count() };
}

/** Runs an entry that takes the options first, and then what `add` adds. */
function outcome<Output extends keyof Outputs>(
  name: string,
  options: DrawingOptions<Output>,
  add: (to: Call) => Call,
): Outcome<Output> {
  const wanted: readonly string[] | undefined = options.outputs;
  const given = add(withFields(call(), options, OPTION_FIELDS));
  const made = given.run(name, () => ({
    summary: takeSummary(),
    json: take.text(),
    dxf: take.bytes(),
    ...Object.fromEntries(OUTPUTS.filter((output) => wanted?.includes(output)).map((output) => [output, take.text()])),
  })) as Outcome<Output>;
  let report: Report | undefined;
  return Object.defineProperty(made, "report", { enumerable: true, get: () => (report ??= JSON.parse(made.json)) });
}

const takeLayer = (): Layer => ({ name: take.text(), visible: take.flag(), texts: take.number() });

/** Reads a drawing, and lists its layers. The other calls take its bare bytes too. */
export function openDrawing(given: DrawingBytes, name = UNNAMED): Drawing {
  const bytes = bytesOf(given);
  return {
    name,
    bytes,
    layers: withDrawing(call(), { name, bytes }).run("drawing_layers", () => take.list(takeLayer)),
  };
}

/** Lists the texts that overlap something. */
export function check<Output extends keyof Outputs = never>(
  drawing: DrawingLike,
  options: DrawingOptions<Output> = {},
): Outcome<Output> {
  return outcome("drawing_check", options, (to) => withDrawing(to, drawing));
}

/** Moves the texts that overlap something, and nothing else. It never hides, shrinks or deletes. */
export function fix<Output extends keyof Outputs = never>(
  drawing: DrawingLike,
  options: DrawingOptions<Output> = {},
): Outcome<Output> {
  return outcome("drawing_fix", options, (to) => withDrawing(to, drawing));
}

/** Adds labels to model space where they touch nothing. Existing text stays. A `null` drawing is an empty sheet. */
export function label<Output extends keyof Outputs = never>(
  drawing: DrawingLike | null,
  labels: readonly NewLabel[],
  options: DrawingOptions<Output> = {},
): Outcome<Output> {
  return outcome("drawing_label", options, (to) => {
    to.list(labels, (row) => withFields(to, row, LABEL_FIELDS));
    return drawing === null ? to.flag(false) : withDrawing(to.flag(true), drawing);
  });
}
