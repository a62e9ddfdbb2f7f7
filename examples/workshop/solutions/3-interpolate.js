// Interpolate: draw the others a little in the past, where there is a snapshot on each side.
/** @import { Snapshot, Vector } from "../naive.js" */
import { Client as Reconciling } from "./2-reconcile.js";
export { Server } from "../naive.js";

/** @type {(from: Vector, to: Vector, share: number) => Vector} */
const blend = (from, to, share) => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];

export class Client extends Reconciling {
  /** How far behind the snapshots' usual arrival the others are drawn, in seconds. */
  buffer = this.setup.params.buffer ?? 0.1;
  /** @type {Snapshot[]} Oldest first. */
  history = [];
  /** This machine's clock when a snapshot arrives, less the server's when it left. */
  offset = 0;

  /** @override @param {Snapshot} snapshot @param {number} t */
  onSnapshot(snapshot, t) {
    super.onSnapshot(snapshot, t);
    // A slow average, or the picture would shake with every late packet.
    const weight = this.history.length === 0 ? 1 : 0.05;
    this.offset += (t - snapshot.time - this.offset) * weight;
    this.history.push(snapshot);
  }

  /** @override @param {number} t */
  drawOthers(t) {
    const shown = t - this.offset - this.buffer;
    while (this.history.length > 1 && this.history[1].time <= shown) this.history.shift();
    const [from, to] = this.history;
    if (!to) return this.snapshot.world; // the buffer has run dry, so the others stand still
    const share = Math.max(0, (shown - from.time) / (to.time - from.time));
    return Object.fromEntries(this.setup.players.map((name) => [name, blend(from.world[name], to.world[name], share)]));
  }
}
