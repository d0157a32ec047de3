"""A battle's menu. The captain decides whatever a ship is not told."""

from collections.abc import Iterator, Sequence
from typing import Any

from des.battle import captain, command
from des.battle.engine import BattleEngine
from des.battle.orders import Order
from des.battle.power import best_pairs
from des.battle.space import inches
from des.battle.state import ShipState
from des.table.menus.offers import PLACE, Blank, Group, Menu, Offer, pick
from des.table.referee import Referee
from des.table.vocabulary import quoted


def menu(view: Referee, name: str, at: str) -> Menu:
    if name not in view.own_ships():
        return Menu(name, notes=[f"{name} is not yours."])
    bridge = _Bridge(view, name)
    if bridge.ship.status != "active":
        return Menu(name, notes=[f"{name} {command.GONE[bridge.ship.status]}."])
    note = f"These orders are for turn {bridge.turn:,}. The captain decides what you leave out."
    return Menu(name, [group for group in bridge.groups() if group.offers], [note])


class _Bridge:
    def __init__(self, view: Referee, name: str) -> None:
        engine = view.game.engine
        assert isinstance(engine, BattleEngine)
        self._state, self._who = engine.with_orders_handed_out(), quoted(name)
        ship = self._state.find(name)
        assert ship
        self.ship: ShipState = ship
        # Every order is read in the same step, so any one says which turn is next.
        self.turn: int = view.orders([name], "hold", [], None)[0]["turn"]
        self._enemies = captain.nearest(ship.at, self._state.enemy_of(ship.force).active)

    def groups(self) -> Iterator[Group]:
        plant, has_craft = self.ship.plant, bool(self.ship.all_craft)
        splits = {"kind": "split", "speeds": [best_pairs(plant, n) for n in range(plant.top_speed + 1)]}
        yield Group("Power", [self._offer("Allocate", {"allocate": (0, 0, 0)}, "allocate", splits)])
        moves = [
            *self._aimed("Close on it", "toward"),
            *self._aimed("Run from it", "away"),
            self._offer("Move there", {"toward": (0, 0)}, "toward", PLACE),
            self._offer("Hold", {"hold": True}, "hold"),
        ]
        yield Group("Move", moves)
        yield Group(
            "Fire", [*self._aimed("Fire", "fire"), self._offer("Hold fire", {"fire": False}, "fire no")]
        )
        craft = [
            *self._aimed("Launch", "launch"),
            *self._aimed("Strike with every craft", "strike"),
            self._offer("Keep them aboard", {"launch": False}, "launch no"),
            self._offer("Recall", {"recall": True}, "recall"),
        ]
        yield Group("Craft", craft if has_craft else [])
        leaving = [
            self._offer("Withdraw", {"withdraw": True}, "withdraw"),
            self._offer("Stay in the battle", {"withdraw": False}, "withdraw no"),
            self._offer("Surrender", {"strike": True}, "surrender"),
        ]
        yield Group("Withdraw or surrender", leaving, True)

    def _objection(self, keys: dict[str, Any]) -> str | None:
        return command.objection(self._state, self.ship, Order(ship=self.ship.name, turn=self.turn, **keys))

    def _offer(self, label: str, example: dict[str, Any], *words: str | Blank) -> Offer:
        return Offer(label, [self._who, *words], self._objection(example))

    def _aimed(self, label: str, action: str) -> Sequence[Offer]:
        """With a choice of the enemies that it would be legal for, the nearest first."""
        objections = {enemy: self._objection({action: enemy.name}) for enemy in self._enemies}
        if legal := [enemy for enemy, why in objections.items() if not why]:
            options = {
                f"{each.name}, {inches(self.ship.at, each.at):,} in": quoted(each.name) for each in legal
            }
            blank = pick(f"{label}: the enemy", options) | {"ships": [each.name for each in legal]}
            return [Offer(label, [self._who, action, blank])]
        return [Offer(label, [], why) for why in list(objections.values())[:1]]
