// The referee's log. However long it is, only a page of it is in the document.

const PAGE = 300;

function rollOf(die, faces, need) {
  const face =
    faces.length === 1 &&
    html("b", { class: "face" }, String(faces[0]).padStart(die.length > 3 ? 2 : 1, "0"));
  const dice = faces.length === 1 ? die : `${faces.length} × ${die}`;
  return html("span", { class: "roll" }, face, need ? `${dice} against ${need}` : dice);
}

function showLog({ log, signs }, clock) {
  const list = byId("log");
  let [first, rows, done] = [0, [], -1];

  function entryOf([time, text, rule, sign, die, faces, need]) {
    const said = html(
      "span",
      { class: "said" },
      sign !== null && signIcon(signs[sign]),
      text,
      die && rollOf(die, faces, need),
    );
    const row = html(
      "button",
      { class: rule ? "entry" : "entry verdict", tabindex: -1 },
      said,
      html("span", { class: "rule", title: "Rule" }, rule),
    );
    row.addEventListener("click", () => clock.go(time));
    return row;
  }

  function pager(count, word, around) {
    const button = html("button", { class: "more" }, counted(count, `${word} event`));
    button.addEventListener("click", () => {
      turnTo(around);
      mark();
      reveal(rows[around - first]);
    });
    return count > 0 && button;
  }

  function turnTo(middle) {
    first = clamp(middle - PAGE / 2, 0, Math.max(log.length - PAGE, 0));
    const page = log.slice(first, first + PAGE);
    const last = first + page.length;
    rows = page.map(entryOf);
    const timed = page.map(([time], n) => [
      time !== page[n - 1]?.[0] && html("h3", {}, clock.label(time)),
      rows[n],
    ]);
    refill(list, pager(first, "earlier", first), timed, pager(log.length - last, "later", last - 1));
  }

  function mark() {
    rows.forEach((row, n) => {
      row.classList.toggle("future", first + n >= done);
      row.setAttribute("aria-current", log[first + n][0] === log[done - 1]?.[0]);
    });
  }

  /** Scrolls the list alone: `scrollIntoView` would drag the whole page on a phone. */
  function reveal(row) {
    const top = row.offsetTop - list.scrollTop;
    if (top < 30 || top > list.clientHeight / 2) list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }

  clock.watch(() => {
    if (done === rowsBy(clock.time, log)) return;
    done = rowsBy(clock.time, log);
    const current = done && rowsBy(log[done - 1][0] - 0.25, log);
    if (!rows[current - first]) turnTo(current);
    mark();
    reveal(rows[current - first]);
  });
}
