"""All that a pilot can see and use as it plans."""

from typing import NamedTuple

from des.flight.game import Game
from des.flight.hexes import Hex
from des.flight.pilots.forecast import Quarry, forecast
from des.flight.pilots.gear import Gear
from des.flight.pilots.pose import Pose
from des.flight.ship import ShipState


class Seat(NamedTuple):
    game: Game
    ship: ShipState
    target: ShipState
    pose: Pose
    gear: Gear
    # Before this tick it does not look for a course.
    searches_from: int

    def forecast(self, target: ShipState | Hex) -> Quarry:
        return forecast(self.game, self.ship, target, speeds_are_set=self.pose.speed_is_set)

    def is_the_catch(self, chaser: ShipState, target: ShipState) -> bool:
        catch = self.game.flight.catch
        return catch is not None and (self.game.ship(catch.chaser), self.game.ship(catch.target)) == (
            chaser,
            target,
        )
