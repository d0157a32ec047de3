// A flight on the map: ships and trails, tractor links, terrain and mishaps.

const HULL = "M0-12L8.5 10 0 5.5-8.5 10z";
const BASE = "M0-10l8.7 5v10L0 10l-8.7-5V-5zM0-4a4 4 0 1 0 .01 0z";
// For so many impulses after a tractor or a shot, the map stays with the ships that met.
const LINGER = 8;
const MISHAPS_SHOWN = 200;
const STATES = ["destroyed", "tumbling", "recovering", "strained", "cloaked"];

const showStage = (record, clock) => showMap(() => worldOf(record, clock), clock);

function hullOf(ship, { facing, states }) {
  if (states.includes("destroyed"))
    return svg("path", { class: "hull", d: SHAPES.cross, transform: "scale(1.6)" });
  const transform = `rotate(${60 * "ABCDEF".indexOf(facing)})`;
  const hollow = states.some((state) => ["cloaked", "recovering", "tumbling"].includes(state));
  return [
    states.includes("tumbling") && svg("circle", { class: "spin", r: 13 }),
    svg("path", { class: hollow ? "hull hollow" : "hull", d: ship.base ? BASE : HULL, transform }),
  ];
}

function worldOf(record, clock) {
  const { ships, gap, meetings } = record;
  const tracks = tracksOf(record);
  const trails = tracks.map((track) => track.corners());
  const numbers = new Map(ships.map((ship, n) => [ship.name, n]));
  const terrain = (effect) => record.terrain.filter((disc) => disc[3] === effect);

  // An end of the gap is a ship's number, or a hex.
  const hexOf = (end, tick = clock.tick) => (Array.isArray(end) ? end : tracks[end].at(tick));
  const placeOf = (end) => between(onPlane(hexOf(end)), onPlane(hexOf(end, clock.tick + 1)), clock.slide);
  /** The value now of one of the gap chart's curves. The first is the gap that the goal is about. */
  function reading(curve = 0) {
    const [ship, to, border] = record.gaps[curve];
    return border === null ? range(hexOf(ship), hexOf(to)) : hexesToBorder(hexOf(ship), hexOf(to), border);
  }

  function linksNow() {
    const links = new Map();
    for (const [, holder, held, isMade] of record.links.slice(0, rowsBy(clock.time, record.links))) {
      if (isMade) links.set(`${holder} ${held}`, [holder, held]);
      else links.delete(`${holder} ${held}`);
    }
    return [...links.values()];
  }

  function statusOf(ship) {
    const facts = factsAt(clock.time, ship.facts);
    return { ...facts, states: STATES.filter((state) => facts[state]) };
  }

  function goals() {
    return record.goals.map(([ship, to, border, within]) => {
      const [from, hex, noun] = [hexOf(ship), hexOf(to), border === null ? "goal" : "border"];
      const hexes = border === null ? Math.max(range(from, hex) - within, 0) : hexesToBorder(from, hex, border);
      return { name: `${ships[ship].label}'s ${noun}`, hex, border, within, hexes };
    });
  }

  /** When a ship that was not caught came nearest to it, unless that was at the very start. */
  function closestApproach() {
    const rangeAt = (tick) => range(...gap.map((ship) => hexOf(ship, tick)));
    for (let tick = 1; tick <= record.end; tick++) {
      if (rangeAt(tick) > record.missedBy) continue;
      const label = `Closest: ${counted(record.missedBy, "hex", "hexes")}`;
      return tick > 1 && { tick, range: record.missedBy, sign: { label, shape: "circle", tone: "warn" } };
    }
    return null;
  }
  const lowest = record.verdict && record.missedBy !== null && closestApproach();

  function nearMiss(camera) {
    const ends = gap.map((ship) => camera.toScreen(onPlane(hexOf(ship, lowest.tick))));
    const [x, y] = between(...ends, 0.5);
    const words = svg("text", { class: "halo", x: x + 10, y: y + 22 }, lowest.sign.label);
    const mark = camera.sees([x, y]) && [markAt([x, y], lowest.sign, lowest.tick, clock), words];
    return svg("g", { class: "closest" }, svg("path", { class: "span", d: camera.line(...ends) }), mark);
  }

  /** The ships that are about to meet, or else those that the goal is about, or else all. */
  function action() {
    const next = rowsBy(clock.time - LINGER, meetings);
    const soon = meetings.slice(next, rowsBy((meetings[next]?.[0] ?? 0) + LINGER, meetings));
    const cast = soon.flatMap(([, ship, target]) => [ship, target]);
    if (gap && (record.isChase || (record.goals.length && !cast.length))) cast.push(...gap);
    return (cast.length ? cast : [...ships.keys()]).map(placeOf);
  }

  function trail(camera, n) {
    const corners = trails[n];
    const passed = rowsBy(clock.tick, corners);
    const stretches = [];
    [...corners.slice(1, passed), [0, placeOf(n), corners[passed]?.[2]]].forEach(
      ([, place, jump], before) => {
        if (stretches.at(-1)?.jump !== Boolean(jump))
          stretches.push({ jump: Boolean(jump), places: [corners[before][1]] });
        stretches.at(-1).places.push(place);
      },
    );
    return [false, true].map((jumps) => {
      const d = stretches.map(({ jump, places }) => (jump === jumps ? camera.trail(places) : "")).join("");
      return d && svg("path", { class: `trail ${jumps ? "jump " : ""}${hueClass(n)}`, d });
    });
  }

  function mishaps(camera) {
    const passed = rowsBy(clock.time, record.marks);
    return record.marks.slice(Math.max(passed - MISHAPS_SHOWN, 0), passed).map(([time, sign, name]) => {
      const point = camera.toScreen(onPlane(hexOf(numbers.get(name), Math.floor(time))));
      return camera.sees(point) && markAt(point, record.signs[sign], time, clock);
    });
  }

  function ruler(camera) {
    const [from, to] = gap.map((end) => camera.toScreen(placeOf(end)));
    const [x, y] = between(from, to, 0.5);
    if (
      apart(from, to) < 90 ||
      linksNow().some((link) => link.every((ship) => gap.includes(ship)))
    )
      return null;
    const text =
      camera.sees([x, y]) &&
      svg("text", { class: "halo", x: x + 9, y: y + 4 }, counted(reading(), "hex", "hexes"));
    return svg("g", { class: "ruler" }, svg("path", { d: camera.line(from, to) }), text);
  }

  function draw(camera, overlay) {
    const size = clamp(camera.scale / 44, 1, 1.3);
    const points = spreadOut(
      camera,
      ships.map((_, n) => camera.toScreen(placeOf(n))),
      25 * size,
    );
    const facts = ships.map(statusOf);
    const beam = (sort, one, other) =>
      svg("path", { class: sort, d: camera.line(points[one], points[other]) });
    const shots = meetings
      .slice(rowsBy(clock.tick - 1, meetings), rowsBy(clock.tick, meetings))
      .filter((row) => row[3]);
    const hulls = ships.map(
      (ship, n) =>
        camera.sees(points[n]) && shipAt(points[n], n, ship.name, hueClass(n), size, hullOf(ship, facts[n])),
    );
    const tags = ships.map(({ name, label }, n) => {
      return { name, label, hue: n, point: points[n], note: mishapOf(facts[n]) };
    });
    const names = nameTags(camera, tags, 13 * size, overlay.buttons());
    return [
      ["hazard", "solid"].map((effect) => discs(camera, terrain(effect), effect)),
      hexGrid(camera, names.taken),
      goals().map((goal) => goalOn(camera, goal)),
      ships.map((_, n) => trail(camera, n)).reverse(),
      gap && ruler(camera),
      mishaps(camera),
      lowest && nearMiss(camera),
      overlay.draw([...names.taken, ...names.hulls]),
      linksNow().map(([holder, held]) => [beam("beam", holder, held), beam("beam-core", holder, held)]),
      shots.map(([, ship, target]) => beam("shot", ship, target)),
      hulls,
      names.drawn,
    ];
  }

  function roster() {
    const links = linksNow();
    return ships.map((ship, n) => {
      const now = statusOf(ship);
      return {
        name: ship.name,
        hue: n,
        badge: hullOf(ship, now),
        gone: now.states.includes("destroyed"),
        figure: `speed ${number(now.speed)}`,
        unit: now.in_warp ? now.warp : "",
        details: [
          `[${printed(hexOf(n)).join(", ")}] facing ${now.facing}`,
          `allocated ${number(now.allocated_speed)}`,
          now.shields && `shields ${number(now.shields)}`,
          now.rating && `rating ${now.rating}`,
          now.pseudo_speed !== null && `pseudo-speed ${number(now.pseudo_speed)}`,
        ],
        states: [
          ...now.states,
          ...links.filter(([holder]) => holder === n).map(([, held]) => `holds ${ships[held].name}`),
        ],
      };
    });
  }

  const whole = [
    ...trails.flat().map(([, place]) => place),
    ...record.goals.map(([, to]) => onPlane(hexOf(to, 0))),
  ];
  const keys = keysOf(record, trails);
  const plane = { toPlane: (place) => onPlane(axial(place)), placeNear, closest: 64, units: ["hex", "hexes"] };
  return { draw, roster, action, placeOf, reading, lowest, whole, keys, ...plane };
}

