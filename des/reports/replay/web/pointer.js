// What a mouse or a finger means: a drag or a scroll, and which thing it is asking about.

// In pixels. A finger that moves less than this is tapping.
const DRAG_FROM = 12;

/**
 * Calls `move({ pixels, factor, point, fingers })` as a drag or a pinch goes on. One finger drags only if it
 * sets off sideways. Up or down it scrolls the page, which the element allows with `touch-action: pan-y`.
 * If the browser takes a drag for a scroll after all, `restore` is given what `save` gave as it began.
 */
function onDrag(element, { move, save, restore }) {
  const pointers = new Map();
  let [last, dragging, saved] = [null, false, null];

  function grip() {
    const [one, other = one] = pointers.values();
    return one && { middle: between(one, other, 0.5), spread: apart(one, other) || 1 };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, pointIn(element, event));
    [last, dragging, saved] = [grip(), pointers.size > 1, save()];
    // The element under a finger may be redrawn, and the finger's events would go with it.
    if (event.pointerType === "touch") element.setPointerCapture(event.pointerId);
  });
  addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    pointers.set(event.pointerId, pointIn(element, event));
    const now = grip();
    const pixels = now.middle.map((value, axis) => value - last.middle[axis]);
    const [across, down] = pixels.map(Math.abs);
    const scrolls = getComputedStyle(element).touchAction !== "none";
    const byFinger = scrolls ? across > Math.max(down, DRAG_FROM) : across + down > DRAG_FROM;
    dragging ||= event.pointerType === "mouse" ? across + down > 2 : byFinger;
    if (!dragging) return;
    move({ pixels, factor: now.spread / last.spread, point: now.middle, fingers: pointers.size });
    last = now;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (pointers.delete(event.pointerId) && dragging && type === "pointercancel") restore(saved);
      last = grip();
    });
  }
  // A drag with a mouse ends in a click, which is no tap.
  element.addEventListener("click", (event) => dragging && event.stopImmediatePropagation(), true);
}

function pointIn(element, event) {
  const box = element.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

/** Shows an element's `data-tip` on a hover or a tap. A `title` would show nothing to a finger. */
function showTips(clock) {
  const tip = byId("tip");
  const hide = () => (tip.hidden = true);

  function show({ clientX, clientY, buttons }) {
    const target = !buttons && document.elementFromPoint(clientX, clientY)?.closest("[data-tip]");
    if (!target) return hide();
    Object.assign(tip, { hidden: false, textContent: target.dataset.tip });
    const box = target.getBoundingClientRect();
    const farthest = document.documentElement.clientWidth - tip.offsetWidth - 4;
    tip.style.left = `${clamp(box.left + (box.width - tip.offsetWidth) / 2, 4, farthest)}px`;
    tip.style.top = `${Math.max(box.top - tip.offsetHeight - 6, 4)}px`;
  }

  addEventListener("pointermove", (event) => event.pointerType === "mouse" && show(event));
  addEventListener("click", show);
  for (const type of ["scroll", "pointerdown", "keydown", "wheel"]) addEventListener(type, hide);
  clock.watch(hide);
}
