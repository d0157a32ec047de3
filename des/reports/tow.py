"""The answer to a tow."""

from collections.abc import Iterator

from des.analysis.questions.tow import Tow
from des.core.clock import Moment
from des.core.result import Sheet
from des.core.words import counted
from des.flight.forms import rating_text
from des.flight.move_costs import cost_text
from des.flight.tables import starting_speed
from des.reports.odds import chance_text
from des.reports.text import table


def tow_report(answer: Tow) -> Iterator[str]:
    tow = answer._haul
    haul, hexes = tow.result, counted(tow.trip.distance, "hex")
    if tow.trip.toward != "A":
        hexes += f" toward {tow.trip.toward}"
    if tow.hindrance is None:
        when = _when(Moment(haul.turn, haul.impulse))
        yield f"The tow takes {counted(haul.turn, 'turn')}: it covers {hexes} on {when}."
    else:
        yield f"The tow cannot be done: {tow.hindrance}."
    yield ""
    yield f"At contact: {tow.why}. [{tow.rule}]"
    for name, rating in tow.rollers.items():
        yield f"  {name} breaks down on {rating_text(rating or 0)}."
    if tow.rollers and tow.hindrance is None:
        yield "  The time above is for a link on which no ship breaks down."
    yield from _risk(answer)
    yield ""
    rows = [
        (
            ship.name,
            starting_speed(ship),
            cost_text(ship.move_cost),
            tow.pseudo_speeds[ship.name],
            tow.pseudo_maximums[ship.name],
        )
        for ship in haul.scenario.ships
    ]
    yield from table(Sheet("", ("Ship", "Speed", "Move cost", "Pseudo-speed", "Pseudo-maximum"), rows))


def _risk(answer: Tow) -> Iterator[str]:
    chance, safe = answer.chance, answer._safe_way
    if not answer._haul.rollers:
        yield from ["With no rolls, it gets there every time."] * bool(answer.turns)
        return
    if chance.exact:
        yield f"With one try at it, the tow gets there {chance_text(chance)} of the time: {chance.exact}."
        if not answer.turns:
            yield "  That is when the target breaks down, and is towed from rest."
    elif answer.turns:
        yield "With that contact, it never gets there."
    if safe:
        yield "The safe way is to match speed, and then link with no rolls."
        yield f"  The tug's pilot links at speed {safe.tug_speed:,} on {_when(safe.linked)}."
        extra = safe.arrived.turn - (answer.turns or safe.arrived.turn)
        cost = f"costs {counted(extra, 'turn')} more" if extra > 0 else "costs no more turns"
        yield f"  It gets there every time, on {_when(safe.arrived)}, which {cost}."
    elif answer.turns:
        yield "No safe way was found: the tug's pilot could not match speed."


def _when(moment: Moment) -> str:
    return f"turn {moment.turn:,}, impulse {moment.impulse}"
