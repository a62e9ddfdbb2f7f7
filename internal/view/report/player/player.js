// The player of report.html and replay.html: where in the film it is, its controls and its keys.

import { drawScreen, enclose, position } from "../../web/assets/scene.js";
import { newDolly } from "./dolly.js";
import { drawLadder } from "./ladder.js";
import { marksAt, parseReel, pictureAt, unpack } from "./reel.js";
import { drawTimeline } from "./timeline.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const control = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

const reel = parseReel(element("reel").textContent ?? "");
const { clips, screens } = reel;
/** Tracks by clip, screen and viewer. */
const film = await Promise.all(clips.map((clip) => Promise.all(clip.takes.map(unpack))));
const root = element("player"), panes = [...root.querySelectorAll("figure")];

let clip = 0, time = clips[0].from, playing = false, requested = false;
/** The player whom the user chose, and the one shown, who differs in a clip without that screen. */
let wanted = clips[0].viewers[0], viewer = wanted;
/** @type {import("./reel.js").Track[]} */
let tracks = [];
/** @type {ReturnType<typeof newDolly>} */
let dolly;
/** @type {import("./reel.js").Cue | undefined} */
let cue;
/** @type {number | undefined} When the last picture was drawn, if it was playing then. */
let drawnAt;

/** @param {number} index Of the clip to show. */
function load(index) {
  clip = index;
  const viewers = reel.log ? [...reel.players.keys()] : clips[clip].viewers;
  viewer = viewers.includes(wanted) ? wanted : viewers[0];
  tracks = film[clip].map((take) => take[reel.log ? 0 : viewers.indexOf(viewer)]);
  dolly = newDolly(screens, tracks, control("view").value === "all" ? [...reel.players.keys()] : [viewer]);
  element("viewer").replaceChildren(...viewers.map((id) => new Option(reel.players[id], String(id), false, id === viewer)));
  refresh();
}

/**
 * Goes to the filmed instant nearest a time, in the present seed if several have it.
 * @param {number} to
 */
function seek(to) {
  const away = (/** @type {import("./reel.js").Clip} */ c) => Math.max(0, c.from - to, to - c.to) + (c.seed === clips[clip].seed ? 0 : 1e-9);
  go(clips.reduce((best, c, i) => (away(c) < away(clips[best]) ? i : best), clip), to);
}

/**
 * @param {number} index Of a clip.
 * @param {number} to A time, which is held to that clip.
 */
function go(index, to) {
  if (index !== clip) load(index);
  time = Math.min(Math.max(to, clips[clip].from), clips[clip].to);
  if (cue && (cue.clip !== clip || Math.abs(cue.at - time) > 3)) showCue(undefined);
  refresh();
}

/**
 * Moves by some seconds, and from the edge of a clip into the next.
 * @param {number} by
 */
function advance(by) {
  if (by === 0) return; // as on the first frame of play; it has no direction to leave a clip by
  const atEdge = by > 0 ? time >= clips[clip].to : time <= clips[clip].from, next = clip + Math.sign(by);
  if (atEdge && clips[next]) go(next, by > 0 ? -Infinity : Infinity);
  else go(clip, time + by);
}

const ended = () => clip === clips.length - 1 && time >= clips[clip].to;

/** @param {boolean} on */
function play(on) {
  if (on && ended()) go(0, 0);
  playing = on;
  drawnAt = undefined;
  element("play").textContent = on ? "Pause" : "Play";
  refresh();
}

/** @param {number} frames */
function step(frames) {
  play(false);
  advance(frames / reel.frameRates[viewer]);
}

/** @param {import("./reel.js").Cue | undefined} shown */
function showCue(shown) {
  cue = shown;
  panes.forEach((pane, i) => pane.classList.toggle("cued", i === cue?.screen));
  element("caption").hidden = !cue;
  if (element("cue")) control("cue").value = cue ? String(reel.cues.indexOf(cue)) : "";
  if (!cue) return;
  const title = Object.assign(document.createElement("b"), { textContent: cue.title });
  const where = reel.log ? "" : ` on ${reel.players[cue.viewer]}'s screen at ${cue.at.toFixed(2)} s`;
  element("caption").lastElementChild?.replaceChildren(title, where, cue.cause && ` — ${cue.cause}`);
}

/** @param {import("./reel.js").Cue | undefined} to */
function jump(to) {
  showCue(to);
  if (!to) return;
  play(false);
  if (!reel.log) wanted = to.viewer;
  load(to.clip);
  go(to.clip, to.at);
}

