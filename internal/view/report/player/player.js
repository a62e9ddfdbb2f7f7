// The player of report.html and replay.html: where in the film it is, its controls and its keys.

import { drawScreen, enclose, position } from "../../web/assets/scene.js";
import { followBodies } from "./camera.js";
import { drawLadder } from "./ladder.js";
import { marksAt, micros, overlayAt, parsePlayback, pictureAt, rowsBy, unpack } from "./playback.js";
import { drawTimeline } from "./timeline.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const control = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

const playback = parsePlayback(element("playback-data").textContent ?? "");
const { clips, panes } = playback;
/** Tracks by clip, pane and viewer. */
const film = await Promise.all(clips.map((clip) => Promise.all(clip.packed.map(unpack))));
const root = element("player"), figures = [...root.querySelectorAll("figure")];

let clip = 0, time = clips[0].from, playing = false, requested = false;
/** The player whom the user chose, and the one shown, who differs in a clip without that screen. */
let wanted = clips[0].viewers[0], viewer = wanted;
/** @type {import("./playback.js").Track[]} */
let tracks = [];
/** @type {ReturnType<typeof followBodies>} */
let camerasAt;
/** @type {import("./playback.js").Bookmark | undefined} */
let bookmark;
/** @type {number | undefined} When the last picture was drawn, if it was playing then. */
let drawnAt;

/** @param {number} index Of the clip to show. */
function load(index) {
  clip = index;
  const viewers = playback.log ? [...playback.players.keys()] : clips[clip].viewers;
  viewer = viewers.includes(wanted) ? wanted : viewers[0];
  tracks = film[clip].map((byViewer) => byViewer[playback.log ? 0 : viewers.indexOf(viewer)]);
  camerasAt = followBodies(panes, tracks, control("view").value === "all" ? [...playback.players.keys()] : [viewer]);
  element("viewer").replaceChildren(...viewers.map((id) => new Option(playback.players[id], String(id), false, id === viewer)));
  refresh();
}

/**
 * Goes to the filmed instant nearest a time, in the present seed if several have it.
 * @param {number} to
 */
function seek(to) {
  const away = (/** @type {import("./playback.js").Clip} */ c) => Math.max(0, c.from - to, to - c.to) + (c.seed === clips[clip].seed ? 0 : 1e-9);
  go(clips.reduce((best, c, i) => (away(c) < away(clips[best]) ? i : best), clip), to);
}

/**
 * @param {number} index Of a clip.
 * @param {number} to A time, which is held to that clip.
 */
function go(index, to) {
  if (index !== clip) load(index);
  time = Math.min(Math.max(to, clips[clip].from), clips[clip].to);
  if (bookmark && (bookmark.clip !== clip || Math.abs(bookmark.at - time) > 3)) showBookmark(undefined);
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

/**
 * @param {number} direction 1 or -1.
 * @param {boolean} [second] Whether to go a second, in place of a frame.
 */
function step(direction, second) {
  play(false);
  const rate = playback.frameRates[viewer], drawn = tracks[0].frames, within = time - clips[clip].from;
  const next = drawn[rowsBy(drawn, within) - 1 + direction];
  if (second) advance(direction);
  else if (rate) advance(direction / rate);
  else advance(next ? next[0] / micros - within : direction); // with no such frame, to the clip's edge
}

/** @param {import("./playback.js").Bookmark | undefined} shown */
function showBookmark(shown) {
  bookmark = shown;
  figures.forEach((pane, i) => pane.classList.toggle("bookmarked", i === bookmark?.pane));
  element("caption").hidden = !bookmark;
  if (element("bookmark")) control("bookmark").value = bookmark ? String(playback.bookmarks.indexOf(bookmark)) : "";
  if (!bookmark) return;
  const title = Object.assign(document.createElement("b"), { textContent: bookmark.title });
  const where = playback.log ? "" : ` on ${playback.players[bookmark.viewer]}'s screen at ${bookmark.at.toFixed(2)} s`;
  element("caption").lastElementChild?.replaceChildren(title, where, bookmark.cause && ` — ${bookmark.cause}`);
}

/** @param {import("./playback.js").Bookmark | undefined} to */
function jump(to) {
  showBookmark(to);
  if (!to) return;
  play(false);
  if (!playback.log) wanted = to.viewer;
  load(to.clip);
  go(to.clip, to.at);
}

/** @param {string} hash Of a link, which may lead to a bookmark. */
function followLink(hash) {
  const to = playback.bookmarks[Number(/^#cue-(\d+)$/.exec(hash)?.[1])];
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
  const cameras = control("view").value === "world" ? panes.map(({ scene }) => enclose(scene, [])) : camerasAt(within);
  panes.forEach(({ scene, color, far }, i) => {
    const [screen, ladder] = figures[i].querySelectorAll("canvas"), { frame, ghosts } = pictureAt(scene, tracks[i], within);
    drawScreen(screen, { scene, frame, viewer, color, camera: cameras[i], ghosts, marks: marksAt(scene, tracks[i], within),
      overlay: overlayAt(scene, tracks[i], within), names: playback.players });
    if (ladder) drawLadder(ladder, tracks[i].packets, within, playback.players[viewer], far);
    const drawn = position(scene, frame, viewer), truth = ghosts.find((ghost) => ghost.body === viewer);
    const places = Math.max(0, Math.floor(-Math.log10(2 * scene.step))); // no finer than positions are kept
    const error = drawn && truth && Math.hypot(drawn.x - truth.x, drawn.y - truth.y).toFixed(places);
    const what = scene.plane?.hidden ? `own error in ${scene.plane.across} and ${scene.plane.down}` : "own error";
    figures[i].getElementsByTagName("output")[0].value = error ? `${playback.log ? "ghost is off by" : what} ${error}` : "";
  });
  drawTimeline(/** @type {HTMLCanvasElement} */ (element("charts-over-time")), playback, time);

  const clock = `${time.toFixed(3)} s${playback.log ? ` · tick ${Math.floor(time * playback.frameRates[0] + 1e-3)}` : ""}`;
  control("clock").value = control("scrub").ariaValueText = clock + (playback.seeds > 1 ? ` · seed ${seed}` : "");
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
      go(clip, (bookmark?.at ?? time) - 0.4);
      play(true);
    },
  },
  input: {
    scrub: seek,
    fine: (share) => go(clip, clips[clip].from + share * (clips[clip].to - clips[clip].from)),
  },
  change: {
    view: () => load(clip),
    bookmark: (index) => jump(playback.bookmarks[index]),
    viewer: (player) => {
      wanted = player;
      load(clip);
    },
  },
};
for (const [type, byID] of Object.entries(actions)) {
  for (const [id, act] of Object.entries(byID)) element(id)?.addEventListener(type, () => act(parseFloat(control(id).value)));
}

(playback.log ? document.body : root).addEventListener("keydown", (event) => {
  const act = {
    " ": () => play(!playing), ArrowLeft: () => step(-1, event.shiftKey), ArrowRight: () => step(1, event.shiftKey),
    Home: () => go(0, 0), End: () => go(clips.length - 1, Infinity),
  }[event.key];
  const taken = event.target instanceof HTMLSelectElement || (event.target instanceof HTMLButtonElement && event.key === " ");
  if (!act || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
for (const link of document.querySelectorAll("a")) link.addEventListener("click", () => followLink(link.hash));

// Narrow panes have room for one avatar. An army is best seen from above.
if (panes[0].scene.bodies.length > 8 * playback.players.length) control("view").value = "world";
else if (panes.length === 1) control("view").value = "all";
load(0);
new ResizeObserver(refresh).observe(root);
followLink(location.hash);
