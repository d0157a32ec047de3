"""The tables of a flight scenario, as frozen values. Each field is a key of the file."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal

from attrs import frozen

from des.core import limits
from des.core.clock import Moment
from des.core.forms import Flag, ListOf, Name, Number, Time, Whole, Word
from des.core.scenario import TURN, given_key
from des.core.tables import REQUIRED, Table, key, with_keys
from des.flight.actions import Action, action, actions_declared
from des.flight.forms import (
    HEXES,
    NO_PILOT,
    POINTS,
    RANGE,
    SPEED,
    WARP,
    Band,
    ChasersForm,
    DamageTableForm,
    DestinationForm,
    FacedPlace,
    FacingForm,
    GoalForm,
    NewRatingForm,
    OrBlank,
    PlaceForm,
    RatingForm,
    StartForm,
)
from des.flight.geometry.hexes import SIDES, Place
from des.flight.geometry.turn_modes import TURN_MODES
from des.flight.geometry.warp import IMPULSES, speed_of
from des.flight.move_costs import MoveCostForm
from des.flight.pilots.traits import PILOTS

Drive = Literal["warp", "transwarp", "ultrawarp"]
Side = Literal["left", "right"]

TRACTOR_POWER = 3
CATCH_RANGE = 3

_FACING = FacingForm()
_RATED_WARP = OrBlank[Any](WARP, None)
_SHIP = Name()
_FLAG = Flag()


class _Unsaid(str):
    """A default, as against the same text given on purpose."""


_UNSAID = _Unsaid("A")


@frozen(kw_only=True)
class Rules:
    """The house switches."""

    tumble_on: int = key(Whole(0, 6), 1, "A ship that breaks down tumbles on this or less.")
    recovery: int = key(Whole(0, IMPULSES * limits.TURNS), 16, "Impulses to recover from a breakdown.")
    safe_speed: int = key(HEXES, 64, "Two ships under this speed never roll for a tractor.")
    match_within: int = key(HEXES, 60, "Speeds this close count as matched.")
    warp_hexsides: int = key(Whole(0, IMPULSES), 1, "The hexsides that a ship in warp may turn in one turn.")
    tractor_range: int = key(RANGE, 3, "The farthest that a tractor reaches.")
    minimum_shields: int = key(POINTS, 5, "The most shields that are up in warp.")
    pace_share: Fraction = key(
        Number(0, 1, above=True), Fraction(1, 3), "The share of its speed that transwarp may move at once."
    )
    count_launch_turn: bool = key(_FLAG, True, "Count the turn of running up to warp toward the damage cap.")
    gradual_start: bool = key(_FLAG, False, "A secured ship gains at most 10, or doubles its speed.")
    breakdown_damage: bool = key(_FLAG, False, "A breakdown costs a fifth of the allocated speed.")
    move_order: Literal["drive", "hexes"] = key(
        Word("drive", "hexes"), "drive", "Who moves first: the better drive, or simply the longer move."
    )
    high_warp: int = key(HEXES, 0, "A strained ship rolls only as it goes into warp above this speed.")
    jump_by: Literal["speed", "impulse"] = key(
        Word("speed", "impulse"),
        "speed",
        "What jumps: a speed beyond warp 10, or only such a move in one impulse.",
    )
    strain_any_link: bool = key(
        _FLAG, False, "Speeding up and turning away strains a link however it was made."
    )


@frozen(kw_only=True)
class Weapon:
    """The user's own table of damage."""

    name: str = key(Name(), REQUIRED, "What a fire order calls it.")
    damage: Sequence[Band] = key(DamageTableForm(), REQUIRED, "By effective range, the damage of each face.")


