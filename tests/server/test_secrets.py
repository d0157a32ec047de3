"""Two games that differ only in what a side may not know send its seat the same bytes."""

import json
import tempfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.server.work import Work
from des.table.referee import referee_of
from tests import random_scenarios
from tests.hypothesis_sizes import examples
from tests.random_scenarios import Chooser
from tests.server.served import in_process, write

NUMBERS = st.integers(0, 10**6)
QUESTIONS = ("status", "orders", "help", "odds", "advise", "Nobody steer left", "cancel Nobody")


@pytest.fixture(autouse=True, scope="module")
def _less_work_and_in_this_process():
    async def run(self, job, asker=None):
        return job()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Work, "run", run)
        patch.setattr(des, "odds", partial(des.odds, trials=5))
        yield


def all_that_is_sent(keys, side, play, ships):
    """`play` is given the seats. The links are left out, since each game has its own."""
    with tempfile.TemporaryDirectory() as folder, in_process(write(Path(folder), keys)) as seats:
        seat, master = seats[side], seats[None]
        with seat.feed() as feed:
            pushed = [feed.recv(30)]

            def move(line):
                """A message that a secret set off would be among those up to this move."""
                master.send(line)
                while json.loads(pushed[-1]).get("view", {}).get("revision") != master.view["revision"]:
                    pushed.append(feed.recv(30))

            play(seats, move)
            replies = [seat.get(route) for route in ("", "view", "replay")]
            replies += (seat.get(route, ship=ship) for route in ("menu", "advice") for ship in ships)
            replies += map(seat.send, (*QUESTIONS, *(f"orders {ship}" for ship in ships)))
            assert "path" in seat.get("seats").json()["seats"].pop()
        return [text for text in pushed if text != "{}"], [
            (r.status_code, r.headers, r.text) for r in replies
        ]


def lines_of(game, orders, *, but):
    """Those of some orders that another side, or the game master, could type."""
    referee = referee_of(game, None)
    theirs = [order for order in game.checked_orders(orders) if game.engine.giver(order) != but]
    return [
        (game.engine.giver(o), typed.line)
        for o, typed in zip(theirs, referee.typed_orders(theirs), strict=True)
    ]


@pytest.mark.parametrize("kind", ["flight", "battle"])
@examples(25)
@given(NUMBERS)
def test_other_sides_orders_the_seed_and_the_dice_to_come_are_not_sent(kind, number):
    r = Chooser(number)
    keys = getattr(random_scenarios, kind)(r) | {"turns": 3, "order": [], "seed": 1}
    game = des.Game(des.load(keys))
    side, ships = r.choice(game.engine.sides), list(game.result().ships)
    if kind == "flight":
        orders = [each for _ in range(6) for each in random_scenarios.flight_orders(r, keys["ship"], 1)]
    else:
        orders = [random_scenarios.battle_order(r, ships, 1) for _ in range(6)]
    secrets = lines_of(game, [order | {"turn": 2} for order in orders], but=side)
    # A pilot may fly by its own side's orders to come, and what it does is there to be seen.
    has_pilots = any("pilot" in ship for ship in keys.get("ship", ()))
    past = list(game.run("1.4").rolls)

    def sent(seed, secrets):
        def play(seats, move):
            move("go 1.4" if has_pilots else "go 1.3")
            for giver, line in secrets:
                seats[giver].send(line)
            for giver, line in secrets[:1]:
                seats[giver].send(f"cancel {line.split()[0]}")
            if not has_pilots:
                move("go 1.4")

        return all_that_is_sent(keys | {"seed": seed, "dice": past}, side, play, ships[:2])

    assert sent(11, []) == sent(12, secrets)


@examples(25)
@given(NUMBERS)
def test_a_raids_side_is_sent_nothing_that_is_not_in_its_books(number):
    """What only the enemy could know is changed: its ships' values, a ship unseen, and what it does alone."""
    r = Chooser(number)
    keys = random_scenarios.raid(r) | {"seed": 1}
    side, enemy = r.sample(["Federation", "Klingon"], 2)
    lurker = {"name": "Lurker", "side": enemy, "value": 90, "superstructure": 9}
    lurker |= {"group": "cruiser"} if enemy == "Klingon" else {}
    ships = [ship | {"value": 7} if ship["side"] == enemy else ship for ship in keys["ship"]]
    unseen = [{"turn": 1, "phase": 2, "ship": "Lurker", "damage": 1}]
    unseen += [{"turn": 2, "lock_on": "Dock", "cue": "crew"}] * (side == "Klingon")
    other = keys | {"ship": [*ships, lurker], "order": [*keys["order"], *unseen]}
    until = f"go {r.randint(2, 5)}.{r.randint(1, 3)}"

    def sent(keys):
        def play(seats, move):
            move("step")
            seats[enemy].send("Lurker warp_out at 6.1")
            move(until)

        return all_that_is_sent(keys, side, play, ["Hood", "Fang", "Lurker"])

    assert sent(keys) == sent(other)
