// A click or a tap on a card's field aims, or gives an order.

/**
 * @param {import("./screen.js").ScreenCard} screen
 * @param {import("./protocol.js").Send} send
 */
export function listenToAim(screen, send) {
  const { field } = screen;
  field.classList.add("aims");
  // Not pointerdown, which also starts a swipe to the next card.
  field.addEventListener("click", ({ offsetX, offsetY }) => {
    const camera = screen.drawnWith, { clientWidth: width, clientHeight: height } = field;
    if (!camera) return;
    const zoom = Math.min(width / camera.width, height / camera.height);
    send({ do: "aim", keys: { at: [camera.x + (offsetX - width / 2) / zoom, camera.y + (offsetY - height / 2) / zoom] } });
  });
}
