// Names a game's own keys, in the guide and on the touch buttons.

const plain = { move: "move", attack: "attack", skill: "skill", point: "aim" };

/** @type {Record<string, Partial<typeof plain> | undefined>} */
const builtIn = {
  arena: { attack: "shoot", skill: "dash", point: "shoot there" },
  duel: { move: "A and D walk, S blocks", attack: "jab", skill: "kick" },
  rts: { move: "walk your leader", attack: "strike", skill: "rally", point: "send your squads there" },
  soccer: { move: "drive", attack: "lunge", skill: "boost" },
};

/** @param {import("./protocol.js").MatchInfo} matchInfo */
export function nameKeys({ game, steers, acts, aims }) {
  const names = { ...plain, ...builtIn[game] };
  for (const [verb, name] of Object.entries(names)) {
    for (const label of document.querySelectorAll(`[data-verb=${verb}]`)) label.textContent = name;
  }
  for (const [selector, shown] of Object.entries({ "#steers, #pad": steers, "[data-acts]": acts, "#points": aims })) {
    for (const part of document.querySelectorAll(selector)) part.toggleAttribute("hidden", !shown);
  }
}
