"""A raid has no map. Its stage is a lane of marks for each ship."""

from typing import Any

from des.core.words import printable
from des.raid.result import RaidResult
from des.reports.course.names import short_names
from des.reports.replay.record import Rows, common_rows

MARKUP = "lanes.html"
PART = RaidResult._impulse_word
SCRIPTS = ("lanes.js",)


def outline(result: RaidResult) -> dict[str, Any]:
    ships = result.to_dict()["ships"]
    labels = short_names(ships)
    return {
        "ships": [
            {"name": printable(name), "label": printable(labels[name]), "side": ship["side"]}
            for name, ship in ships.items()
        ]
    }


def rows(result: RaidResult) -> Rows:
    return common_rows(result, result.events)
