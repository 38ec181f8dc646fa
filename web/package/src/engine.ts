// Loads engine.wasm, and carries values in and out. The other half is web/binding/values.hpp.

/** Bad input. The message says what is wrong, and where. */
export class ElbowroomError extends Error {
  override name = "ElbowroomError";
}

/** Is told what a long call is doing, and what share of that, from 0 to 1, is done. */
export type Progress = (stage: string, done: number) => void;

const NOT_SUPPORTED = 52;
const PAGE_SIZE = 65536;
/** As in web/binding/values.cpp. */
const DESK_SIZE = 2048;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const strictDecoder = new TextDecoder("utf-8", { fatal: true });
const NO_ARRAYS: readonly (Float64Array | Uint8Array)[] = [];
let waiting = NO_ARRAYS;
let taken = 0;
/** The arrays and texts of a result, in order. */
const things: unknown[] = [];
let thingCount = 0;
let nextThing = 0;
let nextNumber = 0;
let busy = false;
let failure: { thrown: unknown } | undefined;
let progress: Progress | undefined;

/** In the order that `give_array` counts them. They are made anew when the memory grows. */
function viewsOf(all: ArrayBuffer) {
  return [
    new Float64Array(all),
    new Uint32Array(all),
    new Int32Array(all),
    new Uint8Array(all),
    new Int8Array(all),
  ] as const;
}
const SHIFTS = [3, 2, 2, 0, 0];

function bytesAt(address: number, count: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory.buffer, address >>> 0, count >>> 0);
}

const textAt = (address: number, count: number): string => decoder.decode(bytesAt(address, count));

/** The engine names an option as the command does, as in "(--keep-out)". */
function inOurSpelling(message: string): string {
  return message.replace(/(?<=" \()--([a-z-]+)(?=\);)/, (_, name: string) =>
    name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()),
  );
}

// None of these may throw, since the engine's stack would not be put back.
const values = {
  take_size: () => waiting[taken].byteLength,
  take_bytes(address: number) {
    const array = waiting[taken++];
    if (array.length === 0) return;
    if (array instanceof Float64Array) floats.set(array, address >>> 3);
    else views[3].set(array, address >>> 0);
  },
  give_text(address: number, count: number) {
    things[thingCount++] = textAt(address, count);
  },
  give_array(kind: number, address: number, count: number) {
    const first = address >>> SHIFTS[kind];
    things[thingCount++] = views[kind].slice(first, first + (count >>> 0));
  },
  give_error(address: number, count: number) {
    failure ??= { thrown: new ElbowroomError(inOurSpelling(textAt(address, count))) };
  },
  report(address: number, count: number, done: number) {
    try {
      progress?.(textAt(address, count), done);
    } catch (thrown) {
      failure = { thrown };
    }
    return failure === undefined;
  },
  is_utf8(address: number, count: number) {
    try {
      return strictDecoder.decode(bytesAt(address, count)) !== undefined;
    } catch {
      return false;
    }
  },
};

