"""A flight scenario, and what can be wrong between its tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from attrs import frozen

from des.core import limits
from des.core.clock import Moment
from des.core.errors import InputError, KeyPath, Problem
from des.core.forms import ListOf
from des.core.play import Play, play_key
from des.core.scenario import (
    TURN,
    Names,
    Scenario,
    dice_key,
    given_too_late,
    known_name,
    one_action,
    past_the_end,
    played_key,
    repeated_names,
    too_many_ship_turns,
)
from des.core.tables import REQUIRED, Table, key, keys_of, with_keys
from des.core.words import counted, fold_name, shown
from des.flight.forms import FacedPlace, OneOrMoreTables, map_number
from des.flight.geometry.hexes import Place
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.traits import traits_of
from des.flight.tables import (
    ACTIONS,
    Arrive,
    Catch,
    Correction,
    Link,
    Order,
    Rules,
    Ship,
    Terrain,
    actions_of,
    chasers_of,
    handed_over,
    is_immobile,
    rated_maximum,
    starting_speed,
)

MOST_ARRIVALS = 100
DEFAULT_TURNS = 20
_GOES_WITH = {
    detail: [name for name, other in ACTIONS.items() if detail in other.details]
    for each in ACTIONS.values()
    for detail in each.details
}
_CLASHES = (("border", "within"), ("border", "passing"), ("border", "stopped"), ("passing", "stopped"))


@frozen(kw_only=True)
class FlightPlay(Play):
    flown: tuple[Order, ...] = key(ListOf(Table(Order), limits.FLOWN), (), "The orders that pilots gave.")


@frozen(kw_only=True)
class Flight(Scenario):
    """A scenario under the flight rules."""

    kind: ClassVar[str] = "flight"

    dice: tuple[int, ...] = dice_key(1, 6)
    played: Moment | None = played_key(IMPULSES)
    play: FlightPlay | None = play_key(FlightPlay)
    _turns: int | None = key(
        TURN,
        None,
        f"How many turns to play: by default {DEFAULT_TURNS}, or what a chase needs.",
        name="turns",
    )
    rules: Rules = key(Table(Rules), Rules(), "The house switches.")
    ships: Sequence[Ship] = key(
        ListOf(Table(Ship), limits.SHIPS, 1), REQUIRED, "Each [[ship]] table is one ship.", name="ship"
    )
    orders: Sequence[Order] = key(ListOf(Table(Order), limits.ORDERS), (), "The orders.", name="order")
    links: Sequence[Link] = key(ListOf(Table(Link), limits.LINKS), (), "Links at the start.", name="link")
    terrain: Sequence[Terrain] = key(ListOf(Table(Terrain), limits.TERRAIN), (), "The terrain.")
    catch: Catch | None = key(Table(Catch), None, "Play ends when this catch is made.")
    arrive: Any = key(
        OneOrMoreTables(Arrive, MOST_ARRIVALS), None, "Play ends when this ship arrives, or any of several."
    )

    @property
    def arrivals(self) -> Sequence[Arrive]:
        """Every [arrive] table, in file order, whether there is one or a list of them."""
        return (self.arrive,) if isinstance(self.arrive, Arrive) else self.arrive or ()

    def arrivals_of(self, name: str) -> list[Arrive]:
        """Those that this ship is to make."""
        return [arrive for arrive in self.arrivals if _same(arrive.ship, name)]

    @property
    def plays_on_after_catch(self) -> bool:
        return any(arrive.after_catch for arrive in self.arrivals)

    @property
    def is_open_ended(self) -> bool:
        """Whether it is a chase that is yet to get its length. That is settled as its game starts."""
        return self._turns is None and self.catch is not None and self.played is None

    @cached_property
    def turns(self) -> int:
        """How many turns it lasts. An open-ended chase lasts at least so many."""
        if self.is_open_ended:
            return max([DEFAULT_TURNS, *(order.turn for order in self.orders)])
        return self._turns or DEFAULT_TURNS

    @cached_property
    def indexes(self) -> dict[str, int]:
        """Each ship's place in the file, by its folded name."""
        return {fold_name(ship.name): index for index, ship in enumerate(self.ships)}

    def _without_pilots(self, names: Iterable[str]) -> Self:
        try:
            flown = Counter(self.indexes[fold_name(known_name(name, self.ships))] for name in names)
        except InputError as error:
            raise InputError(f"pilots: {error}") from None
        if twice := [self.ships[n].name for n, count in flown.items() if count > 1]:
            raise InputError(f"pilots: {shown(twice[0])} has two pilots. Leave one out.")
        ships = [with_keys(ship, pilot=None) if n in flown else ship for n, ship in enumerate(self.ships)]
        return with_keys(self, ships=ships)

    def _problems(self) -> Iterator[Problem]:
        return _problems_of(self)


