// The orders of one ship: which ship is chosen, for which impulse, and what the table offers for it.

function showHelm(game, viewNow, send) {
  const { map } = game.stage;
  let [ship, at, place, menu, advice] = [null, null, null, null, null];
  let [asking, asked, slidesTo] = [null, null, null];

  const isPresent = () => game.clock.time === game.clock.end && !viewNow().ended;
  const plans = () => advice?.plans ?? [];
  const isEarly = () => game.clock.playing && slidesTo === game.clock.end && !viewNow().ended;
  const shown = () =>
    isPresent() || isEarly() ? { menu, plans: plans(), place, isEarly: isEarly() } : { plans: [] };
  const forecast = map && forecastOn(map, game.record, shown);

  async function fetchMenu() {
    const { revision, lines, can_play: canPlay } = viewNow();
    const query = new URLSearchParams({ ship: ship ?? "", at: at ?? "" });
    const question = JSON.stringify([`${query}`, revision, lines]);
    if (!canPlay) {
      [menu, asking, asked, byId("helm").ariaBusy] = [null, null, null, "false"];
      return;
    }
    if (question === asked) return;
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
    draw();
  }

  /** A tap on another side's ship aims the orders that have a choice of it. Otherwise it is chosen. */
  function touchShip(name) {
    const isAimed = !viewNow().own.includes(name) && !menu?.forecast && aimAt(name);
    if (!isAimed) choose(name);
  }

  function chooseMoment(moment) {
    at = moment;
    fetchMenu();
  }

  async function toggleAdvice() {
    if (advice) return choose(ship);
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
    if (redraw(byId("fleet"), [chips, ship], () => chips.map(chip))) {
      scrollAlong(byId("fleet").querySelector("[aria-pressed=true]"));
    }
    drawMoments();
    byId("advise").hidden = !menu?.has_advice;
    byId("advise").ariaPressed = Boolean(advice);
    redraw(byId("advice"), advice, () => advice && adviceOf(advice, ship, send));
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
    // Until the next menu comes, the buttons on the map are for another time.
    if (tapped.dataset.line) return byId("helm").ariaBusy === "true" || send(tapped.dataset.line);
    if (counter) return touchShip(game.record.ships[counter.dataset.ship].name);
    if (moment) return chooseMoment(moment);
    if (byId("menu").querySelector(".place")?.checkVisibility()) {
      place = map.world().placeNear(map.camera.toPlane(point));
    }
    draw();
  }

  byId("map")?.addEventListener("click", onTap);
  game.clock.watch(() => game.clock.playing || (slidesTo = null));
  byId("advise").addEventListener("click", toggleAdvice);
  byId("moment").addEventListener("input", ({ target }) => chooseMoment(menu.moments[target.value]));
  byId("earlier").addEventListener("click", () => nudge(byId("moment"), -1));
  byId("later").addEventListener("click", () => nudge(byId("moment"), 1));

  /** Call this with each new view, and the one before it. */
  return function update(before) {
    const { own, revision, lines } = viewNow();
    ship ??= own[0] ?? null;
    if (revision !== before?.revision) [at, place, slidesTo] = [null, null, game.clock.end];
    if (revision !== before?.revision || lines.length !== before.lines.length) advice = null;
    fetchMenu();
    draw();
  };
}

/** What can be taken with one tap comes first, then the verdict, and the rest is folded away. */
function adviceOf({ lines, plans }, ship, send) {
  const [verdict, ...rest] = reportOf(lines);
  const fold = rest.length > 0 && html("details", {}, html("summary", {}, "The whole advice"), rest);
  return [offersOf(plans, ship, null, send), verdict, fold];
}
