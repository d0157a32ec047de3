"""A battle as a file describes it, and the checks between its parts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Self

from attrs import evolve, frozen

from des.battle.fleets import Namer
from des.battle.orders import ACTIONS, STEPS, Order
from des.battle.ships import Design, Navy, Ship, Side
from des.core import limits
from des.core.clock import Moment
from des.core.errors import KeyPath, Problem
from des.core.forms import ListOf
from des.core.scenario import (
    TURN,
    Named,
    Names,
    Scenario,
    given_too_late,
    one_action,
    past_the_end,
    played_key,
    repeated_names,
    too_many_ship_turns,
)
from des.core.tables import Table, key
from des.core.words import counted, fold_name, listed, shown, suggest

SIDES = 2
DESIGNS = ListOf(Table(Design), limits.DESIGNS)


@frozen
class _Called:
    name: str


@frozen(kw_only=True)
class Battle(Scenario):
    kind: ClassVar[str] = "battle"

    played: Moment | None = played_key(STEPS)
    turns: int = key(TURN, 100, "The most turns to play.")
    sides: tuple[Side, ...] = key(ListOf(Table(Side), SIDES), (), "The two sides.", name="side")
    designs: tuple[Design, ...] = key(DESIGNS, (), "Kinds of ship.", name="design")
    ships: tuple[Ship, ...] = key(ListOf(Table(Ship), limits.SHIPS), (), "The ships.", name="ship")
    orders: tuple[Order, ...] = key(ListOf(Table(Order), limits.ORDERS), (), "The orders.", name="order")

    @cached_property
    def all_sides(self) -> tuple[Side, ...]:
        """The sides described, then any that only a ship names."""
        sides = {fold_name(side.name): side for side in self.sides}
        for ship in self.ships:
            if ship.side and fold_name(ship.side) not in sides:
                sides[fold_name(ship.side)] = Side(name=ship.side)
        return tuple(sides.values())

    @cached_property
    def _designs(self) -> dict[str, Design]:
        return {fold_name(design.name): design for design in self.designs}

    def design(self, name: str | None) -> Design | None:
        return self._designs.get(fold_name(name)) if name else None

    def designs_in(self, names: Iterable[str]) -> list[Design]:
        return [design for name in names if (design := self.design(name))]

    def fitted(self, ship: Ship) -> Ship:
        """The ship with its design's values filled in."""
        design = self.design(ship.design)
        return ship.built_to(design) if design else ship

    def ships_of(self, side: Navy) -> list[Ship]:
        return [ship for ship in self.ships if fold_name(ship.side) == fold_name(side.name)]

    def held_back(self, side: Navy) -> list[Ship]:
        """The listed ships that its reserve names. A name that is also a design's means the design."""
        names = {fold_name(name) for name in side.reserve if not self.design(name)}
        return [ship for ship in self.ships_of(side) if fold_name(ship.name) in names]

    @property
    def has_players(self) -> bool:
        return any(side.captain == "human" for side in self.sides)

    def with_nobody_asked(self) -> Self:
        """The battle with the captain in place of each player, whose orders must be written in."""
        sides = [evolve(side, captain="auto") if side.captain == "human" else side for side in self.sides]
        return self if sides == list(self.sides) else evolve(self, sides=tuple(sides))

    def namer(self) -> Namer:
        return Namer((ship.name for ship in self.ships), self._designs)

    def most_ships(self) -> int:
        """How many ships there are if each side rolls its largest fleet and its reserve comes."""
        fleets = sum(max(map(len, side.fleets), default=0) for side in self.sides)
        reserves = sum(len(self.designs_in(side.reserve)) for side in self.sides)
        return len(self.ships) + fleets + reserves

    def _problems(self) -> Iterator[Problem]:
        for path, entries in (("side", self.sides), ("design", self.designs), ("ship", self.ships)):
            yield from repeated_names(entries, (path,))
        yield from self._ship_problems()
        yield from self._side_problems()
        yield from self._order_problems()
        yield from past_the_end(self.played.turn if self.played else 1, self.turns, ("played",))
        if (ships := self.most_ships()) > limits.SHIPS:
            message = f"with fleets and reserves, {ships:,} ships is past the limit of {limits.SHIPS:,}"
            yield Problem(("side",), message, "Use fewer ships.")
        yield from too_many_ship_turns(ships, self.turns)

    def _ship_problems(self) -> Iterator[Problem]:
        designs = Names("design", self.designs)
        for n, ship in enumerate(self.ships):
            yield from designs.check(ship.design, ("ship", n, "design"))
            design = self.design(ship.design)
            power = ship.power or (design.power if design else None)
            rests_on = (("ship", n, "design"), ("ship", n, "power"))
            if power is None and ship.design is None:
                fix = "Add it, or name a design."
                yield Problem(("ship", n, "power"), "this key is missing", fix, rests_on=rests_on)
            elif power is not None and ship.damage >= power:
                message = f"{ship.damage:,} leaves none of its {power:,} PU"
                yield Problem(("ship", n, "damage"), message, "Use less.", rests_on=rests_on)

    def _side_problems(self) -> Iterator[Problem]:
        names = [side.name for side in self.all_sides]
        bad_names = tuple(("ship", n, "side") for n, ship in enumerate(self.ships) if not ship.side)
        if len(names) < SIDES:
            message = f"a battle has two sides, and this has {counted(len(names), 'side')}"
            fix = "Give ships to each of two sides."
            yield Problem(("ship",), message, fix, rests_on=(("side",), *bad_names))
        two = set(map(fold_name, names[:SIDES]))
        for n, ship in enumerate(self.ships):
            if fold_name(ship.side) not in two and "" not in two:
                message = f"{shown(ship.side)} would be a third side, beside {listed(names[:SIDES])}"
                yield Problem(("ship", n, "side"), message, suggest(ship.side, names[:SIDES]))
        for n, side in enumerate(self.sides):
            yield from unknown_designs(side, ("side", n), self.designs, self.ships_of(side))
            if not side.fleets and len(self.ships_of(side)) == len(self.held_back(side)):
                message = f"{shown(side.name)} has no ship to start with"
                rests_on = (("side", n, "fleets"), ("side", n, "name"), ("ship",), *bad_names)
                yield Problem(("side", n), message, "Give it a [[ship]], or fleets.", rests_on=rests_on)

    def _order_problems(self) -> Iterator[Problem]:
        ships = Names("ship", self.possible_ships() if self.orders else ())
        for n, order in enumerate(self.orders):
            path = ("order", n)
            yield from ships.check(order.ship, (*path, "ship"))
            yield from one_action(order.actions, ACTIONS, path)
            yield from past_the_end(order.turn, self.turns, (*path, "turn"))
            yield from given_too_late(order.given, Moment(order.turn, 2), path)
            for action, name in order.mentions():
                yield from ships.check(name, (*path, action))
                if fold_name(name) == fold_name(order.ship):
                    yield Problem((*path, action), f"{shown(name)} is the ship itself", "Name another.")

    def possible_ships(self) -> list[Named]:
        """Every ship that some roll of the dice would bring, since an order may be for any of them."""
        most: Counter[str] = Counter()
        for side in self.sides:
            largest: Counter[str] = Counter()
            for fleet in side.fleets:
                largest |= Counter(map(fold_name, fleet))
            most += largest + Counter(map(fold_name, side.reserve))
        namer = self.namer()
        designs = self.designs_in(most.elements())
        return [*self.ships, *(_Called(namer.name(design.name)) for design in designs)]


def unknown_designs(
    navy: Navy, path: KeyPath, designs: Sequence[Design], ships: Sequence[Ship] = ()
) -> Iterator[Problem]:
    """Each name in its fleets must be a design, and each in its reserve a design or one of these ships."""
    for_fleets, for_reserve = Names("design", designs), Names("design", [*designs, *ships])
    for face, fleet in enumerate(navy.fleets):
        for name in filter(None, dict.fromkeys(fleet)):
            yield from for_fleets.check(name, (*path, "fleets", face))
    for name in filter(None, dict.fromkeys(navy.reserve)):
        yield from for_reserve.check(name, (*path, "reserve"))
