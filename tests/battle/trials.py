"""The measurements of docs/battle.md: `python -m tests.battle.trials` prints them."""

from collections import Counter
from itertools import cycle, islice

import des
from des.files.fleets import bundled
from tests.battle.helpers import battle


def outcomes(scenarios, battles):
    """Battle n is the next scenario in the round, played with seed n."""
    games = enumerate(islice(cycle(scenarios), battles))
    results = (des.run(scenario, seed=seed, record=False) for seed, scenario in games)
    return Counter(result.winner or result.outcome for result in results)


def mirrored(battles):
    """Each bundled fleet against itself, under the two captains, with each captain first by turns."""
    scenarios = [
        battle(side=[{"name": c, "captain": c, "craft": navy.name, "fleets": [fleet] * 6} for c in captains])
        for navy in bundled().navies
        for fleet in navy.fleets
        for captains in (("auto", "even"), ("even", "auto"))
    ]
    return outcomes(scenarios, battles)


def standard(battles):
    return outcomes([battle()], battles)


if __name__ == "__main__":
    print("Mirrored:", dict(mirrored(1000).most_common()))
    print("Standard:", dict(standard(1000).most_common()))
