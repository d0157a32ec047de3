"""Can this ship catch that one, and when? A chase from a scenario, or from two warps and a gap."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from des.analysis.questions.set_up_flags import ALLOCATED, DRIVE, SetUpFlag, for_each_ship, ships_described
from des.analysis.workers.workers import Progress, unwatched
from des.core import limits
from des.core.errors import InputError, ScenarioError
from des.core.forms import Whole
from des.core.scenario import TURN, Scenario, checked_scenario
from des.files.document import Document, Setting
from des.files.problems import Problems, flag_name
from des.files.settings import refuse_unknown, settings_of
from des.files.text import refuse
from des.flight.engine import FlightEngine
from des.flight.forms import HEXES, RANGE, WARP
from des.flight.geometry.hexes import distance
from des.flight.questions.chase import (
    after_head_start,
    stern_chase,
    with_border,
    with_dodging,
    with_hunting,
    with_length,
)
from des.flight.questions.outlook import Outlook, outlook_of
from des.flight.result import FlightResult
from des.flight.scenario import Flight
from des.flight.tables import CATCH_RANGE
from des.game import Game, run, with_dice

_STEPS_OF_PROGRESS = 50
FLAGS = for_each_ship(
    "chaser",
    "target",
    warp=SetUpFlag("WARP", "The {}'s rated maximum warp.", "max_warp"),
    cruise=SetUpFlag("WARP", "Its cruising warp, for the table's ruling. [default: the same]", "cruise_warp"),
    allocated=ALLOCATED,
    speed=SetUpFlag("N", "Its speed as the chase begins. [default: allocated]", "speed"),
    drive=DRIVE,
) | {
    "gap": SetUpFlag("HEXES", "How far ahead the target is."),
    "head_start": SetUpFlag("TURNS", "Turns that the target has fled, from that gap, before turn 1."),
    "within": SetUpFlag("HEXES", f"The range that counts as a catch. [default: {CATCH_RANGE}]"),
}


def play(flight: Flight, seed: int | None = None, *, record: bool, progress: Progress) -> FlightResult:
    game = Game(flight, seed=seed, record=record)
    turns = with_length(flight).turns
    for turn in range(game.now.turn + 1, turns, turns // _STEPS_OF_PROGRESS + 1):
        if game.over or progress is unwatched:
            break
        game.run(turn)
        progress("Playing", turn, turns)
    return cast(FlightResult, game.run())


def best_play(dodged: FlightResult, progress: Progress) -> Outlook:
    """The solver's verdict at the first turn's start of a game at which a catch is forced.

    If there is none, it is for the start at which the ships were nearest.
    """
    game = Game(dodged.scenario, seed=dodged.seed, record=False)
    starts: list[tuple[tuple[bool, bool, int], FlightEngine]] = []
    while not game.over and not (engine := cast(FlightEngine, game.engine)).state.caught:
        outlook = outlook_of(engine, supposes_held_speed=False, with_remedies=False)
        if outlook.forcing:
            return outlook
        duel = outlook.now.duel
        rank = not outlook.later_turns, not duel, distance(duel.chaser.at, duel.target.at) if duel else 0
        starts = [min([*starts, (rank, engine.trial())], key=lambda start: start[0])]
        progress("Solving each turn", outlook.turn, dodged.turn)
        game.run(outlook.turn)
    return outlook_of(starts[0][1], supposes_held_speed=False)


def second_try(flown: FlightResult, progress: Progress) -> FlightResult | None:
    """The same chase and dice with `hunt`, if that makes a catch which `pursue` missed."""
    chase, flight = flown.chase, flown.scenario
    if not chase or chase.caught_at or not chase.earliest or chase.earliest > (flown.turn, flown.impulse):
        return None
    # Another pilot would change the past of a saved game.
    if flight.played or (hunting := with_hunting(flight)) == flight:
        return None
    hunted = play(hunting, flown.seed, record=False, progress=progress)
    return hunted if hunted.chase and hunted.chase.caught_at else None


def chase(
    scenario: Scenario | None = None,
    *,
    dodge: bool = False,
    border: int | None = None,
    seed: int | None = None,
    dice: Sequence[int] | None = None,
    set: Mapping[str, Any] | None = None,
    **flags: Any,
) -> FlightResult:
    """Play a scenario's chase, or a stern chase: `chase(chaser_warp=8, target_warp=6, gap=60)`.

    The keywords are the flags of `des chase`. With `dodge`, it gives the game in which the target dodges.
    """
    refuse_unknown(flags, (*FLAGS, "turns"))
    found, settings = Problems(), settings_of(set)
    border = None if border is None else found.checked("--border", border, RANGE)
    if scenario is None:
        flight: Scenario = from_values(flags, settings, found)
    else:
        settings += settings_for_file(flags, found)
        flight = found.scenario(Document(checked_scenario(scenario).to_dict()), settings)
    ready = set_up(with_dice(flight, seed, dice), "the scenario", border, dodge=dodge)
    return cast(FlightResult, run(with_dodging(ready) if dodge else ready))


def set_up(flight: Scenario, name: str, border: int | None, *, dodge: bool) -> Flight:
    """`name` is what a message calls the scenario."""
    if not isinstance(flight, Flight) or flight.catch is None:
        raise InputError(f"{name}: there is no [catch] to answer. Add one, or play the file with `des run`.")
    if border is not None and flight.arrive:
        raise InputError(
            f"--border: {name} has an [arrive] already. Leave out the flag, or change it with --set."
        )
    if (dodge or border is not None) and flight.played:
        raise InputError(f"{name}: --dodge and --border would change a saved game's past. Try `des advise`.")
    return flight if border is None else with_border(flight, border)


def settings_for_file(values: Mapping[str, Any], found: Problems) -> list[Setting]:
    """Those of the flags that apply to a whole scenario, as edits. Any other is a problem."""
    paths = {"turns": "turns", "within": "catch.within"}
    fix = "Leave it out, or change the file's value with --set."
    for name in (name for name in values if name not in paths):
        message = f"this flag is for a {'chase' if name in FLAGS else 'tow'} with no file"
        found.add(flag_name(name), message, fix)
    return [Setting(path, values[name], flag_name(name)) for name, path in paths.items() if name in values]


def from_values(values: Mapping[str, Any], settings: Sequence[Setting], found: Problems) -> Flight:
    """The edited chase that some unchecked values describe. They are keyed as in `FLAGS`, with `turns`."""
    for name in ("chaser_warp", "target_warp", "gap"):
        if name not in values:
            found.add(flag_name(name), "this flag is missing", "Add it, or name a file.")
    gap = found.checked("--gap", values.get("gap", 0), RANGE)
    head_start = found.checked("--head-start", values.get("head_start", 0), Whole(0, limits.TURNS))
    within = found.checked("--within", values.get("within", CATCH_RANGE), RANGE)
    turns = found.checked("--turns", values["turns"], TURN) if "turns" in values else None
    document = ships_described(FLAGS, values)
    for ship in document.data["ship"]:
        # A default is copied only from a good value, so that one bad flag is reported once.
        ship.setdefault("cruise_warp", Problems().checked("", ship["max_warp"], WARP))
        ship.setdefault("speed", Problems().checked("", ship["allocated_speed"], HEXES))
    pair = found.scenario(document, ())
    assert isinstance(pair, Flight)
    data = stern_chase(*pair.ships, gap=gap, within=within, turns=turns).to_dict()
    flight = found.scenario(Document(data), settings)
    assert isinstance(flight, Flight)
    # The head start comes last, since an edit may change how the target flies it.
    try:
        return after_head_start(flight, head_start)
    except ScenarioError as error:
        message = f"the target cannot flee for so long: {error.problems[0].message}"
        refuse("--head-start", message, "Shorten it, or the gap.")
