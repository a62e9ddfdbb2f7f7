// Chooses the view and the instant on which the player opens, so that a still picture shows what the scenario is about.

import { errorOf } from "../../web/assets/scene.js";
import { marksAt, overlayAt, pictureAt } from "./playback.js";

/** @typedef {import("./playback.js").Playback} Playback */

/**
 * Returns a value of the View menu.
 * @param {Playback} playback
 */
export function firstView({ panes, players, layers, opening }) {
  const army = panes[0].scene.bodies.length > 8 * players.length;
  if (army || panes[0].scene.goals || layers.on.includes("range")) return "world";
  const eventAmongFew = opening.bookmark >= 0 && players.length <= 4;
  return panes.length === 1 || eventAmongFew || layers.on.includes("shots") ? "all" : "near";
}

/**
 * Returns the instant of a clip at which the layers that are on have the most to show, and the panes differ most.
 * It leaves some of the clip to play.
 * @param {Playback} playback
 * @param {import("./playback.js").Clip} clip
 * @param {import("./playback.js").Track[]} tracks One for each pane.
 * @param {number} viewer
 */
export function mostTelling({ panes, layers }, { from, to }, tracks, viewer) {
  const tries = 200, first = 0.1, last = 0.8; // shares of the clip
  let best = { time: 0, score: -1 };
  for (let i = 0; i <= tries; i++) {
    const time = (to - from) * (first + ((last - first) * i) / tries);
    // After a goal, a screen that still has the old ball has no true position for it.
    if (panes.some(({ scene }, pane) => lacksTruth(scene, tracks[pane], time))) continue;
    // The root keeps one wild pane from outweighing the others.
    const sights = panes.map(({ scene }, pane) => Math.sqrt(toSee(scene, tracks[pane], time, viewer, layers.on)));
    const score = sights.reduce((a, b) => a + b) / panes.length + Math.max(...sights) - Math.min(...sights);
    if (score > best.score) best = { time, score };
  }
  return from + best.time;
}

/** @type {(scene: import("./playback.js").Scene, track: import("./playback.js").Track, time: number) => boolean} */
function lacksTruth(scene, track, time) {
  return (scene.objects ?? []).some((body) => errorOf({ scene, ...pictureAt(scene, track, time) }, body) === null);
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
  const widths = [viewer, ...(scene.objects ?? [])].map((body) => (errorOf(picture, body) ?? 0) / (2 * scene.bodies[body].radius));
  /** @type {Record<string, number>} */
  const counts = {
    truth: widths.reduce((sum, off) => sum + (off <= mostWidths ? off : 0), 0),
    corrections: Math.min(1, marksAt(scene, track, time).length),
    shots: any("counted") + 2 * any("denied"),
    rollbacks: any("rolledBack"),
    orders: any("ordered") + any("obeyed"),
    range: any("inRange") + any("stale"),
  };
  return layers.reduce((sum, layer) => sum + (counts[layer] ?? 0), 0);
}
