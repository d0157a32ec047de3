"""The two sides, and a ship as the roster lists it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from attrs import frozen

from des.core import limits
from des.core.errors import KeyPath, Problem
from des.core.forms import Flag, Name, Number
from des.core.scenario import repeated_names
from des.core.tables import REQUIRED, key
from des.flight.forms import WARP
from des.raid.forms import Crew, Term

FEDERATION, KLINGON = SIDES = ("Federation", "Klingon")
SQUADRONS = ("cruiser", "defense", "repair")
FOR_REPAIRS = "for repairs"
CIVILIAN = "civilian"

SIDE = Term({FEDERATION: ("Fed",), KLINGON: ("Klingons",)})
GROUP = Term(
    {
        **{squadron: (f"{squadron} squadron",) for squadron in SQUADRONS},
        FOR_REPAIRS: ("for repair", "present for repairs", "ships present for repairs"),
        CIVILIAN: ("freighter",),
    }
)
POINTS = Number(-limits.POINTS, limits.POINTS)


def enemy_of(side: str) -> str:
    return KLINGON if side == FEDERATION else FEDERATION


@frozen(kw_only=True)
class Ship:
    """A row of the roster, or a [[ship]] table."""

    name: str = key(Name(), REQUIRED, "What the ship is called.")
    side: str = key(SIDE, REQUIRED, "Federation or Klingon.")
    group: str | None = key(GROUP, None, "Klingons only: cruiser, defense, repair, for repairs or civilian.")
    value: Fraction = key(Number(0, limits.POINTS), Fraction(0), "Its Value, for the victory.")
    superstructure: Fraction | None = key(
        Number(0, limits.POINTS, above=True), None, "Its superstructure when undamaged."
    )
    start: Fraction | None = key(POINTS, None, "Its superstructure as the raid began. Default: undamaged.")
    current: Fraction | None = key(POINTS, None, "Its superstructure before any order. Default: `start`.")
    destroyed: bool = key(Flag(), False, "Whether it was blown up before any order.")
    cruise_warp: Fraction | None = key(WARP, None, "Its cruising warp, for chases.")
    max_warp: Fraction | None = key(WARP, None, "Its top warp in a gamed chase. Default: `cruise_warp`.")
    operational: bool | None = key(Flag(), None, "False if it is listed as not operational.")
    crew: bool | None = key(
        Crew(), None, "Whether a crew is aboard. Default: `operational`, or else yes unless in for repairs."
    )
    facility: bool = key(Flag(), False, "Whether it is a Mobile Repair Facility.")

    @property
    def original(self) -> Fraction:
        # Only a ship of no Value may leave it out, and then it changes no score.
        return self.superstructure or Fraction(1)

    @property
    def began_at(self) -> Fraction:
        return self.original if self.start is None else self.start

    @property
    def stands_at(self) -> Fraction:
        return self.began_at if self.current is None else self.current

    @property
    def crewed(self) -> bool:
        """O1: where the list is silent, only a ship that is in for repairs stands empty."""
        if self.crew is not None:
            return self.crew
        return self.group != FOR_REPAIRS if self.operational is None else self.operational


def ship_problems(ships: Sequence[Ship]) -> Iterator[Problem]:
    """What is wrong with a list of ships, whether a roster or a raid file gave it."""
    yield from repeated_names(ships, ("ship",))
    for n, ship in enumerate(ships):
        yield from _group_problems(ship, ("ship", n))
        yield from _superstructure_problems(ship, ("ship", n))
    yield from _too_varied(ships)


def _group_problems(ship: Ship, path: KeyPath) -> Iterator[Problem]:
    place, side = (*path, "group"), ((*path, "side"),)
    if ship.side == KLINGON and ship.group is None:
        fix = "Give cruiser, defense, repair, for repairs or civilian."
        yield Problem(place, "a Klingon ship needs a group", fix, rests_on=side)
    elif ship.side == FEDERATION and ship.group is not None:
        yield Problem(place, "only Klingon ships have a group", "Leave it empty.", rests_on=side)


def _superstructure_problems(ship: Ship, path: KeyPath) -> Iterator[Problem]:
    place = (*path, "superstructure")
    given = {"start": ship.start, "current": ship.current}
    if ship.superstructure is None:
        if ship.value or any(points is not None for points in given.values()):
            yield Problem(place, "damage cannot be scored without it", "Give the points when undamaged.")
        return
    for name, points in given.items():
        if points is not None and points > ship.original:
            message = f"{POINTS.write(points)} is above the superstructure of {POINTS.write(ship.original)}"
            yield Problem((*path, name), message, "Check both numbers.", rests_on=(place,))


def _too_varied(ships: Sequence[Ship]) -> Iterator[Problem]:
    common, most = 1, 10**limits.DENOMINATOR_DIGITS
    for n, ship in enumerate(ships):
        parts = (ship.value, ship.original, ship.began_at, ship.stands_at)
        common = lcm(common, ship.original.numerator, *(part.denominator for part in parts))
        if common >= most:
            message = f"by this ship an exact total is past the limit of {limits.DENOMINATOR_DIGITS:,} digits"
            yield Problem(("ship", n, "superstructure"), message, "Use rounder numbers.")
            return
