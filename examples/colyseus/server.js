// The authority, as a Colyseus room. It runs inputs as they arrive.
//
//   node examples/colyseus/server.js --port 2567
import { parseArgs } from "node:util";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { HOST, now, spawn, step, tellNetlab } from "../common/game.js";
import { Avatar, State } from "./state.js";

/** @import { Client } from "@colyseus/core" */
/** @import { Input } from "../common/player.js" */
/** @import { ArenaState } from "./state.js" */

/** @extends {Room<ArenaState>} */
class Arena extends Room {
  onCreate() {
    this.state = new State();
    this.onMessage("input", (client, input) => this.runInput(client.userData.player, input));
  }

  /**
   * @param {Client} client
   * @param {{player: string}} options
   */
  onJoin(client, { player }) {
    const [x, y] = spawn(this.state.avatars.size);
    client.userData = { player };
    this.state.avatars.set(player, new Avatar({ x, y, input: 0 }));
  }

  /** @param {Client} client */
  onLeave({ userData: { player } }) {
    this.state.avatars.delete(player);
    tellNetlab({ truth: { [player]: null } });
  }

  /** A patch has no time of its own, and the clients need one to interpolate by. */
  onBeforePatch() {
    this.state.time = now();
  }

  /**
   * @param {string} player
   * @param {Input} input
   */
  runInput(player, { number, direction }) {
    const avatar = this.state.avatars.get(player);
    if (!avatar) {
      return;
    }
    [avatar.x, avatar.y] = step([avatar.x, avatar.y], direction);
    avatar.input = number;
    tellNetlab({ truth: { [player]: [avatar.x, avatar.y] }, inputs: { [player]: number } });
  }
}

const { values: options } = parseArgs({ options: { port: { type: "string", default: "2567" } } });
const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("arena", Arena);
await server.listen(Number(options.port), HOST);
tellNetlab({}); // netlab starts the clients when it sees this
