"""The ways in which a ship could arrive, or bring another in. Each is a pilot's flight, as plain orders."""

from collections.abc import Iterator
from typing import NamedTuple

from des.core.clock import Moment, Process, Tick
from des.core.tables import with_keys
from des.flight.engine import FlightEngine
from des.flight.forms import NO_PILOT
from des.flight.geometry.warp import IMPULSES, turn_of
from des.flight.orders import orders_to_come
from des.flight.pilots.pilot import Pilot
from des.flight.pilots.traits import traits_of
from des.flight.processes import pilot
from des.flight.processes.handover import read_pilot_order
from des.flight.questions.hindrance import hindrance
from des.flight.rules.sequence import SPEED_ORDERS, STARTING_STATUS, STATUS
from des.flight.rules.speed import rolls_to_enter_warp
from des.flight.scenario import target_of
from des.flight.state import Journey, ShipState, State
from des.flight.tables import Order, declared, is_immobile, side_of


class Errand(NamedTuple):
    """What a ship is to do: bring the `load`, which may be itself, to any of some places."""

    load: str
    # The [[arrive]] tables that it would meet so, counting from 1.
    arrivals: tuple[int, ...]
    # The pilot for that, and the ship that it minds.
    pilot: str
    target: str


class Way(NamedTuple):
    name: str
    # With none, the ship has only its own orders.
    pilot: str | None
    # Whether it takes rolls to gain time, until it has linked and from then on.
    rolls_to_grab: bool = False
    rolls_to_haul: bool = False
    stays_secured: bool = False


def errand_of(engine: FlightEngine, ship: ShipState) -> Errand | None:
    state, chase = engine.state, engine.schedule.goals.chase
    named = traits_of(ship.entry.pilot).tows and target_of(ship.entry, state.flight)
    towed = state.ship(named) if named else None
    journeys = [each for each in state.journeys if _would_make(engine, ship, each)]
    if towed:
        aboard = [each for each in state.journeys if each.ship in (ship, *towed.members)]
        journeys = [each for each in aboard if each in journeys] or aboard
    if not journeys or ship.destroyed or is_immobile(ship.entry):
        return None
    load = min((each.ship for each in journeys), key=lambda each: (each is not ship, each not in ship.group))
    journeys = [each for each in journeys if each.ship is load]
    if towed:
        flier, target = "tow", towed
    elif chase and ship in chase.chasers and all(each.arrive.after_catch for each in journeys):
        flier, target = "hunt", chase.target
    elif chase and ship is load is chase.target:
        flier, target = "dodge", chase.chasers[0]
    else:
        flier, target = "travel" if load is ship else "tow", load
    return Errand(load.name, tuple(state.journeys.index(each) + 1 for each in journeys), flier, target.name)


def _would_make(engine: FlightEngine, ship: ShipState, journey: Journey) -> bool:
    """An arrival that follows a catch is the chasers' to make, and any other is its ship's friends'."""
    chase, load = engine.schedule.goals.chase, journey.ship
    chasers = chase.chasers if chase else []
    if journey.arrive.after_catch:
        return side_of(ship.entry) in (side_of(each.entry) for each in chasers)
    if load is ship:
        return True
    is_foe = ship in chasers or (ship.entry.side and load.entry.side and ship.entry.side != load.entry.side)
    is_free = engine.state.free_beams(ship) and not ship.entry.pilot and journey.place is not ship
    return bool(load in ship.group or is_free) and not is_foe


def ways_of(ship: ShipState, errand: Errand) -> Iterator[Way]:
    """Where two come to the same, the earlier names the plan."""
    yield Way("as ordered", None)
    if errand.pilot in ("travel", "dodge"):
        yield Way("direct", "travel")
        yield from [Way("quick", "travel", rolls_to_haul=True)] * bool(ship.group)
        yield from [Way("dodging", "dodge")] * (errand.pilot == "dodge")
    else:
        yield Way("careful", "tow")
        yield Way("quick haul", "tow", rolls_to_haul=True)
    is_in_tow = any(member.name == errand.target for member in ship.group)
    if errand.pilot in ("tow", "hunt") and not is_in_tow:
        yield Way("quick grab", "tow", rolls_to_grab=True)
        yield Way("quick grab and haul", "tow", rolls_to_grab=True, rolls_to_haul=True)
    if errand.pilot == "hunt" and not is_in_tow:
        yield Way("careful hunt", "hunt")
        yield Way("quick hunt", "hunt", rolls_to_grab=True)
    if rolls_to_enter_warp(ship.entry, ship.strained) and not ship.in_warp:
        yield Way("out of warp", errand.pilot, stays_secured=True)


