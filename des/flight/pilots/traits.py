"""What the rest of the program may know of each pilot, so that nothing outside this folder tests a name."""

from typing import NamedTuple


class Traits(NamedTuple):
    # It steers by another ship, its `target`. One that does not never turns.
    has_target: bool = False
    # It makes for that ship.
    chases: bool = False
    # It takes that ship to the [arrive] place.
    tows: bool = False
    # It chooses whether to turn as its ship moves, and so sees the moves made before that.
    reacts: bool = False


# In the order in which they plan: those that run go first, so that a chaser sees their plans for speed.
PILOTS = {
    "flee": Traits(),
    "evade": Traits(has_target=True),
    "dodge": Traits(has_target=True, reacts=True),
    "pursue": Traits(has_target=True, chases=True),
    "tow": Traits(has_target=True, chases=True, tows=True),
    "hunt": Traits(has_target=True, chases=True, reacts=True),
}


def traits_of(pilot: str | None) -> Traits:
    return PILOTS[pilot] if pilot else Traits()
