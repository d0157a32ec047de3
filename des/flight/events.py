"""What can happen in a flight, and how a referee says it."""

from collections.abc import Mapping
from typing import Any

from des.core.clock import Moment
from des.core.events import Event, Roll, event_class
from des.core.words import counted, listed
from des.flight.forms import rating_text
from des.flight.geometry.hexes import Place
from des.flight.geometry.warp import warp_text


def speed_text(speed: int, in_warp: bool) -> str:
    return f"{speed:,} ({warp_text(speed)})" if in_warp else f"{speed:,}"


@event_class()
class ShipChange(Event):
    """A change to one ship, other than its moving on."""

    ship: str


@event_class("start")
class Start(Event):
    ship: str
    at: Place
    facing: str
    speed: int
    in_warp: bool

    def __str__(self) -> str:
        speed = speed_text(self.speed, self.in_warp)
        return f"{self.ship} starts at {self.at}, facing {self.facing}, at speed {speed}."


@event_class("status", quiet=True)
class Status(Event):
    """Those of a ship's keys in the result that have changed, so that no view has to apply a rule."""

    ship: str
    changes: Mapping[str, Any]

    def __str__(self) -> str:
        return f"{self.ship} now has {', '.join(f'{key} {value}' for key, value in self.changes.items())}."


@event_class("leg")
class Leg(Event):
    """A straight run, from this impulse to `until`.

    Its hexes fall as the impulse chart gives them for `speed`, until they are used up. With no `speed` they
    all fall in the one impulse. In a group it moves the ships that it `carries` too, and has no ends of its
    own, because their legs move it.
    """

    ship: str
    heading: str
    hexes: int
    speed: int | None
    until: Moment
    start: Place | None
    end: Place | None
    carries: tuple[str, ...]
    jump: bool

    def __str__(self) -> str:
        company = f"with {listed(self.carries)}" if self.carries else f"to {self.end}"
        verb = "jumps" if self.jump else "flies"
        return f"{self.ship} {verb} {counted(self.hexes, 'hex')} toward {self.heading}, {company}."


@event_class("move")
class Move(Event):
    ship: str
    hexes: int
    at: Place

    def __str__(self) -> str:
        return f"{self.ship} moves {counted(self.hexes, 'hex')}, to {self.at}."


@event_class("speed_order")
class SpeedOrder(ShipChange):
    goal: int | None

    def __str__(self) -> str:
        if self.goal is None:
            return f"{self.ship}'s standing order is cancelled."
        return f"{self.ship} is ordered to speed {self.goal:,}."


@event_class("speed")
class Speed(ShipChange):
    was: int
    speed: int
    in_warp: bool

    def __str__(self) -> str:
        return f"{self.ship} changes speed from {self.was:,} to {speed_text(self.speed, self.in_warp)}."


@event_class("pace")
class Pace(ShipChange):
    pace: tuple[int, ...]

    def __str__(self) -> str:
        hexes = "-".join(map(str, self.pace))
        while hexes.endswith("-0"):
            hexes = hexes.removesuffix("-0")
        return f"{self.ship} paces its move: {hexes}."


@event_class("steer")
class Steer(ShipChange):
    side: str
    after: int
    facing: str

    def __str__(self) -> str:
        after = f" after {counted(self.after, 'hex')}" if self.after else ""
        return f"{self.ship} turns {self.side}{after}, to face {self.facing}."


@event_class("slip")
class Slip(ShipChange):
    side: str

    def __str__(self) -> str:
        return f"{self.ship} sideslips {self.side}."


@event_class("snap_turn")
class SnapTurn(ShipChange):
    facing: str

    def __str__(self) -> str:
        return f"{self.ship} makes a snap turn to face {self.facing}."


@event_class("stop")
class Stop(ShipChange):
    was: int
    anchored: bool = False

    def __str__(self) -> str:
        how = "is stopped by the link to an immobile ship" if self.anchored else "stops at once"
        return f"{self.ship} {how}, from speed {self.was:,}."


