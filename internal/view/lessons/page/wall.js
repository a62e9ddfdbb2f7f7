// Draws a wall, and what it hides from the player whose screen it is. It is scenery: the game knows nothing of it.

import { palette, position } from "../../web/assets/scene.js";
import { box, fill, line, stroke } from "../../web/assets/symbols.js";

/**
 * @typedef {import("../../web/assets/scene.js").Point} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Wall In units.
 */

const shade = 0.16;
/** @type {(pen: CanvasRenderingContext2D, from: Point, to: Point) => void} */
const drawSight = (pen, from, to) => stroke(pen, line(from, to), palette.good, 2.5);

/** @type {import("../../web/assets/key.js").Entry[]} */
export const wallEntries = [
  { label: "wall (scenery)", draw: (pen) => fill(pen, box({ x: 0, y: 0 }, 8, 20), palette.ink) },
  { label: "out of sight", draw: (pen) => fill(pen, box({ x: 0, y: 0 }, 22, 16), palette.ink, shade) },
  { label: "line of sight", draw: (pen) => drawSight(pen, { x: -12, y: 0 }, { x: 12, y: 0 }) },
];

/** @type {(wall: Wall) => Point[]} Clockwise, and back to its start. */
export function outlineOf({ left, top, right, bottom }) {
  return [{ x: left, y: top }, { x: right, y: top }, { x: right, y: bottom }, { x: left, y: bottom }, { x: left, y: top }];
}

/** @type {(from: Point, to: Point, point: Point) => boolean} */
const onRight = (from, to, point) => (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);

/** @type {(wall: Wall, eye: Point) => Point[][]} Returns the sides that face an eye. */
function facing(wall, eye) {
  const corners = outlineOf(wall);
  return corners.slice(1).map((corner, i) => [corners[i], corner]).filter(([a, b]) => !onRight(a, b, eye));
}

/** @type {(wall: Wall, eye: Point, target: Point) => boolean} */
export function hides(wall, eye, target) {
  return facing(wall, eye).some(([a, b]) => onRight(a, b, target) && onRight(eye, target, a) !== onRight(eye, target, b));
}

/**
 * @param {import("../../web/assets/scene.js").Stage} stage
 * @param {Wall} wall
 * @param {number} other The player whom the viewer looks for.
 */
export function drawWall({ pen, place, picture: { scene, frame, viewer } }, wall, other) {
  const eye = position(scene, frame, viewer), target = position(scene, frame, other);
  if (eye && target) {
    const pastTheScreen = 100, shadow = new Path2D();
    const beyond = (/** @type {Point} */ p) => ({ x: p.x + pastTheScreen * (p.x - eye.x), y: p.y + pastTheScreen * (p.y - eye.y) });
    for (const [a, b] of facing(wall, eye)) shadow.addPath(line(...[a, b, beyond(b), beyond(a)].map(place)));
    fill(pen, shadow, palette.ink, shade);
    if (!hides(wall, eye, target)) drawSight(pen, place(eye), place(target));
  }
  fill(pen, line(...outlineOf(wall).map(place)), palette.ink);
}
