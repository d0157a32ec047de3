"""What a seat may tell one ship to do, as lines that are ready to send. A page draws them as controls."""

from importlib import import_module

from des.core.errors import InputError
from des.core.words import shown
from des.table.menus.offers import Menu
from des.table.referee import Referee, referee_of
from des.table.replies import TypedOrder
from des.table.vocabulary import quoted


def menu_of(view: Referee, ship: str, at: str = "") -> Menu:
    """In a flight the orders are for the impulse `at`, or else for the next. This may take many trials."""
    if ship and ship not in view.ships():
        raise InputError(f"There is no ship named {shown(ship)}.")
    if view.has_ended or not ship:
        return Menu(ship)
    menu: Menu = import_module(f"{__name__}.{view.scenario.kind}").menu(view, ship, at)
    return menu


def orders_to_come(view: Referee) -> dict[str, list[TypedOrder]]:
    """Each line that would cancel some of them, with those that it would."""
    groups: dict[str, list[TypedOrder]] = {}
    orders, own = view.game.orders_to_come, view.own_ships()
    for order, typed in zip(orders, view.typed_orders(orders), strict=True):
        # A raid's order may name no ship, or only the enemy's.
        named = [order.ship] if isinstance(order.ship, str) else [ship for ship in order.ship if ship in own]
        who = next(iter(named), None) or view.game.engine.giver(order) or next(iter(order.names), "")
        groups.setdefault(f"cancel {quoted(who)} {view.typed(order)[0]}", []).append(typed)
    return groups


def detached(view: Referee) -> Referee:
    """A view that stands as it is while the table plays on."""
    return referee_of(
        view.game.copy() if view.side is None else view.game, view.side, is_master=view.is_master
    )
