"""A player at the prompt. What is typed becomes ordinary orders, so that the game can be played again."""

import re
from collections.abc import Callable
from typing import Any

from attrs import evolve

from des.battle import captain, command
from des.battle.events import craft_in_words, place
from des.battle.orders import ACTIONS, Order
from des.battle.scenario import Battle
from des.battle.space import inches
from des.battle.state import Field, Vessel
from des.core import limits
from des.core.errors import InputError, ScenarioError
from des.core.events import Refused
from des.core.words import fold_key, fold_name, shown, suggest

HELP = (
    "Put ; between orders: allocate SPEED OFFENCE DEFENCE; fire SHIP; fire no; hold; toward SHIP; "
    "toward X Y; away SHIP; launch SHIP; launch FIGHTERS BOMBERS SHIP; launch no; recall; strike SHIP; "
    "surrender; withdraw; withdraw no. The captain decides what you leave out, and `auto` hands over for good"
)
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


class Player:
    """Asks for the orders of every ship whose side has a human captain."""

    def __init__(self, battle: Battle, ask: Callable[[str], str | None] | None) -> None:
        self._battle = battle
        self._ask = ask if any(side.captain == "human" for side in battle.sides) else None
        self._typed: list[Order] = []
        self._events_seen = 0

    def give_orders(self, field: Field) -> None:
        if self._ask is None:
            return
        refusals = [event for event in field.log.events[self._events_seen :] if isinstance(event, Refused)]
        self._events_seen = len(field.log.events)
        for ship in field.ships.values():
            if ship.status == "active" and ship.force.side.captain == "human":
                news = "".join(f"{event} " for event in refusals if event.ship == ship.name)
                orders = self._orders_for(field, ship, news + _briefing(field, ship))
                command.hand_out(field, orders)
                self._typed += orders

    def as_played(self) -> Battle:
        """The battle with the typed orders written in, which plays the same with nobody at the prompt."""
        battle = self._battle
        if all(side.captain != "human" for side in battle.sides):
            return battle
        sides = [evolve(side, captain="auto") if side.captain == "human" else side for side in battle.sides]
        return evolve(battle, sides=tuple(sides), orders=(*battle.orders, *self._typed))

    def _orders_for(self, field: Field, ship: Vessel, briefing: str) -> list[Order]:
        question = briefing
        while self._ask:
            line = self._ask(f"{question} Orders for {ship.name} (? for help)")
            full = len(self._battle.orders) + len(self._typed) + len(ACTIONS) > limits.ORDERS
            if line is None or fold_name(line) == "auto" or full:
                self._ask = None
            elif fold_name(line) in ("?", "help"):
                question = f"{HELP}."
            else:
                try:
                    return read_orders(field, ship, line)
                except InputError as error:
                    question = f"{error}"
        return []


def _briefing(field: Field, ship: Vessel) -> str:
    power, offence, defence, slowed = ship.plant
    own = [f"{power} of {ship.full_power} PU", f"offence up to {offence}", f"defence up to {defence}"]
    if slowed:
        own.append(f"speed down {slowed}")
    if ship.all_craft:
        own.append(craft_in_words(*ship.craft_left))
    enemies = [
        f"{enemy.name} ({enemy.plant.power} PU, range {inches(ship.at, enemy.at)}"
        + (", last split {} {} {})".format(*enemy.split) if enemy.split else ")")
        for enemy in captain.nearest(ship.at, field.enemy_of(ship.force).active)
    ]
    where = f"Turn {field.clock.now.turn}. {ship.name} at {place(ship.at)}"
    return f"{where}: {', '.join(own)}. Enemies: {', '.join(enemies)}."


def read_orders(field: Field, ship: Vessel, line: str) -> list[Order]:
    """The orders on a typed line. If any is bad or illegal, this raises `InputError` and none is given."""
    orders: dict[str, Order] = {}
    for phrase in filter(str.strip, line.split(";")):
        order = _order(field, ship, *phrase.replace("=", " ", 1).split(maxsplit=1) or ["="])
        topic = command.TOPICS[order.action]
        if topic in orders:
            raise InputError(f"That is two {topic} orders. Give one.")
        if why := command.objection(field, ship, order):
            raise InputError(f"The {order.action} order is refused: {why}.")
        orders[topic] = order
    return list(orders.values())


def _order(field: Field, ship: Vessel, word: str, rest: str = "") -> Order:
    surrenders = fold_name(word) == "surrender"
    action = "strike" if surrenders else fold_key(word)
    if action not in ACTIONS:
        raise InputError(f"{shown(word)} is not an order. {suggest(word, [*ACTIONS, 'surrender'])}")
    value = _value(field, ship, action, rest.strip().strip('"'))
    if action == "strike" and (value is True) != surrenders:
        raise InputError("Write strike SHIP for an attack by craft, or surrender alone to give up the ship.")
    try:
        return Order(ship=ship.name, turn=field.clock.now.turn, **{action: value})
    except ScenarioError as error:
        raise InputError(f"{error.problems[0]}") from None


def _value(field: Field, ship: Vessel, action: str, text: str) -> Any:
    """What follows the order's word, as a file would hold it."""
    words = re.findall(r"[^\s,\[\]]+", text)
    numbers = [int(word) for word in words if _NUMBER.fullmatch(word)]
    if action == "allocate":
        if len(numbers) != len(words) or len(numbers) != 3:
            raise InputError("Give speed, offence and defence, as in: allocate 5 14 3.")
        return numbers
    if not field.find(text):
        if fold_name(text) in ("", "yes", "true", "no", "false"):
            return fold_name(text) not in ("no", "false")
        if len(words) >= 2 and all(map(_NUMBER.fullmatch, words[:2])):
            if action == "launch":
                target = _other(field, ship, " ".join(words[2:])) if words[2:] else None
                return {"fighters": numbers[0], "bombers": numbers[1], "target": target}
            if len(words) == 2:
                return numbers
    return _other(field, ship, text)


def _other(field: Field, ship: Vessel, name: str) -> str:
    other = field.find(name)
    if other is None or other is ship:
        others = [other.name for other in field.ships.values() if other is not ship]
        raise InputError(f"There is no other ship named {shown(name)}. {suggest(name, others)}")
    return other.name
