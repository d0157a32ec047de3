"""Step 2: each ship takes its orders, and its captain fills in the rest."""

from collections.abc import Iterable
from typing import Literal

from des.battle import captain, power, sorties
from des.battle.captain import Foe
from des.battle.damage import put_out_of_action
from des.battle.events import Allocated, Withdrawing
from des.battle.gunnery import SENSORS
from des.battle.orders import Launch, Order
from des.battle.power import Split, even_split
from des.battle.space import INCHES_PER_FACTOR, Point, away, inches, toward
from des.battle.state import Outlook, ShipState, State, Topic

TOPICS: dict[str, Topic] = {
    "allocate": "allocate",
    "fire": "fire",
    "hold": "move",
    "toward": "move",
    "away": "move",
    "launch": "launch",
    "recall": "recall",
    "strike": "strike",
    "withdraw": "withdraw",
}
RULES = {"allocate": "B1", "fire": "B3", "move": "B2", "launch": "B7", "recall": "B7", "strike": "B7"}
GONE = {"hulk": "has struck", "destroyed": "is destroyed", "withdrawn": "has withdrawn"}


def hand_out(state: State, orders: Iterable[Order]) -> None:
    """Give each order to its ship, or refuse it."""
    for order in orders:
        ship, action = state.find(order.ship), order.action
        if ship is None or ship.status != "active":
            state.refuse("B16", ship.name if ship else order.ship, action, f"it {_absence(ship)}")
        elif why := objection(state, ship, order):
            state.refuse(RULES.get(TOPICS[action], "B16"), ship.name, action, why)
        elif says_something(order):
            ship.orders[TOPICS[action]] = order


def says_something(order: Order) -> bool:
    """Only fire and withdraw have a meaning for false. With the others it leaves the captain to decide."""
    return getattr(order, order.action) is not False or order.action in ("fire", "withdraw")


def objection(state: State, ship: ShipState, order: Order) -> str | None:
    """Why an active ship cannot take the order. The range of its fire is judged later, after the moves."""
    topic = TOPICS[order.action]
    if topic in ship.orders and says_something(order):
        return f"it already has its {ship.orders[topic].action} order for this turn"
    if order.allocate:
        return power.objection(order.allocate.split, ship.plant)
    for _, name in order.mentions():
        other = state.find(name)
        if other is None or (other.status != "active" and (topic != "move" or other.status != "hulk")):
            return f"{other.name if other else name} {_absence(other)}"
        if topic != "move" and other.force is ship.force:
            return f"{other.name} is on its own side"
    return _craft_objection(state, ship, order)


def _craft_objection(state: State, ship: ShipState, order: Order) -> str | None:
    if order.recall and not ship.squadrons:
        return "it has no craft in flight"
    if isinstance(order.strike, str):
        if not any(one.missiles for one in ship.all_craft):
            return "it has no armed craft"
        return _unseen(ship, state.find(order.strike))
    if order.launch is None:
        return None
    if why := sorties.shortage(ship, order.launch):
        return why
    if not sorties.chosen(ship, order.launch):
        return None
    return _unseen(ship, _launch_target(state, ship, order.launch))


def _unseen(ship: ShipState, target: ShipState | None) -> str | None:
    if target is None:
        return "there is no enemy left"
    gap = inches(ship.at, target.at)
    return f"{target.name} is {gap} inches off, and sensors reach {SENSORS}" if gap > SENSORS else None


def _absence(ship: ShipState | None) -> str:
    return GONE[ship.status] if ship else "is not in the battle"


def _launch_target(state: State, ship: ShipState, launch: Launch) -> ShipState | None:
    return state.find(launch.target) if launch.target else _nearest_enemy(state, ship)


def _nearest_enemy(state: State, ship: ShipState) -> ShipState | None:
    return next(iter(captain.nearest(ship.at, state.enemy_of(ship.force).active)), None)


def surrender(state: State) -> None:
    """B11: a ship that is told to strike does so before anyone plans to shoot at it."""
    for ship in state.ships.values():
        if (order := ship.orders.get("strike")) and order.strike is True:
            put_out_of_action(state, ship, "hulk")


def decide(state: State, ship: ShipState) -> None:
    """Settle the ship's split, where it will move, and what its craft will do."""
    commanded, view = ship.force.side.captain != "none", ship.force.outlook
    assert view
    _settle_withdrawal(state, ship, commanded)
    foe = captain.foe_of(ship, view, _named(state, ship, "fire"))
    given = _given_split(ship)
    plan = captain.plan(ship, foe, given) if foe else None
    _allocate(state, ship, plan.split if plan else given or even_split(ship.plant))
    if order := ship.orders.get("move"):
        ship.bound_for = _as_ordered(state, ship, order)
    elif foe and plan and (commanded or ship.withdrawing):
        ship.bound_for = captain.course(ship, foe, plan, view)
    if ship.hangar or ship.squadrons:
        _direct_craft(state, ship, foe if commanded else None, view)


def _named(state: State, ship: ShipState, action: Literal["fire", "strike"]) -> ShipState | None:
    """The target of this order, if the ship has one that names a target."""
    name = getattr(ship.orders.get(action), action, None)
    return state.find(name) if isinstance(name, str) else None


def _settle_withdrawal(state: State, ship: ShipState, commanded: bool) -> None:
    if order := ship.orders.get("withdraw"):
        ship.told_to_withdraw = bool(order.withdraw)
    captain_decides = commanded and not order and "move" not in ship.orders
    withdrawing = ship.told_to_withdraw or (captain_decides and ship.force.beaten)
    if withdrawing != ship.withdrawing:
        ship.withdrawing = withdrawing
        state.tell(Withdrawing, "B12", ship.name, withdrawing)


def _given_split(ship: ShipState) -> Split | None:
    if (order := ship.orders.get("allocate")) and order.allocate:
        return order.allocate.split
    return even_split(ship.plant) if ship.force.side.captain in ("even", "none") else None


def _allocate(state: State, ship: ShipState, paid: Split) -> None:
    ship.split = paid._replace(speed=ship.plant.speed_from(paid.speed))
    state.tell(Allocated, "B1", ship.name, *ship.split, paid.speed, ship.plant.power)


def _as_ordered(state: State, ship: ShipState, order: Order) -> Point:
    mark = order.toward or order.away
    if not isinstance(mark, tuple):
        other = state.find(mark) if isinstance(mark, str) else _nearest_enemy(state, ship) if mark else None
        if other is None:
            return ship.at
        mark = other.at
    return (toward if order.toward else away)(ship.at, mark, ship.factors.speed * INCHES_PER_FACTOR)


def _direct_craft(state: State, ship: ShipState, foe: Foe | None, view: Outlook) -> None:
    recall, launch = ship.orders.get("recall"), ship.orders.get("launch")
    struck = _named(state, ship, "strike")
    choice = captain.craft_target(ship, foe)
    for squadron in ship.squadrons:
        if recall:
            sorties.send(state, squadron, None)
        elif struck and squadron.craft[0].missiles:
            sorties.send(state, squadron, struck)
        elif squadron.target and (squadron.target.status != "active" or (foe and ship.withdrawing)):
            sorties.send(state, squadron, choice)
    if launch and launch.launch:
        target = struck if struck and not launch.launch.target else _launch_target(state, ship, launch.launch)
        sorties.launch(state, ship, launch.launch, target)
    elif struck:
        sorties.launch(state, ship, sorties.EVERY_CRAFT, struck)
    elif choice and not recall:
        sorties.launch(state, ship, sorties.BOMBERS if view.has_more_craft else sorties.EVERY_CRAFT, choice)
