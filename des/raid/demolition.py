"""Charges. Each is a SimPy process that sleeps until it arms or blows, as is each phase of work on one."""

from collections.abc import Iterable

from des.core.clock import Moment, Process
from des.raid import events as ev
from des.raid.books import Party, ShipState
from des.raid.orders import DEMOLITION
from des.raid.scouting import out_of_operation
from des.raid.ships import FEDERATION, KLINGON, SIDES
from des.raid.state import Impossible, Priority, State

LEAST_PARTY = 10


def a_turn_after(moment: Moment) -> Moment:
    return Moment(moment.turn + 1, moment.impulse)


def check_party(state: State, side: str, size: int, ship: ShipState) -> None:
    """D1: who may declare that they have come to blow a ship up."""
    _check_side(state, side)
    if size < LEAST_PARTY:
        raise Impossible("D1", f"it takes a party of {LEAST_PARTY} to blow up a ship, not {size}")
    if ship.side != KLINGON:
        raise Impossible("D1", f"{ship.name} is not a Klingon ship")
    if out_of_operation(ship) is None:
        unscouted = state.seen(ship, side).finding != "counts"
        raise Impossible("D1", f"{ship.name} is operational, so it must be captured first", secret=unscouted)


def _check_side(state: State, side: str) -> None:
    if side != FEDERATION:
        raise Impossible("D1", "only the Federation sets charges", secret=True)
    state.must_know(side, DEMOLITION)


def charge(state: State, party: Party, arms: Moment) -> Process:
    """D2: a party that stays a whole turn arms its charge."""
    ship = state.ship(party.aboard)
    yield state.tick(arms, Priority.ARMING)
    if not party.arms or (party.side, party.number) not in state.books.parties:
        return
    if ship.blows:
        _abandon(state, party, "an earlier charge is running")
        return
    blows = a_turn_after(state.now)
    state.record(ev.Armed(state.now, "D2", ship.name, party.side, party.number, blows), [party.side])
    state.look_round(ship)
    save_the_trapped(state, ship)
    _start_countdown(state, ship, blows)


def resume(state: State, countdowns: Iterable[tuple[str, Moment]]) -> None:
    """Start the processes of a saved raid. Work on a charge ends within its phase, so none is under way."""
    for party in state.books.parties.values():
        if party.arms:
            state.clock.start(charge(state, party, party.arms))
    for name, blows in countdowns:
        _start_countdown(state, state.ship(name), blows)


def check_strength(state: State, party: Party, left: int) -> None:
    """D2: a party that falls below ten arms nothing."""
    if party.arms and left < LEAST_PARTY:
        _abandon(state, party, f"fewer than {LEAST_PARTY} stayed the whole turn")


def _abandon(state: State, party: Party, why: str) -> None:
    state.record(ev.Abandoned(state.now, "D2", party.aboard, party.side, party.number, why), [party.side])


def _start_countdown(state: State, ship: ShipState, blows: Moment) -> None:
    state.countdowns.append((ship.name, blows))
    state.clock.start(_countdown(state, ship, blows))


def _countdown(state: State, ship: ShipState, blows: Moment) -> Process:
    """D3: the charge blows if it is still set for this time. It harms no other ship."""
    yield state.tick(blows, Priority.BLAST)
    state.countdowns.remove((ship.name, blows))
    expecting = [side for side in SIDES if state.seen(ship, side).blows == blows]
    if ship.blows == blows:
        state.record(ev.Blown(state.now, "D3", ship.name), expecting)
        if KLINGON not in expecting:
            state.views[KLINGON].enter(ev.Destroyed(state.now, "T1", ship.name))
    else:
        for side in expecting:
            state.views[side].enter(ev.Silence(state.now, "D3", ship.name))


def disarm(state: State, side: str, ship: ShipState) -> None:
    """D4: anyone aboard may disarm a charge, with no need to have asked."""
    unaware = state.seen(ship, side).charge is None
    _check_aboard(state, side, ship, "D4", secret=unaware)
    if not ship.blows:
        raise Impossible("D4", f"{ship.name} has no armed charge", secret=unaware)
    state.clock.start(_disarming(state, side, ship, "D4"))


def save_the_trapped(state: State, ship: ShipState) -> None:
    """D5: Federation people who cannot beam off disarm the charge without being told."""
    if ship.blows and any(party.trapped for party in state.books.aboard(ship.name, FEDERATION)):
        state.clock.start(_disarming(state, FEDERATION, ship, "D5"))


def _disarming(state: State, side: str, ship: ShipState, rule: str) -> Process:
    yield state.tick(state.now, Priority.WORK)
    aboard = state.sides_aboard(ship)
    if side not in aboard:
        state.record(ev.Unfinished(state.now, rule, ship.name, side, "disarm"), [side])
    elif ship.blows:
        state.record(ev.Disarmed(state.now, rule, ship.name, side), aboard)


def reset(state: State, side: str, ship: ShipState) -> None:
    """D6: a phase of work sets a disarmed charge running again, for one turn."""
    _check_side(state, side)
    _check_aboard(state, side, ship, "D6", secret=False)
    if ship.charge != "disarmed":
        raise Impossible("D6", f"{ship.name} has no disarmed charge")
    state.clock.start(_resetting(state, ship))


def _resetting(state: State, ship: ShipState) -> Process:
    yield state.tick(state.now, Priority.WORK)
    aboard = state.sides_aboard(ship)
    if FEDERATION not in aboard:
        state.record(ev.Unfinished(state.now, "D6", ship.name, FEDERATION, "reset"), [FEDERATION])
    elif not ship.blows:
        blows = a_turn_after(state.now)
        state.record(ev.Reset(state.now, "D6", ship.name, blows), aboard)
        _start_countdown(state, ship, blows)


def _check_aboard(state: State, side: str, ship: ShipState, rule: str, *, secret: bool) -> None:
    if side not in state.sides_aboard(ship):
        raise Impossible(rule, f"the {side} side has nobody aboard {ship.name}", secret=secret)
