// The town of the roads page, and all that the engine does for a frame. It uses no DOM, so the benchmark times it too.
import { Collider, RoadNetwork, World, box, direction, line, paths, scatter } from "elbowroom";
import type { Box, Contact, Point, Points } from "elbowroom";

/** The mean distance between sites. More sites make a larger town, not a denser one. */
export const BLOCK = 100;
export const BOX = { length: 90, width: 44 };

const ROADS = 0;
const KERBS = 1;
const LAND_ASPECT = 1.5;
const BOX_DEGREES_A_SECOND = 30;
const TOP_SPEED = 130;
const SECONDS_TO_RESPOND = 0.3;
const CAR_DEGREES_A_SECOND = 200;

export interface Placed {
  position: Point;
  degrees: number;
}

/** Each is from -1 to 1. Forward and anticlockwise are positive. */
export interface Driving {
  throttle: number;
  steering: number;
}

export interface Frame {
  /** The roads that the box overlaps, as positions in the network's lists. */
  overlapped: number[];
  /** With the road that it is furthest into. */
  deepest: Contact | null;
}

export class Town {
  readonly land: Box;
  readonly sites: Points;
  readonly network: RoadNetwork;
  /** The rings of the road surface: round its outside, and round each block. */
  readonly outline: Points;
  readonly blocks: Points[];
  readonly width: number;
  readonly box: Placed;
  readonly car: Placed & { speed: number; readonly length: number; readonly width: number };
  spinning = true;

  readonly #world = new World();
  readonly #roadOfBody: Map<number, number>;
  readonly #boxShape = new Collider(box(-BOX.length / 2, -BOX.width / 2, BOX.length / 2, BOX.width / 2));
  readonly #carShape: Collider;

  /** There are two to three roads for each of the `count` sites. The town's middle is at (0, 0). */
  constructor(seed: number, count: number, width: number) {
    const halfHeight = (BLOCK * Math.sqrt(count / LAND_ASPECT)) / 2;
    this.land = [-halfHeight * LAND_ASPECT, -halfHeight, halfHeight * LAND_ASPECT, halfHeight];
    this.width = width;
    this.sites = scatter(count, this.land, seed);
    this.network = new RoadNetwork(this.sites, this.land, width);
    [this.outline, ...this.blocks] = paths(this.network.surface());
    this.#roadOfBody = new Map(
      Array.from(this.#world.insertBoxes(this.network.boxes, ROADS), (body, at) => [body, at]),
    );
    this.#buildKerbs();

    this.box = { position: [0.7 * BLOCK, BLOCK / 4], degrees: 20 };
    // Shorter than the road is wide, so that it can turn round anywhere.
    this.car = { position: [0, 0], degrees: 0, speed: 0, length: 0.9 * width, width: 0.5 * width };
    this.park([-BLOCK, 0]);
    const axle = (this.car.length - this.car.width) / 2;
    this.#carShape = new Collider(line([-axle, 0, axle, 0]), this.car.width / 2);
  }

  get roadCount(): number {
    return this.network.roads.length / 2;
  }

  /** Turns the box and drives the car for some seconds, and tells what the box then overlaps. */
  frame(seconds: number, driving: Driving = { throttle: 0, steering: 0 }): Frame {
    if (this.spinning) this.box.degrees = (this.box.degrees + BOX_DEGREES_A_SECOND * seconds) % 360;
    this.#drive(seconds, driving);

    const contacts = this.#world.contacts(this.#boxShape, [...this.box.position, this.box.degrees], { layers: ROADS });
    return {
      overlapped: contacts.map(({ body }) => this.#roadOfBody.get(body) as number),
      deepest: contacts.reduce<Contact | null>((best, next) => (best && best.depth >= next.depth ? best : next), null),
    };
  }

  /** Stands the car in the middle of the road that is nearest to a point, facing along it. */
  park(point: Point): void {
    const { body } = this.#world.nearest(point, { layers: ROADS }) as { body: number };
    const [x, y, , , degrees] = this.network.boxes.subarray(5 * (this.#roadOfBody.get(body) as number));
    Object.assign(this.car, { position: [x, y], degrees, speed: 0 });
  }

  /** The blocks, and a wall round the outside of the ring road. */
  #buildKerbs(): void {
    for (const block of this.blocks) this.#world.insert(block, undefined, KERBS);
    const [right, top] = [this.land[2] + this.width / 2, this.land[3] + this.width / 2];
    for (const side of [-1, 1]) {
      this.#world.insert(box(side * right, -top - BLOCK, side * (right + BLOCK), top + BLOCK), undefined, KERBS);
      this.#world.insert(box(-right - BLOCK, side * top, right + BLOCK, side * (top + BLOCK)), undefined, KERBS);
    }
  }

  #drive(seconds: number, { throttle, steering }: Driving): void {
    const { car } = this;
    car.speed += (throttle * TOP_SPEED - car.speed) * Math.min(1, seconds / SECONDS_TO_RESPOND);
    if (throttle === 0 && Math.abs(car.speed) < 2) car.speed = 0;
    if (car.speed === 0) return;

    // A turn may sink the car into a kerb, and `slide` frees it only by as much as its step. So a slow car turns slowly.
    const grip = Math.max(-1, Math.min(1, (3 * car.speed) / TOP_SPEED));
    car.degrees += steering * grip * CAR_DEGREES_A_SECOND * seconds;
    const step = direction(car.degrees).map((share) => share * car.speed * seconds);
    car.position = this.#world.slide(this.#carShape, step, [...car.position, car.degrees], { layers: KERBS });
  }
}
