// Draws where a body has been: a dot for each of the latest frames, and an arc over each jump.

import { rowsBy } from "../../player/modules/playback.js";
import { palette, position } from "../../web/assets/scene.js";
import { stroke } from "../../web/assets/symbols.js";

/**
 * @typedef {import("../../web/assets/scene.js").Point} Point
 * @typedef {import("../../web/assets/scene.js").Stage} Stage
 * @typedef {import("../../player/modules/playback.js").Track} Track
 * @typedef {{places: Point[], jumps: Point[][]}} Trail The oldest come first.
 */

const trailSeconds = 0.8;

/** @type {(pen: CanvasRenderingContext2D, at: Point) => void} */
function drawDot(pen, { x, y }) {
  pen.fillStyle = palette.ink;
  pen.beginPath();
  pen.arc(x, y, 1.3, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: CanvasRenderingContext2D, from: Point, to: Point) => void} */
function drawJump(pen, from, to) {
  stroke(pen, new Path2D(`M${from.x} ${from.y}A1 1 0 0 ${to.x >= from.x ? 1 : 0} ${to.x} ${to.y}`), palette.amber, 2);
}

/** @type {import("../../web/assets/key.js").Entry[]} */
export const trailEntries = [
  { label: "earlier frames", draw: (pen) => [-10, -5, 0, 5, 10].forEach((x) => drawDot(pen, { x, y: 0 })) },
  { label: "jump", draw: (pen) => drawJump(pen, { x: -9, y: 5 }, { x: 9, y: 5 }) },
];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => Point} */
export const midway = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/**
 * @param {import("../../web/assets/scene.js").Scene} scene
 * @param {Track} track
 * @param {number} body
 * @param {number} time
 * @param {number} jump The longest step from one frame to the next that is no jump.
 * @returns {Trail}
 */
export function trailAt(scene, { frames }, body, time, jump) {
  const recent = frames.slice(rowsBy(frames, time - trailSeconds), rowsBy(frames, time));
  const places = recent.flatMap((row) => position(scene, row.subarray(1), body) ?? []);
  return { places, jumps: places.slice(1).map((to, i) => [places[i], to]).filter(([from, to]) => distance(from, to) > jump) };
}

/** @type {(stage: Stage, trail: Trail) => void} */
export function drawTrail({ pen, place }, { places, jumps }) {
  for (const [from, to] of jumps) drawJump(pen, place(from), place(to));
  pen.save();
  places.forEach((at, i) => {
    pen.globalAlpha = Math.min(1, 0.4 + 2 * i / places.length);
    drawDot(pen, place(at));
  });
  pen.restore();
}
