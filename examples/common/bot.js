import { tellNetlab } from "./game.js";

/** @import { Place } from "./game.js" */

const RANGE = 200; // from the middle, along each axis

/** Never rests. At uneven times it turns towards a random place, which keeps it near the middle. */
export class Bot {
  /** @type {Place} */
  direction = [0, 0];
  #seed;

  /** @param {string} name gives each bot its own way to play, which is alike each time */
  constructor(name) {
    this.#seed = Buffer.from(name).reduce((sum, byte) => sum + byte, 1);
  }

  /**
   * Plays on a timer of its own. A player's keys change between frames too, and the wait for the next is part of the delay.
   * @param {() => Place} whereAmI
   */
  play(whereAmI) {
    const [x, y] = whereAmI();
    this.direction = [this.#random(-RANGE, RANGE) - x, this.#random(-RANGE, RANGE) - y];
    tellNetlab({ press: true });
    setTimeout(() => this.play(whereAmI), this.#random(150, 600));
  }

  /**
   * Math.random takes no seed, so this is Park and Miller's generator.
   * @param {number} low
   * @param {number} high
   */
  #random(low, high) {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return low + ((high - low) * this.#seed) / 2147483647;
  }
}
