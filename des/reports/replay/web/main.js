// Reads the record, and starts the views. `showStage` comes from the script of the game's own kind.

async function readRecord() {
  const record = JSON.parse(byId("record").textContent);
  if (typeof record !== "string") return record;
  const bytes = Uint8Array.from(atob(record), (letter) => letter.charCodeAt(0));
  const deflated = new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  return new Response(deflated.pipeThrough(new DecompressionStream("deflate"))).json();
}

const record = await readRecord();
document.body.classList.add("ready");
const clock = new Clock(record);
const stage = showStage(record, clock);

showTimeline(record, clock);
for (const chart of record.charts) chartOf(chart, clock, stage.reading);
showLegend(stage.keys ?? [], record.signs);
showLog(record, clock);
showTips(clock);
listen({ ...timeCommands(record, clock), ...stage.commands });
keepInAddress(clock, record.live ? clock.end : stage.opensAt);
