// Keeps a film's corrections on the floor, along the viewer's path, and says from the footage what led to them.

import { micros, pictureAt, rowsBy } from "../../player/modules/playback.js";
import { palette, position } from "../../web/assets/scene.js";
import { line, stroke, symbols } from "../../web/assets/symbols.js";
import { distance, midway } from "./trail.js";

/**
 * @typedef {import("../../web/assets/scene.js").Point} Point
 * @typedef {import("../../web/assets/scene.js").Scene} Scene
 * @typedef {import("../../player/modules/playback.js").Track} Track
 * @typedef {{from: Point, to: Point, cause: string}} Correction
 * @typedef {{path: Point[], corrections: Correction[]}} History The oldest come first.
 */

/** A correction comes within this many seconds of its cause: a round trip of the lessons, and the wait for a snapshot. */
const longestWait = 0.35;
/** Long enough for a few frames, in seconds. */
const moment = 0.04;

/** @type {(pen: CanvasRenderingContext2D, path: Point[]) => void} */
const drawPath = (pen, path) => stroke(pen, line(...path), palette.rule, 6);

/** @type {import("../../web/assets/key.js").Entry} */
export const pathEntry = { label: "your path", draw: (pen) => drawPath(pen, [{ x: -12, y: 0 }, { x: 12, y: 0 }]) };

/** @type {(scene: Scene, track: Track, viewer: number, time: number) => History} Returns that of the film so far. */
export function historyAt(scene, track, viewer, time) {
  const soFar = (/** @type {Int32Array[]} */ table) => table.slice(rowsBy(table, 0), rowsBy(table, time));
  const corrections = soFar(track.corrections).map(([at, ...steps]) => {
    const [from, to] = [0, 2].map((i) => ({ x: steps[i] * scene.step, y: steps[i + 1] * scene.step }));
    return { from, to, cause: causeOf(scene, track, viewer, { from, to, at: at / micros }) };
  });
  return { path: soFar(track.frames).flatMap((row) => position(scene, row.subarray(1), viewer) ?? []), corrections };
}

/** @type {(scene: Scene, track: Track, viewer: number, correction: {from: Point, to: Point, at: number}) => string} */
function causeOf(scene, track, viewer, { from, to, at }) {
  const rings = (/** @type {number} */ time) => pictureAt(scene, track, time).ghosts;
  const ring = (/** @type {number} */ time) => rings(time).find(({ body }) => body === viewer);
  const near = (/** @type {Point | undefined} */ a, /** @type {Point | undefined} */ b, /** @type {number} */ units) =>
    !a || !b || distance(a, b) <= units;
  const moves = (/** @type {number} */ time) => !near(ring(time - moment), ring(time), 0);
  const now = ring(at), touching = 2.2 * scene.bodies[viewer].radius;
  if (!now) return "";
  if (rings(at).some((other) => other.body !== viewer && near(other, now, touching))) return "push: corrected";
  if (moves(at) === moves(at - longestWait)) return "";
  const back = distance(to, now) > distance(from, now);
  if (moves(at)) return back ? "start: pulled back" : "";
  return back ? "" : "stop: dragged on";
}

/** @type {(history: History) => import("../../web/assets/scene.js").Label[]} Names the first correction of each cause. */
export function causeLabels({ corrections }) {
  return corrections.filter(({ cause }, i) => cause && corrections.findIndex((other) => other.cause === cause) === i)
    .map(({ from, to, cause }) => ({ text: cause, at: midway(from, to), radius: 2, color: palette.alarm }));
}

/** @type {(stage: import("../../web/assets/scene.js").Stage, history: History) => void} */
export function drawHistory({ pen, place }, { path, corrections }) {
  drawPath(pen, path.map(place));
  for (const { from, to } of corrections) symbols.correction(pen, place(from), place(to));
}
