"""Where each ship of a flight was at any tick, read back from the log."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from des.core.clock import Moment
from des.core.events import Event
from des.flight.events import Corrected, Leg, Start, Status, Wreck
from des.flight.geometry.hexes import FACINGS, Hex, ahead, axial, offset
from des.flight.geometry.warp import IMPULSES, hexes_between


def tick_of(moment: Moment) -> int:
    return moment.tick(IMPULSES)


class Track:
    """One ship's legs, those that carried it too, and its changes of status."""

    def __init__(self) -> None:
        self.start: Hex = (0, 0)
        self.wreck: tuple[int, Hex] | None = None
        # Those of one ship never overlap in time, so each list is in order of both start and end.
        self._legs: dict[str, list[Leg]] = defaultdict(list)
        self._ends: dict[str, list[int]] = defaultdict(list)
        self._sums: dict[str, list[Hex]] = defaultdict(lambda: [(0, 0)])
        # The ticks at which the game master moved it, and how far all such moves had then taken it.
        self._moved_at: list[int] = []
        self._moved_by: list[Hex] = [(0, 0)]
        self._moments: list[Moment] = []
        self._statuses: list[dict[str, Any]] = []

    def at(self, tick: int) -> Hex:
        """Its hex at the end of a tick, in axial coordinates."""
        if self.wreck and tick >= self.wreck[0]:
            return self.wreck[1]
        q, r = self._moved_by[bisect_right(self._moved_at, tick)]
        at = self.start[0] + q, self.start[1] + r
        for mover, legs in self._legs.items():
            done = bisect_right(self._ends[mover], tick)
            q, r = self._sums[mover][done]
            at = at[0] + q, at[1] + r
            if done < len(legs) and (since := tick_of(legs[done].when) - 1) < tick:
                leg = legs[done]
                at = ahead(at, FACINGS.index(leg.heading), hexes_between(leg.speed or 0, since, tick))
        return at

    def status(self, moment: Moment) -> dict[str, Any]:
        """Its keys of the result, but for `at` and `moved`, once all of that moment has happened."""
        return self._statuses[max(bisect_right(self._moments, moment) - 1, 0)]

    def add_leg(self, leg: Leg) -> None:
        self._legs[leg.ship].append(leg)
        self._ends[leg.ship].append(tick_of(leg.until))
        sums = self._sums[leg.ship]
        sums.append(ahead(sums[-1], FACINGS.index(leg.heading), leg.hexes))

    def add_correction(self, event: Corrected) -> None:
        (q, r), (dq, dr) = self._moved_by[-1], offset(axial(event.was_at), axial(event.at))
        self._moved_at.append(tick_of(event.when))
        self._moved_by.append((q + dq, r + dr))

    def add_status(self, status: Status) -> None:
        self._moments.append(status.when)
        self._statuses.append({**(self._statuses[-1] if self._statuses else {}), **status.changes})


def tracks_of(events: Iterable[Event]) -> dict[str, Track]:
    tracks: dict[str, Track] = defaultdict(Track)
    for event in events:
        match event:
            case Start():
                tracks[event.ship].start = axial(event.at)
            case Leg():
                for name in (event.ship, *event.carries):
                    tracks[name].add_leg(event)
            case Status():
                tracks[event.ship].add_status(event)
            case Corrected():
                tracks[event.ship].add_correction(event)
            case Wreck():
                tracks[event.ship].wreck = tick_of(event.when), axial(event.at)
    return dict(tracks)
