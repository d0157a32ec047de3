// Making elements, and looking things up by time. Text goes in as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const NUMBERS = new Intl.NumberFormat("en-US");
const number = (value) => NUMBERS.format(value);
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const between = (one, other, share) => one.map((value, axis) => value + (other[axis] - value) * share);
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

const HUES = 7;
const hueClass = (hue) => (hue === null ? "" : `hue-${hue % HUES} dash-${hue % 4}`);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(document.querySelector("svg").namespaceURI, tag), attributes, children);
}

function refill(element, ...children) {
  element.replaceChildren();
  return filled(element, {}, children);
}

const pixel = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const polyline = (points) => (points.length ? `M${points.map(pixel).join("L")}` : "");

const SHAPES = {
  circle: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-3.5-3.5h7v7h-7z",
  diamond: "M0-5.5L5.5 0 0 5.5-5.5 0z",
  up: "M0-5L5 4H-5z",
  down: "M0 5L5-4H-5z",
  right: "M5 0L-4 5V-5z",
  left: "M-5 0L4 5V-5z",
  plus: "M-1.5-5h3v3.5H5v3H1.5V5h-3V1.5H-5v-3h3.5z",
  cross: "M-5-3l2-2 3 3 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3z",
  star: "M0-6.5l1.8 4.2 4.5.4-3.4 3 1 4.4L0 3.2l-3.9 2.3 1-4.4-3.4-3 4.5-.4z",
};

function signAt(sign, at) {
  const transform = `translate(${pixel(at)})`;
  return svg("path", { class: `sign ${sign.tone}`, d: SHAPES[sign.shape], transform });
}

const signIcon = (sign) => svg("svg", { class: "icon", viewBox: "-7 -7 14 14" }, signAt(sign, [0, 0]));

/** How many of `count` things in order of time have happened by then. */
function countBy(time, count, timeOf) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many rows, each led by its time, have happened by then. */
const rowsBy = (time, rows) => countBy(time, rows.length, (n) => rows[n][0]);

/** The value in force, from a list of time, value, time, value and so on. */
const valueAt = (time, changes = []) =>
  changes[2 * countBy(time, changes.length / 2, (n) => changes[2 * n]) - 1];

function factsAt(time, facts) {
  return Object.fromEntries(Object.entries(facts).map(([fact, changes]) => [fact, valueAt(time, changes)]));
}

/** The least of 1, 2, 5, 10, 20 and so on that is no less than this. */
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least);
}

function onResize(element, redraw) {
  // A redraw inside the observer's own call could resize something, which browsers report as an error.
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(element);
}
