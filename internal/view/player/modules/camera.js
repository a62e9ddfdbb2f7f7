// Moves the panes' cameras. They depend on the time alone, so scrubbing back shows the same picture.

import { ballsIn, enclose, faceToFace, position } from "../../web/assets/scene.js";
import { pictureAt } from "./playback.js";

/** @typedef {import("../../web/assets/scene.js").Camera} Camera */

// The camera is worked out at stops, this many seconds apart.
const spacing = 0.1;
// A stop keeps its bodies in view for `reach` stops each way. The camera averages over fewer, `glide`, so it never loses them.
const reach = 7, glide = 6;

/**
 * Returns, for a time in a clip, each pane's camera. It keeps some bodies and their ghosts in view.
 * The variants' matches drift apart, so each camera has its own centre; all have one zoom, so that errors compare by eye.
 * Only a program whose bodies are of quite another size, as in metres beside pixels, has a zoom of its own.
 * @param {import("./playback.js").Pane[]} panes
 * @param {import("./playback.js").Track[]} tracks One for each pane.
 * @param {number[]} bodies
 * @returns {(time: number, shown?: (pane: number) => boolean) => Camera[]} A pane that is not shown widens no other.
 */
export function followBodies(panes, tracks, bodies) {
  const radii = panes.map(({ scene }) => scene.bodies[0].radius);
  const least = panes.map(({ scene }, i) => Math.min(scene.plane ? Infinity : scene.width / 4, 16 * radii[i]));
  const apart = (/** @type {number} */ i, /** @type {number} */ j) => radii[i] > 4 * radii[j] || radii[j] > 4 * radii[i];
  const paths = panes.map(({ scene }, i) => newPath(scene, tracks[i], bodies));
  return (time, shown = () => true) => {
    const cameras = paths.map((path) => path(time));
    return cameras.map((camera, i) => {
      const size = Math.max(...cameras.map((other, j) => (apart(i, j) || (j !== i && !shown(j)) ? 0 : Math.max(least[j], other.width))));
      return { ...camera, width: size, height: size };
    });
  };
}

/**
 * @param {import("./playback.js").Scene} scene
 * @param {import("./playback.js").Track} track
 * @param {number[]} bodies
 * @returns {(time: number) => Camera} A square, so that a turn does not change the zoom.
 */
function newPath(scene, track, bodies) {
  if (faceToFace(scene)) bodies = [0, 1];
  const pointsAt = remembered((stop) => {
    const { frame, ghosts } = pictureAt(scene, track, Math.max(0, stop * spacing));
    return [...[...bodies, ...ballsIn(scene, frame)].flatMap((body) => position(scene, frame, body) ?? []), ...ghosts.filter((ghost) => bodies.includes(ghost.body))];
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
