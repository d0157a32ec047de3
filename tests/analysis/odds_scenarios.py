"""Small invented scenarios whose odds can be worked out by hand."""

from pathlib import Path

import des
from des.files.document import Document
from des.files.load import build

CONFIGS = Path(__file__).parents[2] / "configs"
BATTLE = CONFIGS / "battle_convoy.toml"


def grab(holder=None, held=None, **keys):
    """Hound tractors Hare at warp. Hound holds 4 times in 6; Hare breaks down 2 in 6, then tumbles 1 in 6."""
    ship = {"allocated_speed": 31, "max_warp": 9}
    return des.Flight(
        turns=1,
        ships=[
            des.Ship(name="Hound", speed=216, **ship | (holder or {})),
            des.Ship(name="Hare", speed=64, at=(0, -4), **ship | (held or {})),
        ],
        orders=[des.Order(ship="Hound", turn=1, impulse=1, tractor="Hare")],
        catch=des.Catch(chaser="Hound", target="Hare", by="tractor"),
        **keys,
    )


def shooting(damage, shots):
    """Gun fires once a turn at a hulk that no volley can finish."""
    gun = {"name": "Gun", "allocated_speed": 10, "weapon": [{"name": "beam", "damage": {"0-9": damage}}]}
    hulk = {"name": "Hulk", "allocated_speed": 10, "shield": 1000, "at": [0, -2]}
    orders = [{"ship": "Gun", "turn": turn, "fire": "Hulk"} for turn in range(1, shots + 1)]
    return build(Document({"turns": shots, "ship": [gun, hulk], "order": orders}))


def first_hit_stops(turns):
    """Each turn's shot stops Runner 1 time in 6, and play ends on the turn after it is stopped."""
    beam = {"name": "beam", "damage": {"0-999": [0, 0, 0, 0, 0, 99]}}
    gun = {"name": "Gun", "allocated_speed": 10, "weapon": [beam]}
    runner = {"name": "Runner", "allocated_speed": 10, "speed": 1, "at": [0, -2]}
    orders = [{"ship": "Gun", "turn": turn, "impulse": 2, "fire": "Runner"} for turn in range(1, turns)]
    arrive = {"ship": "Runner", "at": [0, 0], "within": 999, "stopped": True}
    return build(Document({"turns": turns, "ship": [gun, runner], "order": orders, "arrive": arrive}))


def fractions(odds):
    return {value: chance.exact for value, chance in odds.outcomes.items()}


def slow_start():
    """H is much the faster, but its only order is to hold speed 31, so T gets away."""
    return des.Flight(
        turns=30,
        ships=[
            des.Ship(name="H", allocated_speed=31, max_warp=9, speed=31),
            des.Ship(name="T", allocated_speed=27, max_warp=6, warp=6, at=(0, -90), pilot="flee"),
        ],
        orders=[des.Order(ship="H", turn=1, speed=31)],
        catch=des.Catch(chaser="H", target="T"),
    )


def snap_turns(turns, speed=0):
    """Two ships that each snap turn in every turn, and so roll for a breakdown."""
    ships = [
        des.Ship(name=name, allocated_speed=31, speed=speed, at=(x, 0)) for name, x in (("A", 0), ("B", 10))
    ]
    orders = [
        des.Order(ship=ship.name, turn=turn, impulse=5, snap_turn="AD"[turn % 2])
        for ship in ships
        for turn in range(1, turns + 1)
    ]
    return des.Flight(turns=turns, ships=ships, orders=orders)
