"""The scenarios that a sweep or a search plays: a file's, a stern chase or a tow, with some values varied."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve, frozen

from des.analysis.questions import chase, tow
from des.analysis.questions.grid import plain_path
from des.analysis.questions.set_up_flags import SetUpFlags
from des.core.scenario import TURN, Scenario, checked_scenario
from des.core.tables import find_key
from des.core.words import fold_name, suggest
from des.files.document import Document, Setting
from des.files.load import build
from des.files.problems import Problems, flag_name
from des.files.settings import refuse_unknown, settings_of
from des.files.text import refuse
from des.flight.questions.chase import with_dodging
from des.flight.scenario import Flight
from des.flight.tables import starting_speed


class _SetUp(NamedTuple):
    """A flight that flags describe."""

    noun: str
    # The flag that each name or path means. A path that a flag also sets is read as that flag, so that what
    # follows from the flag (the cruising warp, the head start) follows from the path too.
    flags: Mapping[str, str]
    build: Callable[[Mapping[str, Any], Sequence[Setting], Problems], Flight]


def _tow(values: Mapping[str, Any], settings: Sequence[Setting], found: Problems) -> Flight:
    turns = found.checked("--turns", values["turns"], TURN) if "turns" in values else None
    flight = tow.tow_scenario(values, settings, found)
    if turns is None:
        return flight
    return evolve(flight, turns=turns, orders=[order for order in flight.orders if order.turn <= turns])


def _meanings(flags: SetUpFlags) -> dict[str, str]:
    paths = {f"ship.{flag.role}.{flag.key}": name for name, flag in flags.items() if flag.role}
    return {name: name for name in (*flags, "turns")} | paths


_CHASE = _SetUp("chase", _meanings(chase.FLAGS) | {"catch.within": "within"}, chase.from_values)
_TOW = _SetUp("tow", _meanings(tow.FLAGS), _tow)
# As one of these grows, a catch only gets easier, or only harder.
_ONE_WAY = ("gap", "head_start", "within", "turns", "chaser_warp", "target_warp")


@frozen
class Cases:
    """With no document, `values` are the flags of a chase or of a tow."""

    document: Document | None
    values: Mapping[str, Any]
    settings: Sequence[Setting]
    dodge: bool = False

    def build(self, varied: Sequence[Setting]) -> Scenario:
        edits = [*self.settings, *varied]
        scenario = build(self.document, edits) if self.document else self._from_flags(edits)
        if not self.dodge:
            return scenario
        return with_dodging(chase.set_up(scenario, "--dodge", None, dodge=True))

    def overridden(self, paths: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Each flag or edit whose place one of these varied paths takes, and that path."""
        flags = [Setting(name, value, flag_name(name)) for name, value in self.values.items()]
        varied = {self._meaning(path, paths): path for path in paths}
        for edit in (*(() if self.document else flags), *self.settings):
            if path := varied.get(self._meaning(edit.path, paths)):
                yield edit.origin, path

    def is_tow(self, varied: str) -> bool:
        return not self.document and self._set_up([varied]) is _TOW

    def changes_once(self, path: str, flight: Scenario) -> bool:
        """Whether the outcome is known to change only once as this path grows. `flight` is at an end."""
        if self.document or self.settings or self.dodge or not isinstance(flight, Flight):
            return False
        flag = self._meaning(path, [path])
        if self.is_tow(path):
            # The two ships then fly dead ahead, and the tug at full power, however far they have to go.
            is_straight = fold_name(str(self.values.get("toward", "A"))) == "a"
            return flag in ("distance", "turns") and is_straight and not self.values.get("stopped")
        # A chaser that can keep to the target's speed can make any less ground, so it need never overshoot.
        chaser, target = flight.ships
        can_hold_back = 0 <= starting_speed(target) >= starting_speed(chaser) - chaser.allocated_speed
        return can_hold_back and flag in _ONE_WAY

    def _set_up(self, paths: Iterable[str]) -> _SetUp:
        named = set(map(plain_path, (*self.values, *paths)))
        return _TOW if named & (tow.FLAGS.keys() - chase.FLAGS.keys()) else _CHASE

    def _meaning(self, path: str, varied: Iterable[str]) -> str:
        """One name for a flag and the path that it sets."""
        return self._set_up(varied).flags.get(plain_path(path), plain_path(path))

    def _from_flags(self, edits: Sequence[Setting]) -> Flight:
        set_up, values, settings = self._set_up(edit.path for edit in edits), {}, []
        for edit in (*(Setting(name, value, flag_name(name)) for name, value in self.values.items()), *edits):
            path = plain_path(edit.path)
            if path in set_up.flags:
                values[set_up.flags[path]] = edit.value
            elif "." in path or find_key(Flight, path):
                settings.append(edit)
            else:
                names = dict.fromkeys((*_CHASE.flags.values(), *_TOW.flags.values()))
                fix = suggest(edit.path, [name.replace("_", "-") for name in names])
                fix = "Give the flags of a chase, or those of a tow." if path in names else fix
                refuse(edit.origin, f"a {set_up.noun} has no such flag", fix)
        if self.dodge and set_up is _TOW:
            refuse("--dodge", "a tow has no such flag", "Leave it out.")
        return set_up.build(values, settings, Problems())


def cases_of(
    scenario: Scenario | None, set: Mapping[str, Any] | None, flags: Mapping[str, Any], *, dodge: bool
) -> Cases:
    """From the arguments of a function in Python."""
    refuse_unknown(flags, (*chase.FLAGS, *tow.FLAGS, "turns"))
    if scenario is None:
        return Cases(None, flags, settings_of(set), dodge)
    document, found = Document(checked_scenario(scenario).to_dict()), Problems()
    settings = [*settings_of(set), *chase.settings_for_file(flags, found)]
    found.check()
    return Cases(document, flags, settings, dodge)
