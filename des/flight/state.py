"""A flight in progress: the ships and links that every rule works on."""

from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

import simpy
from attrs import Factory, define, field

from des.core.clock import Clock, Slot
from des.core.dice import Dice
from des.core.events import Event, Refused
from des.core.log import Log, Place
from des.core.orders import Refusal
from des.core.state import BaseState
from des.core.words import fold_name
from des.flight.geometry.hexes import FACINGS, Hex, axial, turned
from des.flight.geometry.terrain import Disc, TerrainMap
from des.flight.geometry.turn_modes import FREE_TO_TURN
from des.flight.geometry.warp import WARP_10, WHOLE, Share, pseudo
from des.flight.scenario import Flight
from des.flight.tables import (
    Arrive,
    Order,
    Rules,
    Ship,
    Terrain,
    action_of,
    chasers_of,
    handed_over,
    is_immobile,
    rated_maximum,
    starting_speed,
)


@define
class ThisTurn:
    """What a ship has done since the turn began."""

    turn: int
    # Its own hexes, not those that it was carried.
    hexes: int = 0
    # +1 if it raised its |speed| as the turn started, -1 if it lowered it.
    speed_change: int = 0
    # W6 can hold its speed for the turn.
    speed_is_held: bool = False
    # W7: it has gone into warp while strained, and has yet to roll for that.
    owes_reentry_roll: bool = False
    # The side to which it last steered, or 0, and the tick at which it did.
    steered: int = 0
    steered_at: int = -1
    steers: int = 0
    pace: tuple[int, ...] | None = None
    # A link ended its pace, so it may only move what was left of its speed.
    pace_was_cut: bool = False
    # The ships, by index, with which it has rolled for strain, and the step of the sequence in which it did.
    strains: tuple[tuple[int, int], ...] = ()
    fired: tuple[str, ...] = ()
    displaced: bool = False


class OpenLeg(NamedTuple):
    """A straight run that has its place in the log, and is written there once its length is known."""

    place: Place
    start: Hex
    # Its heading, its speed, and the ships that it carries.
    course: tuple[int, int | None, tuple[str, ...]]
    jump: bool
    last_tick: int
    hexes: int


@define(eq=False)
class ShipState:
    """A ship as of the tick `moved_through`. One that is asleep lags behind until `catch_up` is called."""

    # Its table in the scenario, with the pilot that the latest `pilot_order` gave it.
    entry: Ship
    name: str
    # Its place in the file.
    index: int
    at: Hex
    facing: int
    speed: int
    allocated: int
    # Its rated maximum.
    top: int
    in_warp: bool
    # The first turn of its present spell in warp, or 0 while it is secured.
    in_warp_since: int
    rating: int | None
    strained: bool
    willing: bool
    # W3: how many hexsides it may turn in each turn in warp.
    warp_hexsides: int
    standing_order: int | None = None
    # The speed that it makes for when it has no standing order.
    pilot_goal: int | None = None
    hexes_since_turn: int = FREE_TO_TURN
    has_just_slipped: bool = False
    has_snap_turned: bool = False
    recovers_at: int | None = None
    tumbling: bool = False
    destroyed: bool = False
    shields_lost: int = 0
    damage_due: int = 0
    resist: int = 0
    pilot_order: Order | None = None
    # The slots at which it read the orders that are waiting.
    waiting: tuple[Slot, ...] = ()
    this_turn: ThisTurn = Factory(lambda: ThisTurn(1))
    moved_through: int = 0
    # Every ship that it is linked to, directly or not, and itself, in file order. Empty when it is alone.
    group: tuple["ShipState", ...] = field(default=(), repr=False)
    # The ships that move when it does: its group, or else itself.
    members: tuple["ShipState", ...] = field(init=False, repr=False)
    # The part of its speed that moves its group: its share of the move cost, or 0 if the group is anchored.
    share: Share = WHOLE
    # Only the reports read these three.
    breakdowns: int = 0
    moved: int = 0
    leg: OpenLeg | None = None

    def __attrs_post_init__(self) -> None:
        self.members = (self,)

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
    def hexsides_left(self) -> int:
        """W3: how many more it may turn in this turn, if it is in warp."""
        return max(self.warp_hexsides - self.this_turn.steers, 0)

    @property
    def anchored(self) -> bool:
        """W5e: it is in a group with an immobile member."""
        return not self.share.numerator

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
    def goal(self) -> int | None:
        """The speed that it is making for, if any. W5e: an anchored group holds its members out of warp."""
        goal = self.pilot_goal if self.standing_order is None else self.standing_order
        if goal is None or self.destroyed or is_immobile(self.entry):
            return None
        most = self.top if self.share.numerator else self.allocated
        return goal if goal < most else most

    def shields(self, rules: Rules) -> int:
        """W2: the shields that are up."""
        raised = self.entry.shield
        if self.in_warp and not self.ultrawarp:
            raised = min(raised, rules.minimum_shields)
        return max(raised - self.shields_lost, 0)

    def halt(self) -> None:
        """Secure it at speed 0, with no standing order and no pace."""
        self.speed, self.in_warp, self.in_warp_since = 0, False, 0
        self.standing_order = self.pilot_goal = None
        self.this_turn.speed_change = 0
        self.this_turn.pace, self.this_turn.pace_was_cut = None, False


