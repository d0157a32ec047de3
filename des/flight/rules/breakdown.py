"""W7: rolling for breakdown, breaking down, tumbling and recovering."""

from collections.abc import Sequence

from des.core.clock import Moment
from des.core.dice import D6
from des.core.orders import Refusal
from des.core.words import listed
from des.flight.events import (
    ROLL_CAUSES,
    Breakdown,
    BreakdownRoll,
    Recovery,
    Tumble,
    TumbleRoll,
    failing_faces,
)
from des.flight.forms import rating_text
from des.flight.geometry.warp import IMPULSES
from des.flight.rules.damage import damage_engines
from des.flight.rules.links import cut_loose, end_links
from des.flight.state import ShipState, State

WRECKED = Refusal("R-wreck", "it has been destroyed")
_RECOVERING = Refusal("W7", "it is recovering from a breakdown")
# The base game's lost warp boxes, under the `breakdown_damage` switch: 30 becomes 24.
_DAMAGE_DIVISOR = 5


def helpless(ship: ShipState) -> Refusal | None:
    """Why a ship cannot manoeuvre, fire or tractor."""
    if ship.destroyed:
        return WRECKED
    return _RECOVERING if ship.recovering else None


def wreck_refusal(target: ShipState) -> Refusal | None:
    """No order can be aimed at a wreck."""
    return Refusal(WRECKED.rule, f"{target.name} has been destroyed") if target.destroyed else None


def fails_roll(state: State, ships: Sequence[ShipState], rule: str, cause: str, modifier: int = 0) -> bool:
    """One die, at the worst of these ships' ratings. With no rating there is no roll."""
    rating = min((ship.rating for ship in ships if ship.rating is not None), default=None)
    if rating is None:
        return False
    names, need = tuple(ship.name for ship in ships), rating_text(rating)
    fails_on = failing_faces(rating, modifier)
    why = f"Turn {state.now}: {listed(names)}, for {ROLL_CAUSES[cause]}, fails on {fails_on}"
    failed, face = state.dice.roll(D6, lambda face: face + modifier >= rating, why)
    state.record(BreakdownRoll(state.now, rule, D6.name, (face,), need, names, cause, modifier, failed))
    return failed


def break_down(state: State, ship: ShipState, *, automatic: bool, must_tumble: bool) -> None:
    """All that a breakdown does at once, down to the tumble die."""
    was, in_warp = ship.speed, ship.in_warp
    ship.halt()
    ship.tumbling = False
    ship.breakdowns += 1
    ship.rating = ship.rating and max(ship.rating - 1, 1)
    ship.strained |= in_warp
    # Recovery comes late in an impulse, so at a turn's start even the shortest waits for impulse 1.
    ship.recovers_at = max(state.clock.tick + state.rules.recovery, state.clock.slot[0])
    recovers = Moment.of_tick(ship.recovers_at, IMPULSES)
    state.record(Breakdown(state.now, "W7", ship.name, automatic, was, ship.rating, in_warp, recovers))
    if state.rules.breakdown_damage:
        damage_engines(state, ship, ship.allocated // _DAMAGE_DIVISOR)
    end_links(
        state, [link for link in state.links.values() if link.holder is ship], f"{ship.name} has broken down"
    )
    if must_tumble or _tumbles(state, ship):
        ship.tumbling = True
        ship.speed = ship.allocated if in_warp or must_tumble else was
        state.record(Tumble(state.now, "W5d" if must_tumble else "W7", ship.name, ship.speed))
        cut_loose(state, ship, f"{ship.name} is tumbling")


def _tumbles(state: State, ship: ShipState) -> bool:
    worst = state.rules.tumble_on
    need = {0: "nothing", 1: "1"}.get(worst, f"1-{worst}")
    why = f"Turn {state.now}: {ship.name} has broken down, and tumbles on {need}"
    tumbles, face = state.dice.roll(D6, lambda face: face <= worst, why)
    state.record(TumbleRoll(state.now, "W7", D6.name, (face,), need, ship.name, tumbles))
    return tumbles


def recover(state: State, ship: ShipState) -> None:
    ship.recovers_at, ship.tumbling, ship.speed = None, False, 0
    state.record(Recovery(state.now, "W7", ship.name))
