"""Charges. Each is a SimPy process that sleeps on its timer, as is each phase of work on one."""

from des.core.clock import Moment, Process
from des.raid import events as ev
from des.raid.books import Party, Standing
from des.raid.orders import DEMOLITION
from des.raid.referee import Impossible, Referee, Step
from des.raid.scouting import out_of_operation
from des.raid.ships import FEDERATION, KLINGON, SIDES

LEAST_PARTY = 10


def a_turn_after(moment: Moment) -> Moment:
    return Moment(moment.turn + 1, moment.impulse)


def check_party(referee: Referee, side: str, size: int, ship: Standing) -> None:
    """D1: who may declare that they have come to blow a ship up."""
    _check_side(referee, side)
    if size < LEAST_PARTY:
        raise Impossible("D1", f"it takes a party of {LEAST_PARTY} to blow up a ship, not {size}")
    if ship.side != KLINGON:
        raise Impossible("D1", f"{ship.name} is not a Klingon ship")
    if out_of_operation(ship) is None:
        unscouted = referee.seen(ship, side).finding != "counts"
        raise Impossible("D1", f"{ship.name} is operational, so it must be captured first", secret=unscouted)


def _check_side(referee: Referee, side: str) -> None:
    if side != FEDERATION:
        raise Impossible("D1", "only the Federation sets charges", secret=True)
    referee.must_know(side, DEMOLITION)


def charge(referee: Referee, party: Party, ship: Standing) -> Process[None]:
    """D2: a party that stays a whole turn arms its charge."""
    assert party.arms
    yield referee.timer(party.arms, Step.ARMING)
    if not party.arms or (party.side, party.number) not in referee.books.parties:
        return
    if ship.blows:
        _abandon(referee, party, "an earlier charge is running")
        return
    blows = a_turn_after(referee.now)
    referee.record(ev.Armed(referee.now, "D2", ship.name, party.side, party.number, blows), [party.side])
    referee.look_round(ship)
    save_the_trapped(referee, ship)
    yield from _countdown(referee, ship, blows)


def check_strength(referee: Referee, party: Party, left: int) -> None:
    """D2: a party that falls below ten arms nothing."""
    if party.arms and left < LEAST_PARTY:
        _abandon(referee, party, f"fewer than {LEAST_PARTY} stayed the whole turn")


def _abandon(referee: Referee, party: Party, why: str) -> None:
    referee.record(ev.Abandoned(referee.now, "D2", party.aboard, party.side, party.number, why), [party.side])


def _countdown(referee: Referee, ship: Standing, blows: Moment) -> Process[None]:
    """D3: the charge blows if it is still set for this time. It harms no other ship."""
    yield referee.timer(blows, Step.BLAST)
    expecting = [side for side in SIDES if referee.seen(ship, side).blows == blows]
    if ship.blows == blows:
        referee.record(ev.Blown(referee.now, "D3", ship.name), expecting)
        if KLINGON not in expecting:
            referee.views[KLINGON].enter(ev.Destroyed(referee.now, "T1", ship.name))
    else:
        for side in expecting:
            referee.views[side].enter(ev.Silence(referee.now, "D3", ship.name))


def disarm(referee: Referee, side: str, ship: Standing) -> None:
    """D4: anyone aboard may disarm a charge, with no need to have asked."""
    unaware = referee.seen(ship, side).charge is None
    _check_aboard(referee, side, ship, "D4", secret=unaware)
    if not ship.blows:
        raise Impossible("D4", f"{ship.name} has no armed charge", secret=unaware)
    referee.clock.env.process(_disarming(referee, side, ship, "D4"))


def save_the_trapped(referee: Referee, ship: Standing) -> None:
    """D5: Federation people who cannot beam off disarm the charge without being told."""
    if ship.blows and any(party.trapped for party in referee.books.aboard(ship.name, FEDERATION)):
        referee.clock.env.process(_disarming(referee, FEDERATION, ship, "D5"))


def _disarming(referee: Referee, side: str, ship: Standing, rule: str) -> Process[None]:
    yield referee.timer(referee.now, Step.WORK)
    aboard = referee.sides_aboard(ship)
    if side not in aboard:
        referee.record(ev.Unfinished(referee.now, rule, ship.name, side, "disarm"), [side])
    elif ship.blows:
        referee.record(ev.Disarmed(referee.now, rule, ship.name, side), aboard)


def reset(referee: Referee, side: str, ship: Standing) -> None:
    """D6: a phase of work sets a disarmed charge running again, for one turn."""
    _check_side(referee, side)
    _check_aboard(referee, side, ship, "D6", secret=False)
    if ship.charge != "disarmed":
        raise Impossible("D6", f"{ship.name} has no disarmed charge")
    referee.clock.env.process(_resetting(referee, ship))


def _resetting(referee: Referee, ship: Standing) -> Process[None]:
    yield referee.timer(referee.now, Step.WORK)
    aboard = referee.sides_aboard(ship)
    if FEDERATION not in aboard:
        referee.record(ev.Unfinished(referee.now, "D6", ship.name, FEDERATION, "reset"), [FEDERATION])
    elif not ship.blows:
        blows = a_turn_after(referee.now)
        referee.record(ev.Reset(referee.now, "D6", ship.name, blows), aboard)
        yield from _countdown(referee, ship, blows)


def _check_aboard(referee: Referee, side: str, ship: Standing, rule: str, *, secret: bool) -> None:
    if side not in referee.sides_aboard(ship):
        raise Impossible(rule, f"the {side} side has nobody aboard {ship.name}", secret=secret)
