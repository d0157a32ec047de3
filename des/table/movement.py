"""A flight's movement as the table is told it.

The log dates a straight leg by its start, and has it only once it has ended. At the table it is told as far
as it has been flown, and dated by its end, so that no ship is said to be anywhere before it gets there.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from des.core.events import Event, event_class
from des.core.words import counted, listed
from des.flight.events import Leg


@event_class("flown")
class Flown(Event):
    """The last so many hexes of a leg. It is told, never logged."""

    leg: Leg
    hexes: int

    def with_hexes(self, hexes: int) -> "Flown":
        return Flown(self.when, self.rule, self.leg, hexes)

    def __str__(self) -> str:
        leg = self.leg
        where = f"with {listed(leg.carries)}" if leg.carries else f"to {leg.end}"
        verb = "jumped" if leg.jump else "flown"
        return f"{leg.ship} has {verb} {counted(self.hexes, 'hex')} toward {leg.heading}, {where}."


def in_time_order(events: Iterable[Event]) -> list[Event]:
    """Events in the order of the log, with each leg moved to where it ends."""
    told = (
        Flown(each.until, each.rule, each, each.hexes) if isinstance(each, Leg) else each for each in events
    )
    return sorted(told, key=attrgetter("when"))


def untold(events: Iterable[Event], told: Iterable[Event]) -> Iterator[Event]:
    """A leg may have been told in part, so each ship's movement is counted off by the hex."""
    hexes_told, others_told = Counter[str](), 0
    for event in told:
        if isinstance(event, Flown):
            hexes_told[event.leg.ship] += event.hexes
        else:
            others_told += 1
    for event in events:
        if isinstance(event, Flown):
            known = min(hexes_told[event.leg.ship], event.hexes)
            hexes_told[event.leg.ship] -= known
            if event.hexes > known:
                yield event.with_hexes(event.hexes - known)
        elif others_told:
            others_told -= 1
        else:
            yield event


def joined(events: Sequence[Event]) -> Iterator[Event]:
    """While nothing else happens, what a ship flies in one direction is told as one move."""
    for is_movement, stretch in groupby(events, lambda event: isinstance(event, Flown)):
        if not is_movement:
            yield from stretch
            continue
        # Moves are keyed by number, so that one can be taken out when a later one extends it.
        moves, latest = dict[int, Flown](), dict[str, int]()
        for number, move in enumerate(stretch):
            assert isinstance(move, Flown)
            ship, hexes = move.leg.ship, move.hexes
            if ship in latest and _course(moves[latest[ship]].leg) == _course(move.leg):
                hexes += moves.pop(latest[ship]).hexes
            moves[number], latest[ship] = move.with_hexes(hexes), number
        yield from moves.values()


def _course(leg: Leg) -> tuple[object, ...]:
    return leg.heading, leg.jump, leg.carries
