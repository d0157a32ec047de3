"""All that a pilot sees as it plans. There are no dice in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from des.core.words import fold_name
from des.flight.geometry.hexes import LEFT, RIGHT, STEPS, Hex, components, offset
from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.turn_modes import turn_mode
from des.flight.geometry.warp import IMPULSES, hexes_between
from des.flight.orders import duties_ordered, known_orders_to_come
from des.flight.pilots.planning.forecast import Forecast, forecast
from des.flight.pilots.planning.options import Options, options_of
from des.flight.pilots.planning.pose import Pose, pose_of
from des.flight.rules.coasting import catch_all_up
from des.flight.scenario import Flight
from des.flight.state import Journey, LinkState, ShipState, State
from des.flight.tables import Order, side_of


class Observation(NamedTuple):
    flight: Flight
    ship: ShipState
    # The ship that it steers by, or with none, its own.
    target: ShipState
    ships: Mapping[str, ShipState]
    links: Mapping[tuple[ShipState, ShipState], LinkState]
    chasers: Sequence[ShipState]
    terrain: TerrainMap
    journeys: Sequence[Journey]
    # Whether the catch has been made, in a game that goes on after it.
    is_caught: bool
    has_free_beam: bool
    # Whether the ship's own orders leave it to steer in this turn.
    has_helm: bool
    # A ship's orders that are still to be read. Those of another side are secret, so it is given none.
    orders_to: Callable[[ShipState], Iterator[Order]]
    pose: Pose
    options: Options
    # Whether it must fly as pilots did in format 1, whose saved games hold no pilot's orders.
    is_format_1: bool
    # Before this tick it does not look for a course.
    searches_from: int = 0

    @property
    def has_orders_to_come(self) -> bool:
        """Whether it knows of any, for its own ship or its target."""
        return any(self.orders_to(self.ship)) or any(self.orders_to(self.target))

    @property
    def is_held(self) -> bool:
        return any(held is self.ship for _, held in self.links)

    def named(self, name: str) -> ShipState:
        return self.ships[fold_name(name)]

    def forecast(self, target: ShipState | Hex) -> Forecast:
        return forecast(
            self.ship, target, self.pose.tick, self.flight.rules, speeds_are_set=self.pose.speed_is_set
        )

    def is_the_catch(self, chaser: ShipState, target: ShipState) -> bool:
        catch = self.flight.catch
        return catch is not None and chaser in self.chasers and self.named(catch.target) is target


def _orders_known(state: State, ship: ShipState, other: ShipState) -> Iterator[Order]:
    if side_of(other.entry) == side_of(ship.entry) or state.has_format_1_pilots:
        yield from known_orders_to_come(state, other)


def _side_of(ship: ShipState, target: ShipState) -> int:
    """Where the target lies, or else faces. Ties go this way, so that a mirrored game is flown alike."""
    vectors = offset(ship.at, target.at), STEPS[target.facing]
    asides = (components(vector, ship.facing, RIGHT)[1] for vector in vectors)
    return RIGHT if next(filter(None, asides), 0) > 0 else LEFT


def observe(state: State, ship: ShipState, target: ShipState, *, speed_is_set: bool) -> Observation:
    now = state.clock.tick
    # A ship that is asleep lags behind, and a pilot may weigh the place of any.
    catch_all_up(state)
    taken = duties_ordered(state, ship, state.now)
    pose = pose_of(ship, now, speed_is_set=speed_is_set, may_steer="helm" not in taken)
    if not state.has_format_1_pilots:
        pose = pose._replace(first_side=_side_of(ship, target))
    if "helm" in taken and speed_is_set and not (ship.in_warp or state.has_format_1_pilots):
        # A secured ship could turn again, so it is taken to be short of its turn mode until the turn ends.
        short = turn_mode(ship.entry.turn_mode, ship.rate) - hexes_between(
            ship.rate, now % IMPULSES, IMPULSES
        )
        pose = pose._replace(hexes_since_turn=min(pose.hexes_since_turn, short))
    options = options_of(ship, now, state.rules, state.terrain.solids, may_pace="pace" not in taken)
    has_free_beam = state.free_beams(ship) > 0
    return Observation(
        state.flight,
        ship,
        target,
        state.by_name,
        state.links,
        state.chasers,
        state.terrain,
        state.journeys,
        bool(state.caught),
        has_free_beam,
        "helm" not in taken,
        partial(_orders_known, state, ship),
        pose,
        options,
        state.has_format_1_pilots,
    )
