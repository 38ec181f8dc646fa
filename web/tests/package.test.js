// The npm package as its users meet it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import * as er from "../package/dist/index.js";

const web = fileURLToPath(new URL("..", import.meta.url));
const SQUARE = er.box(0, 0, 4, 4);

test("the packed tarball installs, type-checks and runs in an empty project", (t) => {
  const project = mkdtempSync(join(tmpdir(), "elbowroom-project-"));
  t.after(() => rmSync(project, { recursive: true }));
  const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" }).trim();
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--silent",
    `./${run("npm", "pack", "--silent", join(web, "package"))}`,
  );
  writeFileSync(
    join(project, "main.ts"),
    `import * as er from "elbowroom";
     import { delaunay } from "elbowroom/roads";
     const both: er.Region = er.union(er.box(0, 0, 2, 2), [1, 1, 3, 1, 3, 3, 1, 3]);
     console.log(er.area(both), delaunay(both.points).triangles.length / 3);`,
  );
  run(join(web, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "main.ts");
  assert.equal(run(process.execPath, "main.js"), "7 8");
});

test("the whole engine is at most 600 KiB gzipped", () => {
  const dist = join(web, "package/dist");
  const files = readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name) && !name.startsWith("roads."));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name)), { level: 9 }).length, 0);
  assert.ok(files.includes("engine.wasm") && bytes <= 600 * 1024, `${bytes} bytes`);
});

test("points come flat or in pairs, in any kind of array", () => {
  const flat = [0, 0, 4, 0, 0, 3];
  const inPairs = [[0, 0, 9], [4, 0, 9], Float32Array.of(0, 3)];
  for (const ring of [flat, inPairs, Int16Array.from(flat), Float64Array.of(7, ...flat).subarray(1)])
    assert.equal(er.area(ring), 6);
  assert.equal(er.area([0, 0, 2, 2, 2, 0, 0, 2]), 2);
  assert.equal(er.centroid([]), null);
});

test("regions give regions, and mixtures give geometry", () => {
  assert.deepEqual(Object.keys(er.union(SQUARE, SQUARE)), ["points", "ringEnds", "polygonEnds"]);
  assert.equal(er.toWkt(er.difference(er.line([0, 1, 6, 1]), SQUARE)), "LINESTRING (4 1, 6 1)");
  assert.equal(er.toWkt(er.intersection(SQUARE, er.shift(SQUARE, [9, 0]))), "POLYGON EMPTY");
  assert.deepEqual(
    er.polygons(er.difference(SQUARE, er.box(1, 1, 2, 2))).map((rings) => rings.length),
    [2],
  );
});

test("WKT, WKB and GeoJSON go there and back", () => {
  const shape = er.fromWkt(
    "GEOMETRYCOLLECTION (POINT (0.1 2), LINESTRING (0 0, 1 1), POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 1 2, 2 1, 1 1)))",
  );
  assert.deepEqual(er.fromWkt(er.toWkt(shape)), shape);
  assert.deepEqual(er.fromWkb(Buffer.from(er.toWkb(shape))), shape);
  assert.deepEqual(er.fromGeoJson({ type: "Feature", geometry: er.toGeoJson(shape) }), shape);
});

test("results are the caller's own, and outlast the growth of the engine's memory", () => {
  const kept = er.offset(SQUARE, 1);
  const copy = structuredClone(kept);
  er.delaunay(er.scatter(300_000, [0, 0, 1, 1], 1, "uniform"));
  assert.deepEqual(kept, copy);
});

test("a world follows its bodies", () => {
  const world = new er.World();
  const walls = world.insertBoxes([10, 0, 2, 20, 0, 20, 0, 2, 20, 0]);
  const disc = new er.Collider(er.dots([0, 0]), 1);
  const unit = world.insert(disc, [0, 0], 1);
  assert.equal(world.raycast([0, 0], [1, 0], { except: unit }).body, walls[0]);
  assert.equal(world.sweep(disc, [16, 0], [0, 0], { layers: 0 }).share, 0.5);
  assert.deepEqual(world.slide(disc, [16, 2], [0, 0], { layers: [0] }).map(Math.round), [8, 2]);
  world.moveAll([unit], [8.5, 0, 0]);
  assert.deepEqual([...world.overlappingPairs(1, 0)], [unit, walls[0]]);
  assert.equal(world.contacts(disc, [8.5, 0], { except: unit })[0].depth, 0.5);
  assert.equal(world.nearest([30, 0]).distance, 9);
  world.remove(unit);
  assert.deepEqual([world.has(unit), world.size, world.at([8.5, 0]).length], [false, 2, 0]);
  assert.throws(() => world.move(unit, [0, 0]), er.ElbowroomError);
});

