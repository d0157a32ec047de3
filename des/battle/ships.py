"""Ships, designs and sides, as a file describes them."""

from fractions import Fraction
from typing import Self

from attrs import evolve, frozen

from des.battle.craft import MAKES, Make
from des.battle.forms import CRAFT, FACTOR, PERCENT, POWER, Captain, Fleet, FleetTable, Place
from des.battle.power import TOP_SPEED
from des.battle.space import Point
from des.core import limits
from des.core.forms import Name, Number, Whole, Word
from des.core.tables import REQUIRED, Table, key, keys_of
from des.core.words import fold_name


@frozen(kw_only=True)
class Cids:
    """A close-in defence system, which shoots at attacking craft."""

    percent: int = key(PERCENT, REQUIRED, "A throw of this or less downs a craft.")
    capacity: int = key(CRAFT, REQUIRED, "The most throws that it makes in a turn.")
    step: int | None = key(POWER, None, "Capacity falls by one for each so many PU lost. Default: never.")


@frozen(kw_only=True)
class Fittings:
    """What a design and a ship both have. A ship takes from its design whatever it leaves out."""

    name: str = key(Name(), REQUIRED, "What it is called.")
    power: int | None = key(POWER, None, "Its power units (PU) when undamaged.")
    max_offence: int | None = key(FACTOR, None, "Its most offence. Default: what its power would buy.")
    max_defence: int | None = key(FACTOR, None, "Its most defence. Default: what its power would buy.")
    particle_weapons: int | None = key(Whole(0, limits.WEAPONS), None, "How many it has. Default: none.")
    fighters: int | None = key(CRAFT, None, "How many it carries. Default: none.")
    bombers: int | None = key(CRAFT, None, "How many it carries. Default: none.")
    cids: Cids | None = key(Table(Cids), None, "Its defence against craft. Default: none.")


@frozen(kw_only=True)
class Design(Fittings):
    power: int = key(POWER, REQUIRED, "Its power units (PU) when undamaged.")


@frozen(kw_only=True)
class Ship(Fittings):
    side: str = key(Name(), REQUIRED, "The side that it fights for.")
    design: str | None = key(Name(), None, "The design that gives the values left out here.")
    at: Point | None = key(Place(), None, "Where it starts, in inches. Default: in its side's line.")
    damage: int = key(Whole(0, limits.POWER), 0, "The PU that it has lost before the battle.")
    speed_loss: int = key(Whole(0, TOP_SPEED), 0, "The speed factors that it has lost before the battle.")

    def built_to(self, design: Design) -> Self:
        left_out = [key.attribute for key in keys_of(Fittings) if getattr(self, key.attribute) is None]
        return evolve(self, **{name: getattr(design, name) for name in left_out})


@frozen(kw_only=True)
class Navy:
    """The ships that a side can draw on. A fleets file holds these, and a battle's sides add to them."""

    name: str = key(Name(), REQUIRED, "What the side is called.")
    fleets: tuple[tuple[str, ...], ...] = key(FleetTable(), (), "Six lists of designs. A die picks one.")
    reserve: tuple[str, ...] = key(Fleet(least=0), (), "The designs, or listed ships, that may come later.")


@frozen(kw_only=True)
class Side(Navy):
    captain: str = key(Captain(), "auto", "Who decides whatever no order does.")
    strike_below: Fraction = key(
        Number(0, 1), Fraction(1, 4), "A ship with less than this share of its full power is a hulk."
    )
    at: Point | None = key(Place(), None, "The middle of the line that its ships arrive in.")
    craft: str | None = key(Word(*MAKES), None, "Whose bombers it flies. Default: by name, or else Terran.")

    @property
    def make(self) -> Make:
        by_name = "Entomalian" if fold_name(self.name).startswith("entomalian") else "Terran"
        return MAKES[self.craft or by_name]
