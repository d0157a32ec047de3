"""A saved game of format 1 kept its undo history in a comment, or for JSON in a hidden file beside it."""

import json
import os
from contextlib import suppress
from zlib import crc32

from des.core.errors import InputError
from des.core.play import Mark, Stop
from des.core.scenario import Scenario
from des.core.tables import with_keys
from des.files.comments import FORMAT_1_NOTES
from des.files.document import Document
from des.files.text import read_text
from des.game import Game, with_play

_STOPS: tuple[Stop, ...] = ("never", "news", "over")


def opened(scenario: Scenario, document: Document) -> tuple[Scenario, bool]:
    """The scenario with any history that it has in the old format, and whether it is a game in progress."""
    is_restarted = "played" in document.data and not scenario.played
    notes = None if is_restarted or (scenario.play and scenario.play.undo) else _notes_of(document)
    is_saved = bool(scenario.played or scenario.play or notes is not None)
    return _migrated(scenario, notes) if notes else scenario, is_saved


def _notes_of(document: Document) -> str | None:
    """They are empty if the game has been edited since, and None if the file never had any."""
    assert document.file
    beside = document.file.with_name(f".{document.file.name}.notes")
    match = FORMAT_1_NOTES.search(read_text(beside) if os.path.isfile(beside) else document.text)
    if not match:
        return None
    checksum = crc32((document.text.replace(match[0], "") + match[2]).encode())
    return match[2] if match[1] == f"{checksum:x}" else ""


def _migrated(scenario: Scenario, notes: str) -> Scenario:
    """The game in format 2. Notes that cannot be read are dropped, since the game does not need them."""
    with suppress(ValueError, TypeError, IndexError, InputError):
        asks, answered, waits, _, commands = json.loads(notes)
        scenario = with_play(scenario, asks_for_dice=asks)
        scenario = Game(scenario, record=False, dice="ask" if asks else None).with_history()
        assert scenario.play
        now = [*scenario.play.undo[-1].counts, answered]
        # Each command had the counts from before it, and a mark has those from after it.
        counts, goals = [*(each[:5] for each in commands), now], [(0, 0), *(each[5:] for each in commands)]
        marks = [
            Mark(
                impulses=ticks,
                orders=orders,
                dice=dice,
                drawn=drawn,
                answered=n,
                goal=goal,
                stop=_STOPS[stop],
            )
            for (ticks, orders, dice, drawn, n), (goal, stop) in zip(counts, goals, strict=True)
        ]
        marks[-1] = with_keys(marks[-1], awaits=waits)
        return with_keys(scenario, play=with_keys(scenario.play, undo=marks))
    return scenario
