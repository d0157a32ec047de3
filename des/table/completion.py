"""The words that could come next in a line, each with how many of the characters typed it replaces."""

from collections.abc import Iterator, Sequence

from des.core.words import printable
from des.table.referee import Referee
from des.table.table import COMMANDS


def completions(view: Referee, text: str) -> Iterator[tuple[str, int]]:
    typed = text.rpartition(";")[2].lstrip()
    if view.game.awaited:
        return _matching(typed, ["undo", "status", "help", "quit"])
    ships = {printable(name): name for name in view.own_ships()}
    if head := _first_of(typed, ["orders", "advise", "cancel"]):
        return _matching(typed[len(head) :].lstrip(), list(ships))
    # After a `;` the orders are still for the ship that began the line.
    named = _first_of(typed, list(ships))
    ship = ships.get(named or _first_of(text.lstrip(), list(ships)), view.asked_ship)
    legal = view.legal(ship) if ship and not view.has_ended else {}
    rest = typed[len(named) :].lstrip()
    if action := _first_of(rest, list(legal)):
        options = [printable(each) for each in legal[action] if each and ".." not in each and each[0] != "("]
        return _matching(rest[len(action) :].lstrip(), options)
    # "Wasp " may be the start of "Wasp 2".
    starts = _matching(typed, [*ships, *([] if named or ";" in text else COMMANDS)])
    return iter([*_matching(rest, list(legal)), *starts])


def _first_of(text: str, words: Sequence[str]) -> str:
    """The longest of the words that the text starts with, followed by a space."""
    return max((word for word in words if text.lower().startswith(f"{word.lower()} ")), key=len, default="")


def _matching(text: str, words: Sequence[str]) -> Iterator[tuple[str, int]]:
    return ((word, len(text)) for word in words if word.lower().startswith(text.lower()))
