"""Step 5: the attack by craft on one ship. First the dogfight, then its CIDS, then the missiles."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from des.battle import sorties
from des.battle.craft import Craft, cids_fire, dogfight, missile_fire, survivors, wave
from des.battle.events import Attacked, CidsFired, Dogfight
from des.battle.fire import shoot
from des.battle.gunnery import MISSILES
from des.battle.space import inches, within
from des.battle.state import Field, Squadron, Vessel


class Attacker(NamedTuple):
    craft: Craft
    squadron: Squadron


def closing_in(ships: Iterable[Vessel]) -> dict[Vessel, list[Squadron]]:
    """For each ship under attack, the squadrons that have it within missile range."""
    attacks: dict[Vessel, list[Squadron]] = {}
    for ship in ships:
        for squadron in ship.squadrons:
            if squadron.target and within(squadron.at, squadron.target.at, MISSILES):
                attacks.setdefault(squadron.target, []).append(squadron)
    return attacks


def attack(field: Field, target: Vessel, squadrons: Sequence[Squadron]) -> None:
    everyone = (Attacker(one, squadron) for squadron in squadrons for one in squadron.craft)
    line = _dogfight(field, target, sorted(everyone, key=lambda attacker: not attacker.craft.is_bomber))
    attackers = wave(line)
    waiting = line[len(attackers) :]
    if attackers:
        field.tell(Attacked, "B9", target.name, len(attackers), len(waiting))
    through = _cids(field, target, attackers)
    for squadron in squadrons:
        firing = [one for one, its in through if its is squadron]
        salvo = missile_fire(firing, target.factors.speed, inches(squadron.at, target.at))
        shoot(field, squadron.carrier, target, "missiles", salvo, squadron.at)
        _regroup(squadron, firing, [one for one, its in waiting if its is squadron])
    for ship in dict.fromkeys([*(squadron.carrier for squadron in squadrons), target]):
        if ship.sheet.fighters or ship.sheet.bombers:
            sorties.count(field, ship)


def _dogfight(field: Field, target: Vessel, line: Sequence[Attacker]) -> Sequence[Attacker]:
    """B8: the fighters that are with the target meet the attackers. Those that get past are returned."""
    # Those that still have a missile come last, so that they are the last to be lost.
    guard = sorted(one for one in target.hangar if not one.is_bomber)
    if not guard:
        return line
    defence, offence = dogfight([attacker.craft for attacker in line], len(guard))
    die, faces, need, downed = field.throw(defence, f"{target.name}'s fighters in the dogfight")
    field.tell(Dogfight, "B8", die, faces, need, downed, target.name, "defenders", min(downed, len(line)))
    die, faces, need, lost = field.throw(offence, f"The craft attacking {target.name} in the dogfight")
    field.tell(Dogfight, "B8", die, faces, need, lost, target.name, "attackers", min(lost, len(guard)))
    for fighter in guard[:lost]:
        target.hangar.remove(fighter)
    return survivors(line, downed)


def _cids(field: Field, target: Vessel, attackers: Sequence[Attacker]) -> Sequence[Attacker]:
    if not target.sheet.cids:
        return attackers
    volley = cids_fire(len(attackers), target.sheet.cids.percent, target.cids)
    if not volley.throws:
        return attackers
    die, faces, need, downed = field.throw(volley, f"{target.name}'s CIDS")
    field.tell(CidsFired, "B9", die, faces, need, downed, target.name)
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
