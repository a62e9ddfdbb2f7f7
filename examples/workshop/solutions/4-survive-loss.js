// Survive loss: repeat each input in every message until a snapshot includes it.
import { Client as Interpolating } from "./3-interpolate.js";
export { Server } from "../naive.js";

// Keeps a message from growing all through an outage. The oldest go first, so that the server skips none.
const MOST_INPUTS = 120;

export class Client extends Interpolating {
  /** @override */
  inputsToSend() {
    return this.pending.slice(0, MOST_INPUTS);
  }
}
