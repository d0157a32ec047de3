// The charts, on the timeline's axis of time.

const CHART_HEIGHT = 46;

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

/** `reading` gives a curve's value now, where its points are too few to tell. */
function chartOf(chart, clock, reading) {
  const plot = svg("svg", { class: "plot", "aria-hidden": true });
  const cursor = svg("path", { class: "cursor" });
  const values = chart.curves.map(() => html("b"));
  const keys = chart.curves.map(({ name, hue }, n) =>
    html("span", {}, swatch(hue), html("bdi", {}, name), values[n]),
  );
  const all = chart.curves.flatMap(({ points }) => points.filter((_, n) => n % 2));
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
    chart.curves.forEach(({ points }, n) => {
      values[n].textContent = number((chart.stepped ? valueAt(clock.time, points) : reading(n)) ?? 0);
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
    refill(plot, grid, curves, cursor, turnNumbers(clock, scale, CHART_HEIGHT + 13));
    follow();
  }

  byId("charts").append(html("figure", {}, html("figcaption", {}, title, keys), plot));
  scrubbable(plot, clock);
  onResize(plot.parentElement, draw);
  clock.watch(follow);
  draw();
}
