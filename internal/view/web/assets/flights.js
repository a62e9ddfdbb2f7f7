// Reads the packets of a film, and says how far each has come. The strip and the playback's ladder both draw from it.

/** The fates of package film. */
export const fates = { onTime: 0, late: 1, lost: 2, unrecorded: 3 };
/** The share of its way at which a lost packet is drawn to stop. */
export const lostAt = 0.5;
/** A lost packet stays in a strip for this many seconds, so that it can still be seen when its loss is felt. */
const lostLife = 0.4;

/**
 * Returns the packets that were sent by a time, and were still on their way some seconds before it.
 * @param {Int32Array[]} packets A track's.
 * @param {number} time In the clip, in seconds.
 * @param {number} seconds
 */
export function flightsBy(packets, time, seconds) {
  const micros = 1e6, now = time * micros + 1.5; // times were rounded to microseconds on their way here
  return packets.filter(([sent, takes]) => sent <= now && sent + takes > now - seconds * micros)
    .map(([sent, takes, outgoing, fate]) => ({ sent: sent / micros, takes: takes / micros, up: outgoing === 1, fate }));
}

/**
 * Returns the packets that are on a track's link at a time in the clip, for a card's strip.
 * @param {{packets: Int32Array[]}} track
 * @param {number} time
 */
export function packetsAt({ packets }, time) {
  return flightsBy(packets, time, lostLife).flatMap(({ sent, takes, up, fate }) => {
    const lost = fate === fates.lost, along = Math.max(0, time - sent) / (lost ? lostLife : takes);
    return along < 1 ? [{ up, lost, along }] : [];
  });
}
