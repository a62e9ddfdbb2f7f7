// The key of a set of cards: what each symbol means, and a menu of layers.

import { make } from "./card.js";
import { darkTheme, prepare } from "./scene.js";

/**
 * @typedef {{offered: string[], on: string[]}} Layers As the Go type scene.Layers.
 * @typedef {{label: string, draw: (pen: CanvasRenderingContext2D) => void}} Entry It draws around 0,0, within 30 by 22 pixels.
 * @typedef {object} KeyOptions
 * @property {import("./scene.js").Scene[]} scenes Of the cards.
 * @property {Layers} layers
 * @property {() => void} [onChange]
 * @property {string} [viewer] What to call the player whose screen it is.
 * @property {string} [truth] What to call the dashed rings, if they are not the true positions.
 * @property {Entry[]} [packets] The symbols of a page that draws packets in its own way.
 * @property {Entry[]} [extra] The page's other symbols.
 */

const titles = {
  truth: "True positions", corrections: "Corrections", shots: "Shots", rollbacks: "Rollbacks", orders: "Orders", range: "Range", packets: "Packets",
};

export class Key {
  /**
   * @param {HTMLElement} element It is emptied.
   * @param {KeyOptions} options
   */
  constructor(element, options) {
    this.element = element;
    this.options = options;
    /** The layers that are on, for each picture. */
    this.on = new Set(options.layers.on);
    const boxes = Object.entries(titles).filter(([layer]) => options.layers.offered.includes(layer)).map(([layer, title]) => {
      const box = make("input", { type: "checkbox", value: layer, checked: this.on.has(layer), onchange: () => this.turn(layer, box.checked) });
      return make("label", {}, box, title);
    });
    this.menu = make("details", { hidden: boxes.length === 0 }, make("summary", {}, "Marks"), make("div", {}, ...boxes));
    element.classList.add("game-key");
    element.replaceChildren(this.menu);
    this.list();
    darkTheme.addEventListener("change", () => this.list());
  }

  /**
   * @param {string} layer
   * @param {boolean} on
   */
  turn(layer, on) {
    if (on) this.on.add(layer);
    else this.on.delete(layer);
    for (const box of this.menu.querySelectorAll("input")) box.checked = this.on.has(box.value);
    this.list();
    this.options.onChange?.();
  }

  list() {
    if (!this.element.contains(this.menu)) return;
    for (const old of this.element.querySelectorAll(":scope > span")) old.remove();
    for (const { label, draw } of this.options.extra ?? []) {
      const canvas = make("canvas", { ariaHidden: "true" });
      this.menu.before(make("span", {}, canvas, label));
      const { pen } = prepare(canvas);
      pen.translate(15, 11);
      draw(pen);
    }
  }
}
