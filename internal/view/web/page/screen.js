// One variant's card: your screen, your link and your figures.

import { make, say } from "../assets/dom.js";
import { longestLife, readMark } from "../assets/marks.js";
import { enclose, encloseBoth, faceToFace, follow, ghostsIn, position, withBalls } from "../assets/scene.js";
import { FigureRow } from "./figures.js";

/** @typedef {import("./protocol.js").View} View */

const correctionMs = 700;
const maxCorrections = 40;
/** A card says how fast its game runs once that is below this share of real time. */
const slowSpeed = 0.85;
/** The share of the way that the camera moves in a frame. Easing keeps an avatar's jerks visible. */
const easing = 0.12;

export class ScreenCard {
  /**
   * @param {import("../assets/card.js").Card} card
   * @param {import("./protocol.js").MatchInfo} matchInfo
   * @param {import("./protocol.js").Heading} heading
   */
  constructor(card, { scene, you, layers }, heading) {
    this.card = card;
    this.scene = scene;
    this.you = you;
    this.names = Array.from({ length: scene.players }, (_, player) => (player === you ? "you" : ""));
    /** The bodies that take your orders, in a game that has orders. */
    this.army = layers.offered.includes("orders") ? [...scene.bodies.keys()].filter((body) => scene.bodies[body].owner === you) : [];
    this.heading = heading;
    this.failure = make("pre", { role: "alert", hidden: true });
    this.figureRow = new FigureRow();
    card.field.append(this.failure);
    card.foot.append(this.figureRow.element);

    /** @type {View | undefined} */
    this.view = undefined;
    /** @type {import("./protocol.js").Figures | undefined} */
    this.figures = undefined;
    /** @type {{from: import("../assets/scene.js").Point, to: import("../assets/scene.js").Point, at: number}[]} */
    this.corrections = [];
    /** @type {import("../assets/marks.js").NetMark[]} Their ages are as of agedAt. */
    this.netMarks = [];
    this.agedAt = performance.now();
    /** @type {import("../assets/scene.js").Camera | undefined} */
    this.camera = undefined;
  }

  /** @param {View} view */
  update(view) {
    this.view = view;
    if (view.drawn) this.moveCamera(view.drawn);
    for (const steps of view.corrections ?? []) {
      const [x, y, toX, toY] = steps.map((n) => n * this.scene.step);
      const correction = { from: { x, y }, to: { x: toX, y: toY }, at: performance.now() };
      this.corrections = [...this.corrections.slice(1 - maxCorrections), correction];
    }
    this.ageNetMarks();
    this.netMarks.push(...(view.marks ?? []).map((row) => readMark(row, this.scene.step, 0)));
    if (!view.figures) return;
    const { headlines, speed } = (this.figures = view.figures);
    this.figureRow.show(headlines);
    say(this.failure, view.failure);
    const slowed = speed < slowSpeed ? `game at ${Math.round(100 * speed)}% speed` : "";
    const trouble = view.desync ? `desync at tick ${view.desync}` : slowed;
    say(this.card.status, trouble || this.heading.bug);
    this.card.status.classList.toggle("trouble", trouble !== "");
  }

  ageNetMarks() {
    const now = performance.now();
    for (const mark of this.netMarks) mark.age += (now - this.agedAt) / 1000;
    this.netMarks = this.netMarks.filter((mark) => mark.age < longestLife);
    this.agedAt = now;
  }

  /**
   * @param {Set<string>} layers
   * @param {boolean} whole Whether to show the whole field.
   */
  draw(layers, whole) {
    const { scene, view } = this;
    const frame = view?.drawn;
    if (!frame || !this.camera) return;
    const corrections = this.corrections.map((mark) => ({ ...mark, age: (performance.now() - mark.at) / correctionMs }));
    const near = faceToFace(scene) ? encloseBoth(scene, frame) : withBalls(scene, frame, this.camera);
    this.card.draw({
      scene, frame, viewer: this.you, names: this.names, far: this.heading.far,
      // A netcode that never rolls back leaves that part of the strip to its packets.
      layers: new Set([...layers].filter((layer) => layer !== "rollbacks" || this.heading.rollsBack)),
      camera: whole && scene.width > 0 ? enclose(scene, []) : near,
      ghosts: ghostsIn(scene, view.authority ?? []),
      corrections: corrections.filter((mark) => mark.age < 1),
      netMarks: this.netMarks,
      packets: view.packets ?? [],
    });
  }

  /** @param {number[]} frame */
  moveCamera(frame) {
    const to = this.army.length > 1 ? this.cameraOnArmy(frame) : this.cameraOnAvatar(frame), from = this.camera ?? to;
    const eased = (/** @type {keyof typeof to} */ part) => from[part] + easing * (to[part] - from[part]);
    this.camera = { x: eased("x"), y: eased("y"), width: eased("width"), height: eased("height") };
  }

  /** @param {number[]} frame */
  cameraOnArmy(frame) {
    return enclose(this.scene, this.army.flatMap((body) => position(this.scene, frame, body) ?? []));
  }

  /** @param {number[]} frame */
  cameraOnAvatar(frame) {
    const { width, height, bodies } = this.scene, avatar = position(this.scene, frame, this.you);
    const size = Math.max(24 * bodies[this.you].radius, width / 5) || 500;
    const from = this.camera ?? { x: 0, y: 0, ...avatar, width: size, height: Math.min(0.7 * size, height || size) };
    const aspect = this.card.canvas.width / Math.max(1, this.card.canvas.height);
    return { ...follow({ ...from, width: Math.max(from.width, from.height * aspect) }, avatar), width: from.width };
  }
}
