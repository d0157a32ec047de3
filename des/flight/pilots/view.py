"""What a user's pilot sees: the same facts as a built-in one, as values that cannot be changed."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Literal

from attrs import frozen

from des.core.clock import Moment
from des.flight.geometry.hexes import FACINGS, Place, axial, distance, place_of
from des.flight.rules.coasting import catch_up
from des.flight.state import ShipState, State
from des.flight.tables import Arrive, Catch, Order, Rules, Ship, Terrain

ViewStep = Literal["speed", "move", "act"]


@frozen(kw_only=True)
class ShipView:
    """A ship as it is now. `entry` is its table in the scenario."""

    name: str
    entry: Ship
    at: Place
    facing: str
    speed: int
    # The speed that it is making for, if any.
    goal: int | None
    allocated_speed: int
    max_speed: int
    in_warp: bool
    pace: tuple[int, ...] | None
    hexes_this_turn: int
    has_steered: bool
    # How many more hexsides it may turn in this turn, if it is in warp.
    hexsides_left: int
    has_moved: bool
    breakdown: int | None
    resist: int
    recovering: bool
    tumbling: bool
    cloaked: bool
    destroyed: bool

    def range_to(self, other: "ShipView | tuple[int, int]") -> int:
        return distance(axial(self.at), axial(other.at if isinstance(other, ShipView) else other))


@frozen(kw_only=True)
class View:
    """`now` is the impulse that an order given now is for. At a turn's start that is impulse 1."""

    step: ViewStep
    now: Moment
    ship: ShipView
    ships: Mapping[str, ShipView]
    links: tuple[tuple[str, str], ...]
    terrain: tuple[Terrain, ...]
    rules: Rules
    catch: Catch | None
    # Of several arrivals this is the first that is the ship's own, or else the first of all.
    arrive: Arrive | None
    arrivals: tuple[Arrive, ...]


UsersPilot = Callable[[View], Iterable[Order] | Order | None]


def view_of(state: State, ship: ShipState, step: ViewStep) -> View:
    tick, flight = state.clock.slot[0], state.flight
    for each in state.ships:
        catch_up(state, each)
    ships = {each.name: _ship_view(each, tick) for each in state.ships}
    return View(
        step=step,
        now=Moment.of_tick(tick, state.clock.per_turn),
        ship=ships[ship.name],
        ships=MappingProxyType(ships),
        links=tuple((holder.name, held.name) for holder, held in state.links),
        terrain=tuple(flight.terrain),
        rules=flight.rules,
        catch=flight.catch,
        arrive=next(iter(flight.arrivals_of(ship.name) or flight.arrivals), None),
        arrivals=tuple(flight.arrivals),
    )


def _ship_view(ship: ShipState, tick: int) -> ShipView:
    alike = (
        "name",
        "entry",
        "speed",
        "goal",
        "in_warp",
        "hexsides_left",
        "resist",
        "recovering",
        "tumbling",
        "cloaked",
        "destroyed",
    )
    return ShipView(
        **{name: getattr(ship, name) for name in alike},
        at=place_of(ship.at),
        facing=FACINGS[ship.facing],
        allocated_speed=ship.allocated,
        max_speed=ship.top,
        pace=ship.this_turn.pace,
        hexes_this_turn=ship.this_turn.hexes,
        has_steered=bool(ship.this_turn.steered),
        has_moved=ship.moved_through == tick,
        breakdown=ship.rating,
    )
