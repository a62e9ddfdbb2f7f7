// The player of report.html and replay.html: where in the film it is, its controls and its keys.

import { darkTheme, drawScreen, enclose, position } from "../../web/assets/scene.js";
import { followBodies } from "./camera.js";
import { drawLadder, stretchAround } from "./ladder.js";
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
  writeCaption();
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

// Playing stops at the end of a clip, since the next may be of an earlier time, another seed or another screen.
const ended = () => time >= clips[clip].to;

function labelPlay() {
  const next = ended() && clip < clips.length - 1 ? "Next clip" : "Play", label = playing ? "Pause" : next;
  if (element("play").textContent !== label) element("play").textContent = label; // a new text under a press would swallow the click
}

/** @param {boolean} on */
function play(on) {
  if (on && ended()) go((clip + 1) % clips.length, -Infinity);
  playing = on;
  drawnAt = undefined;
  labelPlay();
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
  writeCaption();
}

function writeCaption() {
  if (!bookmark) return;
  const title = Object.assign(document.createElement("b"), { textContent: bookmark.title });
  const elsewhere = !playback.log && viewer !== bookmark.viewer, seenBy = playback.players[bookmark.viewer];
  const showing = elsewhere ? `This is ${playback.players[viewer]}'s screen. ` : "";
  const where = playback.log ? "" : `${elsewhere ? `, seen by ${seenBy}` : ` on ${seenBy}'s screen`} at ${bookmark.at.toFixed(2)} s`;
  element("caption").lastElementChild?.replaceChildren(showing, title, where, bookmark.cause && ` — ${bookmark.cause}`);
}

/** @param {import("./playback.js").Bookmark | undefined} to */
function jump(to) {
  showBookmark(to);
  if (!to) return;
  play(false);
  if (!playback.log) wanted = to.viewer;
  choosePane(to.pane);
  load(to.clip);
  go(to.clip, to.at);
}

/** @param {number} chosen The one pane that a narrow window shows. */
function choosePane(chosen) {
  figures.forEach((pane, i) => pane.classList.toggle("chosen", i === chosen));
  if (element("pane")) control("pane").value = String(chosen);
  refresh();
}

/**
 * Draws the viewer's link, or in a bookmark's pane the link that it blames.
 * At the bookmark itself that shows the blamed packets, whenever they were sent.
 * @param {HTMLCanvasElement} canvas
 * @param {number} pane
 */
function drawLink(canvas, pane) {
  const { from, viewers } = clips[clip], blamed = bookmark?.pane === pane && bookmark.viewer === viewer ? bookmark.blamed : undefined;
  const near = playback.players[blamed?.near ?? viewer], far = blamed?.far ?? panes[pane].far;
  canvas.ariaLabel = `The packets of ${panes[pane].name} between ${near} and ${far}`;
  if (!blamed) {
    drawLadder(canvas, tracks[pane].packets, time - from, near, far);
    return;
  }
  // A direct peer's track mixes its links, so only the blamed packets are known to be on this one.
  const track = playback.players.includes(far) ? undefined : film[clip][pane][viewers.indexOf(blamed.near)];
  const inClip = { ...blamed, first: blamed.first - from, last: blamed.last - from }, { span, end } = stretchAround(inClip);
  const held = time === bookmark?.at, note = `${(from + end - span).toFixed(2)} to ${(from + end).toFixed(2)} s`;
  drawLadder(canvas, track?.packets ?? [], held ? end : time - from, near, far, held ? { blamed: inClip, span, note } : { blamed: inClip });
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
    if (playing && ended()) play(false);
    labelPlay();
    draw();
    requested = false;
    drawnAt = playing ? now : undefined;
    if (playing) refresh();
  });
}

function draw() {
  const { from, to, seed } = clips[clip], within = time - from;
  const cameras = control("view").value === "world" ? panes.map(({ scene }) => enclose(scene, [])) : camerasAt(within);
  panes.forEach(({ scene, color }, i) => {
    const [screen, ladder] = figures[i].querySelectorAll("canvas"), { frame, ghosts } = pictureAt(scene, tracks[i], within);
    drawScreen(screen, { scene, frame, viewer, color, camera: cameras[i], ghosts, marks: marksAt(scene, tracks[i], within),
      overlay: overlayAt(scene, tracks[i], within), names: playback.players });
    if (ladder) drawLink(ladder, i);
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
    element("clip").textContent = `${ended() ? "End of clip" : "Clip"} ${clip + 1} of ${clips.length}: ${from.toFixed(1)} to ${to.toFixed(1)} s`;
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
    pane: choosePane,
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
choosePane(0);
darkTheme.addEventListener("change", refresh);
new ResizeObserver(refresh).observe(root);
followLink(location.hash);
