"""Writing a scenario as a file that people can read and edit."""

import json
from os import PathLike
from pathlib import Path

from des.core import limits
from des.core.errors import InputError
from des.core.scenario import Scenario, checked_scenario
from des.files.output import write_text


def save(scenario: Scenario, path: str | PathLike[str]) -> None:
    """Write a scenario whole or not at all: as TOML, or as JSON if the file's name ends so."""
    import tomlkit

    path, data = Path(path), checked_scenario(scenario).to_dict()
    text = json.dumps(data, indent=2) + "\n" if path.suffix.lower() == ".json" else tomlkit.dumps(data)
    if len(text.encode()) > limits.FILE_BYTES:
        limit = f"the limit of {limits.FILE_BYTES:,} bytes"
        raise InputError(f"{path}: the scenario is past {limit}, so it could not be read back. Shorten it.")
    write_text(path, text)
