// A click or a tap on a card's game aims, or gives an order.

/**
 * @param {import("../assets/card.js").Card} card
 * @param {import("./protocol.js").Send} send
 */
export function listenToAim(card, send) {
  card.canvas.classList.add("aims");
  card.canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const at = card.pointAt(offsetX, offsetY);
    if (at) send({ do: "aim", keys: { at: [at.x, at.y] } });
  });
}
