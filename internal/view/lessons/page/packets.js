// Finds the packets that are on the viewer's link at an instant, for a card's strip.

import { micros, rowsBy } from "../../player/modules/playback.js";

/** A fate of package film. */
const lostFate = 2;
/** A lost packet stays for this many seconds, so that it can still be seen when its loss is felt. */
const lostLife = 0.4;

/**
 * @param {import("../../player/modules/playback.js").Track} track
 * @param {number} time
 */
export function packetsAt({ packets }, time) {
  return packets.slice(0, rowsBy(packets, time)).flatMap(([sent, flight, outgoing, fate]) => {
    const lost = fate === lostFate, along = (time - sent / micros) / (lost ? lostLife : flight / micros);
    return along < 1 ? [{ up: outgoing === 1, lost, along }] : [];
  });
}
