"""`python -m tests.released`: play random games with this tree and with a release, and show what differs."""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released.play import compared
from tests.released.scenarios import KINDS, case

ROOT = Path(__file__).parents[2]
RELEASE = "f9a259a"


def games(cases, tree):
    lines = "".join(json.dumps(each) + "\n" for each in cases)
    player = [sys.executable, Path(__file__).with_name("play.py")]
    env = os.environ | {"PYTHONPATH": str(tree)}
    done = subprocess.run(player, input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True, env=env)
    return [json.loads(line) for line in done.stdout.splitlines()]


def difference(released, ours):
    pairs = zip_longest(*map(compared, (released, ours)))
    return next((f"\n  released: {old}\n  now:      {new}" for old, new in pairs if old != new), None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS), metavar="KIND")
    parser.add_argument("--games", type=int, default=2000, help="of each kind")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.games)
    cases = [case(kind, number) for kind in options.kinds for number in numbers]
    with TemporaryDirectory() as release, ThreadPoolExecutor(2) as pool:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", release], input=archive.stdout, check=True)
        released, ours = pool.map(partial(games, cases), (release, ROOT))
    found = zip(cases, map(difference, released, ours), strict=True)
    differences = [f"{each['name']}: {text}" for each, text in found if text]
    events = sum(len(game["events"]) for game in released)
    print(*differences, f"{len(differences)} of {len(cases):,} games differ, in {events:,} events", sep="\n")
    return bool(differences)


sys.exit(main())
