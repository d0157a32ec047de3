"""Whole plans for a tow or a run. Each is plain orders, and its chance is that of those orders as played."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from attrs import field, frozen

from des.analysis.odds.chance import Chance
from des.analysis.odds.odds import DEFAULT_TRIALS
from des.analysis.odds.sampling import sample
from des.analysis.odds.tally import Question
from des.analysis.odds.tree import walk
from des.analysis.questions.risks import Risk, played_with, risks_in
from des.analysis.workers.workers import Workers
from des.core.dice import Dice
from des.core.engine import Engine, Snapshot
from des.core.orders import OrderBook
from des.core.progress import Progress, display
from des.core.tables import Table, with_keys
from des.flight.engine import FlightEngine
from des.flight.questions.ways import Errand, Way, orders_for, ways_of
from des.flight.tables import Order


@frozen
class Plan:
    """It arrives at that `turn` and `impulse` if every roll passes."""

    chance: Chance
    turn: int
    impulse: int
    risks: tuple[Risk, ...]
    orders: tuple[Order, ...]
    _way: Way = field(repr=False)

    @property
    def name(self) -> str:
        return self._way.name

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "chance": self.chance.to_dict(),
            "turn": self.turn,
            "impulse": self.impulse,
            "risks": [risk.to_dict() for risk in self.risks],
            "orders": [Table(Order).write(order) for order in self.orders],
        }


_Arrival = tuple[Way, tuple[Order, ...], FlightEngine]


def plans_for(engine: FlightEngine, ship: str, errand: Errand) -> tuple[Plan, ...]:
    """The likeliest first. Each of the rest is sooner than all that come before it."""
    with display.get()() as progress:
        arrivals = sorted(_arrivals(engine, ship, errand, progress), key=_time_and_rolls)
        return _worth_choosing(engine, ship, errand, arrivals, Workers(progress))


def _worth_choosing(
    engine: FlightEngine, ship: str, errand: Errand, arrivals: Sequence[_Arrival], workers: Workers
) -> tuple[Plan, ...]:
    plans: list[Plan] = []
    for n, (way, orders, played) in enumerate(arrivals):
        state = played.state
        names = {each.name for name in (ship, errand.load) for each in state.ship(name).members}
        risks = tuple(risk for risk in risks_in(state.log.since(0)) if risk.ship in names)
        chance = Chance.known(Fraction(1))
        if len(state.dice.rolls):
            chance = _chance(
                engine, played.orders, errand, workers.within("Weighing plans", n, len(arrivals))
            )
        if not plans or chance.p > plans[0].chance.p:
            as_soon = bool(plans) and (plans[0].turn, plans[0].impulse) == state.now
            plans[:as_soon] = [Plan(chance, *state.now, risks, orders, way)]
        if chance.p == 1:
            break
    return tuple(plans)


def as_given_now(engine: FlightEngine, orders: Iterable[Order]) -> tuple[Order, ...]:
    """Dated, so that pasting them into the file does not change how pilots flew before."""
    now = engine.state.now
    return tuple(with_keys(order, given=now if now.impulse else None) for order in orders)


def _arrivals(engine: FlightEngine, ship: str, errand: Errand, progress: Progress) -> Iterator[_Arrival]:
    """Each way whose orders arrive when every roll passes, with the game that they give."""
    tried: list[Sequence[Order] | None] = [None]
    ways = list(ways_of(engine.state.ship(ship), errand))
    for n, way in enumerate(ways):
        progress("Flying plans", n, len(ways))
        if (found := orders_for(engine, ship, errand, way)) not in tried:
            tried.append(found)
            played = played_with(engine, orders := as_given_now(engine, found or ()), engine.last_tick)
            if played.state.arrival is not None and played.state.arrival + 1 in errand.arrivals:
                yield way, orders, played


def _time_and_rolls(arrival: _Arrival) -> tuple[int, int]:
    *_, played = arrival
    return played.state.clock.played, len(played.state.dice.rolls)


@frozen(slots=False, kw_only=True)
class _FromHere(Question):
    """A question about the rest of a game in play."""

    start: Snapshot
    book: OrderBook

    @property
    def _orders(self) -> OrderBook:
        return self.book

    def engine(self, dice: Dice, snapshot: Snapshot | None = None) -> Engine:
        return super().engine(dice, snapshot or self.start)


def _chance(engine: FlightEngine, book: OrderBook, errand: Errand, workers: Workers) -> Chance:
    scenario = with_keys(engine.scenario, dice=())
    question = _FromHere(scenario=scenario, of="arrival", start=engine.snapshot(), book=book)
    exact = walk(question, workers, forced=False)
    tally = exact or sample([question], DEFAULT_TRIALS, 0, workers).tallies[0]
    weight = sum(weight for (value, _), weight in tally.weights.items() if value in map(str, errand.arrivals))
    return Chance.known(Fraction(weight)) if exact else Chance.sampled(int(weight), tally.games)
