"""A raid at the prompt. With a side, all that is said comes from that side's books."""

from collections.abc import Iterator, Sequence
from typing import Any

from des.cli.table.referee import Referee, has_ended
from des.cli.table.words import by_action, order_keys
from des.core.clock import Moment
from des.core.dice import DieRequest
from des.core.engine import Engine
from des.core.errors import InputError, Problem
from des.core.events import Event, Refused
from des.core.forms import InvalidValue
from des.core.history import History
from des.core.log import Log
from des.core.result import Result
from des.core.scenario import Scenario
from des.core.words import listed, shown
from des.game import Game
from des.raid.books import PRESENT, Books
from des.raid.engine import RaidEngine
from des.raid.orders import ACTIONS, CHASE, DEMOLITION, Order
from des.raid.ships import KLINGON, SIDE, SIDES
from des.reports.text import table

# An example of each action. Those of a secret rule are shown only to a side that has learnt it.
_EXAMPLES = {
    "ask": "SIDE ask RULE",
    "lock_on": "lock_on SHIP cue moving",
    "board": "SHIP board SHIP party 10 purpose capture",
    "beam_off": "beam_off SHIP party 4",
    "casualties": "SHIP casualties 3",
    "trapped": "trapped SHIP",
    "captured": "captured SHIP",
    "damage": "SHIP damage 8",
    "destroyed": "SHIP destroyed",
    "warp_out": "SHIP warp_out",
    "disarm": "SIDE disarm SHIP",
    "reset": "reset SHIP",
    CHASE: "SHIP chase SHIP settle die need 4",
}
_SECRET_RULES = {"disarm": DEMOLITION, "reset": DEMOLITION, CHASE: CHASE}
_BRIEF_SHEETS = ("Due next",)
_UNREADABLE = "That order cannot be read. Check its names, and see help."


class RaidReferee(Referee):
    actions = ACTIONS
    details = ("cue", "party", "purpose", "settle", "need", "gap", "side")
    part = "phase"

    def __init__(self, scenario: Scenario, side: str | None) -> None:
        try:
            super().__init__(scenario, None if side is None else SIDE.parse(side))
        except InvalidValue:
            fix = f"Give {listed(SIDES, 'or')}."
            raise InputError(f"--side: there is no side named {shown(side)}. {fix}") from None

    def _books(self, engine: Engine) -> Books:
        assert isinstance(engine, RaidEngine)
        return engine.state.views[self.side] if self.side else engine.state.books

    def names(self) -> list[str]:
        return [*SIDE.choices, *SIDES, *(ship.name for ship in self.scenario.ships)]

    def ships(self, game: Game) -> list[str]:
        return list(self._books(game._engine).ships)

    def known_actions(self, game: Game) -> Sequence[str]:
        if not self.side:
            return list(_EXAMPLES)
        learnt = self._books(game._engine).knows[self.side]
        hidden = [action for action, rule in _SECRET_RULES.items() if rule not in learnt]
        # The Klingons are not told that they are being scouted.
        hidden += ["lock_on"] if self.side == KLINGON else []
        return [action for action in _EXAMPLES if action not in hidden]

    def help(self, game: Game) -> Sequence[str]:
        secrets = [] if self.side else ["The rules are chase and demolition. Purpose demolish sets a charge."]
        return [*(_EXAMPLES[action] for action in self.known_actions(game)), *secrets]

    def orders(
        self, game: Game, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        turn, phase = at or self.next_moment(game)
        listed_ships = {ship.name for ship in self.scenario.ships}
        keys: dict[str, Any] = {"turn": turn, "phase": phase}
        if ships := [name for name in who if name in listed_ships]:
            keys["ship"] = ships
        if sides := [name for name in who if name not in listed_ships]:
            keys["side"] = " ".join(sides)
        try:
            return [keys | order_keys(Order, action, words, self.details)]
        except InputError:
            if self.side:
                raise InputError(_UNREADABLE) from None
            raise

    def legal(self, game: Game, ship: str) -> dict[str, list[str]]:
        if not self.side:
            return by_action(map(self.typed, game.legal_orders(ship)))
        # What is really legal depends on what the side does not know.
        known = self._books(game._engine).ships[ship]
        is_own = known.holder == self.side and known.status == PRESENT
        return {action: [f"(as in: {_EXAMPLES[action]})"] for action in self.known_actions(game) if is_own}

    def fault(self, problem: Problem) -> str:
        """The usual fix lists the choices, and some of those are secret."""
        if self.side and problem.path[1:2] not in (("turn",), ("phase",), ("party",), ("damage",)):
            return _UNREADABLE
        return super().fault(problem)

    def refusals(self, game: Game, orders: Sequence[Any]) -> list[Refused]:
        return [] if self.side else super().refusals(game, orders)

    def question(self, roll: DieRequest) -> str:
        return super().question(roll._replace(why="For the game master") if self.side else roll)

    def record(self, engine: Engine) -> Log | History[Event]:
        return self._books(engine).events if self.side else engine.state.log

    def result(self, game: Game) -> Result:
        return self._as_known(super().result(game))

    def _as_known(self, result: Result) -> Result:
        return result._seen_by(self.side) if self.side else result

    def status(self, game: Game, *, in_full: bool) -> Iterator[str]:
        result = self._as_known(game._engine.trial().result(self.scenario, halted=True))
        for sheet in result._sheets():
            if sheet.title == "Ships":
                yield from table(sheet._replace(title=""))
            elif in_full or sheet.title in _BRIEF_SHEETS:
                yield from ("", *table(sheet))
            elif sheet.title.startswith("Scouting"):
                yield f"{sheet.title}."
        # A side is not told when nothing more is due.
        if not (self.side or has_ended(game)) and (in_full or game.over):
            yield result.verdict


REFEREE = RaidReferee
