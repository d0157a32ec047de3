"""W7: rolling for breakdown, breaking down, tumbling and recovering."""

from collections.abc import Sequence

from des.core.clock import Process
from des.core.dice import D6
from des.core.words import listed
from des.flight.damage import damage_engines
from des.flight.events import ROLL_CAUSES, Breakdown, BreakdownRoll, Recovery, Tumble, TumbleRoll
from des.flight.forms import rating_text
from des.flight.game import Game
from des.flight.links import cut_loose, end_links
from des.flight.ship import ShipState

# The base game's lost warp boxes, under the `breakdown_damage` switch: 30 becomes 24.
_DAMAGE_DIVISOR = 5


def roll_for_breakdown(
    game: Game, ship: ShipState, rule: str, cause: str, modifier: int = 0
) -> Process[None]:
    """A failed roll starts a breakdown process, which finishes, tumble die and all, before the next roll."""
    if fails_roll(game, [ship], rule, cause, modifier):
        yield game.clock.env.process(breakdown(game, ship))


def fails_roll(game: Game, ships: Sequence[ShipState], rule: str, cause: str, modifier: int = 0) -> bool:
    """One die, at the worst of these ships' ratings. With no rating there is no roll."""
    rating = min((ship.rating for ship in ships if ship.rating is not None), default=None)
    if rating is None:
        return False
    names, need = tuple(ship.name for ship in ships), rating_text(rating)
    why = (
        f"Turn {game.now.turn}.{game.now.impulse}: {listed(names)}, for {ROLL_CAUSES[cause]}, fails on {need}"
    )
    failed, face = game.dice.roll(D6, lambda face: face + modifier >= rating, why)
    game.log.add(BreakdownRoll(game.now, rule, D6.name, (face,), need, names, cause, modifier, failed))
    return failed


def breakdown(
    game: Game, ship: ShipState, *, automatic: bool = False, must_tumble: bool = False
) -> Process[None]:
    """The breakdown process. It takes no game time: recovery is a deadline in the ship's state."""
    was, in_warp = ship.speed, ship.in_warp
    ship.halt()
    ship.tumbling = False
    ship.breakdowns += 1
    ship.rating = ship.rating and max(ship.rating - 1, 1)
    ship.strained |= in_warp
    # Recovery comes in step 4 of an impulse, so at a turn's start even the shortest waits for impulse 1.
    ship.recovers_at = max(game.clock.tick + game.rules.recovery, game.clock.tick_of(game.now.turn, 1))
    recovers = game.clock.moment_of(ship.recovers_at)
    game.log.add(Breakdown(game.now, "W7", ship.name, automatic, was, ship.rating, in_warp, recovers))
    if game.rules.breakdown_damage:
        damage_engines(game, ship, ship.allocated // _DAMAGE_DIVISOR)
    end_links(game, [link for link in game.links if link.holder is ship], f"{ship.name} has broken down")
    if must_tumble or _tumbles(game, ship):
        ship.tumbling = True
        ship.speed = ship.allocated if in_warp or must_tumble else was
        game.log.add(Tumble(game.now, "W5d" if must_tumble else "W7", ship.name, ship.speed))
        cut_loose(game, ship, f"{ship.name} is tumbling")
    yield from ()  # SimPy takes only a generator as a process.


def _tumbles(game: Game, ship: ShipState) -> bool:
    worst = game.rules.tumble_on
    need = {0: "nothing", 1: "1"}.get(worst, f"1-{worst}")
    why = f"Turn {game.now.turn}.{game.now.impulse}: {ship.name} has broken down, and tumbles on {need}"
    tumbles, face = game.dice.roll(D6, lambda face: face <= worst, why)
    game.log.add(TumbleRoll(game.now, "W7", D6.name, (face,), need, ship.name, tumbles))
    return tumbles


def recover(game: Game, ship: ShipState) -> None:
    ship.recovers_at, ship.tumbling, ship.speed = None, False, 0
    ship.surprises += 1
    game.log.add(Recovery(game.now, "W7", ship.name))
