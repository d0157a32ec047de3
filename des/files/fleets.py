"""Designs and fleet tables from a fleets file, copied into the battle that uses them.

Once they are copied the battle stands alone, so its log still plays after the fleets file has changed.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from des.battle.scenario import DESIGNS, SIDES, unknown_designs
from des.battle.ships import Design, Navy
from des.core import limits
from des.core.errors import Problem, ScenarioError
from des.core.forms import Flag, ListOf, Name, Text
from des.core.scenario import repeated_names
from des.core.tables import Table, key
from des.core.words import fold_name, shown, suggest
from des.files.document import Document, spelling, take, value_in
from des.files.stored import read_stored

BUNDLED = Path(__file__).parent.parent / "data" / "fleets.toml"
FILE_KEY = "fleets_file"


@frozen(kw_only=True)
class Fleets:
    """What a fleets file holds."""

    title: str = key(Text(), "", "What the lists are, and where they come from.")
    designs: tuple[Design, ...] = key(DESIGNS, (), "Kinds of ship.", name="design")
    navies: tuple[Navy, ...] = key(ListOf(Table(Navy), limits.DESIGNS), (), "The tables.", name="side")

    def __attrs_post_init__(self) -> None:
        problems = [*repeated_names(self.designs, ("design",)), *repeated_names(self.navies, ("side",))]
        for n, navy in enumerate(self.navies):
            problems += unknown_designs(navy, ("side", n), self.designs)
        if problems:
            raise ScenarioError(problems)

    def navy(self, name: object) -> Navy | None:
        return next((navy for navy in self.navies if fold_name(navy.name) == _folded(name)), None)


@cache
def bundled() -> Fleets:
    return read_stored(Document.read(BUNDLED), Fleets)


def include(document: Document) -> list[Problem]:
    """Fill in the battle's sides, and the designs that it names but does not define."""
    data, problems = document.data, list[Problem]()
    file = Text().read(take(data, FILE_KEY, ""), (FILE_KEY,), problems)
    try:
        fleets = read_stored(Document.read(document.beside(file)), Fleets) if file else bundled()
    except ScenarioError as error:
        problems += error.problems
    if problems:
        # Every design would now be reported missing, which would bury the cause.
        raise ScenarioError(document.place(problems))
    ships, sides, designs = (_tables(data, word) for word in ("ship", "side", "design"))
    if ships is None or sides is None or designs is None or len(sides) > SIDES:
        return []
    _add_sides(sides, ships, fleets)
    for n, side in enumerate(sides):
        if not _ships_of(side, ships):
            _make_standard(side, fleets)
        problems += [evolve(problem, path=("side", n, *problem.path)) for problem in _expand(side, fleets)]
    designs += _borrowed(fleets, ships, sides, designs)
    return problems


def _borrowed(fleets: Fleets, ships: list[Any], sides: list[Any], designs: list[Any]) -> list[dict[str, Any]]:
    """The designs to copy in. The battle's own design, or in a reserve its own ship, comes first."""
    defined = set(_names([value_in(design, "name") for design in designs]))
    wanted = set(_names([value_in(ship, "design") for ship in ships]))
    for side in sides:
        wanted |= set(_names(value_in(side, "fleets")))
        own = {_folded(value_in(ship, "name")) for ship in _ships_of(side, ships)}
        wanted |= set(_names(value_in(side, "reserve"))) - own
    spare = {fold_name(design.name): design for design in fleets.designs}
    # A name that is nobody's is likely a slip for one of these, so bring them all for the suggestion.
    if wanted - defined - spare.keys():
        wanted = set(spare)
    return [Table(Design).write(design) for name, design in spare.items() if name in wanted - defined]


def _ships_of(side: Any, ships: list[Any]) -> list[Any]:
    return [ship for ship in ships if _folded(value_in(ship, "side")) == _folded(value_in(side, "name"))]


def _add_sides(sides: list[Any], ships: list[Any], fleets: Fleets) -> None:
    """Give each side a table of its own. With no ships at all, the sides are those of the fleets file."""
    for name in [value_in(ship, "side") for ship in ships] or [navy.name for navy in fleets.navies]:
        known = {_folded(value_in(side, "name")) for side in sides}
        usable = isinstance(name, str) and 0 < len(name.strip()) <= len(name) <= limits.NAME_CHARACTERS
        if usable and len(sides) < SIDES and _folded(name) not in known:
            sides.append({"name": name})


def _make_standard(side: Any, fleets: Fleets) -> None:
    """A side with neither ships nor fleets takes the table and the reserve that go by its name."""
    if isinstance(side, dict) and value_in(side, "fleets") is None and fleets.navy(value_in(side, "name")):
        side[spelling(side, "fleets")] = True
        side.setdefault(spelling(side, "reserve"), True)


def _expand(side: Any, fleets: Fleets) -> Iterator[Problem]:
    """Put the lists themselves in the place of `true`, `false` or the name of a table."""
    for word in ("fleets", "reserve"):
        value = value_in(side, word)
        name = value_in(side, "name") if value is True else value
        navy = fleets.navy(name)
        if not (isinstance(value, bool) or navy or (word == "fleets" and isinstance(value, str))):
            continue
        side[spelling(side, word)] = Table(Navy).write(navy).get(word, []) if navy else []
        if value is not False and not navy:
            fix = suggest(str(name), [navy.name for navy in fleets.navies])
            yield Problem((word,), f"the fleets file has no side named {shown(name)}", fix)


def _tables(data: dict[str, Any], word: str) -> list[Any] | None:
    """The raw list of tables, made if need be. If it is malformed, the check will say so."""
    tables = data.setdefault(spelling(data, word, f"{word}s"), [])
    return tables if isinstance(tables, list) and len(tables) <= limits.DESIGNS else None


def _folded(name: object) -> str | None:
    return fold_name(name) if isinstance(name, str) else None


def _names(value: Any) -> Iterator[str]:
    """Every name in a raw fleet, or in lists of them."""
    if isinstance(value, str):
        yield fold_name(value)
    elif isinstance(value, list | tuple | Mapping):
        for entry in value:
            yield from _names(entry)


def describe_includes(schema: dict[str, Any]) -> None:
    doc = "A file of designs and fleet tables, to use in place of the bundled one."
    schema["properties"][FILE_KEY] = {"description": doc, **Text().schema()}
    side = schema["properties"]["side"]["items"]["properties"]
    for word in ("fleets", "reserve"):
        doc = f"{side[word].pop('description')} Or a side of the fleets file: its name, or true for this one."
        side[word] = {"description": doc, "anyOf": [side[word], Name().schema(), Flag().schema()]}
