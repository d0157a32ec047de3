"""One volley or one strike with the table's own dice, through the code that plays whole battles."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from des.battle.attacks import attack
from des.battle.craft import Strike
from des.battle.events import Fired
from des.battle.gunnery import Volley
from des.battle.power import Split
from des.battle.ships import Cids, Ship, Side
from des.battle.state import Force, ShipState, Squadron, State
from des.core import limits
from des.core.clock import Clock
from des.core.dice import D100, Dice, Die
from des.core.errors import InputError
from des.core.events import Event
from des.core.log import Log
from des.core.words import counted


class Thrown(NamedTuple):
    hits: int
    damage: int
    unused: int


class Flown(NamedTuple):
    thrown: Thrown
    attackers_lost: int
    defenders_lost: int
    special_damage: list[str]
    events: list[Event]


class GivenDice(Dice):
    """These dice and no others."""

    @property
    def unused(self) -> int:
        return len(self.script) - len(self.rolls)

    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        return self._choose_many(die, 1, die.faces, why)[0]

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> list[int]:
        given = counted(len(self.script), "die", "dice")
        raise InputError(f"--dice: the list ran out after {given}. Add {throws} more for: {why}.")


def throw_volley(volley: Volley, faces: Sequence[int]) -> Thrown:
    dice = GivenDice(faces)
    hits, _ = dice.throw(D100, volley.throws, volley.hits_on, "the heavy lasers")
    return Thrown(hits, hits * volley.damage_per_hit, dice.unused)


def fly_strike(strike: Strike, faces: Sequence[int]) -> Flown:
    dice, log = GivenDice(faces), Log()
    cids = Cids(percent=strike.cids_percent, capacity=strike.cids_capacity)
    carrier = _alone(Ship(name="Carrier", side="Attackers", power=limits.POWER))
    target = _alone(
        Ship(name="Target", side="Defenders", power=limits.POWER, fighters=strike.defenders, cids=cids)
    )
    target.split = Split(strike.target_speed, 0, 0)
    carrier.squadrons.append(Squadron(carrier, list(strike.line), (0, strike.gap), target))
    attack(State(Clock(1), dice, log, (carrier.force, target.force)), target, list(carrier.squadrons))
    hits = sum(event.hits for event in log.since(0) if isinstance(event, Fired))
    return Flown(
        Thrown(hits, target.damage, dice.unused),
        attackers_lost=len(strike.line) - len(carrier.all_craft),
        defenders_lost=strike.defenders - len(target.hangar),
        special_damage=list(target.effects),
        events=[event for event in log.since(0) if not event.quiet],
    )


def _alone(ship: Ship) -> ShipState:
    return ShipState.new(ship, Force(Side(name=ship.side), (0, 0)), (0, 0))
