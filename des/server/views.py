"""What a seat is sent, as JSON. All of it is made from the table's view for that seat."""

from collections.abc import Sequence
from typing import Any

from attrs import define, evolve, field

from des.core.dice import DieRequest
from des.core.events import Event
from des.core.result import Result, Sheet
from des.core.tables import Table as TableForm
from des.core.words import listed, printable
from des.reports.aims import aims_of
from des.reports.replay.record import Rows, ending_of, outline_of, rows_of
from des.reports.replay.tables import URGENT
from des.table import replies
from des.table.menus import orders_to_come
from des.table.referee import Referee
from des.table.table import Table

# How many events' rows are sent together.
BLOCK = 32


@define
class Sight:
    """One seat's view, and the game to draw. A battle has none until its fleets are rolled."""

    view: dict[str, Any]
    result: Result | None
    outline: dict[str, Any] | None
    _rows: dict[int, Rows] = field(factory=dict)

    @property
    def events(self) -> Sequence[Event]:
        return self.result.events if self.result else ()

    def rows(self, start: int) -> Rows:
        assert self.result
        if start not in self._rows:
            self._rows[start] = rows_of(self.result, self.events[start : start + BLOCK])
        return self._rows[start]


def sight_of(table: Table, seat: str | None, notice: str) -> Sight:
    referee = table.view(seat)
    game, die = referee.game, referee.game.awaited
    result = game.halted_result() if game.engine.is_set_up else None
    if result and die:
        # Whoever rolls needs to see what has led to the roll, though its impulse is not yet in the log.
        result = evolve(result, events=tuple(game.events_since(0)))
    facts = result.to_dict() if result else {}
    sheets = result._sheets() if result else ()
    view = {
        "now": str(game.now),
        "revision": table.revision,
        "over": game.over,
        "ended": referee.has_ended,
        "seat": seat,
        "own": referee.own_ships(),
        "ships": facts.get("ships", {}),
        "orders": [TableForm(type(order)).write(order) for order in game.orders_to_come],
        "lines": [
            {"cancel": cancel, "lines": [printable(each.line) for each in typed]}
            for cancel, typed in orders_to_come(referee).items()
        ],
        "can_play": not (die or referee.has_ended),
        # With no player to wait for, the game master may watch the pilots fly it to its end.
        "can_watch": seat is None and not game.engine.sides_with_players(),
        "waiting_for": list(table.waiting_for),
        "die": die and _die(die, referee),
        "winner": facts.get("winner") if referee.has_ended else None,
        "title": printable(referee.scenario.title),
        "aims": printable(" ".join(aims_of(referee.scenario))) if referee.scenario.kind == "flight" else "",
        # A raid with no last turn is over for now whenever nothing is due, and its verdict says so.
        "verdict": printable(result.verdict) if result and game.over else "",
        "status": printable(_status(table, referee, seat)),
        "notice": notice,
        "urgent": [_sheet(sheet) for sheet in sheets if sheet.title == URGENT],
        "tables": [_sheet(sheet) for sheet in sheets if sheet.title != URGENT],
    }
    ending = ending_of(result) if result and referee.has_ended else {"verdict": "", "charts": []}
    return Sight(view, result, outline_of(result) | ending if result else None)


def notice_of(reply: replies.Reply) -> str:
    """What every seat is told of a command that moved play."""
    if isinstance(reply, replies.TakenBack):
        return f"The game master took back the last {'die' if reply.is_die else 'command'}."
    return "The game master put back what was undone." if isinstance(reply, replies.PutBack) else ""


def _die(die: DieRequest, referee: Referee) -> dict[str, Any] | None:
    """In a game with secrets, the game master rolls."""
    faces = {"low": die.faces[0], "high": die.faces[-1]}
    return None if referee.has_secrets else {"words": printable(f"{die}."), **faces}


def _status(table: Table, referee: Referee, seat: str | None) -> str:
    if referee.has_ended:
        return "The game is over."
    if referee.game.awaited:
        return "Waiting for the game master." if referee.has_secrets else ""
    waiting = table.waiting_for
    if seat is None:
        return f"Waiting for {listed(waiting)}. Or play on to:" if waiting else "Play on to:"
    if table.is_ready(seat) and waiting:
        return f"You are ready. Waiting for {listed(waiting)}."
    return "Your move. Give any orders, then play on to:" if seat in waiting or not waiting else "Play on to:"


def _sheet(sheet: Sheet) -> dict[str, Any]:
    rows = [[f"{cell:,}" if isinstance(cell, int) else printable(cell) for cell in row] for row in sheet.rows]
    return {"title": sheet.title, "columns": list(sheet.columns), "rows": rows}
