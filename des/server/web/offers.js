// Draws what the table offers a ship. An offer is a line to send, and may have blanks to fill in first.

// What has been put in each blank, and which folds are open, so that an update loses neither.
const drafts = new Map();

/** Redraws an element if its data has changed, and says whether it had. The same control keeps the focus. */
function redraw(element, data, draw) {
  const [drawn, focus] = [JSON.stringify(data), document.activeElement?.dataset.key];
  if (element.drawn === drawn) return false;
  element.drawn = drawn;
  refill(element, draw());
  [...element.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focus)?.focus();
  return true;
}

/** Brings an item into view in its own list. `scrollIntoView` would drag the whole page on a phone. */
function scrollAlong(item) {
  item?.parentElement.scrollTo(item.offsetLeft - 40, item.offsetTop - 40);
}

/** Picks a ship in each blank that offers it, and says whether any did. */
function aimAt(ship) {
  const options = [...byId("menu").querySelectorAll("option")].filter(({ dataset }) => dataset.ship === ship);
  for (const option of options) {
    option.selected = true;
    option.parentElement.dispatchEvent(new Event("input"));
  }
  return options.length > 0;
}

function keepingDraft(input, key, initial) {
  input.dataset.key = key;
  input.value = drafts.get(key) ?? initial;
  if (input.selectedIndex < 0) input.selectedIndex = 0;
  input.addEventListener("input", () => drafts.set(key, input.value));
  return input;
}

function nudge(input, steps) {
  input.stepUp(steps);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** An input between a minus and a plus, for a finger. */
function withSteppers(input, name) {
  const stepper = (label, word, steps) =>
    pushButton(label, () => nudge(input, steps), { "aria-label": `${name}: ${word}` });
  return html("span", { class: "stepper" }, stepper("−", "less", -1), input, stepper("+", "more", 1));
}

// Each kind of blank gives its `element`, and the `text` that it now puts in the line.
const BLANKS = {
  count({ name, low, high, value }, key) {
    const attributes = { type: "number", min: low, max: high, required: "", "aria-label": name };
    const input = keepingDraft(html("input", attributes), key, value);
    return { element: withSteppers(input, name), text: () => input.value };
  },

  pick({ name, options, ships = [] }, key) {
    const choices = options.map(([label, value], n) =>
      html("option", { value, "data-ship": ships[n] ?? "" }, label),
    );
    const input = keepingDraft(html("select", { "aria-label": name }, choices), key, options[0][1]);
    return { element: input, text: () => input.value };
  },

  text({ name, known }, key) {
    const list = html("datalist", { id: freshId() }, known.map((value) => html("option", { value })));
    const attributes = { list: list.id, required: "", placeholder: name, "aria-label": name };
    const input = keepingDraft(html("input", { ...attributes, autocomplete: "off" }), key, "");
    return { element: [input, list], text: () => input.value };
  },

  place: (_blank, _key, place) => ({
    element: html("span", { class: "place" }, place ? `[${place.join(", ")}]` : "Tap a place on the map."),
    text: () => place?.join(" "),
  }),

  split({ speeds }, key) {
    const slider = (name, max, value) =>
      keepingDraft(html("input", { type: "range", max, "aria-label": name }), `${key} ${name}`, value);
    const speed = slider("Speed", speeds.length - 1, speeds.length >> 1);
    const most = Math.max(...speeds.map((pairs) => pairs.length)) - 1;
    const balance = slider("Defence", most, most >> 1);
    const said = html("output");
    function split() {
      const pairs = speeds[speed.value];
      return [speed.value, ...pairs[Math.round((balance.value / (most || 1)) * (pairs.length - 1))]];
    }
    const words = ["Speed ", ", offence ", ", defence "];
    const say = () => refill(said, split().map((factor, n) => words[n] + factor));
    const row = (left, input, right) =>
      html("span", { class: "scale" }, left, withSteppers(input, input.ariaLabel), right);
    const element = html("span", { class: "split" }, said, [
      row(html("span", {}, "Slow"), speed, html("span", {}, "Fast")),
      row(html("span", {}, "Offence"), balance, html("span", {}, "Defence")),
    ]);
    element.addEventListener("input", say);
    say();
    return { element, text: () => split().join(" ") };
  },
};

function offerOf({ label, words, notes }, ship, place, send) {
  const key = `${ship} ${label}`;
  const parts = words.map((word, n) =>
    word.kind ? BLANKS[word.kind](word, `${key} ${n}`, place) : { text: () => word },
  );
  // One blank is explained by its button, but a row of them needs captions.
  const hasCaptions = words.filter(({ kind }) => kind).length > 1;
  const captioned = (element, n) =>
    hasCaptions ? html("span", { class: "blank" }, html("small", {}, words[n].name), element) : element;
  const blanks = parts.flatMap(({ element }, n) => (element ? captioned(element, n) : []));
  const submit = html("button", { class: "push", "data-key": key }, label);
  submit.disabled = parts.some(({ text }) => text() === undefined);
  const said = notes.map((note) => html("p", { class: "aside" }, note));
  const sort = blanks.length || said.length ? "offer wide" : "offer";
  const form = html("form", { class: sort }, blanks, submit, said);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(parts.map(({ text }) => text()).join(" "));
  });
  return form;
}

/** What is not legal gets no button, but a line with the reason. Offers with one reason share a line. */
function refusalsOf(offers) {
  return [...new Set(offers.map(({ why }) => why))].filter(Boolean).map((reason) => {
    const labels = offers.filter(({ why }) => why === reason).map(({ label }) => label);
    return html("p", { class: "aside refused" }, html("b", {}, `${labels.join(", ")}: `), reason);
  });
}

function offersOf(offers, ship, place, send) {
  const legal = offers.filter(({ why }) => !why).map((offer) => offerOf(offer, ship, place, send));
  return html("div", { class: "offers" }, legal, refusalsOf(offers));
}

function groupOf({ title, offers, is_folded: isFolded }, ship, place, send) {
  const body = offersOf(offers, ship, place, send);
  if (!isFolded) return html("section", { "aria-label": title }, html("h3", {}, title), body);
  const fold = html("details", {}, html("summary", { "data-key": title }, title), body);
  fold.open = drafts.get(title);
  fold.addEventListener("toggle", () => drafts.set(title, fold.open));
  return fold;
}
