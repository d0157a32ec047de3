"""A ship that is in tow of the one that it runs from. No turn can open the range, so it strains the link."""

from des.flight.geometry.hexes import LEFT, RIGHT, hexsides_between, turned
from des.flight.geometry.warp import end_of_turn, turn_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.cruise import cruise
from des.flight.pilots.planning.plan import Plan
from des.flight.rules.contact import is_strained_by_breaking_away


def struggle(view: Observation) -> Plan:
    """It speeds up, and turns against its holder whenever that would force the two to roll."""
    pose, options, holder, rules = view.pose, view.options, view.target, view.flight.rules
    run, heading = pose.run(options, options.fastest), pose.facing
    speed = run.speed(turn_of(pose.tick + 1))
    speeds_up = view.ship.this_turn.speed_change > 0 if pose.speed_is_set else speed > pose.speed
    is_fast = max(speed, abs(holder.speed)) >= rules.safe_speed
    may_strain = is_strained_by_breaking_away(view.links[holder, view.ship], rules)
    if may_strain and speeds_up and is_fast and not pose.has_steered:
        heading = turned(heading, RIGHT if hexsides_between(holder.facing, heading) > 0 else LEFT)
    plan = cruise(pose, options, heading, options.fastest)
    if may_strain and speed < options.fastest:
        return plan._replace(wake=min(plan.wake, end_of_turn(pose.tick + 1)))
    return plan
