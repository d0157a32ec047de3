"""What a player at the prompt is told of a ship, and how the words of an order become its keys."""

import re
from typing import Any

from des.battle import captain
from des.battle.events import craft_in_words, place
from des.battle.space import inches
from des.battle.state import ShipState, State
from des.core.errors import InputError
from des.core.words import fold_name, shown, suggest

SURRENDER = "surrender"
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def briefing(state: State, ship: ShipState, turn: int) -> str:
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
    where = f"Orders for {ship.name} in turn {turn}? It is at {place(ship.at)}"
    return f"{where}: {', '.join(own)}. Enemies: {', '.join(enemies)}."


def order_keys(word: str, text: str, others: list[str]) -> dict[str, Any]:
    """An order's word and what follows it, as a file would hold them. It may name any of the other ships."""
    action = "strike" if word == SURRENDER else word
    value = _value(action, text, {fold_name(name): name for name in others})
    if action == "strike" and (value is True) != (word == SURRENDER):
        raise InputError("Write strike SHIP for an attack by craft, or surrender alone to give up the ship.")
    return {action: value}


def _value(action: str, text: str, others: dict[str, str]) -> Any:
    words = text.split()
    numbers = [int(word) for word in words if _NUMBER.fullmatch(word)]
    if action == "allocate":
        if len(numbers) != len(words) or len(numbers) != 3:
            raise InputError("Give speed, offence and defence, as in: allocate 5 14 3.")
        return numbers
    if fold_name(text) not in others:
        if fold_name(text) in ("", "yes", "true", "no", "false"):
            return fold_name(text) not in ("no", "false")
        if len(words) >= 2 and all(map(_NUMBER.fullmatch, words[:2])):
            if action == "launch":
                target = _other(" ".join(words[2:]), others) if words[2:] else None
                return {"fighters": numbers[0], "bombers": numbers[1], "target": target}
            if len(words) == 2:
                return numbers
    return _other(text, others)


def _other(name: str, others: dict[str, str]) -> str:
    if fold_name(name) not in others:
        raise InputError(f"There is no other ship named {shown(name)}. {suggest(name, others.values())}")
    return others[fold_name(name)]
