"""A raid's ships from a spreadsheet, for `des score` and for a raid file's `roster` key."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from des.core import limits
from des.core.errors import KeyPath, Problem, ScenarioError
from des.core.forms import Flag, InvalidValue, Number, Text
from des.core.tables import Table, keys_of, without_echoes
from des.core.words import counted, fold_key, fold_name, listed, shown
from des.files.document import Document, spelling
from des.files.settings import name_of
from des.files.spreadsheet import Row, heading, number, read_spreadsheet, yes_or_no
from des.files.text import refuse, warn
from des.raid.ships import SIDE, Ship, ship_problems

_FORMS = {key.name: key.form for key in keys_of(Ship)}
_SHIP = Table(Ship)
_ALSO_HEADED = {"ship": "name", "ship_name": "name", "squadron": "group"}

# Every row fills these in.
NEEDED = ("name", "side", "value", "superstructure")
# With either of these columns missing, a score would look right and be wrong.
NEEDED_TO_SCORE = (*NEEDED, "current", "destroyed")


class Roster(NamedTuple):
    ships: tuple[Ship, ...]
    # The headings of the columns that are the user's own.
    ignored: tuple[str, ...]


def read_roster(
    path: Path,
    needed: Sequence[str] = NEEDED,
    most_rows: int = limits.ROSTER_ROWS,
    most_bytes: int = limits.ROSTER_BYTES,
) -> Roster:
    """Raises `ScenarioError`, which names each bad row by its line."""
    sheet = read_spreadsheet(path, list(_FORMS), most_rows, most_bytes)
    columns = _columns(sheet.header, needed, path)
    for row in sheet.above:
        if _is_a_ship(row, columns):
            refuse(path, "this ship is above the header", "Move the header row to the top.", row.line)
    if not sheet.rows:
        refuse(path, "the roster has no ships", "Add a row for each, below the header.", sheet.header.line)
    problems: list[Problem] = []
    ships = []
    for n, row in enumerate(sheet.rows):
        place, unread, invalid = ("ship", n), list[Problem](), list[Problem]()
        unread += _misshapen(row, len(sheet.header.cells), max(columns), place)
        if not unread and _is_totals(row, columns):
            unread.append(Problem(place, "this looks like a row of totals, and not a ship", "Remove it."))
        cells = {} if unread else _cells(row, columns, sheet.separator, place, unread)
        ships.append(_SHIP.read(cells, place, invalid))
        problems += [*unread, *without_echoes(invalid, unread)]
    problems += list(without_echoes(ship_problems(ships), problems))
    if problems:
        placed = [
            Problem(each.path[2:], each.message, each.fix, str(path), sheet.rows[int(each.path[1])].line)
            for each in problems
        ]
        raise ScenarioError(sorted(placed, key=lambda problem: problem.line or 0))
    ignored = [cell for n, cell in enumerate(sheet.header.cells) if cell and n not in columns]
    return Roster(tuple(ships), tuple(ignored))


def _columns(header: Row, needed: Sequence[str], path: Path) -> dict[int, str]:
    """The key of each column that has one. A misspelt heading is never taken for a column of notes."""
    headings = [heading(cell) for cell in header.cells]
    keys = [word if _ALSO_HEADED.get(word) in headings else _ALSO_HEADED.get(word, word) for word in headings]
    strange = [key for key in keys if key and key not in _FORMS]
    faults = []
    for key in _FORMS:
        if keys.count(key) > 1:
            faults.append((f"two columns are headed {key}", "Rename or remove one."))
        elif key not in keys and (meant := _misspelling(key, strange)):
            fix = f'Did you mean "{key}"? If not, give it a heading that is less like that.'
            faults.append((f"unknown column {shown(header.cells[keys.index(meant)])}", fix))
        elif key not in keys and key in needed:
            faults.append((f"there is no {key} column", "Add it."))
    if faults:
        raise ScenarioError(Problem((), message, fix, str(path), header.line) for message, fix in faults)
    return {n: key for n, key in enumerate(keys) if key in _FORMS}


def _misspelling(key: str, headings: Sequence[str]) -> str | None:
    """The heading that is a slip or two away from the key, or that starts with it."""
    for word in headings:
        if word.startswith(key) or SequenceMatcher(None, word, key).ratio() >= 0.8:
            return word
    return None


def _is_a_ship(row: Row, columns: Mapping[int, str]) -> bool:
    cells = {key: row.cells[n] for n, key in columns.items() if n < len(row.cells)}
    return fold_key(cells.get("side", "")) in SIDE.choices and cells.get("value", "")[:1].isdigit()


def _is_totals(row: Row, columns: Mapping[int, str]) -> bool:
    cells = {key: row.cells[n] for n, key in columns.items()}
    is_labelled = any(re.search(r"\b((sub)?totals?|sum)\b", cells[key], re.I) for key in ("name", "side"))
    is_bare = not (cells["name"] or cells["side"])
    return not _is_a_ship(row, columns) and bool(cells["value"]) and (is_labelled or is_bare)


def _misshapen(row: Row, width: int, last_read: int, place: KeyPath) -> Iterator[Problem]:
    if any(row.cells[width:]):
        fix = "Put quotes round a cell that holds the separator, such as a decimal comma."
    elif len(row.cells) <= last_read:
        fix = "Give every column a cell, even an empty one. Put notes above the header."
    else:
        return
    yield Problem(place, f"the row has {counted(len(row.cells), 'cell')}, and the header has {width}", fix)


def _cells(
    row: Row, columns: Mapping[int, str], separator: str, place: KeyPath, problems: list[Problem]
) -> dict[str, Any]:
    """The row as a [[ship]] table would hold it."""
    table = {}
    for n, key in columns.items():
        try:
            if cell := row.cells[n]:
                table[key] = _value(key, cell, separator)
            elif key in NEEDED:
                raise InvalidValue("the cell is empty", "Fill it in.")
        except InvalidValue as invalid:
            problems.append(Problem((*place, key), *invalid.args))
    return table


def _value(key: str, cell: str, separator: str) -> Any:
    if key == "crew" and cell[0].isdigit():
        return number(cell, separator) > 0
    if isinstance(_FORMS[key], Flag):
        return yes_or_no(cell)
    return number(cell, separator) if isinstance(_FORMS[key], Number) else cell


def include(document: Document) -> list[Problem]:
    """Replace a raid file's `roster` key by the roster's ships."""
    if (word := spelling(document.data, "roster")) not in document.data:
        return []
    problems: list[Problem] = []
    name = Text().read(document.data.pop(word), ("roster",), problems)
    path, roster = document.beside(name), Roster((), ())
    try:
        roster = roster if problems else read_roster(path, NEEDED, limits.SHIPS, limits.FILE_BYTES)
    except ScenarioError as error:
        problems = list(error.problems)
    if roster.ignored:
        fix = f"The columns that count are {listed(list(_FORMS))}."
        warn(path, f"columns not read: {listed([shown(column) for column in roster.ignored])}", fix)
    tables = document.data.setdefault(spelling(document.data, "ship", "ships"), [])
    if isinstance(tables, list):
        _merge(roster.ships, tables)
    # Without the roster, nothing can be said of the ships that the file adds to or names.
    return [evolve(problem, rests_on=(("ship",),)) for problem in problems]


def _merge(ships: Sequence[Ship], tables: list[Any]) -> None:
    """The file's own tables keep their places, so that a problem with one is told at the right line."""
    own = {fold_name(name): table for table in tables if (name := name_of(table))}
    for ship in ships:
        row = _SHIP.write(ship)
        if (table := own.get(fold_name(ship.name))) is None:
            tables.append(row)
        else:
            given = {fold_key(word) for word in table}
            table |= {key: value for key, value in row.items() if key not in given}
            table[spelling(table, "name")] = ship.name


def describe_includes(schema: dict[str, Any]) -> None:
    about = (
        "A CSV file of ships, looked for from this file's folder. A [[ship]] of the same name adds to a row."
    )
    schema["properties"]["roster"] = {"description": about, **Text().schema()}
    # The roster may give the rest.
    schema["properties"]["ship"]["items"]["required"] = ["name"]
