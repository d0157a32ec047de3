"""W4 and W8: effective range, and firing the user's weapons."""

from collections.abc import Iterator
from typing import NamedTuple

from des.core.dice import D6
from des.core.orders import Refusal
from des.core.words import fold_name
from des.flight.events import Shot
from des.flight.forms import Band
from des.flight.geometry.hexes import distance
from des.flight.rules.breakdown import helpless, wreck_refusal
from des.flight.rules.damage import take_hit
from des.flight.state import ShipState, State, is_cloaked
from des.flight.tables import Order, Ship, Weapon

_CLOAK_HEXES = 5


class Sights(NamedTuple):
    """How true range becomes effective range."""

    multiplier: int
    extra: int

    def effective(self, true_range: int) -> int:
        return true_range * self.multiplier + self.extra


def sights(ship: Ship, speed: int, in_warp: bool, target_is_cloaked: bool) -> Sights:
    multiplier = 1
    if is_cloaked(ship, speed):
        multiplier = 3
    elif in_warp and ship.drive != "ultrawarp":
        multiplier = 2
    if not ship.fire_control:
        multiplier *= 2
    return Sights(max(multiplier, 2), _CLOAK_HEXES) if target_is_cloaked else Sights(multiplier, 0)


def effective_range(ship: ShipState, target: ShipState) -> int:
    aim = sights(ship.entry, ship.speed, ship.in_warp, target.cloaked)
    return aim.effective(distance(ship.at, target.at))


def band_for(weapon: Weapon, effective: int) -> Band | None:
    return next((band for band in weapon.damage if band.near <= effective <= band.far), None)


def reaches(ship: Ship, effective: int) -> bool:
    return any(band_for(weapon, effective) for weapon in ship.weapons)


def longest_range(ship: Ship) -> int:
    """The longest effective range in the ship's tables, or -1 if it has none."""
    return max((weapon.damage[-1].far for weapon in ship.weapons), default=-1)


def longest_shot(ship: Ship, aim: Sights) -> int:
    """The longest true range that is in the ship's tables through these sights, or -1 if none is."""
    bands = (band for weapon in ship.weapons for band in weapon.damage)
    shots = ((band, (band.far - aim.extra) // aim.multiplier) for band in bands)
    return max([-1, *(shot for band, shot in shots if aim.effective(shot) >= band.near)])


def fire_refusal(state: State, ship: ShipState, order: Order) -> Refusal | None:
    target = state.target(order)
    if refusal := helpless(ship) or wreck_refusal(target):
        return refusal
    if not ship.entry.weapons:
        return Refusal("W4", "it has no weapons")
    if not any(_ready(ship, order)):
        return Refusal("W4", f"{order.weapon or 'every weapon'} has already fired in this turn")
    effective = effective_range(ship, target)
    if not any(band_for(weapon, effective) for weapon in _ready(ship, order)):
        return Refusal("W4", f"effective range {effective:,} is off its table")
    return None


def fire(state: State, ship: ShipState, order: Order) -> None:
    target = state.target(order)
    apart, effective = distance(ship.at, target.at), effective_range(ship, target)
    rule = "W8" if target.cloaked or ship.cloaked else "W4"
    for weapon in _ready(ship, order):
        if band := band_for(weapon, effective):
            ship.this_turn.fired += (weapon.name,)
            why = f"Turn {state.now}: {ship.name} fires {weapon.name} at {target.name}"
            points, face = state.dice.roll(D6, dict(zip(D6.faces, band.damage, strict=True)).__getitem__, why)
            table = "/".join(map(str, band.damage))
            names = ship.name, target.name, weapon.name
            state.record(Shot(state.now, rule, D6.name, (face,), table, *names, apart, effective, points))
            take_hit(state, target, points)


def _ready(ship: ShipState, order: Order) -> Iterator[Weapon]:
    for weapon in ship.entry.weapons:
        chosen = order.weapon is None or fold_name(order.weapon) == fold_name(weapon.name)
        if chosen and weapon.name not in ship.this_turn.fired:
            yield weapon
