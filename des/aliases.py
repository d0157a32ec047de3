"""Each rule set has its own `Ship` and `Order`. In the public interface, the plain names are a flight's."""

from des.battle.orders import Order as BattleOrder
from des.battle.ships import Ship as BattleShip
from des.raid.orders import Order as RaidOrder
from des.raid.ships import Ship as RaidShip

__all__ = ["BattleOrder", "BattleShip", "RaidOrder", "RaidShip"]
