import { box, collide, dots, freeSpace, freeStretches, place } from "elbowroom";

const label = box(-7, -2, 7, 2);
const obstacles = [box(0, -5, 20, 5), box(50, -5, 60, 5)];
const guide = [0, 0, 100, 0];

console.log(freeStretches(label, obstacles, guide).join(" ")); // 27 43 67 100

// The free spot that is nearest to a point, and the first from the guide's start
const free = freeSpace(label, obstacles, { along: guide });
console.log(collide(free, dots([58, 9])).onA.join(" ")); // 67 0
console.log(place(label, obstacles, { along: guide })?.position.join(" ")); // 27 0
