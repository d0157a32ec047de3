"""Step 5: the attack by craft on one ship. First the dogfight, then its CIDS, then the missiles."""

from collections.abc import Sequence
from typing import NamedTuple

from des.battle import sorties
from des.battle.craft import Craft, cids_fire, dogfight, missile_fire, survivors, wave
from des.battle.events import Attacked, CidsFired, Dogfight
from des.battle.fire import shoot
from des.battle.gunnery import MISSILES
from des.battle.space import inches, within
from des.battle.state import ShipState, Squadron, State


class Attacker(NamedTuple):
    craft: Craft
    squadron: Squadron


def close_in(state: State) -> None:
    """Each squadron that has its target within missile range attacks it in this step."""
    for ship in state.ships.values():
        for squadron in ship.squadrons:
            target = squadron.target
            if target and target.status == "active" and within(squadron.at, target.at, MISSILES):
                target.attackers.append(squadron)


def meet_attack(state: State, ship: ShipState) -> None:
    if squadrons := ship.attackers:
        ship.attackers = []
        attack(state, ship, squadrons)


def attack(state: State, target: ShipState, squadrons: Sequence[Squadron]) -> None:
    everyone = (Attacker(one, squadron) for squadron in squadrons for one in squadron.craft)
    line = _dogfight(state, target, sorted(everyone, key=lambda attacker: not attacker.craft.is_bomber))
    attackers = wave(line)
    waiting = line[len(attackers) :]
    if attackers:
        state.tell(Attacked, "B9", target.name, len(attackers), len(waiting))
    through = _cids(state, target, attackers)
    for squadron in squadrons:
        firing = [one for one, its in through if its is squadron]
        salvo = missile_fire(firing, target.factors.speed, inches(squadron.at, target.at))
        shoot(state, squadron.carrier, target, "missiles", salvo, squadron.at)
        _regroup(squadron, firing, [one for one, its in waiting if its is squadron])
    for ship in dict.fromkeys([*(squadron.carrier for squadron in squadrons), target]):
        if ship.sheet.fighters or ship.sheet.bombers:
            sorties.count(state, ship)


def _dogfight(state: State, target: ShipState, line: Sequence[Attacker]) -> Sequence[Attacker]:
    """B8: the fighters that are with the target meet the attackers. Those that get past are returned."""
    # Those that still have a missile come last, so that they are the last to be lost.
    guard = sorted(one for one in target.hangar if not one.is_bomber)
    if not guard:
        return line
    defence, offence = dogfight([attacker.craft for attacker in line], len(guard))
    die, faces, need, downed = state.throw(defence, f"{target.name}'s fighters in the dogfight")
    state.tell(Dogfight, "B8", die, faces, need, downed, target.name, "defenders", min(downed, len(line)))
    die, faces, need, lost = state.throw(offence, f"The craft attacking {target.name} in the dogfight")
    state.tell(Dogfight, "B8", die, faces, need, lost, target.name, "attackers", min(lost, len(guard)))
    for fighter in guard[:lost]:
        target.hangar.remove(fighter)
    return survivors(line, downed)


def _cids(state: State, target: ShipState, attackers: Sequence[Attacker]) -> Sequence[Attacker]:
    if not target.sheet.cids:
        return attackers
    volley = cids_fire(len(attackers), target.sheet.cids.percent, target.cids)
    if not volley.throws:
        return attackers
    die, faces, need, downed = state.throw(volley, f"{target.name}'s CIDS")
    state.tell(CidsFired, "B9", die, faces, need, downed, target.name)
    return survivors(attackers, downed)


def _regroup(squadron: Squadron, fired: list[Craft], waiting: list[Craft]) -> None:
    """Those that waited stay on the target, and those that have fired turn for home."""
    carrier = squadron.carrier
    squadron.craft = waiting
    if not waiting:
        carrier.squadrons.remove(squadron)
    if fired:
        spent = [Craft(one.is_bomber, one.lasers, 0) for one in fired]
        carrier.squadrons.append(Squadron(carrier, spent, squadron.at, None))
