// Shows the game that the file holds.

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

const game = showGame(await readRecord());
keepInAddress(game.clock, game.record.live ? game.clock.end : game.stage.opensAt);
