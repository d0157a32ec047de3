"""Where a pilot expects another ship to go: straight on, toward the speed that it is making for."""

from typing import NamedTuple

from des.flight.geometry.hexes import Hex, ahead, bearing, length, turned
from des.flight.geometry.trajectory import STILL, Stretch, Trajectory
from des.flight.geometry.warp import turn_of
from des.flight.rules.coasting import drifts_of
from des.flight.rules.speed import engines_of
from des.flight.state import ShipState
from des.flight.tables import Rules


class Forecast(NamedTuple):
    at: Hex
    heading: int
    run: Trajectory
    # The forecast is only good for about a turn.
    rough: bool = False

    def position(self, tick: int) -> Hex:
        return ahead(self.at, self.heading, self.run.at(tick))


def forecast(
    ship: ShipState, target: ShipState | Hex, now: int, rules: Rules, *, speeds_are_set: bool
) -> Forecast:
    """The target as this ship must allow for it. What carries the ship along counts as the target's drift."""
    carriers = [member for member in ship.group if member is not ship and (member.speed or member.goal)]
    if isinstance(target, ShipState) and not target.group and not carriers:
        return own_course(target, now, rules, speeds_are_set)
    drifts = drifts_of(carriers, -1)
    movers = list(carriers)
    if isinstance(target, ShipState):
        movers += target.members
        drifts += drifts_of(target.members)
        target = target.at
    net = sum(q * speed for q, _, speed in drifts), sum(r * speed for _, r, speed in drifts)
    rough = len(drifts) > 1 or any(mover.goal not in (None, mover.speed) for mover in movers)
    return Forecast(
        target, bearing(net), Trajectory(now, (Stretch(1, length(net)),)) if drifts else STILL, rough
    )


def own_course(ship: ShipState, now: int, rules: Rules, speed_is_set: bool) -> Forecast:
    """Where the ship's own engines will take it, if nothing carries it."""
    turn, speed = turn_of(now + 1), ship.speed
    goal = speed if ship.goal is None or ship.recovering else ship.goal
    way = -1 if speed < 0 or (speed == 0 and goal < 0) else 1
    engines = engines_of(ship.entry, ship.allocated, rules)
    present = (Stretch(turn, abs(speed)),) if speed_is_set else ()
    # A ship that is going over into reverse is followed only as far as its stop.
    later = engines.speeds_toward(max(way * goal, 0), turn + speed_is_set, abs(speed))
    paces = ((turn, ship.this_turn.pace),) if ship.this_turn.pace else ()
    heading = ship.facing if way > 0 else turned(ship.facing, 3)
    return Forecast(ship.at, heading, Trajectory(now, present + later, paces=paces), rough=way * goal < 0)
