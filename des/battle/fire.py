"""Step 4: a ship's heavy lasers and particle weapons. The damage waits for step 6."""

from des.battle import captain
from des.battle.events import Fired, Outmatched, SpecialDamage, Weapon
from des.battle.gunnery import (
    HEAVY_LASERS,
    PARTICLE_WEAPONS,
    SENSORS,
    Volley,
    extra_damage,
    heavy_lasers,
    special_damage,
    warheads,
)
from des.battle.space import Point, inches
from des.battle.state import ShipState, State
from des.core.dice import D100

RULES: dict[Weapon, str] = {"heavy lasers": "B4", "particle weapons": "B5", "missiles": "B10"}


def fire(state: State, ship: ShipState) -> None:
    """Fire at one target."""
    order = ship.orders.get("fire")
    wish = order.fire if order else None
    ordered = _in_range(state, ship, wish) if isinstance(wish, str) else None
    target = ordered
    if not ordered and wish is not False and (wish is True or ship.force.side.captain != "none"):
        target = captain.gun_target(ship, state.enemy_of(ship.force).active)
    if target is None:
        return
    target.expected_damage += captain.expected_damage(ship, target)
    ours, theirs, gap = ship.factors, target.factors, inches(ship.at, target.at)
    lasers = heavy_lasers(ours, theirs, gap)
    if ordered and not lasers.throws:
        state.tell(Outmatched, "B4", ship.name, target.name, ours.offence, theirs.defence)
    shoot(state, ship, target, "heavy lasers", lasers, ship.at)
    if ship.particle_weapons:
        particles = warheads(ship.particle_weapons, ours.speed, theirs.speed, gap, PARTICLE_WEAPONS)
        shoot(state, ship, target, "particle weapons", particles, ship.at)


def _in_range(state: State, ship: ShipState, name: str) -> ShipState | None:
    """The ship that it was told to fire at. If that cannot be done now, the order is refused."""
    target = state.find(name)
    assert target is not None
    gap = inches(ship.at, target.at)
    if target.status != "active":
        why = f"{target.name} has struck"
    elif gap > HEAVY_LASERS:
        limit = f"sensors reach {SENSORS}" if gap > SENSORS else f"heavy lasers reach {HEAVY_LASERS}"
        why = f"{target.name} is {gap} inches off, and {limit}"
    else:
        return target
    state.refuse("B3", ship.name, "fire", why)
    return None


def shoot(
    state: State, ship: ShipState, target: ShipState, weapon: Weapon, volley: Volley, start: Point
) -> None:
    """Make all the throws, and then roll special damage for each hit that calls for it."""
    if not volley.throws:
        return
    die, faces, need, hits = state.throw(volley, f"{ship.name}'s {weapon} at {target.name}")
    damage, gap = hits * volley.damage_per_hit, inches(start, target.at)
    target.damage += damage
    state.tell(
        Fired, RULES[weapon], die, faces, need, hits, ship.name, target.name, weapon, start, gap, damage
    )
    for _ in range(0 if weapon == "heavy lasers" else hits):
        effect, face = state.dice.roll(D100, special_damage, f"Special damage to {target.name}")
        target.effects.append(effect)
        target.damage += extra_damage(effect)
        state.tell(SpecialDamage, "B6", D100.name, (face,), "00-20, 86-99", target.name, effect)
