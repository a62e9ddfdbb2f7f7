// One variant's card: the first player's screen, their link and their figures.

import { longestLife, overlayOf, readMark } from "../assets/marks.js";
import { drawScreen, enclose, encloseBoth, faceToFace, follow, font, palette, position, prepare, withBalls } from "../assets/scene.js";
import { figure } from "./charts.js";
import { find, make, say } from "./dom.js";

/** @typedef {import("./protocol.js").View} View */

const you = 0;
const markMs = 700;
/** The input delay above which a card says why it is slow. */
const slowMs = 100;
const maxMarks = 40;
/** The share of the way that the camera moves in a frame. Easing keeps an avatar's jerks visible. */
const easing = 0.12;

export class ScreenCard {
  /**
   * @param {import("../assets/scene.js").Scene} scene
   * @param {import("./protocol.js").Heading} heading
   */
  constructor(scene, heading) {
    this.scene = scene;
    this.color = heading.color;
    this.card = find("section", HTMLElement, document.importNode(find("#screen", HTMLTemplateElement).content, true));
    this.card.style.setProperty("--color", heading.color);
    this.part("b").textContent = heading.name;
    this.whySlow = heading.whySlow;
    this.part(".field canvas").after(make("p", { className: "about" }, `It ${heading.summary}.`, make("strong", { hidden: true })));
    this.part(".far").textContent = heading.far;
    say(this.part(".bug"), heading.bug);
    this.field = find(".field canvas", HTMLCanvasElement, this.card);
    this.field.ariaLabel = `Your screen under ${heading.name}, which ${heading.summary}`;
    this.wire = find(".wire canvas", HTMLCanvasElement, this.card);

    /** @type {View | undefined} */
    this.view = undefined;
    /** @type {import("./protocol.js").Figures | undefined} */
    this.figures = undefined;
    /** @type {{from: import("../assets/scene.js").Point, to: import("../assets/scene.js").Point, at: number}[]} */
    this.marks = [];
    /** @type {import("../assets/marks.js").NetMark[]} Their ages are as of agedAt. */
    this.netMarks = [];
    this.agedAt = performance.now();
    /** @type {import("../assets/scene.js").Camera | undefined} */
    this.camera = undefined;
    /** @type {import("../assets/scene.js").Camera | undefined} */
    this.drawnWith = undefined;
  }

  /** @param {string} selector */
  part(selector) {
    return find(selector, HTMLElement, this.card);
  }

  /** @param {View} view */
  update(view) {
    this.view = view;
    if (view.drawn) this.moveCamera(position(this.scene, view.drawn, you));
    for (const steps of view.corrections ?? []) {
      const [x, y, toX, toY] = steps.map((n) => n * this.scene.step);
      this.marks = [...this.marks.slice(1 - maxMarks), { from: { x, y }, to: { x: toX, y: toY }, at: performance.now() }];
    }
    this.ageNetMarks();
    this.netMarks.push(...(view.marks ?? []).map((row) => readMark(row, this.scene.step, 0)));
    if (!view.figures) return;
    const { curves, speed } = (this.figures = view.figures);
    for (const name of ["inputDelay", "ownError", "bandwidth"]) say(this.part(`[data-curve=${name}]`), figure(curves[name].recent));
    say(this.part(".pending"), `${view.pending ?? "–"}`);
    this.part("div:has(> .pending)").hidden = view.pending === null;
    this.showGameFigures(view.figures.ofGame);
    say(this.part(".in-flight"), figure(view.figures.inFlight));
    say(this.part("pre"), view.failure);
    say(this.part(".about strong"), speed < 0.85 || (curves.inputDelay.recent ?? 0) > slowMs ? this.whySlow : "");
    const slowed = speed < 0.85 ? `game at ${Math.round(100 * speed)}% speed` : "";
    say(this.part(".trouble"), view.desync ? `desync at tick ${view.desync}` : slowed);
  }

  /** @param {import("./protocol.js").Figures["ofGame"]} figures */
  showGameFigures(figures) {
    for (const { label, about, value } of figures) {
      const selector = `[data-figure="${label}"]`;
      if (!this.card.querySelector(selector)) {
        const number = make("dd", {});
        number.dataset.figure = label;
        this.part("dl").prepend(make("div", { title: about }, number, make("dt", {}, label)));
      }
      say(this.part(selector), figure(value));
    }
  }

  ageNetMarks() {
    const now = performance.now();
    for (const mark of this.netMarks) mark.age += (now - this.agedAt) / 1000;
    this.netMarks = this.netMarks.filter((mark) => mark.age < longestLife);
    this.agedAt = now;
  }

  /** @param {boolean} whole Whether to show the whole field. */
  draw(whole) {
    const { scene, view } = this;
    if (!view?.drawn || !this.camera) return;
    const ghosts = [];
    for (let body = 0; body < scene.players; body++) {
      const at = position(scene, view.authority ?? [], body);
      if (at) ghosts.push({ body, ...at });
    }
    const marks = this.marks.map((mark) => ({ ...mark, age: (performance.now() - mark.at) / markMs })).filter((mark) => mark.age < 1);
    const camera = whole && scene.width > 0 ? enclose(scene, []) : faceToFace(scene) ? encloseBoth(scene, view.drawn) : withBalls(scene, view.drawn, this.camera);
    drawScreen(this.field, { scene, frame: view.drawn, viewer: you, color: this.color, camera, ghosts, marks, overlay: overlayOf(this.netMarks), names: ["you"] });
    this.drawnWith = camera;
    this.drawWire(view);
  }

  /** @param {import("../assets/scene.js").Point | null} avatar */
  moveCamera(avatar) {
    const { width, height, bodies } = this.scene;
    const size = Math.max(24 * bodies[you].radius, width / 5) || 500;
    const from = this.camera ?? { x: 0, y: 0, ...avatar, width: size, height: Math.min(size, height || size) };
    const aspect = this.field.width / Math.max(1, this.field.height);
    const to = follow({ ...from, width: Math.max(from.width, from.height * aspect) }, avatar);
    this.camera = { ...from, x: from.x + easing * (to.x - from.x), y: from.y + easing * (to.y - from.y) };
  }

  /** @param {View} view */
  drawWire(view) {
    const { pen, width, height } = prepare(this.wire);
    const lane = (/** @type {boolean | undefined} */ up) => Math.round(height * (up ? 0.32 : 0.72));
    const dot = height / 9;
    pen.fillStyle = palette.rule;
    for (const up of [true, false]) pen.fillRect(0, lane(up) - 0.5, width, 1);
    pen.font = font(height * 0.7, 700);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const { up, lost, along } of view.packets ?? []) {
      const way = lost ? 0.05 + along / 2 : along;
      const x = dot + (width - 2 * dot) * (up ? way : 1 - way);
      pen.globalAlpha = lost ? 1 - along * along : 1;
      pen.fillStyle = lost ? palette.alarm : this.color;
      if (lost) {
        pen.fillText("×", x, lane(up));
      } else {
        pen.beginPath();
        pen.arc(x, lane(up), dot, 0, 2 * Math.PI);
        pen.fill();
      }
    }
    pen.globalAlpha = 1;
  }
}