test("a body slides, and changes its shape and layer", () => {
  const world = new er.World();
  const wall = world.insert(er.box(5, -9, 6, 9));
  const scout = world.insert(er.box(0, 0, 1, 1), [0, 0], 1);
  assert.deepEqual(world.moveAndSlide(scout, [8, 2], 0), [4, 2]);
  assert.deepEqual([[...world.intersectingPairs(0, 1)], world.overlappingPairs().length], [[wall, scout], 0]);
  world.setCollider(scout, SQUARE);
  world.setLayer(scout, 3);
  assert.deepEqual([...world.overlappingPairs(3, 0)], [scout, wall]);
  world.move(scout, [1, 2, 90]);
  assert.deepEqual([world.position(scout), world.angle(scout), world.layer(scout)], [[1, 2], 90, 3]);
});

test("a box index finds what a plain search does", () => {
  const corners = er.scatter(300, [0, 0, 30, 30], 1, "uniform");
  const boxes = Array.from({ length: 300 }, (_, i) => [0, 1, 2, 3].map((at) => corners[2 * i + (at % 2)] + (at >> 1)));
  const meeting = (a) => [...boxes.keys()].filter((i) => er.intersects(er.box(...a), er.box(...boxes[i])));
  const index = new er.BoxIndex(boxes);
  const found = boxes.map(meeting);
  boxes.forEach((box, i) => assert.deepEqual([...index.query(box).sort()], found[i]));
  assert.equal(index.pairs().length, found.flat().length - boxes.length);
  assert.throws(() => index.query([0, NaN, 1, 1]), /NaN/);
  assert.throws(() => new er.BoxIndex([0, 0, Infinity, 1]), /not finite/);
});

test("measures, mirrors and relations", () => {
  const bow = [0, 0, 2, 2, 2, 0, 0, 2];
  assert.deepEqual([er.isValid(bow), er.isValid(SQUARE), er.area(bow, { asGiven: true })], [false, true, 0]);
  assert.deepEqual(er.poleOfInaccessibility(SQUARE), { point: [2, 2], distance: 2 });
  assert.deepEqual(er.bounds(er.reflect(SQUARE, [5, 0], [5, 1])), [6, 0, 10, 4]);
  assert.equal(er.distance(SQUARE, SQUARE, [0, 0], [7, 8]), 5);
  assert.deepEqual([er.outlinesMeet(SQUARE, er.box(1, 1, 2, 2)), er.outlinesMeet(SQUARE, bow)], [false, true]);
  assert.equal(er.voronoi([0, 0, 4, 4]).sites.length, 2);
  assert.deepEqual([...new er.Locator(SQUARE, { maxBytes: 9999 }).locate([1, 1, 4, 1, 5, 1])], [1, 0, -1]);
  assert.equal(er.toWkt(er.freeSpace(SQUARE, [SQUARE], { along: [0, 0, 9, 0] })), "LINESTRING (4 0, 9 0)");
});

test("arguments of every length arrive whole, even if a getter among them calls the package", () => {
  for (const count of [3, 8, 9, 128, 129, 600, 3000]) {
    const pairs = Array.from({ length: count }, (_, i) => [i, i * i]);
    for (const points of [pairs, pairs.flat(), Float64Array.from(pairs.flat()), Int32Array.from(pairs.flat())])
      assert.deepEqual([...er.line(points).points], pairs.flat());
    assert.equal(er.combined(pairs.map(() => SQUARE)).region.ringEnds.length, count);
  }
  const lazy = {
    ...SQUARE,
    get ringEnds() {
      return er.box(7, 7, 9, 9).ringEnds;
    },
  };
  assert.equal(er.area(er.intersection([2, 2, 9, 2, 2, 9], lazy)), 4);
});

test("a call is not disturbed by one that threw, or by one inside it that grows the memory", () => {
  assert.throws(() => er.intersection(SQUARE, null), TypeError);
  assert.equal(er.area(SQUARE), 16);
  const greedy = {
    ...SQUARE,
    get polygonEnds() {
      er.convexHull(new Float64Array(2e7));
      assert.throws(() => er.intersection(SQUARE, null), TypeError);
      return SQUARE.polygonEnds;
    },
  };
  assert.equal(er.area(er.intersection([2, 2, 9, 2, 2, 9], greedy)), 4);
  assert.throws(() => er.area({ ...SQUARE, points: SQUARE.points.with(0, 1) }), /not closed/);
});

test("labels are placed apart", () => {
  const { placed, positions } = er.placeLabels(er.scatter(60, [0, 0, 200, 150], 1, "uniform"), [20, 5]);
  const boxes = Array.from(placed, (_, i) => er.shift(er.box(0, 0, 20, 5), positions.subarray(2 * i)));
  assert.ok(placed.every(Boolean));
  assert.ok(boxes.every((one, i) => boxes.slice(0, i).every((other) => !er.overlaps(one, other))));
});

