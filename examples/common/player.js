import { Bot } from "./bot.js";
import { TICK_RATE, now, repeat, step, tellNetlab } from "./game.js";

/** @import { Place } from "./game.js" */
/** @typedef {{number: number, direction: Place}} Input */
/**
 * @typedef {object} Snapshot
 * @property {number} time in seconds, on the server's clock
 * @property {Record<string, Place>} places
 * @property {Record<string, number>} inputs the number of each player's newest input that the server has run
 */

const FRAME_RATE = 100;

/** A server's client, on any transport. It predicts its own moves, and draws the others in the past. A bot holds the keys. */
export class Player {
  newestInput = 0;
  /** @type {Input[]} */
  unacknowledged = [];
  /** @type {Place} */
  predicted = [0, 0];

  /** @type {Snapshot[]} */
  snapshots = [];
  snapshotsReceived = 0;
  clockOffset = 0; // a snapshot's mean arrival on our clock, less its time on the server's

  /**
   * @param {string} me this player's key in the snapshots
   * @param {number} buffer how many seconds in the past the others are drawn
   * @param {(input: Input) => void} send must deliver every input, in order
   */
  constructor(me, buffer, send) {
    this.me = me;
    this.buffer = buffer;
    this.bot = new Bot(me);
    repeat(TICK_RATE, () => send(this.sample()));
  }

  /** Takes a tick's input, and moves by it at once. */
  sample() {
    const input = { number: ++this.newestInput, direction: this.bot.direction };
    this.unacknowledged.push(input);
    this.predicted = step(this.predicted, input.direction);
    return input;
  }

  /** @param {Snapshot} snapshot */
  receive(snapshot) {
    if (!(this.me in snapshot.places)) {
      return;
    }
    this.remember(snapshot);
    this.reconcile(snapshot);
    if (this.snapshotsReceived === 1) {
      repeat(FRAME_RATE, () => this.draw());
      this.bot.play(() => this.predicted);
    }
  }

  /** @param {Snapshot} snapshot */
  remember(snapshot) {
    this.snapshots.push(snapshot);
    this.snapshotsReceived++;
    const offset = now() - snapshot.time;
    this.clockOffset += (offset - this.clockOffset) / Math.min(this.snapshotsReceived, 40); // about the last two seconds
  }

  /**
   * Starts from the server's word, and runs again the inputs that it had not seen.
   * @param {Snapshot} snapshot
   */
  reconcile({ places, inputs }) {
    this.unacknowledged = this.unacknowledged.filter((input) => input.number > inputs[this.me]);
    this.predicted = this.unacknowledged.reduce((place, input) => step(place, input.direction), places[this.me]);
  }

  /**
   * Everyone's place at a time on the server's clock, which may lie between two snapshots.
   * @param {number} time
   */
  interpolate(time) {
    while (this.snapshots.length > 1 && this.snapshots[1].time <= time) {
      this.snapshots.shift();
    }
    const [from, to] = this.snapshots;
    const places = { ...from.places };
    if (to && time > from.time) {
      const share = (time - from.time) / (to.time - from.time);
      for (const [player, [x, y]] of Object.entries(places)) {
        const [toX, toY] = to.places[player] ?? [x, y]; // they may have left
        places[player] = [x + (toX - x) * share, y + (toY - y) * share];
      }
    }
    return places;
  }

  draw() {
    const places = this.interpolate(now() - this.clockOffset - this.buffer);
    tellNetlab({ draw: { ...places, [this.me]: this.predicted }, input: this.newestInput, tick: this.newestInput });
  }
}
