// Draws the strip below a game: its hits, its rollbacks and its packets.

import { palette, prepare } from "./scene.js";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./scene.js").Picture} picture
 */
export function drawStrip(canvas, { packets, layers, color }) {
  const { pen, width, height } = prepare(canvas);
  if (!layers?.has("packets")) return;
  for (const { up, lost, along } of packets ?? []) {
    pen.fillStyle = lost ? palette.alarm : color;
    pen.fillRect(width * (up ? along : 1 - along), height * (up ? 0.3 : 0.7), 3, 3);
  }
}
