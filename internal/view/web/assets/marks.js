// Draws what the netcode did over a screen: shots, rollbacks, orders, the range of snapshots, and who is absent.

import { font, palette, position } from "./scene.js";

/**
 * @typedef {import("./scene.js").Point} Point
 * @typedef {import("./scene.js").Stage} Stage
 * @typedef {{kind: string, age: number, value: number, body: number, from: Point, to: Point, judged: Point}} NetMark
 *   The Go type tap.Mark says what each kind has. Its age is in seconds.
 */

const kinds = ["fired", "counted", "denied", "unheard", "rolledBack", "ordered", "obeyed", "inRange", "stale", "absent", "joined"];
const absences = ["", "not joined yet", "dialling", "dropped", "left", "not connected"];
const green = "#1a8a4a", amber = "#b86e00";
/** How many seconds each mark stays. */
const life = { fired: 0.4, verdict: 4, tally: 20, rollback: 3, ordered: 5, obeyed: 1.5, range: 1, absent: 0.35, joined: 2 };

/** No mark is drawn for more seconds than this. */
export const longestLife = life.tally;

/**
 * Reads what Scene.AppendMark wrote.
 * @param {Iterable<number>} row
 * @param {number} step The scene's.
 * @param {number} age
 * @returns {NetMark}
 */
export function readMark([kind, value, body, ...steps], step, age) {
  const point = (/** @type {number} */ i) => ({ x: steps[i] * step, y: steps[i + 1] * step });
  return { kind: kinds[kind], age, value, body, from: point(0), to: point(2), judged: point(4) };
}

/**
 * Returns a picture's overlay.
 * @param {NetMark[]} marks The oldest first.
 * @returns {(stage: Stage) => void}
 */
export function overlayOf(marks) {
  const recent = (/** @type {number} */ seconds, /** @type {string[]} */ ...of) => marks.filter((m) => m.age < seconds && of.includes(m.kind));
  return (stage) => {
    const { pen, place } = stage, verdicts = recent(life.tally, "counted", "denied", "unheard");
    pen.save();
    pen.textBaseline = "middle";
    drawRange(stage, recent(life.range, "inRange", "stale"));
    for (const shot of recent(life.fired, "fired")) line(ink(pen, palette.ink, shot.age / life.fired), place(shot.from), place(shot.to));
    for (const shot of verdicts.filter((m) => m.age < life.verdict)) drawVerdict(stage, shot);
    drawOrders(stage, recent(life.ordered, "ordered", "obeyed"));
    drawTally(pen, verdicts.slice(-10));
    drawRollbacks(stage, recent(life.rollback, "rolledBack"));
    drawPresence(stage, [...recent(life.absent, "absent"), ...recent(life.joined, "joined")].sort((a, b) => b.age - a.age));
    pen.restore();
  };
}

/**
 * Readies a pen for a mark, which fades late in its life.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} color
 * @param {number} [spent] The share of its life.
 */
function ink(pen, color, spent = 0) {
  const globalAlpha = Math.max(0, 1 - spent ** 3);
  return Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: 1.5, font: font(11, 700), textAlign: "left", globalAlpha });
}

/** @type {(pen: CanvasRenderingContext2D, from: Point, to: Point) => void} */
function line(pen, from, to) {
  pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
}

/** @type {(at: Point, radius: number) => Path2D} */
function disc(at, radius) {
  const path = new Path2D();
  path.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  return path;
}

const colorOf = (/** @type {NetMark} */ shot) => (shot.kind === "counted" ? green : palette.alarm);
const signOf = (/** @type {NetMark} */ shot) => ({ counted: "✓", denied: "✗" })[shot.kind] ?? "?";

/**
 * Draws a ring where the shooter saw the target, tied to a square where the authority had it.
 * @type {(stage: Stage, shot: NetMark) => void}
 */
function drawVerdict({ pen, place, radius }, shot) {
  const seen = place(shot.to), judged = place(shot.judged), size = (shot.body < 0 ? 4 : radius(shot.body)) + 2;
  ink(pen, colorOf(shot), shot.age / life.verdict);
  pen.stroke(disc(seen, size));
  pen.fillText(signOf(shot), seen.x + size + 3, seen.y - size);
  if (shot.kind !== "unheard") {
    pen.strokeRect(judged.x - size, judged.y - size, 2 * size, 2 * size);
    line(pen, seen, judged);
  }
  pen.lineWidth = 0.6;
  line(pen, place(shot.from), seen);
}

