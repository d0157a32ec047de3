"""The kinds of report that commands write, and how each is known by its first bytes."""

import re
from typing import NamedTuple


class Report(NamedTuple):
    """A report replaces only an earlier one of its kind, since only that can be made again."""

    noun: str
    mark: re.Pattern[bytes]
    # Its file is named by the program and not by the user, so another file there is kept and not refused.
    keeps_others: bool = False


def _mark(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"(?:\xef\xbb\xbf)?" + pattern, re.DOTALL)


PAGE = Report(
    "a replay page", _mark(rb"<!doctype html>.{,99}content=\"default-src 'none'; script-src 'sha256-")
)
LOG = Report("a log", _mark(rb'\{"format": \d+, "log": "warpchase"'))
TRANSCRIPT = Report("a transcript", _mark(rb'\{"format": \d+, "transcript": "warpchase"'), keeps_others=True)
ODDS = Report("a CSV file of odds", _mark(rb"[^\n]*,trials,sample_seed\b[^\n]*,format\r?\n"))
PLOT = Report("a plot", _mark(rb"(?:\x89PNG|<\?xml).*(?:Matplotlib|warpchase)"))
JUNIT = Report("a JUnit report", _mark(rb'<\?xml.*<testsuite name="warpchase"'))
SCHEMA = Report("the schema", _mark(rb'\{.{,99}"title": "A warpchase scenario"'))
# A campaign cannot be fought again, so no file is taken for an earlier one of its logs.
CAMPAIGN_LOG = Report("a campaign's log", _mark(rb"(?!)"), keeps_others=True)
