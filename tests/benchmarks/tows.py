"""The slowest tows against bare SimPy, and how well the pilot flies."""

import resource
import subprocess
import sys
from functools import partial

import des
from tests.benchmarks.harness import Row, at_most, bare_simpy
from tests.flight.builders import flight, link, order, ship
from tests.flight.tow_scenarios import rescue
from tests.hunts import rescues, tows

GAMES, RESCUES = 1_000, 100


def tangle():
    """A tug that backs away in another ship's beam must come round three rocks to a hulk."""
    return flight(
        ship(
            "Tug", -26, allocated_speed=27, max_warp=8, move_cost="2/3", at=(130, 20), facing="C", pilot="tow"
        ),
        ship("Hulk", allocated_speed=0, move_cost=3, at=(130, -120)),
        ship(
            "Pest",
            -29,
            allocated_speed=64,
            drive="transwarp",
            move_cost="1/4",
            at=(-140, 200),
            facing="F",
            pilot="pursue",
            target="Hulk",
        ),
        link("Pest", "Tug"),
        order("Pest", 4, 23, steer="left"),
        order("Pest", 11, 19, release="Tug"),
        *(
            des.Terrain(at=at, radius=radius, effect="solid")
            for at, radius in (((-320, -190), 40), ((-200, 20), 20), ((115, -215), 30))
        ),
        des.Arrive(ship="Hulk", at=(-115, -280), within=3, stopped=True),
        turns=15,
        gradual_start=True,
    )


def peak_megabytes(number):
    """Of a process that plays a random tow and then takes the odds of a tow of a ship that evades."""
    code = (
        "import des; from tests.hunts import tows; from tests.benchmarks.odds import tow_of_an_evader;"
        f"des.run(tows.game({number})); des.odds(tow_of_an_evader())"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**10


def rows():
    def job(scenario):
        return partial(des.run, scenario, seed=1, record=False)

    yield at_most(20, "A rescue that must come about, against bare SimPy", job(rescue()), bare_simpy)
    yield at_most(200, "A tug in another ship's beam, among rocks", job(tangle()), bare_simpy, rounds=5)
    games = list(tows.survey(range(GAMES)))
    _, slowest, _ = max(games)
    work = f"The slowest of {GAMES:,} random tows"
    yield at_most(200, work, job(tows.game(slowest)), bare_simpy, rounds=5)
    clean = sum(not fault for _, _, fault in games)
    yield Row("Those that arrive with no roll and no refusal", "", f"{clean:,} of {GAMES:,}", True)
    peak = peak_megabytes(slowest)
    yield Row("Peak memory of that tow and of an evader's odds", "under 300 MB", f"{peak:.0f} MB", peak < 300)
    leads = [each for number in range(RESCUES) if (each := rescues.lead(number, tries=20)) is not None]
    work = f"Rescues in which a blind search beats `tow` by over {rescues.MARGIN} impulses"
    beaten = sum(each > rescues.MARGIN for each in leads)
    measured = f"{beaten} of {RESCUES}; it found a way in {len(leads)}, and its best lead was {max(leads)}"
    yield Row(work, "none", measured, not beaten)
