"""A raid has no map. Its stage is the lanes of its course, which every record holds."""

from typing import Any

from des.raid.result import RaidResult
from des.reports.replay.record import record_of

MARKUP = "lanes.html"
SCRIPTS = ("lanes",)


def record(result: RaidResult) -> dict[str, Any]:
    return record_of(result, result.events)
