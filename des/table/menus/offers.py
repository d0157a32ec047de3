"""The parts of a menu. An offer is a line of the prompt, which may have blanks for the player to fill in."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import frozen

from des.analysis.questions.risks import Risks
from des.core.clock import Moment

Track = Sequence[tuple[int, int]]
# A blank has a `kind`, and what that kind needs.
Blank = dict[str, Any]
PLACE: Blank = {"kind": "place"}


def count(name: str, low: int, high: int, value: int) -> Blank:
    return {"kind": "count", "name": name, "low": low, "high": high, "value": value}


def pick(name: str, options: Sequence[str] | dict[str, str]) -> Blank:
    """Each option is its own label, or else the options are keyed by their labels."""
    pairs = options.items() if isinstance(options, dict) else zip(options, options, strict=True)
    return {"kind": "pick", "name": name, "options": list(pairs)}


def text(name: str, known: Sequence[str] = ()) -> Blank:
    return {"kind": "text", "name": name, "known": list(known)}


@frozen
class Offer:
    label: str
    words: Sequence[str | Blank]
    # Why it is not legal, if it is not.
    why: str | None = None
    notes: Sequence[str] = ()
    risks: Risks = Risks()
    # Where the ship would go.
    track: Track = ()


class Group(NamedTuple):
    title: str
    offers: Sequence[Offer]
    # It is seldom needed.
    is_folded: bool = False


class Approach(NamedTuple):
    """When a ship will be nearest to another, or to a place, and where the two will be."""

    to: str
    at: Moment
    range: int
    places: Track
    # They will be nearer then than they are now.
    is_closing: bool


@frozen
class Menu:
    ship: str
    groups: Sequence[Group] = ()
    notes: Sequence[str] = ()
    # The rest is for a flight. These are the impulses that an order could be for, and the one that these are.
    moments: Sequence[Moment] = ()
    at: Moment | None = None
    # Where each ship is now, and will be after each of those impulses.
    tracks: dict[str, Track] | None = None
    approach: Approach | None = None
    # Those of the orders that the ship has already.
    risks: Risks = Risks()
    has_advice: bool = False
