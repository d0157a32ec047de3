"""What can happen in a raid. An event's `impulse` is its phase, and `ship` is the ship that it happens to."""

from fractions import Fraction

from attrs import frozen

from des.core.clock import Moment
from des.core.events import Event, Roll
from des.core.words import listed
from des.raid.ships import POINTS

# Why a ship that has been scouted counts, or does not.
FINDINGS = {
    "counts": "counts",
    "no lock-on": "does not count: no lock-on",
    "no cue": "does not count: no cue noted",
    "freighter": "does not count: a freighter",
    "facility": "does not count: a Mobile Repair Facility",
    "not operational": "does not count: listed as not operational",
    "no crew": "does not count: no crew aboard",
    "captured": "does not count: captured",
}


def time_of(moment: Moment) -> str:
    return f"turn {moment.turn}, phase {moment.impulse}"


@frozen
class Asked(Event):
    name = "asked"

    side: str
    secret: str

    def __str__(self) -> str:
        return f"The {self.side} side asks, and is told the {self.secret} rule."


@frozen
class ShipEvent(Event):
    ship: str


@frozen
class LockedOn(ShipEvent):
    name = "locked_on"

    cues: tuple[str, ...]
    finding: str
    scouted: int

    def __str__(self) -> str:
        noted = f" (noted: {listed(self.cues)})" if self.cues else ""
        return f"Lock-on to {self.ship}{noted}. It {FINDINGS[self.finding]}. Scouting total {self.scouted}."


@frozen
class Damaged(ShipEvent):
    name = "damaged"

    damage: int
    current: Fraction

    def __str__(self) -> str:
        return f"{self.ship} takes {self.damage:,} damage. Superstructure now {POINTS.write(self.current)}."


@frozen
class Destroyed(ShipEvent):
    name = "destroyed"

    def __str__(self) -> str:
        return f"{self.ship} is DESTROYED."


@frozen
class Captured(ShipEvent):
    name = "captured"

    side: str

    def __str__(self) -> str:
        return f"{self.ship} is captured by the {self.side} side."


@frozen
class PartyEvent(ShipEvent):
    """Each side numbers its own parties from 1."""

    side: str
    party: int

    @property
    def _who(self) -> str:
        return f"{self.side} party {self.party}"


@frozen
class Boarded(PartyEvent):
    name = "boarded"

    origin: str | None
    size: int
    purpose: str | None
    arms: Moment | None

    def __str__(self) -> str:
        origin = f" from {self.origin}" if self.origin else ""
        purpose = f" to {self.purpose}" if self.purpose else ""
        arms = f" Its charge arms at {time_of(self.arms)}." if self.arms else ""
        return f"{self._who}, {self.size:,}{origin}, boards {self.ship}{purpose}.{arms}"


@frozen
class BeamedOff(PartyEvent):
    name = "beamed_off"

    people: int
    left: int

    def __str__(self) -> str:
        if self.left:
            return f"{self._who} beams {self.people:,} off {self.ship}, leaving {self.left:,}."
        return f"{self._who} beams off {self.ship}."


@frozen
class Casualties(PartyEvent):
    name = "casualties"

    people: int
    left: int

    def __str__(self) -> str:
        return f"{self._who} loses {self.people:,} aboard {self.ship}, leaving {self.left:,}."


@frozen
class Trapped(PartyEvent):
    name = "trapped"

    def __str__(self) -> str:
        return f"{self._who} cannot beam off {self.ship}."


@frozen
class Sighted(ShipEvent):
    """All that a side sees of enemy boarders. The game master has the parties' own events instead."""

    name = "sighted"

    side: str
    people: int

    def __str__(self) -> str:
        return f"{self.side} boarders aboard {self.ship}: {self.people or 'none'} now."


@frozen
class Abandoned(PartyEvent):
    name = "abandoned"

    why: str

    def __str__(self) -> str:
        return f"{self._who} arms nothing aboard {self.ship}: {self.why}."


@frozen
class Armed(PartyEvent):
    name = "armed"

    blows: Moment

    def __str__(self) -> str:
        return f"The charge aboard {self.ship} is ARMED. It blows at the end of {time_of(self.blows)}."


@frozen
class Found(ShipEvent):
    name = "found"

    side: str
    blows: Moment | None

    def __str__(self) -> str:
        state = f"set for the end of {time_of(self.blows)}" if self.blows else "disarmed"
        return f"The {self.side} side finds a charge aboard {self.ship}, {state}."


@frozen
class Disarmed(ShipEvent):
    name = "disarmed"

    side: str

    def __str__(self) -> str:
        return f"The {self.side} side disarms the charge aboard {self.ship}."


@frozen
class Reset(ShipEvent):
    name = "reset"

    blows: Moment

    def __str__(self) -> str:
        return f"The charge aboard {self.ship} is reset. It blows at the end of {time_of(self.blows)}."


@frozen
class Unfinished(ShipEvent):
    name = "unfinished"

    side: str
    work: str

    def __str__(self) -> str:
        return f"The {self.side} side is not aboard {self.ship} for long enough to {self.work} the charge."


@frozen
class Silence(ShipEvent):
    name = "silence"

    def __str__(self) -> str:
        return f"The time set aboard {self.ship} passes with no blast."


@frozen
class Blown(Destroyed):
    name = "blown"

    def __str__(self) -> str:
        return f"The charge blows: {self.ship} is DESTROYED."


@frozen
class WarpedOut(ShipEvent):
    name = "warped_out"

    def __str__(self) -> str:
        return f"{self.ship} warps out."


@frozen
class ChaseRoll(Roll):
    name = "chase_roll"

    def __str__(self) -> str:
        return f"The game master rolls {self.faces[0]} for the chase, which catches on {self.need}."


@frozen
class Chased(Event):
    """The chasers' side is told the outcome alone."""

    name = "chased"

    chasers: tuple[str, ...]
    targets: tuple[str, ...]
    outcome: str
    settled: str | None = None
    ruling: str | None = None
    why: str = ""

    def __str__(self) -> str:
        verb = "chases" if len(self.chasers) == 1 else "chase"
        chase = f"{listed(self.chasers)} {verb} {listed(self.targets)}"
        return f"{chase}: {self.outcome.upper()}. {self.why}".rstrip()


@frozen
class Overtaken(ShipEvent):
    """All that the side that fled sees of a chase."""

    name = "overtaken"

    def __str__(self) -> str:
        return f"{self.ship} is overtaken, and is back in the fight."
