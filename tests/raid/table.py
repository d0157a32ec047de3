"""A small invented raid, and short ways to write what happened in it."""

import des
from des.core.clock import Until
from des.core.dice import RandomDice
from des.core.events import Refused
from des.core.log import Log
from des.game import play
from des.raid.scenario import Raid


def federation(name, **keys):
    return {"name": name, "side": "Federation", "value": 100, "superstructure": 20} | keys


def klingon(name, group="defense", **keys):
    return {"name": name, "side": "Klingon", "group": group, "value": 60, "superstructure": 10} | keys


SHIPS = (
    federation("Hood", cruise_warp=7),
    federation("Tug", cruise_warp=5),
    klingon("Fang", "cruiser", cruise_warp=6),
    klingon("Claw", cruise_warp=6.5),
    klingon("Dock", "repair", facility=True),
    klingon("Hulk", "for repairs", operational=False, start=4),
    klingon("Ore", "civilian"),
)


def at(turn, phase=1, **keys):
    return {"turn": turn, "phase": phase} | keys


ASK = at(1, side="Federation", ask="demolition")


def demolish(turn=2, phase=1, **keys):
    return at(turn, phase, ship="Hood", board="Hulk", party=10, purpose="demolish") | keys


def raid(*orders, ships=SHIPS, until=None, **keys):
    scenario = Raid(ships=ships, orders=orders, **keys)
    if until is None:
        return des.run(scenario, seed=1)
    return play(scenario, RandomDice(1), Log(), Until(*until))


def times(result, name):
    """When each event of that name happened."""
    return [tuple(event.when) for event in result.events if event.name == name]


def refusals(result):
    return [f"{event.rule} {event.why}" for event in result.events if isinstance(event, Refused)]


def standing(result, name):
    return result.to_dict()["ships"][name]


def seen_by(side, result):
    """The whole of that game, as a side knows it."""
    game = des.Game(result.scenario, seed=result.seed)
    game.run()
    return game.known_to(side).result()