def handover(ship: str, tick: int, flier: str | None) -> Order:
    turn, impulse = Moment.of_tick(tick, IMPULSES)
    return Order(ship=ship, turn=turn, impulse=impulse, pilot=flier or NO_PILOT)


def lend(trial: FlightEngine, ship: ShipState, flier: str, target: ShipState) -> None:
    """The ship's table still names no pilot, so other pilots answer it as they would answer its orders."""
    pilot.start(trial.schedule, Pilot(flier, ship, target, len(trial.schedule.pilots)))
    # It must see the moves made before its own, so no ship may sleep through one.
    for each in trial.state.ships:
        trial.schedule.wake_ship(each)


def fly(trial: FlightEngine, ship: ShipState, errand: Errand, way: Way) -> Process:
    """Take the ship from any pilot and standing order, and fly it this way."""
    state, target = trial.state, trial.state.ship(errand.target)
    read_pilot_order(trial.schedule, ship, handover(ship.name, 1, None))
    # Its orders to come for speed are kept to, but the last of them need not stand for ever.
    turns = [each.order.turn for each in orders_to_come(state, ship) if declared(each.order).step == "speed"]
    if turns:
        trial.give(Order(ship=ship.name, turn=max(turns) + 1, speed="pilot"))
    if way.stays_secured:
        ship.top = min(max(ship.allocated, state.rules.high_warp), ship.top)
    ship.entry = with_keys(ship.entry, reckless=way.rolls_to_grab, to=None)
    lend(trial, ship, way.pilot or errand.pilot, ship if way.pilot == "travel" else target)
    while way.rolls_to_grab != way.rolls_to_haul and not (ship.group and target in ship.group):
        yield Tick(state.clock, state.clock.soonest(STATUS))
    ship.entry = with_keys(ship.entry, reckless=way.rolls_to_haul)


def orders_for(engine: FlightEngine, name: str, errand: Errand, way: Way) -> list[Order] | None:
    """What the ship must add to its own orders, to fly this way. None if that does not arrive."""
    trial = engine.trial()
    state, ship = trial.state, trial.state.ship(name)
    orders = [handover(name, state.clock.played + 1, None)] * bool(ship.entry.pilot)
    if not way.pilot:
        return orders
    state.clock.start(fly(trial, ship, errand, way))
    state.clock.start(_note_speeds(state, ship, orders))
    trial.play_to_end()
    if state.arrival is None or state.arrival + 1 not in errand.arrivals:
        return None
    orders += (each for each in state.log.flown.since(0) if each.ship == name and each.speed is None)
    return sorted(orders, key=lambda each: (each.turn, each.impulse))


def hindrance_to(engine: FlightEngine, name: str, errand: Errand) -> str | None:
    """A plain cause, if there is one, of the errand's own pilot failing to arrive."""
    trial = engine.trial()
    trial.state.clock.start(fly(trial, trial.state.ship(name), errand, Way("", errand.pilot)))
    trial.play_to_end()
    # With no link, the cause that it names may be that the lent pilot is not in the ship's table.
    return hindrance(trial.state, trial.schedule.goals, trial.scenario) if trial.state.links else None


def _note_speeds(state: State, ship: ShipState, orders: list[Order]) -> Process:
    """Add an order for each turn in which the pilot has the speed, and makes for a new one."""
    standing = None
    for turn in range(turn_of(state.clock.played) + 1, state.flight.turns + 1):
        tick = (turn - 1) * IMPULSES + 1
        yield Tick(state.clock, (tick, SPEED_ORDERS))
        # A stop cancels the pilot's goal, as it would a standing order.
        standing = None if ship.pilot_goal is None else standing
        yield Tick(state.clock, (tick, STARTING_STATUS))
        goal = ship.pilot_goal if ship.standing_order is None else None
        if goal not in (None, standing):
            orders.append(Order(ship=ship.name, turn=turn, speed=goal))
        standing = goal
