// The link to the lab. It reconnects for ever, with the settings in the address's fragment.

/** The lab sends no more frames once it is 20 ahead of what the page says it has read. */
const framesPerReceipt = 5;
const retryMs = 1000;
/** Frames never stop, so this much silence is a lost connection. */
const silenceMs = 8000;

/**
 * @param {(message: import("./protocol.js").Message) => void} take
 * @param {(reason: string) => void} lost
 */
export function connect(take, lost) {
  /** @type {WebSocket} */
  let socket;
  let timer = 0;

  /** @type {import("./protocol.js").Send} */
  function send(request) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  }

  /** @param {() => void} action @param {number} ms */
  function next(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  /** @param {string} reason */
  function retry(reason) {
    lost(reason || "The connection to netlab serve is lost.");
    next(open, retryMs);
  }

  function open() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = new WebSocket(`ws://${location.host}/live?${fragment()}`);
    let frames = 0;
    socket.onmessage = (event) => {
      next(() => retry(""), silenceMs);
      take(JSON.parse(event.data));
      if (++frames % framesPerReceipt === 0) send({ do: "read", frames });
    };
    socket.onclose = (event) => retry(event.reason);
    next(() => retry(""), silenceMs);
  }

  let settings = location.hash.slice(1);
  let writing = 0;
  const fragment = () => new URLSearchParams(settings);

  /**
   * Keeps settings for the next connection, and in the address for reloads and bookmarks.
   * @param {URLSearchParams} present
   */
  function remember(present) {
    settings = String(present);
    clearTimeout(writing); // browsers limit how often the address changes
    writing = setTimeout(() => history.replaceState(null, "", settings ? `#${settings}` : location.pathname), 300);
  }

  addEventListener("hashchange", () => {
    clearTimeout(writing);
    settings = location.hash.slice(1);
    open();
  });
  open();
  return { send, remember };
}