@event_class("displace")
class Displace(ShipChange):
    heading: str
    hexes: int

    def __str__(self) -> str:
        return f"{self.ship} displaces {self.hexes} hexes toward {self.heading}."


ROLL_CAUSES = {
    "snap_turn": "the snap turn",
    "warp": "going into warp while strained",
    "damage": "the damage",
    "contact": "the contact",
    "resist": "changing its mind",
    "strain": "the strain",
    "master": "the game master",
}


def failing_faces(rating: int, modifier: int) -> str:
    """The faces of the die that break a ship down, once the modifier is counted."""
    return rating_text(rating - modifier) if rating - modifier <= 6 else "nothing"


@event_class("breakdown_roll")
class BreakdownRoll(Roll):
    ships: tuple[str, ...]
    cause: str
    modifier: int
    failed: bool

    @property
    def deciding_faces(self) -> str:
        return failing_faces(int(self.need[0]), self.modifier)

    def __str__(self) -> str:
        rolls = "rolls" if len(self.ships) == 1 else "roll one die:"
        less = f", less {-self.modifier} for its first" if self.modifier else ""
        return (
            f"{listed(self.ships)} {rolls} {self.faces[0]} for {ROLL_CAUSES[self.cause]}{less}, "
            f"breaking down on {self.need}: {'FAILS' if self.failed else 'holds'}."
        )


@event_class("breakdown")
class Breakdown(ShipChange):
    automatic: bool
    was: int
    rating: int | None
    strained: bool
    recovers: Moment

    def __str__(self) -> str:
        how = "an automatic BREAKDOWN" if self.automatic else "a BREAKDOWN"
        rating = f", rating now {rating_text(self.rating)}" if self.rating else ""
        strained = ", engines strained" if self.strained else ""
        return f"{self.ship} has {how}. Speed {self.was:,} -> 0{rating}{strained}."


@event_class("tumble_roll")
class TumbleRoll(Roll):
    ship: str
    failed: bool

    def __str__(self) -> str:
        outcome = "loses control" if self.failed else "steady"
        return f"{self.ship} rolls {self.faces[0]}, tumbling on {self.need}: {outcome}."


@event_class("tumble")
class Tumble(Event):
    ship: str
    speed: int

    def __str__(self) -> str:
        return f"{self.ship} TUMBLES, and drifts at speed {self.speed:,}."


@event_class("recovery")
class Recovery(ShipChange):
    def __str__(self) -> str:
        return f"{self.ship} has recovered, at speed 0."


@event_class("repair")
class Repair(ShipChange):
    base: str

    def __str__(self) -> str:
        return f"{self.ship} is repaired at {self.base}: its rating is restored, and it is not strained."


@event_class("damage")
class Damage(ShipChange):
    """Points off the shields, and points off the allocated speed as the next turn starts."""

    shields: int
    engines: int

    def __str__(self) -> str:
        losses = [f"{self.shields:,} from its shields"] if self.shields else []
        if self.engines:
            losses.append(f"{self.engines:,} from next turn's allocated speed")
        return f"{self.ship} loses {listed(losses)}."


@event_class("deceleration")
class Deceleration(ShipChange):
    allocated: int
    was: int
    speed: int
    cap: int | None

    def __str__(self) -> str:
        told = f"{self.ship}'s allocated speed falls to {self.allocated:,}."
        if self.cap is None:
            return told + (f" It slows to {self.speed:,}." if self.speed != self.was else "")
        if self.was <= self.cap:
            return f"{told} Speed {self.was:,} is within its cap of {self.cap:,}."
        then = "it slows to that" if self.speed != self.was else "more than it can shed"
        return f"{told} Speed {self.was:,} is {self.was - self.cap:,} over its cap of {self.cap:,}: {then}."


