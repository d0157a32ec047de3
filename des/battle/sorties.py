"""B7: launching craft, flying them, and taking them back aboard."""

from typing import Literal

from des.battle.craft import ATTACK_RANGE, CRAFT_SPEED, Craft, reloaded, tally
from des.battle.events import CraftCounted, CraftNews, craft_in_words
from des.battle.orders import Launch
from des.battle.space import INCHES_PER_FACTOR, inches, toward
from des.battle.state import ShipState, Squadron, State
from des.core import limits

REACH = CRAFT_SPEED * INCHES_PER_FACTOR
EVERY_CRAFT = Launch()
BOMBERS = Launch(bombers=limits.CRAFT)


def chosen(ship: ShipState, launch: Launch) -> list[Craft]:
    """The armed craft aboard that a launch would take, as far as there are any."""
    armed = [one for one in ship.hangar if one.missiles]
    if launch.fighters is None and launch.bombers is None:
        return armed
    bombers = [one for one in armed if one.is_bomber][: launch.bombers or 0]
    return bombers + [one for one in armed if not one.is_bomber][: launch.fighters or 0]


def shortage(ship: ShipState, launch: Launch) -> str | None:
    """Why the ship cannot launch all that it is told to."""
    fighters, bombers = tally(chosen(ship, EVERY_CRAFT))
    wants_all = launch.fighters is None and launch.bombers is None
    if (
        (launch.fighters or 0) > fighters
        or (launch.bombers or 0) > bombers
        or (wants_all and not fighters + bombers)
    ):
        return f"it has {craft_in_words(fighters, bombers)} armed and aboard"
    return None


def launch(state: State, ship: ShipState, which: Launch, target: ShipState | None) -> None:
    if target and target.status == "active" and (craft := chosen(ship, which)):
        for one in craft:
            ship.hangar.remove(one)
        ship.squadrons.append(Squadron(ship, craft, ship.at, target))
        _report(state, ship.squadrons[-1], "launch")


def send(state: State, squadron: Squadron, target: ShipState | None) -> None:
    """Give a squadron in flight a new target, or with none call it home."""
    if target is not squadron.target:
        squadron.target = target
        _report(state, squadron, "redirect" if target else "recall")


def fly(state: State, ship: ShipState) -> None:
    """Move the ship's squadrons. They steer for where the ships have ended their own moves."""
    for squadron in list(ship.squadrons):
        if squadron.target and squadron.target.status != "active":
            squadron.target = None
        if target := squadron.target:
            short = inches(squadron.at, target.at) - ATTACK_RANGE
            squadron.at = toward(squadron.at, target.at, max(0, min(REACH, short)))
        elif ship.status == "destroyed":
            ship.squadrons.remove(squadron)
            _report(state, squadron, "stranded")
        else:
            squadron.at = toward(squadron.at, ship.at, REACH)
            if squadron.at == ship.at:
                land(state, squadron)
    count(state, ship)


def land(state: State, squadron: Squadron) -> None:
    ship = squadron.carrier
    ship.squadrons.remove(squadron)
    squadron.target = None
    craft, ship.reloads = reloaded(squadron.craft, ship.reloads)
    ship.hangar += craft
    _report(state, squadron, "land")


def count(state: State, ship: ShipState) -> None:
    """Log what craft the ship has, and where."""
    if state.log.record:
        squadrons = tuple(
            {"at": s.at, **dict(zip(("fighters", "bombers"), tally(s.craft), strict=True)), "target": _aim(s)}
            for s in ship.squadrons
        )
        state.tell(CraftCounted, "B7", ship.name, *ship.craft_left, squadrons)


def _aim(squadron: Squadron) -> str | None:
    return squadron.target.name if squadron.target else None


def _report(
    state: State, squadron: Squadron, action: Literal["launch", "redirect", "recall", "land", "stranded"]
) -> None:
    state.tell(CraftNews, "B7", squadron.carrier.name, action, *tally(squadron.craft), _aim(squadron))
