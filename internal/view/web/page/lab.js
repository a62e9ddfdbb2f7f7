// The live lab's page. It draws what the lab sends, and sends it keys and settings.

import { CardSet } from "../assets/card.js";
import { find, say } from "../assets/dom.js";
import { Key } from "../assets/key.js";
import { drawChart, showLegend } from "./charts.js";
import { connect } from "./connection.js";
import { showPanel } from "./controls.js";
import { nameKeys } from "./guide.js";
import { listenToKeys } from "./keyboard.js";
import { arrangePage, placeCharts } from "./layout.js";
import { listenToAim } from "./mouse.js";
import { ScreenCard } from "./screen.js";
import { listenToTouch } from "./touch.js";

const noticeMs = 8000;
const byId = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

/** @type {ScreenCard[]} */
export let screens = [];
let chartSeconds = 0;
let steers = true;
let noticeTimer = 0;
const stale = { screens: false, charts: false };
const redraw = () => (stale.screens = stale.charts = true);
const cards = new CardSet(byId("screens"), () => {
  placeCharts(cards);
  redraw();
});
/** @type {Key | undefined} */
let key;

const { send, remember } = connect(receive, (reason) => {
  say(byId("connection"), `${reason} Trying again…`);
  document.body.classList.add("offline");
});

/** @param {import("./protocol.js").Message} message */
function receive({ matchInfo, panel, notice, frame }) {
  if (matchInfo) showMatches(matchInfo);
  if (panel) {
    showPanel(panel, send);
    remember(new URLSearchParams(panel.settings));
  }
  if (notice) {
    say(byId("notice"), notice);
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => say(byId("notice"), ""), noticeMs);
  }
  frame.views.forEach((view, i) => screens[i].update(view));
  stale.screens = true;
  stale.charts ||= frame.views.some((view) => view.figures);

  const invitation = steers ? "A bot is playing. Move to take over." : "A bot is playing. This game takes no keys.";
  say(byId("driver"), frame.person ? "You drive every screen at once." : invitation);
  byId("bot").toggleAttribute("hidden", !frame.person);
  say(byId("event"), frame.event);
  byId("slow").toggleAttribute("hidden", !frame.slow);
  say(byId("connection"), "");
  document.body.classList.toggle("offline", false);
  document.body.classList.toggle("outage", frame.outage);
}

/** @param {import("./protocol.js").MatchInfo} matchInfo */
function showMatches(matchInfo) {
  ({ chartSeconds, steers } = matchInfo);
  document.title = `${matchInfo.title} · netlab live lab`;
  const cast = `${matchInfo.scene.players} players, you are ${matchInfo.yourName}`;
  byId("title").textContent = `${matchInfo.title} · ${matchInfo.game}, ${cast}`;
  nameKeys(matchInfo);
  showLegend(byId("charts"), matchInfo.variants);

  // New matches leave the reader's choice of cards and layers as it was.
  const { scene, layers, variants, aims } = matchInfo;
  const chosen = cards.chosen.map((card) => cards.cards.indexOf(card)), { enlarged } = cards;
  cards.clear();
  screens = variants.map((heading) => new ScreenCard(cards.add(heading), matchInfo, heading));
  const again = chosen.flatMap((i) => cards.cards[i] ?? []);
  if (enlarged) cards.enlarge(...again);
  else again.forEach((card) => cards.reveal(card));
  if (aims) cards.cards.forEach((card) => listenToAim(card, send));
  if (JSON.stringify(key?.options.layers) === JSON.stringify(layers)) return;
  key = new Key(byId("key"), { scenes: [scene], layers, viewer: "you", truth: "true position now", onChange: redraw });
}

function draw() {
  requestAnimationFrame(draw);
  if (stale.screens && key) {
    const whole = find("#whole", HTMLInputElement).checked;
    for (const screen of screens) screen.draw(key.on, whole);
  }
  if (stale.charts && byId("charts").checkVisibility()) {
    for (const chart of byId("charts").querySelectorAll("figure")) {
      const lines = screens.map(({ card, figures }) => ({ color: card.color, points: figures?.curves[chart.dataset.curve ?? ""] ?? [] }));
      drawChart(find("canvas", HTMLCanvasElement, chart), lines, chartSeconds);
    }
  }
  stale.screens = stale.charts = false;
}

for (const id of ["undo", "redo", "reset", "outage", "restart", "bot"]) byId(id).addEventListener("click", () => send({ do: id }));
listenToKeys((request) => (steers || request.do !== "keys") && send(request));
listenToTouch(send);
arrangePage(redraw);
draw();
