"""A ship in play: what can change about it, and what follows directly from that."""

from fractions import Fraction

import simpy
from attrs import Factory, define, field

from des.core.clock import Actor, Clock
from des.flight.hexes import FACINGS, Hex, axial, turned
from des.flight.scenario import Rules, Ship, is_immobile, rated_maximum, starting_speed
from des.flight.turning import FREE_TO_TURN, Helm
from des.flight.warp import WARP_10


@define
class ThisTurn:
    """What a ship has done since the turn began."""

    # Its own hexes, not those that it was carried.
    hexes: int = 0
    # +1 if it raised its |speed| in step 2, -1 if it lowered it.
    speed_change: int = 0
    # W6 can hold its speed for the turn.
    speed_is_held: bool = False
    # The side to which it last steered, or 0, and the tick at which it did.
    steered: int = 0
    steered_at: int = -1
    pace: tuple[int, ...] | None = None
    # A link ended its pace, so it may only move what was left of its speed.
    rationed: bool = False
    tractor_attempts: int = 0
    fired: tuple[str, ...] = ()
    displaced: bool = False


@define(eq=False)
class ShipState:
    entry: Ship
    name: str
    actor: Actor = field(repr=False)
    beams: simpy.Resource | None = field(repr=False)
    at: Hex
    facing: int
    speed: int
    allocated: int
    # Its rated maximum.
    top: int
    in_warp: bool
    # The first turn of its present spell in warp.
    in_warp_since: int
    rating: int | None
    strained: bool
    willing: bool
    standing_order: int | None = None
    pilot_goal: int | None = None
    hexes_since_turn: int = FREE_TO_TURN
    has_just_slipped: bool = False
    has_snap_turned: bool = False
    recovers_at: int | None = None
    tumbling: bool = False
    destroyed: bool = False
    breakdowns: int = 0
    moved: int = 0
    shields_lost: int = 0
    damage_due: int = 0
    resist: int = 0
    this_turn: ThisTurn = Factory(ThisTurn)
    # Every ship that it is linked to, directly or not, and itself, in file order. Empty when it is alone.
    group: tuple["ShipState", ...] = field(default=(), repr=False)
    # The part of its speed that moves its group: its share of the move cost, or 0 if the group is anchored.
    share: Fraction = Fraction(1)
    # Counts what no pilot could have foreseen about it, so that pilots know when to plan again.
    surprises: int = 0

    @property
    def heading(self) -> int | None:
        if not self.speed:
            return None
        return self.facing if self.speed > 0 else turned(self.facing, 3)

    @property
    def rate(self) -> int:
        """The speed at which it moves: its pseudo-speed if it is linked."""
        return pseudo(abs(self.speed), self.share) if self.group else abs(self.speed)

    @property
    def anchored(self) -> bool:
        """W5e: it is in a group with an immobile member."""
        return bool(self.group) and not self.share

    @property
    def recovering(self) -> bool:
        return self.recovers_at is not None

    @property
    def ultrawarp(self) -> bool:
        return self.entry.drive == "ultrawarp"

    @property
    def cloaked(self) -> bool:
        return is_cloaked(self.entry, self.speed)

    @property
    def helm(self) -> Helm:
        steered = bool(self.this_turn.steered)
        return Helm(self.in_warp, self.rate, self.entry.turn_mode, self.hexes_since_turn, steered)

    @property
    def goal(self) -> int | None:
        """The speed that it is making for, if any. W5e: an anchored group holds its members out of warp."""
        goal = self.pilot_goal if self.standing_order is None else self.standing_order
        if goal is None or self.destroyed or is_immobile(self.entry):
            return None
        return min(goal, self.allocated if self.anchored else self.top)

    def shields(self, rules: Rules) -> int:
        """W2: the shields that are up."""
        raised = self.entry.shield
        if self.in_warp and not self.ultrawarp:
            raised = min(raised, rules.minimum_shields)
        return max(raised - self.shields_lost, 0)

    def halt(self) -> None:
        """Secure it at speed 0, with no standing order and no pace."""
        self.speed, self.in_warp = 0, False
        self.standing_order = self.pilot_goal = None
        self.this_turn.speed_change = 0
        self.this_turn.pace, self.this_turn.rationed = None, False
        self.surprises += 1


def pseudo(speed: int, share: Fraction) -> int:
    """A speed as it moves a group: the ship's own, times its share of the group's move cost."""
    return speed * share.numerator // share.denominator


def is_cloaked(ship: Ship, speed: int) -> bool:
    """W8: transwarp beyond warp 10."""
    return speed > WARP_10 and ship.drive == "transwarp"


def launch(ship: Ship, clock: Clock) -> ShipState:
    """The ship as play begins, with its own SimPy process and its beams as a resource."""
    speed, allocated = starting_speed(ship), ship.allocated_speed
    fewest_turns = -(-speed // max(allocated, 1)) - 1
    return ShipState(
        entry=ship,
        name=ship.name,
        actor=Actor(clock),
        # SimPy has no resource of capacity 0.
        beams=simpy.Resource(clock.env, ship.tractors) if ship.tractors else None,
        at=axial(ship.at),
        facing=FACINGS.index(ship.facing),
        speed=speed,
        allocated=allocated,
        top=rated_maximum(ship, allocated),
        in_warp=speed > allocated,
        in_warp_since=1 - (fewest_turns if ship.turns_at_warp is None else ship.turns_at_warp),
        rating=ship.breakdown,
        strained=ship.strained,
        willing=ship.willing,
    )
