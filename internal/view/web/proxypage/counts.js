// The proxy's results as a table. Package proxy's Go types say what each field means.

import { find, make, say } from "../assets/dom.js";

/**
 * @typedef {{delay_ms: number, jitter_ms: number, loss_pct: number, rate_kbps?: number}} Configured
 * @typedef {Record<"sent" | "lost" | "overflowed" | "in_flight", number>} Counts
 * @typedef {Counts & {from: string, to: string, delay_ms: {n: number, mean: number}, kbps: number | null, pps: number | null}} Link
 * @typedef {Record<"refused_clients_full" | "refused_memory_full" | "send_failed" | "server_unreachable", number>} Own
 * @typedef {Own & {links: Link[], system_dropped: number | null, timing_error_ms: {n: number, p99: number}}} Results
 * @typedef {{up: Configured, down: Configured, event: boolean, outage: boolean}} InForce
 */

const figure = (/** @type {number | null} */ n) => n?.toFixed(1) ?? "–";
const short = (/** @type {number} */ n) => Number(n.toFixed(2));

/** @param {Configured} link */
function describe({ delay_ms, jitter_ms, loss_pct, rate_kbps }) {
  const jitter = jitter_ms ? ` ± ${short(jitter_ms)}` : "";
  const rate = rate_kbps ? `, ${short(rate_kbps)} kbit/s` : "";
  return `${short(delay_ms)}${jitter} ms, ${short(loss_pct)}% loss${rate}`;
}

/**
 * @param {Link} link
 * @param {Record<string, InForce>} inForce By player.
 * @param {import("./clients.js").Client[]} clients
 */
function row(link, inForce, clients) {
  const isUp = Object.hasOwn(inForce, link.from), player = isUp ? link.from : link.to, { up, down, event, outage } = inForce[player];
  const own = clients.filter((client) => client.player === player), cut = own.filter((client) => client.cut).length;
  let now = outage ? "outage" : describe(isUp ? up : down) + (event ? ", in an event" : "");
  if (cut > 0) now = cut === own.length ? "cut off" : `${now}; ${cut} of ${own.length} clients cut off`;
  const cells = [
    now, link.sent, link.lost, link.overflowed, link.in_flight,
    link.delay_ms.n ? `${figure(link.delay_ms.mean)} ms` : "–", figure(link.kbps), figure(link.pps),
  ];
  const name = make("th", { scope: "row" }, `${link.from} → ${link.to}`);
  return make("tr", {}, name, ...cells.map((cell) => make("td", {}, `${cell}`)));
}

/**
 * @param {Results} results
 * @param {Record<string, InForce>} inForce By player.
 * @param {import("./clients.js").Client[]} clients
 */
export function showCounts(results, inForce, clients) {
  const { links, timing_error_ms: late } = results;
  find("#links", HTMLElement).hidden = links.length === 0;
  find("#links tbody", HTMLElement).replaceChildren(...links.map((link) => row(link, inForce, clients)));
  const dropped = results.refused_clients_full + results.refused_memory_full + results.send_failed + (results.system_dropped ?? 0);
  const sentences = [`Packets dropped at the proxy: ${dropped}.`];
  if (late.n) sentences.push(`Timing error, p99: ${late.p99.toFixed(2)} ms.`);
  if (results.server_unreachable) sentences.push(`Times that no server was found: ${results.server_unreachable}.`);
  say(find("#own", HTMLElement), sentences.join(" "));
}
