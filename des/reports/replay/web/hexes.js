// Flat-topped hexes in axial coordinates, on a plane whose unit is the step from one hex to the next.

const ACROSS = Math.sqrt(3) / 2;
const STEPS = [
  [0, -1],
  [1, -1],
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
];
const CORNERS = [0, 1, 2, 3, 4, 5].map((n) =>
  [Math.cos, Math.sin].map((f) => f((n * Math.PI) / 3) / Math.sqrt(3)),
);

// The sizes in pixels from which hexes are drawn, and numbered.
const GRID_FROM = 15;
const NUMBERS_FROM = 44;

const onPlane = ([q, r]) => [q * ACROSS, r + q / 2];
const printed = ([q, r]) => [q, r + Math.ceil(q / 2)];
const axial = ([column, row]) => [column, row - Math.ceil(column / 2)];
const ahead = ([q, r], heading, hexes) => [q + STEPS[heading][0] * hexes, r + STEPS[heading][1] * hexes];
const range = ([q, r], [p, s]) => (Math.abs(q - p) + Math.abs(r - s) + Math.abs(q + r - p - s)) / 2;

function placeNear([x, y]) {
  const q = Math.round(x / ACROSS);
  return printed([q, Math.round(y - q / 2)]);
}

function hexesInView(camera) {
  const [[left, top], [right, bottom]] = [camera.toPlane([0, 0]), camera.toPlane(camera.size)];
  const hexes = [];
  for (let q = Math.floor(left / ACROSS); q <= Math.ceil(right / ACROSS); q++) {
    for (let r = Math.floor(top - q / 2); r <= Math.ceil(bottom - q / 2); r++) hexes.push([q, r]);
  }
  return hexes;
}

function outline(camera, hex, corners) {
  const [x, y] = camera.toScreen(onPlane(hex));
  return polyline(corners.map(([dx, dy]) => [x + dx * camera.scale, y + dy * camera.scale]));
}

/** A hex goes without its number where that would lie in one of the boxes that are `taken`. */
function hexGrid(camera, taken) {
  if (camera.scale < GRID_FROM) return graticule(camera, [ACROSS, 1], taken);
  const hexes = hexesInView(camera);
  // Each hex draws three sides, and its neighbours draw the rest.
  const sides = CORNERS.slice(0, 4);
  const grid = svg("path", { class: "grid", d: hexes.map((hex) => outline(camera, hex, sides)).join("") });
  if (camera.scale < NUMBERS_FROM) return [grid, graticule(camera, [ACROSS, 1], taken)[1]];
  return [grid, hexes.map((hex) => hexNumber(camera, hex, taken))];
}

/** A number too long for its hex keeps its last digits. */
function hexNumber(camera, hex, taken) {
  const [x, y] = camera.toScreen(onPlane(hex));
  const place = printed(hex).map(String);
  const fits = place.join().length <= camera.scale / 7;
  const text = place.map((digits) => (fits || digits.length < 4 ? digits : `…${digits.slice(-2)}`)).join();
  const [half, foot] = [2.6 * text.length, y - camera.scale / 2 + 12];
  const covered = taken.some((box) => overlap(box, [x - half, foot - 8, x + half, foot]));
  return !covered && svg("text", { class: "hex-number", x, y: foot }, text);
}

/** Discs of hexes, each as q, r and radius: hex by hex when near, and as hexagons from afar. */
function discs(camera, list, sort) {
  const reach = Math.hypot(...camera.size) / camera.scale;
  const near = list.filter(([q, r, radius]) => apart(onPlane([q, r]), camera.centre) < radius + reach);
  const shapes =
    camera.scale < GRID_FROM
      ? near.map((disc) => hexagon(camera, disc))
      : hexesInView(camera)
          .filter((hex) => near.some((disc) => range(hex, disc) <= disc[2]))
          .map((hex) => outline(camera, hex, CORNERS));
  return (
    near.length > 0 &&
    svg("path", { class: `disc ${sort}`, d: shapes.map((shape) => shape && `${shape}z`).join("") })
  );
}

/** The fewest hexes to the line through a hex, at right angles to a heading. Beyond it, 0. */
function hexesToBorder([q, r], [p, s], heading) {
  const [[a, b], [dq, dr]] = [STEPS[heading], [p - q, s - r]];
  return Math.max(Math.ceil((2 * (dq * a + dr * b) + dq * b + dr * a) / 2), 0);
}

function hexagon(camera, [q, r, radius]) {
  const size = Math.max(radius + 0.5, 4 / camera.scale);
  return polyline(
    camera.clip(STEPS.map((_, heading) => camera.toScreen(onPlane(ahead([q, r], heading, size))))),
  );
}
