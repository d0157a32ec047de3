// Where each ship of a flight was at any tick, read back from the legs.

/** A leg with a `shift` is the game master's correction of the ship's hex. */
const endOf = ({ heading, hexes, shift }, [q, r]) =>
  shift ? [q + shift[0], r + shift[1]] : ahead([q, r], heading, hexes);

class Track {
  // The legs that moved this ship, by the ship that flew them. Those of one ship never overlap in time.
  #runs = new Map();
  #legs = [];
  // The tick at which it was destroyed, and the hex.
  wreck = null;

  constructor(start, perTurn) {
    Object.assign(this, { start, perTurn });
  }

  add(mover, leg) {
    if (!this.#runs.has(mover)) this.#runs.set(mover, { legs: [], sums: [[0, 0]] });
    const { legs, sums } = this.#runs.get(mover);
    legs.push(leg);
    sums.push(endOf(leg, sums.at(-1)));
    this.#legs.push(leg);
  }

  at(tick) {
    if (this.wreck && tick >= this.wreck[0]) return this.wreck[1];
    let at = this.start;
    for (const { legs, sums } of this.#runs.values()) {
      const done = countBy(tick, legs.length, (n) => legs[n].until);
      at = [at[0] + sums[done][0], at[1] + sums[done][1]];
      const leg = legs[done];
      if (leg?.since < tick) {
        const hexesBy = (time) => Math.floor((time * leg.speed) / this.perTurn);
        at = ahead(at, leg.heading, hexesBy(tick) - hexesBy(leg.since));
      }
    }
    return at;
  }

  /** Where the trail bends, or turns from flight to jump: the tick, the place, and whether it jumped there. */
  corners() {
    const corners = [];
    let [hex, last] = [this.start, null];
    for (const leg of this.#legs) {
      hex = endOf(leg, hex);
      if (leg.alone && last?.alone && last.heading === leg.heading && last.jump === leg.jump) corners.pop();
      // In a group several legs run at once, so their sum so far is not a place that the ship was in.
      corners.push([leg.until, onPlane(leg.alone ? hex : this.at(leg.until)), leg.jump]);
      last = leg;
    }
    return [[0, onPlane(this.start), false], ...corners.sort(([one], [other]) => one - other)];
  }
}

function tracksOf({ ships, legs, shifts, wrecks, perTurn }) {
  const tracks = ships.map(({ start }) => new Track(start, perTurn));
  const corrections = shifts.map(([tick, ship, shift]) => [tick, tick, [ship], null, 0, 0, true, shift]);
  for (const row of inTimeOrder([...corrections, ...legs])) {
    const [since, until, party, heading, hexes, speed, jump, shift] = row;
    const leg = { since, until, heading, hexes, speed, jump, shift, alone: party.length === 1 };
    for (const ship of party) tracks[ship].add(party[0], leg);
  }
  for (const [tick, ship, hex] of wrecks) tracks[ship].wreck = [tick, hex];
  return tracks;
}
