// Draws on the map where ships will be, and finds what a tap there means.

// In pixels: how near a tap must be to a track, and how far along a fork its button stands.
const TAP_REACH = 24;
const FORK_LENGTH = 62;
// Where words may stand beside their point, best first. The ruler has its own on the right.
const BESIDE = [[-12, 0], [12, 0], [-12, 20], [12, 20], [-12, -20], [12, -20], [-84, 0], [84, 0]];

/**
 * `shown()` gives the table's `menu` for the chosen ship, any advised `plans`, and the tapped `place`.
 * While the ships slide to the present it `isEarly`, and the map only keeps room for those.
 */
function forecastOn(map, record, shown) {
  const onMap = (track) => track.map((place) => map.world().toPlane(place));
  const onScreen = (track) => onMap(track).map((place) => map.camera.toScreen(place));
  const numberOf = (name) => record.ships.findIndex((ship) => ship.name === name);
  const hueOf = (name) => hueClass(numberOf(name));
  const line = (track, sort) => svg("path", { class: sort, d: map.camera.trail(onMap(track)) });
  const ownTrack = ({ menu }) => menu?.forecast?.tracks[menu.ship] ?? [];
  let taken = [];

  /** Words beside a point, in the first place where they cover nothing. With no such place there are none. */
  function label([x, y], text, sort = "", places = BESIDE) {
    const { camera } = map;
    const { width } = measure.measureText(text);
    const box = places
      .map(([dx, dy]) => [x + dx - (dx < 0 ? width : 0), y + dy - 8])
      .map(([left, top]) => [left, top, left + width, top + 16])
      .filter((each) => camera.sees(each.slice(0, 2), 0) && camera.sees(each.slice(2), 0))
      .find((each) => !taken.some((other) => overlap(each, other)));
    if (!box) return null;
    taken.push(box);
    return svg("text", { class: `${sort} halo`, x: box[0], y: box[1] + 12 }, text);
  }

  /** A dot where the ship is as each impulse begins. Every fourth gets its number, if there is room. */
  function impulses({ moments, at, ship }, track) {
    return onScreen(track).map((point, n) => {
      if (!moments[n] || !map.camera.sees(point)) return null;
      const [[cx, cy], sort] = [point, moments[n] === at ? "chosen" : ""];
      const dot = svg("circle", { class: sort, cx, cy, r: sort ? 7 : 2.2, "data-moment": moments[n] });
      const isNumbered = moments[n].split(".")[1] % 4 === 0;
      const text = isNumbered && label(point, moments[n], "tick", BESIDE.slice(0, 1));
      return svg("g", { class: `impulse ${hueOf(ship)}` }, dot, text);
    });
  }

  /** The tracks that a turn would give. Each has a button `at` a point along it, which orders that turn. */
  function forks() {
    const { menu, isEarly } = shown();
    const offers = isEarly ? [] : (menu?.groups ?? []).flatMap((group) => group.offers);
    return offers.flatMap((offer) => {
      const [from, ...rest] = onScreen(offer.track);
      const to = rest.find((point) => apart(point, from) > 0);
      if (!to) return [];
      const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
      const at = between(from, to, FORK_LENGTH / apart(from, to));
      return { ...offer, degrees, at: map.camera.sees(from, 0) ? inReach(at) : at };
    });
  }

  /** The nearest point at which a button is on the map, and not under the map's own buttons. */
  function inReach([x, y]) {
    const [width, height] = map.camera.size;
    const top = x + TAP_REACH > document.querySelector(".lenses").offsetLeft ? BUTTONS : 0;
    return [clamp(x, TAP_REACH, width - TAP_REACH), clamp(y, top + TAP_REACH, height - TAP_REACH)];
  }

  function fork({ label: name, words, track, at, degrees }, hue) {
    const arrow = svg("path", { d: "M-8 0H8M2-6l6 6-6 6", transform: `rotate(${degrees})` });
    const face = svg("circle", { r: 18, "data-line": words.join(" ") }, svg("title", {}, name));
    const knob = svg("g", { class: "knob", transform: `translate(${pixel(at)})` }, face, arrow);
    return svg("g", { class: hue }, line(track, "track fork"), knob);
  }

  function closest({ places, words }) {
    const ends = onScreen(places);
    const ring = ([cx, cy]) => map.camera.sees([cx, cy]) && svg("circle", { class: "end", cx, cy, r: 4 });
    const span = svg("path", { class: "span soon", d: map.camera.line(...ends) });
    return svg("g", { class: "closest" }, span, ends.map(ring), label(between(...ends, 0.5), words));
  }

  function plan({ name, track }, n) {
    const text = label(onScreen(track).at(-1), name);
    return svg("g", { class: "goal" }, line(track, `track plan ${n ? "later" : ""}`), text);
  }

  function draw(boxes) {
    const { menu, plans, place, isEarly } = shown();
    if (isEarly) return null;
    taken = boxes;
    const [cx, cy] = place ? onScreen([place])[0] : [];
    const spot = place && svg("circle", { class: "spot", cx, cy, r: 7 });
    if (!menu?.forecast) return spot;
    const { tracks, approach } = menu.forecast;
    return [
      Object.entries(tracks).map(([name, track]) => line(track, `track ${hueOf(name)}`)),
      plans.filter(({ track }) => track.length).map(plan),
      approach?.is_closing && closest(approach),
      impulses(menu, tracks[menu.ship]),
      forks().map((offer) => fork(offer, hueOf(menu.ship))),
      spot,
    ];
  }

  function places() {
    const { menu, plans } = shown();
    const met = menu?.forecast?.approach?.places ?? [];
    return onMap([...ownTrack(shown()), ...met, ...plans.flatMap(({ track }) => track)]);
  }

  /** Where the ship will be when the order is read. */
  function focus() {
    const { menu } = shown();
    return menu?.forecast && onMap([ownTrack(shown())[Math.max(menu.moments.indexOf(menu.at), 0)]]);
  }

  /** The impulse whose dot is at a point. Of several in one hex, it is the one in which the ship leaves. */
  function momentAt(point) {
    const { menu } = shown();
    const gaps = onScreen(ownTrack(shown()).slice(0, -1)).map((dot) => apart(dot, point));
    const least = Math.min(...gaps);
    return least < TAP_REACH ? menu.moments[gaps.lastIndexOf(least)] : null;
  }

  const buttons = () => forks().map(({ at }) => at);
  map.overlay = { draw, places, focus, buttons, chosen: () => numberOf(shown().menu?.ship) };
  return { momentAt };
}
