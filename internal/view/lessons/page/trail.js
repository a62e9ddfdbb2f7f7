// Draws a dot where each of the latest frames had a body. Even dots are a glide, and a gap is a jump.

import { rowsBy } from "../../player/modules/playback.js";
import { palette, position } from "../../web/assets/scene.js";

const trailSeconds = 0.8;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 */
function dot(pen, x, y) {
  pen.fillStyle = palette.ink;
  pen.beginPath();
  pen.arc(x, y, 1.3, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {import("../../web/assets/key.js").Entry} */
export const trailEntry = { label: "earlier frames", draw: (pen) => [-10, -5, 0, 5, 10].forEach((x) => dot(pen, x, 0)) };

/**
 * @param {import("../../web/assets/scene.js").Stage} stage
 * @param {import("../../player/modules/playback.js").Track} track
 * @param {number} body
 * @param {number} time
 */
export function drawTrail({ pen, place, picture: { scene } }, { frames }, body, time) {
  const recent = frames.slice(rowsBy(frames, time - trailSeconds), rowsBy(frames, time));
  pen.save();
  recent.forEach((row, i) => {
    const then = position(scene, row.subarray(1), body);
    if (!then) return;
    const { x, y } = place(then);
    pen.globalAlpha = Math.min(1, 0.2 + 2 * i / recent.length);
    dot(pen, x, y);
  });
  pen.restore();
}
