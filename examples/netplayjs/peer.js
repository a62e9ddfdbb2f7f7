// One of two peers on netplayjs's rollback netcode. A bot holds the stick.
//
//   node examples/netplayjs/peer.js --player p1 --port 7001 --peers p2=127.0.0.1:7002
//   node examples/netplayjs/peer.js --player p2 --port 7002 --peers p1=127.0.0.1:7001
import { parseArgs } from "node:util";
import { Bot } from "../common/bot.js";
import { repeat, spawn, step, tellNetlab } from "../common/game.js";
import { Channel } from "./channel.js";
import { netplayjs, startRollback } from "./headless.js";

/** @import { DefaultInput, NetplayPlayer } from "netplayjs" */
/** @import { Place } from "../common/game.js" */

// netplayjs ticks by setInterval, which in Node.js takes whole milliseconds. So 60 would not do.
const TICK_RATE = 50;
const FRAME_RATE = 60;

const { values: options } = parseArgs({
  options: {
    player: { type: "string", default: "p1" },
    port: { type: "string", default: "7001" },
    peers: { type: "string", default: "p2=127.0.0.1:7002" },
  },
});
const [, other, host, port] = /^([^,=]+)=([^,]+):(\d+)$/.exec(options.peers) ?? [];
if (!other) {
  console.error(`--peers is "${options.peers}", but netplayjs is for two players; give one NAME=HOST:PORT`);
  process.exit(2);
}
const me = options.player;
const names = [me, other].sort(); // by netplayjs's ids

let ticksRun = 0; // since the last frame, both new ones and those run again

/** netplayjs saves and restores the game's properties by itself. */
class Arena extends netplayjs.Game {
  static timestep = 1000 / TICK_RATE;

  places = Object.fromEntries(names.map((name, id) => [name, spawn(id)]));

  /** @param {Map<NetplayPlayer, DefaultInput>} inputs */
  tick(inputs) {
    for (const [{ id }, input] of inputs) {
      this.places[names[id]] = step(this.places[names[id]], input.touchControls?.stick ?? [0, 0], TICK_RATE);
    }
    ticksRun++;
  }

  draw() {} // there is no canvas
}

const bot = new Bot(me);
const channel = new Channel(Number(options.port), { host, port: Number(port) });

function readStick() {
  return Object.assign(new netplayjs.DefaultInput(), { touchControls: { stick: bot.direction } });
}

function play() {
  const netcode = startRollback(Arena, me === names[0], channel, readStick);
  const game = /** @type {Arena} */ (netcode.state);
  let drawnTick = 0;
  let confirmedTick = 0;

  // A tick is true once it has both players' real inputs. Each tick takes one input, so the two share a number.
  function tellConfirmed() {
    for (const saved of netcode.history) {
      if (saved.frame > confirmedTick && saved.allInputsSynced()) {
        confirmedTick = saved.frame;
        const confirmed = new Arena();
        confirmed.deserialize(saved.state);
        const inputs = { [me]: confirmedTick, [other]: confirmedTick };
        tellNetlab({ truth: confirmed.places, tick: confirmedTick, inputs });
      }
    }
  }

  function draw() {
    const tick = netcode.currentFrame();
    tellConfirmed();
    const rolledBack = ticksRun - (tick - drawnTick);
    // The other player is a guess past the confirmed tick, and a guess does not make "shows" newer.
    tellNetlab({ draw: game.places, input: tick, tick, shows: confirmedTick, rolled_back: rolledBack });
    drawnTick = tick;
    ticksRun = 0;
  }

  // A message can confirm a tick, and can make netplayjs forget the ones before. So look both before and after each.
  channel.prependListener("data", tellConfirmed).on("data", tellConfirmed);
  repeat(FRAME_RATE, draw);
  bot.play(() => game.places[me]);
}

// Each peer starts when it hears the other. netplayjs hurries the later one until it has caught up.
channel.once("data", play);
channel.send({ type: "hello" });
