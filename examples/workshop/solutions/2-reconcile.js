// Reconcile: a snapshot is a round trip old, so run again the inputs that it does not include.
/** @import { Input, Snapshot } from "../naive.js" */
import { step } from "../naive.js";
import { Client as Predicting } from "./1-predict.js";
export { Server } from "../naive.js";

export class Client extends Predicting {
  /** @type {Input[]} The inputs that no snapshot has included yet, oldest first. */
  pending = [];

  /** @override @param {Input} input */
  onInput(input) {
    super.onInput(input);
    this.pending.push(input);
  }

  /** @override @param {Snapshot} snapshot @param {number} t */
  onSnapshot(snapshot, t) {
    super.onSnapshot(snapshot, t);
    this.pending = this.pending.filter((input) => input.number > snapshot.ran);
    for (const input of this.pending) this.position = step(this.position, input, this.setup);
  }
}
