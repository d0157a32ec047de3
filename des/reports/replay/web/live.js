// The page of a game in play. While nobody is using it, it reloads itself and returns to the present.

const SECONDS_TO_RELOAD = 3;
const SECONDS_AFTER_USE = 30;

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
