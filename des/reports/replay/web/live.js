// The page of a game in play. While nobody is using it, it reloads itself and returns to the present.

const SECONDS_TO_RELOAD = 3;
const SECONDS_AFTER_USE = 30;
const MINUTES_TO_SEEM_STALE = 5;

let reloading;
function reloadIn(seconds) {
  clearTimeout(reloading);
  reloading = setTimeout(() => {
    if (document.querySelector("#play[aria-pressed='true']")) return reloadIn(seconds);
    history.replaceState(null, "", location.href.split("#")[0]);
    location.reload();
  }, seconds * 1000);
}

for (const use of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(use, () => reloadIn(SECONDS_AFTER_USE), { capture: true, passive: true });
}
reloadIn(location.hash ? SECONDS_AFTER_USE : SECONDS_TO_RELOAD);

// A prompt that is killed cannot say so, but the file's date still tells.
const minutes = Math.floor((Date.now() - new Date(document.lastModified)) / 60_000);
if (minutes >= MINUTES_TO_SEEM_STALE) {
  document.getElementById("age").textContent = `The prompt last wrote this page ${minutes} minutes ago.`;
}

if (typeof game !== "undefined" && game.stage.map) {
  const { map } = game.stage;
  map.lookAs(JSON.parse(sessionStorage.getItem(location.pathname)) ?? map.look());
  addEventListener("pagehide", () => sessionStorage.setItem(location.pathname, JSON.stringify(map.look())));
}
