// Writes the players' names and a page's labels on a screen, clear of each other and of the avatars and their marks.

import { font, maxCorrections, palette, stride, subjectsOf, unpackLook } from "./scene.js";
import { box, fill, haloRadius, line, stroke, textSize, write } from "./symbols.js";

/**
 * @typedef {import("./scene.js").Point} Point
 * @typedef {import("./scene.js").Stage} Stage
 * @typedef {import("./scene.js").Camera} Area A centre and a size, in pixels.
 */

/** The most players who are all named. In a crowd, only the subjects are. */
const maxNamed = 12;
const tagHeight = textSize + 6;
const longestName = 18;
/** The sides of an avatar on which its name may stand, the best first. */
const sides = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
/** The indexes of a label's sides. It leaves those above to the names, so that neither is taken for the other's. */
const labelSides = [1, 2, 3, 6, 7];
/** How far from its avatar a tag may stand, in pixels. */
const distances = [2, 14, 28, 44, 64, 90, 120];
/** The pixels that a tag leaves free at the screen's edge. */
const edgeMargin = 6;
/** How far below its body a bar ends, in pixels. */
const barDepth = 8;
/** The corner in which the floor has its scale, in pixels. */
const scaleSize = { width: 140, height: 20 };
/** @type {WeakMap<CanvasRenderingContext2D, Map<number | string, number>>} The side on which each screen last had each tag. */
const lastSides = new WeakMap();

/**
 * A subject, and a player with news of their presence, always gets a tag. Anybody else is named only where there is room.
 * @param {Stage} stage
 * @param {ReturnType<typeof import("./marks.js").presenceIn>} presence
 */
export function drawNames(stage, presence) {
  const { pen, width, height, zoom, place, picture } = stage, { scene, viewer, names = [], notes = [], labels = [] } = picture;
  const subjects = subjectsOf(picture), players = [...Array(scene.players).keys()];
  const screen = { x: width / 2, y: height / 2, width, height }, taken = occupied(stage);
  const covered = (/** @type {Area} */ area) => taken.reduce((sum, other) => sum + overlap(area, other), 0);
  const last = lastSides.get(pen) ?? new Map();
  lastSides.set(pen, last);

  /**
   * Draws a name, whose id is its player, or a label, whose id is its text.
   * @type {(id: number | string, text: string, about: Area | null, edge: string, color: string) => void}
   */
  function tag(id, text, about, edge, color) {
    pen.font = font(textSize, 700);
    const size = { width: pen.measureText(text).width + 12, height: tagHeight };
    const around = about ?? { x: width / 2, y: 0, width: 0, height: 0 };
    // A tag keeps its side while that is free. One that hopped back at every chance would catch the eye more than the game.
    const allowed = typeof id === "string" ? labelSides : [...sides.keys()], order = [last.get(id) ?? allowed[0], ...allowed];
    const choices = distances.flatMap((gap) => order.map((side) => ({ side, ...within(screen, beside(around, size, sides[side], gap)) })));
    const area = choices.find((choice) => covered(choice) === 0) ?? choices.reduce((a, b) => (covered(b) < covered(a) ? b : a));
    if (typeof id === "string" && covered(area) > 0) return; // a label with no room would hide a name or an avatar
    last.set(id, area.side);
    taken.push(area);
    drawTag(pen, area, about, edge);
    write(pen, text, area, { color, weight: 700, align: "center" });
  }

  /** @type {(text: string, avatar: Area) => void} */
  function nameIfRoom(text, avatar) {
    pen.font = font(textSize);
    const area = within(screen, beside(avatar, { width: pen.measureText(text).width + 2, height: textSize }, sides[0], 1));
    if (covered(area) > 0) return;
    taken.push(area);
    write(pen, text, area, { align: "center", backed: true });
  }

  const tagged = [...subjects, viewer, ...presence.keys()].filter((player) => players.includes(player));
  for (const player of new Set([...tagged, ...(scene.players <= maxNamed ? players : [])])) {
    const avatar = outline(stage, player), news = presence.get(player);
    const mustShow = subjects.includes(player) || (player === viewer && news);
    if (!mustShow && !(avatar && overlap(avatar, screen) > 0)) continue;
    const words = news?.words ?? (avatar || picture.frame.length === 0 ? "" : "not on this screen");
    const name = shortened(names[player] ?? "");
    const text = words ? [name, words].filter(Boolean).join(": ") : [name, notes[player]].filter(Boolean).join(", ");
    if (!text || !(avatar || words)) continue;
    const edge = news?.color ?? (player === viewer ? picture.color : palette.muted);
    if (tagged.includes(player)) tag(player, text, avatar, edge, news?.color ?? palette.ink);
    else if (avatar) nameIfRoom(text, avatar);
  }
  for (const { text, at, radius, color } of labels) tag(text, text, square(place(at), radius * zoom + 4), color, color);
}

