"""A battle at the prompt."""

from collections.abc import Sequence
from typing import Any, cast

from des.battle import captain, command
from des.battle.engine import BattleEngine
from des.battle.events import ReserveRolled, place
from des.battle.human import SURRENDER, briefing, order_keys
from des.battle.orders import ACTIONS, STEPS, Order
from des.battle.processes import ALLOCATION, FIRE, RESERVES
from des.battle.space import inches
from des.battle.state import ShipState, State
from des.core.clock import Moment
from des.core.errors import IllegalMove, InputError
from des.core.result import Sheet
from des.core.words import fold_name
from des.table.referee import Referee
from des.table.vocabulary import by_action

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

    def ships(self) -> list[str]:
        return [ship.name for ship in self._state.ships.values()]

    def side_of(self, ship: str) -> str | None:
        return self._engine.giver(Order(ship=ship, turn=1))

    def help(self) -> Sequence[str]:
        return (
            "SHIP allocate SPEED OFFENCE DEFENCE, fire SHIP, fire no",
            "SHIP hold, toward SHIP, toward X Y, away SHIP, withdraw, withdraw no, surrender",
            "SHIP launch SHIP, launch FIGHTERS BOMBERS SHIP, launch no, strike SHIP, recall",
            "A side's name in place of SHIP orders all its ships. The captain decides what you leave out.",
            "When a ship is asked for its orders you need not name it, and an empty line passes to the next.",
        )

    def orders(
        self, who: list[str], action: str, words: list[str], at: Moment | None
    ) -> list[dict[str, Any]]:
        if not who:
            raise InputError(f"Say which ship or side, as in: {' '.join([self.ships()[0], action, *words])}")
        turn = at.turn if at else self._next_turn()
        # An order for a later turn may be for a ship that is still in reserve.
        there = [ship.name for ship in self.scenario.possible_ships()] if at else self.ships()
        orders = []
        for name in who:
            fleet = self._fleet(name)
            others = [other for other in there if other != name]
            keys = {"turn": turn, **order_keys(action, " ".join(words), others)}
            if fleet is None:
                orders.append({"ship": name, **keys})
            else:
                orders += self._for_those_that_can(name, fleet, keys)
        return orders

    def _fleet(self, name: str) -> list[str] | None:
        """The active ships of a side, or None if this is a ship's name. `all` is the side of the players."""
        if any(ship.name == name for ship in self.scenario.possible_ships()):
            return None
        forces = self._state.forces
        if name == _EVERY_SHIP and self.is_master:
            meant = [force for force in forces if force.side.captain == "human"]
        else:
            side = str(self.side) if name == _EVERY_SHIP else name
            meant = [force for force in forces if fold_name(force.side.name) == fold_name(side)]
        if len(meant) != 1:
            raise InputError(f"Say which side: {' or '.join(force.side.name for force in forces)}.")
        return [ship.name for ship in meant[0].active]

    def _for_those_that_can(self, side: str, fleet: list[str], keys: dict[str, Any]) -> list[dict[str, Any]]:
        """An order to a side passes over a ship that cannot take it, such as one with orders of its own."""
        state = self._engine.with_orders_handed_out()
        orders = [Order(ship=ship, **keys) for ship in fleet]
        orders = [order for order in orders if all(name != order.ship for _, name in order.mentions())]
        is_next = keys["turn"] == self._next_turn()
        objections = [is_next and command.objection(state, _ship(state, each.ship), each) for each in orders]
        if all(objections):
            why = f" For {orders[0].ship}, {objections[0]}." if orders else ""
            raise IllegalMove(f"No ship of that side can take the order.{why}")
        return [{"ship": each.ship, **keys} for each, why in zip(orders, objections, strict=True) if not why]

    def checked(self, orders: Sequence[dict[str, Any]], *, is_answer: bool) -> list[Any]:
        if is_answer:
            self._check_answer(orders)
        return super().checked(orders, is_answer=is_answer)

    def _check_answer(self, orders: Sequence[dict[str, Any]]) -> None:
        """Raise if the asked ship could not obey, since the next line will be for another ship."""
        state, topics = self._engine.with_orders_handed_out(), set()
        for order in (Order(**keys) for keys in orders if keys["turn"] == self._next_turn()):
            if (topic := command.TOPICS[order.action]) in topics:
                raise InputError(f"That is two {topic} orders. Give one.")
            if why := command.objection(state, _ship(state, order.ship), order):
                raise IllegalMove(f"The {order.action} order is refused: {why}.")
            topics.add(topic)

    def typed(self, order: Order) -> tuple[str, str]:
        if order.allocate:
            return "allocate", " ".join(map(str, order.allocate.split))
        if order.launch and order.launch.fighters == order.launch.bombers == 0:
            return "launch", "no"
        return (SURRENDER, "") if order.strike is True else super().typed(order)

    def legal(self, ship: str) -> dict[str, list[str]]:
        if self.game.now.turn == self._next_turn() or self.game.now.impulse == STEPS:
            return by_action(map(self.typed, self.game.legal_orders(ship)))
        return {action: [f"(for turn {self._next_turn()})"] for action in self.actions}

    def asked_ships(self) -> list[str]:
        if self.has_ended or self.next_moment.impulse > ALLOCATION:
            return []
        ships = self._state.ships.values()
        return [ship.name for ship in ships if ship.status == "active" and ship.force.side.captain == "human"]

    def briefing(self, ship: str) -> str:
        return briefing(self._state, _ship(self._state, ship), self._next_turn())

    def farthest(self) -> int:
        """A player decides once in a turn, when the reserves have come."""
        return Moment(self.next_moment.turn + 1, RESERVES).tick(STEPS)

    def first_question(self) -> int | None:
        if not self.scenario.has_players:
            return None
        return Moment(self._next_turn(), RESERVES).tick(STEPS)

    def news(self, seen: int) -> set[str]:
        return {str(each) for each in self.events(seen) if isinstance(each, ReserveRolled) and each.arrives}

    def status(self, *, in_full: bool) -> tuple[Sequence[Sheet], Sequence[str]]:
        state = self._state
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
        step = _STEPS[self.next_moment.impulse - 1]
        remarks = (
            [] if self.has_ended else [f"Next: {step}. Orders given now are for turn {self._next_turn()}."]
        )
        return [Sheet("", columns, [_row(state, ship) for ship in ships])], remarks

    @property
    def _engine(self) -> BattleEngine:
        return cast(BattleEngine, self.game.engine)

    @property
    def _state(self) -> State:
        return self._engine.state

    def _next_turn(self) -> int:
        """The first turn whose orders have yet to be read."""
        return self.game.now.turn + (self.game.now.impulse >= ALLOCATION)


def _ship(state: State, name: str) -> ShipState:
    return state.ships[fold_name(name)]


def _row(state: State, ship: ShipState) -> Sequence[str | int]:
    enemies = captain.nearest(ship.at, state.enemy_of(ship.force).active) if ship.status == "active" else []
    nearest = next(((enemy.name, inches(ship.at, enemy.at)) for enemy in enemies), ("-", "-"))
    name = ship.name if ship.status == "active" else f"{ship.name} ({ship.status})"
    power, split = f"{ship.plant.power}/{ship.full_power}", ship.split or ("-", "-", "-")
    return name, ship.force.side.name, power, place(ship.at), *split, sum(ship.craft_left), *nearest


REFEREE = BattleReferee
