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
    record.lanes.forEach(([ship, side], n) => {
      if (side !== record.lanes[n - 1]?.[1])
        rows.push(svg("text", { class: "side", x: 0, y: (height += LANE) + 4 }, side));
      ys.set(ship, (height += LANE));
      rows.push(
        svg("text", { y: height + 4 }, shortened(ship, Math.floor(left / 8)), svg("title", {}, ship)),
      );
      rows.push(svg("path", { class: "grid", d: `M${left} ${height}h${scale.width}` }));
    });
    height += LANE / 2;
    const turns = turnsToNumber(clock, scale).map(([turn, x]) => [
      svg("path", { class: "grid", d: `M${x} 18V${height}` }),
      svg("text", { class: "tick", x, y: 12 }, turn === 1 ? "Turn 1" : number(turn)),
    ]);
    const taken = new Map();
    drawn = record.marks.map(([time, sign, ship]) => {
      const place = `${time} ${ship}`;
      const before = taken.get(place) ?? 0;
      taken.set(place, before + 1);
      const title = svg("title", {}, `${clock.label(time)}: ${record.signs[sign].label}`);
      const lift = [0, -10, 10][before % 3];
      return [time, signAt(record.signs[sign], [scale.x(time), ys.get(ship) + lift], title)];
    });
    figure.setAttribute("height", height);
    refill(
      figure,
      turns,
      rows,
      cursor,
      drawn.map(([, element]) => element),
    );
    follow();
  }

  scrubbable(figure, clock, margin);
  onResize(figure.parentElement, draw);
  clock.watch(follow);
  draw();
  return { opensAt: clock.end };
}
