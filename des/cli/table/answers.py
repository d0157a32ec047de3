"""What the prompt says. Nothing here changes the game."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from textwrap import wrap
from typing import Any

from des.cli.table.referee import has_ended, played
from des.cli.table.session import Session
from des.core.clock import Moment
from des.core.errors import InputError
from des.reports.text import printable

_WIDTH = 100
_COMMANDS = """\
... at 3.{n}      An order for that time. With none it is for the next at which it can be read.
step            Play one {part}.
turn            Play the rest of the turn.
go 2.{n}          Play through that {part}.
go              Play up to the next thing that happens, or that there is to decide.
auto            Play to the end.
undo            Take back the last command, or at a roll the last die. `undo die` takes only a die.
status          How things stand, and the orders still to come.
orders SHIP     What it may do now.
advise SHIP     In a flight, the best play for the rest of the turn.
odds            The chance of each outcome from here.
quit            Stop."""


def help(session: Session) -> Iterator[str]:
    yield "Orders, with ; between two on a line:"
    yield from (f"  {line}" for line in (session.referee.help(session.game) if session.has_game else ()))
    yield from _COMMANDS.format(part=session.referee.part, n=2).splitlines()


def _time(session: Session, moment: Moment) -> str:
    return f"Turn {moment.turn}, " + (
        f"{session.referee.part} {moment.impulse}" if moment.impulse else "start"
    )


def news(session: Session) -> Iterator[str]:
    events, last = session.news(), None
    margin = max((len(_time(session, event.when)) for event in events), default=0) + 2
    for event in events:
        yield f"{_time(session, event.when) if event.when != last else '':<{margin}}{event} [{event.rule}]"
        last = event.when


def status(session: Session, *, in_full: bool) -> Iterator[str]:
    game, referee = session.game, session.referee
    yield ""
    yield f"After {_time(session, game.now).lower()}:" if played(game) else "As play begins:"
    yield from referee.status(game, in_full=in_full)
    if has_ended(game):
        yield referee.result(game).verdict
    elif in_full and not referee.side:
        to_come = [order for order in game._engine.orders.orders() if _tick(session, order) > played(game)]
        to_come.sort(key=lambda order: _tick(session, order))
        yield from (f"To come at {_order(session, order)}" for order in to_come)


def undone(session: Session) -> Iterator[str]:
    yield "The last command is taken back."
    if session.has_undone_dice:
        yield "If only its last die was wrong, type the right one now."
    if not session.roll:
        yield from status(session, in_full=False)


def noted(session: Session, orders: Sequence[Any]) -> Iterator[str]:
    """An order is not read back to one side, since it may be the enemy's."""
    if session.referee.side:
        yield "Noted."
        return
    yield from (f"Noted for {_order(session, order)}" for order in orders)
    for event in session.referee.refusals(session.game, orders):
        yield f"As things stand, {event.ship}'s {event.order} order will not be allowed: {event.why}."


def _tick(session: Session, order: Any) -> int:
    return session.game._engine.queue_and_slot(order, 0)[1][0]


def _order(session: Session, order: Any) -> str:
    who = order.ship if isinstance(order.ship, str) else ", ".join(order.ship) or order.side
    when = Moment.of_tick(_tick(session, order), session.referee.per_turn)
    return f"{when}: {' '.join(filter(None, (who, *session.referee.typed(order))))}."


def orders(session: Session, ship: str | None) -> Iterator[str]:
    """For one ship, or for each."""
    game, referee = session.game, session.referee
    for name in [ship] if ship else referee.ships(game):
        legal = {} if has_ended(game) else referee.legal(game, name)
        yield f"{name} may be ordered to:" if legal else f"{name} can take no order now."
        for action, options in legal.items():
            # No-break spaces keep each option on one line.
            words = (printable(each or "(alone)").replace(" ", "\xa0") for each in options if options != [""])
            lines = wrap(f"  {action:<11}{', '.join(words)}", _WIDTH, subsequent_indent=" " * 13)
            yield from (line.replace("\xa0", " ") for line in lines)


def odds(session: Session, path: str) -> Iterator[str]:
    import des
    from des.reports.odds import odds_report

    if session.referee.side:
        raise InputError("The odds are for the game master, and are not shown with --side.")
    try:
        found = des.odds(session.scenario, of=path or session.referee.odds_of)
    except InputError as error:
        raise InputError(str(error).replace("--of: ", "odds: ", 1)) from None
    yield from odds_report(found)


def advice(session: Session, ship: str | None) -> Iterator[str]:
    """The report ends in tables to paste into a file. Here they are lines to type instead."""
    from des.analysis.questions.advice import advise
    from des.reports.advice import advice_report

    advice = advise(session.game, ship)
    yield from takewhile(lambda line: line != "[[order]]", advice_report(advice))
    if advice.orders:
        yield "To give them, type:"
    for order in advice.orders:
        words = " ".join(filter(None, (order.ship, *session.referee.typed(order))))
        yield f"  {words} at {order.turn}.{order.impulse}"


def completions(
    session: Session, text: str, commands: Sequence[str], asked: str | None
) -> Iterator[tuple[str, int]]:
    """The words that could come next, each with how many of the characters typed it replaces."""
    typed = text.rpartition(";")[2].lstrip()
    if session.roll:
        return _matching(typed, ["undo", "status", "help", "quit"])
    game, referee = session.game, session.referee
    ships = {printable(name): name for name in referee.ships(game)}
    if head := _first_of(typed, ["orders", "advise"]):
        return _matching(typed[len(head) :].lstrip(), list(ships))
    # After a `;` the orders are still for the ship that began the line.
    named = _first_of(typed, list(ships))
    ship = ships.get(named or _first_of(text.lstrip(), list(ships)), asked)
    legal = referee.legal(game, ship) if ship and not has_ended(game) else {}
    rest = typed[len(named) :].lstrip()
    if action := _first_of(rest, list(legal)):
        options = [printable(each) for each in legal[action] if each and ".." not in each and each[0] != "("]
        return _matching(rest[len(action) :].lstrip(), options)
    # "Wasp " may be the start of "Wasp 2".
    starts = _matching(typed, [*ships, *([] if named or ";" in text else commands)])
    return iter([*_matching(rest, list(legal)), *starts])


def _first_of(text: str, words: Sequence[str]) -> str:
    """The longest of the words that the text starts with, followed by a space."""
    return max((word for word in words if text.lower().startswith(f"{word.lower()} ")), key=len, default="")


def _matching(text: str, words: Sequence[str]) -> Iterator[tuple[str, int]]:
    return ((word, len(text)) for word in words if word.lower().startswith(text.lower()))
