"""A flight's menu. Whether an order is legal, and what it risks, is found by giving it in a trial."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from des.analysis.questions.risks import Risks, risks_in, risks_of
from des.core import limits
from des.core.clock import Moment
from des.core.events import Refused
from des.core.words import counted, fold_name
from des.flight.events import Contact, speed_text
from des.flight.forms import NO_PILOT
from des.flight.geometry.hexes import FACINGS, SIDES
from des.flight.geometry.warp import IMPULSES, factor
from des.flight.pilots.traits import PILOTS
from des.flight.rules.fire import longest_range
from des.flight.state import ShipState
from des.flight.tables import Order, action_of
from des.table.menus.forecast import Forecast, engine_of, events_with, held_straight, marks_of
from des.table.menus.offers import PLACE, Blank, Group, Menu, Offer, count, pick
from des.table.referee import Referee
from des.table.vocabulary import quoted

# Only so many of the nearest ships get buttons. Any other can be named in a typed line.
_TARGETS = 3
_WARPS = 5


def menu(view: Referee, name: str, at: str) -> Menu:
    return _Helm(view, name, at).menu()


class _Helm:
    def __init__(self, view: Referee, name: str, at: str) -> None:
        self._view, self._game = view, held_straight(view.game, but=name * (name in view.own_ships()))
        self._engine, self._forecast = engine_of(self._game), Forecast(self._game)
        self._ship, self._who = self._engine.state.ship(name), quoted(name)
        self._marks = marks_of(self._engine, self._ship)
        moments = self._forecast.moments
        self._at = next((moment for moment in moments if str(moment) == at), moments[0])
        self._own = [order for order in view.game.orders_to_come if fold_name(order.ship) == fold_name(name)]

    def menu(self) -> Menu:
        ship, forecast = self._ship, self._forecast
        tracks = {each.name: forecast.track(each) for each in self._engine.state.ships}
        seen = Menu(ship.name, tracks=tracks, approach=forecast.closest(ship, self._marks))
        if ship.name not in self._view.own_ships():
            return evolve(
                seen, notes=[f"{ship.name} is not yours. Its track supposes that it does not turn."]
            )
        if ship.destroyed:
            return evolve(seen, notes=[f"{ship.name} is a wreck."])
        masters = [Group("Correct the ship", list(self._corrections()), True)] * self._view.is_master
        if pilot := self._pilot():
            helm = Offer("Take the helm", [self._who, f"pilot {NO_PILOT}"])
            note = f"The pilot {pilot} flies {ship.name}. Play on to watch it, or fly it yourself."
            return evolve(seen, groups=[Group("Pilot", [evolve(helm, notes=[note])]), *masters])
        groups = [
            Group("Turn", [self._turn(side) for side in SIDES]),
            Group("Tractor", list(self._tractors())),
            *self._speed_group(),
            Group("Weapons", list(self._shots())),
            Group("More orders", list(self._others()), True),
            Group("Hand it to a pilot", list(self._hand_overs()), True),
            *masters,
        ]
        groups = [group for group in groups if group.offers]
        return evolve(
            seen, groups=groups, moments=forecast.moments, at=self._at, risks=self._risks(), has_advice=True
        )

    def _pilot(self) -> str | None:
        """The one that will have the ship in the next impulse."""
        changes = [
            order.pilot for order in self._own if (order.turn, order.impulse) == self._view.next_moment
        ]
        pilot = [self._ship.entry.pilot, *filter(None, changes)][-1]
        return None if pilot == NO_PILOT else pilot

    def _risks(self) -> Risks:
        if not self._own:
            return Risks()
        bare = self._game.trial()
        bare.cancel(*self._own)
        return risks_of(bare, self._own)

    def _order(self, at: Moment | None = None, **keys: Any) -> Order:
        turn, impulse = at or self._at
        return Order(ship=self._ship.name, turn=turn, impulse=impulse, **keys)

    def _offer(self, label: str, order: Order, *words: str | Blank) -> Offer:
        """With `words`, the order is one example of the line, which stands for them all."""
        when = Moment(order.turn, order.impulse)
        last = (self._forecast.moments[-1] if order.within is not None else when).tick(IMPULSES)
        events = events_with(self._game, [order], last)
        before = (
            events_with(self._game, [], last) if any(isinstance(each, Refused) for each in events) else []
        )
        refusals = [each for each in events if isinstance(each, Refused) and each not in before]
        why = next((each.why for each in refusals if each.order == action_of(order)), None)
        may_roll = any(risks_in(events)) or any(isinstance(each, Contact) for each in events)
        risks = risks_of(self._game, [order]) if may_roll and not why else Risks()
        line = [self._who, *words, f"at {when}"] if words else [self._view.typed_orders([order])[0].line]
        return Offer(label, line, why, risks=risks)

    def _turn(self, side: str) -> Offer:
        order = self._order(steer=side)
        offer = self._offer(f"Turn {side}", order)
        if offer.why:
            return offer
        turned = Forecast(self._game, [order])
        label = offer.label
        if approach := turned.closest(self._ship, self._marks):
            label += f" (closest {approach.range:,})"
        return evolve(offer, label=label, track=turned.track(self._ship)[turned.moments.index(self._at) :])

    def _targets(self) -> list[ShipState]:
        ship = self._ship
        others = (each for each in self._engine.state.ships if each is not ship and not each.destroyed)
        return sorted(others, key=lambda each: self._forecast.approach(ship, each).range)[:_TARGETS]

    def _aimed(self, action: str, verb: str, target: ShipState, reach: int) -> Iterator[Offer]:
        """An order for the chosen impulse, and if that is not legal, one that waits."""
        keys: dict[str, Any] = {action: target.name}
        now = self._offer(f"{verb} {target.name}", self._order(**keys))
        waiting = self._order(within=reach, **keys)
        if not any(getattr(order, action) == target.name for order in self._own):
            yield now
            yield from [self._offer(f"{verb} {target.name} when in range", waiting)] if now.why else ()

    def _tractors(self) -> Iterator[Offer]:
        state, ship = self._engine.state, self._ship
        held = [each for holder, each in state.links if holder is ship]
        for target in held:
            yield self._offer(f"Release {target.name}", self._order(release=target.name))
        for target in self._targets() if ship.entry.tractors > len(held) else ():
            if target not in held:
                yield from self._aimed("tractor", "Tractor", target, state.rules.tractor_range)
        if any(each is ship for _, each in state.links):
            power = count("Power to resist", 0, limits.POINTS, ship.entry.tractor_power)
            yield self._offer("Resist", self._order(resist=ship.entry.tractor_power), "resist", power)

    def _shots(self) -> Iterator[Offer]:
        for target in self._targets() if self._ship.entry.weapons else ():
            yield from self._aimed("fire", "Fire at", target, longest_range(self._ship.entry))

    def _speed_group(self) -> Iterator[Group]:
        """Speed is set as a turn starts."""
        ship, (turn, impulse) = self._ship, self._view.next_moment
        start = Moment(turn + (impulse > 1), 1)
        if start.turn > self._engine.scenario.turns:
            return
        first = max(factor(ship.allocated) + 1, min(factor(abs(ship.speed)) - 2, factor(ship.top) - _WARPS))
        speeds = {speed: f"Speed {speed:,}" for speed in (0, ship.allocated)}
        speeds |= {warp**3: f"Warp {warp}" for warp in range(first, factor(ship.top) + 1)[:_WARPS]}
        speeds.setdefault(ship.top, f"Top, {ship.top:,}")
        for other in self._targets()[:1]:
            if 0 < other.speed <= ship.top:
                speeds[other.speed] = f"Match {other.name}, {other.speed:,}"
        offers = [self._offer(speeds[speed], self._order(start, speed=speed)) for speed in sorted(speeds)]
        blank = count("Speed", -ship.allocated, ship.top, ship.speed)
        any_speed = self._offer("Set speed", self._order(start, speed=0), "speed", blank)
        note = f"It makes {speed_text(ship.speed, ship.in_warp)} now"
        note += (
            "." if ship.ultrawarp else f", and gains or sheds up to {counted(ship.allocated, 'hex')} a turn."
        )
        offers.append(evolve(any_speed, risks=Risks(), notes=[note]))
        yield Group(f"Speed, from turn {start.turn:,}", offers)

    def _others(self) -> Iterator[Offer]:
        facing, first = pick("Facing", FACINGS), FACINGS[0]
        if self._ship.in_warp:
            hexes = count("Hexes before the turn", 0, self._ship.speed, 1)
            words = "steer", pick("Side", list(SIDES)), "after", hexes
            yield self._offer("Turn after so many hexes", self._order(steer="left"), *words)
        yield from (self._offer(f"Slip {side}", self._order(slip=side)) for side in SIDES)
        yield self._offer("Snap turn", self._order(snap_turn=first), "snap_turn", facing)
        yield self._offer("Stop at once", self._order(stop=True))
        yield self._offer("Repair", self._order(repair=True))
        if self._ship.entry.displacer:
            yield self._offer("Displace", self._order(displace=first), "displace", facing)

    def _hand_overs(self) -> Iterator[Offer]:
        others = {each.name: quoted(each.name) for each in self._engine.state.ships if each is not self._ship}
        yield Offer("Fly there", [self._who, "pilot travel to", PLACE])
        if others:
            minders = [name for name, traits in PILOTS.items() if traits.has_target]
            yield Offer("Fly to it", [self._who, "pilot travel to", pick("Ship to fly to", others)])
            words = "pilot", pick("Pilot", minders), "target", pick("The pilot's target", others)
            yield Offer("Hand over", [self._who, *words])
        yield Offer("Flee", [self._who, "pilot flee"])

    def _corrections(self) -> Iterator[Offer]:
        ship, who = self._ship, self._who
        yield Offer("Put it there", [who, "set at", PLACE])
        yield Offer("Set its facing", [who, "set facing", pick("New facing", FACINGS)])
        yield Offer(
            "Set its speed", [who, "set speed", count("New speed", -ship.allocated, ship.top, ship.speed)]
        )
        yield Offer("Damage it", [who, "damage", count("Damage", 0, limits.POINTS, 1)])
        yield Offer("Have it roll for breakdown", [who, "roll"])
