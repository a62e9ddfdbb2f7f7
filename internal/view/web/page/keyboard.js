// The game's keys and the shortcuts. A focused control keeps the keys that it needs.

/**
 * By place on the keyboard, so that WASD has the same shape in any layout.
 * @type {Record<string, [number, number] | undefined>}
 */
const directions = {
  KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0],
  ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0],
};

/** @param {KeyboardEvent} event */
function belongsToControl({ code, target }) {
  if (!(target instanceof Element)) return false;
  if (code.startsWith("Arrow")) return target.matches("select, [type=range], [type=radio]");
  return code === "Space" && target.matches("button, select, summary, [type=checkbox], [type=radio]");
}

function leaveControl() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @param {import("./protocol.js").Send} send */
export function listenToKeys(send) {
  /** @type {Set<string>} */
  const held = new Set();

  function sendKeys(attack = false, skill = false) {
    const along = (/** @type {0 | 1} */ axis) => [...held].reduce((sum, code) => sum + (directions[code]?.[axis] ?? 0), 0);
    send({ do: "keys", keys: { x: along(0), y: along(1), attack, skill } });
  }

  addEventListener("keydown", (event) => {
    const { code } = event;
    const letter = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (letter !== "z" && letter !== "y") return;
      event.preventDefault();
      send({ do: letter === "y" || event.shiftKey ? "redo" : "undo" });
    } else if (code === "Escape") {
      leaveControl();
    } else if (event.altKey || belongsToControl(event)) {
      return;
    } else if (directions[code] || code === "Space" || code === "KeyE") {
      event.preventDefault();
      if (event.repeat) return;
      if (directions[code]) held.add(code);
      sendKeys(code === "Space", code === "KeyE");
    } else if (letter === "o") {
      event.preventDefault(); // a menu in focus would take it as the first letter of a choice
      if (!event.repeat) send({ do: "outage" });
    }
  });
  addEventListener("keyup", ({ code }) => held.delete(code) && sendKeys());
  // The page never hears of a key that is let go in another window.
  addEventListener("blur", () => {
    if (held.size === 0) return;
    held.clear();
    sendKeys();
  });

  // A control that was worked by pointer hands the arrows and Space back to the game.
  let pointing = false;
  addEventListener("pointerdown", () => (pointing = true));
  addEventListener("keydown", () => (pointing = false));
  addEventListener("click", ({ target }) => pointing && !(target instanceof HTMLSelectElement) && leaveControl());
  addEventListener("change", () => pointing && leaveControl());
}
