"""The stages of a route: the grab, which ends as the beam goes on, and the haul, which ends at the place."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from des.flight.geometry.hexagon import Hexagon, around, corner, just, nearest, overlaps, plus, range_to, row
from des.flight.geometry.hexes import FACINGS, STEPS, Hex, ahead, hexes_to_border, offset
from des.flight.geometry.separation import Separation
from des.flight.geometry.terrain import TerrainMap
from des.flight.geometry.trajectory import Trajectory, first_true
from des.flight.geometry.warp import IMPULSES, Share, end_of_turn, pseudo, turn_of
from des.flight.orders import tick_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.forecast import Forecast, own_course
from des.flight.pilots.planning.lookout import Lookout
from des.flight.pilots.planning.manoeuvres import Manoeuvre
from des.flight.pilots.planning.options import Options, safe_top
from des.flight.pilots.planning.own_orders import own_orders
from des.flight.pilots.planning.plan import HORIZON
from des.flight.pilots.planning.throttle import Throttle
from des.flight.pilots.planning.wedge import Approach
from des.flight.rules.contact import is_strained_by_breaking_away, rolls_for_tractors
from des.flight.rules.speed import engines_of
from des.flight.state import Journey, ShipState, ThisTurn

# To work out how far the ship could go takes as long as to measure so many ranges.
_STEPS_A_SPAN = 8


class Mover(NamedTuple):
    """Another ship as it is expected to fly: straight on, toward the speed that it is making for."""

    ship: ShipState
    heading: int
    run: Trajectory

    @property
    def is_under_way(self) -> bool:
        return any(speed or step for _, speed, step in self.run.stretches)


def mover_of(view: Observation, ship: ShipState, share: Share | None = None) -> Mover:
    course = own_course(ship, view.pose.tick, view.flight.rules, view.pose.speed_is_set)
    return Mover(ship, course.heading, course.run._replace(share=share or ship.share))


def _held_from(view: Observation, mover: Mover, turn: int) -> Mover:
    """A ship that surrenders brakes from the first turn that starts with it held."""
    ship, _, run = mover
    if not (ship.entry.surrenders and ship.entry.pilot and ship.standing_order is None):
        return mover
    engines = engines_of(ship.entry, ship.allocated, view.flight.rules)
    before = run.speed(turn - 1) if turn > view.pose.free_turn else abs(ship.speed)
    return mover._replace(run=run.then(engines.speeds_toward(0, turn, before)))


def _movers(view: Observation, ships: Iterable[ShipState]) -> list[Mover]:
    return [mover_of(view, ship) for ship in ships if ship is not view.ship]


def _carried(at: Hex, movers: Sequence[Mover], tick: int) -> Hex:
    for _, heading, run in movers:
        at = ahead(at, heading, run.at(tick))
    return at


class Motion(NamedTuple):
    """The pilot's ship at the end of a tick, as far as it bears on how far the ship can go from there."""

    tick: int
    speed: int
    speed_is_set: bool


