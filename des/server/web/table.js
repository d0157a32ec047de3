// A seat at the table: the replay page, fed as the game is played, with controls for the seat.

// New play is shown in motion, for about this long.
const SECONDS_TO_CATCH_UP = 0.6;
const MOST_DIE_BUTTONS = 12;
const NEWS_SHOWN = 2;

let [view, game, updateHelm] = [null, null, null];

const send = (line, isTyped = false) => sendLine(line, view.revision, isTyped);
const showIf = (id, condition) => (byId(id).hidden = !condition);

function sheetOf({ title, columns, rows }) {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, String(cell))));
  const table = html("table", {}, row("th", columns), rows.map((cells) => row("td", cells)));
  const sheet = html("div", { class: "sheet", tabindex: 0 }, table);
  return html("section", { class: "card" }, html("h2", {}, title || "Ships"), sheet);
}

function dieOf({ words, low, high }) {
  const face = (n) => pushButton(String(low + n), () => send(String(low + n)), { "data-key": `face ${n}` });
  const typed = { label: "Enter", words: [{ kind: "count", name: "Die", low, high, value: "" }], notes: [] };
  const faces = () =>
    high - low < MOST_DIE_BUTTONS
      ? Array.from({ length: high - low + 1 }, (_, n) => face(n))
      : offerOf(typed, view.revision, null, send);
  return [html("p", {}, words), html("div", { class: "offers" }, faces())];
}

function ordersOf({ lines, cancel }) {
  const undo = pushButton("×", () => send(cancel), { "aria-label": `Cancel ${lines.join(", ")}` });
  undo.title = "Cancel";
  return html("li", {}, html("span", {}, lines.map((line) => html("bdi", {}, line))), undo);
}

/** What has happened since a time, and of much the rolls and mishaps. On a phone the log is out of sight. */
function newsSince(time) {
  const rows = game.record.log.filter(([when, , rule]) => when > time && rule);
  const marked = rows.filter(([, , , sign, roll]) => sign || roll);
  const shown = rows.length > NEWS_SHOWN && marked.length ? marked : rows;
  return shown.slice(-NEWS_SHOWN).map(([, text]) => html("p", {}, text));
}

function showRecord(record, hasMoved) {
  if (!game) {
    game = showGame(record);
    updateHelm = showHelm(game, () => view, send);
    game.clock.watch(() => showIf("present", game.clock.time < game.clock.end && !game.clock.playing));
    return game.clock.go(game.clock.end);
  }
  const { clock } = game;
  const [lastEnd, wasPresent] = [clock.end, clock.time === clock.end || clock.playing];
  game.revise(record);
  if (!hasMoved) return;
  refill(byId("news"), newsSince(lastEnd));
  const parts = clock.end - clock.time;
  if (!wasPresent) return;
  if (parts < 1 || matchMedia("(prefers-reduced-motion)").matches) clock.go(clock.end);
  else clock.play(() => Math.max(parts, 3) / SECONDS_TO_CATCH_UP);
}

function showView(latest, record) {
  const before = view;
  // Undo can go back to before there was a game to draw.
  if (game && !record) return location.reload();
  view = latest;
  const hasMoved = view.revision !== before?.revision;
  if (record) showRecord(record, hasMoved);
  document.querySelector("h1").textContent = game?.clock.label(game.clock.end) ?? "Before play";
  document.querySelector(".title").textContent = view.title;
  for (const id of ["aims", "verdict", "status", "notice"]) byId(id).textContent = view[id];
  document.body.classList.toggle("begun", view.now !== "1.0");
  showIf("notice", view.notice);
  showIf("end", view.verdict);
  showIf("winner", view.ended);
  showIf("helm", game && view.can_play);
  showIf("ready", view.can_play);
  showIf("auto", view.can_watch);
  showIf("orders", view.lines.length && view.can_play);
  refill(byId("winner"), view.winner ? `Winner: ${view.winner}` : "The game is over.");
  redraw(byId("die"), [view.die, view.revision], () => view.die && dieOf(view.die));
  if (redraw(byId("orders"), view.lines, () => view.lines.map(ordersOf)) && !hasMoved) {
    const had = new Set(before.lines.map(({ lines }) => `${lines}`));
    scrollAlong(byId("orders").children[view.lines.findIndex(({ lines }) => !had.has(`${lines}`))]);
  }
  for (const id of ["urgent", "tables"]) redraw(byId(id), view[id], () => view[id].map(sheetOf));
  updateHelm?.(before);
}

for (const element of document.querySelectorAll("button[data-line]")) {
  element.addEventListener("click", () => send(element.dataset.line));
}
byId("typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = byId("line").value;
  if ((await send(line, true)) && byId("line").value === line) byId("line").value = "";
});
for (const link of document.querySelectorAll("a[download]")) link.href = `${location.pathname}/replay`;
byId("dismiss").addEventListener("click", () => tell([]));
byId("present").addEventListener("click", () => game.clock.go(game.clock.end));
byId("again").addEventListener("click", () => game.clock.toggle());
byId("show-seats").addEventListener("click", showSeats);

followFeed(showView, (isLive) => {
  showIf("stale", !isLive);
  document.body.classList.toggle("stale", !isLive);
});
