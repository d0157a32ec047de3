"""The orders that play refused, for an answer that does not tell the whole game."""

from collections.abc import Iterator, Sequence

from des.core.events import Refused
from des.core.words import counted

_MOST_TOLD = 3


def refusal_lines(refusals: Sequence[Refused], where: str = "") -> Iterator[str]:
    """`where` says in which games, if there were several: " in some games"."""
    for refusal in refusals[:_MOST_TOLD]:
        yield f"At {refusal.when}{where}, {refusal}"
    if more := len(refusals[_MOST_TOLD:]):
        yield f"Play refused {counted(more, 'more order')}."
