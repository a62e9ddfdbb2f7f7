// The card on which every page shows a game, and a set of them. A page needs card.css too, and must give the set a height.
//
//   const cards = new CardSet(element, redraw);            // redraw is called when a card changes size or theme
//   const card = cards.add({ name, color, differs });      // color is one CSS colour, or {light, dark}
//   const key = new Key(keyElement, { scenes, layers, onChange: redraw });   // key.js; layers is Go's scene.LayersOf(plan)
//   card.draw({ scene, frame, viewer, camera, layers: key.on, names, subjects, ghosts, corrections, netMarks, packets });
//
// scene.js says what each part of a picture is. `card.status` takes a few words for the head, and `card.foot` whatever
// the page wants below the strip, at a height that must not change. `cards.enlarge(a, b)` sets one or two cards large,
// and `cards.reveal(card)` makes sure that one is shown. Where all do not fit, tabs choose between them.

import { make } from "./dom.js";
import { darkTheme } from "./scene.js";
import { drawScreen } from "./stage.js";
import { drawStrip } from "./strip.js";

/** @typedef {{name: string, color: string | {light: string, dark: string}, differs?: string}} Heading */

/** A game is too small to follow below these sizes, in CSS pixels. A page may ask for more height with `--least-game`. */
const least = { width: 210, height: 130 };
const gap = 8;

export class Card {
  /** @param {Heading} heading */
  constructor({ name, color, differs = "" }) {
    this.colors = typeof color === "string" ? { light: color, dark: color } : color;
    this.status = make("output", { ariaLive: "off" });
    this.sizer = make("button", { type: "button", className: "game-sizer", ariaLabel: `Set ${name} large`, title: "Set large" });
    this.head = make("div", { className: "game-head" },
      make("b", { title: name }, name), make("span", { className: "game-differs", title: differs }, differs), this.status, this.sizer);
    this.canvas = make("canvas", { role: "img", ariaLabel: `The screen of ${name}` });
    /** It holds the canvas, and anything that the page lays over it. */
    this.field = make("div", { className: "game-field" }, this.canvas);
    this.strip = make("canvas", { className: "game-strip", ariaHidden: "true" });
    this.foot = make("div", { className: "game-foot" });
    this.element = make("section", { className: "game-card", ariaLabel: name }, this.head, this.field, this.strip, this.foot);
    this.tab = make("button", { type: "button" }, name);
    for (const { style } of [this.element, this.tab]) {
      style.setProperty("--light", this.colors.light);
      style.setProperty("--dark", this.colors.dark);
    }
    /** @type {import("./scene.js").Stage | undefined} How the last picture was drawn. */
    this.stage = undefined;
  }

  /** The card's colour in the present theme. */
  get color() {
    return darkTheme.matches ? this.colors.dark : this.colors.light;
  }

  /** @param {Omit<import("./scene.js").Picture, "color">} shown */
  draw(shown) {
    if (this.element.hidden || !shown.scene.bodies) return; // a game that failed to start has no scene
    const picture = { ...shown, color: this.color };
    this.stage = drawScreen(this.canvas, picture);
    drawStrip(this.strip, picture);
  }

  /**
   * Returns the place in the game that the last picture has at a pixel of the canvas.
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    if (!this.stage) return undefined;
    const { place, zoom } = this.stage, origin = place({ x: 0, y: 0 });
    return { x: (x - origin.x) / zoom, y: (y - origin.y) / zoom };
  }
}

export class CardSet {
  /**
   * @param {HTMLElement} element It is emptied.
   * @param {() => void} [redraw]
   */
  constructor(element, redraw = () => {}) {
    /** @type {Card[]} */
    this.cards = [];
    /** @type {Card[]} Those that were asked for, the latest last. */
    this.chosen = [];
    this.enlarged = false;
    this.redraw = redraw;
    this.element = element;
    this.all = make("button", { type: "button", className: "game-all", onclick: () => this.enlarge() }, "All");
    this.tabs = make("div", { className: "game-tabs", role: "group", ariaLabel: "Cards to show", hidden: true }, this.all);
    this.grid = make("div", { className: "game-grid" });
    element.classList.add("game-cards");
    element.replaceChildren(this.tabs, this.grid);
    new ResizeObserver(() => this.arrange()).observe(element);
    darkTheme.addEventListener("change", redraw);
  }

