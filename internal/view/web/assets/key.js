// The key of a set of cards: what each symbol means, and a menu of layers.

import { make } from "./dom.js";
import { verdicts } from "./marks.js";
import { darkTheme, palette, prepare, unpackLook } from "./scene.js";
import { symbols } from "./symbols.js";

/**
 * @typedef {{offered: string[], on: string[]}} Layers As the Go type scene.Layers.
 * @typedef {{label: string, draw?: (pen: CanvasRenderingContext2D) => void}} Entry It draws around 0,0, within 30 by 22 pixels.
 *   One that explains a word draws nothing.
 * @typedef {object} KeyOptions
 * @property {import("./scene.js").Scene[]} scenes Of the cards.
 * @property {Layers} layers
 * @property {() => void} [onChange]
 * @property {string} [viewer] What to call the player whose screen it is.
 * @property {string} [truth] What to call the dashed rings, if they are not the true positions.
 * @property {Set<string>} [marks] The kinds of mark that a film has. Without it, any may come.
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
    // A layer with nothing on film is not offered.
    const listed = (/** @type {string[]} */ ...layers) => entriesOf(options, new Set(layers)).length;
    const offered = options.layers.offered.filter((layer) => this.on.has(layer) || listed(layer) > listed());
    const boxes = Object.entries(titles).filter(([layer]) => offered.includes(layer)).map(([layer, title]) => {
      const box = make("input", { type: "checkbox", value: layer, checked: this.on.has(layer) });
      box.addEventListener("change", () => this.turn(layer, box.checked));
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
    for (const { label, draw } of entriesOf(this.options, this.on)) {
      const canvas = make("canvas", { ariaHidden: "true", hidden: !draw });
      this.menu.before(make("span", {}, canvas, label));
      const { pen } = prepare(canvas, 30, 22); // a key in a hidden part of the page has no size yet
      pen.translate(15, 11);
      draw?.(pen);
    }
  }
}

/**
 * Returns an entry for each symbol that the cards can show with some layers on.
 * @param {KeyOptions} options
 * @param {Set<string>} on
 * @returns {Entry[]}
 */
function entriesOf({ scenes, viewer = "this player", truth = "true position", marks, packets, extra = [] }, on) {
  const centre = { x: 0, y: 0 }, left = { x: -13, y: 0 }, right = { x: 13, y: 0 };
  const scene = scenes.find(({ plane }) => !plane) ?? scenes[0], captions = scene?.captions ?? { player: 0 };
  const player = unpackLook(captions.player), flashes = !scene?.shoots || on.has("shots");
  const figure = (/** @type {CanvasRenderingContext2D} */ pen, at = centre) => symbols.body(pen, at, 6, player, palette.grey);
  const comes = (/** @type {string[]} */ ...kinds) => !marks || kinds.some((kind) => marks.has(kind));
  const armies = scenes.some(({ bodies, players }) => bodies?.slice(players).some(({ owner }) => owner >= 0));

  /** @type {Record<string, [string | false | undefined, Entry["draw"]][]>} A row without a label is left out. */
  const rows = {
    always: [
      [viewer, (pen) => {
        symbols.halo(pen, centre, 6, palette.ink);
        symbols.body(pen, centre, 6, player, palette.ink);
      }],
      [scenes.some(({ bodies }) => bodies?.length > 1) && "others", figure],
      [armies && viewer && "own units, in the card's colour", (pen) => {
        for (const at of [{ x: -7, y: 3 }, { x: 0, y: -4 }, { x: 7, y: 3 }]) symbols.body(pen, at, 2.5, player, palette.ink);
      }],
      [captions.ball, (pen) => symbols.ball(pen, centre, 7)],
      [scene?.goals && "goal", (pen) => symbols.goal(pen, centre, 10, 20)],
      [captions.bar, (pen) => symbols.bar(pen, { x: 0, y: -15 }, 10, 0.6, palette.grey)],
      [captions.line, (pen) => {
        symbols.blow(pen, { x: -8, y: 0 }, 6, 0, 3.5, palette.grey);
        figure(pen, { x: -8, y: 0 });
      }],
      [captions.guard, (pen) => {
        symbols.guard(pen, centre, 6, 0);
        figure(pen);
      }],
      [flashes && captions.flash, (pen) => {
        symbols.flash(pen, centre, 6);
        figure(pen);
      }],
    ],
    truth: [[truth, (pen) => symbols.ghost(pen, centre, 6, null, true)]],
    corrections: [["correction", (pen) => symbols.correction(pen, left, right)]],
    shots: [
      [comes("fired") && "shot", (pen) => symbols.shot(pen, left, right)],
      [comes("missed") && "miss", (pen) => symbols.miss(pen, left, right)],
      [comes(...verdicts) && "target as seen", (pen) => symbols.seen(pen, centre, 7)],
      [comes("counted", "denied") && "as judged", (pen) => symbols.judged(pen, centre, 7, centre)],
      [comes("counted") && "hit counted", (pen) => symbols.counted(pen, centre)],
      [comes("denied") && "denied", (pen) => symbols.denied(pen, centre)],
      [comes("unheard") && "never arrived", (pen) => symbols.unheard(pen, centre)],
    ],
    rollbacks: [[comes("rolledBack") && "rollback, taller if deeper", (pen) => {
      [3, 8, 5].forEach((ticks, i) => symbols.rollback(pen, { x: 6 * i - 6, y: 9 }, ticks));
    }]],
    orders: [
      ["order given", (pen) => symbols.ordered(pen, { x: -5, y: 9 })],
      ["order obeyed", (pen) => symbols.obeyed(pen, { x: -5, y: 9 })],
    ],
    range: [
      ["range of snapshots", (pen) => symbols.range(pen, centre, 10)],
      ["out of date", (pen) => {
        figure(pen);
        symbols.stale(pen, centre, 6, 0.5);
      }],
    ],
    packets: packets?.map(({ label, draw }) => [label, draw]) ?? [
      ["packet", (pen) => symbols.packet(pen, centre, palette.ink)],
      ["lost packet", (pen) => symbols.lost(pen, centre)],
    ],
  };
  const shown = Object.entries(rows).flatMap(([layer, entries]) => (layer === "always" || on.has(layer) ? entries : []));
  return [...shown.flatMap(([label, draw]) => (label ? [{ label, draw }] : [])), ...extra];
}