test("a long call reports, can be cancelled, and leaves the engine whole", () => {
  const points = er.scatter(9000, [0, 0, 1, 1], 1, "uniform");
  const stages = [];
  const whole = er.monitor(
    (stage) => stages.push(stage),
    () => er.delaunay(points),
  );
  assert.equal(stages[0], "triangulating");
  const stop = new Error("enough");
  const cancel = () => {
    throw stop;
  };
  assert.throws(() => er.monitor(cancel, () => er.delaunay(points)), stop);
  assert.throws(
    () =>
      er.monitor(
        () => er.area(SQUARE),
        () => er.delaunay(points),
      ),
    /cannot itself call/,
  );
  assert.deepEqual(er.delaunay(points), whole);
});

test("bad input names its cause", () => {
  assert.throws(() => er.area([0, 0, 1, NaN, 2, 2]), { name: "ElbowroomError", message: /not finite/ });
  assert.throws(() => er.place(SQUARE, [], {}), /either near or along/);
  assert.throws(() => er.place(SQUARE, [], { near: [0, 0], along: [0, 0, 1, 1] }), /either near or along/);
  assert.throws(() => er.fromGeoJson("{}"), /JSON.parse/);
  assert.throws(() => er.paths(er.dots([1, 1])), /in .region and .lines/);
  assert.throws(() => er.area([0, 0, 1]), /2 numbers a row/);
  assert.throws(() => er.offset(SQUARE, 1, { joins: "miter" }), /"joins" is not one of join, cap/);
  assert.throws(() => er.place(SQUARE, [], { near: [0, 0], clearence: 1 }), /"clearence" is not one of/);
  assert.throws(() => er.placeLabels([0, 0], [-4, 1]), /above 0/);
  assert.throws(() => er.polygon([], [0, 0, 1, 0, 0, 1]), /needs a polygon/);
  assert.throws(() => er.area("POINT (1 2)"), /fromWkt/);
  assert.throws(() => er.offset(SQUARE, 1, { join: "mitre" }), /round, miter, bevel/);
  assert.throws(() => er.area({ ...SQUARE, ringEnds: [9] }), /do not match/);
});

test("an option that is null or false is refused before the engine reads it", () => {
  for (const odd of [null, false, 0, ""]) {
    assert.throws(() => er.freeSpace(SQUARE, [SQUARE], { window: odd }), /expected a box/);
    assert.throws(() => er.collisionSpace(SQUARE, [SQUARE], { window: odd }), /expected a box/);
    assert.throws(() => er.place(SQUARE, [], { near: [0, 0], inside: odd }), /expected a region/);
  }
});

test("poses in arrays may leave out their degrees", () => {
  assert.deepEqual([...er.contacts(SQUARE, SQUARE, [[0, 0]], [[3, 0]]).depths], [1]);
  const world = new er.World();
  const body = world.insert(SQUARE);
  world.moveAll([body], [[10, 10]]);
  assert.deepEqual([...world.at([11, 11])], [body]);
});

test("no argument traps the engine", () => {
  const odd = [
    undefined,
    null,
    0,
    3,
    -1,
    NaN,
    1e308,
    "x",
    {},
    [],
    [1, 1],
    [NaN, 0],
    [0, 0, 9, 9],
    [0, 0, 5, 0, 1e308, -1e308],
  ];
  odd.push(
    SQUARE,
    [SQUARE],
    er.line([0, 0, 3, 3]),
    { points: [], ends: [4] },
    { near: [1, 1] },
    new er.World(),
    new er.Obstacles([]),
  );
  const owners = [
    new er.World(),
    new er.Locator([SQUARE]),
    new er.BoxIndex([0, 0, 1, 1]),
    er.roads([1, 1], [0, 0, 9, 9], 1),
  ];
  const methods = owners.flatMap((owner) => {
    const fields = Object.values(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(owner)));
    return fields.slice(1).flatMap(({ value }) => (value ? [value.bind(owner)] : []));
  });
  let seed = 1;
  const any = () => odd[(seed = (seed * 48271) % 2147483647) % odd.length];
  for (const entry of [...Object.values(er), ...methods]) {
    for (let round = 0; round < 1500; round++) {
      const given = Array.from({ length: 1 + (round % 5) }, any);
      try {
        void (String(entry).startsWith("class") ? new entry(...given) : entry(...given));
      } catch (error) {
        assert.ok(error instanceof TypeError || error instanceof er.ElbowroomError, `${entry.name}: ${error.stack}`);
      }
    }
  }
  assert.equal(er.area(SQUARE), 16);
});
