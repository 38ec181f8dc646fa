import { createRequire } from "node:module";
import * as er from "../package/dist/index.js";
import { SHAPES, ringOf, spiral } from "./inputs.js";
import { counted, near, race, randomFrom, signedArea } from "./race.js";

const clipper = await createRequire(import.meta.url)("clipper2-wasm/dist/umd/clipper2z.js")();
const DIGITS = 7;
const NON_ZERO = clipper.FillRule.NonZero;

/** Clipper2's way in from typed arrays, whose points have a third number. */
function pathsOf(rings) {
  const paths = new clipper.PathsD();
  for (const ring of rings) {
    const wide = new Float64Array(1.5 * ring.length);
    for (let from = 0, to = 0; from < ring.length; from += 2, to += 3) {
      wide[to] = ring[from];
      wide[to + 1] = ring[from + 1];
    }
    const path = new clipper.PathD();
    path.assign(wide);
    paths.push_back(path);
    path.delete();
  }
  return paths;
}

/** Runs Clipper2 from typed arrays to typed arrays, and frees what it made. */
function clip(operation, ...operands) {
  const inputs = operands.map(pathsOf);
  const paths = operation(...inputs);
  const rings = Array.from({ length: paths.size() }, (_, index) => {
    const path = paths.get(index);
    const ring = path.view().slice();
    path.delete();
    return ring;
  });
  for (const made of [paths, ...inputs]) made.delete();
  return rings;
}

const sameArea = (share) => (ours, theirs) => {
  const areas = theirs.map((ring) => signedArea(ring.filter((_, at) => at % 3 < 2)));
  return near(er.area(ours), Math.abs(areas.reduce((a, b) => a + b)), share);
};

const DISTANCES = { Austria: 0.05, Canada: 0.01 };

for (const [name, land, goal] of SHAPES) {
  const distance = DISTANCES[name] ?? 0.1;
  const turned = er.rotate(land, 20, er.centroid(land));
  const [a, b] = [er.paths(land), er.paths(turned)];
  for (const [operation, theirs] of [
    ["intersection", clipper.IntersectD],
    ["union", clipper.UnionD],
  ]) {
    const peer = () => clip((one, other) => theirs(one, other, NON_ZERO, DIGITS), a, b);
    race(`${operation}, ${name}`, goal, () => er[operation](land, turned), "clipper2-wasm", peer, sameArea(1e-6));
  }
  const arcTolerance = distance / 800;
  const inflate = (paths) =>
    clipper.InflatePathsD(paths, distance, clipper.JoinType.Round, clipper.EndType.Polygon, 2, DIGITS, arcTolerance);
  const grow = () => er.offset(land, distance, { arcTolerance });
  race(`offset, ${name}`, goal, grow, "clipper2-wasm", () => clip(inflate, a), sameArea(1e-3));
}

// Clipper2 sweeps only the outline, so the sum is that and the shape itself, since the tool holds the origin.
for (const [name, land, goal] of [...SHAPES.slice(0, 2), ["a spiral of 10 turns", spiral(10), 1]]) {
  const size = er.length(land) / land.points.length;
  const tool = ringOf(10, (i) => size * (1 + (i % 2)));
  const sweep = (tools, lands) => {
    const [pattern, path] = [tools.get(0), lands.get(0)];
    const swept = clipper.MinkowskiSumD(pattern, path, true, DIGITS);
    const sum = clipper.UnionD(swept, lands, NON_ZERO, DIGITS);
    for (const made of [pattern, path, swept]) made.delete();
    return sum;
  };
  const peer = () => clip(sweep, er.paths(tool), er.paths(land));
  race(
    `Minkowski sum with a star, ${name}`,
    goal,
    () => er.minkowskiSum(land, tool),
    "clipper2-wasm",
    peer,
    sameArea(1e-5),
  );
}

const random = randomFrom(3);
const discs = Array.from({ length: 10_000 }, () => ringOf(32, () => 1, 200 * random(), 200 * random()));
const unite = () =>
  clip(
    (paths) => clipper.UnionSelfD(paths, NON_ZERO, DIGITS),
    discs.map(({ points }) => points),
  );
race(`union of ${counted(discs.length)} discs`, 2, () => er.unionAll(discs), "clipper2-wasm", unite, sameArea(1e-6));
