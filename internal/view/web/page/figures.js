// The row of figures at the foot of a card.

import { make, say } from "../assets/dom.js";
import { figure } from "./charts.js";

export class FigureRow {
  element = make("dl", { className: "figures" });
  /** @type {HTMLElement[]} */
  numbers = [];

  /** @param {import("./protocol.js").Headline[]} headlines They are the same ones throughout a match. */
  show(headlines) {
    headlines.forEach(({ label, about, value }, i) => {
      if (!this.numbers[i]) {
        this.numbers[i] = make("dd", {});
        this.numbers[i].dataset.figure = label;
        this.element.append(make("div", { title: about }, this.numbers[i], make("dt", {}, label)));
      }
      say(this.numbers[i], figure(value));
    });
  }
}
