// Work that no npm package does, beside the command: the whole process on one thread, from file to file.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as er from "../package/dist/index.js";
import { pairsOf, pointsIn } from "./inputs.js";
import { race } from "./race.js";

const [command, survey] = process.argv.slice(2);
const site = fileURLToPath(new URL("../../examples/demo/site.dxf", import.meta.url));
const GOAL = 0.5;

function beside(work, ours, output, ...words) {
  const native = () => {
    spawnSync(command, [...words, "--threads", "1"]);
    return readFileSync(output);
  };
  race(`${work}, beside the command`, GOAL, ours, "the command", native, (bytes, theirs) =>
    theirs.equals(Buffer.from(bytes)),
  );
}

for (const [name, file] of Object.entries({ "the demo": site, "9,000 texts": survey })) {
  beside(`check, ${name}`, () => er.check(readFileSync(file)).json, "web.json", "check", file, "--report", "web.json");
  beside(`fix, ${name}`, () => er.fix(readFileSync(file)).dxf, "web.dxf", "fix", file, "-o", "web.dxf");
}

const labels = pairsOf(pointsIn([0, 0, 792, 612], 750)).map((at) => ({ at, width: 30, height: 7 }));
writeFileSync("web.csv", ["x,y,width,height", ...labels.map(({ at }) => `${at},30,7`)].join("\n"));
beside(
  "label, 750 points",
  () => er.label(null, labels).dxf,
  "web.dxf",
  "label",
  "--labels",
  "web.csv",
  "-o",
  "web.dxf",
);
