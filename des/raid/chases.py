"""Chasing ships that have warped out."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import evolve

from des.core.dice import D6
from des.core.events import Roll
from des.core.log import Log
from des.core.words import listed
from des.flight.geometry.warp import speed_of
from des.flight.rules.ruling import cruising_ruling
from des.raid.books import WARPED_OUT, ShipState
from des.raid.events import Chased, ChaseRoll, Overtaken
from des.raid.orders import CHASE, Order
from des.raid.ships import POINTS, Ship, enemy_of
from des.raid.state import Impossible, State

CATCHES_ON = 4
GAP = 10
_PRINTED_TEST = {"caught": "passes", "close": "is close, but fails", "escaped": "fails"}
_SETTLERS = {"C3": "ruling", "C4": "die", "C5": "game"}


def chase(state: State, order: Order, side: str) -> None:
    state.must_know(side, CHASE)
    chasers = _once_each([state.commanded(name, side) for name in order.ship])
    targets = _once_each([_quarry(state, name, side) for name in order.named])
    attempt = (state.now.turn, frozenset(_names(chasers)), frozenset(_names(targets)))
    if attempt in state.books.chases:
        raise Impossible("C1", "that chase has been settled")
    way = order.settled_by
    unrated = [ship.name for ship in (*chasers, *targets) if ship.cruise_warp is None]
    if unrated and way in ("rule", "game"):
        raise Impossible("C2", f"it cannot be settled with no cruise_warp for {listed(unrated)}", secret=True)

    ruling, warps = None, ""
    if not unrated:
        ours, theirs = cruising_warp(chasers), cruising_warp(targets)
        ruling = cruising_ruling(ours, theirs)
        warps = f"Cruising warp {POINTS.write(ours)} against {POINTS.write(theirs)}"
        warps += f" {_PRINTED_TEST[ruling]} the printed test. "
    rule, caught, how = _settle(state, order, ruling, chasers, targets)
    if ruling and caught != (ruling == "caught"):
        how += f" The {_SETTLERS[rule]} overrides the printed test."

    told = Chased(state.now, "C1", _names(chasers), _names(targets), "caught" if caught else "escaped")
    settled = "ruling" if way in ("caught", "escaped") else way
    state.record(
        Chased(state.now, rule, told.chasers, told.targets, told.outcome, settled, ruling, warps + how)
    )
    state.views[side].enter(told)
    for name in told.targets if caught else ():
        state.views[enemy_of(side)].enter(Overtaken(state.now, "T4", name))


def cruising_warp(group: Sequence[Ship]) -> Fraction:
    """C2: a group cruises at the rate of its slowest ship."""
    return min(ship.cruise_warp or Fraction(0) for ship in group)


def _quarry(state: State, name: str, side: str) -> ShipState:
    """C1: only an enemy ship that warped out last turn may be chased."""
    ship = state.ship(name)
    if ship.holder == side:
        raise Impossible("C1", f"{ship.name} is on its own side")
    if ship.status != WARPED_OUT or ship.warped_out_in is None:
        raise Impossible("C1", f"{ship.name} is not away at warp")
    if state.now.turn != ship.warped_out_in + 1:
        left = f"{ship.name} warped out in turn {ship.warped_out_in}"
        raise Impossible("C1", f"{left}, so it can be chased only in turn {ship.warped_out_in + 1}")
    return ship


def _settle(
    state: State, order: Order, ruling: str | None, chasers: Sequence[Ship], targets: Sequence[Ship]
) -> tuple[str, bool, str]:
    """The rule that settles the chase, whether it catches, and a sentence that says how."""
    match order.settled_by:
        case "rule":
            advice = " The game master may settle a close chase another way." if ruling == "close" else ""
            return "C2", ruling == "caught", f"Settled by the rule.{advice}"
        case "die":
            return "C4", _roll(state, order.need or CATCHES_ON, targets), "Settled by the die."
        case "game":
            return "C5", *_game(state, chasers, targets, GAP if order.gap is None else order.gap)
        case outcome:
            return "C3", outcome == "caught", "Settled by the game master's ruling."


def _roll(state: State, need: int, targets: Sequence[Ship]) -> bool:
    faces = "6" if need == 6 else f"{need}-6"
    why = f"The chase of {listed(_names(targets))} catches on {faces}"
    caught, face = state.dice.roll(D6, lambda face: face >= need, why)
    state.record(ChaseRoll(state.now, "C4", D6.name, (face,), faces))
    return caught


def _game(state: State, chasers: Sequence[Ship], targets: Sequence[Ship], gap: int) -> tuple[bool, str]:
    """C5: a stern chase between the slowest ship of each group, in which the target has a turn's start."""
    # Few raids game a chase, and the flight engine is slow to import.
    from des.flight import tables
    from des.flight.engine import play
    from des.flight.questions.chase import ALLOCATED_SPEED, stern_chase

    def flier(group: Sequence[Ship]) -> tables.Ship:
        slowest = min(group, key=_top_warp)
        warp = _top_warp(slowest)
        speed = min(ALLOCATED_SPEED, speed_of(warp))
        return tables.Ship(name=slowest.name, allocated_speed=speed, speed=speed, max_warp=warp)

    result = play(stern_chase(flier(chasers), flier(targets), gap=gap, head_start=1), state.dice, Log())
    for event in result.events:
        if isinstance(event, Roll):
            state.record(evolve(event, when=state.now))  # type: ignore[misc]
    how = f"Settled by a game of its own, in which the target flies straight. {result.verdict}"
    return result.outcome == "caught", how


def _top_warp(ship: Ship) -> Fraction:
    return cruising_warp([ship]) if ship.max_warp is None else ship.max_warp


def _once_each(group: Sequence[ShipState]) -> list[Ship]:
    return list({ship.name: ship.listed for ship in group if ship.listed}.values())


def _names(group: Sequence[Ship]) -> tuple[str, ...]:
    return tuple(ship.name for ship in group)
