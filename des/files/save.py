"""Writing a scenario as a file that people can read and edit."""

import json
from pathlib import Path

from des.core.scenario import Scenario
from des.files.output import write_text


def save(scenario: Scenario, path: Path) -> None:
    """TOML, or JSON if the file's name ends so."""
    import tomlkit

    data = scenario.to_dict()
    as_json = path.suffix.lower() == ".json"
    write_text(path, json.dumps(data, indent=2) + "\n" if as_json else tomlkit.dumps(data))
