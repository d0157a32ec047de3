// The places that ships must reach: a disc or a border, with its name, and a pointer when it is off the map.

// In pixels: how far inside the map's edge a pointer is drawn.
const POINTER_INSET = 16;

/** A goal has a `name`, a `hex`, how near is `within` it, any `border` heading, and the `hexes` to go. */
function goalOn(camera, { name, hex, border, within, hexes }) {
  const place = onPlane(hex);
  const nearest = border === null ? place : nearestOnBorder(camera.centre, place, border);
  const shape =
    border === null ? discs(camera, [[...hex, within]], "haven") : borderLine(camera, nearest, border);
  const point = camera.toScreen(nearest);
  const inView = camera.sees(point, border === null ? within * camera.scale : 0);
  // A border's name is off to one side of the middle, where the ships are.
  const aside = -Math.min(...camera.size) / 2.5;
  const label = inView
    ? border !== null && labelInView(camera, alongBorder(point, border, aside), name)
    : pointerTo(camera, point, `${name}: ${counted(hexes, "hex", "hexes")}`);
  return svg("g", { class: border === null ? "goal" : "goal border" }, shape, label);
}

function alongBorder([x, y], heading, length) {
  const [dx, dy] = onPlane(STEPS[heading]);
  return [x - dy * length, y + dx * length];
}

function nearestOnBorder(from, place, heading) {
  const [dx, dy] = onPlane(STEPS[heading]);
  return alongBorder(place, heading, (from[1] - place[1]) * dx - (from[0] - place[0]) * dy);
}

function borderLine(camera, nearest, heading) {
  const reach = Math.hypot(...camera.size);
  const ends = [reach, -reach].map((pixels) => alongBorder(camera.toScreen(nearest), heading, pixels));
  return svg("path", { class: "disc haven line", d: camera.line(...ends) });
}

/** Words beside a point, moved as far as it takes to keep them on the map and clear of its buttons. */
function labelInView(camera, [x, y], text) {
  const left = clamp(x + 10, 8, camera.size[0] - measure.measureText(text).width - 8);
  const top = clamp(y + (left < x ? 22 : -6), BUTTONS + 16, camera.size[1] - 50);
  return svg("text", { class: "halo", x: left, y: top }, text);
}

/** An arrow at the map's edge, on the line from its middle to a point beyond. */
function pointerTo(camera, point, text) {
  const middle = camera.size.map((value) => value / 2);
  const way = point.map((value, axis) => value - middle[axis]);
  const insets = [POINTER_INSET, way[1] < 0 ? BUTTONS + POINTER_INSET : POINTER_INSET];
  const share = Math.min(...way.map((value, axis) => (middle[axis] - insets[axis]) / Math.abs(value)));
  // Straight up or down it would lie on the ships of a straight run, so it stands to one side.
  const aside = Math.abs(way[0] * share) < middle[0] / 2 ? -0.85 * middle[0] - way[0] * share : 0;
  const at = [middle[0] + way[0] * share + aside, middle[1] + way[1] * share];
  const transform = `translate(${pixel(at)}) rotate(${(Math.atan2(way[1], way[0]) * 180) / Math.PI})`;
  const arrow = svg("path", { class: "pointer", d: "M-7 0H7M2-5l5 5-5 5", transform });
  return [arrow, labelInView(camera, [at[0], at[1] + 10], text)];
}
