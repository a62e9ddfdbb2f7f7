// Plays a lesson's screens on the shared cards, with the report's own unpacking.

import { marksAt, overlayAt, pictureAt, unpack } from "../../player/modules/playback.js";
import { CardSet } from "../../web/assets/card.js";
import { Key } from "../../web/assets/key.js";
import { enclose, position, stride, unpackLook } from "../../web/assets/scene.js";
import { packetsAt } from "./packets.js";
import { drawTrail, trailEntry } from "./trail.js";

/**
 * @typedef {import("../../player/modules/playback.js").Pane & {differs: string, viewer: number, packed: string}} Footage
 * @typedef {object} Film The Go type playback says what each field means.
 * @property {Footage[]} screens
 * @property {number} seconds
 * @property {{player: number, name: string}[]} subjects
 * @property {boolean} wholeField
 * @property {import("../../web/assets/key.js").Layers} layers
 * @property {string} [ring]
 * @property {boolean} trail
 */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * Returns every place at which a track draws some bodies.
 * @param {import("../../web/assets/scene.js").Scene} scene
 * @param {import("../../player/modules/playback.js").Track} track
 * @param {number[]} bodies
 */
function pathsOf(scene, { frames }, bodies) {
  return frames.flatMap((row) => bodies.flatMap((body) => position(scene, row.subarray(1), body) ?? []));
}

/**
 * Returns a scene without the captions of moves that nobody makes in a film, so that the key leaves those out.
 * @param {import("../../web/assets/scene.js").Scene} scene
 * @param {import("../../player/modules/playback.js").Track[]} tracks
 */
function withUsedCaptions(scene, tracks) {
  const packedLooks = (/** @type {Int32Array} */ row) => scene.bodies.map((_, body) => row[1 + body * stride]);
  const looks = [...new Set(tracks.flatMap(({ frames }) => frames.flatMap(packedLooks)))].map(unpackLook);
  const captions = { ...scene.captions };
  if (!looks.some((look) => look.flash)) delete captions.flash;
  if (!looks.some((look) => look.guard)) delete captions.guard;
  if (!looks.some((look) => look.lineRadii)) delete captions.line;
  return { ...scene, captions };
}

/**
 * Returns what the key calls the players whose screens are shown, or "" if they are out of the picture.
 * @param {Film} film
 */
function viewerLabel({ screens, subjects }) {
  const viewers = subjects.filter(({ player }) => screens.some(({ viewer }) => viewer === player));
  return viewers.length > 1 ? "whose screen it is" : (viewers[0]?.name ?? "");
}

/**
 * Brings a lesson's playback to life. It loops, and rests while its lesson is hidden.
 * @param {HTMLElement} root
 */
export async function startFilm(root) {
  /** @type {Film} */
  const film = JSON.parse(root.getElementsByTagName("script")[0].text);
  const { screens, seconds } = film, subjects = film.subjects.map(({ player }) => player);
  const tracks = await Promise.all(screens.map(async ({ packed }) => (await unpack(packed))[0]));
  // All cards share one camera that stands still, so that a lag or a jerk is the avatar's and compares by eye.
  const paths = film.wholeField ? [] : screens.flatMap(({ scene }, i) => pathsOf(scene, tracks[i], subjects));
  const camera = enclose(screens[0].scene, paths);
  const names = Array.from({ length: screens[0].scene.players }, () => "");
  for (const { player, name } of film.subjects) names[player] = name;

  const controls = find(root, ".controls"), [button] = controls.getElementsByTagName("button");
  const [scrub] = controls.getElementsByTagName("input"), [speed] = controls.getElementsByTagName("select");
  const [clock] = controls.getElementsByTagName("output");
  const set = new CardSet(find(root, ".screens"), () => animate()); // also called when its lesson is shown again
  const cards = screens.map((screen) => set.add(screen));
  const key = new Key(find(root, ".key"), {
    scenes: screens.map(({ scene }) => withUsedCaptions(scene, tracks)), layers: film.layers, onChange: () => animate(),
    viewer: viewerLabel(film), truth: film.ring, extra: film.trail ? [trailEntry] : [],
  });
  let time = 0, playing = false, request = 0;

  function draw() {
    screens.forEach(({ scene, viewer, far }, i) => {
      const { frame, ghosts } = pictureAt(scene, tracks[i], time);
      cards[i].draw({
        scene, frame, viewer, names, subjects, camera, layers: key.on,
        ghosts: ghosts.filter(({ body }) => subjects.includes(body)), // the others' rings would hide the one that matters
        corrections: marksAt(scene, tracks[i], time), netMarks: overlayAt(scene, tracks[i], time),
        packets: packetsAt(tracks[i], time), far,
        underlay: film.trail ? (stage) => drawTrail(stage, tracks[i], subjects[0], time) : undefined,
      });
    });
    scrub.value = String(time);
    clock.value = scrub.ariaValueText = `${time.toFixed(2)} s`;
  }

  /** @param {number} [drawnAt] When the last picture was drawn. */
  function animate(drawnAt) {
    cancelAnimationFrame(request);
    if (!root.checkVisibility()) return;
    draw();
    if (!playing) return;
    request = requestAnimationFrame((now) => {
      const longestStep = 0.1; // so that a hidden tab does not skip ahead
      time = (time + Math.min(longestStep, (now - (drawnAt ?? now)) / 1000) * Number(speed.value)) % seconds;
      animate(now);
    });
  }

  /** @param {boolean} on */
  function play(on) {
    playing = on;
    button.textContent = on ? "Pause" : "Play";
    animate();
  }

  button.addEventListener("click", () => play(!playing));
  scrub.addEventListener("input", () => {
    time = scrub.valueAsNumber;
    play(false);
  });
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}
