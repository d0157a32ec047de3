// The charts, the marks and the slider, all on one axis of time.

// Half the width of the slider's thumb, so that the thumb's centre lies under the cursors.
const INSET = 8;
const CHART_HEIGHT = 50;

/** Maps time onto an element's width and back. */
function timeScale(element, clock, left = INSET) {
  const width = Math.max(element.getBoundingClientRect().width - left - INSET, 1);
  const x = (time) => left + (width * time) / clock.end;
  return { x, width, time: (at) => Math.round(((at - left) / width) * clock.end) };
}

/** Lets a pointer drag the time along an element. */
function scrubbable(element, clock, left = () => INSET) {
  const go = (event) => {
    clock.go(timeScale(element, clock, left()).time(event.clientX - element.getBoundingClientRect().left));
  };
  element.addEventListener("click", go);
  element.addEventListener("pointermove", (event) => event.buttons === 1 && go(event));
}

/** The turns that there is room to number, each with where it starts. */
function turnsToNumber(clock, { x, width }) {
  const turns = Math.ceil(clock.end / clock.perTurn);
  const every = roundUp((clock.end / clock.perTurn) * (56 / width));
  const numbered = new Set([1]);
  for (let turn = every; turn <= turns; turn += every) numbered.add(turn);
  return [...numbered].map((turn) => [turn, x(turn === 1 ? 0 : (turn - 1) * clock.perTurn + 0.5)]);
}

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
  const plot = svg("svg", { class: "plot", height: CHART_HEIGHT, "aria-hidden": true });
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
    refill(plot, svg("path", { class: "grid", d: [...turns, ...levels].join("") }), curves, cursor);
    follow();
  }

  byId("charts").append(html("figure", {}, html("figcaption", {}, title, keys), plot));
  scrubbable(plot, clock);
  onResize(plot.parentElement, draw);
  clock.watch(follow);
  draw();
}

/** Marks that would hide each other stack up to three high; past that, the log tells the rest. */
function stackedMarks(record, x) {
  const rows = [[], [], []];
  for (const [time, sign] of record.marks) {
    const clash = (row) => row.length && x(time) - row.at(-1)[0] < 11;
    if (!rows.some((row) => clash(row) && row.at(-1)[1] === sign))
      rows.find((row) => !clash(row))?.push([x(time), sign]);
  }
  return rows.filter((row) => row.length);
}

function drawAxis(record, clock) {
  const axis = byId("axis");
  const scale = timeScale(axis, clock);
  const rows = stackedMarks(record, scale.x);
  const marks = rows.map((row, n) => row.map(([at, sign]) => signAt(record.signs[sign], [at, 9 + 12 * n])));
  const y = 14 + (rows.length && 12 * rows.length + 2);
  const turns = turnsToNumber(clock, scale).filter(([turn, at]) => turn === 1 || at < scale.width - 14);
  const numbers = turns.map(([turn, x]) =>
    svg("text", { class: "tick", x, y }, turn === 1 ? "Turn 1" : number(turn)),
  );
  axis.setAttribute("height", y + 2);
  refill(axis, marks, numbers);
}

function showTimeline(record, clock, reading) {
  const [scrub, play] = [byId("scrub"), byId("play")];
  for (const chart of record.charts) chartOf(chart, clock, reading);
  refill(
    byId("legend"),
    record.signs.map((sign) => html("span", {}, signIcon(sign), sign.label)),
  );
  scrubbable(byId("axis"), clock);
  onResize(scrub, () => drawAxis(record, clock));
  drawAxis(record, clock);
  scrub.max = clock.end;
  scrub.addEventListener("input", () => clock.go(scrub.valueAsNumber));
  byId("rate").addEventListener("change", (event) => (clock.rate = Number(event.target.value)));
  clock.watch(() => {
    scrub.value = clock.tick;
    scrub.setAttribute("aria-valuetext", clock.label());
    play.setAttribute("aria-pressed", clock.playing);
    byId("now").textContent = clock.label();
  });
}
