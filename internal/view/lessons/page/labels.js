// Puts into a few words what a picture of a film shows, so that it can be read without the key. Each follows from the footage.

import { palette, position } from "../../web/assets/scene.js";
import { distance, midway } from "./trail.js";
import { hides } from "./wall.js";

/**
 * @typedef {import("../../web/assets/scene.js").Point} Point
 * @typedef {import("../../web/assets/scene.js").Label} Label
 * @typedef {Omit<import("../../web/assets/scene.js").Picture, "color">} Picture
 */

/** @type {(picture: Picture, body: number, text: string) => Label[]} Names a ring that has come out from under its avatar. */
export function ringLabel({ scene, frame, ghosts }, body, text) {
  const ring = ghosts?.find((ghost) => ghost.body === body), drawn = position(scene, frame, body), { radius } = scene.bodies[body];
  return ring && drawn && distance(ring, drawn) > radius / 2 ? [{ text, at: ring, radius, color: palette.ink }] : [];
}

/** @type {(places: Point[], frame: number) => boolean} Whether a body stands until a frame, and moves in the two that follow. */
function startsAt(places, frame) {
  const moves = places.slice(1, frame + 3).map((to, i) => distance(places[i], to) > 0);
  return frame > 0 && moves.indexOf(true) === frame && moves[frame + 1] === true;
}

/** @type {(picture: Picture, body: number, trail: import("./trail.js").Trail) => Label[]} Names what the avatar does not cover. */
export function trailLabel({ scene }, body, { places, jumps }) {
  const clear = (/** @type {Point} */ at) => distance(at, places[places.length - 1]) > 1.5 * scene.bodies[body].radius;
  if (jumps.length === 0) {
    const seen = places.filter(clear);
    return seen.length > 0 ? [{ text: "steady", at: seen[seen.length >> 1], radius: 0, color: palette.good }] : [];
  }
  const text = (/** @type {Point} */ from) => startsAt(places, places.indexOf(from)) ? "starts with a jump" : "jump";
  return jumps.map(([from, to]) => ({ text: text(from), at: midway(from, to), radius: distance(from, to) / 2, color: palette.amber }))
    .filter(({ at }) => clear(at)).slice(0, 1);
}

/** @type {(picture: Picture, other: number, wall: import("./wall.js").Wall) => Label[]} Says whether the viewer sees another player. */
export function sightLabel({ scene, frame, viewer, names = [] }, other, wall) {
  const eye = position(scene, frame, viewer), target = position(scene, frame, other);
  if (!eye || !target) return [];
  const about = { at: eye, radius: scene.bodies[viewer].radius };
  if (hides(wall, eye, target)) return [{ ...about, text: "sees nobody", color: palette.alarm }];
  return [{ ...about, text: `sees the ${names[other]}`, color: palette.good }];
}
