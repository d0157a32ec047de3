// Sends lines to the table, one at a time, and shows what it says.

// A second tap within this time is taken for a slip of the finger.
const DOUBLE_TAP_MILLISECONDS = 350;

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
// A page on plain HTTP has no crypto.randomUUID.
const freshId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function tell(lines, isError = false) {
  byId("reply").hidden = !lines.length;
  byId("reply").classList.toggle("error", isError);
  refill(byId("reply-text"), reportOf(lines));
}

/** Gives whether the line was carried out. Only a typed line is shown the whole reply. */
async function sendLine(line, revision, isTyped) {
  if (document.body.ariaBusy === "true") return false;
  document.body.ariaBusy = "true";
  const [command, settled] = [{ line, revision, id: freshId() }, pause(DOUBLE_TAP_MILLISECONDS)];
  let reply = await ask("command", command);
  // The table carries out one id once, so it is safe to try again.
  while (reply.isLost) {
    tell([`Still trying to send: ${line}`]);
    await pause(RETRY_MILLISECONDS);
    reply = await ask("command", command);
  }
  if (reply.error) tell([reply.error], true);
  else tell(isTyped ? reply.lines : reply.warnings);
  settled.then(() => (document.body.ariaBusy = "false"));
  return !reply.error;
}
