// Puts together what one screen of a film shows at an instant, with the lessons' own marks and labels.

import { marksAt, overlayAt, pictureAt } from "../../player/modules/playback.js";
import { position } from "../../web/assets/scene.js";
import { causeLabels, drawHistory, historyAt } from "./corrections.js";
import { ringLabel, sightLabel, trailLabel } from "./labels.js";
import { drawTrail, trailAt } from "./trail.js";
import { drawWall, outlineOf } from "./wall.js";

/**
 * @param {import("./film.js").Film} film
 * @param {import("./film.js").Footage} screen
 * @param {import("../../player/modules/playback.js").Track} track
 * @param {number} time
 * @param {{camera: import("../../web/assets/scene.js").Camera, layers: Set<string>, names: string[], subjects: number[]}} view
 * @returns {import("./labels.js").Picture}
 */
export function pictureOf({ ring, jump, wall, keepsCorrections }, { scene, viewer, far }, track, time, view) {
  const { layers, subjects } = view, [watched] = subjects, other = subjects.find((player) => player !== viewer) ?? viewer;
  const { frame, ghosts } = pictureAt(scene, track, time), trail = jump && trailAt(scene, track, watched, time, jump);
  const picture = {
    ...view, scene, frame, viewer, far, corrections: marksAt(scene, track, time), netMarks: overlayAt(scene, track, time),
    ghosts: ghosts.filter(({ body }) => subjects.includes(body)), // the others' rings would hide the one that matters
  };
  const history = keepsCorrections && layers.has("corrections") && historyAt(scene, track, viewer, time);
  const sightLine = [viewer, other].flatMap((player) => position(scene, frame, player) ?? []);
  return {
    ...picture,
    labels: [
      ...(wall ? sightLabel(picture, other, wall) : []),
      ...(history ? causeLabels(history) : []),
      ...(trail ? trailLabel(picture, watched, trail) : []),
      ...(layers.has("truth") ? ringLabel(picture, watched, ring ? "your keys put you here" : "really here") : []),
    ],
    paths: [trail ? trail.places : [], history ? history.path : [], ...(wall ? [outlineOf(wall), sightLine] : [])],
    underlay(stage) {
      if (wall) drawWall(stage, wall, other);
      if (trail) drawTrail(stage, trail);
      if (history) drawHistory(stage, history);
    },
  };
}
