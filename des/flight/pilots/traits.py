"""One record for each pilot, so that nothing else tests a pilot's name.

To add a pilot, give it a line in `PILOTS`, and a module in this folder with a function that makes its plan.
Both are named after the pilot. The module of one that reacts also has the functions `helm` and `merit`.
"""

from typing import NamedTuple


class Traits(NamedTuple):
    # It may turn its ship. One that does not only ever speeds up, and watches no other ship.
    steers: bool = True
    # It steers by another ship, its `target`.
    has_target: bool = False
    # It makes for that ship.
    chases: bool = False
    # It runs from that ship, and turns to make it miss.
    swerves: bool = False
    # It links to that ship and takes it to the [arrive] place, which there must be.
    tows: bool = False
    # It tows that ship once it has caught it, if play goes on.
    takes_prize: bool = False
    # It flies to its `to`, or else to its own [arrive] place.
    travels: bool = False
    # It chooses whether to turn as its ship moves, and so sees the moves made before that.
    reacts: bool = False


# In the order in which they plan: those that run go first, so that a chaser sees their plans for speed.
PILOTS = {
    "flee": Traits(steers=False),
    "travel": Traits(travels=True),
    "evade": Traits(has_target=True, swerves=True),
    "dodge": Traits(has_target=True, swerves=True, reacts=True),
    "pursue": Traits(has_target=True, chases=True),
    "tow": Traits(has_target=True, chases=True, tows=True),
    "hunt": Traits(has_target=True, chases=True, takes_prize=True, reacts=True),
}


def traits_of(pilot: str | None) -> Traits:
    return PILOTS[pilot] if pilot else Traits(steers=False)
