// Draws on the map where ships will be, and finds what a tap there means.

// In pixels: how near a tap must be to a track, and how far along a fork its button stands.
const TAP_REACH = 24;
const FORK_LENGTH = 62;

/** `shown()` gives the table's `menu` for the chosen ship, any advised `plans`, and the tapped `place`. */
function forecastOn(map, record, shown) {
  const onMap = (track) => track.map((place) => map.world().toPlane(place));
  const onScreen = (track) => onMap(track).map((place) => map.camera.toScreen(place));
  const hueOf = (name) => hueClass(record.ships.findIndex((ship) => ship.name === name));
  const line = (track, sort) => svg("path", { class: sort, d: map.camera.trail(onMap(track)) });
  const ownTrack = ({ menu }) => menu?.forecast?.tracks[menu.ship] ?? [];

  /** A dot where the ship is as each impulse begins. Those with room get their numbers. */
  function impulses({ moments, at, ship }, track) {
    let numbered = null;
    return onScreen(track).map((point, n) => {
      if (!moments[n] || !map.camera.sees(point)) return null;
      const hasRoom = n > 0 && n % 4 === 0 && apart(point, numbered ?? onScreen(track)[0]) > 26;
      if (hasRoom) numbered = point;
      const [cx, cy] = point;
      const sort = moments[n] === at ? "chosen" : "";
      const dot = svg("circle", { class: sort, cx, cy, r: sort ? 7 : 2.2, "data-moment": moments[n] });
      const text = hasRoom && svg("text", { class: "tick halo", x: cx + 9, y: cy + 4 }, moments[n]);
      return svg("g", { class: `impulse ${hueOf(ship)}` }, dot, text);
    });
  }

  /** The track that a turn would give, with a button on it that orders that turn. */
  function fork({ label, words, track }, hue) {
    const points = onScreen(track);
    const away = points.find((point) => apart(point, points[0]) > 0);
    const at = away && between(points[0], away, FORK_LENGTH / apart(points[0], away));
    const degrees = away && (Math.atan2(away[1] - points[0][1], away[0] - points[0][0]) * 180) / Math.PI;
    const arrow = svg("path", { d: "M-8 0H8M2-6l6 6-6 6", transform: `rotate(${degrees})` });
    const knob = (...parts) => svg("g", { class: "knob", transform: `translate(${pixel(at)})` }, parts);
    const face = svg("circle", { r: 18, "data-line": words.join(" ") }, svg("title", {}, label));
    return svg("g", { class: hue }, line(track, "track fork"), at && knob(face, arrow));
  }

  function closest({ places, words }) {
    const ends = onScreen(places);
    const [x, y] = between(...ends, 0.5);
    const ring = ([cx, cy]) => svg("circle", { class: "end", cx, cy, r: 4 });
    const span = svg("path", { class: "span soon", d: map.camera.line(...ends) });
    const text = map.camera.sees([x, y], 0) && labelInView(map.camera, [x + 36, y], words);
    return svg("g", { class: "closest" }, span, ends.filter((end) => map.camera.sees(end)).map(ring), text);
  }

  function plan({ label, track }) {
    const end = onScreen(track).at(-1);
    const text = map.camera.sees(end, 0) && labelInView(map.camera, end, label);
    return svg("g", { class: "goal" }, line(track, "track plan"), text);
  }

  function draw() {
    const { menu, plans, place } = shown();
    const [cx, cy] = place ? onScreen([place])[0] : [];
    const spot = place && svg("circle", { class: "spot", cx, cy, r: 7 });
    if (!menu?.forecast) return spot;
    const { tracks, approach } = menu.forecast;
    const forks = menu.groups.flatMap(({ offers }) => offers).filter(({ track }) => track.length);
    return [
      Object.entries(tracks).map(([name, track]) => line(track, `track ${hueOf(name)}`)),
      plans.filter(({ track }) => track.length).map(plan),
      approach && closest(approach),
      impulses(menu, tracks[menu.ship]),
      forks.map((offer) => fork(offer, hueOf(menu.ship))),
      spot,
    ];
  }

  function places() {
    const { menu, plans } = shown();
    const met = menu?.forecast?.approach?.places ?? [];
    return onMap([...ownTrack(shown()), ...met, ...plans.flatMap(({ track }) => track)]);
  }

  /** The impulse whose dot is at a point. Of several in one hex, it is the one in which the ship leaves. */
  function momentAt(point) {
    const { menu } = shown();
    const gaps = onScreen(ownTrack(shown()).slice(0, -1)).map((dot) => apart(dot, point));
    const least = Math.min(...gaps);
    return least < TAP_REACH ? menu.moments[gaps.lastIndexOf(least)] : null;
  }

  map.overlay = { draw, places };
  return { momentAt };
}
