// The package's check, fix and label, beside the built command's.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { mock, test } from "node:test";
import { CORPUS, NO_CORPUS, SAMPLE, assertSameBytes, runCommand, save } from "./command.js";

const instantiate = mock.method(WebAssembly, "instantiate");
const { ElbowroomError, check, fix, label, monitor, openDrawing } = await import("../package/dist/index.js");
const { memory } = (await instantiate.mock.calls[0].result).instance.exports;

const outputs = ["csv", "svg", "html"];
const refusal = (message) => ({ name: "ElbowroomError", message });

function assertSame(outcome, written) {
  for (const [format, bytes] of Object.entries(written)) assertSameBytes(outcome[format], bytes, `the ${format}`);
}

function assertSameLabels(drawing, labels, options = {}, ...flags) {
  const rows = labels.map(({ text, at, height = "" }) => `"${text}",${at[0]},${at[1]},${height}\n`);
  const table = save("labels.csv", `text,x,y,height\n${rows.join("")}`);
  const outcome = label(drawing, labels, { ...options, outputs });
  assertSame(outcome, runCommand("label", drawing, "--labels", table, ...flags));
  return outcome;
}

/** The new labels name the places of existing texts, where a drawing is busiest. */
function assertSameJobs(drawing) {
  assertSame(check(drawing, { outputs }), runCommand("check", drawing));
  const mended = fix(drawing, { outputs });
  assertSame(mended, runCommand("fix", drawing));
  const texts = mended.report.labels.filter(({ layout }) => layout === "Model");
  const some = texts.filter((_, index) => index % Math.ceil(texts.length / 40) === 0);
  const labels = some.map(({ box }, index) => ({ text: `№ ${index} é`, at: box[0] }));
  assert.ok(assertSameLabels(drawing, [{ text: "Origin", at: [0, 0] }, ...labels]).summary.placed > 0);
}

