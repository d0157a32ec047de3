// Names each thing that this game's picture and timeline can show.

/** A `key` is a name and a drawing, about the origin and up to 28 pixels across. */
function showLegend(keys, signs) {
  const sample = (drawing) => svg("svg", { class: "sample", viewBox: "-15 -15 30 30" }, drawing);
  refill(
    byId("legend"),
    keys.filter(Boolean).map(([name, drawing]) => html("span", {}, sample(drawing), html("bdi", {}, name))),
    signs.map((sign) => html("span", {}, signIcon(sign), sign.label)),
  );
}

const sampleLine = (sort) => svg("path", { class: sort, d: "M-13 0h26" });
