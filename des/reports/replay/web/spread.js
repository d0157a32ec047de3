// Sets apart the ships that would hide each other, and keeps their true order across and down the map.

// In pixels. A crowd that needs more than this overlaps instead, or the map would mislead.
const FARTHEST_MOVE = 110;
// Ships that are more than this many widths apart do not move to keep their order.
const NEIGHBOURS_WITHIN = 4;

/** Where to draw each point, so that a square `room` wide about it is its own. */
function spreadOut(camera, all, room) {
  const points = all.filter((point) => camera.sees(point));
  const places = untied(points);
  const [xs, ys] = [0, BUTTONS].map((start, axis) =>
    spreadAlong(axis, places, room, [start + room / 2, camera.size[axis] - room / 2]),
  );
  const spread = points.map((_, n) => [xs[n], ys[n]]);
  const farthest = Math.max(...points.map((point, n) => apart(point, spread[n])));
  // The worse a crowd is, the less is gained by moving it, so the move fades out.
  const share = Math.min(FARTHEST_MOVE / farthest, 1) ** 3;
  const moved = new Map(points.map((point, n) => [point, between(point, spread[n], share)]));
  return all.map((point) => moved.get(point) ?? point);
}

/** Points in one place have no order, so they are given one: in rows, too close together to see. */
function untied(points) {
  const heaps = new Map();
  points.forEach((point, n) => heaps.set(`${point}`, [...(heaps.get(`${point}`) ?? []), n]));
  return points.map(([x, y], n) => {
    const heap = heaps.get(`${[x, y]}`);
    const [place, columns] = [heap.indexOf(n), Math.max(Math.ceil(Math.sqrt(heap.length)), 3)];
    return [x + 1e-6 * (place % columns), y + 1e-6 * Math.floor(place / columns)];
  });
}

/**
 * Each pair is parted along the axis on which it is already farther apart, and only keeps its order on the
 * other. Pushing every point forward does that, and so does pushing back. Their mean does it evenly,
 * and two more pushes bring back whatever that has put past the `edges` of the map.
 */
function spreadAlong(axis, points, room, edges) {
  const truly = points.map((point) => point[axis]);
  const order = [...points.keys()].sort((one, other) => truly[one] - truly[other]);

  function leastGap(one, other) {
    const [across, down] = [Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1])];
    if (axis === (across >= down ? 0 : 1)) return room;
    const along = axis ? down : across;
    return along > 0 && Math.max(across, down) < NEIGHBOURS_WITHIN * room ? Math.min(along, 1) : -Infinity;
  }

  function pushed(from, way, edge = -way * Infinity) {
    const at = from.map((value, n) => Math.max(way * value, Math.min(way * edge, way * truly[n])));
    const passed = [];
    for (const n of way > 0 ? order : order.toReversed()) {
      for (const other of passed) at[n] = Math.max(at[n], at[other] + leastGap(points[other], points[n]));
      passed.push(n);
    }
    return at.map((value) => way * value);
  }

  const back = pushed(truly, -1);
  const even = pushed(truly, 1).map((value, n) => (value + back[n]) / 2);
  return pushed(pushed(even, -1, edges[1]), 1, edges[0]);
}
