// Plays a lesson's screens side by side, with the report's own unpacking, camera and drawing.

import { followBodies } from "../../player/modules/camera.js";
import { marksAt, overlayAt, pictureAt, unpack } from "../../player/modules/playback.js";
import { darkTheme, drawScreen, enclose } from "../../web/assets/scene.js";

/**
 * @typedef {import("../../player/modules/playback.js").Pane & {viewer: number, players: string[], packed: string}} Footage
 * @typedef {{screens: Footage[], follow?: number[], seconds: number}} Film
 */

/**
 * Brings a lesson's playback to life. It loops, and rests while its lesson is hidden.
 * @param {HTMLElement} root
 */
export async function startFilm(root) {
  /** @type {Film} */
  const { screens, follow, seconds } = JSON.parse(root.getElementsByTagName("script")[0].text);
  const tracks = await Promise.all(screens.map(async ({ packed }) => (await unpack(packed))[0]));
  const camerasAt = follow ? followBodies(screens, tracks, follow) : () => screens.map(({ scene }) => enclose(scene, []));
  const canvases = root.getElementsByTagName("canvas"), [button] = root.getElementsByTagName("button");
  const [scrub] = root.getElementsByTagName("input"), [speed] = root.getElementsByTagName("select"), [clock] = root.getElementsByTagName("output");
  let time = 0, playing = false, request = 0;

  function draw() {
    const cameras = camerasAt(time);
    screens.forEach(({ scene, color, viewer, players }, i) => drawScreen(canvases[i], {
      ...pictureAt(scene, tracks[i], time), scene, viewer, color, camera: cameras[i], marks: marksAt(scene, tracks[i], time), names: players,
      overlay: overlayAt(scene, tracks[i], time),
    }));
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
  new ResizeObserver(() => animate()).observe(root); // also when its lesson is shown again
  darkTheme.addEventListener("change", () => animate());
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}
