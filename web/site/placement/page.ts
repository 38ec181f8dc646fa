// Where a label fits, on a guide or anywhere, and how a robot gets from one place to another.
import type { FitOptions, Point, Region, Route } from "elbowroom";
import {
  Obstacles,
  box,
  collide,
  collisionSpace,
  dots,
  freeSpace,
  freeStretches,
  line,
  minkowskiSum,
  place,
  rotate,
  route,
  scale,
  shift,
} from "elbowroom";
import { showCode } from "../shared/code.js";
import { type Handle, Handles } from "../shared/handles.js";
import { choice, element, format, formatPoint, showReadouts, slider } from "../shared/panel.js";
import { type Colour, Stage } from "../shared/stage.js";
import anywhereCode from "../snippets/place-anywhere.js?raw";
import guideCode from "../snippets/place-on-guide.js?raw";
import routeCode from "../snippets/route.js?raw";
import {
  body,
  firstScene,
  guideHandle,
  guidePointHandles,
  obstacleHandles,
  regionOf,
  regularPolygon,
} from "./scene.js";

const LABEL = box(-7, -2.5, 7, 2.5);
const ROBOT = regularPolygon(6, 4.5);
const GRIP_PIXELS = 8;
const NONE = "–";
const VERDICTS: Record<Route["status"], string> = {
  found: "found",
  "start blocked": "the robot collides",
  "goal blocked": "no room at the goal",
  "no passage": "no way through",
};

/** What the engine is asked about in one frame. */
interface Question {
  shape: Region;
  obstacles: Obstacles;
  options: FitOptions;
}

interface Task {
  shape: Region;
  code: string;
  paint(question: Question): void;
  handles(): Handle[];
}

const TASKS: Record<string, Task> = {
  guide: {
    shape: LABEL,
    code: guideCode,
    paint: paintOnGuide,
    handles: () => [movable("Label", "label"), ...guidePointHandles(scene), ...obstacleHandles(scene), wholeGuide()],
  },
  anywhere: {
    shape: LABEL,
    code: anywhereCode,
    paint: paintAnywhere,
    handles: () => [movable("Label", "label"), ...obstacleHandles(scene)],
  },
  route: {
    shape: ROBOT,
    code: routeCode,
    paint: paintRoute,
    handles: () => [movable("Robot", "start"), movable("Goal", "goal"), ...obstacleHandles(scene)],
  },
};

const size = slider("size", (percent) => `${percent}%`);
const angle = slider("angle", (degrees) => `${degrees}°`);
const clearance = slider("clearance", format);
let scene = firstScene();
let chosenSpot: Point | null = null;

const task = (): Task => TASKS[choice("task")];
const shapeNow = (): Region => rotate(scale(task().shape, size.valueAsNumber / 100), angle.valueAsNumber);
const wholeGuide = (): Handle => guideHandle(scene, GRIP_PIXELS / stage.scale);

function movable(name: string, key: "label" | "start" | "goal"): Handle {
  return body(name, shapeNow(), scene[key], (to) => (scene[key] = to), GRIP_PIXELS / stage.scale);
}

/** A press on the chosen spot picks the label up from there. */
function pickUpAtSpot(point: Point): Handle | undefined {
  if (!chosenSpot || collide(shapeNow(), dots(point), chosenSpot).distance > 0) return undefined;
  scene.label = chosenSpot;
  return movable("Label", "label");
}

function paintShape(shape: Region, at: Point, colour: Colour): void {
  stage.region(shift(shape, at), { fill: colour, opacity: 0.16, stroke: colour, width: 2 });
  stage.dot(at, 3, { fill: colour });
}

/** Above a shape, so that it does not hide the middle, which is what counts. */
function paintName(words: string, shape: Region, [x, y]: Point, colour: Colour): void {
  const top = Math.max(...shape.points.filter((_, index) => index % 2 === 1));
  stage.text(words, [x, y + top], colour, [0, -11]);
}

