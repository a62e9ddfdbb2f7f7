// The pad and buttons of a touch screen.

import { find } from "../assets/dom.js";

/** How far from the pad's middle a finger starts to steer, as a share of its width. */
const deadZone = 0.14;

/** @param {import("./protocol.js").Send} send */
export function listenToTouch(send) {
  const pad = find("#pad", HTMLElement);
  let x = 0, y = 0;

  /** @param {number} across @param {number} down */
  function steer(across, down) {
    const [toX, toY] = [across, down].map((share) => (Math.abs(share) > deadZone ? Math.sign(share) : 0));
    if (toX === x && toY === y) return;
    [x, y] = [toX, toY];
    pad.style.setProperty("--tilt", `${x * 70}% ${y * 70}%`);
    send({ do: "keys", keys: { x, y } });
  }

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY, buttons }) {
    const box = pad.getBoundingClientRect();
    if (buttons) steer((clientX - box.x) / box.width - 0.5, (clientY - box.y) / box.height - 0.5);
  }

  pad.addEventListener("pointerdown", follow);
  pad.addEventListener("pointermove", follow);
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) pad.addEventListener(end, () => steer(0, 0));
  // A second finger makes no click, and a click would wait for the finger to lift.
  for (const press of ["attack", "skill"]) {
    find(`#${press}`, HTMLElement).addEventListener("pointerdown", () => send({ do: "keys", keys: { x, y, [press]: true } }));
  }
}
