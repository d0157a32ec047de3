// The start page: the two questions with their answers, and the games that can be opened.

let [game, answered] = [null, null];

/** Runs one thing at a time, so that a double tap opens one game. */
async function alone(work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  await work();
  document.body.ariaBusy = "false";
}

async function openGame(choice, fault) {
  const { error, link } = await ask("open", choice);
  fault.textContent = error ?? "";
  if (link) location.assign(link);
  else fault.scrollIntoView({ block: "nearest" });
}

/** A fault names a flag of the command line, which here is a field with a label. */
function withLabels(error, form) {
  return error.replace(/^--([\w-]+)/gm, (flag, name) => {
    const field = form.elements[name.replaceAll("-", "_")];
    return field ? field.parentElement.firstChild.textContent.trim() : flag;
  });
}

async function answer(form) {
  const filledIn = [...new FormData(form)].filter(([, value]) => value.trim());
  const values = filledIn.map(([name, value]) => [name, form.elements[name].checked ? "true" : value]);
  const question = { kind: form.dataset.question, values: Object.fromEntries(values) };
  const { error, lines, record } = await ask("answer", question);
  form.querySelector(".fault").textContent = error ? withLabels(error, form) : "";
  byId("answer").hidden = Boolean(error);
  if (error) return;
  answered = question;
  byId("answer").querySelector("h1").textContent = lines[0];
  refill(byId("report"), reportOf(lines.slice(1)));
  if (game) game.revise(record);
  else game = showGame(record);
  game.stage.commands.whole();
  game.clock.go(game.clock.end);
  byId("answer").scrollIntoView();
}

function gameOf(sort, { name, kind, title, played }) {
  const facts = [kind, played && `played to ${played}`, sort === "saved" && name].filter(Boolean);
  const label = [html("bdi", {}, title || name), html("span", { class: "aside" }, facts.join(" · "))];
  const open = () => openGame({ kind: sort, name }, byId("trouble"));
  return pushButton(label, () => alone(open), { class: "game" });
}

async function listGames() {
  const { error, saved, examples } = await ask("games");
  byId("trouble").textContent = error ?? "";
  if (error) return;
  byId("saved").hidden = !saved.length;
  refill(byId("saved").lastChild, saved.map((each) => gameOf("saved", each)));
  refill(byId("examples").lastChild, examples.map((each) => gameOf("example", each)));
}

for (const form of document.querySelectorAll(".question")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    alone(() => answer(form));
  });
}
byId("play-out").addEventListener("click", () => alone(() => openGame(answered, byId("not-opened"))));
addEventListener("pageshow", listGames);
