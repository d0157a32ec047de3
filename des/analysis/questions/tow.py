"""What happens if I tow it? The haul, the chance that it gets there, and the safe way."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from attrs import evolve, field, frozen

from des.analysis.odds.chance import Chance
from des.analysis.odds.odds import odds
from des.analysis.questions.set_up_flags import ALLOCATED, DRIVE, SetUpFlag, for_each_ship, ships_described
from des.core.errors import InputError
from des.core.forms import Flag, Whole
from des.core.limits import COORDINATE
from des.core.scenario import FORMAT
from des.files.document import Document, Setting
from des.files.problems import Problems
from des.files.settings import refuse_unknown, settings_of
from des.flight.forms import FacingForm
from des.flight.geometry.warp import factor
from des.flight.questions.tow import Haul, SafeWay, Trip, haul, safe_way
from des.flight.scenario import Flight
from des.flight.tables import Ship, starting_speed

FLAGS = {
    "distance": SetUpFlag("HEXES", "How far to tow."),
    "toward": SetUpFlag("FACING", "The way to tow. The ships head A at contact. [default: A]"),
    "willing": SetUpFlag(
        None, "The target lets itself be towed, and brakes if that helps. [default: unwilling]"
    ),
    "stopped": SetUpFlag(None, "The tow must end at speed 0."),
} | for_each_ship(
    "tug",
    "target",
    speed=SetUpFlag("N", "The {}'s speed at contact. [default: 0]", "speed"),
    warp=SetUpFlag("WARP", "The same, as a warp factor.", "warp"),
    max_warp=SetUpFlag("WARP", "Its rated maximum. [default: what its speed needs]", "max_warp"),
    allocated=ALLOCATED,
    cost=SetUpFlag("COST", "Its move cost, such as 1.5 or 2/3. [default: 1]", "move_cost"),
    breakdown=SetUpFlag("RATING", "Its breakdown rating, or none. [default: 5-6]", "breakdown"),
    drive=DRIVE,
)


@frozen
class Tow:
    """`chance` is that the tow gets there, with one try at the contact as the ships are."""

    _haul: Haul = field(repr=False)
    chance: Chance
    # None if the contact needs no rolls, or if there is no way round them.
    _safe_way: SafeWay | None = field(repr=False)

    @property
    def turns(self) -> int | None:
        """How long it takes if no ship breaks down. None if it cannot be done."""
        return None if self._haul.hindrance else self._haul.result.turn

    @property
    def scenario(self) -> Flight:
        """The tow with its contact, so that its odds of arriving are `chance`."""
        return self._haul.scenario

    def to_dict(self) -> dict[str, Any]:
        """The tow as `--json` prints it."""
        haul, safe = self._haul, self._safe_way
        return {
            "format": FORMAT,
            "rule": haul.rule,
            "why": haul.why,
            "rollers": list(haul.rollers),
            "ships": {
                name: {"pseudo_speed": speed, "pseudo_max": haul.pseudo_maximums[name]}
                for name, speed in haul.pseudo_speeds.items()
            },
            "distance": haul.trip.distance,
            "turns": self.turns,
            "impulse": self.turns and haul.result.impulse,
            "chance": self.chance.to_dict(),
            "safe_way": safe
            and {
                "linked": safe.linked._asdict(),
                "tug_speed": safe.tug_speed,
                "turns": safe.arrived.turn,
                "impulse": safe.arrived.impulse,
                "extra_turns": self.turns and safe.arrived.turn - self.turns,
            },
        }


def tow(
    *,
    distance: int,
    toward: str = "A",
    willing: bool = False,
    stopped: bool = False,
    set: Mapping[str, Any] | None = None,
    **ships: Any,
) -> Tow:
    """Who rolls for a tow, how long it takes, and its risk. The keywords are the flags of `des tow`."""
    refuse_unknown(ships, FLAGS)
    given = {name: value for name, value in ships.items() if value is not None}
    values = {"distance": distance, "toward": toward, "willing": willing, "stopped": stopped, **given}
    return answer_tow(values, settings_of(set), Problems())


def answer_tow(values: Mapping[str, Any], settings: Sequence[Setting], found: Problems) -> Tow:
    """From unchecked values, keyed as in `FLAGS`."""
    pair, trip = _read(values, settings, found)
    linked = haul(pair, trip)
    if not linked.rollers:
        return Tow(linked, Chance.known(Fraction(linked.hindrance is None)), None)
    return Tow(linked, odds(linked.scenario, exact=True).chance_of("arrived"), safe_way(pair, trip))


def tow_scenario(values: Mapping[str, Any], settings: Sequence[Setting], found: Problems) -> Flight:
    """The scenario that `--save` would write, with as many turns as it needs."""
    return haul(*_read(values, settings, found)).scenario


def _read(values: Mapping[str, Any], settings: Sequence[Setting], found: Problems) -> tuple[Flight, Trip]:
    if "distance" not in values:
        found.add("--distance", "this flag is missing", "Say how many hexes to tow.")
    trip = Trip(
        found.checked("--distance", values.get("distance", 1), Whole(1, COORDINATE // 2)),
        found.checked("--toward", values.get("toward", "A"), FacingForm()),
        found.checked("--stopped", values.get("stopped", False), Flag()),
    )
    return _edited(_pair(values, found), settings, found), trip


def _pair(values: Mapping[str, Any], found: Problems) -> Flight:
    """The tug and its target, as a flight with no orders."""
    willing = found.checked("--willing", values.get("willing", False), Flag())
    pair = found.scenario(ships_described(FLAGS, values), ())
    assert isinstance(pair, Flight)
    tug, target = (
        ship if f"{ship.name.lower()}_max_warp" in values else _rated_for_its_speed(ship)
        for ship in pair.ships
    )
    return Flight(ships=[tug, evolve(target, willing=willing)])


def _edited(pair: Flight, settings: Sequence[Setting], found: Problems) -> Flight:
    """The tow lays out the rest of the scenario itself, so an edit to that would be lost."""
    edited = found.scenario(Document(pair.to_dict()), settings)
    assert isinstance(edited, Flight)
    places = [
        [(ship.name, ship.at, ship.facing, ship.pilot) for ship in each.ships] for each in (pair, edited)
    ]
    if edited != Flight(ships=edited.ships, rules=edited.rules) or places[0] != places[1]:
        raise InputError(
            "--set: a tow takes edits only to its rules, and to what its two ships can do. "
            "For more, write it with --save and edit that."
        )
    return edited


def _rated_for_its_speed(ship: Ship) -> Ship:
    """Its own warp if that was given; else the least whole warp that allows its speed, if it is in warp."""
    speed = starting_speed(ship)
    if ship.warp is not None or speed <= ship.allocated_speed:
        return evolve(ship, max_warp=ship.warp)
    return evolve(ship, max_warp=Fraction(factor(speed - 1) + 1))
