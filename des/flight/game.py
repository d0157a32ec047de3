"""A game in progress: the state that every rule works on."""

from attrs import Factory, define
from simpy.resources.resource import Request

from des.core.clock import Clock, Moment
from des.core.dice import Dice
from des.core.events import Log, Refused
from des.core.words import fold_name
from des.flight.legs import Legs
from des.flight.scenario import Flight, Order, Rules, actions_of
from des.flight.ship import ShipState, launch
from des.flight.terrain import Chart, chart_of
from des.flight.turning import Refusal
from des.flight.warp import IMPULSES

WRECKED = Refusal("R-wreck", "it has been destroyed")
RECOVERING = Refusal("W7", "it is recovering from a breakdown")


@define(eq=False)
class Hold:
    """A tractor link. With a `hub` it is instead a pair that the hub holds: a link for rolls only."""

    holder: ShipState
    held: ShipState
    # The rule id of the line of W5 under which it was made.
    case: str
    power: int = 0
    # The turn in which it was made; 0 if it stood as play began.
    turn: int = 0
    beam: Request | None = None
    hub: ShipState | None = None


@define(eq=False)
class Game:
    flight: Flight
    rules: Rules
    dice: Dice
    log: Log
    clock: Clock
    ships: list[ShipState]
    by_name: dict[str, ShipState]
    chart: Chart
    legs: Legs
    # Links and pairs, in the order made.
    holds: list[Hold] = Factory(list)
    # The links alone, by holder and held. A hub's pairs can outnumber them a hundred to one.
    links_by_ends: dict[tuple[ShipState, ShipState], Hold] = Factory(dict)
    # The pairs of ships that turning has strained in this turn.
    strained_by_turning: set[frozenset[ShipState]] = Factory(set)

    @property
    def now(self) -> Moment:
        return self.clock.now

    @property
    def links(self) -> list[Hold]:
        return list(self.links_by_ends.values())

    def ship(self, name: str) -> ShipState:
        return self.by_name[fold_name(name)]

    def target(self, order: Order) -> ShipState:
        """The ship that an order to tractor, release or fire is aimed at."""
        name = order.tractor or order.release or order.fire
        assert name
        return self.ship(name)

    def link(self, holder: ShipState, held: ShipState) -> Hold | None:
        return self.links_by_ends.get((holder, held))

    def refuse(self, order: Order, refusal: Refusal) -> None:
        ship = self.ship(order.ship)
        self.log.refuse(Refused(self.now, refusal.rule, ship.name, actions_of(order)[0], refusal.why))


def set_up(flight: Flight, dice: Dice, log: Log) -> Game:
    clock = Clock(IMPULSES)
    ships = [launch(ship, clock) for ship in flight.ships]
    by_name = {fold_name(ship.name): ship for ship in ships}
    return Game(
        flight, flight.rules, dice, log, clock, ships, by_name, chart_of(flight.terrain), Legs(log, clock)
    )


def helpless(ship: ShipState) -> Refusal | None:
    """Why a ship cannot manoeuvre, fire or tractor."""
    if ship.destroyed:
        return WRECKED
    return RECOVERING if ship.recovering else None


def gone(target: ShipState) -> Refusal | None:
    """No order can be aimed at a wreck."""
    return Refusal(WRECKED.rule, f"{target.name} has been destroyed") if target.destroyed else None
