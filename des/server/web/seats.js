// The links to the seats, each with its QR code.

async function showSeats() {
  const { error, seats, networks, is_on_lan: isOnLan } = await ask("seats");
  if (error) return tell([error], true);
  const choice = byId("network");
  refill(choice, networks.map(({ origin, name }) => html("option", {}, `${origin} (${name})`)));
  choice.parentElement.hidden = networks.length < 2;
  byId("this-computer").hidden = isOnLan;

  // One code at a time, so that nobody scans another's. The game master's is last, as it shows every secret.
  const ordered = [...seats.slice(1), seats[0]];
  let chosen = ordered[0];

  function draw() {
    const { name, path, codes } = chosen;
    const link = networks[choice.selectedIndex].origin + path;
    const code = html("img", { src: codes[choice.selectedIndex], alt: `QR code of the link for ${name}` });
    const text = html("input", { readonly: "", value: link, "aria-label": `Link for ${name}` });
    text.addEventListener("focus", () => text.select());
    const sit = html("a", { class: "push", href: path, target: "_blank" }, "Sit here");
    refill(byId("seat-card"), code, html("div", { class: "offer" }, text, sit));
    ordered.forEach((seat, n) => (byId("seat-names").children[n].ariaPressed = seat === chosen));
  }

  const show = (seat) => () => {
    chosen = seat;
    draw();
  };
  refill(byId("seat-names"), ordered.map((seat) => pushButton(html("bdi", {}, seat.name), show(seat))));
  choice.onchange = draw;
  draw();
  byId("seats").showModal();
}
