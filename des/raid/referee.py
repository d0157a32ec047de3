"""The game master at the table: who is told what, what is refused, and when each timer rings."""

import heapq
from collections.abc import Iterable
from enum import IntEnum
from itertools import count

import simpy

from des.core.clock import Clock, Moment
from des.core.dice import Dice
from des.core.events import Event, Log, Refused
from des.core.words import fold_name
from des.raid.books import DESTROYED, PRESENT, Books, Standing
from des.raid.events import Found, Sighted
from des.raid.orders import PHASES, Order
from des.raid.scenario import Raid
from des.raid.ships import SIDES, enemy_of


class Step(IntEnum):
    """The sequence of play within a phase."""

    ARMING = 1
    ORDERS = 2
    WORK = 3
    BLAST = 4


class Impossible(Exception):
    """An order that cannot have happened. The side that gave it is not told a `secret` reason."""

    def __init__(self, rule: str, why: str, *, secret: bool = False) -> None:
        self.rule, self.why, self.secret = rule, why, secret


class Referee:
    def __init__(self, raid: Raid, dice: Dice, log: Log) -> None:
        self.clock = Clock(PHASES)
        self.dice = dice
        self.log = log
        self.books = Books(raid.ships)
        self.views = {side: Books(raid.ships, side) for side in SIDES}
        self.timers: list[tuple[Moment, Step, int, simpy.Event]] = []
        self._timers_set = count()
        self._ships = {fold_name(name): ship for name, ship in self.books.ships.items()}

    @property
    def now(self) -> Moment:
        return self.clock.now

    def timer(self, when: Moment, step: Step) -> simpy.Event:
        """For a process to yield. Timers of one step ring in the order that they were set."""
        timer = self.clock.env.event()
        heapq.heappush(self.timers, (when, step, next(self._timers_set), timer))
        return timer

    def record(self, event: Event, told: Iterable[str] = ()) -> None:
        """Enter an event in the game master's books, and in those of the sides that are told."""
        self.books.enter(event)
        self.log.add(event)
        for side in told:
            self.views[side].enter(event)

    def refuse(self, order: Order, side: str | None, reason: Impossible) -> None:
        who = self.ship((order.ship or order.named)[0]).name if order.ship or not side else side
        refusal = Refused(self.now, reason.rule, who, order.action, reason.why)
        self.books.enter(refusal)
        self.log.refuse(refusal)
        if side:
            bare = Refused(self.now, "S4", who, order.action, "the game master does not allow it")
            self.views[side].enter(bare if reason.secret else refusal)

    def ship(self, name: str) -> Standing:
        return self._ships[fold_name(name)]

    def present(self, name: str, side: str | None) -> Standing:
        """The ship, if it is still on the table."""
        ship = self.ship(name)
        if ship.status != PRESENT:
            why = f"{ship.name} {'is destroyed' if ship.status == DESTROYED else 'has warped out'}"
            raise Impossible("T1", why, secret=not side or self.seen(ship, side).status != ship.status)
        return ship

    def commanded(self, name: str, side: str) -> Standing:
        """The ship, if it is on the table and that side holds it."""
        if (ship := self.ship(name)).holder != side:
            raise Impossible("T1", f"{ship.name} is not in {side} hands")
        return self.present(name, side)

    def seen(self, ship: Standing, side: str) -> Standing:
        """The ship as a side believes it to be."""
        return self.views[side].ships.get(ship.name) or Standing(ship.name, ship.side, ship.side)

    def must_know(self, side: str, secret: str) -> None:
        """S2: a side cannot use a rule that it has not learnt."""
        if secret not in self.books.knows[side]:
            raise Impossible("S2", f"the {side} side has not asked about the {secret} rule", secret=True)

    def sides_aboard(self, ship: Standing) -> list[str]:
        crewed = ship.listed and ship.listed.crewed and not ship.captured and ship.status != DESTROYED
        return [
            side for side in SIDES if (crewed and side == ship.side) or self.books.aboard(ship.name, side)
        ]

    def look_round(self, ship: Standing) -> None:
        """S3: those aboard a ship see how many enemy boarders it has, and find its charge."""
        for side in self.sides_aboard(ship):
            view, enemy = self.views[side], enemy_of(side)
            if (people := self.books.boarders(ship.name, enemy)) != view.boarders(ship.name, enemy):
                view.enter(Sighted(self.now, "S3", ship.name, enemy, people))
            believed = self.seen(ship, side)
            if (believed.charge, believed.blows) != (ship.charge, ship.blows):
                self.record(Found(self.now, "S3", ship.name, side, ship.blows), [side])
