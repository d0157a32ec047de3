"""The five steps of the victory conditions, in exact fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from attrs import frozen

from des.raid.ships import CIVILIAN, FEDERATION, FOR_REPAIRS, KLINGON, SQUADRONS, Ship

LADDER = (
    MAJOR_FEDERATION := "Major Federation Victory",
    INTERMEDIATE_FEDERATION := "Intermediate Federation Victory",
    MINOR_FEDERATION := "Minor Federation Victory",
    "Draw",
    MINOR_KLINGON := "Minor Klingon Victory",
    INTERMEDIATE_KLINGON := "Intermediate Klingon Victory",
    MAJOR_KLINGON := "Major Klingon Victory",
)
KILLS_EXPECTED = 6


class Loss(NamedTuple):
    """What one ship costs its side: a share of its Value, and the clause that gives the share."""

    ship: Ship
    clause: str
    share: Fraction

    @property
    def value(self) -> Fraction:
        return self.ship.value * self.share


def federation_loss(ship: Ship) -> Loss:
    """V1: exactly 0 superstructure is not yet doubled."""
    if ship.destroyed:
        return Loss(ship, "destroyed", Fraction(2))
    if ship.stands_at < 0:
        return Loss(ship, "below 0", Fraction(2))
    return _damage(ship, "damage", ship.original)


def klingon_loss(ship: Ship) -> Loss:
    """V2: exactly 0 superstructure is a whole loss, unless a ship present for repairs began there."""
    if ship.group == CIVILIAN:
        return Loss(ship, "freighter", Fraction(0))
    if ship.destroyed:
        return Loss(ship, "destroyed", Fraction(1))
    for_repairs = ship.group == FOR_REPAIRS
    if ship.stands_at <= 0 and (ship.began_at > 0 or not for_repairs):
        return Loss(ship, "0 or less", Fraction(1))
    if for_repairs:
        return _damage(ship, "new damage", ship.began_at)
    return _damage(ship, "damage", ship.original)


def _damage(ship: Ship, clause: str, since: Fraction) -> Loss:
    # Repairs made during the raid win nothing back.
    return Loss(ship, clause, max(since - ship.stands_at, Fraction(0)) / ship.original)


class Boundary(NamedTuple):
    """A line of step 3: the Klingon loss as a multiple of the Federation's, and whose side a tie is on."""

    below: str
    ratio: Fraction
    above: str
    tie: str

    def passed(self, federation: Fraction, klingon: Fraction) -> bool:
        line = self.ratio * federation
        return klingon > line or (klingon == line and self.tie == FEDERATION)


BOUNDARIES = (
    Boundary(MAJOR_KLINGON, Fraction(1), MINOR_KLINGON, KLINGON),
    Boundary(MINOR_KLINGON, Fraction(3, 2), MINOR_FEDERATION, KLINGON),
    Boundary(MINOR_FEDERATION, Fraction(2), INTERMEDIATE_FEDERATION, FEDERATION),
    Boundary(INTERMEDIATE_FEDERATION, Fraction(3), MAJOR_FEDERATION, KLINGON),
)


def compare(federation: Fraction, klingon: Fraction) -> str:
    """V3: the level by Value Lost alone."""
    return next((line.below for line in BOUNDARIES if not line.passed(federation, klingon)), MAJOR_FEDERATION)


class Gap(NamedTuple):
    """How much more Value the enemy must lose for a side to reach its next level of step 3."""

    level: str
    value: Fraction
    # Whether exactly that much is enough, or it takes more.
    enough: bool


def gap(side: str, federation: Fraction, klingon: Fraction) -> Gap | None:
    """None if the side is at its best level already."""
    level = compare(federation, klingon)
    for line in BOUNDARIES:
        if side == FEDERATION and line.below == level:
            # With no Federation loss, all the lines lie together.
            reached = line.above if federation else MAJOR_FEDERATION
            return Gap(reached, line.ratio * federation - klingon, line.tie == side)
        if side == KLINGON and line.above == level:
            return Gap(line.below, klingon / line.ratio - federation, line.tie == side)
    return None


@frozen(kw_only=True)
class Score:
    """The victory, with the working of each step."""

    losses: tuple[Loss, ...]
    federation_lost: Fraction
    klingon_lost: Fraction
    federation_destroyed: int
    squadrons_destroyed: int
    klingon_destroyed: int
    victor: str | None

    @property
    def compared(self) -> str:
        return compare(self.federation_lost, self.klingon_lost)

    @property
    def shifts(self) -> bool:
        """V4: 0 against 0 shifts too."""
        return self.federation_destroyed >= self.squadrons_destroyed

    @property
    def shifted(self) -> str:
        return LADDER[min(LADDER.index(self.compared) + self.shifts, len(LADDER) - 1)]

    @property
    def too_few_destroyed(self) -> bool:
        """V5."""
        return self.klingon_destroyed < KILLS_EXPECTED

    @property
    def counted(self) -> str:
        """The level that the five steps give."""
        return INTERMEDIATE_KLINGON if self.too_few_destroyed else self.shifted

    @property
    def result(self) -> str:
        return f"Clear {self.victor} Victory" if self.victor else self.counted

    @property
    def court_martial(self) -> bool:
        return self.too_few_destroyed and not self.victor

    def gap(self, side: str) -> Gap | None:
        return gap(side, self.federation_lost, self.klingon_lost)

    def to_dict(self) -> dict[str, Any]:
        gaps = {side: self.gap(side) for side in (FEDERATION, KLINGON)}
        return {
            "federation_lost": str(self.federation_lost),
            "klingon_lost": str(self.klingon_lost),
            "result": self.result,
            "court_martial": self.court_martial,
            "victor": self.victor,
            "steps": {"3": self.compared, "4": self.shifted, "5": self.counted},
            "destroyed": {
                "federation": self.federation_destroyed,
                "squadrons": self.squadrons_destroyed,
                "klingon": self.klingon_destroyed,
            },
            "next": {side: far and far._asdict() | {"value": str(far.value)} for side, far in gaps.items()},
            "lost": {loss.ship.name: str(loss.value) for loss in self.losses},
        }


def score(ships: Sequence[Ship], victor: str | None = None) -> Score:
    federation = [federation_loss(ship) for ship in ships if ship.side == FEDERATION]
    klingon = [klingon_loss(ship) for ship in ships if ship.side == KLINGON]
    wrecks = [loss.ship for loss in klingon if loss.ship.destroyed]
    return Score(
        losses=(*federation, *klingon),
        federation_lost=sum((loss.value for loss in federation), Fraction(0)),
        klingon_lost=sum((loss.value for loss in klingon), Fraction(0)),
        federation_destroyed=sum(loss.ship.destroyed for loss in federation),
        squadrons_destroyed=sum(ship.group in SQUADRONS or ship.facility for ship in wrecks),
        klingon_destroyed=sum(ship.group != CIVILIAN for ship in wrecks),
        victor=victor,
    )
