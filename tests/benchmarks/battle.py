"""Battles with captains and craft: against bare SimPy, and at ten times the ships."""

import des
from des.battle.tactics import best_plan
from des.files.document import Document
from des.files.load import build
from tests.benchmarks.harness import Row, bare_simpy, best_times

SIX = {
    "Entomalian": {"Mantis": 1, "Hive": 1, "Scarab": 2, "Wasp": 2},
    "Terran": {"Battlecruiser": 1, "Carrier": 1, "Cruiser": 2, "GB": 2},
}
BATTLES = 20


def battle(times):
    ships = [
        {"name": f"{design} {n}", "side": side, "design": design}
        for side, fleet in SIX.items()
        for design, number in fleet.items()
        for n in range(number * times)
    ]
    return build(Document({"kind": "battle", "ship": ships}))


def fight(scenario, seeds, record=True):
    """Play it with each seed, and count the turns. No battle may lean on the plans of an earlier one."""
    turns = 0
    for seed in seeds:
        best_plan.cache_clear()
        turns += des.run(scenario, seed=seed, record=record).turn
    return turns


def rows():
    six, sixty = battle(1), battle(10)
    seeds = range(BATTLES)
    for record, work in ((True, "with its events"), (False, "with no events kept")):
        # The baseline runs as often as there are battles, so that a busy spell falls on both alike.
        battles, baselines = best_times(
            lambda record=record: fight(six, seeds, record), lambda: [bare_simpy() for _ in seeds], rounds=7
        )
        each, baseline = 1000 * battles / BATTLES, 1000 * baselines / BATTLES
        measured = f"{each / baseline:.2f} × ({each:.1f} ms against {baseline:.1f} ms)"
        yield Row(
            f"A battle of six ships a side, {work}", "at most 5 × bare SimPy", measured, each <= 5 * baseline
        )

    few = range(BATTLES // 10)
    small, large = best_times(lambda: fight(six, seeds), lambda: fight(sixty, few), rounds=7)
    small, large = 1000 * small / fight(six, seeds), 1000 * large / fight(sixty, few)
    measured = f"{large / small:.2f} × ({large:.1f} ms against {small:.2f} ms)"
    yield Row("A turn of a battle with ten times the ships", "at most 15 ×", measured, large <= 15 * small)
