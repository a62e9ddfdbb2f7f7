import { createSocket } from "node:dgram";
import { EventEmitter } from "node:events";
import { HOST } from "../common/game.js";

/** @typedef {{number: number, sentAt: number, message?: object}} Packet One with no message is an acknowledgement. */

const FIRST_ROUND_TRIP_MS = 200; // a guess, until one has been measured
const MOST_UNACKNOWLEDGED = 1000;

/**
 * Reliable, ordered messages over UDP, in place of the WebRTC data channel that netplayjs has in a browser.
 * As there, a lost message is sent again, and all that follow wait for it. Each is emitted as "data".
 */
export class Channel extends EventEmitter {
  #socket = createSocket("udp4");
  #roundTrip = FIRST_ROUND_TRIP_MS;
  #sent = 0;
  #emitted = 0;
  /** @type {Map<number, NodeJS.Timeout>} the timer that sends each unacknowledged message again */
  #resends = new Map();
  /** @type {Map<number, object>} messages that wait for an earlier one */
  #early = new Map();

  /**
   * @param {number} port our own
   * @param {{host: string, port: number}} peer
   */
  constructor(port, peer) {
    super();
    this.peer = peer;
    this.#socket.bind(port, HOST);
    this.#socket.on("message", (bytes, from) => {
      if (from.address === peer.host && from.port === peer.port) {
        this.#receive(JSON.parse(String(bytes)));
      }
    });
  }

  /** @param {object} message */
  send(message) {
    if (this.#resends.size >= MOST_UNACKNOWLEDGED) {
      throw new Error("the other peer has stopped answering");
    }
    this.#sendUntilAcknowledged(++this.#sent, message);
  }

  /**
   * @param {number} number
   * @param {object} message
   */
  #sendUntilAcknowledged(number, message) {
    this.#transmit({ number, sentAt: Date.now(), message });
    const patience = 1.25 * this.#roundTrip + 20; // room for jitter
    this.#resends.set(number, setTimeout(() => this.#sendUntilAcknowledged(number, message), patience));
  }

  /** @param {Packet} packet */
  #transmit(packet) {
    this.#socket.send(JSON.stringify(packet), this.peer.port, this.peer.host);
  }

  /** @param {Packet} packet */
  #receive({ number, sentAt, message }) {
    if (!message) {
      clearTimeout(this.#resends.get(number));
      this.#resends.delete(number);
      this.#roundTrip += (Date.now() - sentAt - this.#roundTrip) / 8;
      return;
    }
    this.#transmit({ number, sentAt }); // a repeat too, since the first acknowledgement may have been lost
    if (number > this.#emitted) {
      this.#early.set(number, message);
    }
    while (this.#early.has(this.#emitted + 1)) {
      this.emit("data", this.#early.get(++this.#emitted));
      this.#early.delete(this.#emitted);
    }
  }
}