def target_of(ship: Ship, flight: Flight) -> str | None:
    """The ship that a pilot minds: its `target`, or else the one that the goal points to."""
    if ship.target:
        return ship.target
    if catch := flight.catch:
        if _same(ship.name, catch.target):
            # An empty list of chasers is a problem of its own, but this runs before it is reported.
            return next(iter(chasers_of(catch)), "")
        if any(_same(ship.name, chaser) for chaser in chasers_of(catch)):
            return catch.target
    if traits_of(ship.pilot).tows:
        return next((each.ship for each in flight.arrivals if not _same(ship.name, each.ship)), None)
    return None


def destination_of(ship: Ship, flight: Flight) -> Place | str | None:
    """The hex, or the name of the ship, that its `to` gives."""
    if isinstance(ship.to, str):
        return ship.to if fold_name(ship.to) in flight.indexes else map_number(ship.to) or ship.to
    return None if ship.to is None else Place(*ship.to)


def _problems_of(flight: Flight) -> Iterator[Problem]:
    names = Names("ship", flight.ships)
    ships = {fold_name(ship.name): ship for ship in flight.ships}
    yield from repeated_names(flight.ships, ("ship",))
    yield from too_many_ship_turns(len(flight.ships), flight.turns)
    yield from past_the_end(flight.played.turn if flight.played else 1, flight.turns, ("played",))
    for n, ship in enumerate(flight.ships):
        yield from _speed_problems(ship, ("ship", n))
        if isinstance(ship.at, FacedPlace):
            message = f"this is {ship.facing}, but `at` gives the facing {ship.at.facing}"
            yield Problem(("ship", n, "facing"), message, "Keep one of them.")
        yield from _pilot_problems(ship, ("ship", n), flight, names)
        yield from repeated_names(ship.weapons, ("ship", n, "weapon"))
    weapons = {
        fold_name(ship.name): Names("weapon of that ship", ship.weapons, ("ship", n, "weapon"))
        for n, ship in enumerate(flight.ships)
    }
    for n, order in enumerate(flight.orders):
        yield from _order_problems(order, ("order", n), flight.turns, names)
        if armed := weapons.get(fold_name(order.ship)):
            yield from armed.check(order.weapon, ("order", n, "weapon"))
        if order.pilot and fold_name(order.ship) in ships:
            yield from _handover_problems(order, ships[fold_name(order.ship)], ("order", n), flight, names)
    for n, order in enumerate(flight.play.flown if flight.play else ()):
        yield from _order_problems(order, ("play", "flown", n), limits.TURNS, names)
    yield from _link_problems(flight, ships, names)
    yield from _goal_problems(flight, names)


def _same(name: str, other: str | None) -> bool:
    return bool(name and other and fold_name(name) == fold_name(other))


def _another(name: str | None, own_name: str, path: KeyPath, names: Names) -> Iterator[Problem]:
    yield from names.check(name, path)
    if _same(own_name, name):
        yield Problem(path, f"{shown(own_name)} cannot target itself", "Name another ship.")


