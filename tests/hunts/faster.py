"""Looks for a higher rated maximum that catches later: `python -m tests.hunts.faster CHASES`."""

import sys
from itertools import pairwise

from attrs import evolve

import des
from tests.random_scenarios import Chooser

NOT_CAUGHT = (10**6, 0)


def chase(r):
    """A target that flies straight, from any bearing, and the lowest warp that is worth trying on it."""
    warp, allocated = r.randint(3, 6), r.one_of(31, 31, 20, 45)
    hound = des.Ship(
        name="Hound",
        allocated_speed=allocated,
        max_warp=warp + 1,
        speed=r.one_of(allocated, warp**3, r.randint(0, (warp + 1) ** 3)),
        facing=r.choice("ABCDEF"),
        drive=r.one_of("warp", "warp", "warp", "transwarp", "ultrawarp"),
        turn_mode=r.one_of("D", "A", "F"),
        pilot="pursue",
    )
    hare = des.Ship(
        name="Hare",
        allocated_speed=27,
        max_warp=warp,
        speed=r.one_of(27, warp**3, r.randint(0, 27)),
        at=r.place(r.one_of(30, 150, 400)),
        facing=r.choice("ABCDEF"),
        pilot=r.one_of("flee", "flee", None),
    )
    catch = des.Catch(chaser="Hound", target="Hare", by=r.one_of("range", "tractor", "tractor"))
    return des.Flight(turns=60, ships=[hound, hare], catch=catch), warp + 1


def times(number):
    """When the catch comes, at each of five whole warps."""
    flight, lowest = chase(Chooser(f"faster {number}"))
    hound, hare = flight.ships
    flights = (
        evolve(flight, ships=[evolve(hound, max_warp=warp), hare]) for warp in range(lowest, lowest + 5)
    )
    results = (des.run(each, dice=lambda roll: 1, record=False) for each in flights)
    return [(each.turn, each.impulse) if each.outcome == "caught" else NOT_CAUGHT for each in results]


def is_later(times):
    return any(faster > slower for slower, faster in pairwise(times))


if __name__ == "__main__":
    found = {number: each for number in range(int(sys.argv[1])) if is_later(each := times(number))}
    print(*found.items(), f"In {len(found)} of {sys.argv[1]} chases a faster ship is later", sep="\n")
