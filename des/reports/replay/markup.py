"""Puts a page together from its sources, for the replay and for the table in a browser alike."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from string import Template

from des.reports.replay.record import stage_of
from des.reports.replay.tables import as_text

STYLES = ("theme.css", "page.css", "controls.css", "panels.css", "log.css", "figures.css")
SCRIPTS = (
    *("draw.js", "record.js", "clock.js", "address.js", "pointer.js", "timeline.js"),
    *("charts.js", "legend.js", "log.js", "keys.js", "game.js"),
)


def source(names: Iterable[str], package: str = "des.reports.replay") -> str:
    """Some files of a package's `web/`, one after another."""
    return "\n".join(files(package).joinpath("web", name).read_text(encoding="utf-8") for name in names)


def game_markup(kind: str, **parts: str) -> str:
    """The map, the timeline and the log. A part that is not given is left empty."""
    stage = stage_of(kind)
    blank = dict.fromkeys(("title", "verdict", "banner", "urgent", "controls", "tables", "note"), "")
    return Template(source(["game.html"])).substitute(
        blank | parts, part=stage.PART, stage=source([stage.MARKUP])
    )


def document(title: str, look: str, body: str, style: str, script: str, *, is_served: bool = False) -> str:
    """A whole page. Its policy admits this style and this script alone, and only a served one may connect."""
    return Template(source(["page.html"])).substitute(
        title=as_text(title),
        look=look,
        body=body,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        connect="self" if is_served else "none",
    )


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