/** The label where it is held and at its chosen spot. Returns the read-outs about both. */
function paintLabel({ shape, obstacles, options }: Question, spot: Point | null): Record<string, string> {
  const distanceTo = (point: Point) => collide(dots(point), dots(scene.label)).distance;
  const isFree = freeSpace(shape, obstacles, { ...options, along: [scene.label, scene.label] }).points.length > 0;
  const colour = isFree ? "blue" : "red";
  chosenSpot = spot;
  if (spot) {
    stage.line([scene.label, spot], { stroke: "muted", dash: [1, 5] });
    paintShape(shape, spot, "green");
  }
  if (!spot || distanceTo(spot) > 0) paintShape(shape, scene.label, colour);
  paintName("Label", shape, scene.label, spot && distanceTo(spot) === 0 ? "green" : colour);
  return {
    "The label": isFree ? "is free" : "collides",
    "Chosen spot": spot ? formatPoint(spot) : "no room",
    "Distance to it": spot ? format(distanceTo(spot)) : NONE,
  };
}

function paintOnGuide(question: Question): void {
  const { shape, obstacles, options } = question;
  const free = freeSpace(shape, obstacles, { ...options, along: scene.guide });
  const stretches = freeStretches(shape, obstacles, scene.guide, options);
  stage.line(scene.guide, { stroke: "muted", width: 1.25 });
  stage.lines(free.lines, { stroke: "green", width: 4 });
  stage.dots(free.points, 3, { fill: "green" });
  const spot = stretches.length > 0 ? collide(free, dots(scene.label)).onA : null;
  showReadouts({ ...paintLabel(question, spot), "Free stretches": stretches.length / 2 });
}

function paintAnywhere(question: Question): void {
  const { shape, obstacles, options } = question;
  const found = place(shape, obstacles, { near: scene.label, ...options });
  showReadouts(paintLabel(question, found?.position ?? null));
}

function paintRoute({ shape, obstacles, options }: Question): void {
  const { status, points, length } = route(shape, obstacles, scene.start, scene.goal, options);
  const isFound = status === "found";
  if (isFound) {
    stage.region(minkowskiSum(line(points), shape), { fill: "green", opacity: 0.1 });
    stage.line(points, { stroke: "green", width: 3 });
  } else stage.line([scene.start, scene.goal], { stroke: "red", dash: [1, 5] });

  const robotColour = status === "start blocked" ? "red" : "blue";
  const goalColour = status === "goal blocked" ? "red" : "violet";
  paintShape(shape, scene.start, robotColour);
  paintName("Robot", shape, scene.start, robotColour);
  paintShape(shape, scene.goal, goalColour);
  paintName("Goal", shape, scene.goal, goalColour);
  showReadouts({
    Route: VERDICTS[status],
    Length: isFound ? format(length) : NONE,
    Bends: isFound ? Math.max(0, points.length / 2 - 2) : NONE,
  });
}

function paint(): void {
  const regions = scene.obstacles.map(regionOf);
  const options = { clearance: clearance.valueAsNumber };
  const question = { shape: shapeNow(), obstacles: new Obstacles(regions), options };
  const blocked = collisionSpace(question.shape, question.obstacles, options);
  chosenSpot = null;
  stage.grid(5);
  stage.region(blocked, { fill: "orange", opacity: 0.07, stroke: "orange", width: 1.25, dash: [5, 5] });
  for (const region of regions) stage.region(region, { fill: "faint", stroke: "muted" });
  task().paint(question);
}

function showTask(): void {
  for (const item of document.querySelectorAll<HTMLElement>("[data-tasks]")) {
    item.hidden = !item.dataset.tasks?.includes(choice("task"));
  }
  showCode({ JavaScript: task().code });
  stage.redraw();
}

const stage = new Stage(element("canvas"), [0, 0, 100, 75], paint);
new Handles(stage, () => task().handles(), { press: pickUpAtSpot });
element("form").addEventListener("input", () => stage.redraw());
element("fieldset").addEventListener("change", showTask);
element("form").addEventListener("reset", () => {
  scene = firstScene();
  // The controls are put back only after this event.
  setTimeout(showTask);
});
showTask();
