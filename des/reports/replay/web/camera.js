// Looks at a part of an endless plane. Places can be too large for SVG's own arithmetic, so they become
// pixels here, and whatever reaches past the edge is cut off here.

const CLOSEST = 140;
const FARTHEST = 1e-13;
// In pixels: how far drawing runs past the edge, and the height that the map's buttons take at the top.
const BLEED = 30;
const BUTTONS = 46;

class Camera {
  centre = [0, 0];
  // Pixels to one unit of the plane.
  scale = 1;
  size = [1, 1];

  toScreen(place) {
    return place.map((value, axis) => (value - this.centre[axis]) * this.scale + this.size[axis] / 2);
  }

  toPlane(point) {
    return point.map((value, axis) => (value - this.size[axis] / 2) / this.scale + this.centre[axis]);
  }

  sees(point, margin = BLEED) {
    return point.every((value, axis) => value > -margin && value < this.size[axis] + margin);
  }

  /** The centre and the scale that would show all these places, no nearer than `closest`. */
  framing(places, closest) {
    const spans = [0, 1].map((axis) =>
      places.reduce(
        ([low, high], place) => [Math.min(low, place[axis]), Math.max(high, place[axis])],
        [Infinity, -Infinity],
      ),
    );
    const room = [0.62 * this.size[0], 0.96 * this.size[1] - 2 * BUTTONS];
    const scale = Math.min(...spans.map(([low, high], axis) => room[axis] / (high - low)), closest);
    const [x, y] = spans.map(([low, high]) => (low + high) / 2);
    return { centre: [x, y - BUTTONS / 4 / scale], scale };
  }

  pan(pixels) {
    this.centre = this.centre.map((value, axis) => value - pixels[axis] / this.scale);
  }

  /** Zooms, keeping what is at `point` where it is. */
  zoom(factor, point) {
    const place = this.toPlane(point);
    this.scale = clamp(this.scale * factor, FARTHEST, CLOSEST);
    this.pan(this.toScreen(place).map((value, axis) => point[axis] - value));
  }

  /** The part of a polygon that is on the screen, or of a line if it has two points. */
  clip(points) {
    for (const axis of [0, 1]) {
      points = cut(points, axis, -BLEED, 1);
      points = cut(points, axis, this.size[axis] + BLEED, -1);
    }
    return points;
  }

  line(from, to) {
    const ends = this.clip([from, to]);
    const along = (point) =>
      (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
    ends.sort((one, other) => along(one) - along(other));
    return ends.length ? polyline([ends[0], ends.at(-1)]) : "";
  }

  /** A path through places, without those that are out of sight or within a pixel of the last. */
  trail(places) {
    let [path, last, joined] = ["", this.toScreen(places[0]), false];
    places.forEach((place, n) => {
      const point = this.toScreen(place);
      if (n < places.length - 1 && Math.hypot(point[0] - last[0], point[1] - last[1]) < 1.5) return;
      const inside = this.sees(last) && this.sees(point);
      path += inside && joined ? `L${pixel(point)}` : this.line(last, point);
      [last, joined] = [point, inside];
    });
    return path;
  }
}

/** One pass of Sutherland and Hodgman's clipping: keeps what is on one side of an edge. */
function cut(points, axis, edge, side) {
  const inside = (point) => side * (point[axis] - edge) >= 0;
  return points.flatMap((point, n) => {
    const last = points.at(n - 1);
    const kept = inside(point) ? [point] : [];
    if (inside(point) === inside(last)) return kept;
    const share = (edge - last[axis]) / (point[axis] - last[axis]);
    return [
      last.map((value, each) => (each === axis ? edge : value + share * (point[each] - value))),
      ...kept,
    ];
  });
}
