"""What the rest of the program may know of each pilot, so that nothing outside this folder tests a name."""

from typing import NamedTuple


class Traits(NamedTuple):
    # It steers by another ship, its `target`. One that does not never turns.
    has_target: bool = False
    # It makes for that ship.
    chases: bool = False
    # It takes that ship to the [arrive] place.
    tows: bool = False


# In the order in which they plan: those that run go first, so that a chaser sees their plans for speed.
PILOTS = {
    "flee": Traits(),
    "evade": Traits(has_target=True),
    "pursue": Traits(has_target=True, chases=True),
    "tow": Traits(has_target=True, chases=True, tows=True),
}


def traits_of(pilot: str | None) -> Traits:
    return PILOTS[pilot] if pilot else Traits()
