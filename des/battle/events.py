"""What can happen in a battle. Together the events are enough to draw each turn with no rule applied.

An event's impulse is the step of the turn: 1 reserves, 2 allocation, 3 movement, 4 fire, 5 craft, 6 damage.
Setting up is turn 1, impulse 0. Places are `[x, y]` in inches.
"""

from typing import Any, Literal

from des.battle.gunnery import EXTRA_DAMAGE, FACTORS_LOST, Special
from des.battle.power import Split
from des.battle.space import Point
from des.core.events import Event, Roll, event_class
from des.core.words import counted, listed

Status = Literal["active", "hulk", "destroyed", "withdrawn"]
Weapon = Literal["heavy lasers", "particle weapons", "missiles"]
Reason = Literal["no_ships_left", "withdrawal", "turn_limit", "halted"]


def place(at: Point) -> str:
    return f"[{at[0]}, {at[1]}]"


def craft_in_words(fighters: int, bombers: int) -> str:
    counts = [counted(count, noun) for count, noun in ((fighters, "fighter"), (bombers, "bomber")) if count]
    return listed(counts) or "no craft"


def ending_in_words(outcome: str, winner: str | None, reason: Reason) -> str:
    if outcome == "ended":
        cause = "The last turn has been played" if reason == "turn_limit" else "Play is halted"
        return f"{cause}, and neither side holds the field."
    fate = "withdrawn" if reason == "withdrawal" else "been put out of action"
    if outcome == "drawn":
        return f"The battle is drawn: the last ships of both sides have {fate}."
    return f"The {winner} side holds the field: the last of its enemies has {fate}."


@event_class()
class Throws(Roll):
    """Percentile throws, and how many of them hit."""

    hits: int

    @property
    def thrown(self) -> str:
        faces = " ".join(f"{face:02}" for face in self.faces)
        return f"needs {self.need}, throws {faces}: {counted(self.hits, 'hit')}"


@event_class("fleet")
class FleetPicked(Roll):
    side: str
    ships: tuple[str, ...]

    def __str__(self) -> str:
        return f"The {self.side} side rolls {self.faces[0]} for its fleet: {listed(self.ships)}."


@event_class("reserve")
class ReserveRolled(Roll):
    side: str
    arrives: bool

    def __str__(self) -> str:
        news = "it ARRIVES" if self.arrives else "not yet"
        return f"The {self.side} reserve needs {self.need}, rolls {self.faces[0]:02}: {news}."


@event_class("arrive")
class Arrived(Event):
    ship: str
    side: str
    at: Point
    power: int
    full_power: int
    cids: int
    fighters: int
    bombers: int

    def __str__(self) -> str:
        craft = f", carrying {craft_in_words(self.fighters, self.bombers)}"
        carried = craft if self.fighters or self.bombers else ""
        return f"{self.ship} ({self.side}) is at {place(self.at)} with {self.power} PU{carried}."


@event_class("allocate")
class Allocated(Event):
    """`speed` is what the ship gets. With damaged engines that is less than `speed_paid`."""

    ship: str
    speed: int
    offence: int
    defence: int
    speed_paid: int
    power: int

    def __str__(self) -> str:
        paid = Split(self.speed_paid, self.offence, self.defence)
        speed = f"{self.speed}" if self.speed == paid.speed else f"{self.speed} (paying for {paid.speed})"
        factors = f"speed {speed}, offence {self.offence}, defence {self.defence}"
        return f"{self.ship} sets {factors}: {paid.cost} of {self.power} PU."


@event_class("withdraw")
class Withdrawing(Event):
    ship: str
    withdrawing: bool

    def __str__(self) -> str:
        return f"{self.ship} {'begins to withdraw' if self.withdrawing else 'turns back to the fight'}."


@event_class("move")
class Moved(Event):
    ship: str
    start: Point
    at: Point

    def __str__(self) -> str:
        return f"{self.ship} moves to {place(self.at)}."


@event_class("fire")
class Fired(Throws):
    """`ship` is the carrier, for missiles. `start` is where the shots came from."""

    ship: str
    target: str
    weapon: Weapon
    start: Point
    range: int
    damage: int

    def __str__(self) -> str:
        who = f"{self.ship}'s craft fire" if self.weapon == "missiles" else f"{self.ship} fires"
        damage = f", {self.damage} PU" if self.hits else ""
        return f"{who} {self.weapon} at {self.target}, range {self.range}; {self.thrown}{damage}."


