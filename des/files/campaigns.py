"""A campaign's saved state, as one JSON file."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from des.battle.campaign import Campaign
from des.core import limits
from des.core.errors import InputError, ScenarioError
from des.core.scenario import FORMAT
from des.core.tables import Table
from des.files.document import Document
from des.files.output import check_writable, write_text
from des.files.stored import read_stored
from des.files.text import refuse

MARK = "campaign"


@contextmanager
def locked(path: Path | None) -> Iterator[None]:
    """Keep other campaigns from saving there. The system frees the lock of a process that is killed."""
    real = Path(os.path.realpath(path)) if path else None
    # Reading or saving will tell of a missing folder, which filelock would make.
    if not path or not real or not os.path.isdir(real.parent):
        yield
        return
    from filelock import FileLock, Timeout

    check_writable(path)
    # Each save replaces the file itself, so the lock is on one beside it.
    lock = real.with_name(f".{real.name}.lock")
    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{path}: another `des campaign` is using it. Wait for that one, or stop it."
        ) from None
    with held:
        try:
            yield
        finally:
            # Remove it while it is still ours. Windows may refuse, and a file left behind locks nothing.
            with suppress(OSError):
                lock.unlink()


def save(path: Path, campaign: Campaign) -> None:
    """Replace the file whole. If that fails, it still holds the campaign as it was a battle ago."""
    text = json.dumps({"format": FORMAT, MARK: "warpchase", **Table(Campaign).write(campaign)}, indent=1)
    if len(text) >= limits.FILE_BYTES:
        message = f"the campaign is past the limit of {limits.FILE_BYTES:,} bytes"
        raise InputError(f"{path}: {message}. Start it from a file with fewer orders or dice.")
    write_text(path, f"{text}\n")


def first_battle(path: Path) -> Document:
    """The file that a campaign starts from, which is easily mixed up with its saved state."""
    document = Document.read(path)
    if MARK in document.data and "fought" in document.data:
        refuse(path, "this is a saved campaign, not a battle", "Give it to --resume.")
    return document


def resume(path: Path) -> Campaign:
    document = Document.read(path)
    if document.data.pop(MARK, None) != "warpchase":
        refuse(path, "this is not a saved campaign", "Name a file that `des campaign --save` wrote.")
    campaign = read_stored(document, Campaign)
    try:
        if not campaign.spent_sides:
            campaign.next_battle()
    except ScenarioError as error:
        first = error.problems[0]
        refuse(path, f"its survivors cannot fight on: {first.message}", "Mend it, or go back to a copy.")
    return campaign