/** @param {string} hash Of a link, which may lead to a cue. */
function followLink(hash) {
  const to = reel.cues[Number(/^#cue-(\d+)$/.exec(hash)?.[1])];
  if (!to) return;
  jump(to);
  root.focus({ preventScroll: true });
  root.scrollIntoView();
}

function refresh() {
  if (requested) return;
  requested = true;
  requestAnimationFrame((now) => {
    const longestStep = 0.1; // so that a hidden tab does not skip ahead
    if (playing) advance(Math.min(longestStep, (now - (drawnAt ?? now)) / 1000) * Number(control("speed").value));
    if (ended()) play(false);
    draw();
    requested = false;
    drawnAt = playing ? now : undefined;
    if (playing) refresh();
  });
}

function draw() {
  const { from, to, seed } = clips[clip], within = time - from;
  const cameras = control("view").value === "world" ? screens.map(({ stage }) => enclose(stage, [])) : dolly(within);
  screens.forEach(({ stage, color, far }, i) => {
    const [screen, ladder] = panes[i].querySelectorAll("canvas"), { frame, ghosts } = pictureAt(stage, tracks[i], within);
    drawScreen(screen, { stage, frame, viewer, color, camera: cameras[i], ghosts, marks: marksAt(stage, tracks[i], within), names: reel.players });
    if (ladder) drawLadder(ladder, tracks[i].packets, within, reel.players[viewer], far);
    const drawn = position(stage, frame, viewer), truth = ghosts.find((ghost) => ghost.body === viewer);
    const places = Math.max(0, Math.floor(-Math.log10(2 * stage.step))); // no finer than positions are kept
    const error = drawn && truth && Math.hypot(drawn.x - truth.x, drawn.y - truth.y).toFixed(places);
    panes[i].getElementsByTagName("output")[0].value = error ? `${reel.log ? "ghost is off by" : "own error"} ${error}` : "";
  });
  drawTimeline(/** @type {HTMLCanvasElement} */ (element("courses")), reel, time);

  const clock = `${time.toFixed(3)} s${reel.log ? ` · tick ${Math.floor(time * reel.frameRates[0] + 1e-3)}` : ""}`;
  control("clock").value = control("scrub").ariaValueText = clock + (reel.seeds > 1 ? ` · seed ${seed}` : "");
  control("scrub").value = String(time);
  if (clips.length > 1) {
    element("clip").textContent = `Clip ${clip + 1} of ${clips.length}: ${from.toFixed(1)} to ${to.toFixed(1)} s`;
    control("fine").value = String(within / (to - from));
  }
}

/** @type {Record<string, Record<string, (value: number) => void>>} What each control does, by event and id. */
const actions = {
  click: {
    play: () => play(!playing),
    back: () => step(-1),
    forward: () => step(1),
    earlier: () => go(Math.max(0, clip - 1), -Infinity),
    later: () => go(Math.min(clips.length - 1, clip + 1), -Infinity),
    slowly: () => {
      control("speed").value = "0.25";
      go(clip, (cue?.at ?? time) - 0.4);
      play(true);
    },
  },
  input: {
    scrub: seek,
    fine: (share) => go(clip, clips[clip].from + share * (clips[clip].to - clips[clip].from)),
  },
  change: {
    view: () => load(clip),
    cue: (index) => jump(reel.cues[index]),
    viewer: (player) => {
      wanted = player;
      load(clip);
    },
  },
};
for (const [type, byID] of Object.entries(actions)) {
  for (const [id, act] of Object.entries(byID)) element(id)?.addEventListener(type, () => act(parseFloat(control(id).value)));
}

(reel.log ? document.body : root).addEventListener("keydown", (event) => {
  const frames = event.shiftKey ? reel.frameRates[viewer] : 1;
  const act = {
    " ": () => play(!playing), ArrowLeft: () => step(-frames), ArrowRight: () => step(frames),
    Home: () => go(0, 0), End: () => go(clips.length - 1, Infinity),
  }[event.key];
  const taken = event.target instanceof HTMLSelectElement || (event.target instanceof HTMLButtonElement && event.key === " ");
  if (!act || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
for (const link of document.querySelectorAll("a")) link.addEventListener("click", () => followLink(link.hash));

// Narrow screens have room for one avatar. An army is best seen from above.
if (screens[0].stage.bodies.length > 8 * reel.players.length) control("view").value = "world";
else if (screens.length === 1) control("view").value = "all";
load(0);
new ResizeObserver(refresh).observe(root);
followLink(location.hash);
