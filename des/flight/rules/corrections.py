"""R-set: the game master corrects a ship, at once and with no roll."""

from des.core.tables import Table
from des.flight.events import Corrected
from des.flight.forms import NO_RATING
from des.flight.geometry.hexes import FACINGS, axial, place_of
from des.flight.geometry.warp import speed_of
from des.flight.legs import end_leg
from des.flight.rules.links import cut_loose
from des.flight.state import ShipState, State, fewest_turns_at_warp
from des.flight.tables import Correction, is_immobile, rated_maximum


def correct(state: State, ship: ShipState, to: Correction) -> None:
    was_at, was_speed = ship.at, ship.speed
    if to.at is not None:
        cut_loose(state, ship, f"the game master has moved {ship.name}")
        end_leg(state, ship)
        ship.at = axial(to.at)
    if to.facing is not None:
        ship.facing = FACINGS.index(to.facing)
    if to.allocated_speed is not None:
        _set_allocated(ship, to.allocated_speed)
    if (speed := to.speed if to.warp is None else speed_of(to.warp)) is not None:
        _set_speed(ship, speed, state.clock.turn)
    if to.breakdown is not None:
        ship.rating = None if to.breakdown == NO_RATING else int(to.breakdown)
    if to.strained is not None:
        ship.strained = to.strained

    # The log has the speed that the ship took, which may not be the one asked for.
    changes = {key: value for key, value in Table(Correction).write(to).items() if key not in ("at", "warp")}
    if speed is not None or ship.speed != was_speed:
        changes["speed"] = ship.speed
    state.record(Corrected(state.now, "R-set", ship.name, place_of(was_at), place_of(ship.at), changes))


def _set_allocated(ship: ShipState, allocated: int) -> None:
    ship.allocated, ship.top = allocated, rated_maximum(ship.entry, allocated)
    if not ship.in_warp:
        ship.speed = max(-allocated, min(ship.speed, allocated))
    if ship.standing_order is not None:
        ship.standing_order = max(ship.standing_order, -allocated)


def _set_speed(ship: ShipState, speed: int, turn: int) -> None:
    ship.halt()
    ship.recovers_at, ship.tumbling = None, False
    if not is_immobile(ship.entry):
        ship.speed = max(-ship.allocated, min(speed, ship.allocated if ship.anchored else ship.top))
    if ship.speed > ship.allocated:
        ship.in_warp, ship.in_warp_since = True, turn - fewest_turns_at_warp(ship.speed, ship.allocated)
