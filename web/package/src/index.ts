// Exact, fast 2D geometry: what is inside, what collides, where does it fit.
export * from "./booleans.js";
export { Collider, collide, contact, contacts, distance, raycast, sweep } from "./collision.js";
export type { ColliderLike, Collision, Contact, Contacts, Impact, RayImpact } from "./collision.js";
export * from "./drawings.js";
export { ElbowroomError, type Progress, monitor } from "./engine.js";
export * from "./meshes.js";
export * from "./placement.js";
export * from "./polygons.js";
export type * from "./report.js";
export * from "./shapes.js";
export type * from "./types.js";
export * from "./world.js";
