"""Running for a border, with as small a detour as will clear the terrain on the way."""

from itertools import product

from des.flight.geometry.hexes import FACINGS, LEFT, Hex, ahead, hexes_to_border, turned
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.cruise import cruise
from des.flight.pilots.planning.follow import course_to, follow
from des.flight.pilots.planning.plan import HORIZON, Plan, Step
from des.flight.pilots.planning.wedge import Approach

# Past so many sideslips, two turns are as quick.
_MOST_SLIPS = 7


def run_for_border(view: Observation, place: Hex, border: str) -> Plan:
    pose, options, heading = view.pose, view.options, FACINGS.index(border)
    to_go = hexes_to_border(pose.at, place, heading)
    if not view.is_format_1 and _clear_hexes(view, pose.at, heading) < to_go:
        if pose.facing == heading and (plan := _by_sideslips(view, to_go)):
            return plan
        # Any hex of the border will do, so it aims to come within a long range of one that is far beyond.
        beyond = view.forecast(ahead(pose.at, heading, 2 * to_go))
        if course := course_to(view, beyond, Approach(to_go)):
            return follow(view, beyond, course)
    return cruise(pose, options, heading, options.fastest)


def _clear_hexes(view: Observation, at: Hex, heading: int) -> int:
    solids = view.options.lookout.solids
    spans = solids.spans(at, heading) if solids.discs else ()
    return spans[0].first - 1 if spans else HORIZON * HORIZON


def _by_sideslips(view: Observation, to_go: int) -> Plan | None:
    """The first slip toward the nearest clear line, for a lone ship that stays secured and has the room."""
    ship, pose, options = view.ship, view.pose, view.options
    if ship.group or pose.has_steered or max(pose.speed, options.fastest) > min(ship.allocated, IMPULSES):
        return None
    tick = pose.run(options, options.fastest).first_past(int(ship.has_just_slipped), HORIZON)
    for slips, side in (
        product(range(1, _MOST_SLIPS + 1), (pose.first_side, -pose.first_side)) if tick else ()
    ):
        lines = (ahead(pose.at, turned(pose.facing, side), n) for n in range(slips + 1))
        *crossed, last = (_clear_hexes(view, ahead(at, pose.facing, -1), pose.facing) for at in lines)
        if tick and last > to_go and min(crossed) > 2 * slips:
            step = Step(tick, "slip", "left" if side == LEFT else "right")
            return Plan(((pose.free_turn, options.fastest),), (step,), tick)
    return None