@frozen(kw_only=True)
class Ship:
    """A ship as play begins."""

    name: str = key(Name(), REQUIRED, "What the ship is called.")
    allocated_speed: int = key(HEXES, REQUIRED, "The most movement that it can pay for in one turn.")
    max_warp: Fraction | None = key(_RATED_WARP, None, "Its rated maximum. With none it cannot go into warp.")
    cruise_warp: Fraction | None = key(
        _RATED_WARP, None, "Its cruising warp, for the table's ruling on a chase."
    )
    drive: Drive = key(Word("warp", "transwarp", "ultrawarp"), "warp", "Its kind of drive.")
    at: tuple[int, int] = key(StartForm(), Place(0, 0), 'Where it starts. "1402C" gives its facing too.')
    facing: str = key(_FACING, _UNSAID, "A is up the map, and B to F follow clockwise.")
    speed: int | None = key(
        SPEED, None, "Its speed in the turn before turn 1. The default is 0.", twin="warp"
    )
    warp: Fraction | None = key(WARP, None, "The same as `speed`, as a warp factor.", twin="speed")
    turns_at_warp: int | None = key(HEXES, None, "Turns already spent in warp. The default is the fewest.")
    move_cost: Fraction = key(MoveCostForm(), Fraction(1), "Its weight in a tow.")
    breakdown: int | None = key(RatingForm(), 5, "The faces of a d6 on which it breaks down.")
    turn_mode: str = key(OrBlank(Word(*TURN_MODES), "D"), "D", "Its class of turn mode.")
    tractors: int = key(Whole(0, limits.TRACTORS), 1, "How many tractor beams it has.")
    tractor_power: int = key(POINTS, TRACTOR_POWER, "What its pilot puts in a beam, or in resisting one.")
    resist: int = key(POINTS, 0, "Its negative tractor as play begins.")
    shield: int = key(POINTS, 0, "Its shields at full strength.")
    fire_control: bool = key(_FLAG, True, "Whether it pays for fire control.")
    side: str | None = key(Name(), None, "Whose ship it is, and who wins by it. The default is its name.")
    pilot: str | None = key(Word(*PILOTS), None, "Who flies it when it has no orders.")
    target: str | None = key(_SHIP, None, "The ship that its pilot minds. The default comes from the goal.")
    to: tuple[int, int] | str | None = key(
        DestinationForm(), None, "The hex or ship that `travel` flies to. The default is its own arrival."
    )
    surrenders: bool = key(_FLAG, False, "Once it is held, its pilot gives up.")
    willing: bool = key(_FLAG, False, "It lets itself be tractored.")
    strained: bool = key(_FLAG, False, "It has broken down in warp, and rolls to go into warp again.")
    immobile: bool = key(_FLAG, False, "It is anchored.")
    starbase: bool = key(_FLAG, False, "It repairs ships, and is immobile.")
    displacer: bool = key(_FLAG, False, "It has a displacement device.")
    reckless: bool = key(_FLAG, False, "Its pilot tractors at the first chance, whatever the rolls.")
    weapons: Sequence[Weapon] = key(ListOf(Table(Weapon), limits.WEAPONS), (), "Its weapons.", name="weapon")

    def __attrs_post_init__(self) -> None:
        # Where the two facings disagree, both are left for the flight to report.
        facing = self.facing
        if isinstance(self.at, FacedPlace) and (facing is _UNSAID or facing == self.at.facing):
            facing = self.at.facing
            object.__setattr__(self, "at", Place(*self.at))
        object.__setattr__(self, "facing", str(facing))


def starting_speed(ship: Ship) -> int:
    return (ship.speed or 0) if ship.warp is None else speed_of(ship.warp)


def rated_maximum(ship: Ship, allocated: int) -> int:
    """The greater of the speed of its maximum warp and its allocated speed now."""
    return allocated if ship.max_warp is None else max(speed_of(ship.max_warp), allocated)


def side_of(ship: Ship) -> str:
    return ship.side or ship.name


def is_immobile(ship: Ship) -> bool:
    return ship.immobile or ship.starbase


