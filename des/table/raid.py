"""A raid at the table. With a side, all that is said comes from that side's books."""

from collections.abc import Sequence
from typing import Any

from des.core.clock import Moment
from des.core.errors import IllegalMove, InputError, Problem, ScenarioError
from des.core.events import Refused
from des.core.result import Sheet
from des.core.scenario import Names
from des.core.tables import Table, with_keys
from des.raid.books import PRESENT, Books
from des.raid.engine import RaidEngine
from des.raid.known import KnownRaid
from des.raid.orders import ACTIONS, CHASE, DEMOLITION, MASTERS_KEYS, NAMING_KEYS, Order
from des.raid.ships import KLINGON, SIDE, SIDES
from des.table.referee import Referee
from des.table.seats import NotAllowed
from des.table.vocabulary import by_action, order_keys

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

    @property
    def _books(self) -> Books:
        if isinstance(engine := self.game.engine, KnownRaid):
            return engine.books
        assert isinstance(engine, RaidEngine)
        return engine.state.books

    def names(self) -> list[str]:
        return [*SIDE.choices, *SIDES, *self.ships()]

    def ships(self) -> list[str]:
        return list(self._books.ships)

    def is_present(self, ship: str) -> bool:
        return self._books.ships[ship].status == PRESENT

    def side_of(self, ship: str) -> str:
        return self._books.ships[ship].holder

    def known_actions(self) -> Sequence[str]:
        if not self.side:
            return list(_EXAMPLES)
        learnt = self._books.knows[self.side]
        hidden = [action for action, rule in _SECRET_RULES.items() if rule not in learnt]
        # The Klingons are not told that they are being scouted.
        hidden += ["lock_on"] if self.side == KLINGON else []
        hidden += [] if self.is_master else MASTERS_KEYS
        return [action for action in _EXAMPLES if action not in hidden]

    def help(self) -> Sequence[str]:
        secrets = [] if self.side else ["The rules are chase and demolition. Purpose demolish sets a charge."]
        return [*map(self._example, self.known_actions()), *secrets]

    def _example(self, action: str) -> str:
        """How a chase is settled is the game master's to say."""
        return _EXAMPLES[action] if self.is_master else _EXAMPLES[action].partition(" settle")[0]

    def orders(
        self, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        turn, phase = at or self.next_moment
        keys: dict[str, Any] = {"turn": turn, "phase": phase} | (
            {} if self.is_master else {"side": self.side}
        )
        sides = [name for name in who if name in (*SIDE.choices, *SIDES) and name not in self._books.ships]
        if ships := [name for name in who if name not in sides]:
            keys["ship"] = ships
        if sides:
            keys["side"] = " ".join(sides)
        try:
            return [keys | order_keys(Order, action, words, self.details)]
        except InputError:
            if self.side:
                raise InputError(_UNREADABLE) from None
            raise

    def checked(self, orders: Sequence[dict[str, Any]], *, is_answer: bool) -> list[Any]:
        if not self.side:
            return super().checked(orders, is_answer=is_answer)
        problems: list[Problem] = []
        read = [Table(Order).read(keys, ("order",), problems) for keys in orders]
        for order in () if problems else read:
            found = order.problems(Names("ship", self._books.ships.values()), ("order",))
            # A name that the side does not know may yet be right, and may be several words.
            is_unseen = self.names_unseen_ship([order])
            problems += (each for each in found if not (is_unseen and each.path[-1] in NAMING_KEYS))
        if problems:
            raise ScenarioError(problems)
        if any(order.when <= self.game.now for order in read):
            raise IllegalMove(f"That has been played. Give a time after {self.game.now}.")
        return read

    def names_unseen_ship(self, orders: Sequence[Order]) -> bool:
        names = Names("ship", self._books.ships.values())
        return any(name not in names for order in orders for name in order.names)

    def check_own(self, orders: Sequence[Order]) -> None:
        for order in orders:
            if order.is_masters:
                raise NotAllowed("That is for the game master to say.")
            # In "Cinder beam_off" the ship is the one that is left, and may be the enemy's.
            acting = order.ship if order.named or order.action in ("ask", "warp_out") else ()
            leaving = [name for name in order.warp_out or () if name in self._books.ships]
            for name in (str(order.side), *acting, *leaving):
                self.check_commands(name)

    def legal(self, ship: str) -> dict[str, list[str]]:
        if not self.side:
            return by_action(map(self.typed, self.game.legal_orders(ship)))
        # What is really legal depends on what the side does not know.
        known = self._books.ships[ship]
        is_own = known.holder == self.side and known.status == PRESENT
        return {action: [f"(as in: {self._example(action)})"] for action in self.known_actions() if is_own}

    def fault(self, problem: Problem) -> str:
        """The usual fix lists the choices, and some of those are secret."""
        if self.side and problem.path[1:2] not in (("turn",), ("phase",), ("party",), ("damage",)):
            return _UNREADABLE
        return super().fault(problem)

    def refusals(self, orders: Sequence[Any]) -> list[Refused]:
        return [] if self.side else super().refusals(orders)

    def news(self, seen: int) -> set[str]:
        events = self._books.events
        # A side's books are shorter than the log, so the last phase's events are found from their end.
        first = next((n for n in range(len(events), 0, -1) if events.since(n - 1)[0].when < self.game.now), 0)
        return set(map(str, events.since(first)))

    def status(self, *, in_full: bool) -> tuple[Sequence[Sheet], Sequence[str]]:
        result = self.game.engine.trial().result(with_keys(self.scenario, orders=()), halted=True)
        sheets, remarks = [], []
        for sheet in result._sheets():
            if sheet.title == "Ships":
                sheets.append(sheet._replace(title=""))
            elif in_full or sheet.title in _BRIEF_SHEETS:
                sheets.append(sheet)
            elif sheet.title.startswith("Scouting"):
                remarks.append(f"{sheet.title}.")
        # A side is not told when nothing more is due.
        if not (self.side or self.has_ended) and (in_full or self.game.over):
            remarks.append(result.verdict)
        return sheets, remarks


REFEREE = RaidReferee
