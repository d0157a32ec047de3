"""A battle at the prompt."""

from collections.abc import Iterator, Sequence
from typing import Any

from des.battle import captain, command
from des.battle.engine import BattleEngine
from des.battle.events import ReserveRolled, place
from des.battle.human import SURRENDER, briefing, order_keys
from des.battle.orders import ACTIONS, STEPS, Order
from des.battle.processes import ALLOCATION, FIRE, RESERVES
from des.battle.space import inches
from des.battle.state import ShipState, State
from des.cli.table.flags import has_players
from des.cli.table.referee import Referee, has_ended
from des.cli.table.words import by_action
from des.core.clock import Moment
from des.core.errors import InputError
from des.core.events import Event
from des.core.result import Sheet
from des.core.words import fold_name
from des.game import Game
from des.reports.text import table

_EVERY_SHIP = "all"
_STEPS = ("reserves", "allocation", "movement, by every ship at once", "fire", "craft", "damage")


class BattleReferee(Referee):
    actions = (*ACTIONS, SURRENDER)
    part = "step"
    odds_of = "winner"
    refused_within = FIRE - ALLOCATION

    def names(self) -> list[str]:
        named = [*self.scenario.all_sides, *self.scenario.possible_ships()]
        return [_EVERY_SHIP, *(each.name for each in named)]

    def ships(self, game: Game) -> list[str]:
        return [ship.name for ship in _state(game).ships.values()]

    def help(self, game: Game) -> Sequence[str]:
        return (
            "SHIP allocate SPEED OFFENCE DEFENCE, fire SHIP, fire no",
            "SHIP hold, toward SHIP, toward X Y, away SHIP, withdraw, withdraw no, surrender",
            "SHIP launch SHIP, launch FIGHTERS BOMBERS SHIP, launch no, strike SHIP, recall",
            "A side's name in place of SHIP orders all its ships. The captain decides what you leave out.",
            "When a ship is asked for its orders you need not name it, and an empty line passes to the next.",
        )

    def orders(
        self, game: Game, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        if not who:
            raise InputError(
                f"Say which ship or side, as in: {' '.join([self.ships(game)[0], action, *words])}"
            )
        turn = at.turn if at else self._next_turn(game)
        # An order for a later turn may be for a ship that is still in reserve.
        there = [ship.name for ship in self.scenario.possible_ships()] if at else self.ships(game)
        orders = []
        for name in who:
            fleet = self._fleet(game, name)
            others = [other for other in there if other != name]
            keys = {"turn": turn, **order_keys(action, " ".join(words), others)}
            if fleet is None:
                orders.append({"ship": name, **keys})
            else:
                orders += self._for_those_that_can(game, name, fleet, keys)
        return orders

    def _fleet(self, game: Game, name: str) -> list[str] | None:
        """The active ships of a side, or None if this is a ship's name. `all` is the side of the players."""
        if any(ship.name == name for ship in self.scenario.possible_ships()):
            return None
        forces = _state(game).forces
        if name == _EVERY_SHIP:
            meant = [force for force in forces if force.side.captain == "human"]
        else:
            meant = [force for force in forces if fold_name(force.side.name) == fold_name(name)]
        if len(meant) != 1:
            raise InputError(f"Say which side: {' or '.join(force.side.name for force in forces)}.")
        return [ship.name for ship in meant[0].active]

    def _for_those_that_can(
        self, game: Game, side: str, fleet: list[str], keys: dict[str, Any]
    ) -> list[dict[str, Any]]:
        """An order to a side passes over a ship that cannot take it, such as one with orders of its own."""
        state = _engine(game).with_orders_handed_out()
        orders = [Order(ship=ship, **keys) for ship in fleet]
        orders = [order for order in orders if all(name != order.ship for _, name in order.mentions())]
        is_next = keys["turn"] == self._next_turn(game)
        objections = [is_next and command.objection(state, _ship(state, each.ship), each) for each in orders]
        if all(objections):
            why = f" For {orders[0].ship}, {objections[0]}." if orders else ""
            raise InputError(f"No ship of that side can take the order.{why}")
        return [{"ship": each.ship, **keys} for each, why in zip(orders, objections, strict=True) if not why]

    def check_answer(self, game: Game, orders: Sequence[dict[str, Any]]) -> None:
        state, topics = _engine(game).with_orders_handed_out(), set()
        for order in (Order(**keys) for keys in orders if keys["turn"] == self._next_turn(game)):
            if (topic := command.TOPICS[order.action]) in topics:
                raise InputError(f"That is two {topic} orders. Give one.")
            if why := command.objection(state, _ship(state, order.ship), order):
                raise InputError(f"The {order.action} order is refused: {why}.")
            topics.add(topic)

    def typed(self, order: Order) -> tuple[str, str]:
        if order.allocate:
            return "allocate", " ".join(map(str, order.allocate.split))
        if order.launch and order.launch.fighters == order.launch.bombers == 0:
            return "launch", "no"
        return (SURRENDER, "") if order.strike is True else super().typed(order)

    def legal(self, game: Game, ship: str) -> dict[str, list[str]]:
        if game.now.turn == self._next_turn(game) or game.now.impulse == STEPS:
            return by_action(map(self.typed, game.legal_orders(ship)))
        return {action: [f"(for turn {self._next_turn(game)})"] for action in self.actions}

    def asked_ships(self, game: Game) -> list[str]:
        if has_ended(game) or self.next_moment(game).impulse > ALLOCATION:
            return []
        ships = _state(game).ships.values()
        return [ship.name for ship in ships if ship.status == "active" and ship.force.side.captain == "human"]

    def briefing(self, game: Game, ship: str) -> str:
        return briefing(_state(game), _ship(_state(game), ship), self._next_turn(game))

    def farthest(self, game: Game) -> int:
        """A player decides once in a turn, when the reserves have come."""
        return Moment(self.next_moment(game).turn + 1, RESERVES).tick(STEPS)

    def first_question(self, game: Game) -> int | None:
        if not has_players(self.scenario):
            return None
        return Moment(self._next_turn(game), RESERVES).tick(STEPS)

    def stops(self, game: Game, events: Sequence[Event]) -> bool:
        return any(isinstance(event, ReserveRolled) and event.arrives for event in events)

    def status(self, game: Game, *, in_full: bool) -> Iterator[str]:
        state = _state(game)
        columns = (
            "Ship",
            "Side",
            "PU",
            "At",
            "Speed",
            "Offence",
            "Defence",
            "Craft",
            "Nearest enemy",
            "Range",
        )
        ships = [ship for ship in state.ships.values() if in_full or ship.status == "active"]
        yield from table(Sheet("", columns, [_row(state, ship) for ship in ships]))
        if not has_ended(game):
            step = self.next_moment(game).impulse
            yield f"Next: {_STEPS[step - 1]}. Orders given now are for turn {self._next_turn(game)}."

    def _next_turn(self, game: Game) -> int:
        """The first turn whose orders have yet to be read."""
        return game.now.turn + (game.now.impulse >= ALLOCATION)


def _engine(game: Game) -> BattleEngine:
    assert isinstance(game._engine, BattleEngine)
    return game._engine


def _state(game: Game) -> State:
    return _engine(game).state


def _ship(state: State, name: str) -> ShipState:
    return state.ships[fold_name(name)]


def _row(state: State, ship: ShipState) -> Sequence[str | int]:
    enemies = captain.nearest(ship.at, state.enemy_of(ship.force).active) if ship.status == "active" else []
    nearest = next(((enemy.name, inches(ship.at, enemy.at)) for enemy in enemies), ("-", "-"))
    name = ship.name if ship.status == "active" else f"{ship.name} ({ship.status})"
    power, split = f"{ship.plant.power}/{ship.full_power}", ship.split or ("-", "-", "-")
    return name, ship.force.side.name, power, place(ship.at), *split, sum(ship.craft_left), *nearest


REFEREE = BattleReferee
