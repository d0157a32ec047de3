"""Random tows such as a player might set: `python -m tests.hunts.tows GAMES`.

It lists each that rolls, has an order refused or does not arrive, and then the slowest.
"""

import random
import sys
import time

import des
from tests.flight.builders import flight, ship

LOADS = {
    "hulk": {"allocated_speed": 4, "max_warp": None, "willing": True},
    "adrift": {"speed": 12, "willing": True},
    "runs": {"speed": 20, "max_warp": 3.5, "move_cost": "1/2", "pilot": "flee"},
    "gives up": {"speed": 40, "max_warp": 3.5, "pilot": "flee", "surrenders": True},
}


def game(number, hexsides=None, tugs=None):
    """One to three tugs, a load and a place, on any bearings, with up to eight discs of terrain."""
    r = random.Random(f"tow {number}")
    size, kind = r.choice((30, 150, 400)), r.choice(["hulk", *LOADS])

    def place():
        return r.randint(-size, size), r.randint(-size, size)

    def tug(n):
        warp, allocated = r.randint(5, 8), r.choice((20, 24, 31))
        keys = {
            "allocated_speed": allocated,
            "max_warp": warp,
            "move_cost": r.choice((1, 1, 1.5, "2/3")),
            "turn_mode": r.choice("ABCD"),
            "drive": r.choice(["warp"] * 6 + ["transwarp", "ultrawarp"]),
        }
        speed = r.choice((0, allocated, r.randint(0, 125)))
        return ship(
            f"Tug {n}", speed, at=place(), facing=r.choice("ABCDEF"), pilot="tow", side="Home", **keys
        )

    fleet = [tug(n) for n in (1, 2, 3)][: r.choice((1, 1, 2, 3))][:tugs]
    load, home = ship("Load", at=place(), facing=r.choice("ABCDEF"), **LOADS[kind]), place()
    discs = [
        des.Terrain(at=place(), radius=r.randint(1, size // 8), effect=r.choice(("solid", "solid", "hazard")))
        for _ in range(r.choice((0, 0, 1, 3, 8)))
    ]
    ends = [home, load.at, *(each.at for each in fleet)]
    discs = [
        each for each in discs if all(des.distance(each.at, at) > each.radius + size // 4 for at in ends)
    ]
    stopped = kind in ("hulk", "gives up") and r.random() < 0.4
    arrive = des.Arrive(ship="Load", at=home, within=r.choice((0, 3, 5)), stopped=stopped)
    hexsides = r.choice((1, 1, 1, 2)) if hexsides is None else hexsides
    return flight(*fleet, load, *discs, arrive, turns=60, warp_hexsides=hexsides)


def survey(numbers):
    """For each game, its time in seconds, its number, and what went wrong in it, if anything did."""
    for number in numbers:
        scenario, start = game(number), time.process_time()
        result = des.run(scenario, seed=1, record=False)
        is_clean = result.outcome == "arrived" and not (result.rolls or result.refused)
        fault = f"{len(result.rolls)} dice, {result.refused} refused. {result.verdict}"
        yield time.process_time() - start, number, None if is_clean else fault


if __name__ == "__main__":
    games = sorted(survey(range(int(sys.argv[1]))), reverse=True)
    faults = [f"game {number}: {fault}" for _, number, fault in games if fault]
    print(*faults, f"{len(faults)} of {len(games):,} games went wrong", sep="\n")
    print("Slowest:", ", ".join(f"game {number} in {seconds:.2f} s" for seconds, number, _ in games[:8]))
