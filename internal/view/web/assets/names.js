// Writes the players' names on a screen, clear of each other and of the avatars.

import { font, palette, subjectsOf } from "./scene.js";
import { box, fill, haloRadius, line, stroke, textSize, write } from "./symbols.js";

/**
 * @typedef {import("./scene.js").Point} Point
 * @typedef {import("./scene.js").Camera} Area A centre and a size, in pixels.
 */

/** The most players who are all named. In a crowd, only the subjects are. */
const maxNamed = 12;
const tagHeight = textSize + 6;
const longestName = 18;
/** The sides of an avatar on which its name may stand, the best first. */
const sides = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
/** How far from its avatar a subject's name may stand, in pixels. */
const distances = [2, 14, 28, 44, 64, 90, 120];
/** @type {WeakMap<CanvasRenderingContext2D, number[]>} The side on which each screen last had each player's tag. */
const lastSides = new WeakMap();

/**
 * A subject, and a player with news of their presence, always gets a tag. Anybody else is named only where there is room.
 * @param {import("./scene.js").Stage} stage
 * @param {ReturnType<typeof import("./marks.js").presenceIn>} presence
 */
export function drawNames({ pen, width, height, place, spot, radius, shows, picture }, presence) {
  const { scene, viewer, names = [] } = picture, subjects = subjectsOf(picture), players = [...Array(scene.players).keys()];
  const outline = (/** @type {number} */ body) => {
    const at = spot(body), size = 2 * (body === viewer ? haloRadius(radius(body)) : radius(body) + 2);
    return at && { ...at, width: size, height: size };
  };
  const screen = { x: width / 2, y: height / 2, width, height };
  const taken = [...players, ...(scene.objects ?? [])].flatMap((body) => outline(body) ?? []);
  for (const ghost of shows("truth") ? picture.ghosts ?? [] : []) {
    const size = 2 * radius(ghost.body);
    if (subjects.includes(ghost.body)) taken.push({ ...place(ghost), width: size, height: size });
  }
  const last = lastSides.get(pen) ?? [];
  lastSides.set(pen, last);
  const covered = (/** @type {Area} */ area) => taken.reduce((sum, other) => sum + overlap(area, other), 0);
  const tagged = [...subjects, viewer, ...presence.keys()].filter((player) => players.includes(player));

  for (const player of new Set([...tagged, ...(scene.players <= maxNamed ? players : [])])) {
    const avatar = outline(player), news = presence.get(player), always = tagged.includes(player);
    const mustShow = subjects.includes(player) || (player === viewer && news);
    if (!mustShow && !(avatar && overlap(avatar, screen) > 0)) continue;
    const words = news?.words ?? (avatar || picture.frame.length === 0 ? "" : "not on this screen");
    const text = [shortened(names[player] ?? ""), words].filter(Boolean).join(": ");
    if (!text || !(avatar || words)) continue;

    pen.font = font(textSize, always ? 700 : 400);
    const size = { width: pen.measureText(text).width + (always ? 12 : 2), height: always ? tagHeight : textSize };
    const around = avatar ?? { x: width / 2, y: 0, width: 0, height: 0 };
    // A tag keeps its side while that is free. One that hopped back at every chance would catch the eye more than the game.
    const order = always ? [last[player] ?? 0, ...sides.keys()] : [0];
    const choices = (always ? distances : [1])
      .flatMap((gap) => order.map((side) => ({ side, ...within(screen, beside(around, size, sides[side], gap)) })));
    const area = choices.find((choice) => covered(choice) === 0) ?? (always && choices.reduce((a, b) => (covered(b) < covered(a) ? b : a)));
    if (!area) continue;
    last[player] = area.side;
    taken.push(area);
    if (always) drawTag(pen, area, avatar, news?.color ?? (player === viewer ? picture.color : palette.muted));
    write(pen, text, area, always ? { color: news?.color ?? palette.ink, weight: 700, align: "center" } : { align: "center" });
  }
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
    Math.max(size / 2 + 1, Math.min(at, room - size / 2 - 1));
  return { ...area, x: hold(area.x, area.width, screen.width), y: hold(area.y, area.height, screen.height) };
}

/** @type {(a: Area, b: Area) => number} Returns the square pixels that two areas share, or a little more if one is inside the other. */
function overlap(a, b) {
  const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x), down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  return Math.max(0, across) * Math.max(0, down);
}
