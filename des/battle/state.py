"""A battle in progress: the ships, and the two forces that they make up."""

from math import ceil
from typing import Literal, NamedTuple

from attrs import Factory, define

from des.battle.craft import Craft, cids_capacity, muster, tally
from des.battle.events import Reason, Status
from des.battle.gunnery import Special, Volley
from des.battle.orders import Order
from des.battle.power import Plant, Split
from des.battle.ships import Ship, Side
from des.battle.space import Point
from des.core.clock import Clock
from des.core.dice import D100, Dice
from des.core.events import Refused
from des.core.log import Log
from des.core.state import BaseState
from des.core.words import fold_name

# A ship takes one order on each topic in a turn.
Topic = Literal["allocate", "fire", "move", "launch", "recall", "strike", "withdraw"]


@define(eq=False)
class Force:
    """One side in play."""

    side: Side
    line: Point
    active: "list[ShipState]" = Factory(list)
    reserve: "list[ShipState]" = Factory(list)
    fleet: int | None = None
    reserve_turn: int | None = None
    power_brought: int = 0
    beaten: bool = False
    # For the allocation step alone.
    outlook: "Outlook | None" = None

    @property
    def power(self) -> int:
        return sum([ship.plant.power for ship in self.active])


@define(eq=False)
class Squadron:
    """Craft in flight together. With no target they are on their way home."""

    carrier: "ShipState"
    craft: list[Craft]
    at: Point
    target: "ShipState | None"


@define(eq=False)
class ShipState:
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
    # For one step alone: the damage that the guns aimed at it can expect, and the squadrons that attack it.
    expected_damage: int = 0
    attackers: list[Squadron] = Factory(list)

    @classmethod
    def new(cls, sheet: Ship, force: Force, at: Point) -> "ShipState":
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
    def is_adrift(self) -> bool:
        """It has no speed this turn, and not because it was told so."""
        return not self.factors.speed and "allocate" not in self.orders

    @property
    def all_craft(self) -> list[Craft]:
        return self.hangar + [one for squadron in self.squadrons for one in squadron.craft]

    @property
    def craft_left(self) -> tuple[int, int]:
        """Its fighters and its bombers, aboard or in flight."""
        return tally(self.all_craft)


class Outlook(NamedTuple):
    """The enemy as the turn began. A ship's split is the last that it used, or else an even one.

    A ship that is withdrawing but cannot move still counts as fighting.
    """

    splits: dict[ShipState, Split]
    fighting: list[ShipState]
    has_more_craft: bool


class State(BaseState):
    def __init__(self, clock: Clock, dice: Dice, log: Log, forces: tuple[Force, Force]) -> None:
        super().__init__(clock, dice, log)
        self.forces = forces
        # Every ship that has come, in the order that they act, under its folded name.
        self.ships: dict[str, ShipState] = {}
        # Turns running in which nothing was damaged, while the sides were in sight or could not move.
        self.bloodless_turns = 0
        # The first release played on where ships could not part. Only its logs turn this off.
        self.ends_deadlocks = True
        # Why the battle ended, once it has.
        self.reason: Reason | None = None

    def enemy_of(self, force: Force) -> Force:
        return self.forces[force is self.forces[0]]

    def find(self, name: str) -> ShipState | None:
        return self.ships.get(fold_name(name))

    def refuse(self, rule: str, ship: str, action: str, why: str) -> None:
        self.record(Refused(self.now, rule, ship, action, why))

    def throw(self, volley: Volley, why: str) -> tuple[str, tuple[int, ...], str, int]:
        """Throw the volley. This gives the first facts of its event: the die, faces, need and hits."""
        need = span(volley.hits_on)
        hits, faces = self.dice.throw(D100, volley.throws, volley.hits_on, f"{why}, needing {need}")
        return D100.name, faces, need, hits


def span(faces: range) -> str:
    """The percentile faces that count, as an event gives them: `00-20`."""
    return f"{faces[0]:02}-{faces[-1]:02}" if len(faces) > 1 else f"{faces[0]:02}"
