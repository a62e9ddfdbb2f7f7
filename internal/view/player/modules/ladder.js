// Draws the packets between a player, above, and the far end, below. Time runs to the right and ends now.

import { fates, flightsBy, lostAt } from "../../web/assets/flights.js";
import { font, palette, prepare } from "../../web/assets/scene.js";
import { line, stroke, symbols } from "../../web/assets/symbols.js";
import { micros } from "./playback.js";

const { onTime, late, lost, unrecorded } = fates;
// Seconds across the ladder, unless a blamed packet needs more.
const usualSpan = 0.5;

/**
 * @typedef {import("./playback.js").Blamed} Blamed
 * @typedef {object} Link Its times count from the start of a clip.
 * @property {string} near
 * @property {string} far
 * @property {number} from When the clip starts.
 * @property {import("./playback.js").Table} packets
 * @property {Blamed} [blamed] Packets to mark.
 * @property {boolean} [held] Whether to show the blamed packets, whenever they were sent, in place of the present.
 */

/** The strokes of the packets, by their fate. */
const strokes = () => [{ color: palette.grey, width: 0.6 }, { color: palette.ink, width: 1.5 }, { color: palette.alarm, width: 1.75 }];
const blamedColor = () => getComputedStyle(document.documentElement).getPropertyValue("--blamed");

/**
 * Returns the ladder's symbols, for the key.
 * @param {boolean} blames Whether any bookmark blames packets.
 * @returns {import("../../web/assets/key.js").Entry[]}
 */
export function ladderKey(blames) {
  const slant = (/** @type {CanvasRenderingContext2D} */ pen, /** @type {{color: string, width: number}} */ { color, width }) =>
    stroke(pen, line({ x: -6, y: -7 }, { x: 6, y: 7 }), color, width);
  /** @type {import("../../web/assets/key.js").Entry[]} */
  const entries = [
    { label: "packet", draw: (pen) => slant(pen, strokes()[onTime]) },
    { label: "late", draw: (pen) => slant(pen, strokes()[late]) },
    { label: "lost", draw: (pen) => symbols.lost(pen, { x: 0, y: 0 }) },
    { label: "blamed for a spike", draw: (pen) => slant(pen, { color: blamedColor(), width: 7 }) },
  ];
  return blames ? entries : entries.slice(0, -1);
}

/**
 * Returns the stretch of time that has blamed packets in its middle.
 * @param {Blamed} blamed
 */
function stretchAround({ first, last, flight }) {
  const span = Math.max(usualSpan, 1.25 * (last + flight - first));
  return { span, time: (first + last + flight + span) / 2 };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Link} link
 * @param {number} now
 */
export function drawLadder(canvas, { near, far, from, packets, blamed, held }, now) {
  const { span, time } = blamed && held ? stretchAround(blamed) : { span: usualSpan, time: now };
  const note = held ? `${(from + time - span).toFixed(2)} to ${(from + time).toFixed(2)} s` : `last ${span * 1000} ms`;
  const { pen, width, height } = prepare(canvas);
  const top = 17, bottom = height - 17, right = width - 8;
  const xOf = (/** @type {number} */ at) => right * (1 - (time - at) / span);
  const flights = flightsBy(packets, time, span);

  if (blamed) drawBlamed(pen, blamed, xOf, top, bottom);
  /** @type {{x: number, y: number}[]} */
  const losses = [];
  strokes().forEach(({ color, width: thickness }, kind) => {
    pen.strokeStyle = pen.fillStyle = color;
    pen.lineWidth = thickness;
    const heads = new Path2D();
    pen.beginPath();
    for (const { sent: at, takes, up, fate } of flights) {
      if (fate !== kind) continue;
      const end = fate === lost ? lostAt : 1;
      const share = takes > 0 ? Math.min(end, Math.max(0, time - at) / takes) : end;
      const source = up ? top : bottom, target = up ? bottom : top;
      const x = xOf(at + share * takes), y = source + share * (target - source);
      pen.moveTo(xOf(at), source);
      pen.lineTo(x, y);
      if (share < end) {
        heads.moveTo(x, y);
        heads.arc(x, y, fate === onTime ? 1.5 : 2.5, 0, 2 * Math.PI);
      } else if (fate === lost) {
        losses.push({ x, y });
      }
    }
    pen.stroke();
    pen.fill(heads);
  });
  for (const at of losses) symbols.lost(pen, at);

  pen.fillStyle = palette.muted;
  pen.fillRect(0, top, width, 1);
  pen.fillRect(0, bottom, width, 1);
  pen.font = font(12);
  pen.textBaseline = "alphabetic";
  pen.textAlign = "left";
  pen.fillText(near, 8, top - 4, width / 3);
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
  const share = lost ? lostAt : 1, from = outgoing ? top : bottom, to = from + share * (outgoing ? bottom - top : top - bottom);
  pen.strokeStyle = pen.fillStyle = blamedColor();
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