/** `texts` are in the code page, a character to a byte. */
function drawingIn(page, texts) {
  const header = `0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$DWGCODEPAGE\n3\n${page}\n0\nENDSEC\n`;
  const entities = texts.map((text, row) => `0\nTEXT\n8\n0\n10\n0\n20\n${-3 * row}\n40\n1\n1\n${text}\n`).join("");
  const bytes = Buffer.from(`${header}0\nSECTION\n2\nENTITIES\n${entities}0\nENDSEC\n0\nEOF\n`, "latin1");
  return { name: "page.dxf", bytes };
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const textsOf = (outcome) => outcome.report.labels.map(({ text }) => text);

test("the sample gives the command's bytes", () => assertSameJobs(SAMPLE));

test("the corpus gives the command's bytes", { skip: NO_CORPUS }, async (t) => {
  const names = readdirSync(join(CORPUS, "drawings")).filter((name) => name.endsWith(".dxf"));
  assert.ok(names.includes("survey_topo_ru.dxf"));
  for (const name of names) {
    await t.test(name, () => assertSameJobs({ name, bytes: readFileSync(join(CORPUS, "drawings", name)) }));
  }
});

test("each option does what the command's does", () => {
  const usual = fix(SAMPLE).json;
  for (const [options, ...flags] of [
    [{ move: "spot_*, NOTES" }, "--move", "spot_*,NOTES"],
    [{ lock: ["SPOT_CODE", "TREE_TEXT"] }, "--lock", "SPOT_CODE,TREE_TEXT"],
    [{ ignore: "KERB" }, "--ignore", "KERB"],
    [{ keepOut: "BUILDING" }, "--keep-out", "BUILDING"],
    [{ solid: "*" }, "--solid", "*"],
    [{ anchors: "TREE" }, "--anchors", "TREE"],
    [{ walls: "FENCE" }, "--walls", "FENCE"],
    [{ together: "*" }, "--together", "*"],
    [{ apart: "SPOT*" }, "--apart", "SPOT*"],
    [{ framed: "DRAIN_TEXT" }, "--framed", "DRAIN_TEXT"],
    [{ sliding: "TREE_TEXT" }, "--sliding", "TREE_TEXT"],
    [{ free: "CONTOUR_TEXT" }, "--free", "CONTOUR_TEXT"],
    [{ clearance: "0.5h", reach: 3 }, "--clearance", "0.5h", "--reach", "3"],
    [{ leaders: false, coverAnchors: true }, "--no-leaders", "--cover-anchors"],
  ]) {
    const outcome = fix(SAMPLE, { ...options, outputs });
    assertSame(outcome, runCommand("fix", SAMPLE, ...flags));
    assert.ok(outcome.json !== usual, `${flags[0]} changes nothing in the sample`);
  }
});

test("labels go along guides, inside shapes, and on an empty sheet", () => {
  for (const [given, ...flags] of [
    [
      { along: "layer:KERB", side: "right", repeat: "30h" },
      "--along",
      "layer:KERB",
      "--side",
      "right",
      "--repeat",
      "30h",
    ],
    [{ inside: "layer:BUILDING", each: true, angle: 30 }, "--inside", "layer:BUILDING", "--each", "--angle", "30"],
  ]) {
    const outcome = label(SAMPLE, [{ text: "A1", height: 0.5, layer: "NEW", ...given }], { explain: true, outputs });
    const common = ["--text", "A1", "--height", "0.5", "--layer", "NEW", "--explain"];
    assertSame(outcome, runCommand("label", SAMPLE, ...common, ...flags));
    assert.ok(outcome.summary.placed > 0);
  }
  const crowd = range(1, 300).map((n) => ({ text: `P${n}`, at: [(n * n * 37) % 101, (n * 59) % 47], height: 2 }));
  const search = (effort, seed) =>
    assertSameLabels(null, crowd, { reach: 0, effort, seed }, "--reach=0", `--effort=${effort}`, `--seed=${seed}`).json;
  assert.equal(new Set([search(2, 0), search(3, 0), search(2, 2 ** 40)]).size, 3);
});

test("a drawing lists its layers, and an outcome is plain data", () => {
  const drawing = openDrawing(new Uint8Array(SAMPLE.bytes).buffer, "site.dxf");
  const layer = (wanted) => drawing.layers.find(({ name }) => name === wanted);
  assert.deepEqual(layer("SPOT_LEVEL"), { name: "SPOT_LEVEL", visible: true, texts: 65 });
  assert.equal(layer("KERB").texts, 0);

  const outcome = structuredClone(fix(drawing, { outputs: ["html", "review"] }));
  assert.deepEqual(Object.keys(outcome).sort(), ["dxf", "html", "json", "report", "review", "summary"]);
  assert.deepEqual(outcome.summary, outcome.report.summary);
  assert.ok(outcome.html.includes(outcome.review));
  assert.equal(JSON.parse(outcome.review).title, "site.dxf");
  assert.equal(check(outcome.dxf).summary.overlapping, outcome.summary.unresolved);
  assertSameBytes(check(SAMPLE.bytes).dxf, SAMPLE.bytes, "a checked drawing");
});

test("bad input is refused with its cause", () => {
  assert.throws(() => openDrawing(Buffer.from("AC1032\0\0\0\0\0"), "plan.dwg"), refusal(/^plan\.dwg.*DWG/));
  assert.throws(() => fix(new Uint8Array()), ElbowroomError);
  assert.throws(() => fix("plan.dxf"), { name: "TypeError", message: /bytes of a DXF/ });
  assert.throws(() => fix(SAMPLE, { locked: "NOTES" }), {
    name: "TypeError",
    message: /"locked" is not one of move, lock/,
  });
  assert.throws(() => fix(SAMPLE, { lock: "NOTS" }), refusal(/no layer matches "NOTS".*"NOTES"/));
  assert.throws(() => fix(SAMPLE, { keepOut: "--keep-out" }), refusal(/"--keep-out" \(keepOut\)/));
  assert.throws(() => fix(SAMPLE, { move: [] }), refusal(/need a layer/));
  assert.throws(() => fix(SAMPLE, { reach: "far" }), refusal(/"far" is not a length/));
  assert.throws(() => fix(SAMPLE, { reach: NaN }), refusal(/is not a length/));
  assert.throws(() => fix(SAMPLE, { effort: 10 }), refusal(/from 1 to 9/));
  assert.throws(() => fix(SAMPLE, { leaders: "no" }), TypeError);
  assert.throws(() => fix(SAMPLE, { outputs: ["pdf"] }), refusal(/"pdf"/));
  assert.throws(() => label(SAMPLE, [{ text: "A", at: [0, 0] }, { text: "B" }]), refusal(/^labels\[1\]: .*no place/));
  assert.throws(() => label(SAMPLE, [{ text: "A", along: "road.wkt" }]), refusal(/^labels\[0\]: .*road\.wkt/));
});

test("the engine keeps nothing of a drawing, even one that fails or is cancelled", () => {
  // All these copies together are far more than any free memory that the engine has by now.
  const comment = Buffer.from(`999\n${"x".repeat(250)}\n`.repeat(8000));
  const small = drawingIn("ANSI_1252", ["A"]).bytes;
  const bytes = Buffer.concat([comment, small]);
  const stop = () => assert.fail("cancelled");
  const round = () => {
    assert.equal(fix(openDrawing(bytes)).summary.clear, 1);
    assert.throws(() => fix(bytes, { lock: "NONE" }), ElbowroomError);
    assert.throws(() => monitor(stop, () => fix(bytes)), /cancelled/);
  };
  round();
  const size = memory.buffer.byteLength;
  for (let used = 0; used <= size; used += bytes.length) round();
  assert.equal(memory.buffer.byteLength, size);
});

test("text is read and written in the drawing's code page", () => {
  for (const [page, hex, text] of [
    ["ANSI_1251", "c4eeec", "Дом"],
    ["ANSI_874", "bae9d2b9", "บ้าน"],
    ["DOS852", "9da264ab", "Łódź"],
    ["ANSI_932", "874087758160955c", "①㎡～表"],
    ["ANSI_936", "c6bdc3e68140", "平面丂"],
    ["ANSI_949", "b5b5b8e98c63", "도면똠"],
    ["ANSI_950", "a5adadb1b35c", "平面許"],
  ]) {
    const spelt = Buffer.from(hex, "hex").toString("latin1");
    const drawing = drawingIn(page, [spelt]);
    assert.deepEqual(textsOf(check(drawing)), [text]);
    const { dxf } = label(drawing, [{ text: `${text}ա`, at: [50, 50] }]);
    assert.ok(Buffer.from(dxf).includes(`\n${spelt}\\U+0561\n`, "latin1"), page);
  }
});

test("codes work in the pages that show other signs for their backslash or per cent", () => {
  for (const [page, spelt, text, sign] of [
    ["JOHAB", "\x88\x61\\U+0041", "가A", "\u20A9"],
    ["DOS864", "\xb1%%d", "١°", "\u066A"],
  ]) {
    assert.deepEqual(textsOf(check(drawingIn(page, [spelt]))), [text]);
    const { dxf } = label(drawingIn(page, []), [{ text: `${text} 5% ${sign}`, at: [0, 0] }]);
    assert.deepEqual(textsOf(check(dxf)), [`${text} 5% ${sign}`]);
  }
});

test("every letter of every code page is read and written as the command does", async (t) => {
  const spell = (codes) => String.fromCodePoint(...codes);
  const pairs = range(0x80, 0xff).flatMap((lead) =>
    [0x30, 0x64, 0x98, 0xcc].map((first) => spell(range(first, first + 0x33).flatMap((trail) => [lead, trail, 32]))),
  );
  const accented = [0xcc, 0xd2, 0xde, 0xec, 0xf2].map((accent) => spell(range(65, 122).flatMap((c) => [c, accent])));
  const codes = "\\M+18740 \\M+2A5AD \\M+3B5B5 \\M+48861 \\M+5C6BD \xf9\xcc\xd1";
  const letters = [...range(0xa1, 0xd7ff), ...range(0xe000, 0xfffd), 0x1f600];
  const labels = range(0, Math.floor(letters.length / 32)).map((row) => ({
    text: `A${spell(letters.slice(32 * row, 32 * row + 32))}A`,
    at: [1000, 20 * row],
    height: 1,
  }));
  for (const page of [
    ...[874, 932, 936, 949, 950, ...range(1250, 1258), 1361].map((number) => `ANSI_${number}`),
    ...[437, 850, 852, 855, 857, 860, 861, 863, 864, 865, 866, 869].map((number) => `DOS${number}`),
    ...range(2, 9).map((part) => `ISO8859-${part}`),
    "MACINTOSH",
    "UTF-8",
  ]) {
    await t.test(page, () => {
      // In CP949 this pair means nothing, and glibc reports that two bytes late.
      const rows = page === "ANSI_949" ? pairs.map((row) => row.replace("\xa2\xe8", "")) : pairs;
      const drawing = drawingIn(page, [...rows, ...accented, codes]);
      assertSame(check(drawing, { outputs }), runCommand("check", drawing));
      assert.equal(assertSameLabels(drawingIn(page, []), labels).summary.placed, labels.length);
    });
  }
});
