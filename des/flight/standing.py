"""How the ships stand, as the log and the result tell it."""

from typing import Any

from des.flight.bounds import bound_of
from des.flight.events import Start, Status
from des.flight.game import Game
from des.flight.goals import Goals
from des.flight.hexes import FACINGS, place_of
from des.flight.hindrance import hindrance
from des.flight.result import Chase, FlightResult, ShipResult
from des.flight.ruling import cruising_ruling
from des.flight.scenario import Rules
from des.flight.ship import ShipState, pseudo


def _status(ship: ShipState, rules: Rules) -> dict[str, Any]:
    """The ship's keys in the result, but for those that change with every hex."""
    return {
        "facing": FACINGS[ship.facing],
        "speed": ship.speed,
        "allocated_speed": ship.allocated,
        "in_warp": ship.in_warp,
        "pseudo_speed": ship.rate if ship.group else None,
        "pseudo_max": pseudo(ship.top, ship.share) if ship.group else None,
        "breakdown": ship.rating,
        "breakdowns": ship.breakdowns,
        "tumbling": ship.tumbling,
        "recovering": ship.recovering,
        "strained": ship.strained,
        "shields": ship.shields(rules),
        "cloaked": ship.cloaked,
        "destroyed": ship.destroyed,
    }


class Standings:
    """Logs each change in a ship's status."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._logged: dict[ShipState, dict[str, Any]] = {ship: {} for ship in game.ships}

    def log_start(self) -> None:
        game = self._game
        for ship in game.ships:
            place = place_of(ship.at)
            game.log.add(
                Start(game.now, "R-start", ship.name, place, ship.entry.facing, ship.speed, ship.in_warp)
            )

    def log_changes(self) -> None:
        game = self._game
        if not game.log.record:
            return
        for ship, logged in self._logged.items():
            if (status := _status(ship, game.rules)) != logged:
                changes = {key: value for key, value in status.items() if logged.get(key, ...) != value}
                game.log.add(Status(game.now, "R-status", ship.name, changes))
                self._logged[ship] = status


def result_of(game: Game, goals: Goals, outcome: str) -> FlightResult:
    ships = {
        ship.name: ShipResult(at=place_of(ship.at), moved=ship.moved, **_status(ship, game.rules))
        for ship in game.ships
    }
    return FlightResult(
        scenario=game.flight,
        outcome=outcome,
        turn=game.now.turn,
        impulse=game.now.impulse,
        seed=game.dice.seed,
        rolls=tuple(game.dice.rolls),
        refused=game.log.refused,
        events=tuple(game.log.events),
        ships=ships,
        links=tuple((link.holder.name, link.held.name) for link in game.links),
        chase=_chase(game, goals),
        hindrance=hindrance(game, goals),
    )


def _chase(game: Game, goals: Goals) -> Chase | None:
    closest = goals.closest()
    if not goals.chase or closest is None:
        return None
    chaser, target = (ship.entry for ship in goals.chase)
    ruling = None
    if chaser.cruise_warp is not None and target.cruise_warp is not None:
        ruling = cruising_ruling(chaser.cruise_warp, target.cruise_warp)
    bound = bound_of(game.flight, chaser, target)
    earliest = None if bound is None else game.clock.moment_of(bound)
    return Chase(chaser.name, target.name, ruling, closest, earliest)
