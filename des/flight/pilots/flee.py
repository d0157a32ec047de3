"""The `flee` pilot: full acceleration straight ahead."""

from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.options import safe_top
from des.flight.pilots.planning.plan import Plan


def flee(view: Observation) -> Plan:
    top = view.ship.top if view.is_format_1 else safe_top(view.ship, view.flight.rules)
    return Plan(((view.pose.free_turn, top),))