@event_class("hazard")
class Hazard(Event):
    ship: str
    hexes: int
    damage: int

    def __str__(self) -> str:
        return f"{self.ship} enters {counted(self.hexes, 'hex')} of hazard, for {self.damage:,} damage."


@event_class("destroyed")
class Wreck(ShipChange):
    at: Place

    def __str__(self) -> str:
        return f"{self.ship} hits solid terrain at {self.at} and is DESTROYED."


@event_class("fire")
class Shot(Roll):
    ship: str
    target: str
    weapon: str
    range: int
    effective_range: int
    damage: int

    def __str__(self) -> str:
        return (
            f"{self.ship} fires {self.weapon} at {self.target}. Range {self.range:,} counts as "
            f"{self.effective_range:,}; it rolls {self.faces[0]}, for {self.damage:,} damage."
        )


@event_class("contact")
class Contact(Event):
    """A tractor touches a ship, or a hub pairs two that it holds."""

    ship: str
    target: str
    range: int
    mutual: bool
    hub: str | None
    rollers: tuple[str, ...]
    why: str

    def __str__(self) -> str:
        if self.hub:
            return (
                f"{self.hub} holds both {self.ship} and {self.target}, so they count as linked. {self.why}."
            )
        act = f"and {self.target} tractor each other" if self.mutual else f"tractors {self.target}"
        return f"{self.ship} {act} at range {self.range}. {self.why}."


@event_class("link")
class Linked(Event):
    holder: str
    held: str
    pseudo_speeds: Mapping[str, int]

    def __str__(self) -> str:
        speeds = ", ".join(f"{ship} {speed:,}" for ship, speed in self.pseudo_speeds.items())
        return f"{self.holder} holds {self.held}. Pseudo-speeds: {speeds}."


@event_class("no_link")
class NoLink(Event):
    holder: str
    held: str
    why: str

    def __str__(self) -> str:
        return f"{self.holder} gets no link on {self.held}: {self.why}."


@event_class("link_ended")
class Unlinked(Event):
    holder: str
    held: str
    why: str

    def __str__(self) -> str:
        return f"{self.holder} no longer holds {self.held}: {self.why}."


@event_class("resist")
class Resist(ShipChange):
    resist: int

    def __str__(self) -> str:
        return f"{self.ship} sets its negative tractor to {self.resist:,}."


@event_class("strain")
class Strain(Event):
    holder: str
    held: str
    why: str

    def __str__(self) -> str:
        return f"The link between {self.holder} and {self.held} is strained: {self.why}."


@event_class("pilot")
class NewPilot(ShipChange):
    """It is dated to the moment before the pilot's first impulse."""

    pilot: str | None
    target: str | None
    to: Place | str | None

    def __str__(self) -> str:
        when = f"From impulse {self.impulse + 1}"
        if not self.pilot:
            return f"{when}, {self.ship} has no pilot, and holds its speed and course."
        aim = f", with {self.target} as its target" if self.target else f" to {self.to}" if self.to else ""
        return f"{when}, the {self.pilot} pilot flies {self.ship}{aim}."


@event_class("set")
class Corrected(ShipChange):
    """The game master's correction. `changes` has the keys that were set, but for the hex."""

    was_at: Place
    at: Place
    changes: Mapping[str, Any]

    def __str__(self) -> str:
        changes = [f"at {self.at}"] * (self.at != self.was_at or not self.changes)
        for key, value in self.changes.items():
            changes.append(f"{'not ' * (not value)}{key}" if isinstance(value, bool) else f"{key} {value}")
        return f"The game master sets {self.ship}: {', '.join(changes).replace('_', ' ')}."


@event_class("caught")
class Caught(Event):
    """A catch that does not end play."""

    ship: str
    target: str

    def __str__(self) -> str:
        return f"{self.ship} has CAUGHT {self.target}, and play goes on."


@event_class("end", quiet=True)
class End(Event):
    outcome: str

    def __str__(self) -> str:
        return f"Play ends: {self.outcome}."