  /** @param {Heading} heading */
  add(heading) {
    const card = new Card(heading);
    card.sizer.onclick = () => (this.enlarged ? this.enlarge(...this.chosen.filter((c) => c !== card)) : this.enlarge(card));
    card.tab.onclick = () => this.toggle(card);
    this.cards.push(card);
    this.grid.append(card.element);
    this.tabs.append(card.tab);
    this.arrangeSoon();
    return card;
  }

  /** Removes every card. */
  clear() {
    for (const card of this.cards) {
      card.element.remove();
      card.tab.remove();
    }
    this.cards = [];
    this.chosen = [];
    this.enlarged = false;
  }

  /**
   * Shows just one or two cards, or all of them if none is given.
   * @param {Card[]} cards
   */
  enlarge(...cards) {
    this.chosen = cards.slice(-2);
    this.enlarged = cards.length > 0;
    this.arrange();
  }

  /** @param {Card} card */
  reveal(card) {
    if (this.enlarged && !card.element.hidden) return;
    this.chosen = [...this.chosen.filter((c) => c !== card), card].slice(-2);
    this.arrange();
  }

  /** @param {Card} card */
  toggle(card) {
    const others = this.chosen.filter((c) => c !== card);
    if (this.enlarged && !card.element.hidden && others.length > 0) this.enlarge(...others);
    else this.reveal(card);
  }

  /** Waits until the page has added its other cards, and filled their feet. */
  arrangeSoon() {
    queueMicrotask(() => this.arrange());
  }

  /** Chooses the cards to show and their columns. It depends on the set's size alone, so play never moves a card. */
  arrange() {
    const { cards, element } = this, { clientWidth: width, clientHeight: height } = element;
    const sample = cards.find((card) => !card.element.hidden);
    if (!sample || width === 0) return;
    const borders = sample.element.offsetHeight - sample.element.clientHeight;
    const trim = borders + sample.head.offsetHeight + sample.strip.offsetHeight + sample.foot.offsetHeight;
    const leastHeight = parseFloat(getComputedStyle(element).getPropertyValue("--least-game")) || least.height;
    const gridOf = (/** @type {number} */ count, /** @type {number} */ down) => bestGrid(count, width, down, trim, leastHeight);
    const allFit = cards.length === 1 || gridOf(cards.length, height).room >= 1;
    this.tabs.hidden = allFit && !this.enlarged;
    this.all.hidden = !allFit;

    let shown = cards;
    const below = this.grid.clientHeight;
    if (!this.tabs.hidden) {
      const count = gridOf(2, below).room >= 1 ? 2 : 1;
      const spare = this.enlarged ? [] : cards.filter((card) => !this.chosen.includes(card)).reverse();
      shown = [...spare, ...this.chosen].slice(-count);
      if (!this.enlarged) this.chosen = [...shown.filter((card) => !this.chosen.includes(card)).reverse(), ...this.chosen].slice(-2);
    }
    for (const card of cards) {
      card.element.hidden = !shown.includes(card);
      card.tab.ariaPressed = String(shown.includes(card));
      card.sizer.ariaPressed = String(this.enlarged);
      card.sizer.hidden = cards.length === 1 || (!this.enlarged && shown.length === 1);
    }
    this.grid.style.setProperty("--columns", String(gridOf(shown.length, below).columns));
    this.redraw();
  }
}

/**
 * Returns the columns that give some cards their largest games. A room of 1 is the least that will do.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @param {number} trim The height of a card without its game.
 * @param {number} leastHeight Of a game.
 */
function bestGrid(count, width, height, trim, leastHeight) {
  let best = { columns: 1, room: -Infinity };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const across = (width + gap) / columns - gap, down = (height + gap) / rows - gap - trim;
    const room = Math.min(across / least.width, down / Math.max(leastHeight, trim));
    if (room > best.room) best = { columns, room };
  }
  return best;
}