function keysOf({ ships, terrain, goals, gap, links, meetings }, trails) {
  const states = new Set(STATES.filter((state) => ships.some(({ facts }) => facts[state].includes(true))));
  const hull = (base, state) => hullOf({ base }, { facing: "A", states: [state] });
  const hex = (sort) =>
    svg("path", { class: `disc ${sort}`, d: `${polyline(CORNERS.map(([x, y]) => [24 * x, 24 * y]))}z` });
  const hasTerrain = (effect) => terrain.some((disc) => disc[3] === effect);
  return [
    ["Ship", hull(false)],
    ships.some((ship) => ship.base) && ["Star base", hull(true)],
    states.has("cloaked") && ["Cloaked", hull(false, "cloaked")],
    states.has("recovering") && ["Recovering", hull(false, "recovering")],
    states.has("tumbling") && ["Tumbling", hull(false, "tumbling")],
    hasTerrain("hazard") && ["Hazard", hex("hazard")],
    hasTerrain("solid") && ["Solid terrain", hex("solid")],
    goals.some(([, , border]) => border === null) && ["Goal", hex("haven")],
    goals.some(([, , border]) => border !== null) && ["Goal: the border", sampleLine("disc haven line")],
    gap && ["Gap", svg("g", { class: "ruler" }, sampleLine(""))],
    trails.flat().some(([, , jump]) => jump) && ["Path of a jump", sampleLine("trail jump")],
    links.length > 0 && ["Tractor link", [sampleLine("beam"), sampleLine("beam-core")]],
    meetings.some((row) => row[3]) && ["Line of fire", sampleLine("shot")],
  ];
}

const mishapOf = ({ states }) =>
  states.find((state) => ["destroyed", "tumbling", "recovering"].includes(state));
