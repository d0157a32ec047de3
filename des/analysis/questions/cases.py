"""The scenarios that a sweep or a search plays: a given one or a stern chase, with some values varied."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import define

from des.analysis.questions.chase import FLAG_OF_PATH, NAMES, from_values, settings_for_file
from des.analysis.questions.grid import plain_path
from des.core.errors import Problem, ScenarioError
from des.core.scenario import Scenario, checked_scenario
from des.core.tables import find_key
from des.core.words import suggest
from des.files.document import Document, Setting
from des.files.load import build
from des.files.problems import Problems, flag_name
from des.files.settings import refuse_unknown, settings_of
from des.flight.questions.chase import target_flies_straight
from des.flight.scenario import Flight

# What each path means in a chase with no file. A path that a flag also sets is read as that flag, so that
# what follows from the flag (the cruising warp, the head start) follows from the path too.
_CHASE_FLAGS = {name: name for name in (*NAMES, "turns")} | FLAG_OF_PATH | {"catch.within": "within"}


@define
class Cases:
    """With no document, `values` are the flags of a chase."""

    document: Document | None
    values: Mapping[str, Any]
    settings: Sequence[Setting]
    # Whether every case so far has been a chase with no file, of a target that flies straight.
    all_straight: bool = True

    def build(self, varied: Sequence[Setting]) -> Scenario:
        edits = [*self.settings, *varied]
        scenario = build(self.document, edits) if self.document else self._chase(edits)
        self.all_straight &= (
            not self.document and isinstance(scenario, Flight) and target_flies_straight(scenario)
        )
        return scenario

    def overridden(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each flag or edit whose place one of these varied paths takes, and that path."""
        flags = [Setting(name, value, flag_name(name)) for name, value in self.values.items()]
        varied = {_meaning(path): path for path in paths}
        for edit in (*(() if self.document else flags), *self.settings):
            if path := varied.get(_meaning(edit.path)):
                yield edit.origin, path

    def _chase(self, edits: Sequence[Setting]) -> Flight:
        values, settings = dict(self.values), []
        for edit in edits:
            path = plain_path(edit.path)
            if path in _CHASE_FLAGS:
                values[_CHASE_FLAGS[path]] = edit.value
            elif "." in path or find_key(Flight, path):
                settings.append(edit)
            else:
                fix = suggest(edit.path, [name.replace("_", "-") for name in (*NAMES, "turns")])
                raise ScenarioError([Problem((), "a chase has no such flag", fix, edit.origin)])
        return from_values(values, settings, Problems())


def cases_of(scenario: Scenario | None, set: Mapping[str, Any] | None, chase: Mapping[str, Any]) -> Cases:
    """From the arguments of a function in Python."""
    refuse_unknown(chase, (*NAMES, "turns"))
    if scenario is None:
        return Cases(None, chase, settings_of(set))
    document, found = Document(checked_scenario(scenario).to_dict()), Problems()
    settings = [*settings_of(set), *settings_for_file(chase, found)]
    found.check()
    return Cases(document, chase, settings)


def _meaning(path: str) -> str:
    """One name for a flag and the path that it sets."""
    return _CHASE_FLAGS.get(plain_path(path), plain_path(path))
