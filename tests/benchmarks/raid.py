"""Scoring a roster takes time in step with its length."""

import random
import tempfile
from pathlib import Path

from des.files.roster import read_roster
from des.raid.victory import score
from des.reports.raid_score import score_report
from tests.benchmarks.harness import Row, best_times

SIDES = ("Federation,", "Klingon,cruiser", "Klingon,defense", "Klingon,for repairs")


def invented_roster(folder, ships):
    pick = random.Random(ships)
    lines = ["name,side,group,value,superstructure,start,current,destroyed"]
    for n in range(ships):
        points, wrecked = pick.randint(5, 60), pick.choice(["yes", "no", "no"])
        side, value, current = pick.choice(SIDES), pick.randint(10, 200), pick.randint(-3, points)
        lines.append(f"Ship {n},{side},{value},{points},,{current},{wrecked}")
    path = Path(folder, f"{ships}.csv")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def scoring(path, times=1):
    def job():
        for _ in range(times):
            list(score_report(score(read_roster(path).ships), ()))

    return job


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for ships in (500, 5_000):
            small, large = invented_roster(folder, ships), invented_roster(folder, 10 * ships)
            # Both jobs are equally long, or only the short one could slip between busy spells.
            long, ten_short = best_times(scoring(large), scoring(small, times=10), rounds=5)
            short = ten_short / 10
            work = f"Score a roster of {10 * ships:,} rows, against one of {ships:,}"
            measured = f"{long / short:.2f} × ({long * 1000:,.1f} ms against {short * 1000:,.1f} ms)"
            yield Row(work, "at most 12 ×", measured, long <= 12 * short)
