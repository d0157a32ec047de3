// The marks and the slider, on the axis of time that the charts share.

// Half the width of the slider's thumb, so that the thumb's centre lies under the cursors.
const INSET = 8;

/** Maps time onto an element's width and back. */
function timeScale(element, clock, left = INSET) {
  const width = Math.max(element.getBoundingClientRect().width - left - INSET, 1);
  const x = (time) => left + (width * time) / (clock.end || 1);
  return { x, width, time: (at) => Math.round(((at - left) / width) * clock.end) };
}

/** Lets a click or a drag set the time along an element. A click on a mark goes to its very moment. */
function scrubbable(element, clock, left = () => INSET) {
  const goTo = ([x]) => clock.go(timeScale(element, clock, left()).time(x));
  const move = ({ point, fingers }) => fingers === 1 && goTo(point);
  onDrag(element, { move, save: () => clock.time, restore: (time) => clock.go(time) });
  element.addEventListener("click", (event) => {
    const { time, tip } = document.elementFromPoint(event.clientX, event.clientY)?.dataset ?? {};
    if (time) clock.go(Number(time));
    else if (!tip) goTo(pointIn(element, event));
  });
}

/** A sign that says what it is when it is pointed at. */
function markAt(point, sign, time, clock) {
  const mark = signAt(sign, point);
  Object.assign(mark.dataset, { time, tip: `${clock.label(time)}: ${sign.label}` });
  return mark;
}

/** The turns that there is room to number, each with where it starts. */
function turnsToNumber(clock, { x, width }) {
  const turns = Math.ceil(clock.end / clock.perTurn);
  const every = roundUp((clock.end / clock.perTurn) * (56 / width));
  const numbered = new Set([1]);
  for (let turn = every; turn <= turns; turn += every) numbered.add(turn);
  return [...numbered].map((turn) => [turn, x(turn === 1 ? 0 : (turn - 1) * clock.perTurn + 0.5)]);
}

function turnNumbers(clock, scale, y) {
  const [[, start], ...later] = turnsToNumber(clock, scale);
  const clear = later.filter(([, x]) => x > start + 44 && x < start + scale.width - 14);
  return [["Turn 1", start], ...clear.map(([turn, x]) => [number(turn), x])].map(([text, x]) =>
    svg("text", { class: "tick", x, y }, text),
  );
}

/** Marks that would hide each other stack up to three high; past that, the log tells the rest. */
function stackedMarks(record, x) {
  const rows = [[], [], []];
  // The gravest go first, so that a crowd of lesser marks cannot leave a breakdown out.
  const isGrave = ([, sign]) => record.signs[sign].tone === "bad";
  for (const [time, sign] of record.marks.toSorted((one, other) => isGrave(other) - isGrave(one))) {
    const clashes = rows.map((row) => row.filter((mark) => Math.abs(x(time) - x(mark.time)) < 11));
    if (clashes.flat().some((mark) => mark.sign === sign)) continue;
    rows.find((_, n) => !clashes[n].length)?.push({ time, sign });
  }
  return rows.filter((row) => row.length);
}

function drawAxis(record, clock) {
  const axis = byId("axis");
  const scale = timeScale(axis, clock);
  const rows = stackedMarks(record, scale.x);
  const marks = rows.map((row, n) =>
    row.map(({ time, sign }) => markAt([scale.x(time), 9 + 12 * n], record.signs[sign], time, clock)),
  );
  const y = 14 + (rows.length && 12 * rows.length + 2);
  axis.setAttribute("height", y + 2);
  refill(axis, marks, turnNumbers(clock, scale, y));
}

function showTimeline(record, clock) {
  const [scrub, play] = [byId("scrub"), byId("play")];
  for (const id of ["axis", "slider"]) scrubbable(byId(id), clock);
  onResize(scrub, () => drawAxis(record, clock));
  clock.withEachRecord(() => {
    drawAxis(record, clock);
    scrub.max = clock.end;
  });
  scrub.addEventListener("input", () => clock.go(scrub.valueAsNumber));
  byId("rate").addEventListener("change", (event) => (clock.rate = Number(event.target.value)));
  clock.watch(() => {
    scrub.value = clock.tick;
    scrub.setAttribute("aria-valuetext", clock.label());
    play.setAttribute("aria-pressed", clock.playing);
    byId("now").textContent = clock.label();
  });
}
