// The present clients: what their packets have just met, and a button that cuts or restores each.

import { find, make, say } from "../assets/dom.js";

/**
 * @typedef {{sent: number, delay_ms: number | null, loss_pct: number | null}} Recent
 * @typedef {{address: string, player: string, cut: boolean, up: Recent, down: Recent}} Client
 * @typedef {(route: "cut" | "restore", address: string) => void} Ask
 */

const list = find("#clients", HTMLElement);
/**
 * By address. A row is kept and not made again, or its button would vanish under a finger.
 * @type {Map<string, HTMLElement>}
 */
const rows = new Map();

/**
 * @param {string} address
 * @param {Ask} ask
 */
function newRow(address, ask) {
  const row = find("li", HTMLElement, document.importNode(find("#client", HTMLTemplateElement).content, true));
  row.dataset.address = address;
  find(".address", HTMLElement, row).textContent = address;
  find("button", HTMLElement, row).onclick = () => ask(row.classList.contains("cut") ? "restore" : "cut", address);
  rows.set(address, row);
  return list.appendChild(row);
}

/** @param {Recent} recent */
function figures({ sent, delay_ms, loss_pct }) {
  const delay = delay_ms === null ? "–" : `${delay_ms.toFixed(1)} ms`;
  const loss = loss_pct === null ? "–" : `${loss_pct.toFixed(1)}%`;
  return [
    make("b", { className: "delay" }, delay), make("b", { className: "loss" }, loss),
    make("small", {}, "mean delay"), make("small", {}, sent ? `lost, of ${sent}` : "no packets"),
  ];
}

/**
 * @param {Client[]} clients
 * @param {Record<string, import("./counts.js").InForce>} inForce
 * @param {Ask} ask
 */
export function showClients(clients, inForce, ask) {
  for (const [address, row] of rows) {
    if (clients.some((client) => client.address === address)) continue;
    row.remove();
    rows.delete(address);
  }
  for (const { address, player, cut, up, down } of clients) {
    const row = rows.get(address) ?? newRow(address, ask), button = find("button", HTMLElement, row);
    row.classList.toggle("cut", cut);
    say(find(".player", HTMLElement, row), player);
    say(find(".state", HTMLElement, row), cut ? "cut off" : inForce[player].outage ? "in an outage" : "");
    say(button, cut ? "Restore" : "Cut");
    button.ariaLabel = `${button.textContent} ${player} at ${address}`;
    find(".up", HTMLElement, row).replaceChildren(...figures(up));
    find(".down", HTMLElement, row).replaceChildren(...figures(down));
  }
  const cut = clients.filter((client) => client.cut).length;
  say(find("#cuts", HTMLElement), cut ? `${cut} of ${clients.length} cut off` : "");
  find("#waiting", HTMLElement).hidden = clients.length > 0;
}
