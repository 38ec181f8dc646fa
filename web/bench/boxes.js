import Flatbush from "flatbush";
import RBush from "rbush";
import * as er from "../package/dist/index.js";
import { pairsOf, pointsIn } from "./inputs.js";
import { counted, race } from "./race.js";

/** Squares of side 1, one to each 4 square units. */
function squaresOf(count, seed) {
  const side = 2 * Math.sqrt(count);
  return pairsOf(pointsIn([0, 0, side, side], count, seed)).map(([x, y]) => [x, y, x + 1, y + 1]);
}

function packed(boxes) {
  const index = new Flatbush(boxes.length);
  for (const box of boxes) index.add(box[0], box[1], box[2], box[3]);
  index.finish();
  return index;
}

function flatbushPairs(boxes) {
  const index = packed(boxes);
  const pairs = [];
  boxes.forEach((box, one) => {
    for (const other of index.search(box[0], box[1], box[2], box[3])) if (one < other) pairs.push(one, other);
  });
  return pairs;
}

const asMany = (ours, theirs) => ours.length === theirs.length;
const equal = (ours, theirs) => ours === theirs;
const total = (items, count) => items.reduce((sum, item, i) => sum + count(item, i), 0);

for (const [count, goal] of [
  [100, 1],
  [100_000, 2],
]) {
  const [boxes, windows] = [squaresOf(count, 1), squaresOf(count, 2)];
  const flat = Float64Array.from(boxes.flat());
  const what = `${counted(count)} boxes`;
  race(
    `all pairs of ${what}`,
    goal,
    () => new er.BoxIndex(flat).pairs(),
    "flatbush",
    () => flatbushPairs(boxes),
    asMany,
  );

  const [index, peerIndex] = [new er.BoxIndex(flat), packed(boxes)];
  race(
    `a query each among ${what}`,
    1,
    () => total(windows, (box) => index.query(box).length),
    "flatbush",
    () => total(windows, (box) => peerIndex.search(box[0], box[1], box[2], box[3]).length),
    equal,
  );

  const frames = [boxes, boxes.map((box, i) => box.map((side, at) => side + 0.03 * Math.sin(i + (at % 2))))];
  const poses = frames.map((frame) => Float64Array.from(frame.flatMap(([x, y]) => [x, y, 0])));
  const [world, square] = [new er.World(), new er.Collider(er.box(0, 0, 1, 1))];
  const bodies = Float64Array.from(boxes, (box) => world.insert(square, box.slice(0, 2)));
  const steps = () =>
    poses.flatMap((frame) => {
      world.moveAll(bodies, frame);
      return world.intersectingPairs().length;
    });
  const peerSteps = () => frames.map((frame) => flatbushPairs(frame).length);
  race(`World, two steps of ${what}`, goal, steps, "flatbush", peerSteps, (ours, theirs) => `${ours}` === `${theirs}`);

  // Each run leaves all where it found them, so the answers do not depend on the number of runs.
  const some = Array.from({ length: Math.min(count, 10_000) }, (_, i) => i);
  const items = boxes.map(([minX, minY, maxX, maxY]) => ({ minX, minY, maxX, maxY }));
  const tree = new RBush().load(items);
  const moveAndAsk = (i, frame) => {
    const pose = [frame[i][0], frame[i][1]];
    world.move(bodies[i], pose);
    return world.intersecting(square, pose).length;
  };
  const peerMoveAndAsk = (i, frame) => {
    const item = items[i];
    tree.remove(item);
    [item.minX, item.minY, item.maxX, item.maxY] = frame[i];
    return tree.insert(item).search(item).length;
  };
  const thereAndBack = (act) => () => total([frames[1], frames[0]], (frame) => total(some, (i) => act(i, frame)));
  world.moveAll(bodies, poses[0]);
  race(
    `World, move and ask among ${what}`,
    goal,
    thereAndBack(moveAndAsk),
    "rbush",
    thereAndBack(peerMoveAndAsk),
    equal,
  );
}
