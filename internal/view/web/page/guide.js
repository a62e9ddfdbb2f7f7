// Names a game's own keys, in the guide and on the touch buttons.

import { find } from "./dom.js";

const plain = { move: "move, as do the arrows", attack: "attack", skill: "skill", point: "aim" };

/** @type {Record<string, Partial<typeof plain> | undefined>} */
const builtIn = {
  arena: { attack: "shoot", skill: "dash", point: "shoot at that place" },
  duel: { move: "A and D walk, S blocks", attack: "jab", skill: "kick" },
  rts: { move: "walk your leader", attack: "strike", skill: "rally", point: "send your squads there" },
  soccer: { move: "drive, as do the arrows", attack: "lunge", skill: "boost" },
};

/** @param {import("./protocol.js").MatchInfo} matchInfo */
export function nameKeys({ game, steers, acts, aims }) {
  const names = { ...plain, ...builtIn[game] };
  for (const [verb, name] of Object.entries(names)) {
    for (const label of document.querySelectorAll(`[data-verb=${verb}]`)) label.textContent = name;
  }
  for (const row of document.querySelectorAll("#guide [data-game]")) row.toggleAttribute("hidden", !row.getAttribute("data-game")?.split(" ").includes(game));
  const offered = { steers, pad: steers, acts, attack: acts, skill: acts, points: aims };
  for (const [id, shown] of Object.entries(offered)) find(`#${id}`, HTMLElement).hidden = !shown;
}
