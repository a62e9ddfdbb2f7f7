// The proxy's page: the live lab's network panel, beside the proxy's counts.

import { showControls } from "../page/controls.js";
import { find, make, say } from "../page/dom.js";
import { showCounts } from "./counts.js";

/** @typedef {{names: string[], controls: import("../page/protocol.js").Control[], outage: boolean, results: import("./counts.js").Results}} Panel */

const refreshMs = 400;
const player = find("#player", HTMLSelectElement);

/**
 * The requests still to be sent, oldest first. A slider's newer value replaces its older one.
 * @type {Map<string, {route: string, body: object}>}
 */
const waiting = new Map();
let wake = () => {};
/** What the controls were last set from. Setting them again would disturb an open menu. */
let shown = "";

/**
 * @param {string} route
 * @param {object} body
 * @param {unknown} [key]
 */
function post(route, body, key) {
  const id = JSON.stringify([route, player.value, key]);
  waiting.delete(id);
  waiting.set(id, { route, body });
  shown = "";
  wake();
}

async function sendWaiting() {
  for (const [id, { route, body }] of waiting) {
    waiting.delete(id);
    const response = await fetch(`api/${route}`, { method: "POST", body: JSON.stringify(body) });
    /** @type {{error: string, warnings?: string[]}} */
    const { error, warnings = [error] } = await response.json();
    find("#notes", HTMLElement).replaceChildren(...warnings.map((note) => make("li", {}, note)));
  }
}

async function refresh() {
  const chosen = player.value;
  const response = await fetch(`panel?${new URLSearchParams({ player: chosen })}`);
  if (!response.ok) { // another proxy, with other players, has taken the port
    player.length = 1;
    return;
  }
  /** @type {Panel} */
  const { names, controls, outage, results } = await response.json();
  if (player.length === 1) player.append(...names.map((name) => make("option", { value: name }, name)));
  showCounts(results);
  document.body.classList.toggle("outage", outage);
  const state = JSON.stringify(controls);
  if (state === shown || waiting.size > 0 || chosen !== player.value) return; // an old answer would pull a slider back
  shown = state;
  showControls(controls, {}, ({ key, value }) => post("link", { player: player.value, set: { [`${key}`]: value } }, key));
}

async function follow() {
  for (;;) {
    const pause = new Promise((done) => {
      wake = () => done(null);
      setTimeout(wake, refreshMs);
    });
    const lost = await sendWaiting().then(refresh).then(() => false, () => true);
    if (lost) waiting.clear();
    say(find("#connection", HTMLElement), lost ? "The proxy does not answer. Trying again…" : "");
    document.body.classList.toggle("offline", lost);
    await pause;
  }
}

player.addEventListener("change", () => wake());
find("#outage", HTMLElement).addEventListener("click", () => post("outage", { player: player.value }));
find("#reset", HTMLElement).addEventListener("click", () => post("reset", {}));
follow();
