// Reads the marks of what the netcode did, and draws those that have a place on the field: shots, orders and range.

import { palette } from "./scene.js";
import { symbols, write } from "./symbols.js";

/**
 * @typedef {import("./scene.js").Point} Point
 * @typedef {import("./scene.js").Picture} Picture
 * @typedef {import("./scene.js").Stage} Stage
 * @typedef {{kind: string, age: number, value: number, body: number, from: Point, to: Point, judged: Point}} NetMark
 *   The Go type tap.Mark says what each kind has. Its age is in seconds.
 */

/** In the order of the Go type tap.MarkKind. */
export const markKinds = [
  "fired", "counted", "denied", "unheard", "rolledBack", "ordered", "obeyed", "inRange", "stale", "absent", "joined", "missed",
];
const absences = ["", "not joined yet", "dialling", "dropped", "left", "not connected"];
/** What can become of a shot that hit on its player's screen. */
export const verdicts = ["counted", "denied", "unheard"];
/** How many seconds each mark stays. */
export const life = { shot: 0.5, verdict: 2, tally: 20, rollback: 3, ordered: 5, obeyed: 1.5, range: 1, absent: 0.35, joined: 2 };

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
  return { kind: markKinds[kind], age, value, body, from: point(0), to: point(2), judged: point(4) };
}

/**
 * Returns a picture's marks of some kinds from the last few seconds.
 * @param {Picture} picture
 * @param {number} seconds
 * @param {string[]} of
 */
export function recent({ netMarks = [] }, seconds, ...of) {
  return netMarks.filter((mark) => mark.age < seconds && of.includes(mark.kind));
}

/**
 * Draws a mark, which fades late in its life.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} spent The share of its life.
 * @param {() => void} draw
 */
export function fading(pen, spent, draw) {
  pen.globalAlpha = Math.max(0, 1 - spent ** 3);
  draw();
  pen.globalAlpha = 1;
}

/**
 * Draws the shots in the air, and the target of the newest verdict.
 * @param {Stage} stage
 */
export function drawShots(stage) {
  const { pen, place, picture } = stage;
  for (const { kind, from, to, age } of recent(picture, life.shot, "fired", "missed")) {
    fading(pen, age / life.shot, () => symbols[kind === "fired" ? "shot" : "miss"](pen, place(from), place(to)));
  }
  withNewestVerdict(stage, (shot, seen, size) => {
    symbols.seen(pen, seen, size);
    if (shot.kind !== "unheard") symbols.judged(pen, place(shot.judged), size, seen);
  });
}

/** @param {Stage} stage Gets the badge of the newest verdict. The strip has the older ones. */
export function drawBadge(stage) {
  withNewestVerdict(stage, ({ kind }, seen, size) => drawVerdict(stage.pen, { x: seen.x + size + 9, y: seen.y - size - 5 }, kind));
}

/** @type {(stage: Stage, draw: (shot: NetMark, seen: Point, size: number) => void) => void} */
function withNewestVerdict({ pen, place, radius, picture }, draw) {
  const shot = recent(picture, life.verdict, ...verdicts).at(-1);
  if (shot) fading(pen, shot.age / life.verdict, () => draw(shot, place(shot.to), (shot.body < 0 ? 4 : radius(shot.body)) + 3));
}

/** @type {(pen: CanvasRenderingContext2D, at: Point, kind: string) => void} */
export function drawVerdict(pen, at, kind) {
  symbols[/** @type {"counted" | "denied" | "unheard"} */ (kind)](pen, at);
}

/**
 * Draws a flag at each order's goal: hollow while it waits, then filled. The newest says how long it took.
 * @param {Stage} stage
 */
export function drawOrders({ pen, place, width, picture }) {
  const orders = recent(picture, life.ordered, "ordered", "obeyed"), newest = recent(picture, life.obeyed, "obeyed").at(-1);
  orders.forEach((order, i) => {
    const at = place(order.to);
    if (order.kind === "obeyed") {
      fading(pen, order.age / life.obeyed, () => {
        symbols.obeyed(pen, at);
        if (order !== newest) return;
        const wordsWidth = 100, fits = at.x + wordsWidth < width, beside = { x: at.x + (fits ? 15 : -4), y: at.y - 12 };
        write(pen, `took ${order.value} ms`, beside, { color: palette.good, weight: 700, align: fits ? "left" : "right", backed: true });
      });
    } else if (!orders.slice(i).some(({ kind, to }) => kind === "obeyed" && to.x === order.to.x && to.y === order.to.y)) {
      fading(pen, order.age / life.ordered, () => symbols.ordered(pen, at));
    }
  });
}

/**
 * Draws the newest marks of range: the radius of the viewer's snapshots, and a veil over each stale entity.
 * @param {Stage} stage
 */
export function drawRange({ pen, spot, radius, zoom, picture }) {
  const marks = recent(picture, life.range, "inRange", "stale"), faintestMs = 500;
  const start = marks.map((mark) => mark.kind).lastIndexOf("inRange"), centre = spot(picture.viewer);
  if (start < 0) return;
  for (const { body, value } of marks.slice(start + 1)) {
    const at = spot(body);
    if (at) symbols.stale(pen, at, radius(body), Math.min(1, value / faintestMs));
  }
  if (centre && marks[start].to.x > 0) symbols.range(pen, centre, marks[start].to.x * zoom);
}

/**
 * Returns a few words on each player who is absent or has just joined, by their newest mark.
 * @param {Picture} picture
 * @returns {Map<number, {words: string, color: string, out: boolean}>} A player who is out sees nothing of the game.
 */
export function presenceIn(picture) {
  const marks = [...recent(picture, life.absent, "absent"), ...recent(picture, life.joined, "joined")].sort((a, b) => b.age - a.age);
  return new Map(marks.map(({ kind, body, value }) => [body, kind === "joined"
    ? { words: `joined after ${value} ms`, color: palette.good, out: false }
    : { words: absences[value], color: palette.alarm, out: absences[value] !== "not connected" }]));
}
