// Puts the functions of a module next to those that are most like them, since gzip looks back only 32 kB.
// usage: node order_functions.js MODULE WASM_OPT
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";

/** Functions are alike if they share runs of so many bytes. */
const RUN = 5;
/** The next function is chosen to be like so many bytes before it. */
const WINDOW = 12_000;
const CODE_SECTION = 10;
const FEATURES = "simd bulk-memory sign-ext nontrapping-float-to-int exception-handling reference-types multivalue";

function bodiesOf(bytes) {
  let at = 8;
  const number = (shift = 1) =>
    bytes[at] < 128 ? bytes[at++] * shift : (bytes[at++] - 128) * shift + number(128 * shift);
  const block = (size = number()) => bytes.subarray(at, (at += size));
  while (bytes[at++] !== CODE_SECTION) block();
  number();
  return Array.from({ length: number() }, () => block());
}

/** For each function, the distinct runs in it. Each knows the functions that have it. */
function runsOf(bodies) {
  const all = new Map();
  return bodies.map((body, owner) => {
    const runs = [];
    for (let at = 0; at + RUN <= body.length; at++) {
      const key = body.readUIntLE(at, RUN);
      if (!all.has(key)) all.set(key, { owners: [], inWindow: 0 });
      const run = all.get(key);
      if (run.owners.at(-1) === owner) continue;
      run.owners.push(owner);
      runs.push(run);
    }
    return runs;
  });
}

/** Greedily. A rare run counts for more than a common one, which will be in the window again. */
function likeWithLike(bodies) {
  const runs = runsOf(bodies);
  const scores = new Float64Array(bodies.length);
  const count = (body, change) => {
    for (const run of runs[body]) {
      const before = run.inWindow;
      run.inWindow += change;
      if (before > 0 && run.inWindow > 0) continue;
      const share = change / Math.sqrt(run.owners.length);
      for (const owner of run.owners) scores[owner] += share / (runs[owner].length + 20);
    }
  };
  const order = [];
  for (let oldest = 0, size = 0; order.length < bodies.length;) {
    const next = scores.reduce((best, score, body) => (score > scores[best] ? body : best), 0);
    scores[next] = -Infinity;
    order.push(next);
    count(next, 1);
    for (size += bodies[next].length; size > WINDOW && order[oldest] !== next; size -= bodies[order[oldest++]].length)
      count(order[oldest], -1);
  }
  return order;
}

const encoded = (number) => (number < 128 ? [number] : [128 + (number % 128), ...encoded(number >> 7)]);
const sized = (bytes) => encoded(bytes.length).concat(bytes);
const text = (letters) => sized([...Buffer.from(letters)]);

// Binaryen can sort functions by name, so each is named for its rank.
const [file, wasmOpt] = process.argv.slice(2);
const bytes = readFileSync(file);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function");
const names = [];
likeWithLike(bodiesOf(bytes)).forEach((body, rank) => {
  names[body] = [...encoded(imported.length + body), ...text(`${1e6 + rank}`)];
});
const section = [...text("name"), 1, ...sized([...encoded(names.length), ...names.flat()])];
appendFileSync(file, Buffer.from([0, ...sized(section)]));
const features = FEATURES.split(" ").map((feature) => `--enable-${feature}`);
execFileSync(wasmOpt, [file, "-o", file, ...features, "--reorder-functions-by-name"], { stdio: "inherit" });
