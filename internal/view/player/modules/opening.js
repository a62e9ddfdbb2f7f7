// Chooses the view and the instant on which the player opens, so that a still picture shows what the scenario is about.

import { verdicts } from "../../web/assets/marks.js";
import { errorOf, position } from "../../web/assets/scene.js";
import { marksAt, overlayAt, pictureAt } from "./playback.js";

/** @typedef {import("./playback.js").Playback} Playback */

/**
 * Returns a value of the View menu.
 * @param {Playback} playback
 */
export function firstView({ panes, players, layers, opening }) {
  const army = panes[0].scene.bodies.length > 8 * players.length && !layers.on.includes("orders");
  if (army || panes[0].scene.goals || layers.on.includes("range")) return "world";
  const eventAmongFew = opening.bookmark >= 0 && players.length <= 4;
  return panes.length === 1 || eventAmongFew ? "all" : "near";
}

/**
 * Returns the instant of a clip at which the layers that are on have the most to show, and the panes differ most.
 * It prefers one that the cameras show from near. It leaves some of the clip to play.
 * @param {Playback} playback
 * @param {import("./playback.js").Clip} clip
 * @param {import("./playback.js").Track[]} tracks One for each pane.
 * @param {number} viewer
 * @param {(time: number) => import("../../web/assets/scene.js").Camera[]} camerasAt
 */
export function mostTelling({ panes, layers }, { from, to }, tracks, viewer, camerasAt) {
  const tries = 200, first = 0.1, last = 0.8; // shares of the clip
  let best = { time: 0, score: -1 };
  for (let i = 0; i <= tries; i++) {
    const time = (to - from) * (first + ((last - first) * i) / tries);
    // After a goal, a screen that still has the old ball has no true position for it.
    if (panes.some(({ scene }, pane) => lacksTruth(scene, tracks[pane], time))) continue;
    // The root keeps one wild pane from outweighing the others.
    const sights = panes.map(({ scene }, pane) => Math.sqrt(toSee(scene, tracks[pane], time, viewer, layers.on)));
    const across = camerasAt(time).reduce((sum, { width }) => sum + width, 0);
    const score = (sights.reduce((a, b) => a + b) / panes.length + (Math.max(...sights) - Math.min(...sights)) / 4) / across ** 0.25;
    if (score > best.score) best = { time, score };
  }
  return from + best.time;
}

/** @type {(scene: import("./playback.js").Scene, track: import("./playback.js").Track, time: number) => boolean} */
function lacksTruth(scene, track, time) {
  return (scene.objects ?? []).some((body) => errorOf({ scene, ...pictureAt(scene, track, time) }, body) === null);
}

/**
 * Reports whether marks at a place would be clear of all players but some.
 * @param {Pick<import("../../web/assets/scene.js").Picture, "scene" | "frame">} picture
 * @param {import("../../web/assets/scene.js").Point} place
 * @param {number[]} but
 */
function isClear({ scene, frame }, place, but) {
  const leastRadii = 5;
  return scene.bodies.slice(0, scene.players).every(({ radius }, body) => {
    const at = position(scene, frame, body);
    return !at || but.includes(body) || Math.hypot(at.x - place.x, at.y - place.y) > leastRadii * radius;
  });
}

/**
 * Counts the things to see on a screen. An avatar or ball that is off by its own width counts as one.
 * @param {import("./playback.js").Scene} scene
 * @param {import("./playback.js").Track} track
 * @param {number} time
 * @param {number} viewer
 * @param {string[]} layers Those that are on.
 */
function toSee(scene, track, time, viewer, layers) {
  const freshSeconds = 0.4, mostWidths = 4; // an avatar that is further off has been put back to its start
  const picture = { scene, ...pictureAt(scene, track, time) }, marks = overlayAt(scene, track, time).filter(({ age }) => age < freshSeconds);
  const any = (/** @type {string} */ kind) => Number(marks.some((mark) => mark.kind === kind));
  const shot = marks.filter(({ kind }) => verdicts.includes(kind)).at(-1), own = position(scene, picture.frame, viewer);
  const widths = [viewer, ...(scene.objects ?? [])].map((body) => (errorOf(picture, body) ?? 0) / (2 * scene.bodies[body].radius));
  const jumps = marksAt(scene, track, time).map(({ from, to, age }) =>
    ((1 - age) * Math.hypot(to.x - from.x, to.y - from.y)) / (2 * scene.bodies[viewer].radius));
  /** @type {Record<string, number>} */
  const counts = {
    truth: widths.reduce((sum, off) => sum + (off <= mostWidths ? off : 0), 0) * (own && isClear(picture, own, [viewer]) ? 1 : 0.5),
    corrections: Math.min(1, Math.max(0, ...jumps)),
    shots: shot && isClear(picture, shot.to, [shot.body]) ? (shot.kind === "denied" ? 6 : 2) * (1 + 3 * any("fired")) : 0,
    rollbacks: any("rolledBack"),
    orders: any("ordered") / 4 + any("obeyed"),
    range: any("inRange") + any("stale"),
  };
  return layers.reduce((sum, layer) => sum + (counts[layer] ?? 0), 0);
}
