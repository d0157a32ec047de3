"""The replay page: one HTML file that holds a game, and asks the network for nothing.

The markup, style and scripts are in `web/`. A page gets only the scripts of its own kind of scenario.
"""

import json
import zlib
from base64 import b64encode
from typing import Any

from des.core.result import Result
from des.reports.replay.markup import SCRIPTS, STYLES, document, game_markup, source
from des.reports.replay.record import record_of, stage_of
from des.reports.replay.tables import as_text, tables_of
from des.reports.text import dice_note

# A longer record is deflated. A short one stays plain JSON, for anyone who opens the source.
PLAIN_CHARACTERS = 400_000

_CLOSED = "The prompt has closed, so this page stands still until the game is resumed."


def page(result: Result | None, *, live: bool = False, awaited: str = "", closed: bool = False) -> str:
    """The page of a game of any kind. It tells nothing that the result does not hold.

    A `live` page is of a game in play: it opens at the present moment, and keeps reloading itself. It says
    which die is `awaited`, and whether the prompt has `closed`. It has no result until the game can begin.
    """
    news = as_text(f"{awaited} {_CLOSED if closed else ''}".strip())
    banner = f'<p class="banner" role="status">{news}</p>' if news else ""
    banner += '<p id="age" class="title"></p>' if live else ""
    if result is None:
        body = f"<header><h1>Play is about to begin.</h1>{banner}</header>"
        return document("warpchase", "", body, source(STYLES), source(["live.js"]))
    kind = result.scenario.kind
    title = result.scenario.title or f"A {kind}"
    urgent, tables = tables_of(result, "As play stands" if live else "At the end of the replay")
    # With no seed, every die was asked for at the table.
    given = len(result.rolls if result.seed is None else result.scenario.dice)
    body = game_markup(
        kind,
        title=as_text(title),
        verdict=as_text(result.verdict),
        banner=banner,
        urgent=urgent,
        tables=tables,
        note=as_text(" ".join(dice_note(result, given))),
    )
    body += (
        f'<script type="application/json" id="record">{_packed(record_of(result) | {"live": live})}</script>'
    )
    scripts = [*SCRIPTS, *stage_of(kind).SCRIPTS, "main.js", *(["live.js"] if live else [])]
    return document(title, kind, body, source(STYLES), source(scripts))


def _packed(record: dict[str, Any]) -> str:
    text = json.dumps(record, separators=(",", ":"))
    if len(text) > PLAIN_CHARACTERS:
        return json.dumps(b64encode(zlib.compress(text.encode())).decode())
    # Without this sign, nothing can close the script element or open a comment in it.
    return text.replace("<", "\\u003c")
