"""A reply in words, for the terminal and for the page's own line of text."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap

from des.core.clock import Moment
from des.core.events import Event
from des.core.words import listed, printable
from des.reports.text import table
from des.table import replies
from des.table.replies import Reply

_WIDTH = 100
_COMMANDS = """\
... at 3.2      An order for that time. With none it is for the next at which it can be read.
cancel SHIP     Withdraw its orders to come. Add an action to withdraw only those.
step            Play one {part}.
turn            Play the rest of the turn.
go 2.2          Play through that {part}.
go              Play up to the next thing that happens, or that there is to decide.
status          How things stand, and the orders still to come.
orders SHIP     What it may do now.
advise SHIP     In a flight, the best play from here.
odds            The chance of each outcome from here."""
_MASTERS_COMMANDS = """\
auto            Play to the end.
undo            Take back the last command, or at a roll the last die. `undo die` takes only a die.
redo            Put back what undo took.
quit            Stop."""


def words(reply: Reply, part: str) -> Iterator[str]:
    """`part` is what a turn is made of. A `Question` is worded once it has been answered."""
    match reply:
        case replies.Played():
            yield from ["What was taken back is put back."] if isinstance(reply, replies.PutBack) else ()
            yield from _story(reply.events, part)
            if reply.unused:
                yield f"Not needed, and not used: {' '.join(map(str, reply.unused))}."
        case replies.TakenBack():
            yield from _taken_back(reply)
        case replies.Ready():
            yield f"Ready. Waiting for {listed(reply.waiting_for)}."
        case replies.Noted():
            yield from _noted(reply)
        case replies.Cancelled():
            lines = [f"Cancelled for {order.when}: {order.text}." for order in reply.orders]
            yield from lines or ["Any such order is cancelled."]
        case _:
            yield from _answer(reply, part)


def _answer(reply: Reply, part: str) -> Iterator[str]:
    match reply:
        case replies.Repeated():
            yield "A line with that id was carried out before, so this one was not."
        case replies.Standing():
            yield from _standing(reply, part)
        case replies.Choices():
            for ship, legal in reply.ships.items():
                yield from _choices(ship, legal)
        case replies.Help():
            yield "Orders, with ; between two on a line:"
            yield from (f"  {line}" for line in reply.examples)
            yield from _COMMANDS.format(part=part).splitlines()
            yield from _MASTERS_COMMANDS.splitlines() if reply.is_masters else ()
        case replies.Chances():
            from des.reports.odds import odds_report

            yield from odds_report(reply.odds)
        case replies.Advised():
            yield from _advice(reply)


def _time(moment: Moment, part: str) -> str:
    return f"Turn {moment.turn}, " + (f"{part} {moment.impulse}" if moment.impulse else "start")


def _story(events: Sequence[Event], part: str) -> Iterator[str]:
    margin, last = max((len(_time(event.when, part)) for event in events), default=0) + 2, None
    for event in events:
        yield f"{_time(event.when, part) if event.when != last else '':<{margin}}{event} [{event.rule}]"
        last = event.when


def _taken_back(reply: replies.TakenBack) -> Iterator[str]:
    yield f"The last {'die' if reply.is_die else 'command'} is taken back."
    yield from (f"Taken back for {order.when}: {order.text}." for order in reply.orders)
    yield from (f"The {side} side has already seen some of what is undone." for side in reply.seen_by)
    if reply.has_dice:
        yield "If only its last die was wrong, type the right one now."


def _noted(reply: replies.Noted) -> Iterator[str]:
    if not reply.orders:
        yield "Noted, if there is such a ship." if reply.is_unchecked else "Noted."
    yield from (f"Noted for {order.when}: {order.text}." for order in reply.orders)
    for event in reply.refusals:
        yield f"As things stand, {event.ship}'s {event.order} order will not be allowed: {event.why}."
    if reply.risks:
        from des.reports.advice import risks_report

        yield from risks_report(reply.risks)


def _standing(reply: replies.Standing, part: str) -> Iterator[str]:
    yield ""
    yield f"After {_time(reply.now, part).lower()}:" if reply.now.impulse else "As play begins:"
    for n, sheet in enumerate(reply.sheets):
        yield from [""] * bool(n)
        yield from table(sheet)
    yield from reply.remarks
    yield from (f"To come at {order.when}: {order.text}." for order in reply.to_come)


def _choices(ship: str, legal: Mapping[str, Sequence[str]]) -> Iterator[str]:
    yield f"{ship} may be ordered to:" if legal else f"{ship} can take no order now."
    for action, options in legal.items():
        # No-break spaces keep each option on one line.
        each = (printable(option or "(alone)").replace(" ", "\xa0") for option in options if options != [""])
        lines = wrap(f"  {action:<11}{', '.join(each)}", _WIDTH, subsequent_indent=" " * 13)
        yield from (line.replace("\xa0", " ") for line in lines)


def _advice(reply: replies.Advised) -> Iterator[str]:
    from des.reports.advice import advice_lines

    yield from advice_lines(reply.advice)
    yield from ["To give them, type:"] * bool(reply.lines)
    yield from (f"  {line}" for line in reply.lines)
    for n, lines in enumerate(reply.plans, 1):
        yield from [f"To fly all of plan {n} instead, type:", f"  {'; '.join(lines)}"] if lines else ()
