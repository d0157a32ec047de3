// What the buttons and the keys do.

const KEYS = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "on",
  "Shift ArrowLeft": "backTurn",
  "Shift ArrowRight": "onTurn",
  p: "backEvent",
  n: "onEvent",
  Home: "first",
  End: "last",
  f: "follow",
  w: "whole",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
};

function timeCommands(record, clock) {
  const turns = () => clock.time / clock.perTurn;
  return {
    play: () => clock.toggle(),
    back: () => clock.go(Math.ceil(clock.time) - 1),
    on: () => clock.go(clock.tick + 1),
    backTurn: () => clock.go((Math.ceil(turns()) - 1) * clock.perTurn),
    onTurn: () => clock.go((Math.floor(turns()) + 1) * clock.perTurn),
    backEvent: () => clock.go(record.log[rowsBy(clock.time - 0.25, record.log) - 1]?.[0] ?? 0),
    onEvent: () => clock.go(record.log[rowsBy(clock.time, record.log)]?.[0] ?? clock.end),
    first: () => clock.go(0),
    last: () => clock.go(clock.end),
  };
}

function listen(commands) {
  for (const button of document.querySelectorAll("[data-do]")) {
    button.addEventListener("click", () => commands[button.dataset.do]());
  }
  document.addEventListener("keydown", (event) => {
    const key =
      event.key.length === 1 ? event.key.toLowerCase() : `${event.shiftKey ? "Shift " : ""}${event.key}`;
    const command = commands[KEYS[key]];
    // Space presses a button that Tab has reached, and a table that is too wide needs the arrows.
    const { target } = event;
    const scrolls = target.matches(".sheet") && target.scrollWidth > target.clientWidth;
    const taken = key === " " ? target.matches("button") : scrolls && key.startsWith("Arrow");
    const isTyping = target.matches(".controls *, dialog *");
    if (!command || taken || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command();
  });
  // After a click, Space should play, not press the same button again.
  document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur(), true);
}
