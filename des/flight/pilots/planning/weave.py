"""How a secured ship, which may turn many times in a turn, keeps clear of chasers that fly straight on."""

from collections.abc import Iterator, Sequence
from functools import cache

from des.flight.geometry.duel import ESCAPE, Duel, Turn, moves_of
from des.flight.geometry.hexes import Hex, ahead, distance, turned
from des.flight.geometry.turn_modes import turn_mode
from des.flight.rules.turning import Helm, helm_of, steer_refusal
from des.flight.state import ShipState


def weave(ship: ShipState, duels: Sequence[Duel], planned: Turn | None, first_side: int) -> Turn | None:
    """The turn for this impulse that leaves it free the longest. Of several as good, the planned one."""
    threats = [(duel.chaser.path(), duel.within) for duel in duels if duel.is_in_reach]
    if not threats:
        return planned
    mover, haven = duels[0].target, duels[0].haven
    hexes = moves_of(mover.flown)
    mode = turn_mode(ship.entry.turn_mode, ship.rate)

    def sides(time: int, helm: Helm) -> Sequence[int]:
        return (0,) if steer_refusal(helm, hexes[time], 0) else (0, first_side, -first_side)

    @cache
    def caught_at(time: int, at: Hex, heading: int, helm: Helm, side: int) -> int:
        """If it turns to this side now, or with 0 does not, and then steers as well as it can."""
        heading = turned(heading, side)
        at = ahead(at, heading, hexes[time])
        if any(distance(at, path[time]) <= within for path, within in threats):
            return time
        if time + 1 == len(hexes) or (haven and haven.holds(at)):
            return ESCAPE
        since_turn = min((0 if side else helm.hexes_since_turn) + hexes[time], mode)
        helm = helm._replace(hexes_since_turn=since_turn, has_steered=helm.has_steered or bool(side))
        return latest(caught_at(time + 1, at, heading, helm, each) for each in sides(time + 1, helm))

    def latest(times: Iterator[int]) -> int:
        """Like `max`, but it looks no farther than the first escape."""
        best = 0
        for time in times:
            if (best := max(best, time)) == ESCAPE:
                break
        return best

    helm = helm_of(ship)
    options = sorted(sides(0, helm), key=lambda side: side != (planned.side if planned else 0))
    side = max(options, key=lambda side: caught_at(0, mover.at, mover.heading, helm, side))
    return Turn(side, 0) if side else None
