"""What `des odds` prints."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from des.analysis.chance import Chance, Odds
from des.analysis.tally import OUTCOME, number_in
from des.core import limits
from des.core.result import Sheet
from des.core.words import counted, fold_key
from des.reports.text import table

_MOST_ROWS = 60
_MOST_TURNS = 20
_LONGEST_FRACTION = 10**15
# These mean that play ran out, so their turn is no news.
_NO_EVENT = ("escaped", "ended")


def percent(p: float, digits: int = 2) -> str:
    """A chance that is not quite nothing or not quite certain never reads as if it were."""
    least = 10 ** -(digits + 2)
    if 0 < p < least:
        return f"<{least:.{digits}%}"
    if 1 - least < p < 1:
        return f">{1 - least:.{digits}%}"
    return f"{p:.{digits}%}"


def chance_text(chance: Chance, digits: int = 2) -> str:
    """As `percent`, for a fraction that a float would round to 0 or to 1."""
    if chance.exact is not None and 0 < chance.exact < 1:
        return percent(min(max(chance.p, 1e-9), 1 - 1e-9), digits)
    return percent(chance.p, digits)


def is_outcome(of: str) -> bool:
    return fold_key(of) == OUTCOME


def mean(odds: Odds) -> float | None:
    """The mean of a value that is always a number."""
    total = Fraction(0)
    for value, chance in odds.outcomes.items():
        if (number := number_in(value)) is None:
            return None
        total += number * Fraction(chance.p)
    return float(total)


def odds_report(odds: Odds, *, trials_given: bool = False, given_dice: int = 0) -> Iterator[str]:
    if odds.title:
        yield from (odds.title, "")
    yield from _chances(odds)
    if len(odds.outcomes) > 1 and (average := mean(odds)) is not None:
        yield from ("", f"Mean {average:,.2f}.")
    if is_outcome(odds.of):
        yield from _timing(odds)
    yield ""
    if is_outcome(odds.of) and "won" in odds.outcomes:
        yield "--of winner gives each side's chance."
    if odds._never:
        yield "No play could catch."
    if given_dice:
        yield f"These are the odds after the scenario's own {counted(given_dice, 'die', 'dice')}."
    yield from _method(odds, trials_given)


def _chances(odds: Odds) -> Iterator[str]:
    likeliest = set(sorted(odds.outcomes, key=lambda value: -odds.outcomes[value].p)[:_MOST_ROWS])
    rows = [
        (value, chance_text(chance), _surety(chance))
        for value, chance in odds.outcomes.items()
        if value in likeliest
    ]
    yield from table(Sheet("", (odds.of, "Chance", _surety_heading(odds)), rows))
    if rest := [chance.p for value, chance in odds.outcomes.items() if value not in likeliest]:
        yield f"Left out: {counted(len(rest), 'value')}, {percent(sum(rest))} in all. --json gives every one."


def _surety_heading(odds: Odds) -> str:
    return "Exactly" if odds.method == "exact" else "95% interval"


def _surety(chance: Chance) -> str:
    if chance.exact is None:
        return f"{chance.low:.2%} to {chance.high:.2%}"
    return str(chance.exact) if chance.exact.denominator < _LONGEST_FRACTION else "see --json"


def _timing(odds: Odds) -> Iterator[str]:
    events = [outcome for outcome in odds.outcomes if outcome not in _NO_EVENT]
    last_turns = {turn for turns in odds.by_turn.values() for turn in turns}
    if len(events) > 1 and len(last_turns) == 1:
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
    so_far = 0.0
    for start in range(first, last + 1, span):
        end = min(start + span - 1, last)
        if chances := [turns[turn].p for turn in range(start, end + 1) if turn in turns]:
            so_far += sum(chances)
            by_then = chance_text(odds.outcomes[outcome]) if end == last else percent(min(so_far, 1 - 1e-9))
            rows.append((f"{start}-{end}" if end > start else start, percent(sum(chances)), by_then))
    yield ""
    yield from table(Sheet(f"When {outcome}", ("Turn", "Chance", "By then"), rows))


def _method(odds: Odds, trials_given: bool) -> Iterator[str]:
    if odds.trials is None:
        ways = "no die can change it" if odds._games == 1 else f"the dice can fall {odds._games:,} ways"
        yield f"Exact: {ways}."
        return
    why = "" if trials_given else f", because the dice can fall more than {limits.EXACT_LEAVES:,} ways"
    yield f"Sampled from {counted(odds.trials, 'trial')}{why}."
    yield f"--seed {odds.seed} gives these numbers again, and more --trials narrow the intervals."
