"""The two pages that are served. Each is the replay page with more scripts, and holds nothing of a game."""

from string import Template

from des.reports.replay.markup import SCRIPTS, STYLES, document, game_markup, source
from des.reports.replay.record import stage_of
from des.reports.replay.tables import as_text

GAME_MASTER = "Game master"
_TABLE_SCRIPTS = ("feed.js", "commands.js", "offers.js", "forecast.js", "helm.js", "seats.js", "table.js")


def table_page(kind: str, side: str | None) -> str:
    seat = side or GAME_MASTER
    body = game_markup(
        kind,
        banner=_filled("tools.html", seat=as_text(seat)),
        controls=_filled("table.html", part=stage_of(kind).PART),
    )
    look = f"{kind} table {'side' if side else 'master'}"
    return _page(seat, look, kind, body, "table.css", *_TABLE_SCRIPTS)


def start_page() -> str:
    body = _filled("start.html", game=game_markup("flight", controls=_filled("answer.html")))
    return _page("warpchase", "flight", "flight", body, "start.css", "start.js")


def _filled(name: str, **parts: str) -> str:
    return Template(source([name], __package__)).substitute(parts)


def _page(title: str, look: str, kind: str, body: str, style: str, *scripts: str) -> str:
    styles = source(STYLES) + source(["forms.css", style], __package__)
    script = source([*SCRIPTS, *stage_of(kind).SCRIPTS]) + source(["link.js", *scripts], __package__)
    return document(title, look, body, styles, script, is_served=True)
