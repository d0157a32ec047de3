"""All that a pilot sees as it plans. There are no dice in it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from des.core.words import fold_name
from des.flight.geometry.hexes import Hex
from des.flight.geometry.warp import IMPULSES
from des.flight.orders import duties_taken, has_orders_after
from des.flight.pilots.planning.forecast import Forecast, forecast
from des.flight.pilots.planning.options import Options, options_of
from des.flight.pilots.planning.pose import Pose, pose_of
from des.flight.rules.coasting import catch_up
from des.flight.scenario import Flight
from des.flight.state import LinkState, ShipState, State
from des.flight.tables import chasers_of


class Observation(NamedTuple):
    flight: Flight
    ship: ShipState
    # The ship that it steers by, or with none, its own.
    target: ShipState
    ships: Mapping[str, ShipState]
    links: Mapping[tuple[ShipState, ShipState], LinkState]
    chasers: Sequence[ShipState]
    # Whether the catch has been made, in a game that goes on after it.
    is_caught: bool
    has_free_beam: bool
    # Whether it or its target has any order still to be read. It is not told what or when.
    has_orders_to_come: bool
    pose: Pose
    options: Options
    # Whether it must fly as pilots did in format 1, whose saved games hold no pilot's orders.
    is_format_1: bool
    # Before this tick it does not look for a course.
    searches_from: int = 0

    def named(self, name: str) -> ShipState:
        return self.ships[fold_name(name)]

    def forecast(self, target: ShipState | Hex) -> Forecast:
        return forecast(
            self.ship, target, self.pose.tick, self.flight.rules, speeds_are_set=self.pose.speed_is_set
        )

    def is_the_catch(self, chaser: ShipState, target: ShipState) -> bool:
        catch = self.flight.catch
        return catch is not None and chaser in self.chasers and self.named(catch.target) is target


def observe(state: State, ship: ShipState, target: ShipState, *, speed_is_set: bool) -> Observation:
    arrive, now = state.flight.arrive, state.clock.tick
    for name in (target.name, arrive.ship, arrive.to or arrive.ship) if arrive else (target.name,):
        catch_up(state, state.ship(name))
    chasers = [state.ship(name) for name in chasers_of(state.flight.catch)] if state.flight.catch else []
    for chaser in chasers:
        catch_up(state, chaser)
    taken = duties_taken(state.orders, ship, state.now, state.clock.turn * IMPULSES)
    pose = pose_of(ship, now, speed_is_set=speed_is_set, may_steer="helm" not in taken)
    options = options_of(ship, now, state.rules, state.terrain.solids, may_pace="pace" not in taken)
    to_come = any(
        has_orders_after(state.orders, each, state.clock.slot, state.now) for each in (ship, target)
    )
    has_free_beam = state.free_beams(ship) > 0
    return Observation(
        state.flight,
        ship,
        target,
        state.by_name,
        state.links,
        chasers,
        bool(state.caught),
        has_free_beam,
        to_come,
        pose,
        options,
        state.has_format_1_pilots,
    )
