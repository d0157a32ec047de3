// A row of marks for each ship, for a game that has no map.

const LANE = 27;

function showStage(record, clock) {
  const figure = byId("lanes");
  const margin = () => parseFloat(getComputedStyle(figure).getPropertyValue("--names"));
  const cursor = svg("path", { class: "cursor" });
  let [scale, height, drawn] = [null, 0, []];

  function follow() {
    cursor.setAttribute("d", `M${scale.x(clock.time)} 18V${height}`);
    for (const [time, element] of drawn) element.classList.toggle("future", time > clock.time);
  }

  function draw() {
    const left = margin();
    scale = timeScale(figure, clock, left);
    const [rows, ys] = [[], new Map()];
    height = 4;
    const lanes = [...new Set(record.marks.map(([, , ship]) => ship))]
      .map((name) => record.ships.find((ship) => ship.name === name) ?? { name, label: name, side: "" })
      .sort((one, other) => one.side.localeCompare(other.side));
    lanes.forEach(({ name: ship, label, side }, n) => {
      if (side !== lanes[n - 1]?.side)
        rows.push(svg("text", { class: "side", x: 0, y: (height += LANE) + 4 }, side));
      ys.set(ship, (height += LANE));
      rows.push(svg("text", { y: height + 4, "data-tip": ship }, label));
      rows.push(svg("path", { class: "grid", d: `M${left} ${height}h${scale.width}` }));
    });
    height += LANE / 2;
    const turns = turnsToNumber(clock, scale).map(([, x]) =>
      svg("path", { class: "grid", d: `M${x} 18V${height}` }),
    );
    const taken = new Map();
    drawn = record.marks.map(([time, sign, ship]) => {
      const place = `${time} ${ship}`;
      const before = taken.get(place) ?? 0;
      taken.set(place, before + 1);
      // The marks of one ship and one moment stack in threes.
      const point = [scale.x(time) - 10 * Math.floor(before / 3), ys.get(ship) + [0, -10, 10][before % 3]];
      return [time, markAt(point, record.signs[sign], time, clock)];
    });
    figure.setAttribute("height", height);
    refill(
      figure,
      turns,
      turnNumbers(clock, scale, 12),
      rows,
      cursor,
      drawn.map(([, element]) => element),
    );
    follow();
  }

  scrubbable(figure, clock, margin);
  onResize(figure.parentElement, draw);
  clock.watch(follow);
  clock.withEachRecord(draw);
  return { keys: () => [], opensAt: clock.end };
}
