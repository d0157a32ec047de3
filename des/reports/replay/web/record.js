// Turns the rows of a record, which may have come a few at a time, into what the views look things up in.

const inTimeOrder = (rows = []) => rows.toSorted((one, other) => one[0] - other[0]);

function arranged(record) {
  const ships = record.ships.map((ship) => ({ ...ship, facts: {} }));
  const first = ships.map(({ atFirst }, n) => [0, n, atFirst ?? {}]);
  for (const [time, ship, changes] of inTimeOrder([...first, ...(record.facts ?? [])])) {
    for (const [fact, value] of Object.entries(changes)) (ships[ship].facts[fact] ??= []).push(time, value);
  }
  const log = inTimeOrder(record.log);
  // While a die is awaited, the log runs on into an impulse that has not ended.
  const end = Math.max(record.end, log.at(-1)?.[0] ?? 0);
  return {
    ...record,
    ships,
    end,
    charts: (record.end && record.charts) || [],
    signs: Object.fromEntries(record.signs.map((sign) => [sign.label, sign])),
    rules: Object.fromEntries(record.rules),
    marks: inTimeOrder(record.marks),
    log: record.verdict ? [...log, [end, record.verdict, "", null]] : log,
  };
}
