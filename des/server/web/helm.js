// The orders of one ship: which ship is chosen, for which impulse, and what the table offers for it.

function showHelm(game, viewNow, send) {
  const { map } = game.stage;
  let [ship, at, place, menu, advice] = [null, null, null, null, null];
  let [asking, asked] = [null, null];

  const isPresent = () => game.clock.time === game.clock.end && !viewNow().ended;
  const plans = () => advice?.plans ?? [];
  const shown = () => (isPresent() ? { menu, plans: plans(), place } : { plans: [] });
  const forecast = map && forecastOn(map, game.record, shown);

  async function fetchMenu() {
    const { revision, lines, ended } = viewNow();
    const query = new URLSearchParams({ ship: ship ?? "", at: at ?? "" });
    const question = JSON.stringify([`${query}`, revision, lines]);
    if (question === asked || ended) return;
    asking?.abort();
    const mine = (asking = new AbortController());
    [asked, byId("helm").ariaBusy] = [question, "true"];
    const answer = await ask(`menu?${query}`, null, mine.signal);
    if (mine !== asking) return;
    byId("helm").ariaBusy = "false";
    // The next view, which comes as the connection is mended, will ask again.
    if (answer.isLost) asked = null;
    menu = answer.error ? null : answer;
    draw();
  }

  function choose(name) {
    [ship, at, advice] = [name, null, null];
    fetchMenu();
  }

  function chooseMoment(moment) {
    at = moment;
    fetchMenu();
  }

  async function fetchAdvice() {
    const mine = (advice = { lines: ["Working it out…"], plans: [] });
    draw();
    const answer = await ask(`advice?${new URLSearchParams({ ship })}`);
    if (advice !== mine) return;
    advice = answer.error ? { lines: [answer.error], plans: [] } : answer;
    draw();
  }

  function drawMoments() {
    const [slider, moments] = [byId("moment"), menu?.moments ?? []];
    byId("when").hidden = !moments.length;
    slider.max = moments.length - 1;
    slider.value = moments.indexOf(menu?.at);
    refill(byId("moment-name"), menu?.at);
    const { approach } = menu?.forecast ?? {};
    redraw(byId("approach"), approach, () =>
      approach && pushButton(approach.sentence, () => chooseMoment(approach.at), { class: "plain" }),
    );
    byId("to-moment").hidden = !moments.length || menu.at === moments[0];
    byId("to-moment").dataset.line = `go ${menu?.at}`;
    refill(byId("to-moment"), `To ${menu?.at}`);
  }

  function draw() {
    const chip = (name) =>
      pushButton(name, () => choose(name), { "aria-pressed": name === ship, "data-key": `ship ${name}` });
    const chips = [...new Set([...viewNow().own, ship ?? []].flat())];
    redraw(byId("fleet"), [chips, ship], () => chips.map(chip));
    drawMoments();
    byId("advise").hidden = !menu?.has_advice;
    redraw(byId("advice"), advice, () =>
      advice && [reportOf(advice.lines), groupOf({ title: "Plans", offers: plans() }, ship, null, send)],
    );
    redraw(byId("menu"), [menu?.ship, menu?.notes, menu?.groups, place], () => [
      menu?.notes.map((note) => html("p", { class: "aside" }, note)),
      menu?.groups.map((group) => groupOf(group, menu.ship, place, send)),
    ]);
    map?.draw();
  }

  function onTap(event) {
    if (!isPresent()) return;
    const tapped = document.elementFromPoint(event.clientX, event.clientY);
    const [point, counter] = [pointIn(byId("map"), event), tapped.closest("[data-ship]")];
    const moment = forecast.momentAt(point);
    if (tapped.dataset.line) return send(tapped.dataset.line);
    if (counter) return choose(game.record.ships[counter.dataset.ship].name);
    if (moment) return chooseMoment(moment);
    place = map.world().placeNear(map.camera.toPlane(point));
    draw();
  }

  byId("map")?.addEventListener("click", onTap);
  byId("advise").addEventListener("click", fetchAdvice);
  byId("moment").addEventListener("input", ({ target }) => chooseMoment(menu.moments[target.value]));
  byId("earlier").addEventListener("click", () => nudge(byId("moment"), -1));
  byId("later").addEventListener("click", () => nudge(byId("moment"), 1));

  /** Call this with each new view, and the one before it. */
  return function update(before) {
    const { own, revision, lines } = viewNow();
    ship ??= own[0] ?? null;
    if (revision !== before?.revision) at = null;
    if (revision !== before?.revision || lines.length !== before.lines.length) advice = null;
    fetchMenu();
    draw();
  };
}
