// The proxy's page: the live lab's network panel, beside the proxy's counts.

import { find, make, say } from "../assets/dom.js";
import { showControls } from "../page/controls.js";
import { showClients } from "./clients.js";
import { showCounts } from "./counts.js";

/**
 * @typedef {object} Panel The Go type proxyPanel says what each field means.
 * @property {string[]} names
 * @property {import("../page/protocol.js").Control[]} controls
 * @property {Record<string, string>} settings
 * @property {boolean} outage
 * @property {boolean} canReset
 * @property {string[] | null} notes
 * @property {Record<string, import("./counts.js").InForce>} inForce
 * @property {import("./clients.js").Client[]} clients
 * @property {number} recentSeconds
 * @property {import("./counts.js").Results} results
 */

const refreshMs = 400;
const player = find("#player", HTMLSelectElement), reset = find("#reset", HTMLButtonElement);

/**
 * The requests still to be sent, oldest first. A slider's newer value replaces its older one.
 * @type {Map<string, {route: string, body: object}>}
 */
const waiting = new Map();
let wake = () => {};
/** What the controls were last set from. Setting them again would disturb an open menu. */
let shown = "";
/** Why the proxy refused this page's last request, if it did. */
let refusal = "";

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
    refusal = (await response.json()).error ?? "";
  }
}

/**
 * Another proxy, with other players, may have taken the port.
 * @param {string[]} names
 */
function listPlayers(names) {
  const [everyone, ...listed] = player.options, chosen = player.value;
  if (JSON.stringify(listed.map((option) => option.value)) === JSON.stringify(names)) return;
  player.replaceChildren(everyone, ...names.map((name) => make("option", { value: name }, name)));
  player.value = names.includes(chosen) ? chosen : "";
}

async function refresh() {
  const chosen = player.value;
  const response = await fetch(`panel?${new URLSearchParams({ player: chosen })}`);
  if (!response.ok) throw new Error(response.statusText);
  /** @type {Panel} */
  const panel = await response.json();
  listPlayers(panel.names);
  showClients(panel.clients, panel.inForce, (route, client) => post(route, { client }, client));
  showCounts(panel.results, panel.inForce, panel.clients);
  say(find("#recent", HTMLElement), `measured over the last ${panel.recentSeconds} s`);
  say(find("#notes", HTMLElement), refusal || (panel.notes ?? []).join(" "));
  document.body.classList.toggle("outage", panel.outage);
  reset.disabled = !panel.canReset;

  const state = JSON.stringify([panel.controls, panel.settings]);
  if (state === shown || waiting.size > 0 || chosen !== player.value) return; // an old answer would pull a slider back
  shown = state;
  showControls(panel.controls, panel.settings, ({ key, value }) => {
    post("link", { player: player.value, set: { [`${key}`]: value } }, key);
  });
}

async function follow() {
  for (;;) {
    const pause = new Promise((done) => {
      wake = () => done(null);
      setTimeout(wake, refreshMs);
    });
    const lost = await sendWaiting().then(refresh).then(() => false, () => true);
    if (lost) {
      waiting.clear();
      shown = ""; // a slider may have been moved in vain
    }
    say(find("#connection", HTMLElement), lost ? "The proxy does not answer. Trying again…" : "");
    document.body.classList.toggle("offline", lost);
    await pause;
  }
}

player.addEventListener("change", () => wake());
find("#outage", HTMLElement).addEventListener("click", () => post("outage", { player: player.value }));
reset.addEventListener("click", () => post("reset", {}));
follow();
