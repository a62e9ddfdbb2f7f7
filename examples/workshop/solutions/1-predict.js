// Predict: run each input at once, without waiting for the server.
/** @import { Input, Snapshot } from "../naive.js" */
import { Client as Naive, step } from "../naive.js";
export { Server } from "../naive.js";

export class Client extends Naive {
  /** Where this player expects to be. */
  position = this.snapshot.world[this.setup.name];

  /** @override @param {Input} input */
  onInput(input) {
    this.position = step(this.position, input, this.setup);
  }

  /** The server has the last word. @override @param {Snapshot} snapshot @param {number} _t */
  onSnapshot(snapshot, _t) {
    this.position = snapshot.world[this.setup.name];
  }

  /** @override */
  drawSelf() {
    return this.position;
  }
}
