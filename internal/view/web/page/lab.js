// The live lab's page. It draws what the lab sends, and sends it keys and settings.

import { drawChart, showLegend } from "./charts.js";
import { connect } from "./connection.js";
import { showPanel } from "./controls.js";
import { find, say } from "./dom.js";
import { nameKeys } from "./guide.js";
import { listenToKeys } from "./keyboard.js";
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
  byId("slow").toggleAttribute("hidden", !frame.slow);
  say(byId("connection"), "");
  document.body.classList.toggle("offline", false);
  document.body.classList.toggle("outage", frame.outage);
}

/** @param {import("./protocol.js").MatchInfo} matchInfo */
function showMatches(matchInfo) {
  ({ chartSeconds, steers } = matchInfo);
  document.title = `${matchInfo.title} · netlab live lab`;
  byId("title").textContent = `Live lab · ${matchInfo.title} · ${matchInfo.game}, ${matchInfo.scene.players} players`;
  nameKeys(matchInfo);
  showLegend(byId("charts"), matchInfo.variants);
  for (const screen of screens) screen.card.remove();
  screens = matchInfo.variants.map((heading) => new ScreenCard(matchInfo.scene, heading));
  if (matchInfo.aims) screens.forEach((screen) => listenToAim(screen, send));
  byId("guide").before(...screens.map((screen) => screen.card));
  const cards = screens.length + 1, columns = cards <= 3 ? cards : Math.ceil(cards / 2);
  byId("screens").style.setProperty("--columns", `${columns}`);
  byId("guide").classList.toggle("wide", cards % columns > 0);
}

function draw() {
  requestAnimationFrame(draw);
  if (stale.screens) {
    const whole = find("#whole", HTMLInputElement).checked;
    for (const screen of screens) screen.draw(whole);
  }
  if (stale.charts) {
    for (const chart of byId("charts").querySelectorAll("figure")) {
      const lines = screens.map(({ color, figures }) => ({ color, points: figures?.curves[chart.dataset.curve ?? ""].points ?? [] }));
      drawChart(find("canvas", HTMLCanvasElement, chart), lines, chartSeconds);
    }
  }
  stale.screens = stale.charts = false;
}

for (const id of ["undo", "redo", "reset", "outage", "restart", "bot"]) byId(id).addEventListener("click", () => send({ do: id }));
listenToKeys((request) => (steers || request.do !== "keys") && send(request));
listenToTouch(send);
draw();
