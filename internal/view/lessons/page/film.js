// Plays a lesson's screens on the shared cards, with the report's own unpacking.

import { markKindsIn, unpack } from "../../player/modules/playback.js";
import { CardSet } from "../../web/assets/card.js";
import { find, make } from "../../web/assets/dom.js";
import { packetsAt } from "../../web/assets/flights.js";
import { Key } from "../../web/assets/key.js";
import { enclose, palette, position, stride, unpackLook } from "../../web/assets/scene.js";
import { symbols } from "../../web/assets/symbols.js";
import { pathEntry } from "./corrections.js";
import { pictureOf } from "./picture.js";
import { trailEntries } from "./trail.js";
import { wallEntries } from "./wall.js";

/**
 * @typedef {{text: string, share: number}} Gauge
 * @typedef {import("../../player/modules/playback.js").Pane & {viewer: number, packed: string, gauge?: Gauge}} Footage
 * @typedef {object} Film The Go type playback says what each field means.
 * @property {Footage[]} screens
 * @property {number} seconds
 * @property {{player: number, name: string}[]} subjects
 * @property {boolean} wholeField
 * @property {import("../../web/assets/key.js").Layers} layers
 * @property {string} [ring]
 * @property {number} still
 * @property {number} jump
 * @property {boolean} keepsCorrections
 * @property {import("./wall.js").Wall} [wall]
 */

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
 * Returns the key's entries for what only a lesson draws or explains.
 * @param {Film} film
 * @returns {import("../../web/assets/key.js").Entry[]}
 */
function ownEntries({ screens: [{ scene }], jump, wall, keepsCorrections }) {
  const drawSpecks = (/** @type {CanvasRenderingContext2D} */ pen) => {
    for (const [x, y] of [[-7, 3], [-1, -4], [2, 5], [8, -1]]) symbols.body(pen, { x, y }, 1.5, unpackLook(0), palette.grey);
  };
  const sample = { label: "a sample of the units", draw: drawSpecks };
  return [
    ...(keepsCorrections ? [pathEntry] : []), ...(jump ? trailEntries : []), ...(wall ? wallEntries : []),
    ...(scene.omitted > 0 ? [sample] : []),
  ];
}

/** @param {Gauge} gauge */
function gaugeOf({ text, share }) {
  const element = make("div", { className: "gauge" }, text);
  element.style.setProperty("--share", String(share));
  return element;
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

  const controls = find(".controls", HTMLElement, root), [button] = controls.getElementsByTagName("button");
  const [scrub] = controls.getElementsByTagName("input"), [speed] = controls.getElementsByTagName("select");
  const [clock] = controls.getElementsByTagName("output");
  const set = new CardSet(find(".screens", HTMLElement, root), () => animate()); // also called when its lesson is shown again
  const cards = screens.map((screen) => set.add(screen));
  screens.forEach(({ gauge }, i) => gauge && cards[i].foot.append(gaugeOf(gauge)));
  const key = new Key(find(".key", HTMLElement, root), {
    scenes: screens.map(({ scene }) => withUsedCaptions(scene, tracks)), layers: film.layers, onChange: fitStrips,
    viewer: viewerLabel(film), truth: film.ring, marks: markKindsIn(tracks), extra: ownEntries(film),
  });
  const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let time = moves ? 0 : film.still, playing = false, request = 0;

  /** Gives the games the room of strips that would be empty. */
  function fitStrips() {
    for (const { strip } of cards) strip.hidden = !["shots", "rollbacks", "packets"].some((layer) => key.on.has(layer));
    set.arrange();
  }

  function draw() {
    screens.forEach((screen, i) => {
      const picture = pictureOf(film, screen, tracks[i], time, { camera, layers: key.on, names, subjects });
      cards[i].draw({ ...picture, packets: packetsAt(tracks[i], time) });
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
  fitStrips();
  play(moves);
}
