"""Try to beat `hunt` and `dodge` from random starts: `python -m tests.hunts.duels GAMES WARP WARP [WINDOW]`.

The judge is the solver, with a wider window than the pilots have if one is given. A chaser flies at random
until the judge finds a forced catch. `dodge` has walked into it if a turn before there was none within one
more turn. Then `hunt` takes over, and must make the catch in time.
"""

import sys
from functools import lru_cache, partial
from random import Random
from unittest.mock import patch

import des
from des.flight.geometry import forcing
from des.flight.questions.outlook import outlook_of
from tests.benchmarks.flight import ship

TURNS = 8


def fault_in(number, warps, judge):
    random, top = Random(number), warps[0] ** 3
    hound = ship("Hound", max_warp=warps[0], speed=random.randint(warps[1] ** 3, top))
    at, facing = (random.randint(-60, 60), -random.randint(10, 250)), random.choice("AAAABFCD")
    hare = ship("Hare", max_warp=warps[1], warp=warps[1], at=at, facing=facing, pilot="dodge")
    catch = des.Catch(chaser="Hound", target="Hare")
    game = des.Game(des.Flight(turns=TURNS + 3, ships=[hound, hare], catch=catch), record=False)
    for turn in range(1, TURNS + 1):
        with judge():
            forced = outlook_of(game.engine, with_remedies=False).forcing
        if forced:
            if turn > 1 and forced.turn < turn + 2:
                return f"dodge walked into a catch by turn {forced.turn}"
            game.give(des.Order(ship="Hound", turn=turn, pilot="hunt"))
            return "caught" if game.run(forced.turn).outcome == "caught" else "hunt let a forced catch go"
        # Half of its turns are flown by a pilot, which keeps it near.
        game.give(des.Order(ship="Hound", turn=turn, pilot=random.choice(["pursue", "hunt", "none", "none"])))
        if random.random() < 0.5:
            game.give(des.Order(ship="Hound", turn=turn, speed=random.randint(warps[1] ** 3, top)))
        if random.random() < 0.3:
            when, side = random.choice([1, 32, random.randint(1, 32)]), random.choice(["left", "right"])
            game.give(des.Order(ship="Hound", turn=turn, impulse=when, steer=side))
        if game.run(turn).outcome == "caught":
            return f"dodge was caught in turn {turn}, where it was not forced"
    return "escaped"


if __name__ == "__main__":
    games, chaser, target, window = (*map(int, sys.argv[1:]), forcing._WINDOW)[:4]
    # The judge keeps its own sets, which are of another size.
    caches = {name: lru_cache(400)(getattr(forcing, name).__wrapped__) for name in ("_solver", "_digits")}
    judge = partial(patch.multiple, forcing, _WINDOW=window, **caches)
    found = [fault_in(number, (chaser, target), judge) for number in range(games)]
    print(*(f"game {n}: {each}" for n, each in enumerate(found) if " " in each), sep="\n")
    print(f"{found.count('caught')} forced catches were made, and {found.count('escaped')} targets got away")
