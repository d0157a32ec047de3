"""The flight engine against bare SimPy, and against itself at other sizes."""

import compileall
import subprocess
import sys
from functools import partial
from pathlib import Path

import des
from tests.benchmarks.harness import at_most, bare_simpy


def ship(name, **keys):
    return des.Ship(name=name, **{"allocated_speed": 31, **keys})


def chase(turns=100, pairs=1, warps=(8, 6), at_speed=False):
    """Each chaser works up from speed 31, gains for the whole game, and is still short at its end."""
    ships = []
    for n in range(pairs):
        chaser, target = (
            {"max_warp": warp} | ({"warp": warp} if at_speed else {"speed": 31}) for warp in warps
        )
        gap = (warps[0] ** 3 - warps[1] ** 3) * (turns + 1) + 100
        ships += [
            ship(f"Hound {n}", at=(10 * n, 0), pilot="pursue", target=f"Hare {n}", **chaser),
            ship(f"Hare {n}", at=(10 * n, -gap), pilot="flee", **target),
        ]
    return des.Flight(turns=turns, ships=ships, catch=des.Catch(chaser="Hound 0", target="Hare 0"))


def tow():
    """The tow pilot closes, links, works up to warp 6 and hauls, and is still short at the end."""
    ships = [
        ship("Tug", max_warp=6, pilot="tow"),
        ship("Hulk", allocated_speed=0, willing=True, at=(0, -100)),
    ]
    return des.Flight(turns=100, ships=ships, arrive=des.Arrive(ship="Hulk", at=(400, -12_000), stopped=True))


def past_a_disc(warp, radius):
    disc = des.Terrain(at=(radius + 1, -2 * radius - 20), radius=radius)
    return des.Flight(turns=10, ships=[ship("Hare", max_warp=warp, warp=warp)], terrain=[disc])


def job(flight, record=False):
    result = des.run(flight, seed=1, record=record)
    assert result.turn == flight.turns, "the game must last as long as its baseline"
    return partial(des.run, flight, seed=1, record=record)


def command(*args):
    return partial(subprocess.run, args, check=True, stdout=subprocess.DEVNULL)


def rows():
    # As pip does on installing.
    compileall.compile_dir(Path(des.__file__).parent, quiet=1)
    for goal, record, note in ((1, False, ""), (2, True, ", recorded")):
        yield at_most(
            goal, f"`pursue` on `flee`, 100 turns{note}, against bare SimPy", job(chase(), record), bare_simpy
        )
        yield at_most(
            goal, f"A two-ship tow, 100 turns{note}, against bare SimPy", job(tow(), record), bare_simpy
        )
    never_steady = job(chase(warps=(16, 15)))
    yield at_most(
        1, "A chase that accelerates in all 100 turns, against bare SimPy", never_steady, bare_simpy
    )
    yield at_most(12, "Ten times the turns", job(chase(turns=1000)), job(chase()))
    yield at_most(12, "Ten times the ships", job(chase(pairs=10)), job(chase()))
    fast, slow = (job(chase(warps=(warp, warp - 1), at_speed=True)) for warp in (100, 5))
    yield at_most(2, "A chase at warp 100 and 99, against one at 5 and 4", fast, slow)
    long, short = job(past_a_disc(100, 1000)), job(past_a_disc(4, 1))
    yield at_most(
        1.1, "Warp 100 past a disc of radius 1,000, against warp 4 past radius 1", long, short, rounds=200
    )
    des_chase = command(
        Path(sys.executable).with_name("des"), "chase", "--chaser-warp=8", "--target-warp=6", "--gap=60"
    )
    imports = command(sys.executable, "-c", "import simpy, attrs, click")
    yield at_most(2, "`des chase`, against importing simpy, attrs and click", des_chase, imports)
