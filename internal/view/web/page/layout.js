// Moves the parts that give way to the games between the main area and the settings panel.

import { find } from "../assets/dom.js";

/** play.css has the same limits. */
const phone = matchMedia("(max-width: 600px), (max-height: 500px)");
const touch = matchMedia("(any-pointer: coarse)");
const roomForSettings = matchMedia("(min-width: 1200px) and (min-height: 501px) and (orientation: landscape)");

const byId = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

/** @param {() => void} redraw */
export function arrangePage(redraw) {
  const button = byId("settings");
  button.ariaExpanded = String(roomForSettings.matches);
  button.addEventListener("click", () => (button.ariaExpanded = String(button.ariaExpanded !== "true")));

  // A tablet has room for the key between the thumbs.
  const placeKey = () => find(phone.matches ? "#key-fold" : touch.matches ? "#guide" : "main", HTMLElement).append(byId("key"));
  phone.addEventListener("change", placeKey);
  placeKey();
  byId("chart-fold").addEventListener("toggle", redraw);
}

/**
 * Puts the charts into a place that the cards leave empty, or else into their fold.
 * @param {import("../assets/card.js").CardSet} set
 */
export function placeCharts({ cards, grid }) {
  const shown = cards.filter((card) => !card.element.hidden).length;
  const spare = shown % Number(grid.style.getPropertyValue("--columns")) > 0;
  const home = spare ? grid : byId("chart-fold"), charts = byId("charts");
  if (home.lastElementChild !== charts) home.append(charts);
}