@frozen(kw_only=True)
class Correction:
    """What the game master sets. The keys take effect in this order."""

    at: tuple[int, int] | None = key(PlaceForm(), None, "Its hex. This ends its links.")
    facing: str | None = key(_FACING, None, "Its facing. This is not a turn.")
    allocated_speed: int | None = key(HEXES, None, "Its allocated speed.")
    speed: int | None = key(SPEED, None, "Its speed. This ends a recovery and a standing order.", twin="warp")
    warp: Fraction | None = key(WARP, None, "The same as `speed`, as a warp factor.", twin="speed")
    breakdown: int | str | None = key(NewRatingForm(), None, "Its breakdown rating now.")
    strained: bool | None = key(_FLAG, None, "Whether it rolls to go into warp.")


@frozen(kw_only=True)
class Order:
    """One action by one ship. Each action is declared here and nowhere else; see `Action`."""

    ship: str = key(_SHIP, REQUIRED, "The ship that acts.")
    turn: int = key(TURN, REQUIRED, "The turn in which it acts.")
    impulse: int = key(Whole(1, IMPULSES), 1, "The impulse in which it acts.")
    speed: int | str | None = action(
        GoalForm(), 'A standing order of speed; "pilot" cancels one.', "speed", "120", "pilot", twin="warp"
    )
    warp: Fraction | None = action(WARP, "The same as `speed`, as a warp factor.", "speed", "5", twin="speed")
    pace: Sequence[int] | None = action(
        ListOf(HEXES, IMPULSES),
        "The hexes for each impulse, from this one on.",
        "pace",
        "72 72 45",
        duty="pace",
    )
    steer: Side | None = action(
        Word(*SIDES), "Turn one hexside.", "move", "left", "right after 2", details=("after",), duty="helm"
    )
    after: int | None = key(HEXES, None, "With `steer`: turn after this many hexes of the impulse's move.")
    slip: Side | None = action(Word(*SIDES), "Sideslip.", "move", "left", duty="helm")
    snap_turn: str | None = action(
        _FACING,
        "Face this way at once, and roll for breakdown.",
        "activity",
        "C",
        duty="helm",
        spoils_duel=True,
    )
    stop: bool = action(_FLAG, "Stop at once.", "activity", spoils_duel=True)
    tractor: str | None = action(
        _SHIP,
        "Try to link to this ship.",
        "activity",
        "SHIP",
        "SHIP within 3",
        "SHIP power 5",
        details=("power", "within"),
        duty="tractor",
        is_aimed=True,
        spoils_duel=True,
        spoils_merge=True,
    )
    power: int | None = key(POINTS, None, "With `tractor`: the beam's power. The default is 3.")
    release: str | None = action(
        _SHIP, "End the link to this ship.", "activity", "SHIP", duty="tractor", is_aimed=True
    )
    resist: int | None = action(POINTS, "Negative tractor, from now on.", "activity", "2")
    damage: int | None = action(
        POINTS, "Lose this much allocated speed as the next turn starts.", "activity", "6", is_masters=True
    )
    fire: str | None = action(
        _SHIP,
        "Fire at this ship.",
        "activity",
        "SHIP",
        "SHIP within 8",
        "SHIP weapon NAME",
        details=("weapon", "within"),
        is_aimed=True,
        spoils_merge=True,
    )
    weapon: str | None = key(Name(), None, "With `fire`: the one weapon. The default is all that are ready.")
    within: int | None = key(RANGE, None, "With `tractor` or `fire`: wait until it is legal at this range.")
    repair: bool = action(_FLAG, "Repair at a star base.", "activity", spoils_merge=True)
    displace: str | None = action(
        _FACING, "Jump 13 hexes this way.", "activity", "A", duty="displace", spoils_duel=True
    )
    pilot: str | None = action(
        Word(*PILOTS, NO_PILOT),
        'Hand the ship to this pilot; "none" takes it back.',
        "pilot",
        "hunt",
        "evade target SHIP",
        "travel to 4012",
        "none",
        details=("target", "to"),
        spoils_duel=True,
        spoils_merge=True,
    )
    target: str | None = key(_SHIP, None, "With `pilot`: the ship that it minds.")
    to: tuple[int, int] | str | None = key(DestinationForm(), None, "With `pilot`: where `travel` flies to.")
    set: Correction | None = action(
        Table(Correction),
        "The game master corrects the ship.",
        "activity",
        "at 1010 facing D speed 64",
        is_masters=True,
        spoils_duel=True,
        spoils_bound=True,
        spoils_merge=True,
    )
    roll: bool = action(
        _FLAG,
        "The game master has it roll for breakdown.",
        "activity",
        is_masters=True,
        spoils_duel=True,
        spoils_bound=True,
    )
    given: Moment | None = given_key(IMPULSES)
    cancelled: Moment | None = key(
        Time(IMPULSES, may_be_start=True), None, "It was withdrawn after this time, and stood up to then."
    )


