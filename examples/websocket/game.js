// What the server and the client share.

/** @typedef {[number, number]} Place */
/** @typedef {{player: string, number: number, direction: Place}} Input */
/** @typedef {{tick: number, places: Record<string, Place>, inputs: Record<string, number>}} Snapshot */

export const HOST = "127.0.0.1";
export const TICK_RATE = 60;
const SPEED = 220;

/**
 * Where one input takes a player.
 * @param {Place} place
 * @param {Place} direction of any length
 * @returns {Place}
 */
export function step([x, y], [dx, dy]) {
  const scale = SPEED / TICK_RATE / (Math.hypot(dx, dy) || 1);
  return [x + dx * scale, y + dy * scale];
}

/** Seconds since the program started. */
export function now() {
  return performance.now() / 1000;
}

/**
 * Calls back `rate` times a second. setInterval alone would round the period and fall behind.
 * @param {number} rate
 * @param {() => void} callback
 */
export function repeat(rate, callback) {
  let due = now();
  const run = () => {
    while (due <= now()) {
      callback();
      due += 1 / rate;
    }
    setTimeout(run, Math.ceil((due - now()) * 1000));
  };
  run();
}

/**
 * Prints a telemetry line.
 * @param {object} line
 */
export function tellNetlab(line) {
  console.log("netlab:", JSON.stringify({ t: Date.now() / 1000, ...line }));
}
