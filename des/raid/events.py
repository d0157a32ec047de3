"""What can happen in a raid. An event's `impulse` is its phase, and `ship` is the ship that it happens to."""

from fractions import Fraction

from des.core.clock import Moment
from des.core.events import Event, Roll, event_class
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


@event_class("asked")
class Asked(Event):
    side: str
    secret: str

    def __str__(self) -> str:
        return f"The {self.side} side asks, and is told the {self.secret} rule."


@event_class()
class ShipEvent(Event):
    ship: str


@event_class("locked_on")
class LockedOn(ShipEvent):
    cues: tuple[str, ...]
    finding: str
    scouted: int

    def __str__(self) -> str:
        noted = f" (noted: {listed(self.cues)})" if self.cues else ""
        return f"Lock-on to {self.ship}{noted}. It {FINDINGS[self.finding]}. Scouting total {self.scouted}."


@event_class("damaged")
class Damaged(ShipEvent):
    damage: int
    current: Fraction

    def __str__(self) -> str:
        return f"{self.ship} takes {self.damage:,} damage. Superstructure now {POINTS.write(self.current)}."


@event_class("destroyed")
class Destroyed(ShipEvent):
    def __str__(self) -> str:
        return f"{self.ship} is DESTROYED."


@event_class("captured")
class Captured(ShipEvent):
    side: str

    def __str__(self) -> str:
        return f"{self.ship} is captured by the {self.side} side."


@event_class()
class PartyEvent(ShipEvent):
    """Each side numbers its own parties from 1."""

    side: str
    party: int

    @property
    def _who(self) -> str:
        return f"{self.side} party {self.party}"


@event_class("boarded")
class Boarded(PartyEvent):
    origin: str | None
    size: int
    purpose: str | None
    arms: Moment | None

    def __str__(self) -> str:
        origin = f" from {self.origin}" if self.origin else ""
        purpose = f" to {self.purpose}" if self.purpose else ""
        arms = f" Its charge arms at {time_of(self.arms)}." if self.arms else ""
        return f"{self._who}, {self.size:,}{origin}, boards {self.ship}{purpose}.{arms}"


@event_class("beamed_off")
class BeamedOff(PartyEvent):
    people: int
    left: int

    def __str__(self) -> str:
        if self.left:
            return f"{self._who} beams {self.people:,} off {self.ship}, leaving {self.left:,}."
        return f"{self._who} beams off {self.ship}."


@event_class("casualties")
class Casualties(PartyEvent):
    people: int
    left: int

    def __str__(self) -> str:
        return f"{self._who} loses {self.people:,} aboard {self.ship}, leaving {self.left:,}."


@event_class("trapped")
class Trapped(PartyEvent):
    def __str__(self) -> str:
        return f"{self._who} cannot beam off {self.ship}."


@event_class("sighted")
class Sighted(ShipEvent):
    """All that a side sees of enemy boarders. The game master has the parties' own events instead."""

    side: str
    people: int

    def __str__(self) -> str:
        return f"{self.side} boarders aboard {self.ship}: {self.people or 'none'} now."


@event_class("abandoned")
class Abandoned(PartyEvent):
    why: str

    def __str__(self) -> str:
        return f"{self._who} arms nothing aboard {self.ship}: {self.why}."


@event_class("armed")
class Armed(PartyEvent):
    blows: Moment

    def __str__(self) -> str:
        return f"The charge aboard {self.ship} is ARMED. It blows at the end of {time_of(self.blows)}."


@event_class("found")
class Found(ShipEvent):
    side: str
    blows: Moment | None

    def __str__(self) -> str:
        state = f"set for the end of {time_of(self.blows)}" if self.blows else "disarmed"
        return f"The {self.side} side finds a charge aboard {self.ship}, {state}."


@event_class("disarmed")
class Disarmed(ShipEvent):
    side: str

    def __str__(self) -> str:
        return f"The {self.side} side disarms the charge aboard {self.ship}."


@event_class("reset")
class Reset(ShipEvent):
    blows: Moment

    def __str__(self) -> str:
        return f"The charge aboard {self.ship} is reset. It blows at the end of {time_of(self.blows)}."


@event_class("unfinished")
class Unfinished(ShipEvent):
    side: str
    work: str

    def __str__(self) -> str:
        return f"The {self.side} side is not aboard {self.ship} for long enough to {self.work} the charge."


@event_class("silence")
class Silence(ShipEvent):
    def __str__(self) -> str:
        return f"The time set aboard {self.ship} passes with no blast."


@event_class("blown")
class Blown(Destroyed):
    def __str__(self) -> str:
        return f"The charge blows: {self.ship} is DESTROYED."


@event_class("warped_out")
class WarpedOut(ShipEvent):
    def __str__(self) -> str:
        return f"{self.ship} warps out."


@event_class("chase_roll")
class ChaseRoll(Roll):
    def __str__(self) -> str:
        return f"The game master rolls {self.faces[0]} for the chase, which catches on {self.need}."


@event_class("chased")
class Chased(Event):
    """The chasers' side is told the outcome alone."""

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


@event_class("overtaken")
class Overtaken(ShipEvent):
    """All that the side that fled sees of a chase."""

    def __str__(self) -> str:
        return f"{self.ship} is overtaken, and is back in the fight."
