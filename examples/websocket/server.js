// The authority. It runs inputs as they arrive, and sends everyone a snapshot on every third tick.
//
//   node examples/websocket/server.js --port 7777
import { parseArgs } from "node:util";
import { WebSocketServer } from "ws";
import { HOST, TICK_RATE, repeat, spawn, step, tellNetlab } from "../common/game.js";

/** @import { Input, Snapshot } from "../common/player.js" */

const TICKS_PER_SNAPSHOT = 3;

const { values: options } = parseArgs({ options: { port: { type: "string", default: "7777" } } });
const server = new WebSocketServer({ host: HOST, port: Number(options.port) });

let ticks = 0;
/** @type {Omit<Snapshot, "time">} */
const world = { places: {}, inputs: {} };

/** @param {Input & {player: string}} input */
function runInput({ player, number, direction }) {
  const place = world.places[player] ?? spawn(Object.keys(world.places).length);
  world.places[player] = step(place, direction);
  world.inputs[player] = number;
  // After each input and not each tick: TCP delivers a bunch after a loss, and netlab needs the truth for each.
  // The next tick is the first whose snapshot can have this input.
  tellNetlab({ tick: ticks + 1, truth: { [player]: world.places[player] }, inputs: { [player]: number } });
}

function tick() {
  ticks++;
  if (ticks % TICKS_PER_SNAPSHOT === 0) {
    for (const socket of server.clients) {
      socket.send(JSON.stringify({ time: ticks / TICK_RATE, ...world }));
    }
  }
}

server.on("connection", (socket) => {
  socket.on("message", (data) => runInput(JSON.parse(String(data))));
  socket.on("error", console.error);
});
server.on("listening", () => {
  tellNetlab({}); // netlab starts the clients when it sees this
  repeat(TICK_RATE, tick);
});
