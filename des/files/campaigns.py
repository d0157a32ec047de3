"""A campaign's saved state, as one JSON file."""

import json
from pathlib import Path

from des.battle.campaign import Campaign
from des.core import limits
from des.core.errors import InputError, ScenarioError
from des.core.scenario import FORMAT
from des.core.tables import Table
from des.files.document import Document
from des.files.output import replacing
from des.files.stored import read_stored
from des.files.text import refuse

MARK = "campaign"


def save(path: Path, campaign: Campaign) -> None:
    """For whoever holds its lock. If that fails, it still holds the campaign as it was a battle ago."""
    text = json.dumps({"format": FORMAT, MARK: "warpchase", **Table(Campaign).write(campaign)}, indent=1)
    if len(text) >= limits.FILE_BYTES:
        message = f"the campaign is past the limit of {limits.FILE_BYTES:,} bytes"
        raise InputError(f"{path}: {message}. Start it from a file with fewer orders or dice.")
    with replacing(path) as file:
        file.write(f"{text}\n".encode())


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
