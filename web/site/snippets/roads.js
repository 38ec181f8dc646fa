import { RoadNetwork, World, box, scatter } from "elbowroom";

const land = [0, 0, 1200, 800];
const town = new RoadNetwork(scatter(100, land, 1), land, 22); // sites from seed 1, roads 22 wide
const world = new World();
world.insertBoxes(town.boxes, 0); // layer 0: a body for each road
world.insert(town.blocks(), [0, 0], 1); // layer 1: the kerbs

// In each frame: a box at x, y and degrees, and a car that tries a step
const hits = world.contacts(box(-45, -22, 45, 22), [600, 0, 0], { layers: 0 }); // each has a body and a depth
const car = world.slide(box(-9, -5, 9, 5), [2, 0], [20, 0, 0], { layers: 1 });
console.log(hits.length > 0); // true
console.log(car.join(" ")); // 22 0
