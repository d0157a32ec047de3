"""Which Klingon ships are operational, and which of those the Federation has scouted."""

from des.raid.books import ShipState
from des.raid.events import LockedOn
from des.raid.orders import Order
from des.raid.ships import CIVILIAN, FEDERATION, KLINGON
from des.raid.state import Impossible, State


def out_of_operation(ship: ShipState) -> str | None:
    """O1: what keeps a ship from being operational, or None if it is."""
    assert ship.listed
    bars = {
        "freighter": ship.listed.group == CIVILIAN,
        "facility": ship.listed.facility,
        "not operational": ship.listed.operational is False,
        "no crew": not ship.listed.crewed,
        "captured": ship.captured,
    }
    return next((bar for bar, holds in bars.items() if holds), None)


def finding(ship: ShipState, cue_noted: bool) -> str:
    """O2: an operational ship counts once it has shown a cue to a lock-on, and from then on."""
    if cue_noted and ship.finding != "counts":
        return out_of_operation(ship) or "counts"
    return "no cue" if ship.finding == "no lock-on" else ship.finding


def lock_on(state: State, order: Order, side: str) -> None:
    for scout in order.ship if order.named else ():
        state.commanded(scout, side)
    name = order.subject
    if side != FEDERATION or state.ship(name).side != KLINGON:
        raise Impossible("O2", "only the Federation scouts, and only Klingon ships")
    ship = state.present(name, side)
    found = finding(ship, bool(order.cue))
    newly_counted = found == "counts" and ship.finding != "counts"
    total = state.books.scouted + newly_counted
    state.record(LockedOn(state.now, "O2", ship.name, order.cue, found, total), [side])
