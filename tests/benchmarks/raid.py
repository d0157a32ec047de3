"""Scoring a roster takes time in step with its length."""

import random
import tempfile
from pathlib import Path

from des.files.roster import read_roster
from des.raid.victory import score
from des.reports.raid_score import score_report
from tests.benchmarks.harness import at_most

SIDES = ("Federation,", "Klingon,cruiser", "Klingon,defense", "Klingon,for repairs")


def invented_roster(folder, ships):
    pick = random.Random(ships)
    lines = ["name,side,group,value,superstructure,start,current,destroyed"]
    for n in range(ships):
        points, wrecked = pick.randint(5, 60), pick.choice(["yes", "no", "no"])
        lines.append(
            f"Ship {n},{pick.choice(SIDES)},{pick.randint(10, 200)},{points},,{pick.randint(-3, points)},{wrecked}"
        )
    path = Path(folder, f"{ships}.csv")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def scoring(path):
    return lambda: list(score_report(score(read_roster(path).ships), ()))


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for ships in (500, 5_000):
            small, large = invented_roster(folder, ships), invented_roster(folder, 10 * ships)
            work = f"Score a roster of {10 * ships:,} rows, against one of {ships:,}"
            yield at_most(12, work, scoring(large), scoring(small), rounds=5)