def _speed_problems(ship: Ship, path: KeyPath) -> Iterator[Problem]:
    if ship.speed is not None and ship.warp is not None:
        yield Problem((*path, "warp"), "speed and warp say the same thing", "Keep one of them.")
        return
    speed, top = starting_speed(ship), rated_maximum(ship, ship.allocated_speed)
    place = (*path, "speed" if ship.warp is None else "warp")
    ratings = ((*path, "max_warp"), (*path, "allocated_speed"))
    if speed and is_immobile(ship):
        yield Problem(place, "an immobile ship cannot be moving", "Remove its speed.")
    elif speed > top:
        message = f"speed {speed:,} is above the ship's rated maximum of {top:,}"
        yield Problem(place, message, "Start it slower, or raise its max_warp.", rests_on=ratings)
    elif speed < -ship.allocated_speed:
        message = f"speed {speed:,} is faster in reverse than the allocated speed of {ship.allocated_speed:,}"
        yield Problem(place, message, "Start it slower: there is no warp in reverse.", rests_on=ratings)


def _pilot_problems(ship: Ship, path: KeyPath, flight: Flight, names: Names) -> Iterator[Problem]:
    yield from _another(ship.target, ship.name, (*path, "target"), names)
    if isinstance(to := destination_of(ship, flight), str):
        yield from _another(to, ship.name, (*path, "to"), names)
    if traits_of(ship.pilot).has_target and target_of(ship, flight) is None:
        # A goal that names a ship wrongly is reported itself, and may have meant this one.
        mentioned = [*(chasers_of(flight.catch) or [""]), flight.catch.target] if flight.catch else []
        if all(name in names for name in [*mentioned, *(arrive.ship for arrive in flight.arrivals)]):
            message, echoes = f"the {ship.pilot} pilot has no target", ((*path, "target"), ("catch",))
            yield Problem((*path, "pilot"), message, 'Add target = "..." or a [catch].', rests_on=echoes)
    nowhere = f"the {ship.pilot} pilot has nowhere to go"
    if traits_of(ship.pilot).tows and flight.arrive is None:
        yield Problem((*path, "pilot"), nowhere, "Add an [arrive] table.", rests_on=(("arrive",),))
    if traits_of(ship.pilot).travels and ship.to is None and not flight.arrivals_of(ship.name):
        fix = "Add to, with a hex or a ship, or an [arrive] table for this ship."
        yield Problem((*path, "pilot"), nowhere, fix, rests_on=((*path, "to"), ("arrive",)))


def _order_problems(order: Order, path: KeyPath, turns: int, names: Names) -> Iterator[Problem]:
    actions = actions_of(order)
    yield from one_action(actions, list(ACTIONS), path)
    yield from names.check(order.ship, (*path, "ship"))
    for action in actions:
        if ACTIONS[action].is_aimed:
            yield from _another(getattr(order, action), order.ship, (*path, action), names)
    yield from past_the_end(order.turn, turns, (*path, "turn"))
    yield from given_too_late(order.given, Moment(order.turn, order.impulse), path)
    for detail, fitting in _GOES_WITH.items():
        if getattr(order, detail) is not None and not set(fitting) & set(actions):
            message = f"{detail} goes only with {' or '.join(fitting)}"
            echoes = tuple((*path, each) for each in fitting)
            yield Problem((*path, detail), message, "Remove it.", rests_on=echoes)
    if order.given and order.cancelled and order.cancelled < order.given:
        message = f"an order that was given after {order.given} cannot be cancelled after {order.cancelled}"
        yield Problem((*path, "cancelled"), message, "Make this later, or remove the order.")
    if order.set:
        yield from _correction_problems(order.set, (*path, "set"))
    if order.impulse != 1 and actions and ACTIONS[actions[0]].step == "speed":
        message = f"a {actions[0]} order runs from the turn's start, so it takes no impulse"
        yield Problem((*path, "impulse"), message, "Remove it.")


