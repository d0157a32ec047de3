"""The sequence of play of a raid."""

from collections.abc import Callable, Sequence
from heapq import heappop

from attrs import evolve

from des.core.clock import Moment, Process, Until
from des.core.dice import Dice
from des.core.events import Log
from des.raid import boarding, chases, combat, scouting
from des.raid.books import DESTROYED, Standing
from des.raid.events import Asked
from des.raid.orders import DEMOLISH, PHASES, Order
from des.raid.referee import Impossible, Referee, Step
from des.raid.result import RaidResult, last_moment
from des.raid.scenario import Raid
from des.raid.ships import FEDERATION, Ship, enemy_of
from des.raid.victory import score

__all__ = ["PHASES", "play"]


def play(raid: Raid, dice: Dice, log: Log, until: Until | None = None) -> RaidResult:
    referee = Referee(raid, dice, log)
    paused = Moment(until.turn, until.impulse or PHASES) if until else None
    halt = min(filter(None, (raid.end, paused)), default=None)
    referee.clock.env.process(_table(referee, raid.orders))
    referee.clock.run(_sequence_of_play(referee, halt))

    victory = score([_as_it_stands(ship) for ship in referee.books.ships.values()], raid.victor)
    turn, phase = halt or last_moment(referee.books)
    return RaidResult(
        scenario=raid,
        outcome=victory.result,
        turn=turn,
        phase=phase,
        seed=dice.seed,
        rolls=tuple(dice.rolls),
        refused=log.refused,
        events=tuple(log.events),
        score=victory,
        books=referee.books,
        views=referee.views,
        halt=halt,
    )


def _sequence_of_play(referee: Referee, halt: Moment | None) -> Process[None]:
    """Ring each timer in turn, and stride over the phases that have none."""
    clock, timers = referee.clock, referee.timers
    while True:
        # A process that has just been started sets its first timer now.
        yield clock.env.timeout(0)
        if not timers or (halt and timers[0][0] > halt):
            return
        when, *_, timer = heappop(timers)
        if stride := clock.tick_of(*when) - clock.tick:
            yield clock.advance(stride)
        yield timer.succeed()


def _table(referee: Referee, orders: Sequence[Order]) -> Process[None]:
    """The players. The orders of one phase happen in the order of the file."""
    for written in sorted(orders, key=lambda order: order.when):
        yield referee.timer(written.when, Step.ORDERS)
        for order in written.one_by_one():
            side = _side_of(referee, order)
            try:
                _ACTIONS[order.action](referee, order, side or boarding.side_meant(referee, order))
            except Impossible as reason:
                # If the order does not say whose it is, to tell a side could be to tell the wrong one.
                referee.refuse(order, side, reason)


def _ask(referee: Referee, order: Order, side: str) -> None:
    """S1: only the side that asks is told."""
    for secret in order.ask or ():
        referee.record(Asked(referee.now, "S1", side, secret), [side])


_ACTIONS: dict[str, Callable[[Referee, Order, str], None]] = {
    "ask": _ask,
    "lock_on": scouting.lock_on,
    "board": boarding.board,
    "beam_off": boarding.beam_off,
    "casualties": boarding.casualties,
    "trapped": boarding.trapped,
    "disarm": boarding.disarm,
    "reset": boarding.reset,
    "damage": combat.damage,
    "destroyed": combat.destroyed,
    "captured": combat.captured,
    "warp_out": combat.warp_out,
    "chase": chases.chase,
}


def _side_of(referee: Referee, order: Order) -> str | None:
    """Whose order it is: the side given, or that of the ship that acts, or the only one that it can be."""
    if order.side:
        return order.side
    ships = [referee.ship(name) for name in (*order.ship[:1], *order.named[:1])]
    if not ships:
        return FEDERATION
    ship = ships[0]
    acts_on_another = ship is not ships[-1]
    if acts_on_another or order.action in ("ask", "damage", "destroyed", "warp_out", "chase"):
        return ship.holder
    if order.action == "board" and order.purpose != DEMOLISH:
        return enemy_of(ship.holder)
    if order.action == "captured":
        return enemy_of(ship.side)
    return FEDERATION if order.action in ("lock_on", "board", "reset") else None


def _as_it_stands(ship: Standing) -> Ship:
    assert ship.listed
    return evolve(ship.listed, current=ship.current, destroyed=ship.status == DESTROYED)