def is_cloaked(ship: Ship, speed: int) -> bool:
    """W8: transwarp beyond warp 10."""
    return speed > WARP_10 and ship.drive == "transwarp"


def fewest_turns_at_warp(speed: int, allocated: int) -> int:
    """W6: those that a ship must have spent in warp to reach its speed."""
    return -(-speed // max(allocated, 1)) - 1


def launch(ship: Ship, index: int, warp_hexsides: int = 1) -> ShipState:
    """The ship as play begins."""
    speed, allocated = starting_speed(ship), ship.allocated_speed
    turns_at_warp = (
        fewest_turns_at_warp(speed, allocated) if ship.turns_at_warp is None else ship.turns_at_warp
    )
    return ShipState(
        entry=ship,
        name=ship.name,
        index=index,
        at=axial(ship.at),
        facing=FACINGS.index(ship.facing),
        speed=speed,
        allocated=allocated,
        top=rated_maximum(ship, allocated),
        in_warp=speed > allocated,
        in_warp_since=1 - turns_at_warp if speed > allocated else 0,
        rating=ship.breakdown,
        strained=ship.strained,
        willing=ship.willing and not ship.resist,
        warp_hexsides=warp_hexsides,
        resist=ship.resist,
    )


@define(eq=False)
class LinkState:
    """A tractor link. With a `hub` it is instead a pair that the hub holds: a link for rolls only."""

    holder: ShipState
    held: ShipState
    power: int = 0
    # The turn in which it was made; 0 if it stood as play began.
    turn: int = 0
    # The rule id of the line of W5 under which it was made.
    case: str = "W5a"
    hub: ShipState | None = None


@define(eq=False)
class Journey:
    """One [arrive] table in play."""

    arrive: Arrive
    ship: ShipState
    # The ship that it is to reach, or the hex.
    place: ShipState | Hex
    # The tick in which the ship flew into its place: with `passing` the latest, and otherwise the first.
    entered_at: int | None = None

    @property
    def ships(self) -> list[ShipState]:
        return [each for each in (self.ship, self.place) if isinstance(each, ShipState)]

    @property
    def centre(self) -> Hex:
        return self.place.at if isinstance(self.place, ShipState) else self.place

    @property
    def place_can_move(self) -> bool:
        return isinstance(self.place, ShipState) and not is_immobile(self.place.entry)

    @property
    def is_watched(self) -> bool:
        """Whether flying through the place matters: to arrive by `passing`, or to tell of an overshoot."""
        if self.arrive.passing:
            return True
        return not (self.entered_at or self.arrive.stopped or self.arrive.border or self.place_can_move)

    def disc(self) -> TerrainMap:
        """The hexes that count as its place, as if they were terrain."""
        return TerrainMap([Disc(self.centre, self.arrive.within, solid=False, damage=1)])


def terrain_map(terrain: Iterable[Terrain]) -> TerrainMap:
    return TerrainMap(
        Disc(axial(disc.at), disc.radius, disc.effect == "solid", disc.damage) for disc in terrain
    )


class State(BaseState):
    def __init__(self, flight: Flight, ships: list[ShipState], clock: Clock, dice: Dice, log: Log) -> None:
        super().__init__(clock, dice, log)
        self.flight, self.rules, self.terrain = flight, flight.rules, terrain_map(flight.terrain)
        self.ships = ships
        self.by_name = {fold_name(ship.name): ship for ship in ships}
        self.chasers = [self.ship(name) for name in chasers_of(flight.catch)] if flight.catch else []
        # The tick in which every ship last caught up, and whether that was before its movement was over.
        self.all_caught_up: tuple[int, bool] | None = None
        # The links, by holder and held.
        self.links: dict[tuple[ShipState, ShipState], LinkState] = {}
        # The links and the hubs' pairs, each with its number in the order made.
        self.link_order: dict[LinkState, int] = {}
        self.links_made = 0
        self.outcome: str | None = None
        # The chaser that has caught, by its index, and the tick at which it did.
        self.caught: tuple[int, int] | None = None
        self.journeys = [
            Journey(each, self.ship(each.ship), self.ship(each.to) if each.to else axial(each.at or (0, 0)))
            for each in flight.arrivals
        ]
        # The journey that has ended play, by its index.
        self.arrival: int | None = None
        # Whether every ship wakes for every move, so that each one's place is known midway through movement.
        self.all_awake = any(each.arrive.passing and each.place_can_move for each in self.journeys)
        # Told of each event as it is recorded.
        self.listener: Callable[[Event], None] = lambda event: None
        self._beams: dict[ShipState, simpy.Resource] = {}

    @property
    def has_format_1_pilots(self) -> bool:
        """A saved game of format 1 holds no pilot's orders, so its past is flown as pilots then flew."""
        played = None if self.flight.play else self.flight.played
        return played is not None and self.clock.slot[0] <= played.tick(self.clock.per_turn)

    def ship(self, name: str) -> ShipState:
        return self.by_name[fold_name(name)]

    def target(self, order: Order) -> ShipState:
        """The ship that an order is aimed at, or with none, the ship that it is given to."""
        return self.ship(order.tractor or order.release or order.fire or order.ship)

    def hand_over(self, ship: ShipState, order: Order) -> None:
        ship.pilot_order, ship.entry = order, handed_over(self.flight.ships[ship.index], order)

    def watched_journeys(self, ships: Container[ShipState]) -> list[Journey]:
        return [each for each in self.journeys if each.ship in ships and each.is_watched]

    def beams(self, ship: ShipState) -> simpy.Resource:
        """The tractors of a ship that has any. SimPy has no resource of capacity 0."""
        if ship not in self._beams:
            self._beams[ship] = simpy.Resource(self.clock.env, ship.entry.tractors)
        return self._beams[ship]

    def has_ready_beam(self, ship: ShipState) -> bool:
        """The resource alone says so: a beam is held until both its link and its turn have ended."""
        return ship.entry.tractors > 0 and self.beams(ship).count < ship.entry.tractors

    def free_beams(self, ship: ShipState) -> int:
        """How many of its beams no link holds, even if they have been tried in this turn."""
        return ship.entry.tractors - sum(holder is ship for holder, _ in self.links)

    def spent_beams(self) -> list[tuple[ShipState, int]]:
        """For each ship with any, how many beams hold no link and are not yet ready again."""
        ready = ((ship, beams.capacity - beams.count) for ship, beams in self._beams.items() if beams.count)
        return [(ship, spent) for ship, count in ready if (spent := self.free_beams(ship) - int(count))]

    def record(self, event: Event) -> None:
        super().record(event)
        self.listener(event)

    def refuse(self, order: Order, refusal: Refusal) -> None:
        self.record(
            Refused(self.now, refusal.rule, self.ship(order.ship).name, action_of(order), refusal.why)
        )
