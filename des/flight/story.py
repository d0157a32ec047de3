"""Folds the quiet stretches of a flight, in which ships only fly straight and change speed."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from des.core.events import Event, event_class
from des.core.words import counted, listed
from des.flight.events import Leg, Move, Speed, speed_text


@event_class("cruise")
class Cruise(Event):
    """What one ship did in a quiet stretch. It is told, never logged."""

    ship: str
    speeds: tuple[Speed, ...]
    legs: tuple[Leg, ...]

    def __str__(self) -> str:
        return f"{self.ship} {', and '.join(filter(None, (self._speeds(), self._legs())))}."

    def _speeds(self) -> str:
        changes = []
        for faster, group in groupby(self.speeds, lambda change: abs(change.speed) > abs(change.was)):
            last = (run := list(group))[-1]
            when = f" {'by' if len(run) > 1 else 'on'} turn {last.turn:,}" if last.turn != self.turn else ""
            verb = "backs at" if last.speed < 0 else "speeds up to" if faster else "slows to"
            changes.append(f"{verb} {speed_text(abs(last.speed), last.in_warp)}{when}")
        return ", ".join(changes if len(changes) <= 3 else [changes[0], "trims its speed", changes[-1]])

    def _legs(self) -> str:
        if not self.legs:
            return ""
        last, hexes = self.legs[-1], counted(sum(leg.hexes for leg in self.legs), "hex")
        verb = "jumps" if all(leg.jump for leg in self.legs) else "flies"
        company = f"carrying {listed(last.carries)}" if last.carries else f"to {last.end}"
        until = f" until {last.until.turn}.{last.until.impulse}" if last.until != self.when else ""
        return f"{verb} {hexes} toward {last.heading}{until}, {company}"


def fold(events: Collection[Event]) -> Iterator[Event]:
    """The events, with each quiet stretch as one line for each ship and heading."""
    has_moves = any(isinstance(event, Move) for event in events)
    told = (event for event in events if not event.quiet and not (has_moves and isinstance(event, Leg)))
    for quiet, stretch in groupby(told, lambda event: isinstance(event, Leg | Speed)):
        yield from (_cruises if quiet else iter)(stretch)


def _cruises(stretch: Iterable[Event]) -> Iterator[Cruise]:
    runs: list[tuple[Leg | Speed, list[Speed], list[Leg]]] = []
    latest: dict[str, int] = {}
    for event in stretch:
        assert isinstance(event, Leg | Speed)
        legs = runs[latest[event.ship]][2] if event.ship in latest else None
        if legs is None or (
            legs
            and isinstance(event, Leg)
            and (event.heading, event.jump) != (legs[-1].heading, legs[-1].jump)
        ):
            latest[event.ship] = len(runs)
            runs.append((event, [], []))
        _, speeds, legs = runs[latest[event.ship]]
        if isinstance(event, Leg):
            legs.append(event)
        else:
            speeds.append(event)
    for first, speeds, legs in runs:
        yield Cruise(first.when, first.rule, first.ship, tuple(speeds), tuple(legs))
