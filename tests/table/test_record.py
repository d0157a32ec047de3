"""A saved game is a record of what happened."""

import json
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.core import limits
from des.table.opening import read_game, seated
from tests.flight.strategies import flights
from tests.hypothesis_sizes import examples
from tests.platforms import posix

RELEASE = Path(__file__).parents[1] / "stored" / "f0c23f1"
STOPPED = json.loads((RELEASE / "where_they_stopped.json").read_text(encoding="utf-8"))
BOT = """import des
def fidget(view):
    if view.step == "act":
        yield des.Order(ship=view.ship.name, turn=view.now.turn, impulse=view.now.impulse, resist=0)
"""


def past(game):
    return game.now, game.result().events, game.result().rolls


@examples(60)
@given(flights(pilots=True), st.integers(1, 100), st.data())
def test_the_past_stands_when_the_pilots_are_swapped(flight, impulses, data):
    game = des.Game(flight)
    while impulses and not game.over:
        game.step()
        impulses -= 1
    des.save(game.scenario, "game.toml")
    saved = des.load("game.toml")
    others = st.sampled_from([None, "flee", "evade", "pursue"] if saved.ships[1:] else [None, "flee"])
    ships = [
        evolve(ship, pilot=pilot, target=saved.ships[n - 1].name if pilot in ("evade", "pursue") else None)
        for n, ship in enumerate(saved.ships)
        for pilot in [data.draw(others)]
    ]
    assert past(des.Game(evolve(saved, ships=ships))) == past(game)
    assert des.run(saved).events == game.run().events


def test_a_new_pilot_flies_from_the_next_impulse(play):
    play("dodging_run.toml", "go 4.9", "--save", path := Path("a.toml"))
    before = des.Game(des.load(path))
    path.write_text(path.read_text(encoding="utf-8").replace('"dodge"', '"flee"'), encoding="utf-8")
    after = des.Game(des.load(path))
    assert past(after) == past(before)
    assert after.run().events != before.run().events


@pytest.mark.parametrize("name", STOPPED)
def test_a_game_of_format_1_stands_through_a_step_and_is_undone_to_its_start(name):
    shutil.copytree(RELEASE / "saved", "old")
    with seated(read_game(path := Path("old", name))) as table:
        game, was = table.game, past(table.game)
        assert str(game.now) == STOPPED[name]["now"]
        table.do(None, "1" if game.awaited else "step")
    with seated(read_game(path)) as table:
        table.do(None, "undo die" if table.game.typed_dice else "undo")
        assert past(table.game) == was
        if name != "by_run.toml":
            while table.game.now.impulse:
                table.do(None, "undo")


@pytest.mark.parametrize("name", ["a.toml", "a.json"])
def test_a_game_that_a_run_saved_goes_on_asking_for_dice(name, play, cli):
    Path("grab.toml").write_text(
        Path("hostile_grab.toml").read_text(encoding="utf-8").replace("seed = 7", ""), encoding="utf-8"
    )
    seeds = set()
    for _ in range(2):
        assert cli("run", "grab.toml", "--dice", "ask", "--until", "1.5", "--save", name).exit_code == 0
        assert "Roll a d6" in play(name, "go 4").stdout
        seeds.add(des.load(name).seed)
    assert len(seeds) == 2


def test_a_game_that_a_users_pilot_flew_asks_for_it_again(play, cli):
    Path("bots.py").write_text(BOT, encoding="utf-8")
    Path("a.toml").write_text('turns = 9\n[[ship]]\nname = "Kite"\nallocated_speed = 9\n', encoding="utf-8")
    pilot = "--pilot", "Kite=bots.py:fidget"
    play("a.toml", "go 3.32", *pilot)
    assert "bots" not in Path("a.saved.toml").read_text(encoding="utf-8")
    for command in ("play", "run", "odds"):
        refused = cli(command, "a.saved.toml")
        assert (refused.exit_code, '--pilot "Kite=FILE.py:NAME"' in refused.stderr) == (2, True)
    play("a.saved.toml", "Kite speed 3|step", *pilot)
    assert des.load("a.saved.toml").played == (4, 1)


@pytest.mark.parametrize("name", ["a.toml", "a.json"])
def test_a_saved_game_has_wider_limits_than_a_scenario(name, play, monkeypatch):
    play("dodging_run.toml", "go 4.9", "--save", name)
    Path(name).write_text(Path(name).read_text(encoding="utf-8") + " " * limits.FILE_BYTES, encoding="utf-8")
    monkeypatch.setattr(limits, "TOML_KEYS", 10)
    assert des.load(name).played == (4, 9)


def test_redo_outlasts_a_break_but_not_another_change(play):
    play("dodging_run.toml", "go 2|Hare resist 1|cancel Hare|go 4.9", "--save", "a.toml")
    whole = past(des.Game(des.load("a.toml")))
    play("a.toml", "undo|undo|undo")
    play("a.toml", "redo|redo|redo")
    assert past(des.Game(des.load("a.toml"))) == whole
    assert "nothing to redo" in play("a.toml", "undo|step|redo").stderr


@posix
@pytest.mark.slow
def test_a_hundred_kills_each_leave_a_game_that_resumes_as_it_stood():
    lines = ["go", "Tender resist 1", "step", "undo", "step", "step", "turn", "undo", "redo"] * 40
    flags, states = ("--seed", "1", "--set", "turns=200"), []
    start = read_game(Path("hub.toml"), save=Path("whole.toml"))
    with seated(start._replace(scenario=evolve(start.scenario, seed=1, turns=200))) as table:
        for line in ("", *lines):
            table.do(None, line)
            states.append(table.scenario.to_dict())
    chance, reached = random.Random(1), set()
    for n in range(100):
        path = Path(f"cut{n}.{('toml', 'json')[n % 2]}")
        command = [sys.executable, "-m", "des", "play", "hub.toml", *flags, "--save", path]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, encoding="utf-8"
        ) as game:
            game.stdin.write("\n".join(lines) + "\n")
            game.stdin.flush()
            while not path.exists():
                assert game.poll() is None
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.25))
            game.kill()
        with seated(read_game(path)) as table:
            reached.add(states.index(table.scenario.to_dict()))
    assert len(reached) > 1
