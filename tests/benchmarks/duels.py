"""The solver's speed, and how the pilots do against each other."""

from functools import partial
from random import Random

import des
from tests.benchmarks.flight import ship
from tests.benchmarks.harness import Row, at_most, bare_simpy

CHASES = 40


def stern_chase(chaser, target, warps, gap, pack=1, turns=30):
    """All start at their rated maximum. The rest of a pack start 20 hexes to each side."""
    hounds = [
        ship(f"Hound {n}", at=(across, 0), pilot=chaser, max_warp=warps[0], warp=warps[0])
        for n, across in enumerate((0, -20, 20)[:pack])
    ]
    hare = ship("Hare", at=(0, -gap), pilot=target, target="Hound 0", max_warp=warps[1], warp=warps[1])
    catch = des.Catch(chaser=[hound.name for hound in hounds], target="Hare")
    return des.Flight(turns=turns, ships=[*hounds, hare], catch=catch)


def catches(chaser, target, pack=1):
    """Of the same random chases: a target of warp 5 to 8, a chaser 1 or 2 faster, and a gap of 50 to 600."""
    random, caught = Random(1), 0
    for _ in range(CHASES):
        warp = random.randint(5, 8)
        flight = stern_chase(
            chaser, target, (warp + random.randint(1, 2), warp), random.randint(50, 600), pack
        )
        caught += des.run(flight, seed=1, record=False).outcome == "caught"
    return caught


def rows():
    game = des.Game(stern_chase(None, None, (8, 6), 100))
    begun = game.copy()
    begun.step()
    work = "`advise` for the rest of a turn of warp 8 on warp 6, against bare SimPy"
    yield at_most(20, work, partial(des.advise, begun), bare_simpy, rounds=5)
    work = "The same at a turn's start, with each speed tried"
    yield at_most(20, work, partial(des.advise, game), bare_simpy, rounds=5)
    long = partial(des.run, stern_chase("hunt", "dodge", (8, 6), 300), record=False)
    yield at_most(
        500, f"`hunt` on `dodge`, {long().turn} turns, against bare SimPy", long, bare_simpy, rounds=3
    )
    counts = {(a, b): catches(a, b) for a in ("pursue", "hunt") for b in ("evade", "dodge")}
    goals = {
        ("pursue", "dodge"): ("at most 1 in 10", counts["pursue", "dodge"] <= CHASES // 10),
        ("hunt", "evade"): ("more than `pursue`", counts["hunt", "evade"] > counts["pursue", "evade"]),
    }
    for (chaser, target), count in counts.items():
        goal, met = goals.get((chaser, target), ("", True))
        yield Row(f"`{chaser}` catches `{target}`", goal, f"{count} of {CHASES}", met)
    yield Row("Three `hunt` catch `dodge`", "", f"{catches('hunt', 'dodge', 3)} of {CHASES}", True)
