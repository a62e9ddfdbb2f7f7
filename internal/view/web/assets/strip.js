// Draws the strip below a game: its score, its hits, its rollbacks and its packets, side by side.

import { lostAt } from "./flights.js";
import { drawVerdict, fading, life, recent, verdicts } from "./marks.js";
import { palette, prepare, scoreIn } from "./scene.js";
import { line, stroke, symbols, write } from "./symbols.js";

/**
 * @typedef {import("./scene.js").Picture} Picture
 * @typedef {{pen: CanvasRenderingContext2D, left: number, right: number, middle: number}} Part A stretch of the strip, in pixels.
 */

const margin = 8;
/** A part that is narrower than this gives all of its room to its symbols. */
const wordyWidth = 150;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
export function drawStrip(canvas, picture) {
  const { pen, width, height } = prepare(canvas), middle = height / 2, score = scoreIn(picture.scene, picture.frame);
  let start = 0;
  if (score) {
    start = 64;
    write(pen, score.join(" : "), { x: start / 2, y: middle }, { color: palette.ink, weight: 700, size: 16, align: "center" });
  }
  const parts = Object.entries({ shots: drawHits, rollbacks: drawRollbacks, packets: "packets" in picture && drawPackets })
    .flatMap(([layer, draw]) => (draw && (picture.layers?.has(layer) ?? true) ? [draw] : []));
  const each = (width - start) / parts.length;
  parts.forEach((draw, i) => {
    const x = Math.round(start + i * each);
    if (x > 0) stroke(pen, line({ x: x + 0.5, y: 0 }, { x: x + 0.5, y: height }), palette.rule, 1);
    draw({ pen, left: x + margin, right: x + each - margin, middle }, picture);
  });
}

/**
 * Draws the latest verdicts in a row, since their targets may be out of view.
 * @type {(part: Part, picture: Picture) => void}
 */
function drawHits({ pen, left, right, middle }, picture) {
  const pitch = 18, start = left + write(pen, "hits", { x: left, y: middle }) + 5, room = Math.max(1, Math.floor((right - start) / pitch));
  recent(picture, life.tally, ...verdicts).slice(-room).forEach(({ kind }, i) => {
    drawVerdict(pen, { x: start + pitch * (i + 0.5), y: middle }, kind);
  });
}

/**
 * Draws a bar for each rollback, which drifts left with age, and the depth of the newest.
 * @type {(part: Part, picture: Picture) => void}
 */
function drawRollbacks({ pen, left, right, middle }, picture) {
  const rollbacks = recent(picture, life.rollback, "rolledBack"), ticks = rollbacks.at(-1)?.value;
  if (!ticks) {
    write(pen, "no rollback", { x: left, y: middle });
    return;
  }
  const start = right - left >= wordyWidth ? left + write(pen, "rollback", { x: left, y: middle }) + 6 : left, end = right - 52;
  write(pen, ticks === 1 ? "1 tick" : `${ticks} ticks`, { x: right, y: middle }, { color: palette.ink, align: "right" });
  for (const { age, value } of rollbacks) symbols.rollback(pen, { x: end - (end - start) * age / life.rollback, y: middle + 10 }, value);
}

/**
 * Draws the viewer's link: their packets in the upper lane, and those to them in the lower. A lost one stops half way.
 * @type {(part: Part, picture: Picture) => void}
 */
function drawPackets({ pen, left, right, middle }, { packets = [], color, names, viewer, far }) {
  const near = names?.[viewer];
  if (near && far && right - left >= wordyWidth) {
    left += write(pen, near, { x: left, y: middle }) + margin;
    right -= write(pen, far, { x: right, y: middle }, { align: "right" }) + margin;
  }
  const lane = (/** @type {boolean | undefined} */ up) => middle + (up ? -5.5 : 5.5);
  for (const y of [lane(true), lane(false)]) stroke(pen, line({ x: left, y }, { x: right, y }), palette.rule, 1);
  for (const { up, lost, along } of packets) {
    const way = lost ? 0.05 + along * lostAt : along, at = { x: left + (right - left) * (up ? way : 1 - way), y: lane(up) };
    if (lost) fading(pen, along, () => symbols.lost(pen, at));
    else symbols.packet(pen, at, color);
  }
}
