"""W5: who rolls when a tractor touches a ship, and what strains a link."""

from typing import NamedTuple

from des.core.words import listed
from des.flight.geometry.warp import factor
from des.flight.state import LinkState, ShipState
from des.flight.tables import Rules, is_immobile


class Case(NamedTuple):
    """The line of W5 that fits, the ships that must roll under it in order, and the reason."""

    rule: str
    rollers: tuple[ShipState, ...]
    why: str


def grip(power: int, distance: int) -> int:
    return power // max(distance, 1)


def rolls_for_tractors(ship: ShipState) -> bool:
    return ship.rating is not None and not ship.ultrawarp


def could_roll(holder: ShipState, target: ShipState) -> bool:
    """Whether either would roll at a contact that is neither slow nor matched."""
    return rolls_for_tractors(holder) or (rolls_for_tractors(target) and not target.willing)


def both_slow(one: ShipState, other: ShipState, rules: Rules) -> bool:
    """Case (a)."""
    return max(abs(one.speed), abs(other.speed)) < rules.safe_speed


def matching_speeds(speed: int, rules: Rules) -> range:
    """The speeds that match this one under case (c): of the same warp factor, or close to it."""
    warp = factor(speed)
    slowest = min(warp**3, speed - rules.match_within)
    return range(max(slowest, 1), max((warp + 1) ** 3, speed + rules.match_within + 1))


def matched(one: ShipState, other: ShipState, rules: Rules) -> bool:
    """Case (c)."""
    same_way = one.heading is not None and one.heading == other.heading
    return same_way and abs(one.speed) in matching_speeds(abs(other.speed), rules)


def who_rolls(
    holder: ShipState, target: ShipState, rules: Rules, *, mutual: bool, pair: bool = False
) -> Case:
    """The first line that fits. For a hub's `pair`, cases (b) and (d) do not apply."""
    speeds = f"{abs(holder.speed):,} and {abs(target.speed):,}"
    if both_slow(holder, target, rules):
        return _case("W5a", (), f"Speeds {speeds} are both under {rules.safe_speed:,}")
    if anchors := [ship.name for ship in (holder, target) if is_immobile(ship.entry)]:
        mobile = tuple(ship for ship in (holder, target) if not is_immobile(ship.entry))
        return _case("W5e", mobile, f"{anchors[0]} is immobile")
    apart = abs(abs(holder.speed) - abs(target.speed))
    if matched(holder, target, rules):
        how = (
            f"within {rules.match_within:,} of each other"
            if apart <= rules.match_within
            else "of one warp factor"
        )
        return _case("W5c", (), f"They head the same way, and speeds {speeds} are {how}")
    if mutual and not pair:
        return _case("W5d", (holder, target), "Each has a tractor on the other")
    unmatched = f"Speeds {speeds} are {apart:,} apart"
    if resting := [ship.name for ship in (holder, target) if not ship.speed]:
        unmatched = f"At speeds {speeds}, {resting[0]} has no heading to match"
    elif holder.heading != target.heading:
        unmatched = f"At speeds {speeds}, they head different ways"
    if target.willing and not pair:
        return _case("W5b", (holder,), f"{unmatched}, but {target.name} is willing")
    return _case("W5", (holder, target), unmatched)


def _case(rule: str, exposed: tuple[ShipState, ...], reason: str) -> Case:
    rollers = tuple(filter(rolls_for_tractors, exposed))
    if len(rollers) == 2:
        who = "one roll for both, at the worse rating" if rule == "W5d" else "both roll"
    else:
        who = f"only {rollers[0].name} rolls" if rollers else "nobody rolls"
    if spared := [ship.name for ship in exposed if ship not in rollers]:
        who += f" ({listed(spared)} never {'does' if len(spared) == 1 else 'do'})"
    return Case(rule, rollers, f"{reason}: {who}")


def strain_from_speed(link: LinkState, rules: Rules) -> str | None:
    """Pulling against each other strains a link."""
    one, other = link.holder, link.held
    if one.this_turn.speed_change * other.this_turn.speed_change < 0 and not both_slow(one, other, rules):
        return "one speeds up while the other slows"
    return None


def is_strained_by_breaking_away(link: LinkState, rules: Rules) -> bool:
    return link.case == "W5c" or rules.strain_any_link


def strain_from_turning(link: LinkState, rules: Rules) -> str | None:
    """Turning apart strains a link, in an impulse in which one of its ships steers."""
    one, other = link.holder, link.held
    turns = (one.this_turn, other.this_turn)
    if both_slow(one, other, rules):
        return None
    if one.in_warp and other.in_warp and turns[0].steered * turns[1].steered < 0:
        return "they have turned opposite ways"
    broke_away = any(turn.speed_change > 0 and turn.steered for turn in turns)
    if is_strained_by_breaking_away(link, rules) and broke_away and one.heading != other.heading:
        made = "it was made at matched speeds, and " if link.case == "W5c" else ""
        return f"{made}one has both sped up and turned away"
    return None
