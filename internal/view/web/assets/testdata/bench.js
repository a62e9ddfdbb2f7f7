// Draws made-up moments of the built-in games for card_test.go, and notes each symbol and text that is drawn.

import { CardSet } from "../card.js";
import { Key } from "../key.js";
import { enclose, ghostsIn, position, stride } from "../scene.js";
import { symbols } from "../symbols.js";

const page = /** @type {any} */ (window);
const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const cards = new CardSet(element("cards"));
for (const name of "abcde") cards.add({ name, color: "teal", differs: "a line that says what differs" });

const used = new Set();
for (const [name, draw] of Object.entries(symbols)) {
  Object.assign(symbols, {
    [name](/** @type {any[]} */ ...args) {
      used.add(name);
      Reflect.apply(draw, null, args);
    },
  });
}

/** @type {object[]} */
let texts = [];
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y) {
  const ink = this.measureText(text), size = Number(/([\d.]+)px/.exec(this.font)?.[1]);
  texts.push({
    text, size, left: x - ink.actualBoundingBoxLeft, right: x + ink.actualBoundingBoxRight,
    top: y - ink.actualBoundingBoxAscent, bottom: y + ink.actualBoundingBoxDescent,
  });
  fillText.call(this, text, x, y);
};

/** @param {() => void} draw */
function symbolsOf(draw) {
  used.clear();
  draw();
  return [...used].sort();
}

/**
 * Draws a game's start with a mark of every kind, through a camera that is close on the first player.
 * @param {string} name Of a built-in scenario.
 * @param {{on?: string[], subjects?: number[], huddle?: boolean, score?: number[]} | null} options
 */
function show(name, options) {
  const { scene, frame, layers } = structuredClone(page.starts[name]), { on = layers.on, subjects, huddle, score } = options ?? {};
  const flashBit = 8, radius = scene.bodies[0].radius;
  if (scene.captions.flash) frame[stride] |= flashBit;
  if (score) frame.splice(-2, 2, ...score);
  for (let player = 0; huddle && player < 16; player++) {
    frame.splice(player * stride + 1, 2, ...[player % 4, player >> 2].map((n) => 2 * n * radius / scene.step));
  }
  const from = position(scene, frame, 0) ?? { x: 0, y: 0 }, to = { x: from.x + 4 * radius, y: from.y };
  const mark = (/** @type {string} */ kind, goal = to) => ({ kind, age: 0.1, value: 3, body: 1, from, to: goal, judged: from });
  const kinds = ["fired", "missed", "unheard", "counted", "denied", "rolledBack", "obeyed", "inRange", "stale"];
  const netMarks = [...kinds.map((kind) => mark(kind, { x: Math.abs(to.x), y: to.y })), mark("ordered", from)];

  const key = symbolsOf(() => new Key(element("key"), { scenes: [scene], layers: { ...layers, on } }));
  const [first] = cards.cards;
  texts = [];
  const card = symbolsOf(() => first.draw({
    scene, frame, viewer: 0, camera: enclose(scene, [from]), layers: new Set(on), subjects, netMarks,
    names: Array.from({ length: scene.players }, (_, player) => `player ${player}`),
    ghosts: ghostsIn(scene, frame), corrections: [{ from, to, age: 0 }], packets: [{ along: 0.5 }, { along: 0.5, lost: true }],
  }));
  const { spot, radius: pixels, width, height } = /** @type {import("../scene.js").Stage} */ (first.stage);
  const avatars = Array.from({ length: scene.players }, (_, player) => {
    const { x, y } = spot(player) ?? { x: NaN, y: NaN }, r = pixels(player);
    return { left: x - r, right: x + r, top: y - r, bottom: y + r };
  });
  return { card, key, texts, avatars, width, height };
}

const shown = () => cards.cards.filter((card) => !card.element.hidden).map((card) => card.element.ariaLabel).join(" ");
page.bench = { cards, show, shown };
