// The rules and the clock of the three games in Node.js, and their print statement.

/** @typedef {[number, number]} Place */

export const HOST = "127.0.0.1";
export const TICK_RATE = 60;
const SPEED = 220;

/**
 * Where a player starts.
 * @param {number} earlier how many joined before them
 * @returns {Place}
 */
export function spawn(earlier) {
  return [0, 50 * earlier];
}

/**
 * Where one input takes a player.
 * @param {Place} place
 * @param {Place} direction of any length
 * @returns {Place}
 */
export function step([x, y], [dx, dy], tickRate = TICK_RATE) {
  const scale = SPEED / tickRate / (Math.hypot(dx, dy) || 1);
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
