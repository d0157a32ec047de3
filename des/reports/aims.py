"""A flight's goals in words, for a player who has not read its file."""

from collections.abc import Iterator

from des.core.words import counted, listed
from des.flight.scenario import Flight
from des.flight.tables import Arrive, chasers_of


def aims_of(flight: Flight) -> Iterator[str]:
    if catch := flight.catch:
        chasers, near = chasers_of(catch), f"come within {counted(catch.within, 'hex')} of"
        deed = {"range": near, "tractor": "get a tractor on", "weapons": "get a weapon in range of"}[catch.by]
        yield f"{listed(chasers)} {'is' if len(chasers) == 1 else 'are'} to {deed} {catch.target}."
    yield from map(_arrival, flight.arrivals)
    yield f"Play ends by turn {flight.turns:,}."


def _arrival(goal: Arrive) -> str:
    place = goal.to or str(list(goal.at or ()))
    if goal.border:
        deed = f"cross the border at {place}"
    else:
        deed = f"come within {counted(goal.within, 'hex')} of {place}" if goal.within else f"reach {place}"
    return f"{'Once caught, ' * goal.after_catch}{goal.ship} is to {deed}{' and stop' * goal.stopped}."
