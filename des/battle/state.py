"""A battle in progress: the ships, the two forces, and the table that they are played on."""

from collections.abc import Callable
from math import ceil
from typing import Concatenate, Literal, ParamSpec

from attrs import Factory, define

from des.battle.craft import Craft, cids_capacity, muster, tally
from des.battle.events import Status
from des.battle.gunnery import Special, Volley
from des.battle.orders import Order
from des.battle.power import Plant, Split
from des.battle.ships import Ship, Side
from des.battle.space import Point
from des.core.clock import Clock, Moment
from des.core.dice import D100, Dice
from des.core.events import Event, Log, Refused
from des.core.words import fold_name

P = ParamSpec("P")
# A ship takes one order on each topic in a turn.
Topic = Literal["allocate", "fire", "move", "launch", "recall", "strike", "withdraw"]


@define(eq=False)
class Force:
    """One side in play."""

    side: Side
    line: Point
    active: "list[Vessel]" = Factory(list)
    reserve: "list[Vessel]" = Factory(list)
    fleet: int | None = None
    reserve_turn: int | None = None
    power_brought: int = 0
    beaten: bool = False

    @property
    def power(self) -> int:
        return sum([ship.plant.power for ship in self.active])


@define(eq=False)
class Squadron:
    """Craft in flight together. With no target they are on their way home."""

    carrier: "Vessel"
    craft: list[Craft]
    at: Point
    target: "Vessel | None"


@define(eq=False)
class Vessel:
    """One ship in play. `sheet` is the ship as it began, with its design filled in."""

    name: str
    sheet: Ship
    force: Force
    at: Point
    full_power: int
    # B11: the most power at which it is out of action.
    strikes_at: int
    plant: Plant
    particle_weapons: int
    hangar: list[Craft]
    reloads: int
    squadrons: list[Squadron] = Factory(list)
    status: Status = "active"
    # The factors in effect, or None before its first allocation.
    split: Split | None = None
    withdrawing: bool = False
    told_to_withdraw: bool = False

    # For the turn in hand.
    orders: dict[Topic, Order] = Factory(dict)
    bound_for: Point | None = None
    damage: int = 0
    effects: list[Special] = Factory(list)

    @classmethod
    def new(cls, sheet: Ship, force: Force, at: Point) -> "Vessel":
        assert sheet.power is not None
        make = force.side.make
        plant = Plant.rated(sheet.power, sheet.max_offence, sheet.max_defence)
        return cls(
            name=sheet.name,
            sheet=sheet,
            force=force,
            at=at,
            full_power=sheet.power,
            strikes_at=max(0, ceil(sheet.power * force.side.strike_below) - 1),
            plant=plant._replace(power=sheet.power - sheet.damage, speed_loss=sheet.speed_loss),
            particle_weapons=sheet.particle_weapons or 0,
            hangar=muster(sheet.fighters or 0, sheet.bombers or 0, make),
            reloads=(sheet.bombers or 0) * make.reloads,
        )

    @property
    def factors(self) -> Split:
        """Its split, from the allocation step on."""
        assert self.split is not None
        return self.split

    @property
    def cids(self) -> int:
        """The capacity of its CIDS now."""
        cids = self.sheet.cids
        return cids_capacity(cids.capacity, cids.step, self.full_power - self.plant.power) if cids else 0

    @property
    def is_crippled(self) -> bool:
        return self.plant.power <= self.strikes_at

    @property
    def all_craft(self) -> list[Craft]:
        return self.hangar + [one for squadron in self.squadrons for one in squadron.craft]

    @property
    def craft_left(self) -> tuple[int, int]:
        """Its fighters and its bombers, aboard or in flight."""
        return tally(self.all_craft)


@define(eq=False)
class Field:
    """Everything that a step of the turn works on."""

    clock: Clock
    dice: Dice
    log: Log
    forces: tuple[Force, Force]
    # Every ship that has come, in the order that they act, under its folded name.
    ships: dict[str, Vessel] = Factory(dict)
    # Turns running in which the sides were in sight of each other and nothing was damaged.
    bloodless_turns: int = 0

    def enemy_of(self, force: Force) -> Force:
        return self.forces[force is self.forces[0]]

    def find(self, name: str) -> Vessel | None:
        return self.ships.get(fold_name(name))

    def tell(self, event: Callable[Concatenate[Moment, P], Event], *facts: P.args, **more: P.kwargs) -> None:
        """Log an event as of now. It is not even built unless the game is being recorded."""
        if self.log.record:
            self.log.add(event(self.clock.now, *facts, **more))

    def refuse(self, rule: str, ship: str, action: str, why: str) -> None:
        self.log.refuse(Refused(self.clock.now, rule, ship, action, why))

    def throw(self, volley: Volley, why: str) -> tuple[str, tuple[int, ...], str, int]:
        """Throw the volley. This gives the first facts of its event: the die, faces, need and hits."""
        need = span(volley.hits_on)
        hits, faces = self.dice.throw(D100, volley.throws, volley.hits_on, f"{why}, needing {need}")
        return D100.name, faces, need, hits


def span(faces: range) -> str:
    """The percentile faces that count, as an event gives them: `00-20`."""
    return f"{faces[0]:02}-{faces[-1]:02}" if len(faces) > 1 else f"{faces[0]:02}"
