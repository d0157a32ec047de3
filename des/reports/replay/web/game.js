// Starts the views of a game. `showStage` comes from the script of the game's own kind.

/** Gives the `clock`, the `stage`, and `revise`, which shows a later record of the same game. */
function showGame(first) {
  const record = arranged(first);
  document.body.classList.add("ready");
  const clock = new Clock(record);
  const stage = showStage(record, clock);

  showTimeline(record, clock);
  showCharts(record, clock, stage);
  showLegend(record, clock, stage);
  showLog(record, clock);
  showTips(clock);
  listen({ ...timeCommands(record, clock), ...stage.commands });

  function revise(later) {
    Object.assign(record, arranged(later));
    clock.revise(record.end);
  }
  return { record, clock, stage, revise };
}
