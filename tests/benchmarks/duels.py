"""The solver's speed, and how the pilots do against each other."""

import subprocess
import sys
import time
from functools import partial
from random import Random

import des
from des.flight.geometry import forcing
from des.flight.questions.chase import with_dodging
from tests.benchmarks import harness
from tests.benchmarks.flight import ship
from tests.benchmarks.harness import Row, bare_simpy

CHASES = 40
# A job of seconds cannot dodge a busy spell as its short baseline can, so both count processor time.
at_most = partial(harness.at_most, clock=time.process_time)
best_times = partial(harness.best_times, clock=time.process_time)


def stern_chase(chaser, target, warps, gap, pack=1, turns=30):
    """All start at their rated maximum. The rest of a pack start abreast, 20 hexes apart."""
    hounds = [
        ship(
            f"Hound {n}",
            at=((n + 1) // 2 * 20 * (-1) ** n, 0),
            pilot=chaser,
            max_warp=warps[0],
            warp=warps[0],
        )
        for n in range(pack)
    ]
    hare = ship("Hare", at=(0, -gap), pilot=target, target="Hound 0", max_warp=warps[1], warp=warps[1])
    catch = des.Catch(chaser=[hound.name for hound in hounds], target="Hare")
    return des.Flight(turns=turns, ships=[*hounds, hare], catch=catch)


def catches(chaser, target, pack=1):
    """Of the same random chases: a target of warp 5 to 8, a chaser 1 or 2 faster, and a gap of 50 to 600."""
    random, chases = Random(1), []
    for _ in range(CHASES):
        warp = random.randint(5, 8)
        chases.append(((warp + random.randint(1, 2), warp), random.randint(50, 600)))
    # Sorted, games of the same ships come together and share the solver's work.
    flights = (stern_chase(chaser, target, *each, pack) for each in sorted(chases))
    return sum(des.run(flight, seed=1, record=False).outcome == "caught" for flight in flights)


def played(flight, *, is_first=False):
    """A job that plays the whole game. For a first game, it forgets what the solver has worked out."""
    assert des.run(flight, record=False).turn == flight.turns, "the game must last all its turns"

    def job():
        if is_first:
            forcing._solver.cache_clear()
            forcing._digits.cache_clear()
        des.run(flight, record=False)

    return job


def peak_memory(work, *args, **keys):
    """Of a process that plays one stern chase."""
    code = (
        "import resource, des; from tests.benchmarks.duels import stern_chase; "
        f"des.run(stern_chase(*{args}, **{keys})); print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    megabytes = int(subprocess.check_output([sys.executable, "-c", code])) * 1024 / 1e6
    return Row(f"Peak memory of {work}", "under 300 MB", f"{megabytes:.0f} MB", megabytes < 300)


def rows():
    game = des.Game(stern_chase(None, None, (8, 6), 100))
    begun = game.copy()
    begun.step()
    work = "`advise` for the rest of a turn of warp 8 on warp 6, against bare SimPy"
    yield at_most(20, work, partial(des.advise, begun), bare_simpy, rounds=5)
    work = "The same at a turn's start, with each speed tried"
    yield at_most(20, work, partial(des.advise, game), bare_simpy, rounds=5)
    duel, work = ("hunt", "dodge", (8, 6), 300), "30 turns of `hunt` on `dodge`, warp 8 on 6"
    first = played(stern_chase(*duel), is_first=True)
    yield at_most(700, f"{work}: the first game, against bare SimPy", first, bare_simpy, rounds=5)
    again = played(stern_chase("hunt", "dodge", (8, 6), 450))
    yield at_most(100, "The next game with the same ships, against bare SimPy", again, bare_simpy, rounds=5)
    yield peak_memory("the first game", *duel)
    from_rest = with_dodging(des.chase(chaser_warp=8, target_warp=6, gap=60, turns=30).scenario)
    for work, is_first in (
        ("A first game of both working up from speed 31", True),
        ("The same game again", False),
    ):
        mine, bare = best_times(played(from_rest, is_first=is_first), bare_simpy, rounds=3)
        yield Row(work, "", f"{mine / bare:,.0f} × ({mine:.1f} s against {bare * 1000:.1f} ms)", True)
    pack = "hunt", "dodge", (7, 6), 900
    many, few = (played(stern_chase(*pack, size, turns=6)) for size in (30, 3))
    yield at_most(12, "6 turns of 30 hunters, warp 7 on 6, against 3", many, few, rounds=3)
    yield peak_memory("the 30 hunters", *pack, 30, turns=6)
    counts = {(a, b): catches(a, b) for a in ("pursue", "hunt") for b in ("evade", "dodge")}
    goals = {
        ("pursue", "dodge"): ("at most 1 in 10", counts["pursue", "dodge"] <= CHASES // 10),
        ("hunt", "evade"): ("more than `pursue`", counts["hunt", "evade"] > counts["pursue", "evade"]),
    }
    for (chaser, target), count in counts.items():
        goal, met = goals.get((chaser, target), ("", True))
        yield Row(f"`{chaser}` catches `{target}`", goal, f"{count} of {CHASES}", met)
    yield Row("Three `hunt` catch `dodge`", "", f"{catches('hunt', 'dodge', 3)} of {CHASES}", True)
