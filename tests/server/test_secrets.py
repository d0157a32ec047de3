"""Two games that differ only in what a side may not know send its seat the same bytes."""

import json
import socket
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
import segno
from hypothesis import given
from hypothesis import strategies as st

import des
from des.server.app import server_of
from des.server.hall import Hall
from des.server.network import Listener
from des.server.work import Work
from des.table.opening import TableDice
from des.table.referee import referee_of
from tests import random_scenarios
from tests.hypothesis_sizes import examples
from tests.random_scenarios import Chooser
from tests.server.served import in_process, write

NUMBERS = st.integers(0, 10**6)
QUESTIONS = ("status", "orders", "help", "odds", "advise", "Nobody steer left", "cancel Nobody")
OWN_ORDERS = ("steer left at 2.1", "speed 9", "hold", "warp_out")
WHOLE, OF_A_SHIP, POSTED = ("", "view", "replay", "games"), ("menu", "advice"), ("command", "answer", "open")
HEARTBEAT = "{}"


@pytest.fixture(autouse=True, scope="module")
def _less_work_and_in_this_process():
    async def run(self, job, asker=None):
        return job()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Work, "run", run)
        patch.setattr(des, "odds", partial(des.odds, trials=5))
        yield


def all_that_is_sent(keys, side, play, ships):
    """`play` is given the seats. Each game has its own links, so the seat's is checked apart."""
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
            replies = [seat.get(route) for route in WHOLE]
            replies += (seat.get(route, ship=ship, at="1.20") for route in OF_A_SHIP for ship in ships)
            replies += (seat.post(route, kind="saved") for route in POSTED)
            orders = [f"{ship} {action}" for ship in ships for action in OWN_ORDERS]
            lines = [
                *QUESTIONS,
                *(f"orders {ship}" for ship in ships),
                *orders,
                "status",
                f"cancel {ships[0]}",
            ]
            replies += (seat.send(line, id=line) for line in lines)
            origin, _, secret = seat.link.rpartition("/")
            code = segno.make(seat.link).png_data_uri(scale=1)
            assert seat.get("seats").json() == {
                "is_on_lan": False,
                "networks": [{"origin": origin, "name": "this computer"}],
                "seats": [{"name": side, "path": f"/{secret}", "codes": [code]}],
            }
        heard = [text for text in pushed if text != HEARTBEAT]
        return heard, [(reply.status_code, reply.headers.raw, reply.content) for reply in replies]


def test_every_route_is_among_those_that_are_compared(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        server = server_of(Hall(tmp_path, ExitStack()), Listener(listening, False), TableDice())
    routes = {route.path.removeprefix("/{secret}").lstrip("/") for route in server.config.app.routes}
    assert routes == {*WHOLE, *OF_A_SHIP, *POSTED, "seats", "feed"}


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
        # These would be in the tracks that a seat is shown, and in its advice.
        soon = [{"ship": ship, "turn": 1, "impulse": 6, "steer": "left"} for ship in ships]
    else:
        orders, soon = [random_scenarios.battle_order(r, ships, 1) for _ in range(6)], []
    secrets = lines_of(game, [*(order | {"turn": 2} for order in orders), *soon], but=side)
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
