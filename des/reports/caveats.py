"""What an answer rests on, for a report that does not tell the whole game: refused orders, and pilots."""

from collections.abc import Iterable, Iterator, Sequence

from des.analysis.odds.chance import Odds, first_of_each
from des.core.events import Refused
from des.core.words import counted, listed

_MOST_TOLD = 3
ADD_DODGE = "add --dodge"
ONLY_AS_FLOWN = "is only how the ships were flown, by pilots and orders: a catch is not ruled out."


def refusal_lines(refusals: Sequence[Refused], where: str = "") -> Iterator[str]:
    """`where` says in which games, if there were several."""
    for refusal in refusals[:_MOST_TOLD]:
        yield f"At {refusal.when}{where}, {refusal}"
    if more := len(refusals[_MOST_TOLD:]):
        yield f"Play refused {counted(more, 'more order')}."


def straight_note(target: str, how: str) -> str:
    return f"This supposes that {target} flies straight. To let it turn, {how}."


def pilots_note(pilots: Iterable[tuple[str, str]]) -> str:
    ships: dict[str, list[str]] = {}
    for ship, pilot in dict.fromkeys(pilots):
        ships.setdefault(pilot, []).append(ship)
    told = "; ".join(
        f"{pilot} for {listed(names) if len(names) <= _MOST_TOLD else counted(len(names), 'ship')}"
        for pilot, names in ships.items()
    )
    return f"This is only how the ships were flown by pilots ({told}). Other orders might change it."


def odds_caveats(every: Sequence[Odds], how_to_dodge: str = 'give it the pilot "dodge"') -> Iterator[str]:
    """For some odds that are told together. The caller tells of an escape that is only as flown."""
    where = "" if sum(odds._games for odds in every) == 1 else " in at least one game"
    yield from refusal_lines(first_of_each(each for odds in every for each in odds._refusals), where)
    untold = [odds for odds in every if not odds._is_only_as_flown]
    if pilots := [each for odds in untold if odds._rests_on_pilots for each in odds._flying.pilots]:
        yield pilots_note(pilots)
    elif any("missed" in odds._endings for odds in untold):
        yield "The chance of a catch is for the ships as they were flown. Other orders might better it."
    if any(odds._flying.is_straight and odds._flying.pilots for odds in every):
        yield straight_note("the target", how_to_dodge)
