// Every symbol of a card, in pixels. Each has one meaning, and the key draws it with the same function.

import { font, palette } from "./scene.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./scene.js").Point} Point
 * @typedef {ReturnType<typeof import("./scene.js").unpackLook>} Look
 */

/** The size of a card's text in CSS pixels, which can be read on a phone. */
export const textSize = 13;

/**
 * Writes one line, with its middle at a point's height.
 * @param {Pen} pen
 * @param {string} text
 * @param {Point} at
 * @param {{color?: string, weight?: number, align?: CanvasTextAlign, size?: number, backed?: boolean}} [style]
 *   Text on the field is backed, so that no speck of a body is taken for part of a letter.
 * @returns {number} Its width.
 */
export function write(pen, text, at, { color = palette.muted, weight = 400, align = "left", size = textSize, backed = false } = {}) {
  Object.assign(pen, { font: font(size, weight), textAlign: align, textBaseline: "middle" });
  const { width, actualBoundingBoxLeft } = pen.measureText(text);
  if (backed) fill(pen, box({ x: at.x - actualBoundingBoxLeft + width / 2, y: at.y }, width + 4, size + 1, 3), palette.paper, 0.9);
  pen.fillStyle = color;
  pen.fillText(text, at.x, at.y + 0.5);
  return width;
}

/** @type {(pen: Pen, path: Path2D, color: string, width: number, dashes?: number[]) => void} */
export function stroke(pen, path, color, width, dashes = []) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width }).setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

/** @type {(pen: Pen, path: Path2D, color: string, opacity?: number) => void} */
export function fill(pen, path, color, opacity = 1) {
  const before = pen.globalAlpha;
  Object.assign(pen, { fillStyle: color, globalAlpha: before * opacity }).fill(path);
  pen.globalAlpha = before;
}

/** @type {(...points: Point[]) => Path2D} */
export function line(...points) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

/** @type {(at: Point, radius: number, from?: number, to?: number) => Path2D} */
function arc(at, radius, from = 0, to = 2 * Math.PI) {
  const path = new Path2D();
  path.arc(at.x, at.y, radius, from, to);
  return path;
}

/** @type {(at: Point, width: number, height: number, rounding?: number) => Path2D} */
export function box(at, width, height, rounding = 0) {
  const path = new Path2D();
  path.roundRect(at.x - width / 2, at.y - height / 2, width, height, rounding);
  return path;
}

/** @type {(from: Point, angle: number, distance: number) => Point} */
const toward = (from, angle, distance) => ({ x: from.x + distance * Math.cos(angle), y: from.y + distance * Math.sin(angle) });

/** @type {(at: Point, outline: string) => Path2D} The outline is SVG path data, relative to the point. */
const shape = (at, outline) => new Path2D(`M${at.x} ${at.y}${outline}`);

/** @type {(pen: Pen, at: Point, color: string, sign: string) => void} */
function badge(pen, at, color, sign) {
  fill(pen, arc(at, 8), color);
  stroke(pen, shape(at, sign), palette.paper, 2);
}

const flag = "v-18l12 5l-12 5";

