"""What `des compare` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from des.analysis.odds.chance import Chance, Odds
from des.analysis.questions.compare import Compared, Comparison, mean_turn
from des.analysis.questions.drift import is_small
from des.core import limits
from des.core.result import Sheet
from des.core.words import counted
from des.reports.caveats import odds_caveats
from des.reports.odds import chance_text, winner_text
from des.reports.text import table

_MOST_VALUES = 12


def compare_report(comparison: Comparison) -> Iterator[str]:
    files = comparison.files
    errors = f", and {len(comparison.errors):,} could not be compared" if comparison.errors else ""
    yield f"{sum(each.changed for each in files):,} of {counted(len(files), 'scenario')} changed{errors}."
    if changed := [each for each in files if each.changed and not each.differs_from]:
        columns = ("Changed", _asked(changed), "Before", "After", "Change", "Turn before", "Turn after")
        yield from ("", *table(Sheet("", columns, [row for each in changed for row in _changed_rows(each)])))
    drifted = [each for each in files if each.differs_from]
    for heading, same in ("Same odds", drifted), ("Unchanged", [each for each in files if not each.changed]):
        if rows := [row for each in same for row in _same_rows(each)]:
            yield from ("", *table(Sheet("", (heading, _asked(same), "Chance", "Turn"), rows)))
    if notes := list(_notes(comparison.files)):
        yield from ("", *notes)


def _asked(files: Sequence[Compared]) -> str:
    return " or ".join(sorted({each.before.of for each in files}))


def value_name(compared: Compared, value: str) -> str:
    return winner_text(value) if compared.before.of == "winner" else value


def shown_values(compared: Compared) -> list[str]:
    """Of many values, those whose chance changed most, or else the likeliest."""

    def weight(value: str) -> tuple[float, float]:
        return -abs(compared.difference[value].p), -compared.before.chance_of(value).p

    most = sorted(compared.difference, key=weight)[:_MOST_VALUES]
    return [value for value in compared.difference if value in most]


def _changed_rows(compared: Compared) -> Iterator[Sequence[str]]:
    sides = compared.before, compared.after
    for n, value in enumerate(shown_values(compared)):
        chances, turns = ([told(odds, value) for odds in sides] for told in (_chance, _turn))
        change = _points(compared.difference[value])
        yield "" if n else _name(compared), value_name(compared, value), *chances, change, *turns


def _same_rows(compared: Compared) -> Iterator[Sequence[str]]:
    for n, value in enumerate(shown_values(compared)):
        odds, name = compared.after, "" if n else _name(compared)
        yield name, value_name(compared, value), _chance(odds, value), _turn(odds, value)


def _name(compared: Compared) -> str:
    return compared.file + "*" * bool(compared.before._own_dice or compared.after._own_dice)


def _chance(odds: Odds, value: str) -> str:
    return "~" * bool(odds.trials) + chance_text(odds.chance_of(value))


def _turn(odds: Odds, value: str) -> str:
    turns = odds.by_turn.get(value, {})
    if len(turns) > 1:
        return f"mean {'~' * bool(odds.trials)}{mean_turn(odds, value):,.2f}"
    return f"{min(turns):,}" if turns else "-"


def _points(change: Chance) -> str:
    if change.exact is None:
        return f"{100 * change.p:+.1f} ({100 * change.low:+.1f} to {100 * change.high:+.1f})"
    if change.exact and abs(change.p) < 0.0001:
        return f"under 0.01 {'up' if change.exact > 0 else 'down'}"
    return f"{100 * change.p:+.2f}" if change.exact else "0"


def _notes(files: Sequence[Compared]) -> Iterator[str]:
    for each in files:
        if (hidden := len(each.difference) - _MOST_VALUES) > 0:
            yield f"{each.file}: left out {counted(hidden, 'value')}. --csv gives every one."
        if each.differs_from:
            yield f"{each.file}: it went differently, from {each.differs_from}."
        elif not (each.changed or each._sampled or is_small((each.before, each.after))):
            yield f"{each.file}: {limits.COMPARED_GAMES:,} of its games were compared, and went the same way."
    skipped = Counter((reason.file, reason.message) for each in files for reason in each._left_out)
    for (edit, why), count in skipped.items():
        yield f"{edit} is left out of {counted(count, 'scenario')}: {why}."
    if any(_name(each) != each.file for each in files):
        yield "With a * these are the odds after the scenario's own dice."
    if any(odds._is_only_as_flown for each in files if each.changed for odds in (each.before, each.after)):
        yield "An escape may be only how the ships were flown: `des odds` says whether a catch is ruled out."
    yield from odds_caveats([odds for each in files if each.changed for odds in (each.before, each.after)])
    if sampled := [odds for each in files if (odds := each._sampled)]:
        trials = counted(sampled[0].trials or 0, "trial")
        yield f"~ is sampled from {trials}, with the same dice before and after. A rare change may not show."
        if any(each.changed and each._sampled for each in files):
            yield "In brackets is the 95% interval of the change. If it spans 0, the change may be luck."
        if len({odds.seed for odds in sampled}) == 1:
            yield f"--seed {sampled[0].seed} gives these numbers again."
