"""The most hexes that a ship with no link could have moved by any tick, whatever its orders and dice.

1. Its speed in a turn is at most what full acceleration would give. Damage and breakdowns only lower it.
2. It moves that speed by the impulse chart, or in warp by a pace. Damage can put it in warp at any speed up
   to its `max_warp`, from turn 2.
3. Its speed changes within a turn only by a stop or a breakdown. If it then tumbles out of warp, it drifts
   at no more than its allocated speed.
4. After that its next turn is at no more than its allocated speed either. So a drift is repaid in that turn,
   provided that it counts as able to reach twice the speed of the drift.
5. A displacer adds its hexes once a turn.
"""

from des.flight.geometry.trajectory import Pacing, Trajectory
from des.flight.geometry.warp import IMPULSES, pace_limit, speed_of, turn_of
from des.flight.rules.activities import DISPLACEMENT
from des.flight.rules.pace import pace_share
from des.flight.rules.speed import engines_of
from des.flight.tables import Rules, Ship, is_immobile, rated_maximum, starting_speed


def most_hexes(ship: Ship, rules: Rules) -> Trajectory:
    allocated = ship.allocated_speed
    warp_limit = 0 if is_immobile(ship) or ship.max_warp is None else speed_of(ship.max_warp)
    drift = min(allocated, max(warp_limit - 1, 0)) if rules.tumble_on and ship.drive != "ultrawarp" else 0
    top = 0 if is_immobile(ship) else rated_maximum(ship, allocated)
    # Without a pace, a drift never takes a ship past what its speed would have by the end of the turn.
    top = max(top, 2 * drift) if ship.drive == "transwarp" else top
    speeds = engines_of(ship, allocated, rules).speeds_toward(top, 1, abs(starting_speed(ship)))
    pacing = None if ship.drive == "warp" else Pacing(True, pace_share(ship, rules), allocated, 1)
    most = _MostHexes(0, speeds, pacing=pacing, displacement=DISPLACEMENT if ship.displacer else 0)
    most.allocated, most.warp_limit, most.drift = allocated, warp_limit, drift
    most.on_chart = Trajectory(0, speeds, displacement=most.displacement)
    return most


class _MostHexes(Trajectory):
    """Full acceleration by the chart, plus the most that a pace and a tumble could add to that."""

    on_chart: Trajectory
    allocated: int
    warp_limit: int
    drift: int

    def at(self, tick: int) -> int:
        turn, impulse = turn_of(tick), (tick - 1) % IMPULSES + 1
        if tick == 0 or self.is_linear(turn):
            return self.on_chart.at(tick)
        most = self._in_warp(turn, impulse)
        if turn > 1 and (gained := self._in_warp(turn - 1, IMPULSES) - self.speed(turn - 1)) > 0:
            most = max(most, gained + _drifted(self.drift, impulse))
        return self.on_chart.at(tick) + max(most - impulse * self.speed(turn) // IMPULSES, 0)

    def _in_warp(self, turn: int, impulse: int) -> int:
        """The most by an impulse of a turn that it starts in warp: as fast as it may, and then drifting."""
        speed = min(self.speed(turn), self.warp_limit)
        if turn == 1 and speed <= self.allocated:
            return 0
        limit = pace_limit(speed, self.pacing.share) if self.pacing else 0
        drift = min(self.drift, max(speed - 1, 0))
        return max(
            max(stop * speed // IMPULSES, min(stop * limit, speed)) + _drifted(drift, impulse - stop)
            for stop in range(1, impulse + 1)
        )

    def overrun(self, turn: int) -> int:
        if self.pacing:
            return self.drift + 1
        # A drift can fall a hex ahead on the chart, unless the ship moves as far in every impulse anyway.
        return int(self.speed(turn) < _drifted(self.drift, 1) * IMPULSES)

    def is_linear(self, turn: int) -> bool:
        return not self.overrun(turn)

    def settled(self) -> int:
        return super().settled() + 1


def _drifted(speed: int, impulses: int) -> int:
    """The most hexes that the chart gives this speed in any run of so many impulses."""
    return -(-speed * impulses // IMPULSES)
