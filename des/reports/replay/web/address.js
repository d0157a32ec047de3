// Keeps the time in the address, so that a reload or a copied link opens at the same moment.

// Browsers refuse a page that rewrites its address many times a second, as play or a drag would.
const MILLISECONDS_BETWEEN_WRITES = 400;

function keepInAddress(clock, opensAt) {
  let pending = null;
  const read = () => clock.go(clock.parse(location.hash.slice(1)) ?? opensAt);

  function write() {
    clearTimeout(pending);
    pending = null;
    const address = new URL(location.href);
    address.hash = clock.time === opensAt ? "" : clock.moment().join(".");
    if (address.href !== location.href) history.replaceState(null, "", address);
  }

  read();
  clock.watch(() => (pending ??= setTimeout(write, MILLISECONDS_BETWEEN_WRITES)));
  for (const type of ["keyup", "click", "pointerup"]) addEventListener(type, write);
  addEventListener("hashchange", read);
}
