"""The rolls that some orders would force, found by playing ahead in a copy of the game in which all pass."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from attrs import frozen

from des.analysis.odds.chance import Chance
from des.analysis.odds.forks import Faces, ForkingDice, Share, Ways
from des.core.clock import Moment
from des.core.dice import D6
from des.core.events import Event
from des.core.log import Log
from des.flight.engine import FlightEngine
from des.flight.events import ROLL_CAUSES, Breakdown, BreakdownRoll, Contact
from des.flight.geometry.warp import IMPULSES
from des.flight.tables import Order
from des.game import Game

# An order that stands or waits, such as one for speed, is followed for so many turns after its own.
_TURNS_AHEAD = 3


@frozen
class Risk:
    """A roll for breakdown, with the `chance` that it fails. A breakdown with no roll has a chance of 1."""

    ship: str
    turn: int
    impulse: int
    chance: Chance
    # What the roll is for, such as "the contact".
    why: str

    def to_dict(self) -> dict[str, Any]:
        keys = {key: getattr(self, key) for key in ("ship", "turn", "impulse")}
        return keys | {"chance": self.chance.to_dict(), "why": self.why}


@frozen
class Attempt:
    """A try with a tractor: who rolls, and the chance that the link `holds` as that impulse ends."""

    ship: str
    target: str
    turn: int
    impulse: int
    rollers: tuple[str, ...]
    holds: Chance
    why: str

    def to_dict(self) -> dict[str, Any]:
        keys = {key: getattr(self, key) for key in ("ship", "target", "turn", "impulse", "why")}
        return keys | {"rollers": list(self.rollers), "holds": self.holds.to_dict()}


@frozen
class Risks:
    rolls: tuple[Risk, ...] = ()
    attempts: tuple[Attempt, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {key: [each.to_dict() for each in getattr(self, key)] for key in ("rolls", "attempts")}


def risks_of(game: Game, orders: Sequence[Order]) -> Risks:
    """What these checked orders, which the game does not have yet, would add to the rolls that come anyway.

    It reads every order that the game has, so for a player give it only what that side may know.
    """
    engine = game.engine
    if not (isinstance(engine, FlightEngine) and orders) or game.over:
        return Risks()
    turns = max(order.turn + _TURNS_AHEAD * _stands(order) for order in orders)
    last = min(turns * IMPULSES, engine.last_tick)
    events = played_with(engine, orders, last).state.log.since(0)
    rolls = list(risks_in(events))
    anyway = set(risks_in(played_with(engine, (), last).state.log.since(0))) if rolls else ()
    attempts = (
        _attempt(played_with(engine, orders, event.when.tick(IMPULSES) - 1), event)
        for event in events
        if isinstance(event, Contact) and any(_is_made_by(order, event, engine) for order in orders)
    )
    return Risks(tuple(each for each in rolls if each not in anyway), tuple(attempts))


def risks_in(events: Iterable[Event]) -> Iterator[Risk]:
    for event in events:
        # A roll at a turn's start is dated to impulse 1, as the order for speed that forces it is.
        when = event.turn, max(event.impulse, 1)
        if isinstance(event, BreakdownRoll):
            failing = sum(face + event.modifier >= int(event.need[0]) for face in D6.faces)
            chance = Chance.known(Fraction(failing, len(D6.faces)))
            yield from (Risk(ship, *when, chance, ROLL_CAUSES[event.cause]) for ship in event.ships)
        elif isinstance(event, Breakdown) and event.automatic:
            yield Risk(event.ship, *when, Chance.known(Fraction(1)), "an automatic breakdown")


def _stands(order: Order) -> bool:
    return any(
        each is not None for each in (order.speed, order.warp, order.damage, order.within, order.pilot)
    )


def played_with(engine: FlightEngine, orders: Iterable[Order], tick: int) -> FlightEngine:
    """A copy with these orders too, played through a tick with every roll passing."""
    trial = engine.trial()
    for order in orders:
        trial.give(order)
    if tick > trial.state.clock.played:
        trial.state.clock.run_through(tick)
    return trial


def _is_made_by(order: Order, contact: Contact, engine: FlightEngine) -> bool:
    ships = engine.state.ship(order.ship).name, engine.state.target(order).name
    ends = contact.ship, contact.target
    is_theirs = ships == ends or (contact.mutual and ships == ends[::-1])
    return bool(order.tractor) and is_theirs and contact.when >= Moment(order.turn, order.impulse)


def _attempt(before: FlightEngine, contact: Contact) -> Attempt:
    """Play the impulse of the contact in every way that its dice can fall."""
    snapshot, holds = before.snapshot(), Fraction(0)
    ways: list[tuple[Faces, Share]] = [((), Ways())]
    while ways:
        dice = ForkingDice(*ways.pop(), by_face=False)
        state = FlightEngine(before.scenario, dice, Log(record=False), before.orders, snapshot).state
        state.clock.run_through(snapshot.played + 1)
        holds += dice.share.weight * ((state.ship(contact.ship), state.ship(contact.target)) in state.links)
        ways += dice.not_taken
    chance = Chance.known(holds)
    return Attempt(contact.ship, contact.target, *contact.when, contact.rollers, chance, contact.why)
