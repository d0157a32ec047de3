// The page of a game in play. It opens at the present, and reloads itself while nobody is using it.

const SECONDS_TO_RELOAD = 3;
const SECONDS_AFTER_USE = 30;

let reloading;
function reloadIn(seconds) {
  clearTimeout(reloading);
  reloading = setTimeout(() => (clock.playing ? reloadIn(seconds) : location.reload()), seconds * 1000);
}

for (const use of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(use, () => reloadIn(SECONDS_AFTER_USE), { capture: true, passive: true });
}
if (!location.hash) clock.go(clock.end);
reloadIn(SECONDS_TO_RELOAD);
