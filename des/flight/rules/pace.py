"""W10: transwarp and ultrawarp ships choose their hexes for each impulse."""

from collections.abc import Sequence

from des.core.orders import Refusal
from des.core.words import counted
from des.flight.events import Pace
from des.flight.geometry.warp import IMPULSES, WHOLE, Share, pace_limit
from des.flight.rules.breakdown import WRECKED
from des.flight.state import ShipState, State
from des.flight.tables import Order, Rules, Ship

_PACED_ALREADY = Refusal("W10", "it already has a pace from this impulse")


def pace_share(ship: Ship, rules: Rules) -> Share:
    """The share of its speed that a paced ship may move in one impulse."""
    return WHOLE if ship.drive == "ultrawarp" else Share(*rules.pace_share.as_integer_ratio())


def spread(hexes: int, impulses: int) -> list[int]:
    """Hexes shared as evenly as they can be among some impulses."""
    return [(n + 1) * hexes // impulses - n * hexes // impulses for n in range(impulses)]


def pace_refusal(ship: ShipState, order: Order, rules: Rules) -> Refusal | None:
    """Whether the ship may move the order's hexes in what is left of the turn."""
    pace, impulses = order.pace or (), IMPULSES + 1 - order.impulse
    left = ship.speed - ship.this_turn.hexes
    if ship.destroyed:
        return WRECKED
    if ship.entry.drive == "warp":
        why = "only a transwarp or ultrawarp ship may pace"
    elif not ship.in_warp:
        why = "it is not in warp"
    elif ship.group or ship.this_turn.pace_was_cut:
        why = "a linked ship moves linearly" if ship.group else "a link has ended its pace for this turn"
    elif any(pace[impulses:]):
        why = f"the turn has only {counted(impulses, 'impulse')} left"
    elif sum(pace) != left:
        wanted = f"its speed of {left:,}" if left == ship.speed else f"the {left:,} that it has left"
        why = f"the hexes add up to {sum(pace):,}, not to {wanted}"
    elif max(pace, default=0) > (most := pace_limit(ship.speed, pace_share(ship.entry, rules))):
        why = f"{max(pace):,} hexes is over its limit of {most:,} in one impulse"
    else:
        return None
    return Refusal("W10", why)


def read_pace_orders(state: State, ship: ShipState, orders: Sequence[Order]) -> None:
    """The orders for one impulse. The first that is legal replaces any earlier pace."""
    is_paced = False
    for order in orders:
        if refusal := pace_refusal(ship, order, state.rules) or (_PACED_ALREADY if is_paced else None):
            state.refuse(order, refusal)
        else:
            set_pace(state, ship, order)
            is_paced = True


def set_pace(state: State, ship: ShipState, order: Order) -> None:
    """Take up a legal pace, which runs from the order's impulse."""
    ship.this_turn.pace = whole_turn(order)
    state.record(Pace(state.now, "W10", ship.name, tuple(order.pace or ())))


def whole_turn(order: Order) -> tuple[int, ...]:
    """An order's pace, with 0 for each impulse of the turn that it does not list."""
    return ((0,) * (order.impulse - 1) + tuple(order.pace or ()) + (0,) * IMPULSES)[:IMPULSES]
