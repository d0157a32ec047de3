"""The short statement of each rule, which the page shows beside the rule's id."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def statements(kind: str) -> dict[str, str]:
    """By the rule's id, for one kind of scenario."""
    text = files("des.reports.replay").joinpath("rules.toml").read_text(encoding="utf-8")
    rules: dict[str, str] = tomllib.loads(text)[kind]
    return rules