/** @type {(centre: Point, radius: number) => Area} */
const square = (centre, radius) => ({ ...centre, width: 2 * radius, height: 2 * radius });

/** @type {(stage: Stage, body: number) => Area | null} */
function outline({ spot, radius, picture }, body) {
  const at = spot(body);
  return at && square(at, body === picture.viewer ? haloRadius(radius(body)) : radius(body) + 2);
}

/**
 * Returns all that a tag should not cover: the avatars, their bars, their rings, the lines of their errors, and the scale.
 * @param {Stage} stage
 * @returns {Area[]}
 */
function occupied(stage) {
  const { height, place, spot, radius, shows, picture } = stage, { scene, frame } = picture;
  const taken = [{ x: scaleSize.width / 2, y: height - scaleSize.height / 2, ...scaleSize }];
  for (const body of [...Array(scene.players).keys(), ...(scene.objects ?? [])]) {
    const area = outline(stage, body), size = radius(body);
    if (!area) continue;
    taken.push(area);
    if (unpackLook(frame[body * stride]).bar === null) continue;
    taken.push({ x: area.x, y: area.y + size + barDepth / 2, width: 2 * size, height: barDepth });
  }
  for (const ghost of shows("truth") ? picture.ghosts ?? [] : []) {
    const at = place(ghost);
    taken.push(square(at, radius(ghost.body) + 3), ...along([at, spot(ghost.body) ?? at]));
  }
  const corrections = shows("corrections") ? (picture.corrections ?? []).slice(-maxCorrections) : [];
  const paths = [...corrections.map(({ from, to }) => [from, to]), ...(picture.paths ?? [])];
  return [...taken, ...paths.flatMap((path) => along(path.map(place)))];
}

/** @type {(path: Point[]) => Area[]} Returns small squares along a line, close enough that no tag fits between them. */
function along(path) {
  const maxSquares = 100; // a line that needs more runs far off the screen
  return path.slice(1).flatMap((to, i) => {
    const from = path[i], steps = Math.min(maxSquares, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (tagHeight / 2)) || 1);
    return Array.from({ length: steps + 1 }, (_, step) =>
      square({ x: from.x + (to.x - from.x) * step / steps, y: from.y + (to.y - from.y) * step / steps }, 4));
  });
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > longestName ? `${letters.slice(0, longestName - 1).join("")}…` : name;
}

/**
 * Draws the ground of a name, tied to its avatar.
 * @type {(pen: CanvasRenderingContext2D, area: Area, avatar: Area | null, color: string) => void}
 */
function drawTag(pen, area, avatar, color) {
  if (avatar) {
    const share = Math.min(1, (avatar.width / 2 - 2) / Math.hypot(area.x - avatar.x, area.y - avatar.y));
    stroke(pen, line(area, { x: avatar.x + share * (area.x - avatar.x), y: avatar.y + share * (area.y - avatar.y) }), color, 1.5);
  }
  const tag = box(area, area.width, area.height, 5);
  fill(pen, tag, palette.paper);
  stroke(pen, tag, color, 1.5);
}

/** @type {(avatar: Area, size: {width: number, height: number}, side: number[], gap: number) => Area} */
function beside(avatar, size, [across, down], gap) {
  return {
    ...size,
    x: avatar.x + across * ((avatar.width + size.width) / 2 + gap),
    y: avatar.y + down * ((avatar.height + size.height) / 2 + gap),
  };
}

/** @type {(screen: Area, area: Area) => Area} Returns an area moved just enough to be on the screen. */
function within(screen, area) {
  const hold = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
    Math.max(size / 2 + edgeMargin, Math.min(at, room - size / 2 - edgeMargin));
  return { ...area, x: hold(area.x, area.width, screen.width), y: hold(area.y, area.height, screen.height) };
}

/** @type {(a: Area, b: Area) => number} Returns the square pixels that two areas share, or a little more if one is inside the other. */
function overlap(a, b) {
  const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x), down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  return Math.max(0, across) * Math.max(0, down);
}
