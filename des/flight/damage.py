"""Taking damage: off the shields first (W2), and then off the allocated speed (W6)."""

from des.flight.events import Damage
from des.flight.game import Game
from des.flight.ship import ShipState


def take_hit(game: Game, ship: ShipState, points: int) -> None:
    stopped = min(points, ship.shields(game.rules))
    ship.shields_lost += stopped
    ship.damage_due += points - stopped
    if points:
        game.log.add(Damage(game.now, "W2", ship.name, stopped, points - stopped))


def damage_engines(game: Game, ship: ShipState, points: int) -> None:
    """Damage that skips the shields."""
    ship.damage_due += points
    if points:
        game.log.add(Damage(game.now, "W6", ship.name, 0, points))
