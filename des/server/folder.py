"""The games that the start page lists and opens. A browser only ever picks a name: it never gives a path."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from des.core import limits
from des.core.errors import InputError
from des.core.scenario import Scenario
from des.core.tables import with_keys
from des.core.words import printable, shown
from des.files.document import Document
from des.files.examples import examples
from des.files.kinds import DEFAULT_KIND
from des.files.load import load
from des.files.problems import Problems
from des.table.opening import Opening, TableDice, names_beside, read_game, with_table_dice
from des.table.sides import EVERY_SIDE


def listing(folder: Path) -> dict[str, Any]:
    bundled = [_entry(name, Document.read(path)) for name, path in examples().items()]
    bundled.sort(key=lambda entry: entry["kind"] != DEFAULT_KIND)
    return {"saved": list(_saved_games(folder)), "examples": bundled}


def saved_game(folder: Path, name: str) -> Opening:
    if any(path.name == name for path in _files(folder)) and _is_saved_game(Document.read(folder / name)):
        return read_game(folder / name, side=EVERY_SIDE)
    raise InputError(f"There is no saved game {shown(name)} in the folder. Reload the page.")


def example(name: str) -> Scenario:
    if name not in examples():
        raise InputError(f"There is no example {shown(name)}. Reload the page.")
    return load(examples()[name])


def new_game(folder: Path, name: str, scenario: Scenario, dice: TableDice) -> Opening:
    """It is saved under the first name that is free."""
    scenario, asks = with_table_dice(with_keys(scenario, expect=None), dice, Problems())
    return Opening(scenario, names_beside(folder / name)[1], asks=asks)


def _files(folder: Path) -> list[Path]:
    """A link could lead out of the folder."""
    named = (path for path in folder.iterdir() if path.suffix.lower() in (".toml", ".json"))
    return [path for path in named if path.is_file() and not path.is_symlink()]


def _saved_games(folder: Path) -> Iterator[dict[str, Any]]:
    latest = sorted(_files(folder), key=lambda path: path.stat().st_mtime, reverse=True)
    for path in latest[: limits.LISTED_FILES]:
        # Most folders also hold files that are no games at all.
        with suppress(InputError):
            if _is_saved_game(document := Document.read(path)):
                yield _entry(path.name, document)


def _is_saved_game(document: Document) -> bool:
    return "play" in document.data or "played" in document.data


def _entry(name: str, document: Document) -> dict[str, Any]:
    keys = {"kind": DEFAULT_KIND, "title": "", "played": ""}
    return {"name": name} | {
        key: printable(str(document.data.get(key, blank))) for key, blank in keys.items()
    }