class Stage:
    """Some ship must come to a place. Hexes are those of the pilot's own moves, from where it plans."""

    border: int | None = None
    # The heading on which it may end at the most speeds.
    heading = 0
    # The ticks between which it may end.
    first, last = 0, HORIZON
    # It ends only so far into a turn in which it has slowed.
    hexes_after_braking = 0

    def __init__(
        self,
        view: Observation,
        options: Options,
        approach: Approach,
        ship: ShipState,
        place: ShipState | Hex,
        carriers: Sequence[Mover],
    ) -> None:
        """The ship is moved by the pilot's own moves, and by those of the `carriers`."""
        self.view, self.approach, self.orders = view, approach, own_orders(view)
        self.options = self.orders.widened(options, safe_top(view.ship, view.flight.rules))._replace(
            pacing=None
        )
        # The hex from which its moves are counted.
        self.origin = view.ship.at
        self._vector = offset(ship.at, place.at if isinstance(place, ShipState) else place)
        self.carriers = [each for each in carriers if each.is_under_way]
        movers = _movers(view, place.members) if isinstance(place, ShipState) else []
        self._place_movers = [each for each in movers if each.is_under_way]
        self._speeds = approach.speeds and cache(approach.speeds)
        self._places: dict[int, Hexagon] = {}
        self._reaches: dict[Motion, tuple[Throttle, dict[int, int | None]]] = {}

    def place(self, tick: int) -> Hex:
        """Where its own moves must have brought it, to end the stage at a tick."""
        return offset(_carried((0, 0), self.carriers, tick), _carried(self._vector, self._place_movers, tick))

    def gap(self, hexes: Hexagon, tick: int) -> int:
        """How far the best of some hexes is from ending the stage at a tick. If it would, 0 or less."""
        self.options.budget.steps += 1
        if self.border is not None:
            return hexes_to_border(corner(hexes, self.border), self.place(tick), self.border)
        if tick not in self._places:
            self._places[tick] = just(self.place(tick))
        return range_to(hexes, self._places[tick]) - self.approach.within

    def best_of(self, hexes: Hexagon, tick: int) -> Hex:
        return nearest(hexes, self.place(tick)) if self.border is None else corner(hexes, self.border)

    def speeds(self, tick: int, heading: int) -> range | None:
        """Those at which it may end, or None for any."""
        return self._speeds(turn_of(tick), heading) if self._speeds else None

    def may_end(self, tick: int, heading: int, speed: int) -> bool:
        speeds = self.speeds(tick, heading)
        return speeds is None or speed in speeds

    def soonest(self, hexes: Hexagon, motion: Motion, first: int = 0, last: int = HORIZON) -> int | None:
        """The first of some ticks at which it could end, if the ship could turn as it liked."""
        self.options.budget.steps += _STEPS_A_SPAN
        if motion not in self._reaches:
            self.options.budget.steps += _STEPS_A_SPAN
            pose = self.view.pose._replace(**motion._asdict(), pace=None)
            self._reaches[motion] = Throttle(pose, self.options), {}
        throttle, reaches = self._reaches[motion]
        fixed_gap = None if self.carriers or self._place_movers else self.gap(hexes, 0)

        def is_in_reach(tick: int) -> bool:
            if tick not in reaches:
                self.options.budget.steps += _STEPS_A_SPAN
                span = throttle.span(tick, self.speeds(tick, self.heading))
                reaches[tick] = span[1] if span else None
            reach = reaches[tick]
            return reach is not None and (self.gap(hexes, tick) if fixed_gap is None else fixed_gap) <= reach

        return first_true(is_in_reach, max(first, self.first, motion.tick + 1), min(last, self.last))

    def braked_to_turn(
        self, hexes: Hexagon, motion: Motion, facing: int, end: int
    ) -> tuple[Hexagon, Motion] | None:
        """With no hexsides in warp, a ship that is off its line must fly on until it can be secured."""
        engines = self.options.engines
        if self.options.hexsides or motion.speed <= engines.allocated or motion.speed_is_set:
            return None
        throttle, _ = self._reaches[motion]
        line = row((0, 0), ahead((0, 0), facing, throttle.fastest.at(end + 2 * IMPULSES)))
        if self.gap(plus(hexes, line), end) <= 0:
            return None
        turns = 0 if engines.ultrawarp else (motion.speed - 1) // max(engines.allocated, 1) - 1
        tick = motion.tick + turns * IMPULSES
        return plus(hexes, just(ahead((0, 0), facing, throttle.slowest.at(tick)))), Motion(tick, 0, False)

    def obstacles(self, hexes: Hexagon, tick: int, speed: int) -> list[Hexagon]:
        """Solid terrain within reach in the rest of a turn, put where its own moves could meet it."""
        if not self.options.has_solids:
            return []
        end, reach = end_of_turn(tick + 1), pseudo(speed, self.options.share)
        shift = just(offset(_carried(self.origin, self.carriers, tick), (0, 0)))
        for _, heading, run in self.carriers:
            shift = plus(shift, row((0, 0), ahead((0, 0), heading, run.at(tick) - run.at(end))))
        discs = (plus(around(each.centre, each.radius), shift) for each in self.options.lookout.solids.discs)
        near = plus(hexes, around((0, 0), reach))
        return [each for each in discs if overlaps(each, near)]

    def options_after(self, began: int, tick: int) -> Options:
        """For the rest of the turn after a tick, with the drift that its carriers then give it."""
        if not (self.carriers and self.options.has_solids):
            return self.options
        so_far = offset(*(_carried((0, 0), self.carriers, each) for each in (began, tick)))
        drifts = [(*STEPS[heading], run.rate(turn_of(tick + 1))) for _, heading, run in self.carriers]
        drift = Separation.through(so_far, tick, [each for each in drifts if each[2]])
        return self.options._replace(lookout=self.options.lookout._replace(drift=drift))


