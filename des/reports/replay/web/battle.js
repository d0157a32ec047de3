// A battle on the map: inches on a plane, with y up. Each side has its own shape as well as its own colour.

const SIDE_SHAPES = ["circle", "diamond"];
const RING = 12;
const WING = "M0-11L7-1 0-4-7-1z";

const onTable = ([x, y]) => [x, -y];

/** The ring round a ship is the share of its power that it has left. */
function counterOf(ship, { status, power }) {
  if (status === "destroyed") return svg("path", { class: "hull", d: SHAPES.cross, transform: "scale(1.4)" });
  const sort = status === "active" ? "hull" : "hull hollow";
  const share = `${(100 * (power ?? 0)) / ship.full} 100`;
  return [
    svg("circle", { class: "ring", r: RING }),
    svg("circle", {
      class: "power",
      r: RING,
      pathLength: 100,
      "stroke-dasharray": share,
      transform: "rotate(-90)",
    }),
    svg("path", { class: sort, d: SHAPES[SIDE_SHAPES[ship.side]], transform: "scale(1.5)" }),
  ];
}

const showStage = (record, clock) => showMap(() => worldOf(record, clock), clock);

function worldOf(record, clock) {
  const { ships } = record;
  const stops = ships.map(({ facts }) => facts.at.filter((_, n) => n % 2).map(onTable));
  const stopsBy = (n, tick) => countBy(tick, stops[n].length, (stop) => ships[n].facts.at[2 * stop]);
  const stopAt = (n, tick) => stops[n][Math.max(stopsBy(n, tick) - 1, 0)];
  const placeOf = (n) => between(stopAt(n, clock.tick), stopAt(n, clock.tick + 1), clock.slide);
  const factsNow = () => ships.map((ship) => factsAt(clock.time, ship.facts));

  /** The rows of the turn so far. Fire stays on the map until its damage has been taken. */
  function thisTurn(rows) {
    const [turn] = clock.moment();
    return rows.slice(rowsBy((turn - 1) * clock.perTurn, rows), rowsBy(clock.time, rows));
  }

  function action() {
    const inPlay = factsNow().flatMap(({ status }, n) =>
      status && status !== "withdrawn" ? [placeOf(n)] : [],
    );
    return inPlay.length ? inPlay : stops.flat();
  }

  function draw(camera, overlay) {
    const facts = factsNow();
    const present = [...ships.keys()].filter((n) => facts[n].status);
    const squadrons = present.flatMap((n) =>
      (facts[n].squadrons ?? []).map(([x, y, count]) => ({ n, at: [x, y], count })),
    );
    const size = clamp(camera.scale / 7, 0.72, 1);
    const places = [...present.map(placeOf), ...squadrons.map(({ at }) => onTable(at))];
    const spread = spreadOut(
      camera,
      places.map((place) => camera.toScreen(place)),
      (2 * RING + 5) * size,
    );
    const wings = spread.slice(present.length);
    const points = new Map(present.map((n, seat) => [n, spread[seat]]));
    const losses = new Map(thisTurn(record.losses).map(([, n, lost]) => [n, `−${number(lost)} PU`]));
    const trails = present.map((n) => {
      const d = camera.trail([...stops[n].slice(0, stopsBy(n, clock.tick)), placeOf(n)]);
      return svg("path", { class: `trail faint ${hueClass(ships[n].side)}`, d });
    });
    const shots = thisTurn(record.shots).map(([, n, target, start, hits]) => {
      const from = apart(onTable(start), placeOf(n)) ? camera.toScreen(onTable(start)) : points.get(n);
      return shotOf(camera, from, points.get(target), `${hueClass(ships[n].side)} ${hits ? "hit" : "miss"}`);
    });
    const craft = squadrons.map(({ n, count }, seat) => {
      const attributes = {
        class: hueClass(ships[n].side),
        transform: `translate(${pixel(wings[seat])})`,
        "data-tip": `${counted(count, "craft", "craft")} from ${ships[n].name}`,
      };
      const figure = svg("text", { class: "craft halo", y: 9 }, number(count));
      const wing = svg("path", { class: "hull", d: WING });
      return camera.sees(wings[seat]) && svg("g", attributes, figure, wing);
    });
    // Where there is no room for every name, the ships in action get theirs first.
    const isOut = (n) => facts[n].status !== "active";
    const tags = present
      .toSorted((one, other) => isOut(one) - isOut(other))
      .map((n) => {
        const note = losses.has(n) ? `${losses.get(n)}${isOut(n) ? `, ${facts[n].status}` : ""}` : "";
        const { name, label, side } = ships[n];
        return { name, label, hue: side, point: points.get(n), note };
      });
    const counters = present.map((n) => {
      const [ship, point] = [ships[n], points.get(n)];
      const sort = `${hueClass(ship.side)}${facts[n].status === "withdrawn" ? " gone" : ""}`;
      return camera.sees(point) && shipAt(point, n, ship.name, sort, size, counterOf(ship, facts[n]));
    });
    const names = nameTags(camera, tags, (RING + 2) * size, wings);
    const grid = graticule(camera, [1, -1], [...names.taken, ...names.hulls]);
    return [grid, trails, shots, overlay.draw([]), counters, craft, names.drawn];
  }

  function roster() {
    return factsNow().map((now, n) => {
      const ship = ships[n];
      const [speed, offence, defence] = now.factors ?? [];
      const [fighters, bombers] = now.craft ?? [];
      const active = now.status === "active";
      return {
        name: ship.name,
        hue: ship.side,
        badge: counterOf(ship, now),
        gone: !active,
        figure: now.status ? number(now.power) : "",
        unit: now.status ? `of ${number(ship.full)} PU` : "",
        details: [
          record.sides[ship.side],
          now.at && `[${now.at.join(", ")}]`,
          active && now.factors && `speed ${speed}, offence ${offence}, defence ${defence}`,
          fighters && counted(fighters, "fighter"),
          bombers && counted(bombers, "bomber"),
        ],
        states: active ? (now.withdrawing ? ["withdrawing"] : []) : [now.status ?? "in reserve"],
      };
    });
  }

  const [whole, keys] = [stops.flat(), keysOf(record)];
  const plane = { toPlane: onTable, placeNear: (point) => onTable(point).map(Math.round) };
  return { draw, roster, action, placeOf, whole, keys, closest: 16, units: ["inch", "inches"], ...plane };
}

