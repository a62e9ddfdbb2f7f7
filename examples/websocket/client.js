// A player. It predicts its own moves, and draws the others --buffer seconds in the past. A bot holds the keys.
//
//   node examples/websocket/client.js --port 7777 --player p1 --buffer 0.1
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { HOST, TICK_RATE, now, repeat, step, tellNetlab } from "./game.js";

/** @import { Input, Place, Snapshot } from "./game.js" */

const FRAME_MS = 10;
const BOT_RANGE = 200; // from the middle, along each axis

const { values: options } = parseArgs({
  options: {
    port: { type: "string", default: "7777" },
    player: { type: "string", default: "p1" },
    buffer: { type: "string", default: "0.1" },
  },
});
const me = options.player;
const socket = new WebSocket(`ws://${HOST}:${options.port}`);

let seed = Buffer.from(me).reduce((sum, byte) => sum + byte, 1); // each bot plays its own way, and alike each time
let nextTurn = 0;
/** @type {Place} */
let direction = [0, 0];
let newestInput = 0;
/** @type {Input[]} */
let unacknowledged = [];
/** @type {Place} */
let predicted = [0, 0];

/** @type {Snapshot[]} */
const snapshots = [];
let snapshotsReceived = 0;
let clockOffset = 0; // a snapshot's mean arrival on our clock, less its time on the server's

function tick() {
  newestInput++;
  const input = { player: me, number: newestInput, direction };
  unacknowledged.push(input);
  predicted = step(predicted, direction);
  socket.send(JSON.stringify(input));
}

/** @param {Snapshot} snapshot */
function receive(snapshot) {
  if (!(me in snapshot.places)) {
    return;
  }
  snapshots.push(snapshot);
  snapshotsReceived++;
  const offset = now() - snapshot.tick / TICK_RATE;
  clockOffset += (offset - clockOffset) / Math.min(snapshotsReceived, 40); // about the last two seconds

  // Start from the server's word, and run again the inputs that it had not seen.
  unacknowledged = unacknowledged.filter((input) => input.number > snapshot.inputs[me]);
  predicted = unacknowledged.reduce((place, input) => step(place, input.direction), snapshot.places[me]);
}

/**
 * Everyone's place at a tick, which may lie between two snapshots.
 * @param {number} tick
 */
function interpolate(tick) {
  while (snapshots.length > 1 && snapshots[1].tick <= tick) {
    snapshots.shift();
  }
  const [from, to] = snapshots;
  const places = { ...from.places };
  if (to && tick > from.tick) {
    const share = (tick - from.tick) / (to.tick - from.tick);
    for (const [player, [x, y]] of Object.entries(places)) {
      const [toX, toY] = to.places[player];
      places[player] = [x + (toX - x) * share, y + (toY - y) * share];
    }
  }
  return places;
}

/**
 * Math.random takes no seed, so this is Park and Miller's generator.
 * @param {number} low
 * @param {number} high
 */
function random(low, high) {
  seed = (seed * 48271) % 2147483647;
  return low + ((high - low) * seed) / 2147483647;
}

/** Never rests. At uneven times it turns towards a random place, which keeps it near the middle. */
function playBot() {
  if (now() < nextTurn) {
    return;
  }
  nextTurn = now() + random(0.15, 0.6);
  direction = [random(-BOT_RANGE, BOT_RANGE) - predicted[0], random(-BOT_RANGE, BOT_RANGE) - predicted[1]];
  tellNetlab({ press: true });
}

function frame() {
  if (snapshots.length === 0) {
    return;
  }
  const places = interpolate((now() - clockOffset - Number(options.buffer)) * TICK_RATE);
  tellNetlab({ draw: { ...places, [me]: predicted }, input: newestInput });
  playBot();
}

socket.on("message", (data) => receive(JSON.parse(String(data))));
socket.on("close", () => process.exit());
socket.on("open", () => {
  repeat(TICK_RATE, tick);
  setInterval(frame, FRAME_MS);
});
