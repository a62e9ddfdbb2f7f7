// Moves the panes' cameras. They depend on the time alone, so scrubbing back shows the same picture.

import { life, verdicts } from "../../web/assets/marks.js";
import { ballsIn, enclose, faceToFace, position } from "../../web/assets/scene.js";
import { overlayAt, pictureAt } from "./playback.js";

/** @typedef {import("../../web/assets/scene.js").Camera} Camera */

// The camera is worked out at stops, this many seconds apart.
const spacing = 0.1;
// A stop keeps its bodies in view for `reach` stops each way. The camera averages over fewer, `glide`, so it never loses them.
const reach = 4, glide = 3;
// The shared zoom is at most this much wider than the middle pane needs, so that one wild pane does not shrink the rest.
const mostWidening = 1.3;

/**
 * Returns, for a time in a clip, each pane's camera. It keeps some bodies and their ghosts in view.
 * The variants' matches drift apart, so each camera has its own centre; they share a zoom, so that errors compare by eye.
 * Only a pane that needs far more room, or a program whose bodies are of quite another size, has a zoom of its own.
 * @param {import("./playback.js").Pane[]} panes
 * @param {import("./playback.js").Track[]} tracks One for each pane.
 * @param {number[]} bodies
 * @param {Set<string>} layers Those that are on. The marks of shots and orders are kept in view too.
 * @returns {(time: number, shown?: (pane: number) => boolean) => Camera[]} A pane that is not shown widens no other.
 */
export function followBodies(panes, tracks, bodies, layers) {
  const radii = panes.map(({ scene }) => scene.bodies[0].radius);
  const least = panes.map(({ scene }, i) => Math.min(scene.plane ? Infinity : scene.width / 4, 16 * radii[i]));
  const apart = (/** @type {number} */ i, /** @type {number} */ j) => radii[i] > 4 * radii[j] || radii[j] > 4 * radii[i];
  const paths = panes.map(({ scene }, i) => newPath(scene, tracks[i], bodies, layers));
  return (time, shown = () => true) => {
    const cameras = paths.map((path) => path(time));
    return cameras.map((camera, i) => {
      const needs = (/** @type {number} */ j) => Math.max(least[j], cameras[j].width);
      const sizes = [...cameras.keys()].filter((j) => j === i || (shown(j) && !apart(i, j))).map(needs).sort((a, b) => a - b);
      const size = Math.max(needs(i), Math.min(sizes[sizes.length - 1], mostWidening * sizes[sizes.length >> 1]));
      return { ...camera, width: size, height: size };
    });
  };
}

/**
 * @param {import("./playback.js").Scene} scene
 * @param {import("./playback.js").Track} track
 * @param {number[]} bodies
 * @param {Set<string>} layers
 * @returns {(time: number) => Camera} A square, so that a turn does not change the zoom.
 */
function newPath(scene, track, bodies, layers) {
  if (faceToFace(scene)) bodies = [0, 1];
  if (layers.has("orders")) bodies = [...scene.bodies.keys()].filter((body) => body === bodies[0] || scene.bodies[body].owner === bodies[0]);
  const pointsAt = remembered((stop) => {
    const time = Math.max(0, stop * spacing), { frame, ghosts } = pictureAt(scene, track, time);
    const drawn = [...bodies, ...ballsIn(scene, frame)].flatMap((body) => position(scene, frame, body) ?? []);
    return [...drawn, ...ghosts.filter((ghost) => bodies.includes(ghost.body)), ...markedPlaces(overlayAt(scene, track, time), layers)];
  });
  const cameraAt = remembered((stop) => enclose(scene, Array.from({ length: 2 * reach + 1 }, (_, i) => pointsAt(stop - reach + i)).flat()));
  return (time) => {
    const at = time / spacing;
    let x = 0, y = 0, size = 0;
    for (let stop = Math.ceil(at - glide); stop < at + glide; stop++) {
      const camera = cameraAt(stop), weight = (glide - Math.abs(stop - at)) / glide ** 2;
      x += camera.x * weight;
      y += camera.y * weight;
      size += Math.max(camera.width, camera.height) * weight;
    }
    return { x, y, width: size, height: size };
  };
}

/**
 * Returns where the newest shot was judged, and where fresh orders lead.
 * @param {import("../../web/assets/marks.js").NetMark[]} marks
 * @param {Set<string>} layers
 */
function markedPlaces(marks, layers) {
  const shots = marks.filter(({ kind, age }) => layers.has("shots") && verdicts.includes(kind) && age < life.verdict).slice(-1);
  const orders = marks.filter(({ kind, age }) => layers.has("orders") && ["ordered", "obeyed"].includes(kind) && age < life.obeyed);
  return [...shots, ...orders].map(({ to }) => to);
}

/**
 * @template T
 * @param {(stop: number) => T} work
 * @returns {(stop: number) => T}
 */
function remembered(work) {
  const known = new Map();
  return (stop) => {
    if (!known.has(stop)) known.set(stop, work(stop));
    return known.get(stop);
  };
}
