"""Playing a battle in which a side's captain is "human": each of its ships asks for orders in each turn."""

from collections.abc import Callable

from des.battle.engine import BattleEngine
from des.battle.human import HELP, briefing, read_orders
from des.battle.orders import ACTIONS, STEPS, Order
from des.battle.processes import RESERVES
from des.battle.state import ShipState, State
from des.core import limits
from des.core.clock import Moment
from des.core.errors import InputError
from des.core.events import Refused
from des.core.words import fold_name
from des.game import Game

Ask = Callable[[str], str | None]


def ask_players(game: Game, ask: Ask, before: Moment | None = None) -> None:
    """Play on, short of a moment, until the battle ends or the players hand over to the captain."""
    engine = game._engine
    assert isinstance(engine, BattleEngine)
    battle, events_seen = engine.scenario, 0
    for turn in range(1, battle.turns + 1) if any(side.captain == "human" for side in battle.sides) else ():
        asks_at = Moment(turn, RESERVES)
        if game.over or (before and asks_at >= before):
            return
        if battle.played and asks_at < battle.played:
            continue
        game._play(asks_at.tick(STEPS))
        refusals = [event for event in engine.state.log.since(events_seen) if isinstance(event, Refused)]
        state, events_seen = engine.with_orders_handed_out(), len(engine.state.log)
        for ship in () if game.over else state.ships.values():
            if ship.status == "active" and ship.force.side.captain == "human":
                news = "".join(f"{event} " for event in refusals if event.ship == ship.name)
                orders = _orders_for(state, ship, ask, news + briefing(state, ship))
                if orders is None or len(engine.orders) + len(ACTIONS) > limits.ORDERS:
                    return
                for order in orders:
                    game.give(order)


def _orders_for(state: State, ship: ShipState, ask: Ask, question: str) -> list[Order] | None:
    """None if the player has left, or has handed over for good."""
    while (line := ask(f"{question} Orders for {ship.name} (? for help)")) is not None:
        if fold_name(line) == "auto":
            break
        try:
            if fold_name(line) not in ("?", "help"):
                return read_orders(state, ship, line)
            question = f"{HELP}."
        except InputError as error:
            question = f"{error}"
    return None
