// A player in the Colyseus room. It draws the others --buffer seconds in the past.
//
//   node examples/colyseus/client.js --port 2567 --player p1 --buffer 0.1
import { parseArgs } from "node:util";
import { Client } from "colyseus.js";
import { HOST } from "../common/game.js";
import { Player } from "../common/player.js";

/** @import { Snapshot } from "../common/player.js" */
/** @import { ArenaState } from "./state.js" */

/**
 * Colyseus changes one state in place, so interpolation needs a copy of it after each patch.
 * @param {ArenaState} state
 */
function snapshotOf({ time, avatars }) {
  /** @type {Snapshot} */
  const snapshot = { time, places: {}, inputs: {} };
  for (const [player, { x, y, input }] of avatars) {
    snapshot.places[player] = [x, y];
    snapshot.inputs[player] = input;
  }
  return snapshot;
}

const { values: options } = parseArgs({
  options: {
    port: { type: "string", default: "2567" },
    player: { type: "string", default: "p1" },
    buffer: { type: "string", default: "0.1" },
  },
});
const room = await new Client(`ws://${HOST}:${options.port}`).joinOrCreate("arena", { player: options.player });
const player = new Player(options.player, Number(options.buffer), (input) => room.send("input", input));

room.onLeave(() => process.exit());
// The first state is the whole of it, sent between two patches. Its time is the last patch's, so it is passed over.
room.onStateChange.once(() => room.onStateChange((state) => player.receive(snapshotOf(state))));