ACTIONS: Any = actions_declared(Order)


def actions_of(order: Order) -> list[str]:
    return [name for name in ACTIONS if (given := getattr(order, name)) is not None and given is not False]


def action_of(order: Order) -> str:
    """The name of the one action of an order in a checked scenario."""
    return actions_of(order)[0]


def declared(order: Order) -> Action:
    found: Action = ACTIONS[action_of(order)]
    return found


def is_read(order: Order) -> bool:
    """It is not withdrawn before its time."""
    return not order.cancelled or order.cancelled >= (order.turn, order.impulse)


def handed_over(ship: Ship, order: Order) -> Ship:
    """The ship's table as a pilot order leaves it."""
    pilot = None if order.pilot == NO_PILOT else order.pilot
    return with_keys(ship, pilot=pilot, target=order.target or ship.target, to=order.to or ship.to)


@frozen(kw_only=True)
class Link:
    """A tractor link that stands as play begins."""

    holder: str = key(_SHIP, REQUIRED, "The ship whose beam it is.")
    held: str = key(_SHIP, REQUIRED, "The ship that it holds.")
    power: int = key(POINTS, TRACTOR_POWER, "The beam's power.")
    matched: bool = key(_FLAG, False, "It was made at matched speeds (W5c), so breaking away strains it.")


@frozen(kw_only=True)
class Terrain:
    """A disc of hexes."""

    at: tuple[int, int] = key(PlaceForm(), REQUIRED, "Its centre.")
    radius: int = key(RANGE, 0, "Its radius; 0 is one hex.")
    effect: Literal["hazard", "solid"] = key(Word("hazard", "solid"), "hazard", "It damages, or destroys.")
    damage: int = key(POINTS, 1, "The damage for each hex of a hazard that a ship enters.")


@frozen(kw_only=True)
class Catch:
    """The goal of a chase."""

    chaser: str | Sequence[str] = key(ChasersForm(), REQUIRED, "The ship that chases, or a list of them.")
    target: str = key(_SHIP, REQUIRED, "The ship that it is after.")
    by: Literal["range", "tractor", "weapons"] = key(
        Word("range", "tractor", "weapons"), "range", "What counts as a catch."
    )
    within: int = key(RANGE, CATCH_RANGE, "The range of a catch by range.")


def chasers_of(catch: Catch) -> Sequence[str]:
    return (catch.chaser,) if isinstance(catch.chaser, str) else catch.chaser


@frozen(kw_only=True)
class Arrive:
    """The goal of a journey."""

    ship: str = key(_SHIP, REQUIRED, "The ship that must arrive.")
    at: tuple[int, int] | None = key(PlaceForm(), None, "The hex to reach.")
    to: str | None = key(_SHIP, None, "The ship to reach, in place of `at`.")
    within: int = key(RANGE, 0, "How near is near enough.")
    stopped: bool = key(_FLAG, False, "It, and every ship linked to it, must also be at speed 0.")
    border: str | None = key(_FACING, None, "The place is a whole line, to be crossed going this way.")
    passing: bool = key(_FLAG, False, "It is enough to fly through the place.")
    after_catch: bool = key(
        _FLAG, False, "A catch does not end play, and the ship can arrive only after one."
    )
