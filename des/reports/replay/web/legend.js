// Names each thing that this game's picture and timeline can show.

/** A `key` is a name and a drawing, about the origin and up to 28 pixels across. */
function showLegend(record, clock, stage) {
  const sample = (drawing) => svg("svg", { class: "sample", viewBox: "-15 -15 30 30" }, drawing);
  const keyOf = ([name, drawing]) => html("span", {}, sample(drawing), html("bdi", {}, name));
  clock.withEachRecord(() =>
    refill(
      byId("legend"),
      stage.keys().filter(Boolean).map(keyOf),
      Object.values(record.signs).map((sign) => html("span", {}, signIcon(sign), sign.label)),
    ),
  );
}

const sampleLine = (sort) => svg("path", { class: sort, d: "M-13 0h26" });