@event_class("outmatched")
class Outmatched(Event):
    """Heavy lasers were ordered to fire, and had no superiority."""

    ship: str
    target: str
    offence: int
    defence: int

    def __str__(self) -> str:
        return f"{self.ship}'s offence {self.offence} does not beat {self.target}'s defence {self.defence}."


@event_class("special_damage")
class SpecialDamage(Roll):
    ship: str
    effect: Special

    def __str__(self) -> str:
        effect = {
            "offence": f"maximum offence falls by {FACTORS_LOST}",
            "defence": f"maximum defence falls by {FACTORS_LOST}",
            "none": "no effect",
            "speed": "one speed factor less for the same PU",
            "power": f"{EXTRA_DAMAGE} more PU",
        }[self.effect]
        return f"Special damage to {self.ship}, {self.faces[0]:02}: {effect}."


@event_class("sortie")
class CraftNews(Event):
    """Some of a carrier's craft set off, turn on a new target, turn for home, land, or are stranded."""

    ship: str
    action: Literal["launch", "redirect", "recall", "land", "stranded"]
    fighters: int
    bombers: int
    target: str | None

    def __str__(self) -> str:
        craft = craft_in_words(self.fighters, self.bombers)
        return {
            "launch": f"{self.ship} launches {craft} at {self.target}.",
            "redirect": f"{self.ship} turns {craft} on {self.target}.",
            "recall": f"{self.ship} recalls {craft}.",
            "land": f"{self.ship} takes {craft} aboard.",
            "stranded": f"{self.ship} is gone, which strands {craft}.",
        }[self.action]


@event_class("craft", quiet=True)
class CraftCounted(Event):
    """All that a carrier has left, and of those the squadrons in flight. It replaces the last count.

    Each squadron has `at`, `fighters`, `bombers` and `target`, which is null on the way home.
    """

    ship: str
    fighters: int
    bombers: int
    squadrons: tuple[dict[str, Any], ...]

    def __str__(self) -> str:
        craft = craft_in_words(self.fighters, self.bombers)
        return f"{self.ship} has {craft}, with {counted(len(self.squadrons), 'squadron')} in flight."


@event_class("dogfight")
class Dogfight(Throws):
    """One side's throws in the dogfight round `ship`."""

    ship: str
    by: Literal["defenders", "attackers"]
    downed: int

    def __str__(self) -> str:
        who = "defending" if self.by == "defenders" else "attacking"
        return f"Dogfight at {self.ship}: the {who} side {self.thrown}, {self.downed} down."


@event_class("attack")
class Attacked(Event):
    ship: str
    attackers: int
    waiting: int

    def __str__(self) -> str:
        waiting = f", with {self.waiting} more waiting" if self.waiting else ""
        return f"{self.ship} is attacked by {counted(self.attackers, 'craft', 'craft')}{waiting}."


@event_class("cids")
class CidsFired(Throws):
    ship: str

    def __str__(self) -> str:
        return f"{self.ship}'s CIDS {self.thrown}."


@event_class("damage")
class Damaged(Event):
    """The turn's damage in all, and what the ship has after it."""

    ship: str
    damage: int
    power: int
    cids: int
    max_offence: int
    max_defence: int
    speed_loss: int

    def __str__(self) -> str:
        cids = f" CIDS capacity {self.cids}." if self.cids and self.power else ""
        return f"{self.ship} loses {self.damage} PU and has {self.power}.{cids}"


@event_class("status")
class OutOfAction(Event):
    ship: str
    status: Status

    def __str__(self) -> str:
        news = {"hulk": "STRIKES, and is a hulk", "destroyed": "is DESTROYED", "withdrawn": "has WITHDRAWN"}
        return f"{self.ship} {news[self.status]}."


@event_class("end", quiet=True)
class Ended(Event):
    """The story leaves this out, because it closes with the same verdict."""

    outcome: str
    winner: str | None
    reason: Reason

    def __str__(self) -> str:
        return ending_in_words(self.outcome, self.winner, self.reason)
