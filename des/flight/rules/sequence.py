"""The sequence of play, as SimPy priorities. Within one tick, the lower goes first.

The steps are far apart, so that `STEP + ship.index` orders ships within a step. A link's or an order's
number is added in the same way, and so is W10's order of movement.
"""

from des.core import limits
from des.flight.state import ShipState
from des.flight.tables import Rules

_SHIP_BITS = limits.SHIPS.bit_length()
_SPEED_BITS = limits.SPEED.bit_length()
_ORDER_BITS = 32
_DRIVES = {"ultrawarp": 0, "transwarp": 1, "warp": 2}
_ROOM = len(_DRIVES) << (2 * _SPEED_BITS + _SHIP_BITS)

(
    # Only in a turn's first tick, but for amendments and pilot orders, which come first in any.
    NEW_TURN,
    AMENDMENTS,
    PILOT_ORDERS,
    DECELERATION,
    SPEED_ORDERS,
    PILOT_SPEED,
    SPEED_CHANGE,
    REENTRY,
    SPEED_STRAIN,
    PACE_ORDERS,
    STARTING_STATUS,
    # Before every impulse.
    PILOT_COURSE,
    JUDGE_LOOKS_AHEAD,
    # The impulse itself.
    LATE_PACES,
    MOVEMENT,
    MOVED,
    TURNING_STRAIN,
    WAITING_ORDERS,
    ACTIVITIES,
    PILOT_CHOICE,
    PILOT_ACTIVITIES,
    RECOVERY,
    STATUS,
    GOALS,
) = range(_ROOM, 25 * _ROOM, _ROOM)


def move_priority(ship: ShipState, hexes: int, rules: Rules) -> int:
    """W10: better drives first, then the longer move, then the higher speed, then the order of the file."""
    rank = _DRIVES[ship.entry.drive] if rules.move_order == "drive" else 0
    rank = rank << _SPEED_BITS | limits.SPEED - hexes
    rank = rank << _SPEED_BITS | limits.SPEED - abs(ship.speed)
    return MOVEMENT + (rank << _SHIP_BITS | ship.index)


def waiting_priority(tick: int, number: int) -> int:
    """The order for the earliest impulse is tried first, and then the first in the file."""
    return WAITING_ORDERS + (tick << _ORDER_BITS | number)
