// The panel of each ship's state. Its buttons last, so that one can be pressed while the game plays.

function showRoster(ships, followed, choose) {
  const roster = byId("roster");
  byId("roster-heading").textContent = counted(ships.length, "ship");
  while (roster.children[ships.length]) roster.lastChild.remove();
  ships.forEach((ship, n) => {
    if (!roster.children[n]) {
      roster.append(html("button", { title: "Follow this ship" }));
      roster.children[n].addEventListener("click", () => choose(n));
    }
    const row = roster.children[n];
    row.className = `ship ${hueClass(ship.hue)}${ship.gone ? " gone" : ""}`;
    row.setAttribute("aria-pressed", followed === n);
    refill(
      row,
      svg("svg", { class: "badge", viewBox: "-14 -14 28 28", "aria-hidden": true }, ship.badge),
      html("bdi", { class: "name" }, ship.name),
      html("span", { class: "figure" }, html("b", {}, ship.figure), html("span", { class: "unit" }, ship.unit)),
      html(
        "span",
        { class: "details" },
        ship.details.filter(Boolean).map((detail) => html("span", {}, detail)),
        ship.states.map((state) => html("span", { class: "state" }, state)),
      ),
    );
  });
}
