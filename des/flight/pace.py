"""W10: transwarp and ultrawarp ships choose their hexes for each impulse."""

from collections.abc import Sequence

from des.flight.events import Pace
from des.flight.game import WRECKED, Game
from des.flight.scenario import Drive, Order, Rules
from des.flight.ship import ShipState
from des.flight.turning import Refusal
from des.flight.warp import IMPULSES


def pace_limit(drive: Drive, speed: int, rules: Rules) -> int:
    """The most hexes in one impulse of a pace: for transwarp, a third of the speed, rounded up."""
    if drive == "ultrawarp":
        return speed
    return -(-speed * rules.pace_share.numerator // rules.pace_share.denominator)


def pace_refusal(ship: ShipState, pace: Sequence[int], rules: Rules) -> Refusal | None:
    """Whether the ship may move these hexes in what is left of the turn."""
    left = ship.speed - ship.this_turn.hexes
    if ship.destroyed:
        return WRECKED
    if ship.entry.drive == "warp":
        why = "only a transwarp or ultrawarp ship may pace"
    elif not ship.in_warp:
        why = "it is not in warp"
    elif ship.group or ship.this_turn.rationed:
        why = "a linked ship moves linearly"
    elif sum(pace) != left:
        why = f"the hexes add up to {sum(pace):,}, not to its speed of {left:,}"
    elif max(pace, default=0) > (most := pace_limit(ship.entry.drive, ship.speed, rules)):
        why = f"{max(pace):,} hexes is over its limit of {most:,} in one impulse"
    else:
        return None
    return Refusal("W10", why)


def read_pace_order(game: Game, ship: ShipState, order: Order) -> None:
    """Step 5 of a turn's start."""
    assert order.pace is not None
    refusal = pace_refusal(ship, order.pace, game.rules)
    if not refusal and ship.this_turn.pace is not None:
        refusal = Refusal("W10", "it already has a pace for this turn")
    if refusal:
        game.refuse(order, refusal)
    else:
        set_pace(game, ship, order)


def set_pace(game: Game, ship: ShipState, order: Order) -> None:
    """Take up a legal pace, which runs from the order's impulse."""
    pace = tuple(order.pace or ())
    ship.this_turn.pace = ((0,) * (order.impulse - 1) + pace + (0,) * IMPULSES)[:IMPULSES]
    ship.surprises += 1
    game.log.add(Pace(game.now, "W10", ship.name, pace))
