"""Pilots that are users' own functions, in Python and by --pilot."""

import json
import pickle
import sys

import pytest

import des
from des.files.examples import examples
from tests.flight.builders import flight, ship

CHASE = flight(
    ship(speed=64),
    ship("Wren", 32, at=(0, -200), max_warp=4, pilot="flee"),
    des.Catch(chaser="Kite", target="Wren"),
    turns=2,
)
BOTS = """\
import des

def zigzag(view):
    if view.step == "move" and view.now.impulse == 7:
        yield des.Order(ship=view.ship.name, turn=view.now.turn, impulse=7, steer="left")

def clumsy(view):
    return 1 / 0
"""


def zigzag(view):
    if view.step == "move" and view.now.impulse == 7:
        yield des.Order(ship=view.ship.name, turn=view.now.turn, impulse=7, steer="left")


def flown(pilot, scenario=CHASE, name="Kite"):
    return des.run(scenario, seed=1, pilots={name: pilot})


def views(name):
    seen = []
    flown(seen.append, name=name)
    return seen


def test_its_orders_are_played_and_kept():
    result = flown(zigzag)
    assert result.ships["Kite"].facing == "E"
    assert des.run(result.scenario, seed=1).ships == result.ships


def test_it_takes_the_place_of_the_ships_own_pilot():
    assert flown(lambda view: None, name="wren").ships["Wren"].speed == 32


def test_it_is_asked_for_its_speed_and_then_to_move_and_act_in_each_impulse():
    steps = [(view.step, *view.now) for view in views("Kite")]
    impulses = [(step, impulse) for impulse in range(1, 33) for step in ("move", "act")]
    assert steps == [(step, turn, impulse) for turn in (1, 2) for step, impulse in [("speed", 1), *impulses]]


def test_it_sees_the_moves_made_before_its_own_and_no_others():
    kite, wren = views("Kite")[1], views("Wren")[1]
    assert (kite.ships["Wren"].has_moved, kite.ship.range_to(kite.ships["Wren"])) == (False, 200)
    assert (wren.ships["Kite"].has_moved, wren.ship.range_to(wren.ships["Kite"])) == (True, 198)


def test_the_view_cannot_be_changed():
    view = views("Kite")[0]
    with pytest.raises(AttributeError):
        view.ship.speed = 500
    with pytest.raises(TypeError):
        view.ships["Wren"] = view.ship


def test_a_pace_is_given_in_the_impulse_before():
    def sprint(view):
        if (view.step, view.now) == ("act", (1, 16)):
            yield des.Order(ship="Kite", turn=1, impulse=17, pace=[16, 16])

    game = des.Game(flight(ship(speed=64, drive="transwarp")), pilots={"Kite": sprint})
    assert game.run((1, 18)).ships["Kite"].moved == 64


def test_an_illegal_order_is_refused_in_play():
    def greedy(view):
        if view.step == "move" and view.now in [(1, 1), (1, 2)]:
            yield des.Order(ship="Kite", turn=1, impulse=view.now.impulse, steer="left")

    assert flown(greedy).refused == 1


def test_copies_undos_and_saves_have_the_same_future(tmp_path):
    game = des.Game(CHASE, seed=1, pilots={"Kite": zigzag})
    game.run((1, 20))
    des.save(game.scenario, tmp_path / "saved.toml")
    resumed = des.Game(des.load(tmp_path / "saved.toml"), pilots={"Kite": zigzag})
    others = [game.copy(), pickle.loads(pickle.dumps(game)), resumed]
    game.run()
    game.undo()
    assert [each.run().to_dict() for each in (game, *others)] == [flown(zigzag).to_dict()] * 4


