"""Two games that differ only in what a side may not know give that side the same bytes."""

import json
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.core.play import Play
from des.table.replies import Question
from des.table.seats import NotAllowed
from des.table.table import Table
from des.table.wording import words
from tests.flight.builders import flight, order, ship
from tests.flight.strategies import orders
from tests.hypothesis_sizes import examples
from tests.raid.table import ASK, SHIPS, at, demolish, federation, klingon
from tests.raid.test_secrets import HIDDEN_FROM_THE_KLINGONS

CHASE = evolve(
    flight(
        ship("Hound", speed=343, allocated_speed=31),
        ship("Hare", speed=216, allocated_speed=31, at=(0, -55)),
        turns=3,
    ),
    catch=des.Catch(chaser="Hound", target="Hare", by="tractor"),
)
FLIGHT_LINES = ["status", "orders", "advise", "odds", "Hound steer left", "Hound tractor Hare within 3"]
FLIGHT_LINES += ["cancel Hound", "cancel Hare", "orders Hare", "Hare stop", "step", "Hound warp 6"]
RAID_LINES = ["go", "step", "turn", "undo", "redo", "status", "help", "orders", "odds", "auto", "go 13"]
RAID_LINES += [
    "Fang chase Hood",
    "orders Hood",
    "cancel Fang",
    "Klingon ask x",
    "Hod damage 1",
    "Fang damage 1",
]


def told(table, seat, line):
    try:
        reply = table.do(seat, line)
        return list(words(reply.answer() if isinstance(reply, Question) else reply, table.part))
    except des.InputError as error:
        return [type(error).__name__, str(error)]


@examples(30)
@given(st.data(), st.lists(st.sampled_from(FLIGHT_LINES), min_size=3, max_size=6))
def test_a_side_learns_nothing_of_another_sides_orders_or_of_the_dice_to_come(data, lines):
    def seen(seed):
        drawn = data.draw(st.lists(orders(CHASE.ships, data.draw(st.integers(2, 3)), 8), max_size=4))
        sealed = [each for each in drawn if each.ship == "Hare"] + [order("Hare", 1, 8, steer="left")] * seed
        table = Table(des.Game(evolve(CHASE, orders=sealed), seed=seed), Play())
        table.do(None, "go 1.2")
        return [told(table, "Hound", line) for line in lines], table.revision

    assert seen(0) == seen(1)


def test_advice_does_not_answer_another_sides_order_to_come(play):
    for name, sealed in (("plain", []), ("plotted", [order("Hare", 1, 8, steer="left")])):
        des.save(evolve(CHASE, orders=sealed, catch=des.Catch(chaser="Hound", target="Hare")), f"{name}.toml")
    plain, plotted = (
        play(f"{name}.toml", "go 1.2|advise Hound", "--save", "a.toml") for name in ("plain", "plotted")
    )
    assert "Forced" in plain.stdout
    assert plain.stdout == plotted.stdout


@examples(40)
@given(
    st.tuples(*[HIDDEN_FROM_THE_KLINGONS] * 2), st.lists(st.sampled_from(RAID_LINES), min_size=5, max_size=12)
)
def test_the_prompt_tells_the_klingons_nothing_that_they_have_not_learnt(worlds, lines):
    def seen(world):
        own = [klingon("Fang"), klingon("Claw"), klingon("Hulk", operational=False)]
        game = des.Game(
            des.Raid(ships=[*world["extras"], *own, *world["ships"]], orders=world["orders"], **world["keys"])
        )
        table = Table(game, Play(), shown_to="Klingon")
        return [told(table, None, line) for line in lines]

    assert seen(worlds[0]) == seen(worlds[1])


@pytest.mark.parametrize("seat", [None, "Klingon"])
@pytest.mark.parametrize(
    "line", ["Fang chase {}", "{} warp_out at 9", "orders {}", "cancel {}", "Fang board {}"]
)
def test_a_ship_that_has_not_been_seen_gets_the_reply_of_one_that_does_not_exist(seat, line):
    def seen(name):
        game = des.Game(des.Raid(ships=[klingon("Fang"), federation(name)]))
        table = Table(game, Play(), shown_to="Klingon")
        return told(table, seat, line.format("Nightjar")), told(table, seat, "status")

    assert seen("Nightjar") == seen("Hood")


@pytest.fixture
def raid():
    keys = {"kind": "raid", "ship": SHIPS, "order": [ASK, demolish(), at(3, beam_off="Hulk")]}
    Path("raid.json").write_text(json.dumps(keys, indent=1), encoding="utf-8")
    return Path("raid.json")


def test_a_raid_resumes_for_its_side_whoever_has_looked_at_it(raid, play, cli):
    play(raid, "go 2.3", "--side", "Klingon", "--save", "a.toml")
    assert "Hood" in play("a.toml", "status|Fang damage 1", "--side", "all").stdout
    shown = play("a.toml", "status", "--html", "a.html").stdout + cli("run", "a.toml").stdout
    assert "Hood" not in shown + Path("a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["run", "play"])
def test_a_side_is_told_only_the_line_of_a_fault(command, raid, cli):
    raid.write_text(
        text := raid.read_text(encoding="utf-8").replace('"demolish"', '"demolsh"'), encoding="utf-8"
    )
    line, done = text[: text.index("demolsh")].count("\n") + 1, cli(command, raid, "--side", "Klingon")
    assert (done.exit_code, f"raid.json:{line}:" in done.stderr, "demol" in done.output) == (2, True, False)


def test_whoever_undoes_is_told_of_a_side_that_has_seen_it(raid, play):
    assert "Klingon side has already seen" not in play(raid, "go 3|undo").stdout
    assert "Klingon side has already seen" in play(raid, "go 5|undo").stdout


@pytest.mark.parametrize(
    "line", ["Hare stop", "Hound roll", "Hound set facing B", "Hound damage 1", "undo", "auto"]
)
def test_a_side_gives_only_its_own_orders(line):
    with pytest.raises(NotAllowed):
        Table(des.Game(CHASE), Play()).do("Hound", line)


def test_a_side_gets_no_answer_that_overlooks_the_roll_on_the_table():
    table = Table(des.Game(CHASE, dice="ask"), Play())
    for seat, line in (("Hound", "Hound tractor Hare within 3"), (None, "turn")):
        table.do(seat, line)
    for line in ("odds", "advise"):
        assert told(table, "Hare", line) == ["IllegalMove", "A die is awaited. Type a number from 1 to 6."]


def test_an_undone_order_is_named_to_the_game_master_unless_the_screen_is_a_sides():
    for shown_to, named in ((None, ["Taken back for 1.8: Hare steer left."]), ("Hound", [])):
        table = Table(des.Game(CHASE), Play(), shown_to=shown_to)
        table.do("Hare", "Hare steer left at 1.8")
        assert told(table, None, "undo") == ["The last command is taken back.", *named]
