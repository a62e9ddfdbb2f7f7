// Draws the packets between a player, above, and the far end, below. Time runs to the right and ends now.

import { font, palette, prepare } from "../../web/assets/scene.js";
import { micros, rowsBy } from "./playback.js";

// The fates of package film.
const onTime = 0, lost = 2, unrecorded = 3;
// Seconds across the ladder, unless a blamed packet needs more.
const usualSpan = 0.5;

/**
 * @typedef {import("./playback.js").Blamed} Blamed
 * @typedef {object} Options
 * @property {Blamed} [blamed] Packets to mark, with their times counted as the ladder's are.
 * @property {number} [span] Seconds across the ladder.
 * @property {string} [note] Says which stretch of time it is.
 */

/**
 * Returns the stretch of time that has blamed packets in its middle.
 * @param {Blamed} blamed
 */
export function stretchAround({ first, last, flight }) {
  const span = Math.max(usualSpan, 1.25 * (last + flight - first));
  return { span, end: (first + last + flight + span) / 2 };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./playback.js").Table} packets
 * @param {number} time
 * @param {string} near
 * @param {string} far
 * @param {Options} [options]
 */
export function drawLadder(canvas, packets, time, near, far, { blamed, span = usualSpan, note = `last ${span * 1000} ms` } = {}) {
  const { pen, width, height } = prepare(canvas);
  const top = 17, bottom = height - 17, right = width - 8;
  const xOf = (/** @type {number} */ at) => right * (1 - (time - at) / span);
  const sent = packets.slice(0, rowsBy(packets, time)).filter(([at, flight]) => (at + flight) / micros > time - span);

  if (blamed) drawBlamed(pen, blamed, xOf, top, bottom);
  const strokes = [{ color: palette.grey, width: 0.6 }, { color: palette.ink, width: 1.5 }, { color: palette.alarm, width: 1.75 }];
  strokes.forEach((stroke, kind) => {
    pen.strokeStyle = pen.fillStyle = stroke.color;
    pen.lineWidth = stroke.width;
    const heads = new Path2D();
    pen.beginPath();
    for (const [start, flight, outgoing, fate] of sent) {
      if (fate !== kind) continue;
      const at = start / micros, takes = flight / micros, end = fate === lost ? 0.5 : 1;
      const share = takes > 0 ? Math.min(end, Math.max(0, time - at) / takes) : end;
      const from = outgoing ? top : bottom, to = outgoing ? bottom : top;
      const x = xOf(at + share * takes), y = from + share * (to - from);
      pen.moveTo(xOf(at), from);
      pen.lineTo(x, y);
      if (share < end) {
        heads.moveTo(x, y);
        heads.arc(x, y, fate === onTime ? 1.5 : 2.5, 0, 2 * Math.PI);
      } else if (fate === lost) {
        for (const arm of [-3.5, 3.5]) {
          pen.moveTo(x - 3.5, y - arm);
          pen.lineTo(x + 3.5, y + arm);
        }
      }
    }
    pen.stroke();
    pen.fill(heads);
  });

  pen.fillStyle = palette.muted;
  pen.fillRect(0, top, width, 1);
  pen.fillRect(0, bottom, width, 1);
  pen.font = font(11);
  pen.textAlign = "left";
  pen.fillText(near, 8, top - 5, width / 2);
  pen.fillText(far, 8, bottom + 13);
  pen.textAlign = "right";
  const last = packets[packets.length - 1], full = last?.[3] === unrecorded && last[0] / micros <= time;
  pen.fillText(full ? "too many packets to keep" : note, right, bottom + 13);
}

/**
 * Draws a broad band under the way that blamed packets went.
 * @param {CanvasRenderingContext2D} pen
 * @param {Blamed} blamed
 * @param {(at: number) => number} xOf
 * @param {number} top
 * @param {number} bottom
 */
function drawBlamed(pen, { outgoing, first, last, flight, lost }, xOf, top, bottom) {
  const share = lost ? 0.5 : 1, from = outgoing ? top : bottom, to = from + share * (outgoing ? bottom - top : top - bottom);
  pen.strokeStyle = pen.fillStyle = "#f0b429"; // as in the legend
  pen.lineWidth = 11;
  pen.lineJoin = "round";
  pen.beginPath();
  pen.moveTo(xOf(first), from);
  pen.lineTo(xOf(first + share * flight), to);
  pen.lineTo(xOf(last + share * flight), to);
  pen.lineTo(xOf(last), from);
  pen.closePath();
  pen.stroke();
  pen.fill();
  pen.lineJoin = "miter";
}
