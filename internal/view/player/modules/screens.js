// The player's cards and their key. Below its game, each card has its errors and the ladder of its packets.

import { CardSet } from "../../web/assets/card.js";
import { make } from "../../web/assets/dom.js";
import { Key } from "../../web/assets/key.js";
import { errorOf } from "../../web/assets/scene.js";
import { drawLadder, ladderKey } from "./ladder.js";
import { marksAt, overlayAt, pictureAt } from "./playback.js";
import { timelineKey } from "./timeline.js";

export class Screens {
  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} keyElement
   * @param {import("./playback.js").Playback} playback
   * @param {Set<string>} marks The kinds that are on film.
   * @param {() => void} redraw
   * @param {() => void} layersChanged
   */
  constructor(element, keyElement, playback, marks, redraw, layersChanged) {
    const { panes, layers, ghost, bookmarks } = playback;
    this.playback = playback;
    this.set = new CardSet(element, redraw);
    this.cards = panes.map((pane) => {
      const card = this.set.add(pane), errors = make("output", { className: "errors", ariaLive: "off" });
      const ladder = make("canvas", { className: "ladder", role: "img" });
      const figures = make("div", { className: "figures", hidden: !playback.opening.contrast });
      card.foot.append(figures, make("div", { className: "link" }, errors, ladder));
      return { card, errors, ladder, figures };
    });
    const flawed = playback.opening.contrast && panes.some((pane) => pane.flawed);
    this.key = new Key(keyElement, {
      scenes: panes.map(({ scene }) => scene), layers, truth: ghost, packets: ladderKey(bookmarks.some(({ blamed }) => blamed)),
      marks, extra: [...timelineKey(playback), ...(flawed ? [{ label: "flawed: played too badly to compare" }] : [])],
      onChange: () => {
        this.fit();
        layersChanged();
      },
    });
    // A key of several lines takes its room from the games, so that the timeline stays in view.
    const measureKey = () => element.style.setProperty("--key-height", `${keyElement.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(measureKey)).observe(keyElement);
    measureKey();
    this.fit();
    for (const pane of playback.opening.ends ?? []) this.set.reveal(this.cards[pane].card);
  }

  /** Gives the games the room of whatever is turned off. */
  fit() {
    const { on } = this.key, scored = this.playback.panes.some(({ scene }) => scene.goals);
    for (const { card, ladder } of this.cards) {
      ladder.hidden = !on.has("packets");
      card.strip.hidden = !scored && !on.has("shots") && !on.has("rollbacks");
    }
    this.set.arrange();
  }

  /** @param {number} pane */
  shows(pane) {
    return !this.cards[pane].card.element.hidden;
  }

  /** @param {string[]} layers Any that the film lacks is passed over. */
  turnOn(layers) {
    for (const layer of layers) if (this.playback.layers.offered.includes(layer)) this.key.turn(layer, true);
  }

  /**
   * Says each card's speed in its head while any game runs slowly, which a still picture cannot show.
   * @param {number} time In the run.
   */
  saySpeeds(time) {
    const { timeCharts, length, seeds } = this.playback, chart = timeCharts.find(({ slowBelow }) => slowBelow);
    if (!chart?.slowBelow || seeds > 1) return; // a chart of several seeds is not of the match on film
    const speeds = chart.values.map((values) => values[Math.min(values.length - 1, Math.floor((time / length) * values.length))]);
    const slow = speeds.map((speed) => speed >= 0 && speed < (chart.slowBelow ?? 0));
    for (const [pane, { card }] of this.cards.entries()) {
      card.status.value = slow.includes(true) && speeds[pane] >= 0 ? `${Math.round(100 * speeds[pane])}% speed now` : "";
      card.status.classList.toggle("slow", slow[pane]);
      card.status.title = chart.title;
    }
  }

  /** @param {number} viewer Whose figures each card gives. */
  sayFigures(viewer) {
    this.playback.panes.forEach(({ figures, flawed }, pane) => {
      const heading = make("span", {}, flawed ? "whole run, flawed" : "whole run"), texts = figures?.[viewer] ?? [];
      this.cards[pane].figures.replaceChildren(heading, make("div", {}, ...texts.map((text) => make("b", { title: text }, text))));
    });
  }

  /** @param {number} pane The one to outline and bring into view, or -1 for none. */
  singleOut(pane) {
    this.cards.forEach(({ card }, i) => card.element.classList.toggle("bookmarked", i === pane));
    if (pane >= 0) this.set.reveal(this.cards[pane].card);
  }

  /**
   * @param {number} pane
   * @param {import("./playback.js").Track} track
   * @param {number} time In the clip.
   * @param {{viewer: number, names: string[], notes: string[], subjects: number[],
   *   camera: import("../../web/assets/scene.js").Camera}} view
   * @param {import("./ladder.js").Link} link
   */
  draw(pane, track, time, view, link) {
    const { card, errors, ladder } = this.cards[pane], { name, scene, packets } = this.playback.panes[pane];
    if (!this.shows(pane)) return;
    const picture = {
      scene, ...pictureAt(scene, track, time), ...view, layers: this.key.on,
      corrections: marksAt(scene, track, time), netMarks: overlayAt(scene, track, time),
    };
    card.draw(picture);
    errors.value = errorsOf(picture, this.playback.log);
    if (!packets || ladder.hidden) return;
    ladder.ariaLabel = `The packets of ${name} between ${link.near} and ${link.far}`;
    drawLadder(ladder, link, time);
  }
}

/**
 * Says how far the viewer's avatar, and a ball, are drawn from their ghosts.
 * @param {Omit<import("../../web/assets/scene.js").Picture, "color">} picture
 * @param {boolean} log
 */
function errorsOf(picture, log) {
  const { scene, viewer } = picture, places = Math.max(0, Math.floor(-Math.log10(2 * scene.step))); // no finer than positions are kept
  const figure = (/** @type {string} */ what, /** @type {number | undefined} */ body) => {
    const error = body === undefined ? null : errorOf(picture, body);
    return error === null ? [] : [`${what} ${error.toFixed(places)}`];
  };
  if (log) return figure("ghost is off by", viewer).join();
  const own = scene.plane?.hidden ? `own error in ${scene.plane.across} and ${scene.plane.down}` : "own error";
  return [...figure(own, viewer), ...figure(`${scene.captions.ball ?? "object"} error`, scene.objects?.[0])].join(" · ");
}
