"""The replay page: one HTML file that holds a game, and asks the network for nothing.

The markup, style and scripts are in `web/`. A page gets only the scripts of its own kind of scenario.
"""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from importlib import import_module
from importlib.resources import files
from string import Template
from typing import Any

from des.core.result import Result, Sheet
from des.reports.text import dice_note, printable

# A longer record is deflated. A short one stays plain JSON, for anyone who opens the source.
PLAIN_CHARACTERS = 400_000

_FIGURE = re.compile(r"[-\d,./% ]*")
_STYLES = ("theme", "page", "controls", "panels", "figures")
_SCRIPTS = ("draw", "clock", "timeline", "log", "keys")


def page(result: Result, *, live: bool = False) -> str:
    """The page of a game of any kind. It tells nothing that the result does not hold.

    A `live` page is of a game in play: it opens at the present moment, and keeps reloading itself.
    """
    stage = import_module(f"{__name__}.{result.scenario.kind}")
    record = stage.record(result)
    style = "".join(_source(f"{name}.css") for name in _STYLES)
    scripts = (*_SCRIPTS, *stage.SCRIPTS, "main", *(["live"] if live else []))
    script = "\n".join(_source(f"{name}.js") for name in scripts)
    # With no seed, every die was asked for at the table.
    given = len(result.rolls if result.seed is None else result.scenario.dice)
    # Before the first impulse there is no stretch of time to draw.
    return Template(_source("waiting.html" if live and not record["end"] else "page.html")).substitute(
        kind=result.scenario.kind,
        title=_text(result.scenario.title or f"A {result.scenario.kind}"),
        verdict=_text(result.verdict),
        part=result._impulse_word,
        stage=_source(stage.MARKUP),
        sheets="\n".join(_table(sheet, "Now" if live else "At the end") for sheet in result._sheets()),
        note=_text(" ".join(dice_note(result, given))),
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


def _text(text: str) -> str:
    return escape(printable(text))


def _packed(record: dict[str, Any]) -> str:
    text = json.dumps(record, separators=(",", ":"))
    if len(text) > PLAIN_CHARACTERS:
        return json.dumps(b64encode(zlib.compress(text.encode())).decode())
    # Without this sign, nothing can close the script element or open a comment in it.
    return text.replace("<", "\\u003c")


def _table(sheet: Sheet, untitled: str) -> str:
    numeric = [all(_FIGURE.fullmatch(str(row[n])) for row in sheet.rows) for n in range(len(sheet.columns))]
    looks = [' class="number"' if right else "" for right in numeric]

    def line(tag: str, cells: Iterable[str | int]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else _text(cell) for cell in cells)
        marked = (f"<{tag}{look}>{text}</{tag}>" for look, text in zip(looks, texts, strict=True))
        return f"<tr>{''.join(marked)}</tr>"

    rows = "\n".join(line("td", row) for row in sheet.rows)
    heading = f"<h2>{_text(sheet.title or untitled)}</h2>"
    table = f"<table><thead>{line('th', sheet.columns)}</thead><tbody>\n{rows}\n</tbody></table>"
    return f'<section class="card">{heading}<div class="sheet" tabindex="0">{table}</div></section>'
