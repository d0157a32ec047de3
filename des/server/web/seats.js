// The links to the seats, each with its QR code.

async function showSeats() {
  const { error, seats, networks, is_on_lan: isOnLan } = await ask("seats");
  if (error) return tell([error], true);
  const choice = byId("network");
  refill(choice, networks.map(({ origin, name }) => html("option", {}, `${origin} (${name})`)));
  choice.parentElement.hidden = networks.length < 2;
  byId("this-computer").hidden = isOnLan;

  function cardOf({ name, path, codes }) {
    const link = networks[choice.selectedIndex].origin + path;
    const code = html("img", { src: codes[choice.selectedIndex], alt: `QR code of the link for ${name}` });
    const text = html("input", { readonly: "", value: link, "aria-label": `Link for ${name}` });
    text.addEventListener("focus", () => text.select());
    const sit = html("a", { class: "push", href: path, target: "_blank" }, "Sit here");
    // Whoever scans the game master's code sees every secret, so it is not shown until it is asked for.
    const isFolded = path === location.pathname && seats.length > 1;
    const title = html(isFolded ? "summary" : "h3", {}, html("bdi", {}, name));
    return html(isFolded ? "details" : "section", { class: "seat" }, title, code, text, sit);
  }

  choice.onchange = () => refill(byId("seat-cards"), seats.map(cardOf));
  choice.onchange();
  byId("seats").showModal();
}
