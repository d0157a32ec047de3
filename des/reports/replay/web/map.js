// The map of any game on a plane: where it looks, how it is moved, and the things that every map has.
//
// A `world` gives `draw(camera)`, and as lists of places the `action()`, the `whole` game and `placeOf(ship)`.

const NAME_LETTERS = 22;

function showMap(world, clock) {
  const [map, camera] = [byId("map"), new Camera()];
  // The aim is "follow", "whole", a ship's number, or null when the map has been moved by hand.
  let [aim, chosenScale] = ["follow", null];

  function draw() {
    const box = map.getBoundingClientRect();
    camera.size = [box.width, box.height];
    if (aim !== null) {
      const places = aim === "whole" ? world.whole : aim === "follow" ? world.action() : [world.placeOf(aim)];
      const { centre, scale } = camera.framing(places, world.closest);
      // Closing in gently keeps a range that jitters from shaking the map.
      const eased =
        clock.playing && scale > camera.scale ? camera.scale * (scale / camera.scale) ** 0.15 : scale;
      Object.assign(camera, { centre, scale: chosenScale ?? eased });
    }
    if (camera.scale > 0) refill(byId("scene"), world.draw(camera), scaleBar(camera, world.units));
    for (const id of ["follow", "whole"]) byId(id).setAttribute("aria-pressed", aim === id);
    showRoster(world.roster(), aim, (ship) => aimAt(aim === ship ? "follow" : ship));
  }

  function aimAt(target) {
    [aim, chosenScale] = [target, null];
    draw();
  }

  function zoom(factor, point = camera.size.map((value) => value / 2)) {
    camera.zoom(factor, point);
    chosenScale = camera.scale;
    draw();
  }

  function byHand(pixels, factor, point) {
    aim = null;
    camera.pan(pixels);
    zoom(factor, point);
  }

  handle(map, byHand);
  onResize(map.parentElement, draw);
  clock.watch(draw);
  return {
    follow: () => aimAt("follow"),
    whole: () => aimAt("whole"),
    zoomIn: () => zoom(2),
    zoomOut: () => zoom(0.5),
  };
}

/** Turns the wheel, a drag and a pinch into calls of `move(pixels, factor, point)`. */
function handle(map, move) {
  const fingers = new Map();
  const pointOf = (event) => {
    const box = map.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const grip = () => {
    const [one, other = one] = fingers.values();
    return { middle: between(one, other, 0.5), spread: apart(one, other) || 1 };
  };
  const onWheel = (event) => {
    event.preventDefault();
    move([0, 0], 2 ** (-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 200), pointOf(event));
  };
  map.addEventListener("wheel", onWheel, { passive: false });
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
  });
  map.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const was = grip();
    fingers.set(event.pointerId, pointOf(event));
    const { middle, spread } = grip();
    move([middle[0] - was.middle[0], middle[1] - was.middle[1]], spread / was.spread, middle);
  });
  for (const type of ["pointerup", "pointercancel"])
    map.addEventListener(type, (event) => fingers.delete(event.pointerId));
}

const between = (one, other, share) => one.map((value, axis) => value + (other[axis] - value) * share);
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

function scaleBar(camera, units) {
  const length = roundUp(50 / camera.scale);
  const transform = `translate(${camera.size[0] - 16} ${camera.size[1] - 26})`;
  const bar = svg("path", { d: `M0-4v4h${-length * camera.scale}v-4` });
  return svg(
    "g",
    { class: "scale", transform },
    bar,
    svg("text", { class: "halo", y: -9 }, counted(length, ...units)),
  );
}

/** Ruled lines with their numbers. `pitch` is the size on the plane of one unit along each axis. */
function graticule(camera, pitch) {
  const [low, high] = [camera.toPlane([0, 0]), camera.toPlane(camera.size)];
  const digits = String(Math.round(Math.max(Math.abs(low[0]), Math.abs(high[0])))).length;
  const step = roundUp(Math.max(80, 12 * digits) / camera.scale);
  const [lines, numbers] = [[], []];
  for (const axis of [0, 1]) {
    const ends = [low, high].map((corner) => corner[axis] / pitch[axis] / step);
    for (let n = Math.ceil(Math.min(...ends)); n <= Math.max(...ends); n++) {
      const at = camera.toScreen(pitch.map((size) => n * step * size))[axis];
      lines.push(axis ? `M0 ${at}H${camera.size[0]}` : `M${at} 0V${camera.size[1]}`);
      const [x, y] = axis ? [8, at - 4] : [at + 4, camera.size[1] - 7];
      const clear = axis ? y > 14 && y < camera.size[1] - 22 : x < camera.size[0] - 30 - 7 * digits;
      if (clear) numbers.push(svg("text", { class: "tick", x, y }, number(n * step || 0)));
    }
  }
  return [svg("path", { class: "grid", d: lines.join("") }), numbers];
}

/** Points that would hide each other are set side by side, about the first of them. */
function spreadOut(points, room) {
  const huddles = [];
  points.forEach((point, n) => {
    const huddle = huddles.find(([first]) => apart(points[first], point) < room / 2);
    if (huddle) huddle.push(n);
    else huddles.push([n]);
  });
  const spread = [];
  for (const huddle of huddles) {
    // A crowd overlaps, so that none is drawn far from its true place.
    const step = room * Math.min(1, 2 / (huddle.length - 1));
    const left = points[huddle[0]][0] - (step * (huddle.length - 1)) / 2;
    huddle.forEach((n, seat) => (spread[n] = [left + seat * step, points[n][1]]));
  }
  return spread;
}

/** Each name goes in the first free place round its ship. In a crowd some go unnamed. */
function nameTags(camera, tags, reach) {
  const seen = tags.filter(({ point }) => camera.sees(point, 0));
  const middle = seen.reduce((sum, { point }) => sum + point[0], 0) / seen.length;
  const taken = seen.map(({ point: [x, y] }) => [x - reach + 4, y - reach + 4, 2 * reach - 8, 2 * reach - 8]);
  const overlap = (a, b) =>
    a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
  const free = (box) =>
    box[0] > 0 && box[0] + box[2] < camera.size[0] && !taken.some((other) => overlap(box, other));
  return seen.map(({ point: [x, y], name, note, hue }) => {
    const text = shortened(name, NAME_LETTERS);
    const [width, height] = [Math.max(7.6 * text.length, 6.5 * (note?.length ?? 0)), note ? 29 : 15];
    const [after, before] = [
      [x + reach, y - 8, 0],
      [x - reach - width, y - 8, 1],
    ];
    // Outward first, which keeps a name off whatever joins its ship to the others.
    const beside = x < middle - 1 ? [before, after] : [after, before];
    const stacked = [y - reach - height, y + reach, y + reach + 16].map((top) => [x - width / 2, top, 0.5]);
    const seat = [...beside, ...stacked].find(([left, top]) => free([left, top, width, height]));
    if (!seat) return null;
    const [left, top, share] = seat;
    taken.push([left, top, width, height]);
    const anchor = ["start", "middle", "end"][2 * share];
    const transform = `translate(${pixel([left + share * width, top + 12])})`;
    const lines = [
      svg("text", { class: "name halo" }, text),
      note && svg("text", { class: "note halo", y: 14 }, note),
    ];
    return svg("g", { class: hueClass(hue), transform, "text-anchor": anchor }, lines);
  });
}
