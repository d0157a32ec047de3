// The referee's log. However long it is, only a page of it is in the document.

const PAGE = 300;
// In pixels. A taller log has room to show what led up to the present.
const SHORT_LOG = 320;

function rollOf({ die, thrown, need, faces }) {
  const digits = die.length > 3 ? 2 : 1;
  const dice = thrown === 1 ? die : `${faces.length ? `${faces.length} of ` : ""}${thrown} × ${die}`;
  return html(
    "span",
    { class: "roll" },
    faces.map((face) => html("b", { class: "face" }, String(face).padStart(digits, "0"))),
    need ? `${dice} against ${need}` : dice,
  );
}

function showLog(record, clock) {
  const list = byId("log");
  let log, signs, rules;
  let [first, rows, done, clicked] = [0, [], -1, null];

  function ruleOf(rule) {
    const button = html("button", { class: "rule", "aria-expanded": false, tabindex: -1 }, rule);
    const statement = html("p", { class: "statement" }, rules[rule]);
    button.addEventListener("click", (event) => {
      event.stopPropagation();
      button.setAttribute("aria-expanded", !statement.isConnected);
      if (statement.isConnected) statement.remove();
      else button.after(statement);
      scrollToShow([button.parentElement]);
    });
    button.title = rules[rule];
    return button;
  }

  function entryOf([time, text, rule, sign, roll]) {
    const row = html(
      "div",
      { class: `entry ${rule ? (roll?.look ?? "") : "verdict"}` },
      html("span", { class: "said" }, sign !== null && signIcon(signs[sign]), text, roll && rollOf(roll)),
      rule && ruleOf(rule),
    );
    row.addEventListener("click", () => {
      clicked = row;
      clock.go(time);
      reveal();
      clicked = null;
    });
    return row;
  }

  function pager(count, word, around) {
    const button = html("button", { class: "more" }, counted(count, `${word} event`));
    button.addEventListener("click", () => {
      turnTo(around);
      mark();
      list.scrollTop = rows[around - first].offsetTop - list.clientHeight / 2;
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
      const current = log[first + n][0] === log[done - 1]?.[0];
      row.classList.toggle("future", first + n >= done);
      row.setAttribute("aria-current", current);
      // Tab reaches the rules of the present alone, or it would take hundreds of presses to pass the log.
      row.querySelector(".rule")?.setAttribute("tabindex", current ? 0 : -1);
    });
  }

  /** Scrolls as little as it can, and the list alone: `scrollIntoView` would drag the page on a phone. */
  function scrollToShow(run) {
    if (!run.length) return;
    const bottom = run.at(-1).offsetTop + run.at(-1).offsetHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, bottom - list.clientHeight), run[0].offsetTop);
  }

  /** Shows the present lines. If they do not all fit, those that stand out come first. */
  function reveal() {
    const present = [...list.querySelectorAll("[aria-current='true']")];
    const heading = present[0]?.previousElementSibling;
    const lead = list.clientHeight > SHORT_LOG ? list.clientHeight / 4 : 0;
    if (!clicked) list.scrollTop = heading ? heading.offsetTop - lead : 0;
    if (!clicked && heading) scrollToShow([heading, ...present]);
    scrollToShow(present.filter((row) => row.matches(".failed, .hit")));
    if (clicked) scrollToShow([clicked]);
  }

  clock.withEachRecord(() => {
    ({ log, signs, rules } = record);
    [rows, done] = [[], -1];
  });
  clock.watch(() => {
    if (done === rowsBy(clock.time, log)) return;
    done = rowsBy(clock.time, log);
    const current = done && rowsBy(log[done - 1][0] - 0.25, log);
    if (!clicked && !(rows[current - first] && rows[done - 1 - first])) turnTo(current);
    mark();
    reveal();
  });
  onResize(list, reveal);
}
