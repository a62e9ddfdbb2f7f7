// The player of report.html and replay.html: where in the film it is, its controls and its keys.

import { enclose } from "../../web/assets/scene.js";
import { followBodies } from "./camera.js";
import { captionOf } from "./caption.js";
import { firstView, mostTelling } from "./opening.js";
import { markKindsIn, micros, parsePlayback, rowsBy, unpack } from "./playback.js";
import { Screens } from "./screens.js";
import { drawTimeline } from "./timeline.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const control = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

const playback = parsePlayback(element("playback-data").textContent ?? "");
const { clips, panes } = playback;
/** Tracks by clip, pane and viewer. */
const film = await Promise.all(clips.map((clip) => Promise.all(clip.packed.map(unpack))));
const root = element("player");

let clip = 0, time = clips[0].from, playing = false, requested = false;
/** The player whom the user chose, and the one shown, who differs in a clip without that screen. */
let wanted = playback.opening.viewer, viewer = wanted;
/** @type {import("./playback.js").Track[]} */
let tracks = [];
/** @type {ReturnType<typeof followBodies>} */
let camerasAt;
/** @type {import("./playback.js").Bookmark | undefined} */
let bookmark;
/** @type {number | undefined} When the last picture was drawn, if it was playing then. */
let drawnAt;
const screens = new Screens(element("screens"), element("key"), playback, markKindsIn(film.flat(2)), refresh, aim);

/** @param {number} index Of the clip to show. */
function load(index) {
  clip = index;
  const viewers = playback.log ? [...playback.players.keys()] : clips[clip].viewers;
  viewer = viewers.includes(wanted) ? wanted : viewers[0];
  tracks = film[clip].map((byViewer) => byViewer[playback.log ? 0 : viewers.indexOf(viewer)]);
  element("viewer").replaceChildren(...viewers.map((id) => new Option(playback.players[id], String(id), false, id === viewer)));
  aim();
}

/** Whether the caption is about a player who waits for another's link. */
const waits = () => !bookmark && viewer === playback.opening.viewer && playback.opening.cause >= 0;

/** The players whom the caption is about. */
const subjects = () => [...new Set([viewer, ...(bookmark?.subjects ?? (waits() ? [playback.opening.cause] : []))])];

/** Points the cameras at the subjects, and says who they are. */
function aim() {
  const { on } = screens.key, all = control("view").value === "all";
  camerasAt = all ? followBodies(panes, tracks, [...playback.players.keys()], new Set()) : followBodies(panes, tracks, subjects(), on);
  element("caption").lastElementChild?.replaceChildren(...captionOf(playback, viewer, on, bookmark));
  screens.sayFigures(viewer);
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
  screens.singleOut(bookmark?.pane ?? -1);
  element("slowly").hidden = !bookmark;
  if (element("bookmark")) control("bookmark").value = bookmark ? String(playback.bookmarks.indexOf(bookmark)) : "";
  aim();
}

/** @param {import("./playback.js").Bookmark | undefined} to */
function jump(to) {
  showBookmark(to);
  if (!to) return;
  play(false);
  if (!playback.log) wanted = to.viewer;
  screens.turnOn(to.layers ?? []);
  load(to.clip);
  go(to.clip, to.at);
}

/**
 * Returns what a pane's ladder shows: the viewer's link, or the one that an event struck, or in a bookmark's pane the link that it blames.
 * @param {number} pane
 * @returns {import("./ladder.js").Link}
 */
function linkOf(pane) {
  const { from, viewers } = clips[clip], blamed = bookmark?.pane === pane && bookmark.viewer === viewer ? bookmark.blamed : undefined;
  const struck = bookmark?.viewer === viewer ? viewers.indexOf(bookmark.link ?? -1) : -1;
  if (struck >= 0) {
    return { near: `${playback.players[viewers[struck]]}'s link`, far: panes[pane].far, from, packets: film[clip][pane][struck].packets };
  }
  const near = playback.players[blamed?.near ?? viewer], far = blamed?.far ?? panes[pane].far;
  if (!blamed) return { near, far, from, packets: tracks[pane].packets };
  // A direct peer's track mixes its links, so only the blamed packets are known to be on this one.
  const track = playback.players.includes(far) ? undefined : film[clip][pane][viewers.indexOf(blamed.near)];
  return {
    near, far, from, packets: track?.packets ?? [], held: time === bookmark?.at,
    blamed: { ...blamed, first: blamed.first - from, last: blamed.last - from },
  };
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
  const cameras = control("view").value === "world" ? panes.map(({ scene }) => enclose(scene, [])) : camerasAt(within, (pane) => screens.shows(pane));
  const notes = playback.players.map((_, player) => {
    const roundTrip = playback.roundTrips?.[player];
    return roundTrip && (player === viewer || (waits() && player === playback.opening.cause)) ? `rtt ${roundTrip}` : "";
  });
  const view = { viewer, names: playback.players, notes, subjects: subjects() };
  tracks.forEach((track, i) => screens.draw(i, track, within, { ...view, camera: cameras[i] }, linkOf(i)));
  screens.saySpeeds(time);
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
    view: aim,
    bookmark: (index) => {
      jump(playback.bookmarks[index]);
      root.scrollIntoView();
    },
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
  const taken = event.target instanceof HTMLSelectElement || (event.key === " " && /** @type {Element} */ (event.target).matches("button, summary, [type=checkbox]"));
  if (!act || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
for (const link of document.querySelectorAll("a")) link.addEventListener("click", () => followLink(link.hash));

control("view").value = firstView(playback);
load(playback.opening.clip);
if (playback.opening.bookmark >= 0) jump(playback.bookmarks[playback.opening.bookmark]);
else if (!playback.log) go(clip, mostTelling(playback, clips[clip], tracks, viewer, (at) => camerasAt(at)));
followLink(location.hash);