/**
 * Draws the latest verdicts in a row, since their targets may be out of view.
 * @type {(pen: CanvasRenderingContext2D, shots: NetMark[]) => void}
 */
function drawTally(pen, shots) {
  if (shots.length > 0) ink(pen, palette.muted).fillText("hits", 8, 14);
  shots.forEach((shot, i) => {
    ink(pen, colorOf(shot)).fillRect(32 + 15 * i, 7, 14, 14);
    ink(pen, palette.paper).textAlign = "center";
    pen.fillText(signOf(shot), 39 + 15 * i, 14.5);
  });
}

/**
 * Draws a bar for each rollback, as tall as it was deep, that drifts left with age.
 * @type {(stage: Stage, rollbacks: NetMark[]) => void}
 */
function drawRollbacks({ pen, width, height }, rollbacks) {
  const newest = rollbacks.at(-1), right = width - 10, floor = height - 18;
  if (!newest) return;
  ink(pen, amber).textAlign = "right";
  for (const { age, value } of rollbacks) pen.fillRect(right - (age / life.rollback) * width / 2, floor, 2, -Math.min(3 * value, height / 3));
  pen.fillText(`rollback: ${newest.value} ${newest.value === 1 ? "tick" : "ticks"}`, right + 2, height - 8);
}

/**
 * Draws a flag at each order's goal: hollow while it waits, then filled, with how long it took.
 * @type {(stage: Stage, orders: NetMark[]) => void}
 */
function drawOrders({ pen, place }, orders) {
  orders.forEach((order, i) => {
    const { x, y } = place(order.to), flag = new Path2D(`M${x} ${y}v-18l12 5l-12 5`);
    if (order.kind === "obeyed") {
      ink(pen, green, order.age / life.obeyed).fill(flag);
      pen.stroke(flag);
      pen.fillText(`${order.value} ms`, x + 15, y - 12);
    } else if (!orders.slice(i).some(({ kind, to }) => kind === "obeyed" && to.x === order.to.x && to.y === order.to.y)) {
      ink(pen, amber, order.age / life.ordered).stroke(flag);
    }
  });
}

/**
 * Draws the newest marks of range: the radius of the viewer's snapshots, and a veil over each stale entity.
 * @type {(stage: Stage, marks: NetMark[]) => void}
 */
function drawRange({ pen, place, radius, zoom, picture: { scene, frame, viewer } }, marks) {
  const start = marks.map((m) => m.kind).lastIndexOf("inRange"), centre = position(scene, frame, viewer), faintestMs = 500;
  if (start < 0) return;
  for (const { body, value } of marks.slice(start + 1)) {
    const at = body >= 0 && position(scene, frame, body);
    ink(pen, palette.paper).globalAlpha = 0.3 + 0.5 * Math.min(1, value / faintestMs);
    if (at) pen.fill(disc(place(at), radius(body) + 0.5));
  }
  pen.setLineDash([2, 5]);
  if (centre) ink(pen, palette.muted).stroke(disc(place(centre), marks[start].to.x * zoom));
  pen.setLineDash([]);
}

/**
 * Labels each player who is absent or has just joined, by their newest mark. An absent viewer's whole screen is veiled.
 * @type {(stage: Stage, marks: NetMark[]) => void}
 */
function drawPresence({ pen, place, radius, width, height, picture: { scene, frame, viewer } }, marks) {
  for (const { kind, body, value, age } of new Map(marks.map((m) => [m.body, m])).values()) {
    const at = body >= 0 && position(scene, frame, body), joined = kind === "joined";
    if (!joined && body === viewer && absences[value] !== "not connected") {
      ink(pen, palette.paper).globalAlpha = 0.7;
      pen.fillRect(0, 0, width, height);
      Object.assign(ink(pen, palette.alarm), { font: font(16, 700), textAlign: "center" }).fillText(absences[value], width / 2, height - 40);
    } else if (at) {
      const { x, y } = place(at);
      ink(pen, joined ? green : palette.alarm, joined ? age / life.joined : 0).textAlign = "center";
      pen.stroke(disc({ x, y }, radius(body) + 3));
      pen.fillText(joined ? `joined after ${value} ms` : absences[value], x, y + radius(body) + 20);
    }
  }
}
