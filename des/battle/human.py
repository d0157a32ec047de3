"""What a player at the prompt is told, and how what is typed becomes ordinary orders."""

import re
from typing import Any

from des.battle import captain, command
from des.battle.events import craft_in_words, place
from des.battle.orders import ACTIONS, Order
from des.battle.space import inches
from des.battle.state import ShipState, State
from des.core.errors import InputError, ScenarioError
from des.core.words import fold_key, fold_name, shown, suggest

HELP = (
    "Put ; between orders: allocate SPEED OFFENCE DEFENCE; fire SHIP; fire no; hold; toward SHIP; "
    "toward X Y; away SHIP; launch SHIP; launch FIGHTERS BOMBERS SHIP; launch no; recall; strike SHIP; "
    "surrender; withdraw; withdraw no. The captain decides what you leave out, and `auto` hands over for good"
)
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def briefing(state: State, ship: ShipState) -> str:
    power, offence, defence, slowed = ship.plant
    own = [f"{power} of {ship.full_power} PU", f"offence up to {offence}", f"defence up to {defence}"]
    if slowed:
        own.append(f"speed down {slowed}")
    if ship.all_craft:
        own.append(craft_in_words(*ship.craft_left))
    enemies = [
        f"{enemy.name} ({enemy.plant.power} PU, range {inches(ship.at, enemy.at)}"
        + (", last split {} {} {})".format(*enemy.split) if enemy.split else ")")
        for enemy in captain.nearest(ship.at, state.enemy_of(ship.force).active)
    ]
    where = f"Turn {state.now.turn}. {ship.name} at {place(ship.at)}"
    return f"{where}: {', '.join(own)}. Enemies: {', '.join(enemies)}."


def read_orders(state: State, ship: ShipState, line: str) -> list[Order]:
    """The orders on a typed line. If any is bad or illegal, this raises `InputError` and none is given."""
    orders: dict[str, Order] = {}
    for phrase in filter(str.strip, line.split(";")):
        order = _order(state, ship, *phrase.replace("=", " ", 1).split(maxsplit=1) or ["="])
        topic = command.TOPICS[order.action]
        if topic in orders:
            raise InputError(f"That is two {topic} orders. Give one.")
        if why := command.objection(state, ship, order):
            raise InputError(f"The {order.action} order is refused: {why}.")
        orders[topic] = order
    return list(orders.values())


def _order(state: State, ship: ShipState, word: str, rest: str = "") -> Order:
    surrenders = fold_name(word) == "surrender"
    action = "strike" if surrenders else fold_key(word)
    if action not in ACTIONS:
        raise InputError(f"{shown(word)} is not an order. {suggest(word, [*ACTIONS, 'surrender'])}")
    value = _value(state, ship, action, rest.strip().strip('"'))
    if action == "strike" and (value is True) != surrenders:
        raise InputError("Write strike SHIP for an attack by craft, or surrender alone to give up the ship.")
    try:
        return Order(ship=ship.name, turn=state.now.turn, **{action: value})
    except ScenarioError as error:
        raise InputError(f"{error.problems[0]}") from None


def _value(state: State, ship: ShipState, action: str, text: str) -> Any:
    """What follows the order's word, as a file would hold it."""
    words = re.findall(r"[^\s,\[\]]+", text)
    numbers = [int(word) for word in words if _NUMBER.fullmatch(word)]
    if action == "allocate":
        if len(numbers) != len(words) or len(numbers) != 3:
            raise InputError("Give speed, offence and defence, as in: allocate 5 14 3.")
        return numbers
    if not state.find(text):
        if fold_name(text) in ("", "yes", "true", "no", "false"):
            return fold_name(text) not in ("no", "false")
        if len(words) >= 2 and all(map(_NUMBER.fullmatch, words[:2])):
            if action == "launch":
                target = _other(state, ship, " ".join(words[2:])) if words[2:] else None
                return {"fighters": numbers[0], "bombers": numbers[1], "target": target}
            if len(words) == 2:
                return numbers
    return _other(state, ship, text)


def _other(state: State, ship: ShipState, name: str) -> str:
    other = state.find(name)
    if other is None or other is ship:
        others = [other.name for other in state.ships.values() if other is not ship]
        raise InputError(f"There is no other ship named {shown(name)}. {suggest(name, others)}")
    return other.name
