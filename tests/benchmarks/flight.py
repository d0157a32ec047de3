"""The flight engine against bare SimPy, and against itself at other sizes."""

import compileall
import subprocess
import sys
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve

import des
from tests.benchmarks.harness import Row, at_most, bare_simpy
from tests.hunts import pilots

DES = Path(sys.executable).with_name("des")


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


def fleet(ships=200, steers=2000, turns=40):
    """Ships in warp, with orders to steer spread evenly over the game, and at most one a turn for each."""
    slots = Random(1).sample(list(product(range(ships), range(1, turns + 1))), steers)
    orders = [
        des.Order(ship=f"Ship {n}", turn=turn, impulse=1 + k % 32, steer=("left", "right")[k % 3 > 0])
        for k, (n, turn) in enumerate(slots)
    ]
    entries = [ship(f"Ship {n}", at=(3 * n, 0), max_warp=8, speed=64 + n) for n in range(ships)]
    return des.Flight(turns=turns, ships=entries, orders=orders)


def with_a_waiting_order(flight):
    return evolve(flight, orders=[des.Order(ship="Hound 0", turn=1, tractor="Hare 0", within=3)])


def played_for(turns):
    game = des.Game(chase(turns=turns + 1, warps=(40, 39)), seed=1)
    game.run(until=turns)
    return game


def peak_memory_of_log(turns):
    """In bytes, for a whole `des run --every-impulse --log`."""
    with TemporaryDirectory() as folder:
        des.save(chase(turns=turns), file := Path(folder, "chase.toml"))
        args = [DES, "run", file, "--every-impulse", "--log", Path(folder, "chase.jsonl")]
        # A child's peak counts the process that started it, so a small one does that.
        code = (
            "import os, subprocess, sys;"
            "print(os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)[2].ru_maxrss)"
        )
        return int(subprocess.check_output([sys.executable, "-c", code, *args])) * 1024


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
    for work, flight, goal in (
        ("`pursue` on `flee`", chase(), 0.25),
        ("A two-ship tow", tow(), 0.4),
        ("A chase that accelerates in every turn", chase(warps=(16, 15)), 0.6),
    ):
        yield at_most(goal, f"{work}, 100 turns, against bare SimPy", job(flight), bare_simpy, rounds=50)
        yield at_most(2, "The same, recorded", job(flight, record=True), bare_simpy, rounds=50)
    for work, flight in (("the first chase", chase()), ("the one that accelerates", chase(warps=(16, 15)))):
        work = f"An order that waits 100 turns in {work}, against the game without it"
        yield at_most(1.5, work, job(with_a_waiting_order(flight)), job(flight), rounds=200)
    crowd = partial(bare_simpy, ships=200, turns=40)
    yield at_most(1, "200 ships, 2,000 steers, 40 turns, against bare SimPy", job(fleet()), crowd, rounds=5)
    yield at_most(1, "The same, recorded", job(fleet(), record=True), crowd, rounds=5)
    for turns in (1, 1000):
        work = f"`copy` of a recorded two-ship game after turn {turns:,}, against bare SimPy"
        yield at_most(0.05, work, played_for(turns).copy, bare_simpy)
    long, short = peak_memory_of_log(10_000), peak_memory_of_log(1_000)
    measured = f"{long / short:.2f} × ({long / 1e6:.1f} MB against {short / 1e6:.1f} MB)"
    work = "Peak memory of `--every-impulse --log` for 10,000 turns, against 1,000"
    yield Row(work, "within 10%", measured, long <= 1.1 * short)
    games = list(pilots.survey(range(5000)))
    assert not [fault for _, _, fault in games if fault]
    _, slowest, _ = max(games)
    work = "The slowest of 5,000 random games of pilots among terrain, against bare SimPy"
    yield at_most(200, work, partial(des.run, pilots.game(slowest), record=False), bare_simpy, rounds=5)
    yield at_most(12, "Ten times the turns", job(chase(turns=1000)), job(chase()))
    yield at_most(12, "Ten times the ships", job(chase(pairs=10)), job(chase()))
    fast, slow = (job(chase(warps=(warp, warp - 1), at_speed=True)) for warp in (100, 5))
    yield at_most(2, "A chase at warp 100 and 99, against one at 5 and 4", fast, slow)
    long, short = job(past_a_disc(100, 1000)), job(past_a_disc(4, 1))
    yield at_most(
        1.1, "Warp 100 past a disc of radius 1,000, against warp 4 past radius 1", long, short, rounds=200
    )
    des_chase = command(DES, "chase", "--chaser-warp=8", "--target-warp=6", "--gap=60")
    imports = command(sys.executable, "-c", "import simpy, attrs, click")
    yield at_most(2, "`des chase`, against importing simpy, attrs and click", des_chase, imports)
