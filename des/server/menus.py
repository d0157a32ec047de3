"""A ship's menu and its advice, as JSON."""

from collections.abc import Iterator
from typing import Any

from des.analysis.questions.risks import Risks
from des.core.words import counted, listed
from des.reports.advice import advice_lines, risks_report
from des.reports.odds import chance_text
from des.table.menus import menu_of
from des.table.menus.offers import Approach, Offer
from des.table.menus.plans import plans_of
from des.table.referee import Referee
from des.table.replies import Advised, Question


def menu_json(view: Referee, ship: str, at: str) -> dict[str, Any]:
    menu = menu_of(view, ship, at)
    approach = menu.approach and _approach(menu.approach)
    return {
        "ship": menu.ship,
        "notes": [*menu.notes, *_in_brief(menu.risks)],
        "groups": [group._asdict() | {"offers": list(map(_offer, group.offers))} for group in menu.groups],
        "moments": list(map(str, menu.moments)),
        "at": menu.at and str(menu.at),
        "forecast": menu.tracks and {"tracks": menu.tracks, "approach": approach},
        "has_advice": menu.has_advice,
    }


def advice_json(view: Referee, question: Question) -> dict[str, Any]:
    advised = question.answer()
    assert isinstance(advised, Advised)
    plans = [_offer(offer) | {"name": name} for name, offer in plans_of(view, advised)]
    return {"lines": list(advice_lines(advised.advice)), "plans": plans}


def _offer(offer: Offer) -> dict[str, Any]:
    notes = [*offer.notes, *_in_brief(offer.risks)]
    return {
        "label": offer.label,
        "words": offer.words,
        "why": offer.why,
        "notes": notes,
        "track": offer.track,
    }


def _in_brief(risks: Risks) -> Iterator[str]:
    """A grab and the rolls of its impulse make one note, since a phone has room for little."""
    rolls = list(risks.rolls)
    for attempt in (each for each in risks.attempts if each.rollers):
        own = [roll for roll in rolls if (roll.turn, roll.impulse) == (attempt.turn, attempt.impulse)]
        rolls = [roll for roll in rolls if roll not in own]
        who = listed([f"{roll.ship} ({chance_text(roll.chance)})" for roll in own] or attempt.rollers)
        grab = f"At {attempt.turn}.{attempt.impulse}, the tractor on {attempt.target}"
        yield f"{grab} holds {chance_text(attempt.holds)} of the time. Rolls for breakdown: {who}."
    yield from risks_report(Risks(tuple(rolls), tuple(each for each in risks.attempts if not each.rollers)))


def _approach(approach: Approach) -> dict[str, Any]:
    hexes = counted(approach.range, "hex")
    closest = f"Closest to {approach.to}: {hexes} at {approach.at}"
    said = closest if approach.is_closing else f"It gets no nearer to {approach.to} on this track"
    return {
        "at": str(approach.at),
        "places": approach.places,
        "is_closing": approach.is_closing,
        "words": f"{hexes} at {approach.at}",
        "sentence": f"{said}, if no one else turns.",
    }