export const symbols = {
  /** @type {(pen: Pen, at: Point, radius: number, look: Look, color: string) => void} */
  body(pen, at, radius, look, color) {
    const centre = { x: 0, y: 0 };
    pen.save();
    pen.translate(at.x, at.y);
    pen.rotate(look.angle ?? 0);
    fill(pen, look.shape === "box" ? box(centre, 2 * radius, 1.6 * radius, radius / 3) : arc(centre, radius), color);
    const nose = `M${0.85 * radius} 0l${-0.6 * radius} ${0.4 * radius}v${-0.8 * radius}`;
    if (look.angle !== null) fill(pen, new Path2D(nose), palette.paper);
    pen.restore();
  },

  /** @type {(pen: Pen, at: Point, radius: number, color: string) => void} Around the player whose screen it is. */
  halo: (pen, at, radius, color) => fill(pen, arc(at, haloRadius(radius)), color, 0.25),

  /** @type {(pen: Pen, at: Point, radius: number) => void} */
  ball(pen, at, radius) {
    fill(pen, arc(at, radius), palette.paper);
    stroke(pen, arc(at, radius), palette.ink, Math.max(1.5, radius / 8));
    fill(pen, line(...[0, 1, 2, 3, 4].map((i) => toward(at, (0.4 * i - 0.5) * Math.PI, radius / 2))), palette.ink);
  },

  /** @type {(pen: Pen, at: Point, width: number, height: number) => void} */
  goal(pen, at, width, height) {
    const net = new Path2D(), mesh = 5, left = at.x - width / 2, top = at.y - height / 2;
    for (let x = mesh; x < width; x += mesh) net.addPath(shape({ x: left + x, y: top }, `v${height}`));
    for (let y = mesh; y < height; y += mesh) net.addPath(shape({ x: left, y: top + y }, `h${width}`));
    stroke(pen, net, palette.grey, 0.5);
    stroke(pen, box(at, width, height), palette.muted, 2);
  },

  /** @type {(pen: Pen, at: Point, radius: number, share: number, color: string) => void} Under a body. */
  bar(pen, at, radius, share, color) {
    const y = at.y + radius + 5;
    fill(pen, box({ x: at.x, y }, 2 * radius, 3), palette.rule);
    fill(pen, box({ x: at.x - radius * (1 - share), y }, 2 * radius * share, 3), color);
  },

  /** @type {(pen: Pen, at: Point, radius: number, angle: number, radii: number, color: string) => void} */
  blow: (pen, at, radius, angle, radii, color) => stroke(pen, line(at, toward(at, angle, radii * radius)), color, radius / 3),

  /** @type {(pen: Pen, at: Point, radius: number, angle: number) => void} */
  guard: (pen, at, radius, angle) => stroke(pen, arc(at, 1.5 * radius, angle - 0.8, angle + 0.8), palette.ink, Math.max(2, radius / 6)),

  /** @type {(pen: Pen, at: Point, radius: number) => void} A burst behind a body, which keeps its own colour. */
  flash(pen, at, radius) {
    const points = Array.from({ length: 20 }, (_, i) => toward(at, i * Math.PI / 10, i % 2 ? radius : 1.3 * radius + 3));
    fill(pen, line(...points), palette.amber, 0.55);
  },

  /** @type {(pen: Pen, at: Point, radius: number, drawn: Point | null, strong: boolean) => void} Tied to where its body is drawn. */
  ghost(pen, at, radius, drawn, strong) {
    const color = strong ? palette.ink : palette.grey;
    stroke(pen, arc(at, radius + 2.5), color, strong ? 1.5 : 1, [3, 2]);
    if (drawn) stroke(pen, line(at, drawn), color, 0.75);
  },

  /** @type {(pen: Pen, from: Point, to: Point) => void} An arrow from where an avatar was to where it was put. */
  correction(pen, from, to) {
    const back = Math.atan2(from.y - to.y, from.x - to.x), head = 8;
    if (Math.hypot(from.x - to.x, from.y - to.y) > head) stroke(pen, line(from, toward(to, back, head / 2)), palette.alarm, 2);
    const tip = line(to, toward(to, back - 0.5, head), toward(to, back + 0.5, head), to);
    stroke(pen, tip, palette.paper, 1.5); // so that it shows on an avatar of any colour
    fill(pen, tip, palette.alarm);
  },

  /** @type {(pen: Pen, from: Point, to: Point) => void} */
  shot: (pen, from, to) => stroke(pen, line(from, to), palette.amber, 2.5),

  /** @type {(pen: Pen, from: Point, to: Point) => void} */
  miss: (pen, from, to) => stroke(pen, line(from, to), palette.amber, 1.5, [7, 5]),

  /** @type {(pen: Pen, at: Point, size: number) => void} Cross-hairs where the shooter saw the target. */
  seen(pen, at, size) {
    stroke(pen, arc(at, size), palette.amber, 1.5);
    for (const angle of [0, 1, 2, 3].map((i) => i * Math.PI / 2)) {
      stroke(pen, line(toward(at, angle, size - 3), toward(at, angle, size + 4)), palette.amber, 1.5);
    }
  },

  /** @type {(pen: Pen, at: Point, size: number, seen: Point) => void} A square where the authority had the target. */
  judged(pen, at, size, seen) {
    stroke(pen, box(at, 2 * size, 2 * size), palette.ink, 1.25);
    stroke(pen, line(at, seen), palette.ink, 0.75);
  },

  /** @type {(pen: Pen, at: Point) => void} */
  counted: (pen, at) => badge(pen, at, palette.good, "m-4 0l3 3l5 -6"),

  /** @type {(pen: Pen, at: Point) => void} */
  denied: (pen, at) => badge(pen, at, palette.alarm, "m-5 0h10"),

  /** @type {(pen: Pen, at: Point) => void} */
  unheard: (pen, at) => badge(pen, at, palette.muted, "m-3 -2a3 3 0 1 1 3 3v1m0 1.5v2"),

  /** @type {(pen: Pen, foot: Point, ticks: number) => void} */
  rollback: (pen, foot, ticks) => stroke(pen, shape(foot, `v${-Math.min(20, 2 * ticks)}`), palette.ink, 2),

  /** @type {(pen: Pen, at: Point) => void} */
  ordered: (pen, at) => stroke(pen, shape(at, flag), palette.amber, 2),

  /** @type {(pen: Pen, at: Point) => void} */
  obeyed(pen, at) {
    fill(pen, shape(at, flag), palette.good);
    stroke(pen, shape(at, flag), palette.good, 2);
  },

  /** @type {(pen: Pen, at: Point, radius: number) => void} */
  range(pen, at, radius) {
    fill(pen, arc(at, radius), palette.good, 0.07);
    stroke(pen, arc(at, radius), palette.good, 1);
  },

  /** @type {(pen: Pen, at: Point, radius: number, staleness: number) => void} A veil over a body, from 0 to 1. */
  stale: (pen, at, radius, staleness) => fill(pen, arc(at, radius + 0.5), palette.paper, 0.3 + 0.5 * staleness),

  /** @type {(pen: Pen, at: Point, color: string) => void} */
  packet: (pen, at, color) => fill(pen, arc(at, 2.5), color),

  /** @type {(pen: Pen, at: Point) => void} */
  lost: (pen, at) => stroke(pen, shape(at, "m-4 -4l8 8m0 -8l-8 8"), palette.alarm, 2),
};

/** @param {number} radius Of the body. */
export function haloRadius(radius) {
  return 1.25 * radius + 3.5;
}
