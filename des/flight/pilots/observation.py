"""All that a pilot sees as it plans. There are no dice in it, and none of the orders still to come."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from des.core.words import fold_name
from des.flight.geometry.hexes import Hex
from des.flight.pilots.planning.forecast import Forecast, forecast
from des.flight.pilots.planning.options import Options, options_of
from des.flight.pilots.planning.pose import Pose, pose_of
from des.flight.rules.coasting import catch_up
from des.flight.scenario import Flight
from des.flight.state import LinkState, ShipState, State


class Observation(NamedTuple):
    flight: Flight
    ship: ShipState
    # The ship that it steers by, or with none, its own.
    target: ShipState
    ships: Mapping[str, ShipState]
    links: Mapping[tuple[ShipState, ShipState], LinkState]
    has_free_beam: bool
    pose: Pose
    options: Options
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
        return catch is not None and self.named(catch.chaser) is chaser and self.named(catch.target) is target


def observe(
    state: State, ship: ShipState, target: ShipState, duties_taken: Collection[str], *, speed_is_set: bool
) -> Observation:
    arrive, now = state.flight.arrive, state.clock.tick
    for name in (target.name, arrive.ship, arrive.to or arrive.ship) if arrive else (target.name,):
        catch_up(state, state.ship(name))
    pose = pose_of(ship, now, speed_is_set=speed_is_set, may_steer="helm" not in duties_taken)
    options = options_of(ship, now, state.rules, state.terrain.solids, may_pace="pace" not in duties_taken)
    has_free_beam = state.free_beams(ship) > 0
    return Observation(state.flight, ship, target, state.by_name, state.links, has_free_beam, pose, options)