class Haul(Stage):
    """The way to the place of a journey, with whatever is in tow, or with nothing."""

    def __init__(
        self,
        view: Observation,
        options: Options,
        journey: Journey,
        load: Sequence[Mover],
        partners: Sequence[ShipState],
        *,
        is_matched: bool,
    ) -> None:
        """The `partners` have links with the tug itself, and `is_matched` if breaking away strains one."""
        arrive, tug = journey.arrive, view.ship
        self._load, self.is_matched = load, is_matched
        # It is no use to stop with a load that will not.
        self.stops = arrive.stopped and not any(run.speed(run.settled()) for _, _, run in load)
        approach = Approach(arrive.within, self._speeds_to_stop_from if self.stops else None)
        super().__init__(view, options, approach, journey.ship, journey.place, load)
        self.border = FACINGS.index(arrive.border) if arrive.border else None
        is_careful = any(map(rolls_for_tractors, (tug, *partners))) and not tug.entry.reckless
        # The partners whose links it must take care not to strain.
        self.partners = [each for each in load if is_careful and each.ship in partners]

    @property
    def is_intricate(self) -> bool:
        """Whether a load moves, a link could be strained, or the ship has orders of its own to work with."""
        has_orders = any(self.view.orders_to(self.view.ship))
        may_strain = any(self.is_matched or ship.speed for ship, _, _ in self.partners)
        return bool(self.carriers) or may_strain or has_orders

    def _speeds_to_stop_from(self, turn: int, heading: int) -> range:
        """A secured ship stops for nothing, so it need only be out of warp as it arrives."""
        if any(run.speed(turn) for _, _, run in self._load):
            return range(0)
        engines = self.options.engines
        return range((self.options.fastest if engines.ultrawarp else engines.allocated) + 1)

    def is_strained_by_speed(self, turn: int, before: int, speed: int) -> bool:
        """W5: one speeds up while the other slows."""
        for ship, _, run in self._fast_partners(turn, speed):
            was = run.speed(turn - 1) if turn > turn_of(run.now + 1) else abs(ship.speed)
            if (speed - before) * (run.speed(turn) - was) < 0:
                return True
        return False

    def is_strained_by_turning(self, turn: int, before: int, speed: int, manoeuvre: Manoeuvre) -> bool:
        """W5: they turn opposite ways, or one speeds up and turns to any heading but the other's."""
        in_warp = speed > self.options.engines.allocated
        for ship, heading, run in self._fast_partners(turn, speed) if manoeuvre.corners else ():
            so_far = ship.this_turn if turn == turn_of(run.now + 1) else ThisTurn(turn)
            if in_warp and ship.in_warp and any(side == -so_far.steered for _, side in manoeuvre.corners):
                return True
            breaks_away = speed > before or (so_far.speed_change > 0 and so_far.steered)
            comes_alongside = len(manoeuvre.corners) == 1 and manoeuvre.facing == heading and run.speed(turn)
            if self.is_matched and breaks_away and not comes_alongside:
                return True
        return False

    def _fast_partners(self, turn: int, speed: int) -> list[Mover]:
        safe = self.view.flight.rules.safe_speed
        return [each for each in self.partners if speed >= safe or each.run.speed(turn) >= safe]


def haul_under_way(view: Observation, journey: Journey) -> Haul:
    """For the ship and its group as they are."""
    tug, rules = view.ship, view.flight.rules
    links = [link for ends, link in view.links.items() if tug in ends]
    partners = [link.held if link.holder is tug else link.holder for link in links]
    is_matched = any(is_strained_by_breaking_away(link, rules) for link in links)
    held = {ship for _, ship in view.links}
    load = [
        _held_from(view, each, view.pose.free_turn) if each.ship in held else each
        for each in _movers(view, tug.members)
    ]
    return Haul(view, view.options, journey, load, partners, is_matched=is_matched)


