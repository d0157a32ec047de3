// The time on show, as a count of the parts of turns played. A later turn's start is at a half.

const SECONDS_TO_PLAY = 24;
const MOST_SECONDS_A_TURN = 5;

class Clock {
  time = 0;
  playing = false;
  rate = 1;
  #watchers = [];
  #revisers = [];
  #frame = 0;

  constructor({ perTurn, end, part }) {
    Object.assign(this, { perTurn, end, part });
  }

  get tick() {
    return Math.floor(this.time);
  }

  /** How far things have slid toward the next tick. At rest they are exactly in their places. */
  get slide() {
    return this.playing ? this.time - this.tick : 0;
  }

  /** The turn and the part of it, which is 0 at the turn's start. */
  moment(time = this.time) {
    const tick = Math.floor(time);
    const starting = tick % this.perTurn === 0 && (time === 0 || time - tick >= 0.5);
    if (starting || tick === 0) return [tick / this.perTurn + 1, 0];
    return [Math.ceil(tick / this.perTurn), ((tick - 1) % this.perTurn) + 1];
  }

  label(time = this.time) {
    const [turn, part] = this.moment(time);
    return `Turn ${number(turn)}, ${part ? `${this.part} ${part}` : "start"}`;
  }

  /** The time that text such as "4.12" names, read as `--until` reads it. "4.0" is the start of turn 4. */
  parse(text) {
    const [, turn, part = this.perTurn] = /^([1-9]\d*)(?:\.(\d+))?$/.exec(text) ?? [];
    const since = Number(part) || (turn > 1 ? 0.5 : 0);
    return turn && (turn - 1) * this.perTurn + Math.min(since, this.perTurn);
  }

  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** Calls this now, and again whenever the record changes. */
  withEachRecord(reviser) {
    this.#revisers.push(reviser);
    reviser();
  }

  /** The record has changed, and now runs to this time. */
  revise(end) {
    this.end = end;
    this.time = Math.min(this.time, end);
    for (const reviser of this.#revisers) reviser();
    this.#show(this.time);
  }

  go(time) {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.#show(time);
  }

  toggle() {
    if (this.playing) return this.go(this.tick);
    if (this.time >= this.end) this.time = 0;
    this.play(() => this.rate * Math.max(this.end / SECONDS_TO_PLAY, this.perTurn / MOST_SECONDS_A_TURN));
  }

  /** Plays to the end, at `pace()` parts of a turn in a second. */
  play(pace) {
    cancelAnimationFrame(this.#frame);
    let last;
    const advance = (now) => {
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      const seconds = Math.min(now - (last ?? now), 250) / 1000;
      const time = this.time + seconds * pace();
      last = now;
      if (time >= this.end) return this.go(this.end);
      this.#frame = requestAnimationFrame(advance);
      this.#show(time);
    };
    this.playing = true;
    this.#frame = requestAnimationFrame(advance);
    this.#show(this.time);
  }

  #show(time) {
    this.time = clamp(time, 0, this.end);
    for (const watcher of this.#watchers) watcher();
  }
}
