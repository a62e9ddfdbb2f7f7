// Words the caption: what the cards show, and on the opening screen how they differ.

import { make } from "../../web/assets/dom.js";

/** What the cards show of a player, by the first of these layers that is on. */
const sights = {
  shots: "shots and which of them counted", orders: "army and orders", range: "view of the world", truth: "avatar and its true position",
};

/**
 * @param {import("./playback.js").Playback} playback
 * @param {number} viewer
 * @param {Set<string>} layers Those that are on.
 * @param {import("./playback.js").Bookmark} [bookmark]
 * @returns {(string | Node)[]}
 */
export function captionOf({ log, opening, players, panes, bookmarks }, viewer, layers, bookmark) {
  const name = players[viewer], screen = `${name}'s screen`, opens = viewer === opening.viewer;
  const contrast = opening.contrast ? `; ${opening.inEvent ? "in the event" : "over the run"}, ${name}'s ${opening.contrast}` : "";
  if (bookmark) {
    const elsewhere = !log && viewer !== bookmark.viewer;
    const where = log ? "" : `${elsewhere ? `, seen by ${players[bookmark.viewer]}` : `, on ${screen}`} at ${bookmark.at.toFixed(2)} s`;
    const ending = opens && bookmark === bookmarks[opening.bookmark] ? `${contrast}.` : "";
    return [elsewhere ? `This is ${screen}. ` : "", make("b", {}, bookmark.title), where, bookmark.cause && ` — ${bookmark.cause}`, ending];
  }
  if (log) return ["The game as the log has it, tick by tick."];
  const [layer, sight] = Object.entries(sights).find(([layer]) => layers.has(layer)) ?? [], { goals, captions } = panes[0].scene;
  const shown = layer === "truth" && goals ? `the ${captions.ball ?? "object"} and its true position` : sight && `their ${sight}`;
  return [`This is ${screen}${opens && opening.why ? ` (${opening.why})` : ""}${shown ? `, with ${shown}` : ""}${opens ? contrast : ""}.`];
}