class Chase(Stage):
    """The way to a target whose forecast allows for all that carries either ship."""

    def __init__(self, view: Observation, approach: Approach, target: Forecast) -> None:
        super().__init__(view, view.options, approach, view.ship, target.at, ())
        self.heading = target.heading
        self._place_movers = [Mover(view.target, target.heading, target.run)]


class Meeting(Stage):
    """The way to the target, to put a beam on it. An order to do that fixes when it may end."""

    def __init__(self, view: Observation, approach: Approach) -> None:
        tug = view.ship
        super().__init__(view, view.options, approach, tug, view.target, _movers(view, tug.members))
        self._target = mover_of(view, view.target)
        self.heading = self._target.heading
        if (order := self.orders.tractor) and order.within is None:
            self.first = self.last = tick_of(order)
        elif order:
            # A waiting order acts as soon as it is in range, so the ship must have slowed before then.
            self.first, self.hexes_after_braking = tick_of(order), 2 * approach.within + 1


class Grab(Meeting):
    """A meeting with a target that is then to be brought to the place of a journey."""

    def __init__(
        self, view: Observation, approach: Approach, journey: Journey, load: Sequence[ShipState]
    ) -> None:
        """The `load` is every other ship that will be in its group once it has linked."""
        tug, rules = view.ship, view.flight.rules
        super().__init__(view, approach)
        self._journey = journey
        cost = sum((ship.entry.move_cost for ship in load), tug.entry.move_cost)
        shares = {ship: Share(*(ship.entry.move_cost / cost).as_integer_ratio()) for ship in (tug, *load)}
        self._load = [mover_of(view, ship, shares[ship]) for ship in load]
        # The target may lie to any side of the tug, so terrain is given that much more room.
        discs = view.options.lookout.solids.discs
        wider = TerrainMap(disc._replace(radius=disc.radius + approach.within) for disc in discs)
        self._linked = self.options._replace(share=shares[tug], lookout=Lookout(wider, rules))
        self._hauls: dict[tuple[int, bool], Haul] = {}
        self._arrivals: dict[tuple[int, int], int | None] = {}

    def haul_from(self, tick: int, speed: int) -> tuple[Haul, Hex]:
        """The haul after a link at this tick and speed, and the hex from which it starts."""
        view, turn, rules = self.view, turn_of(tick), self.view.flight.rules
        is_slow = max(speed, self._target.run.speed(turn)) < rules.safe_speed
        is_matched = rules.strain_any_link or not (is_slow or self.approach.speeds is None)
        # Only for a ship that surrenders does it matter in which turn it was grabbed.
        key = turn if view.target.entry.surrenders else 0, is_matched
        if key not in self._hauls:
            load = [
                _held_from(view, each, turn + 1) if each.ship is view.target else each for each in self._load
            ]
            self._hauls[key] = Haul(
                view, self._linked, self._journey, load, [view.target], is_matched=is_matched
            )
        haul = self._hauls[key]
        is_carried = self._journey.ship in view.target.members
        haul.origin = view.target.at if is_carried else view.ship.at
        moved = _carried((0, 0), self._place_movers, tick) if is_carried else self.place(tick)
        return haul, offset(_carried((0, 0), haul.carriers, tick), moved)

    def soonest_arrival(self, link: int, motion: Motion) -> int | None:
        """When the haul could end after a link at a tick, at the best speed that the ship could then have."""
        speeds, engines = self.speeds(link, self.heading), self.options.engines
        speed = min(speeds[-1], self.options.fastest) if speeds else self.options.fastest
        if not engines.ultrawarp:
            speed = min(speed, motion.speed + (turn_of(link) - turn_of(motion.tick)) * engines.allocated)
        if (link, speed) not in self._arrivals:
            haul, start = self.haul_from(link, speed)
            self._arrivals[link, speed] = haul.soonest(just(start), Motion(link, speed, link % IMPULSES > 0))
        return self._arrivals[link, speed]
