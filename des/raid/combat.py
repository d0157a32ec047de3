"""What the table reports of the fighting. The rules for it are the base game's."""

from des.core import limits
from des.raid import events as ev
from des.raid.boarding import strand
from des.raid.books import Standing
from des.raid.orders import Order
from des.raid.referee import Impossible, Referee
from des.raid.ships import FEDERATION, SIDES


def damage(referee: Referee, order: Order, side: str) -> None:
    """T1: only the side that holds a ship knows its damage, and no amount of it destroys the ship."""
    ship = referee.present(order.ship[0], side)
    assert ship.current is not None
    assert order.damage is not None
    if (left := ship.current - order.damage) < -limits.POINTS:
        raise Impossible("T1", f"{ship.name} would be past the limit of {-limits.POINTS:,}", secret=True)
    referee.record(ev.Damaged(referee.now, "T1", ship.name, order.damage, left), [ship.holder])


def destroyed(referee: Referee, order: Order, side: str) -> None:
    ship = referee.present(order.subject, side)
    _take_out(referee, ship, ev.Destroyed(referee.now, "T1", ship.name))


def captured(referee: Referee, order: Order, side: str) -> None:
    ship = referee.present(order.subject, side)
    if ship.holder == side:
        raise Impossible("T3", f"{ship.name} is in {side} hands already")
    _take_out(referee, ship, ev.Captured(referee.now, "T3", ship.name, side))


def warp_out(referee: Referee, order: Order, side: str) -> None:
    ship = referee.commanded(order.subject, side)
    _take_out(referee, ship, ev.WarpedOut(referee.now, "T4", ship.name))


def _take_out(referee: Referee, ship: Standing, event: ev.ShipEvent) -> None:
    """Both sides see a ship go, and it may have been somebody's way home."""
    referee.record(event, SIDES)
    if ship.side == FEDERATION:
        strand(referee)
