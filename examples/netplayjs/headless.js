// netplayjs is made for browsers. This runs its own rollback netcode and messages, unchanged, without a page.
import { createRequire } from "node:module";

/** @import { DefaultInput, Game, RollbackWrapper } from "netplayjs" */
/** @import { Channel } from "./channel.js" */

// Its bundle touches these as it loads, for a menu that is never shown here.
Object.assign(globalThis, { self: globalThis, window: globalThis, document: { createTreeWalker() {} } });

/** @type {typeof import("netplayjs")} The production build, since the other logs every rollback. */
export const netplayjs = createRequire(import.meta.url)("netplayjs/dist/netplay.min.js");

/**
 * Starts a match of two, and its ticks. Player 0 is the host, who also sends the other each confirmed state.
 * @param {{new (): Game, timestep: number}} gameClass
 * @param {boolean} isHost
 * @param {Channel} channel
 * @param {() => DefaultInput} getInput
 */
export function startRollback(gameClass, isHost, channel, getInput) {
  const { NetplayPlayer, RollbackWrapper } = netplayjs;
  // The wrapper's constructor builds the page, and its game loop paints it, so both are left out.
  /** @type {RollbackWrapper} */
  const wrapper = Object.assign(Object.create(RollbackWrapper.prototype), {
    gameClass,
    inputReader: { getInput },
    pingMeasure: { update() {} }, // only the page shows the ping
    startGameLoop() {},
  });
  const players = [new NetplayPlayer(0, isHost, true), new NetplayPlayer(1, !isHost, false)];
  /** @type {any} as much of a PeerConnection as the wrapper uses */
  const connection = Object.assign(channel, { dataChannel: { readyState: "open" } });
  if (isHost) {
    wrapper.startHost(players, connection);
  } else {
    wrapper.startClient(players, connection);
  }
  const netcode = /** @type {NonNullable<RollbackWrapper["rollbackNetcode"]>} */ (wrapper.rollbackNetcode);
  netcode.start();
  return netcode;
}
