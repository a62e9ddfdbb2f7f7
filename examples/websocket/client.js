// A player on a plain WebSocket. It draws the others --buffer seconds in the past.
//
//   node examples/websocket/client.js --port 7777 --player p1 --buffer 0.1
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { HOST } from "../common/game.js";
import { Player } from "../common/player.js";

const { values: options } = parseArgs({
  options: {
    port: { type: "string", default: "7777" },
    player: { type: "string", default: "p1" },
    buffer: { type: "string", default: "0.1" },
  },
});
const socket = new WebSocket(`ws://${HOST}:${options.port}`);

socket.on("close", () => process.exit());
socket.on("open", () => {
  const player = new Player(options.player, Number(options.buffer), (input) => {
    socket.send(JSON.stringify({ player: options.player, ...input }));
  });
  socket.on("message", (data) => player.receive(JSON.parse(String(data))));
});
