// Reads what package film packed, and looks up an instant in it. Times here are in seconds.

import { longestLife, markKinds, readMark } from "../../web/assets/marks.js";
import { stride } from "../../web/assets/scene.js";

/**
 * @typedef {import("../../web/assets/scene.js").Scene} Scene
 * @typedef {{name: string, color: string, differs: string, scene: Scene, far: string, packets?: boolean,
 *   figures?: Record<number, string[]>, flawed?: boolean}} Pane
 * @typedef {{seed: string, from: number, to: number, viewers: number[], packed: string[]}} Clip
 * @typedef {{pane: number, clip: number, viewer: number, at: number, title: string, cause: string, blamed?: Blamed,
 *   subjects?: number[], layers?: string[], link?: number}} Bookmark
 * @typedef {{near: number, far: string, outgoing: boolean, first: number, last: number, flight: number, lost: boolean}} Blamed
 * @typedef {{title: string, values: number[][], slowBelow?: number}} TimeChart
 * @typedef {object} Playback
 * @property {boolean} log
 * @property {number} length
 * @property {string[]} players
 * @property {Record<number, string>} [roundTrips]
 * @property {number[]} frameRates
 * @property {number} seeds
 * @property {Pane[]} panes
 * @property {Clip[]} clips
 * @property {Bookmark[]} bookmarks
 * @property {{name: string, from: number, to: number, effect?: string}[]} events
 * @property {TimeChart[]} timeCharts
 * @property {import("../../web/assets/key.js").Layers} layers
 * @property {{bookmark: number, clip: number, viewer: number, why: string, cause: number,
 *   contrast: string, inEvent?: boolean, ends?: number[]}} opening
 * @property {string} [ghost]
 * @typedef {Int32Array[]} Table Its rows. Most start with a time, in microseconds from the start of the clip.
 * @typedef {{frames: Table, ghosts: Table, truths: Table, corrections: Table, packets: Table, marks: Table}} Track
 */

/** Microseconds in a second. */
export const micros = 1e6;

/**
 * @param {string} json
 * @returns {Playback}
 */
export function parsePlayback(json) {
  const nanoseconds = ["length", "from", "to", "at"];
  return { bookmarks: [], events: [], timeCharts: [], ...JSON.parse(json, (key, value) => (nanoseconds.includes(key) ? value / 1e9 : value)) };
}

/**
 * Returns a packed clip's tracks, one for each viewer.
 * @param {string} base64
 * @returns {Promise<Track[]>}
 */
export async function unpack(base64) {
  const packed = new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]);
  const bytes = new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  let next = 0;
  const number = () => {
    let bits = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = bytes[next] >= 0x80;
      bits |= (bytes[next++] & 0x7f) << shift;
    }
    return (bits >>> 1) ^ -(bits & 1);
  };
  const table = () => {
    const width = number(), rows = number(), cells = new Int32Array(width * rows);
    for (let column = 0; column < width; column++) {
      for (let i = column, above = 0; i < cells.length; i += width) above = cells[i] = (above + number()) | 0;
    }
    return Array.from({ length: rows }, (_, row) => cells.subarray(row * width, (row + 1) * width));
  };
  const tracks = [];
  while (next < bytes.length) {
    tracks.push({ frames: table(), ghosts: table(), truths: table(), corrections: table(), packets: table(), marks: table() });
  }
  return tracks;
}

/**
 * Returns how many rows of a table have happened by a time in the clip.
 * @param {Table} table
 * @param {number} time
 */
export function rowsBy(table, time) {
  const limit = time * micros + 1.5; // times were rounded to microseconds on their way here
  let low = 0, high = table.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (table[middle][0] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Returns what a screen showed at a time in the clip, and the truth of it.
 * @param {Scene} scene
 * @param {Track} track
 * @param {number} time
 */
export function pictureAt(scene, track, time) {
  const drawn = track.frames[rowsBy(track.frames, time) - 1], truth = track.truths[rowsBy(track.truths, time) - 1];
  /** @type {import("../../web/assets/scene.js").Ghost[]} */
  const ghosts = [];
  if (drawn && truth && truth[0] >= drawn[0]) { // an older truth is of another frame
    track.ghosts.forEach(([body], i) => {
      const cell = 1 + i * stride;
      if (truth[cell]) ghosts.push({ body, x: truth[cell + 1] * scene.step, y: truth[cell + 2] * scene.step });
    });
  }
  return { frame: drawn?.subarray(1) ?? [], ghosts };
}

/**
 * Returns the netcode's marks at a time in the clip.
 * @param {Scene} scene
 * @param {Track} track
 * @param {number} time
 */
export function overlayAt({ step }, { marks }, time) {
  const rows = marks.slice(rowsBy(marks, time - longestLife), rowsBy(marks, time));
  return rows.map((row) => readMark(row.subarray(1), step, time - row[0] / micros));
}

/**
 * Returns the kinds of mark that some tracks have.
 * @param {Track[]} tracks
 */
export function markKindsIn(tracks) {
  return new Set(tracks.flatMap(({ marks }) => marks.map(([, kind]) => markKinds[kind])));
}

/**
 * Returns the corrections that have not yet faded.
 * @param {Scene} scene
 * @param {Track} track
 * @param {number} time
 * @returns {import("../../web/assets/scene.js").Mark[]}
 */
export function marksAt({ step }, { corrections }, time) {
  const fade = 0.5;
  return corrections.slice(rowsBy(corrections, time - fade), rowsBy(corrections, time)).map(([at, x0, y0, x1, y1]) => ({
    from: { x: x0 * step, y: y0 * step }, to: { x: x1 * step, y: y1 * step }, age: (time - at / micros) / fade,
  }));
}
