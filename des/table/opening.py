"""Opening a game for play: where it is saved, with which dice, and for whom."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from des.core.clock import Moment
from des.core.errors import InputError
from des.core.play import Play
from des.core.scenario import Scenario
from des.core.tables import find_key, with_keys
from des.files.document import Document, Setting
from des.files.logs import is_log
from des.files.output import check_unlocked, locked
from des.files.problems import Problems
from des.files.save import SaveFile
from des.game import Game, Pilots, with_dice, with_past_only, with_play
from des.table import format_1
from des.table.sides import faults_kept_secret, side_shown
from des.table.table import Table


class TableDice(NamedTuple):
    """What `--seed` and `--dice` say: any dice that are listed, and whether the rest are asked for."""

    seed: int | None = None
    known: tuple[int, ...] | None = None
    asks: bool = False


class Opening(NamedTuple):
    """A game that is ready to be seated. It is saved at `path`, with the comments of its `source`."""

    scenario: Scenario
    path: Path | None
    source: Document | None = None
    asks: bool = False
    # It goes on in its own file.
    is_resumed: bool = False
    # The last game that was begun from the same scenario, if this is a new one.
    earlier: Path | None = None


def read_game(
    file: Path,
    *,
    save: Path | None = None,
    settings: Sequence[Setting] = (),
    dice: TableDice = TableDice(),  # noqa: B008
    side: str | None = None,
    found: Problems | None = None,
) -> Opening:
    """A scenario is saved beside its file, and a saved game in it. Problems `found` so far are told too."""
    if is_log(file):
        raise InputError(f"{file}: this is a log, not a scenario. Verify it with `des run`.")
    check_unlocked(file)
    found = found or Problems()
    with faults_kept_secret(side):
        document = found.document(file)
    with faults_kept_secret(side, document):
        scenario = found.scenario(document, settings)
    scenario, is_saved = format_1.opened(scenario, document)
    # What a scenario expects need not hold for the way that its players take it.
    scenario = scenario if is_saved else with_keys(scenario, expect=None)
    earlier, fresh = (None, file) if save or is_saved else names_beside(file)
    is_resumed = is_saved and os.path.realpath(save or fresh) == os.path.realpath(file)
    scenario, asks = with_table_dice(scenario, dice, found)
    return Opening(scenario, save or fresh, document, asks, is_resumed, earlier)


@contextmanager
def seated(
    opening: Opening, *, side: str | None = None, pilots: Pilots | None = None, until: Moment | None = None
) -> Iterator[Table]:
    """The table, which holds the lock on its file. `side` is as `--side` takes it."""
    scenario, path = opening.scenario, opening.path
    if path and path.suffix.lower() == ".jsonl":
        raise InputError(f"--save: {path} would be read back as a log. End its name in .toml or .json.")
    shown_to, play = side_shown(side, scenario), scenario.play or Play()
    flown = list(dict.fromkeys([*play.users_pilots, *(pilots or ())]))
    # The game master's look at a game must not leave it open to the side that resumes it.
    play = with_keys(play, side=shown_to or play.side, users_pilots=flown)
    with locked(path):
        if opening.asks:
            game = Game(with_play(scenario, asks_for_dice=True), dice="ask", pilots=pilots)
        else:
            game = Game(scenario, pilots=pilots)
        file = SaveFile(path, opening.source, is_resumed=opening.is_resumed) if path else None
        table = Table(game, play, file=file, shown_to=shown_to, until=until)
        # Merely to look at a saved game leaves its file as it is.
        if not opening.is_resumed or _settings(table.scenario) != _settings(scenario):
            table.save()
        yield table


def _settings(scenario: Scenario) -> tuple[object, ...]:
    play = scenario.play or Play()
    return play.side, play.asks_for_dice


def with_table_dice(scenario: Scenario, dice: TableDice, found: Problems) -> tuple[Scenario, bool]:
    """A game goes on with the dice that it had, unless a flag says otherwise. Dice already rolled stay."""
    asked = bool(scenario.play and scenario.play.asks_for_dice)
    if dice.seed not in (None, scenario.seed):
        scenario = with_dice(scenario, dice.seed, None)
    if (known := dice.known) is not None:
        key = find_key(type(scenario), "dice")
        assert key
        found.checked("--dice", known, key.form)
        found.check()
        # The flags that began a game may be given again to resume it, though it has rolled more dice since.
        rolled = scenario.dice if scenario.play else with_past_only(scenario).dice
        scenario = with_dice(scenario, None, rolled if rolled[: len(known)] == known else known)
    elif dice.asks and not asked:
        scenario = with_past_only(scenario)
    return scenario, dice.asks or (asked and dice == TableDice())


def names_beside(file: Path) -> tuple[Path | None, Path]:
    """Of `game.saved.toml`, `game.saved2.toml` and so on, the last that holds a game, and the first free."""
    earlier = None
    for n in count(1):
        path = file.with_name(f"{file.stem}.saved{n if n > 1 else ''}.toml")
        check_unlocked(path)
        if not os.path.lexists(path):
            break
        earlier = path
    return earlier, path
