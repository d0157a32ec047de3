// Keeps a seat's view up to date, and knows when it is not.

// The server speaks at least every five seconds.
const SILENCE_MILLISECONDS = 12_000;
const RETRY_MILLISECONDS = 1_000;

/** Calls `onNews(view, record)` for each change, and `onLive` with whether the last view still stands. */
function followFeed(onNews, onLive) {
  let [socket, timer, blocks] = [null, null, []];

  function reconnectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function hear({ data }) {
    reconnectIn(SILENCE_MILLISECONDS);
    const { view, outline, count, changed } = JSON.parse(data);
    if (!view) return;
    blocks = Object.assign(blocks, changed).slice(0, count);
    onNews(view, outline && { ...joinedRows(blocks), ...outline });
    onLive(true);
  }

  function lost() {
    onLive(false);
    reconnectIn(RETRY_MILLISECONDS);
  }

  /** A new connection starts with the whole view. */
  function connect() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
      onLive(false);
    }
    socket = new WebSocket(`ws://${location.host}${location.pathname}/feed`);
    Object.assign(socket, { onmessage: hear, onclose: lost });
    reconnectIn(SILENCE_MILLISECONDS);
  }

  // A phone that has slept may have lost its connection with no error.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}

function joinedRows(blocks) {
  return Object.fromEntries(Object.keys(blocks[0]).map((key) => [key, blocks.flatMap((rows) => rows[key])]));
}
