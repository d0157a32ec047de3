"""The replay page: one HTML file that holds a game, and asks the network for nothing.

The markup, style and scripts are in `web/`. A page gets only the scripts of its own kind of scenario.
"""

import json
import zlib
from base64 import b64encode
from hashlib import sha256
from importlib import import_module
from importlib.resources import files
from string import Template
from typing import Any

from des.core.result import Result
from des.reports.replay.rules import statements
from des.reports.replay.tables import as_text, table_of
from des.reports.text import dice_note

# A longer record is deflated. A short one stays plain JSON, for anyone who opens the source.
PLAIN_CHARACTERS = 400_000

_STYLES = ("theme", "page", "controls", "panels", "log", "figures")
_SCRIPTS = ("draw", "clock", "address", "pointer", "timeline", "charts", "legend", "log", "keys")


def page(result: Result, *, live: bool = False) -> str:
    """The page of a game of any kind. It tells nothing that the result does not hold.

    A `live` page is of a game in play: it opens at the present moment, and keeps reloading itself.
    """
    kind = result.scenario.kind
    stage = import_module(f"{__name__}.{kind}")
    record = stage.record(result) | {"live": live}
    # Before the first impulse there is no stretch of time to draw, so the page only waits.
    waiting = live and not record["end"]
    scripts = [] if waiting else [*_SCRIPTS, *stage.SCRIPTS, "main"]
    script = "\n".join(_source(f"{name}.js") for name in (*scripts, *(["live"] if live else [])))
    style = "".join(_source(f"{name}.css") for name in _STYLES)
    when = "As play stands" if live else "At the end of the replay"
    # With no seed, every die was asked for at the table.
    given = len(result.rolls if result.seed is None else result.scenario.dice)
    return Template(_source("page.html")).substitute(
        kind=kind,
        title=as_text(result.scenario.title or f"A {kind}"),
        verdict="Play is about to begin." if waiting else as_text(result.verdict),
        part=result._impulse_word,
        stage=_source(stage.MARKUP),
        sheets="\n".join(table_of(sheet, when, statements(kind)) for sheet in result._sheets()),
        note=as_text(" ".join(dice_note(result, given))),
        record=_packed(record),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )


def _source(name: str) -> str:
    return files(__name__).joinpath("web", name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """What lets the Content-Security-Policy admit this source and no other."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _packed(record: dict[str, Any]) -> str:
    text = json.dumps(record, separators=(",", ":"))
    if len(text) > PLAIN_CHARACTERS:
        return json.dumps(b64encode(zlib.compress(text.encode())).decode())
    # Without this sign, nothing can close the script element or open a comment in it.
    return text.replace("<", "\\u003c")
