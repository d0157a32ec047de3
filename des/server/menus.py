"""A ship's menu and its advice, as JSON."""

from typing import Any

from attrs import evolve

from des.core.words import counted
from des.reports.advice import risks_report
from des.table.menus import menu_of
from des.table.menus.offers import Approach, Offer
from des.table.menus.plans import plans_of
from des.table.referee import Referee
from des.table.replies import Advised, Question
from des.table.wording import words


def menu_json(view: Referee, ship: str, at: str) -> dict[str, Any]:
    menu = menu_of(view, ship, at)
    approach = menu.approach and _approach(menu.approach)
    return {
        "ship": menu.ship,
        "notes": [*menu.notes, *risks_report(menu.risks)],
        "groups": [group._asdict() | {"offers": list(map(_offer, group.offers))} for group in menu.groups],
        "moments": list(map(str, menu.moments)),
        "at": menu.at and str(menu.at),
        "forecast": menu.tracks and {"tracks": menu.tracks, "approach": approach},
        "has_advice": menu.has_advice,
    }


def advice_json(view: Referee, question: Question) -> dict[str, Any]:
    advised = question.answer()
    assert isinstance(advised, Advised)
    lines = words(evolve(advised, lines=(), plans=()), view.part)
    return {"lines": list(lines), "plans": list(map(_offer, plans_of(view, advised)))}


def _offer(offer: Offer) -> dict[str, Any]:
    notes = [*offer.notes, *risks_report(offer.risks)]
    return {
        "label": offer.label,
        "words": offer.words,
        "why": offer.why,
        "notes": notes,
        "track": offer.track,
    }


def _approach(approach: Approach) -> dict[str, Any]:
    hexes = counted(approach.range, "hex")
    return {
        "at": str(approach.at),
        "places": approach.places,
        "words": f"{hexes} at {approach.at}",
        "sentence": f"Closest to {approach.to}: {hexes} at {approach.at}, if no one else turns.",
    }
