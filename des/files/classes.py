"""Classes of ship, copied into the flight that uses them.

Once they are copied the flight stands alone, so its log still plays after the classes have changed.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from des.core import limits
from des.core.errors import KeyPath, Problem, ScenarioError
from des.core.forms import ListOf, Name, Text
from des.core.scenario import Names, repeated_names
from des.core.tables import REQUIRED, Table, find_key, key, keys_of, without_echoes
from des.core.words import fold_key, fold_name
from des.files.document import Document, spelling, take, value_in
from des.files.settings import apply, name_of
from des.files.stored import read_stored
from des.flight.forms import HEXES
from des.flight.scenario import Flight
from des.flight.tables import Ship

BUNDLED = Path(__file__).parent.parent / "data" / "classes.toml"


@frozen(kw_only=True)
class ShipClass(Ship):
    """Any of a ship's keys, under the name of the class."""

    name: str = key(Name(), REQUIRED, "What a ship's `class` calls it.")
    allocated_speed: int = key(HEXES, None, "The most movement that it can pay for in one turn.")


_CLASSES = ListOf(Table(ShipClass), limits.CLASSES)


@frozen(kw_only=True)
class Classes:
    """What a file of classes holds."""

    title: str = key(Text(), "", "What the classes are, and where they come from.")
    classes: tuple[ShipClass, ...] = key(_CLASSES, (), "Each [[class]] table is one class.", name="class")

    def __attrs_post_init__(self) -> None:
        if problems := list(_repeats(self.classes)):
            raise ScenarioError(problems)


def _repeats(classes: Sequence[ShipClass]) -> Iterator[Problem]:
    yield from repeated_names(classes, ("class",))
    for n, each in enumerate(classes):
        yield from repeated_names(each.weapons, ("class", n, "weapon"))


@cache
def bundled() -> Classes:
    return read_stored(Document.read(BUNDLED), Classes)


def include(document: Document) -> list[Problem]:
    """Give each ship that names a class the keys that it leaves out."""
    data, problems = document.data, list[Problem]()
    ships = _classed_ships(data, problems)
    file = take(data, "classes")
    shared = _shared(document, file, problems) if file is not None else bundled().classes if ships else ()
    problems += _edit_shared(document, shared)
    try:
        own = _CLASSES.read(take(data, "class", ()), ("class",), problems)
    except ScenarioError as flood:
        raise ScenarioError(document.place(flood.problems)) from None
    problems += list(without_echoes(_repeats(own), problems))
    classes = [*(shared or ()), *own]
    # A class that could not be read may be the very one that a ship names.
    if shared is not None:
        names = Names("class", classes)
        misses = [miss for n, (_, name) in ships.items() for miss in names.check(name, ("ship", n, "class"))]
        problems += list(without_echoes(misses, problems))
    problems = problems or _fill(ships, classes)
    if problems:
        problems[0] = evolve(problems[0], rests_on=(*problems[0].rests_on, *_unfilled(ships)))
    return problems


def _classed_ships(data: dict[str, Any], problems: list[Problem]) -> dict[int, tuple[dict[str, Any], str]]:
    """The raw table and the class of each ship that names one, by its place in the file."""
    tables = value_in(data, "ship", "ships")
    if not isinstance(tables, list) or len(tables) > limits.SHIPS:
        return {}
    return {
        n: (table, Name().read(raw, ("ship", n, "class"), problems))
        for n, table in enumerate(tables)
        if isinstance(table, dict) and (raw := take(table, "class")) is not None
    }


def _shared(document: Document, raw: Any, problems: list[Problem]) -> Sequence[ShipClass] | None:
    """The classes of the file that the scenario names, or None if they cannot be had."""
    if not isinstance(raw, str) or not raw.strip() or len(raw) > limits.TEXT_CHARACTERS:
        fix = 'Write classes = "file.toml". A class of this scenario\'s own is headed [[class]].'
        problems.append(Problem(("classes",), "this is not the name of a file", fix))
        return None
    try:
        return read_stored(Document.read(document.beside(raw)), Classes).classes
    except ScenarioError as error:
        problems += error.problems
        return None


def _edit_shared(document: Document, shared: Sequence[ShipClass] | None) -> list[Problem]:
    """`--set class.cruiser.max_warp=7` edits a copy, which becomes a class of the scenario's own."""
    edits = [edit for edit in document.waiting if fold_key(edit.path.partition(".")[0]) == "class"]
    document.waiting = [edit for edit in document.waiting if edit not in edits]
    own = document.data.setdefault(spelling(document.data, "class"), [])
    if not edits or shared is None or not isinstance(own, list):
        return []
    defined = {fold_name(name) for table in own if (name := name_of(table))}
    own += [Table(ShipClass).write(each) for each in shared if fold_name(each.name) not in defined]
    return [problem for edit in edits if (problem := apply(document, Flight, edit))]


def _fill(ships: dict[int, tuple[dict[str, Any], str]], classes: Sequence[ShipClass]) -> list[Problem]:
    by_name = {fold_name(each.name): each for each in classes}
    size = 0
    for n, (table, name) in ships.items():
        given = _given(table)
        whole = Table(ShipClass).write(by_name[fold_name(name)])
        rest = {word: value for word, value in whole.items() if word not in given}
        if (size := size + len(json.dumps(rest))) > limits.FILE_BYTES:
            message = f"with its classes filled in, the file is past the limit of {limits.FILE_BYTES:,} bytes"
            return [Problem(("ship", n, "class"), message, "Use fewer ships, or smaller tables of damage.")]
        table |= rest
    return []


def _given(table: dict[str, Any]) -> set[str]:
    """The keys that a ship keeps for itself. One that gives speed or warp takes neither from its class."""
    keys = [found for word in table if (found := find_key(Ship, word))]
    return {"name", *(found.name for found in keys), *(found.twin for found in keys if found.twin)}


def _unfilled(ships: dict[int, tuple[dict[str, Any], str]]) -> Iterator[KeyPath]:
    """What is unknown while the classes are in doubt, and so must not be blamed."""
    for n, (table, _) in ships.items():
        given = _given(table)
        yield from (("ship", n, each.name) for each in keys_of(Ship) if each.name not in given)


def describe_includes(schema: dict[str, Any]) -> None:
    properties = schema["properties"]
    about = "A file of [[class]] tables, to use in place of the bundled ones."
    properties["classes"] = {"description": about, **Text().schema()}
    properties["class"] = {"description": "Classes of this scenario's own.", **_CLASSES.schema()}
    ship = properties["ship"]["items"]
    about = "The class that fills in the keys which this ship leaves out."
    ship["properties"]["class"] = {"description": about, **Name().schema()}
    ship["anyOf"] = [{"required": ship["required"]}, {"required": ["class"]}]
    ship["required"] = ["name"]
