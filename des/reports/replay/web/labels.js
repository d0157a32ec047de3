// Puts each ship's name on the map, where it covers no ship and cannot be taken for another's.

const LINE_HEIGHT = 14;
// In pixels beyond a ship's edge. A name that is not right beside its ship is tied to it with a line.
const LABEL_DISTANCES = [2, 16, 31, 46, 61, 76];
// Among more ships than this, such lines would be a tangle.
const MOST_SHIPS_FOR_LINES = 40;
const LABEL_BEARINGS = [...Array(12).keys()].map((n) =>
  [Math.cos, Math.sin].map((f) => Math.round(100 * f((n * Math.PI) / 6)) / 100),
);

const measure = document.createElement("canvas").getContext("2d");
measure.font = `650 12px ${getComputedStyle(document.body).fontFamily}`;

// A box is its left, top, right and bottom.
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const gapTo = (box, [x, y]) => apart([clamp(x, box[0], box[2]), clamp(y, box[1], box[3])], [x, y]);

/** Where a name could go, best first: near, level, and away from the middle, where trails and shots run. */
function placesRound(point, middle, distances) {
  const outward = point.map((value, axis) => (value - middle[axis]) / (apart(point, middle) || 1));
  const cost = ({ distance, dx, dy }) =>
    distance + (dx && dy ? 34 : dy ? 28 : 0) - 24 * (dx * outward[0] + dy * outward[1]);
  const places = distances.flatMap((distance) => LABEL_BEARINGS.map(([dx, dy]) => ({ distance, dx, dy })));
  return places.sort((one, other) => cost(one) - cost(other));
}

/**
 * A tag is a ship's `name`, short `label`, `note`, `hue` and `point`. `others` are points to keep clear.
 * Gives what is `drawn`, and the boxes of the map that are `taken` by that, and by the `hulls`.
 */
function nameTags(camera, tags, radius, others = []) {
  const seen = tags.filter(({ point }) => camera.sees(point, 0));
  const points = [...seen.map(({ point }) => point), ...others];
  const middle = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const distances = seen.length > MOST_SHIPS_FOR_LINES ? LABEL_DISTANCES.slice(0, 1) : LABEL_DISTANCES;
  const [right, bottom] = camera.size;
  // The map's buttons, and the words of its scale bar.
  const taken = [
    [document.querySelector(".lenses").offsetLeft, 0, right, BUTTONS],
    [right - 90, bottom - 46, right, bottom],
  ];

  const isFree = (box) =>
    camera.sees(box.slice(0, 2), 0) &&
    camera.sees(box.slice(2), 0) &&
    !taken.some((other) => overlap(box, other));

  function placeFor(point, width, height) {
    const reach = 2 * radius + distances.at(-1) + width + height;
    const rivals = points.filter((other) => other !== point && apart(other, point) < reach);
    for (const { distance, dx, dy } of placesRound(point, middle, distances)) {
      const along = (pixels) => [point[0] + dx * pixels, point[1] + dy * pixels];
      const [x, y] = along(radius + distance);
      const left = x - (width * (1 - Math.sign(dx))) / 2;
      const top = y - (dy < 0 ? height : 0) + (dx ? (dy < 0 ? 1 : -1) * (LINE_HEIGHT / 2) : 0);
      const box = [left, top, left + width, top + height];
      const tied = distance > LABEL_DISTANCES[0];
      const clearance = tied ? radius + 6 : gapTo(box, point) + 5;
      if (!isFree(box) || rivals.some((other) => gapTo(box, other) < clearance)) continue;
      const steps = tied ? [0, 0.2, 0.4, 0.6, 0.8].map((share) => along(radius + share * distance)) : [];
      const dots = steps.map(([x, y]) => [x - 2, y - 2, x + 2, y + 2]);
      if (!dots.every((dot) => isFree(dot) && rivals.every((other) => gapTo(dot, other) > radius - 4)))
        continue;
      taken.push(box, ...dots);
      return { box, side: Math.sign(dx), leader: tied && [along(radius - 2), [x, y]] };
    }
    return null;
  }

  const drawn = seen.map(({ point, name, label, note, hue }) => {
    const width = Math.max(...[label, note ?? ""].map((text) => measure.measureText(text).width)) + 4;
    const place = placeFor(point, width, note ? 2 * LINE_HEIGHT : LINE_HEIGHT);
    // In a crowd some go unnamed, and a hover or a tap names them.
    if (!place) return null;
    const { box, side, leader } = place;
    const [x, y] = [box[0] + 2 + ((width - 4) * (1 - side)) / 2, box[1] + 11];
    return svg(
      "g",
      { class: `tag ${hueClass(hue)}`, "text-anchor": ["end", "middle", "start"][side + 1] },
      leader && svg("path", { class: "leader", d: polyline(leader) }),
      svg("text", { class: "name halo", x, y, "data-tip": name }, label),
      note && svg("text", { class: "note halo", x, y: y + LINE_HEIGHT - 1 }, note),
    );
  });
  const hulls = points.map(([x, y]) => [x - radius, y - radius, x + radius, y + radius]);
  return { drawn, taken, hulls };
}