/** The engine has a clock, for the pace of its progress reports, and no files or environment. */
const system: Record<string, (...values: number[]) => number> = {
  clock_time_get(_clock, _precision, address) {
    new DataView(memory.buffer).setBigUint64(address >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  },
  environ_sizes_get(count, size) {
    for (const address of [count, size]) bytesAt(address, 4).fill(0);
    return 0;
  },
  environ_get: () => 0,
};

/** The allocator grows the memory by just what it lacks, and each step is slow. Pages cost nothing until they are used. */
function growAhead(): void {
  const pages = memory.buffer.byteLength / PAGE_SIZE;
  try {
    memory.grow(Math.ceil(pages / 2));
  } catch {
    // Near the limit there is no more to be had in advance.
  }
  makeViews();
}

async function read(url: URL): Promise<BufferSource> {
  const files = "node:fs/promises";
  if (url.protocol === "file:") return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

const { instance } = await WebAssembly.instantiate(await read(new URL("./engine.wasm", import.meta.url)), {
  values,
  env: { emscripten_notify_memory_growth: growAhead },
  wasi_snapshot_preview1: new Proxy(system, { get: (known, name: string) => known[name] ?? (() => NOT_SUPPORTED) }),
});
const memory = instance.exports.memory as WebAssembly.Memory;
const entries = { ...instance.exports } as Record<string, (value?: number) => number>;
/** The numbers that a call takes and gives. */
let floats = new Float64Array();
let views = viewsOf(floats.buffer);
/** Where the engine reads the arguments of a call, unless they are too many. */
let desk = floats;
let deskAddress = 0;
/** The call that has the desk. Unless it is still `writing` there, it serves again for the next. */
let latest: Arguments | undefined;
let writing = false;

function makeViews(): void {
  views = viewsOf(memory.buffer);
  floats = views[0];
  desk = new Float64Array(memory.buffer, deskAddress, DESK_SIZE);
  latest = undefined;
  writing = false;
}

makeViews();
entries._initialize();
deskAddress = entries.desk() >>> 0;
makeViews();

export const takeNumber = (): number => floats[nextNumber++];
export const takeThing = <Thing>(): Thing => things[nextThing++] as Thing;

/** The arguments of one call, in the order that its entry in web/binding reads them. Nothing here checks them. */
export class Arguments {
  #numbers = desk;
  #count = 0;
  #arrays: (Float64Array | Uint8Array)[] | undefined;

  /** The only way to start one. All are of one `Kind`. */
  static start<Given extends Arguments>(Kind: new () => Given): Given {
    if (busy) throw new ElbowroomError("a progress callback cannot itself call the library");
    // Either the last one threw, or a getter among its arguments is making this call.
    if (writing) latest!.#grow();
    writing = true;
    return (latest ??= new Kind()) as Given;
  }

  put(number: number): this {
    if (this.#count === this.#numbers.length) this.#grow();
    this.#numbers[this.#count++] = number;
    return this;
  }

  putTwo(a: number, b: number): this {
    const at = this.#count;
    if (at + 2 > this.#numbers.length) this.#grow();
    const numbers = this.#numbers;
    numbers[at] = a;
    numbers[at + 1] = b;
    this.#count = at + 2;
    return this;
  }

  putThree(a: number, b: number, c: number): this {
    const at = this.#count;
    if (at + 3 > this.#numbers.length) this.#grow();
    const numbers = this.#numbers;
    numbers[at] = a;
    numbers[at + 1] = b;
    numbers[at + 2] = c;
    this.#count = at + 3;
    return this;
  }

  putAll(array: Float64Array | Uint32Array): this {
    const at = this.#count;
    this.#count = at + array.length;
    if (this.#count > this.#numbers.length) this.#grow();
    this.#numbers.set(array, at);
    return this;
  }

  /** The engine copies it straight to where it is needed. */
  putArray(array: Float64Array | Uint8Array): this {
    if (this.#arrays) this.#arrays.push(array);
    else this.#arrays = [array];
    return this;
  }

  putText(text: string): this {
    return this.putArray(encoder.encode(text));
  }

  /** Moves the numbers to an array of their own, with room for more. */
  #grow(): void {
    const larger = new Float64Array(2 * this.#count + 4);
    larger.set(this.#numbers.subarray(0, this.#count));
    this.#numbers = larger;
    if (latest === this) [latest, writing] = [undefined, false];
  }

  #handOver(): void {
    if (writing) latest!.#grow();
    const address = entries.make_room(this.#count);
    if (address === 0) throw new ElbowroomError("out of memory");
    floats.set(this.#numbers.subarray(0, this.#count), address >>> 3);
  }

  /** Runs the entry that has this name. `result` takes just what that gives. */
  run<Result>(name: string, result: () => Result): Result {
    if (latest !== this) this.#handOver();
    if (this.#arrays) waiting = this.#arrays;
    this.#arrays = undefined;
    this.#count = 0;
    writing = false;
    busy = true;
    try {
      nextNumber = entries[name](progress ? 1 : 0) >>> 3;
      if (failure) throw failure.thrown;
      return result();
    } finally {
      busy = false;
      failure = undefined;
      waiting = NO_ARRAYS;
      // Shortening an array is slow, and so is growing it again.
      while (thingCount > 0) things[--thingCount] = undefined;
      taken = nextThing = 0;
    }
  }
}

/**
 * Runs `work`, whose long calls report to `onProgress` about twenty times a second. An exception from `onProgress`
 * cancels the call. It must not itself call this package.
 */
export function monitor<Result>(onProgress: Progress, work: () => Result): Result {
  const outer = progress;
  progress = onProgress;
  try {
    return work();
  } finally {
    progress = outer;
  }
}

const collected = new FinalizationRegistry<number>((address) => entries.release(address));

/** Something that lives in the engine, until the garbage collector takes its owner. */
export class Held {
  readonly #address: number;
  readonly #kind: string;

  /** The entry that is named `kind` makes it. */
  protected constructor(kind: string, given: Arguments) {
    this.#kind = kind;
    this.#address = given.run(kind, takeNumber);
    collected.register(this, this.#address);
  }

  /** For the package's own use. Throws unless `held` is of that kind. */
  static addressOf(held: Held, kind: string): number {
    if (held.#kind !== kind) throw new TypeError(`expected a ${kind}, not a ${held.#kind}`);
    return held.#address;
  }
}
