// Asks the server, under the link that this page was opened with.

// Under the page's own policy of no referrer, some browsers would hide the origin too, and be refused.
const NO_REFERRER = { referrer: "", referrerPolicy: "same-origin" };

/** Gives the reply's JSON. If there is an `error`, `isLost` says that no reply came at all. */
async function ask(route, body, signal) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  try {
    const reply = await fetch(`${location.pathname}/${route}`, { ...NO_REFERRER, ...post, signal });
    return await reply.json();
  } catch {
    return { error: "The server does not answer. Check that des serve is still running.", isLost: true };
  }
}

function pushButton(label, onPress, attributes = {}) {
  const element = html("button", { type: "button", class: "push", ...attributes }, label);
  element.addEventListener("click", onPress);
  return element;
}

// A line of a printed table has three columns or more.
const TABLE_ROW = /\S {2,}\S.* {2,}\S/;

/** The paragraphs of a report, as the terminal has them. One with a printed table keeps its columns. */
function reportOf(lines) {
  const paragraphs = lines.join("\n").split("\n\n").filter(Boolean);
  return paragraphs.map((text) => {
    if (TABLE_ROW.test(text)) return html("pre", {}, text);
    const rows = text.split("\n").map((row) => row.trim().split(/ {2,}/));
    const rowOf = ([first, rest]) => html("p", {}, rest ? [html("b", {}, first), " ", rest] : first);
    return html("div", { class: "report" }, rows.map(rowOf));
  });
}
