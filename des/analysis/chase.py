"""x"""

from collections.abc import Mapping, Sequence
from typing import Any

from des.core import limits
from des.core.errors import Problem, ScenarioError
from des.core.forms import Whole
from des.core.scenario import TURN
from des.files.document import Document, Setting
from des.files.problems import Problems, flag_name
from des.flight.forms import HEXES, RANGE, WARP
from des.flight.questions.chase import ALLOCATED_SPEED, after_head_start, stern_chase
from des.flight.scenario import Flight
from des.flight.tables import CATCH_RANGE

_ROLES = ("chaser", "target")
# Each flag's key in the ship's table, its metavar and its help.
_SHIP_FLAGS = {
    "warp": ("max_warp", "WARP", "The {}'s rated maximum warp."),
    "cruise": ("cruise_warp", "WARP", "Its cruising warp, for the table's ruling. [default: the same]"),
    "allocated": ("allocated_speed", "N", f"Its allocated speed. [default: {ALLOCATED_SPEED}]"),
    "speed": ("speed", "N", "Its speed as the chase begins. [default: allocated]"),
    "drive": ("drive", "DRIVE", "warp, transwarp or ultrawarp. [default: warp]"),
}
_CHASE_FLAGS = {
    "gap": ("HEXES", "How far ahead the target is."),
    "head_start": ("TURNS", "Turns that the target has fled, from that gap, before turn 1."),
    "within": ("HEXES", f"The range that counts as a catch. [default: {CATCH_RANGE}]"),
}
_REQUIRED = ("chaser_warp", "target_warp", "gap")
NAMES = (*(f"{role}_{flag}" for role in _ROLES for flag in _SHIP_FLAGS), *_CHASE_FLAGS)
# The flag that sets each of these paths of the scenario.
FLAG_OF_PATH = {
    f"ship.{role}.{key}": f"{role}_{flag}" for role in _ROLES for flag, (key, _, _) in _SHIP_FLAGS.items()
}


def settings_for_file(values: Mapping[str, Any], found: Problems) -> list[Setting]:
    """Those of the flags that apply to a whole scenario, as edits. Any other is a problem."""
    paths = {"turns": "turns", "within": "catch.within"}
    fix = "Leave it out, or change the file's value with --set."
    for name in values.keys() - paths.keys():
        found.problems.append(Problem((), "this flag is for a chase with no file", fix, flag_name(name)))
    return [Setting(path, values[name], flag_name(name)) for name, path in paths.items() if name in values]


def from_values(values: Mapping[str, Any], settings: Sequence[Setting], found: Problems) -> Flight:
    """The edited chase that some unchecked values describe. They are keyed as in `NAMES`, with `turns`."""
    for name in _REQUIRED:
        if name not in values:
            found.problems.append(
                Problem((), "this flag is missing", "Add it, or name a file.", flag_name(name))
            )
    gap = found.checked("--gap", values.get("gap", 0), RANGE)
    head_start = found.checked("--head-start", values.get("head_start", 0), Whole(0, limits.TURNS))
    within = found.checked("--within", values.get("within", CATCH_RANGE), RANGE)
    turns = found.checked("--turns", values.get("turns", 1), TURN)
    document = Document({"ship": [_ship(role, values) for role in _ROLES]})
    for n, role in enumerate(_ROLES):
        for flag, (key, _, _) in _SHIP_FLAGS.items():
            document.origins["ship", n, key] = flag_name(f"{role}_{flag}")
    pair = found.scenario(document, ())
    assert isinstance(pair, Flight)
    data = stern_chase(*pair.ships, gap=gap, within=within, turns=turns).to_dict()
    if "turns" not in values:
        # What the answer needs depends on the edits, so the caller settles it.
        data.pop("turns", None)
    flight = found.scenario(Document(data), settings)
    assert isinstance(flight, Flight)
    # The head start comes last, since an edit may change how the target flies it.
    try:
        return after_head_start(flight, head_start)
    except ScenarioError as error:
        message = f"the target cannot flee for so long: {error.problems[0].message}"
        raise ScenarioError([Problem((), message, "Shorten it, or the gap.", "--head-start")]) from None


def _ship(role: str, values: Mapping[str, Any]) -> dict[str, Any]:
    ship = {"name": role.title(), "max_warp": limits.WARP, "allocated_speed": ALLOCATED_SPEED}
    ship |= {
        key: values[f"{role}_{flag}"]
        for flag, (key, _, _) in _SHIP_FLAGS.items()
        if f"{role}_{flag}" in values
    }
    # A default is copied only from a good value, so that one bad flag is reported once.
    quiet = Problems()
    ship.setdefault("cruise_warp", quiet.checked("", ship["max_warp"], WARP))
    ship.setdefault("speed", quiet.checked("", ship["allocated_speed"], HEXES))
    return ship
