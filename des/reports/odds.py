"""What `des odds` prints."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from des.analysis.odds.chance import Chance, Odds, is_outcome
from des.analysis.odds.tally import number_in
from des.core import limits
from des.core.result import Sheet
from des.core.words import counted
from des.reports.caveats import ONLY_AS_FLOWN, odds_caveats
from des.reports.text import percent, table

_MOST_ROWS = 60
_MOST_TURNS = 20
_LONGEST_FRACTION = 10**15
# These mean that play ran out, so their turn is no news.
RAN_OUT = ("escaped", "ended")


def chance_text(chance: Chance, digits: int = 2) -> str:
    return percent(_total([chance]), digits)


def winner_text(side: str) -> str:
    return "nobody" if side == "null" else side


def _total(chances: Iterable[Chance]) -> float | Fraction:
    """In fractions where there are any, since a float could round to 0 or to 1."""
    return sum(chance.exact or chance.p for chance in chances)


def mean(odds: Odds) -> float | None:
    """The mean of a value that is always a number."""
    total = Fraction(0)
    for value, chance in odds.outcomes.items():
        if (number := number_in(value)) is None:
            return None
        total += number * Fraction(chance.p)
    return float(total)


def odds_report(odds: Odds, *, trials_given: bool = False) -> Iterator[str]:
    if odds.title:
        yield from (odds.title, "")
    yield from _chances(odds)
    if len(odds.outcomes) > 1 and (average := mean(odds)) is not None:
        yield from ("", f"Mean {average:,.2f}.")
    if odds.catch:
        yield from ("", f"The chance of a catch, however play then ends, is {chance_text(odds.catch)}.")
    if odds.winners:
        rows = [(winner_text(side), chance_text(each), _surety(each)) for side, each in odds.winners.items()]
        yield from ("", *table(Sheet("", ("winner", "Chance", _surety_heading(odds)), rows)))
    if is_outcome(odds.of):
        yield from _timing(odds)
    yield ""
    if odds._is_out_of_reach:
        yield f"No play could catch{before_earliest(odds)}."
    elif odds._is_only_as_flown:
        yield f"{'The escape' if 'escaped' in odds.outcomes else 'This'} {ONLY_AS_FLOWN}"
    yield from odds_caveats([odds])
    if odds._own_dice:
        yield own_dice_note(odds._own_dice)
    yield from _method(odds, trials_given)


def before_earliest(odds: Odds) -> str:
    return " before turn {:,}, impulse {}".format(*odds._earliest) if odds._earliest else ""


def own_dice_note(dice: int) -> str:
    return f"These are the odds after the scenario's own {counted(dice, 'die', 'dice')}."


def _chances(odds: Odds) -> Iterator[str]:
    likeliest = set(sorted(odds.outcomes, key=lambda value: -odds.outcomes[value].p)[:_MOST_ROWS])
    rows = [
        (value, chance_text(chance), _surety(chance))
        for value, chance in odds.outcomes.items()
        if value in likeliest
    ]
    yield from table(Sheet("", (odds.of, "Chance", _surety_heading(odds)), rows))
    if rest := [chance for value, chance in odds.outcomes.items() if value not in likeliest]:
        share = percent(_total(rest))
        yield f"Left out: {counted(len(rest), 'value')}, {share} in all. --json gives every one."


def _surety_heading(odds: Odds) -> str:
    return "Exactly" if odds.method == "exact" else "95% interval"


def _surety(chance: Chance) -> str:
    if chance.exact is None:
        return f"{percent(chance.low)} to {percent(chance.high)}"
    return str(chance.exact) if chance.exact.denominator < _LONGEST_FRACTION else "see --json"


def _timing(odds: Odds) -> Iterator[str]:
    events = [outcome for outcome in odds.outcomes if outcome not in RAN_OUT]
    last_turns = {turn for turns in odds.by_turn.values() for turn in turns}
    if len(events) > 1 and len(last_turns) == 1 and "caught" not in events:
        yield from ("", f"Play ends on turn {min(last_turns):,}.")
    else:
        for outcome in events:
            yield from _when(odds, outcome)


def _when(odds: Odds, outcome: str) -> Iterator[str]:
    """The turns on which play ends this way. Many turns are told in spans."""
    turns = odds.by_turn[outcome]
    first, last = min(turns), max(turns)
    if first == last:
        yield from ("", f"If {outcome}: on turn {first:,}.")
        return
    span = 1 if len(turns) <= _MOST_TURNS else (last - first) // _MOST_TURNS + 1
    rows: list[Sequence[str | int]] = []
    so_far: float | Fraction = 0
    for start in range(first, last + 1, span):
        end = min(start + span - 1, last)
        if chances := [turns[turn] for turn in range(start, end + 1) if turn in turns]:
            so_far += _total(chances)
            by_then = chance_text(odds.outcomes[outcome]) if end == last else percent(so_far)
            rows.append((f"{start}-{end}" if end > start else start, percent(_total(chances)), by_then))
    yield ""
    yield from table(Sheet(f"When {outcome}", ("Turn", "Chance", "By then"), rows))


def _method(odds: Odds, trials_given: bool) -> Iterator[str]:
    if odds.trials is None:
        die = "further die" if odds._own_dice else "die"
        ways = (
            f"no {die} can change it" if odds._games == 1 else f"the dice can fall {_many(odds._games)} ways"
        )
        yield f"Exact: {ways}."
        return
    why = "" if trials_given else f", because the dice can fall more than {limits.EXACT_LEAVES:,} ways"
    yield f"Sampled from {counted(odds.trials, 'trial')}{why}."
    yield f"--seed {odds.seed} gives these numbers again, and more --trials narrow the intervals."


def _many(number: int) -> str:
    # A thousand is a little under 2 to the power of 10.
    return f"{number:,}" if number < _LONGEST_FRACTION else f"over 10^{(number.bit_length() - 1) * 3 // 10}"