def test_the_bound_does_not_trust_it():
    slow, fast = ship(max_warp=3), ship("Wren", 64, max_warp=4, at=(0, -200), pilot="flee")
    scenario = flight(slow, fast, des.Catch(chaser="Kite", target="Wren"))
    assert des.run(scenario).chase.never
    assert not flown(lambda view: None, scenario, "Wren").chase.never


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("left", '"left" is not a des.Order'),
        ([3], "3 is not a des.Order"),
        ({"ship": "Kite", "turn": 1, "stop": True}, "a dict is not a des.Order"),
        (des.Order(ship="Wren", turn=1, stop=True), "it is for Wren"),
        (des.Order(ship="Kite", turn=1), "the order has no action"),
        (des.Order(ship="Kite", turn=1, tractor="Ghost"), 'tractor: there is no ship named "Ghost"'),
        (des.Order(ship="Kite", turn=1, speed=70), "a speed order for 1.1 is too late"),
    ],
)
def test_nonsense_gets_one_error_with_the_time(answer, message):
    with pytest.raises(des.InputError) as caught:
        flown(lambda view: answer if view.now == (1, 5) else None)
    assert str(caught.value).startswith(f"Kite's pilot, asked to move at 1.5, gave a bad order: {message}")


@pytest.mark.parametrize("error", [KeyError("oops"), SystemExit(0)])
def test_a_pilot_that_raises_leaves_the_game_as_it_was(error):
    def clumsy(view):
        yield from zigzag(view)
        if view.now == (1, 9):
            raise error

    game = des.Game(CHASE, pilots={"Kite": clumsy})
    with pytest.raises(des.InputError, match=r"asked to move at 1\.9, raised an error") as caught:
        game.run()
    assert caught.value.__cause__ is not None
    assert (game.now, game.scenario.orders) == ((1, 0), ())


@pytest.mark.parametrize(
    ("pilots", "message"),
    [
        ({"Kit": zigzag}, 'pilots: there is no ship named "Kit"'),
        ({"Kite": zigzag, "kite": zigzag}, 'pilots: "Kite" has two pilots'),
        ({"Kite": "hunt"}, "pilots: give each ship a function"),
    ],
)
def test_bad_pilots_are_refused_before_play(pilots, message):
    with pytest.raises(des.InputError, match=message):
        des.Game(CHASE, pilots=pilots)


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """`des run` with one --pilot flag, whose file is in a folder of its own."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    des.save(CHASE, tmp_path / "chase.toml")
    (tmp_path / "bots.py").write_text(BOTS, encoding="utf-8")
    return lambda place, *more: cli(
        "run", tmp_path / "chase.toml", "--pilot", f"Kite={tmp_path / place}", *more
    )


def test_a_log_replays_without_the_code(run, cli, tmp_path):
    played = run("bots.py:zigzag", "--json", "--log", tmp_path / "game.jsonl")
    (tmp_path / "bots.py").unlink()
    replayed = cli("run", tmp_path / "game.jsonl", "--json")
    assert json.loads(played.stdout)["ships"]["Kite"]["facing"] == "E"
    assert (replayed.exit_code, replayed.stdout) == (0, played.stdout)


def test_the_traceback_is_the_pilots_own(run, tmp_path):
    done = run("bots.py:clumsy")
    files = [line.strip() for line in done.stderr.splitlines() if line.startswith("  File")]
    assert (done.exit_code, files) == (2, [f'File "{tmp_path / "bots.py"}", line 8, in clumsy'])


def test_a_pilots_file_may_import_the_files_beside_it(run, tmp_path):
    (tmp_path / "zigzag_tactics.py").write_text(BOTS, encoding="utf-8")
    (tmp_path / "mine.py").write_text("from zigzag_tactics import zigzag", encoding="utf-8")
    assert json.loads(run("mine.py:zigzag", "--json").stdout)["ships"]["Kite"]["facing"] == "E"


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("bots.py", "is not a pilot"),
        ("bots.py:zigzg", 'Did you mean "zigzag"?'),
        ("nothing.py:zigzag", "cannot be read"),
        ("folder:zigzag", "is a folder"),
        ("broken.py:zigzag", "SyntaxError"),
    ],
)
def test_a_bad_flag_says_what_is_wrong(run, tmp_path, place, message):
    (tmp_path / "folder").mkdir()
    (tmp_path / "broken.py").write_text("def zigzag(:", encoding="utf-8")
    done = run(place)
    assert done.exit_code == 2
    assert message in done.stderr


def test_a_scenario_cannot_name_code(cli):
    done = cli("run", examples()["border_run"], "--set", "ship.Hound.pilot=bots.py:zigzag")
    assert done.exit_code == 2
    assert "is not one of the choices" in done.stderr
