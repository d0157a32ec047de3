// The map of any game on a plane: where it looks, how it is moved, and the things that every map has.
//
// A `world` gives `draw(camera)`, and as lists of places the `action()`, the `whole` game and `placeOf(ship)`.
// `toPlane` and `placeNear` go between the plane and the coordinates that players write.

/** Gives the stage of a game that has a map. `worldOf` is called again for each new record. */
function showMap(worldOf, clock) {
  const [element, camera] = [byId("map"), new Camera()];
  // The aim is "follow", "whole", a ship's number, or null when the map has been moved by hand.
  let [aim, chosenScale, world] = ["follow", null, null];
  const map = {
    camera,
    draw,
    // What a seat at a table adds: a drawing under the ships, which keeps its words out of the boxes that are
    // taken; the points of its buttons; places to keep in view; the place to zoom in on; and the chosen ship.
    overlay: { draw: () => null, buttons: () => [], places: () => [], focus: () => null, chosen: () => -1 },
    world: () => world,
    look: () => ({ aim, chosenScale, centre: camera.centre, scale: camera.scale }),
    lookAs(look) {
      ({ aim, chosenScale, centre: camera.centre, scale: camera.scale } = look);
      draw();
    },
  };

  function placesAimedAt() {
    if (aim === "whole") return world.whole;
    if (world.roster()[aim]) return [world.placeOf(aim)];
    return (chosenScale && map.overlay.focus()) || [...world.action(), ...map.overlay.places()];
  }

  function draw() {
    const box = element.getBoundingClientRect();
    camera.size = [box.width, box.height];
    if (aim !== null) {
      const { centre, scale } = camera.framing(placesAimedAt(), chosenScale ?? world.closest);
      // Closing in gently keeps a range that jitters from shaking the map.
      const eased =
        clock.playing && scale > camera.scale ? camera.scale * (scale / camera.scale) ** 0.15 : scale;
      Object.assign(camera, { centre, scale: chosenScale ?? eased });
    }
    if (camera.scale > 0) {
      refill(byId("scene"), world.draw(camera, map.overlay), scaleBar(camera, world.units));
    }
    element.querySelector(`[data-ship="${map.overlay.chosen()}"]`)?.classList.add("chosen");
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

  function byHand({ pixels, factor, point, fingers }) {
    // To zoom is not to let go of a ship that is followed.
    if (typeof aim === "number" && fingers !== 1) return zoom(factor);
    aim = null;
    camera.pan(pixels);
    zoom(factor, point);
  }

  function onWheel(event) {
    event.preventDefault();
    const pixels = clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200);
    byHand({ pixels: [0, 0], factor: 2 ** (-pixels / 200), point: pointIn(element, event), fingers: 0 });
  }

  element.addEventListener("wheel", onWheel, { passive: false });
  onDrag(element, { move: byHand, save: map.look, restore: map.lookAs });
  onResize(element.parentElement, draw);
  clock.withEachRecord(() => (world = worldOf()));
  clock.watch(draw);
  return {
    map,
    opensAt: 0,
    keys: () => world.keys,
    reading: (curve) => world.reading(curve),
    lowest: () => world.lowest,
    commands: {
      follow: () => aimAt("follow"),
      whole: () => aimAt("whole"),
      zoomIn: () => zoom(2),
      zoomOut: () => zoom(0.5),
    },
  };
}

/** A ship's drawing at its point. The circle lets a finger find it anywhere in its square of the map. */
function shipAt(point, n, name, sort, size, drawing) {
  const transform = `translate(${pixel(point)}) scale(${size})`;
  const target = svg("circle", { class: "target", r: 13 });
  return svg("g", { class: sort, transform, "data-ship": n, "data-tip": name }, target, drawing);
}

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

/**
 * Ruled lines with their numbers. `pitch` is the size on the plane of one unit along each axis. A line goes
 * without its number where that would lie in one of the boxes that are `taken`.
 */
function graticule(camera, pitch, taken) {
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
      const text = number(n * step || 0);
      const covered = taken.some((box) => overlap(box, [x, y - 11, x + 7 * text.length, y + 2]));
      if (clear && !covered) numbers.push(svg("text", { class: "tick", x, y }, text));
    }
  }
  return [svg("path", { class: "grid", d: lines.join("") }), numbers];
}
