// The start of the workshop: the client sends its inputs, and draws whatever the server last said.

/** @typedef {[number, number]} Vector */
/** @typedef {Record<string, Vector>} World Each player's position, by name. */
/** @typedef {{number: number, move: Vector}} Input What a player held for one tick. */
/** @typedef {{time: number, world: World, ran: number}} Snapshot `ran` is the receiver's newest input in it. */
/** @typedef {{name: string, players: string[], tick_rate: number, params: Record<string, number>}} Setup */

const SPEED = 220; // units a second
const TICKS_PER_SNAPSHOT = 3;

/**
 * The game's one rule. Client and server share it, so the same inputs take both to the same place.
 * @type {(from: Vector, input: Input, setup: Setup) => Vector}
 */
export function step([x, y], { move }, setup) {
  const stride = SPEED / setup.tick_rate;
  return [x + move[0] * stride, y + move[1] * stride];
}

/** @type {(setup: Setup) => World} */
const startingWorld = (setup) => Object.fromEntries(setup.players.map((name, i) => [name, [100 * i, 0]]));

export class Client {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    /** @type {Snapshot} The newest that has arrived. */
    this.snapshot = { time: -Infinity, world: startingWorld(setup), ran: 0 };
    /** The number of the newest input. */
    this.sampled = 0;
    /** @type {number | null} The time of the first frame. */
    this.started = null;
  }

  /** Takes a message that has arrived by the time `t`. @param {Snapshot} snapshot @param {string} _from @param {number} t */
  receive(snapshot, _from, t) {
    if (snapshot.time <= this.snapshot.time) return; // overtaken, or a duplicate
    this.snapshot = snapshot;
    this.onSnapshot(snapshot, t);
  }

  /** Runs the ticks that are due, and tells netlab what to draw and send. @param {number} t @param {Vector} move */
  frame(t, move) {
    this.started ??= t;
    const due = 1 + Math.round((t - this.started) * this.setup.tick_rate);
    const fresh = [];
    while (this.sampled < due) {
      this.sampled++;
      const input = { number: this.sampled, move };
      fresh.push(input);
      this.onInput(input);
    }
    return {
      draw: { ...this.drawOthers(t), [this.setup.name]: this.drawSelf() },
      input: this.sampled,
      send: fresh.length > 0 ? [{ to: "server", text: JSON.stringify(this.inputsToSend(fresh)) }] : [],
    };
  }

  // The exercises change only the five methods below.

  /** Is called each tick. @param {Input} _input */
  onInput(_input) {}

  /** Is called for each snapshot that is newer than the last. @param {Snapshot} _snapshot @param {number} _t */
  onSnapshot(_snapshot, _t) {}

  drawSelf() {
    return this.snapshot.world[this.setup.name];
  }

  /** @param {number} _t */
  drawOthers(_t) {
    return this.snapshot.world;
  }

  /** Chooses the inputs for this frame's message, oldest first. @param {Input[]} fresh */
  inputsToSend(fresh) {
    return fresh;
  }
}

export class Server {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.tick = 0;
    this.world = startingWorld(setup);
    /** For each player, the number of the newest input that has run. */
    this.ran = Object.fromEntries(setup.players.map((name) => [name, 0]));
    /** @type {Record<string, Input[]>} For each player, the inputs that wait to run. */
    this.queues = Object.fromEntries(setup.players.map((name) => [name, []]));
  }

  /** Queues the inputs that are newer than any before. @param {Input[]} inputs @param {string} from */
  receive(inputs, from) {
    const newest = this.queues[from].at(-1)?.number ?? this.ran[from];
    this.queues[from].push(...inputs.filter((input) => input.number > newest));
  }

  /** Runs a tick. It takes one input from each player, so nobody runs faster by sending more. @param {number} t */
  frame(t) {
    for (const name of this.setup.players) {
      const input = this.queues[name].shift();
      if (!input) continue;
      this.world[name] = step(this.world[name], input, this.setup);
      this.ran[name] = input.number;
    }
    this.tick++;
    const receivers = this.tick % TICKS_PER_SNAPSHOT === 0 ? this.setup.players : [];
    const send = receivers.map((to) => ({ to, text: JSON.stringify({ time: t, world: this.world, ran: this.ran[to] }) }));
    return { truth: this.world, inputs: this.ran, send };
  }
}
