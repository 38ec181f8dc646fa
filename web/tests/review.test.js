// Opens review pages, made by the built command, in the system's Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const command = process.env.ELBOWROOM ?? fileURLToPath(new URL("../../build/test/elbowroom", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "elbowroom-review-"));
const RED = [0xd9, 0x2d, 0x20];
const BLUE = [0x0b, 0x63, 0xd6];
const GREEN = [0x0a, 0x80, 0x43];
const MARKUP = '</script><img src=x onerror="document.title=1">';
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const line = (x1, y1, x2, y2, more = "") => `0\nLINE\n${more}8\nWALLS\n10\n${x1}\n20\n${y1}\n11\n${x2}\n21\n${y2}\n`;
const text = (words, x, y, more = "") => `0\nTEXT\n${more}8\nNOTES\n10\n${x}\n20\n${y}\n40\n2\n1\n${words}\n`;
const crossed = (words, x, y, more = "") => text(words, x, y, more) + line(x - 1, y - 4, x + 3, y + 6, more);

// At map coordinates, with a stray at the origin.
const [EAST, NORTH] = [2683000, 1248000];
const plan = [
  crossed("Pump room", EAST, NORTH),
  crossed(MARKUP, EAST + 100, NORTH + 60),
  text("Twice", EAST, NORTH + 60).repeat(2),
  line(0, 0, 1, 1),
].join("");

/** Runs a job on a drawing and opens its page. The test fails on any error in the page, or request from it. */
async function open(t, entities, job, options = {}) {
  const [input, output] = [join(folder, "plan.dxf"), join(folder, "review.html")];
  writeFileSync(input, `0\nSECTION\n2\nENTITIES\n${entities}0\nENDSEC\n0\nEOF\n`);
  const result = spawnSync(command, [...job, input, "-o", output]);
  assert.ok([0, 1].includes(result.status), String(result.error ?? result.stderr));
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(output).href);
  return page;
}

/** Where on the canvas a colour is, once it is painted, or null. */
async function extentOf(page, colour) {
  await page.waitForSelector("canvas[aria-busy=false]");
  return page.$eval(
    "canvas",
    (canvas, wanted) => {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] < 200 || wanted.some((value, channel) => Math.abs(data[i + channel] - value) > 6)) continue;
        const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      }
      return right < 0 ? null : { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left };
    },
    colour,
  );
}

function assertNear(actual, expected, slack = 3) {
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not within ${slack} of ${expected}`);
}

test("opens on the content, and switches between before and after", async (t) => {
  const page = await open(t, plan, ["fix"]);
  assert.equal(await page.textContent(".summary"), "4 texts: 2 moved");
  assert.ok((await extentOf(page, BLUE)).width > 600);
  assert.equal(await extentOf(page, RED), null);
  await page.getByRole("button", { name: "Before" }).click();
  assert.equal(await extentOf(page, BLUE), null);
  assert.ok(await extentOf(page, RED));
  await page.keyboard.press("b");
  assert.ok(await extentOf(page, BLUE));
});

test("a row zooms to its text and says how it was read", async (t) => {
  const page = await open(t, plan, ["fix"]);
  await page.getByRole("option", { name: "Pump room" }).click();
  const shown = await extentOf(page, BLUE);
  const canvas = await page.locator("canvas").boundingBox();
  assertNear(shown.x, canvas.width / 2, 80);
  assertNear(shown.y, canvas.height / 2, 80);
  assert.match(await page.innerText(".details"), /Pump room[^]*moved \d[^]*Read as[^]*26830\d\d\.\d+, 124\d{4}\./);

  await page.keyboard.press("Escape");
  await page.locator("canvas").click({ position: shown });
  assert.equal(await page.textContent(".details h2"), "Pump room");
});

test("the list is filtered and searched, and words stay words", async (t) => {
  const page = await open(t, plan, ["fix"]);
  const listed = () => page.locator(".row > :first-child").allTextContents();
  assert.deepEqual(await listed(), ["Pump room", MARKUP, "Twice"]);
  await page.getByRole("button", { name: "Duplicates 1" }).click();
  assert.deepEqual(await listed(), ["Twice"]);
  await page.getByRole("button", { name: "All 3" }).click();
  await page.getByRole("searchbox").pressSequentially("PUMP");
  assert.deepEqual(await listed(), ["Pump room"]);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.title(), "plan.dxf – review");
});

test("mouse and keyboard pan and zoom", async (t) => {
  const page = await open(t, crossed("Pump", 0, 0) + line(-40, -20, 40, -20) + line(-40, 20, 40, 20), ["check"]);
  const canvas = await page.locator("canvas").boundingBox();
  const start = await extentOf(page, RED);
  await page.mouse.move(700, 300);
  await page.mouse.down();
  await page.mouse.move(750, 330);
  await page.mouse.up();
  const dragged = await extentOf(page, RED);
  assertNear(dragged.x, start.x + 50);
  assertNear(dragged.y, start.y + 30);

  await page.mouse.move(canvas.x + dragged.x, canvas.y + dragged.y);
  await page.mouse.wheel(0, -250);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const zoomed = await extentOf(page, RED);
  assertNear(zoomed.width, 2 * start.width, 6);
  assertNear(zoomed.x, dragged.x);

  await page.keyboard.press("ArrowRight");
  assertNear((await extentOf(page, RED)).x, zoomed.x - 80);
  await page.keyboard.press("0");
  assert.deepEqual(await extentOf(page, RED), start);
});

test("on a phone it fits the screen, and two fingers zoom", async (t) => {
  const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
  const page = await open(t, crossed("Pump", 0, 0) + line(-12, -9, 18, -9) + line(-12, 11, 18, 11), ["check"], phone);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const start = await extentOf(page, RED);
  const session = await page.context().newCDPSession(page);
  const fingers = (spread) => [-spread, spread].map((offset, id) => ({ x: 180 + offset, y: 200, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assertNear((await extentOf(page, RED)).width, 2 * start.width, 6);
});

test("follows a dark theme", async (t) => {
  const page = await open(t, plan, ["check"], { colorScheme: "dark" });
  assert.equal(await extentOf(page, RED), null);
  assert.ok(await extentOf(page, [0xff, 0x71, 0x66]));
});

test("a new label is there only afterwards", async (t) => {
  const page = await open(t, line(0, 0, 40, 0), ["label", "--text", "001", "--height", "2", "--along", "layer:WALLS"]);
  assert.ok(await extentOf(page, GREEN));
  await page.keyboard.press("b");
  assert.equal(await extentOf(page, GREEN), null);
});

test("a finding on paper opens its layout", async (t) => {
  const page = await open(t, crossed("Model note", 0, 0) + crossed("Paper note", 500, 0, "67\n1\n"), ["check"]);
  assert.equal(await page.inputValue(".layouts"), "Model");
  await page.getByRole("option", { name: "Paper note" }).click();
  assert.notEqual(await page.inputValue(".layouts"), "Model");
  assert.ok(await extentOf(page, RED));
});

test("a hundred thousand texts can be gone through to the last", async (t) => {
  const notes = Array.from({ length: 100000 }, (_, i) => crossed(`N${i}`, 30 * (i % 300), 20 * Math.floor(i / 300)));
  const page = await open(t, notes.join(""), ["check"]);
  assert.ok(await extentOf(page, RED));
  await page.getByRole("listbox").press("End");
  assert.equal(await page.textContent(".details h2"), "N99999");
  assert.ok(await page.getByRole("option", { name: "N99999", selected: true }).isVisible());
  assert.ok((await page.locator(".row").count()) < 50);
});