def _correction_problems(correction: Correction, path: KeyPath) -> Iterator[Problem]:
    if correction == Correction():
        keys = [each.name for each in keys_of(Correction)]
        echoes = tuple((*path, name) for name in keys)
        yield Problem(path, "there is nothing to set", f"Give any of: {', '.join(keys)}.", rests_on=echoes)
    if correction.speed is not None and correction.warp is not None:
        yield Problem((*path, "warp"), "speed and warp say the same thing", "Keep one of them.")


def _handover_problems(
    order: Order, ship: Ship, path: KeyPath, flight: Flight, names: Names
) -> Iterator[Problem]:
    flown = handed_over(ship, order)
    traits = traits_of(flown.pilot)
    who = f"the {order.pilot} pilot" if flown.pilot else "a ship with no pilot"
    if order.target and not traits.has_target:
        fix = "Write to in its place." if traits.travels else "Remove it."
        yield Problem((*path, "target"), f"{who} has no target", fix)
    elif order.to and not traits.travels:
        fix = "Write target in its place." if traits.has_target else "Remove it."
        yield Problem((*path, "to"), f"{who} is not sent to a place", fix)
    else:
        # A fault in the ship's own target or place has been reported there.
        problems = _pilot_problems(flown, path, flight, names)
        yield from (each for each in problems if getattr(order, str(each.path[-1])))


def _link_problems(flight: Flight, ships: dict[str, Ship], names: Names) -> Iterator[Problem]:
    beams: Counter[str] = Counter()
    seen = set()
    for n, link in enumerate(flight.links):
        yield from names.check(link.holder, ("link", n, "holder"))
        yield from _another(link.held, link.holder, ("link", n, "held"), names)
        holder, held = fold_name(link.holder), fold_name(link.held)
        beams[holder] += 1
        if (holder, held) in seen:
            yield Problem(("link", n, "held"), "this link is given twice", "Remove one.")
        elif holder in ships and beams[holder] > ships[holder].tractors:
            message = f"{shown(link.holder)} has only {counted(ships[holder].tractors, 'tractor')}"
            yield Problem(("link", n, "holder"), message, "Give it more tractors, or remove a link.")
        seen.add((holder, held))


def _goal_problems(flight: Flight, names: Names) -> Iterator[Problem]:
    if catch := flight.catch:
        chasers = chasers_of(catch)
        yield from names.check(catch.target, ("catch", "target"))
        for n, chaser in enumerate(chasers):
            path = ("catch", "chaser") if isinstance(catch.chaser, str) else ("catch", "chaser", n)
            yield from names.check(chaser, path)
            if _same(chaser, catch.target):
                yield Problem(
                    ("catch", "target"), f"{shown(chaser)} cannot target itself", "Name another ship."
                )
            elif any(_same(chaser, earlier) for earlier in chasers[:n]):
                yield Problem(path, f"{shown(chaser)} is listed twice", "Remove one.")
    for n, arrive in enumerate(flight.arrivals):
        place: KeyPath = ("arrive",) if arrive is flight.arrive else ("arrive", n)
        yield from _arrival_problems(arrive, place, flight, names)


def _arrival_problems(arrive: Arrive, path: KeyPath, flight: Flight, names: Names) -> Iterator[Problem]:
    yield from names.check(arrive.ship, (*path, "ship"))
    yield from _another(arrive.to, arrive.ship, (*path, "to"), names)
    if (arrive.at is None) == (arrive.to is None):
        fix, echoes = "Give either at, a hex, or to, a ship.", ((*path, "at"), (*path, "to"))
        yield Problem(path, "there must be one place to arrive", fix, rests_on=echoes)
    for one, other in _CLASHES:
        if getattr(arrive, one) and getattr(arrive, other):
            yield Problem((*path, other), f"{other} does not go with {one}", "Remove one of them.")
    if arrive.after_catch and not flight.catch:
        message, fix = "there is no catch to come after", "Add a [catch], or remove this key."
        yield Problem((*path, "after_catch"), message, fix, rests_on=(("catch",),))
