"""Random games in which pilots give every order: `python -m tests.hunts.pilots GAMES [PILOT...]`.

It reports each game that raises or has an order refused, and then the slowest.
"""

import sys
import time

from des.files.document import Document
from des.files.load import build
from des.game import run
from tests.hunts.bound import MORE_SWITCHES
from tests.random_scenarios import NAMES, SWITCHES, Chooser, ship

USUAL_PILOTS = ("pursue", "pursue", "tow", "tow", "evade", "flee")


def game(number, pilots=USUAL_PILOTS):
    r = Chooser(f"pilots {number}")
    ships = [ship(r, name, r.one_of(5, 40, 90)) for name in NAMES[: r.one_of(2, 2, 3, 4)]]
    names = [each["name"] for each in ships]
    for each in ships:
        each["pilot"] = r.one_of(*pilots)
        each["target"] = r.choice([name for name in names if name != each["name"]])
    terrain = [
        {"at": r.place(80), "radius": r.randint(0, 9), "effect": r.one_of("solid", "solid", "hazard")}
        for _ in range(r.one_of(0, 1, 3, 10))
    ]
    keys = {
        "turns": r.one_of(3, 8, 15),
        "seed": number,
        "rules": {
            name: r.choice(values) for name, values in (SWITCHES | MORE_SWITCHES).items() if r.chance(12)
        },
        "ship": ships,
        "link": [
            {"holder": each["name"], "held": each["target"]}
            for each in ships
            if each["tractors"] and r.chance(15)
        ],
        "terrain": terrain,
        "arrive": {
            "ship": ships[0]["target"],
            "at": r.place(150),
            "within": r.one_of(0, 3),
            "stopped": r.chance(50),
        },
    }
    if r.chance(50):
        keys["catch"] = {
            "chaser": names[0],
            "target": ships[0]["target"],
            "by": r.one_of("range", "tractor", "weapons"),
        }
    return build(Document(keys))


def survey(numbers, pilots=USUAL_PILOTS):
    """For each game, its time in seconds, its number, and what went wrong in it, if anything did."""
    for number in numbers:
        scenario, start = game(number, pilots), time.process_time()
        try:
            fault = "an order was refused" if run(scenario, record=False).refused else None
        except Exception as error:
            fault = repr(error)
        yield time.process_time() - start, number, fault


if __name__ == "__main__":
    games = sorted(survey(range(int(sys.argv[1])), sys.argv[2:] or USUAL_PILOTS), reverse=True)
    faults = [f"game {number}: {fault}" for _, number, fault in games if fault]
    print(*faults, f"{len(faults)} of {len(games):,} games went wrong", sep="\n")
    print("Slowest:", ", ".join(f"game {number} in {seconds:.2f} s" for seconds, number, _ in games[:8]))
