"""A raid in progress: the game master's books and each side's, who is told what, and what is refused."""

from collections.abc import Iterable
from enum import IntEnum

from des.core.clock import FIRST, Clock, Moment, Tick
from des.core.dice import Dice
from des.core.events import Event, Refused
from des.core.log import Log
from des.core.state import BaseState
from des.core.words import fold_name
from des.raid.books import DESTROYED, PRESENT, Books, ShipState
from des.raid.events import Found, Sighted
from des.raid.orders import PHASES, Order
from des.raid.ships import SIDES, enemy_of


class Priority(IntEnum):
    """The sequence of play within a phase, as SimPy priorities."""

    ARMING, ORDERS, WORK, BLAST, END = range(FIRST, FIRST + 5)


class Impossible(Exception):
    """An order that cannot have happened. The side that gave it is not told a `secret` reason."""

    def __init__(self, rule: str, why: str, *, secret: bool = False) -> None:
        self.rule, self.why, self.secret = rule, why, secret


class State(BaseState):
    def __init__(self, clock: Clock, dice: Dice, log: Log, books: Books, *views: Books) -> None:
        super().__init__(clock, dice, log)
        self.books, self.views = books, dict(zip(SIDES, views, strict=True))
        # Each charge that has been set running, with when it is to blow, even if it has since been disarmed.
        self.countdowns: list[tuple[str, Moment]] = []
        # The last tick that any charge has waited for.
        self.busy_until = 0
        self._names = {fold_name(name): name for name in books.ships}

    def tick(self, when: Moment, step: Priority) -> Tick:
        """For a process to yield. Those that wait for the same step go in the order that they began to."""
        self.busy_until = max(self.busy_until, when.tick(PHASES))
        return Tick(self.clock, (when.tick(PHASES), step))

    def record(self, event: Event, told: Iterable[str] = ()) -> None:
        """Enter an event in the game master's books, and in those of the sides that are told."""
        self.books.enter(event)
        super().record(event)
        for side in told:
            self.views[side].enter(event)

    def refuse(self, order: Order, side: str | None, reason: Impossible) -> None:
        who = self.ship((order.ship or order.named)[0]).name if order.ship or not side else side
        refusal = Refused(self.now, reason.rule, who, order.action, reason.why)
        self.record(refusal)
        # A side that guesses a ship's name in play must not learn from a refusal that the guess was right.
        if side and (not order.given or self.has_seen(side, order)):
            bare = Refused(self.now, "S4", who, order.action, "the game master does not allow it")
            self.views[side].enter(bare if reason.secret else refusal)

    def has_seen(self, side: str, order: Order) -> bool:
        """Whether the side knows of every ship that an order names."""
        return all(self.ship(name).name in self.views[side].ships for name in order.names)

    def ship(self, name: str) -> ShipState:
        return self.books.ships[self._names[fold_name(name)]]

    def present(self, name: str, side: str | None) -> ShipState:
        """The ship, if it is still on the table."""
        ship = self.ship(name)
        if ship.status != PRESENT:
            why = f"{ship.name} {'is destroyed' if ship.status == DESTROYED else 'has warped out'}"
            raise Impossible("T1", why, secret=not side or self.seen(ship, side).status != ship.status)
        return ship

    def commanded(self, name: str, side: str) -> ShipState:
        """The ship, if it is on the table and that side holds it."""
        if (ship := self.ship(name)).holder != side:
            raise Impossible("T1", f"{ship.name} is not in {side} hands")
        return self.present(name, side)

    def seen(self, ship: ShipState, side: str) -> ShipState:
        """The ship as a side believes it to be."""
        return self.views[side].ships.get(ship.name) or ShipState(ship.name, ship.side, ship.side)

    def must_know(self, side: str, secret: str) -> None:
        """S2: a side cannot use a rule that it has not learnt."""
        if secret not in self.books.knows[side]:
            raise Impossible("S2", f"the {side} side has not asked about the {secret} rule", secret=True)

    def sides_aboard(self, ship: ShipState) -> list[str]:
        crewed = ship.listed and ship.listed.crewed and not ship.captured and ship.status != DESTROYED
        return [
            side for side in SIDES if (crewed and side == ship.side) or self.books.aboard(ship.name, side)
        ]

    def look_round(self, ship: ShipState) -> None:
        """S3: those aboard a ship see how many enemy boarders it has, and find its charge."""
        for side in self.sides_aboard(ship):
            view, enemy = self.views[side], enemy_of(side)
            if (people := self.books.boarders(ship.name, enemy)) != view.boarders(ship.name, enemy):
                view.enter(Sighted(self.now, "S3", ship.name, enemy, people))
            believed = self.seen(ship, side)
            if (believed.charge, believed.blows) != (ship.charge, ship.blows):
                self.record(Found(self.now, "S3", ship.name, side, ship.blows), [side])
