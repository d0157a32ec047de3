"""Small builders for flight scenarios, and readers for what happened in them."""

import des
from des.core.clock import Until
from des.core.dice import Dice
from des.core.log import Log
from des.game import play

# Speed 1,728: high enough to stay out of the way.
ROOMY_WARP = 12


def ship(name="Kite", speed=0, **keys):
    """A ship of allocated speed 20, at [0, 0] and facing up the map, unless told otherwise."""
    return des.Ship(**{"name": name, "speed": speed, "allocated_speed": 20, "max_warp": ROOMY_WARP, **keys})


def base(name="Dock", **keys):
    return des.Ship(**{"name": name, "allocated_speed": 0, "starbase": True, **keys})


def order(name, turn=1, impulse=1, **action):
    return des.Order(ship=name, turn=turn, impulse=impulse, **action)


def link(holder, held, **keys):
    return des.Link(holder=holder, held=held, **keys)


def flight(*parts, turns=1, **rules):
    """A scenario from its tables, in any order. Other keywords are house switches."""

    def every(kind):
        return [part for part in parts if isinstance(part, kind)]

    arrivals = every(des.Arrive)
    return des.Flight(
        turns=turns,
        rules=des.Rules(**rules),
        ships=every(des.Ship),
        orders=every(des.Order),
        links=every(des.Link),
        terrain=every(des.Terrain),
        catch=next(iter(every(des.Catch)), None),
        arrive=arrivals[0] if len(arrivals) == 1 else arrivals,
    )


def fly(*parts, dice=(), until=None, every_impulse=False, **keys):
    """Play a scenario, to the (turn, impulse) `until` if given. It must draw exactly these dice."""
    result = play(
        flight(*parts, **keys), _ExactDice(dice), Log(), until and Until(*until), every_impulse=every_impulse
    )
    assert list(result.rolls) == list(dice), "a die was left over"
    return result


class _ExactDice(Dice):
    def _choose(self, die, outcome_of, why):
        raise AssertionError(f"a die too many: {why}")


def events(result, name):
    return [event for event in result.events if event.name == name]


def refusals(result):
    """The rule that each refusal cites."""
    rules = [event.rule for event in events(result, "refused")]
    assert len(rules) == result.refused
    return rules


def rollers(result):
    """Who made each breakdown roll. A roll for two reads `Kite+Wren`."""
    return ["+".join(roll.ships) for roll in events(result, "breakdown_roll")]


def speeds(*parts, turns, name="Kite", **keys):
    """A ship's speed in each turn, for a scenario that draws no dice."""
    return [
        fly(*parts, turns=turns, until=(turn, 1), **keys).ships[name].speed for turn in range(1, turns + 1)
    ]
