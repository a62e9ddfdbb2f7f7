// The authority. It runs inputs as they arrive, and sends everyone snapshots.
//
//   node examples/websocket/server.js --port 7777
import { parseArgs } from "node:util";
import { WebSocketServer } from "ws";
import { HOST, now, repeat, spawn, step, tellNetlab } from "../common/game.js";

/** @import { Input, Snapshot } from "../common/player.js" */

// At 20, each snapshot would meet a client's 60 inputs a second at the same point, set by when the two started.
// That point moves the count of acknowledgements by a tenth, so no two playtests would agree on it.
const SNAPSHOT_RATE = 21;

const { values: options } = parseArgs({ options: { port: { type: "string", default: "7777" } } });
const server = new WebSocketServer({ host: HOST, port: Number(options.port) });

/** @type {Omit<Snapshot, "time">} */
const world = { places: {}, inputs: {} };

/** @param {Input & {player: string}} input */
function runInput({ player, number, direction }) {
  const place = world.places[player] ?? spawn(Object.keys(world.places).length);
  world.places[player] = step(place, direction);
  world.inputs[player] = number;
  // After each input: TCP delivers a bunch after a loss, and netlab needs the truth for each.
  tellNetlab({ truth: { [player]: world.places[player] }, inputs: { [player]: number } });
}

function sendSnapshot() {
  for (const socket of server.clients) {
    socket.send(JSON.stringify({ time: now(), ...world }));
  }
}

server.on("connection", (socket) => {
  socket.on("message", (data) => runInput(JSON.parse(String(data))));
  socket.on("error", console.error);
});
server.on("listening", () => {
  tellNetlab({}); // netlab starts the clients when it sees this
  repeat(SNAPSHOT_RATE, sendSnapshot);
});
