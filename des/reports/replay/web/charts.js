// The charts, on the timeline's axis of time.

const CHART_HEIGHT = 46;
// A curve that rises this many times higher than the first would press that one flat.
const DWARFS_FROM = 4;

function curvePath({ points }, stepped, x, y, end) {
  const corners = [];
  for (let n = 0; n < points.length; n += 2) {
    if (stepped && n) corners.push([x(points[n]), y(points[n - 1])]);
    corners.push([x(points[n]), y(points[n + 1])]);
  }
  return polyline([...corners, [x(end), y(points.at(-1))]]);
}

function swatch(hue) {
  return svg(
    "svg",
    { class: "swatch", viewBox: "0 0 22 8" },
    svg("path", { class: `curve ${hueClass(hue)}`, d: "M0 4h22" }),
  );
}

const valuesOf = ({ points }) => points.filter((_, n) => n % 2);

/** A chart whose curves are not of one size is drawn as two. Each curve keeps its number. */
function bySize(chart) {
  const top = (curve) => valuesOf(curve).reduce((high, value) => Math.max(high, value), 1);
  const curves = chart.curves.map((curve, n) => ({ ...curve, n }));
  const dwarfs = (curve) => !chart.stepped && top(curve) > DWARFS_FROM * top(curves[0]);
  const parts = [curves.filter((curve) => !dwarfs(curve)), curves.filter(dwarfs)];
  return parts.filter((part) => part.length).map((part) => ({ ...chart, curves: part }));
}

function showCharts(record, clock, stage) {
  let charts = [];
  clock.withEachRecord(() => {
    refill(byId("charts"));
    charts = record.charts.flatMap(bySize).map((chart) => chartOf(chart, clock, stage));
  });
  onResize(byId("charts"), () => charts.forEach((chart) => chart.draw()));
  clock.watch(() => charts.forEach((chart) => chart.follow()));
}

/** The stage gives the `reading` of a smooth curve, whose points may be too few to tell, and its `lowest`. */
function chartOf(chart, clock, stage) {
  const plot = svg("svg", { class: "plot", "aria-hidden": true });
  const cursor = svg("path", { class: "cursor" });
  const values = chart.curves.map(() => html("b"));
  const keys = chart.curves.map(({ name, hue }, n) =>
    html("span", {}, swatch(hue), html("bdi", {}, name), values[n]),
  );
  const all = chart.curves.flatMap(valuesOf);
  const [low, high] = all.reduce(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [0, 1],
  );
  const y = (value) => 3 + ((CHART_HEIGHT - 5) * (high - value)) / (high - low);
  const title = html(
    "span",
    {},
    html("b", {}, chart.title),
    `${number(low)} to ${number(high)} ${chart.unit}`,
  );
  let scale;

  function follow() {
    cursor.setAttribute("d", `M${scale.x(clock.time)} 0v${CHART_HEIGHT}`);
    chart.curves.forEach(({ points, n }, key) => {
      const value = chart.stepped ? valueAt(clock.time, points) : stage.reading(n);
      values[key].textContent = number(value ?? 0);
    });
  }

  function draw() {
    scale = timeScale(plot, clock);
    const turns = turnsToNumber(clock, scale).map(([, at]) => `M${at} 0v${CHART_HEIGHT}`);
    const levels = [0, high].map((value) => `M${INSET} ${y(value)}h${scale.width}`);
    const curves = chart.curves.map((curve) => {
      const d = curvePath(curve, chart.stepped, scale.x, y, clock.end);
      return svg("path", { class: `curve ${hueClass(curve.hue)}`, d });
    });
    const grid = svg("path", { class: "grid", d: [...turns, ...levels].join("") });
    const lowest = !chart.stepped && chart.curves[0].n === 0 && stage.lowest();
    const mark = lowest && markAt([scale.x(lowest.tick), y(lowest.range)], lowest.sign, lowest.tick, clock);
    refill(plot, grid, curves, cursor, mark, turnNumbers(clock, scale, CHART_HEIGHT + 13));
    follow();
  }

  byId("charts").append(html("figure", {}, html("figcaption", {}, title, keys), plot));
  scrubbable(plot, clock);
  draw();
  return { draw, follow };
}
