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
  /**
   * Changes of settings that no panel has answered yet, oldest first. A new connection sends them again.
   * @type {Parameters<import("./protocol.js").Send>[0][]}
   */
  let unanswered = [];

  /** @type {import("./protocol.js").Send} */
  function send(request) {
    if (request.do === "set") unanswered = [...unanswered.filter(({ key }) => key !== request.key), request];
    if (request.do === "reset" && socket.readyState !== WebSocket.OPEN) unanswered = [request];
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
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = new WebSocket(`ws://${location.host}/live?${fragment()}`);
    let frames = 0;
    socket.onopen = () => unanswered.forEach(send);
    socket.onmessage = (event) => {
      next(() => retry(""), silenceMs);
      /** @type {import("./protocol.js").Message} */
      const message = JSON.parse(event.data);
      const answered = message.panel?.serial ?? 0;
      unanswered = unanswered.filter(({ serial }) => Number(serial) > answered);
      take(message);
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
    unanswered = [];
    open();
  });
  open();
  return { send, remember };
}