function keysOf({ ships, sides, shots }) {
  const statuses = new Set(ships.flatMap(({ facts }) => facts.status));
  const counter = (side, status, power) => counterOf({ side, full: 3 }, { status, power });
  const arrow = (sort) =>
    svg("g", { class: `salvo ${sort}` }, svg("path", { d: "M-14 0H5" }), arrowhead([14, 0], [5, 4], [5, -4]));
  const hasCraft = ships.some(({ facts }) => facts.squadrons?.some((value) => value.length));
  return [
    ...sides.map((name, side) => [name, svg("g", { class: hueClass(side) }, counter(side, "active", 3))]),
    ["Power left", counter(0, "active", 2).slice(0, 2)],
    (statuses.has("hulk") || statuses.has("withdrawn")) && ["Hulk or withdrawn", counter(0, "hulk", 0)],
    statuses.has("destroyed") && ["Destroyed", counter(0, "destroyed")],
    hasCraft && [
      "Craft in flight",
      svg("path", { class: "hull", d: WING, transform: "scale(1.6) translate(0 6)" }),
    ],
    shots.length > 0 && ["Hit", arrow("hit")],
    shots.length > 0 && ["Miss", arrow("miss")],
  ];
}

const arrowhead = (...corners) => svg("path", { class: "head", d: `${polyline(corners)}z` });

/** A line with an arrowhead at the target's ring. It runs a little to one side, clear of the reply. */
function shotOf(camera, from, to, sort) {
  const length = apart(from, to);
  if (length < RING + 8) return null;
  const [dx, dy] = to.map((value, axis) => (value - from[axis]) / length);
  const at = (along, aside) => [from[0] + dx * along - dy * aside, from[1] + dy * along + dx * aside];
  const tip = length - RING - 3;
  const head = camera.sees(to) && arrowhead(at(tip, 3), at(tip - 9, 7), at(tip - 9, -1));
  return svg(
    "g",
    { class: `salvo ${sort}` },
    svg("path", { d: camera.line(at(0, 3), at(tip - 8, 3)) }),
    head,
  );
}
