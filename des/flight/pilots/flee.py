"""The `flee` pilot: full acceleration straight ahead."""

from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.plan import Plan


def flee(view: Observation) -> Plan:
    return Plan(((view.pose.free_turn, view.ship.top),))
