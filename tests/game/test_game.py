"""`des.Game` as a user calls it."""

import json

import pytest
import simpy
from attrs import evolve

import des
from des.files.examples import examples
from tests.battle.helpers import duel
from tests.flight.builders import events, flight, order, ship
from tests.raid.table import ASK, SHIPS, Raid, demolish

SNAPS = flight(ship(speed=4), *(order("Kite", turn, snap_turn="B") for turn in range(1, 9)), turns=8)


def crossing():
    return des.load(examples()["crossing_intercept"])


def test_now_is_the_last_impulse_played():
    game = des.Game(flight(ship(speed=32), turns=2))
    assert (game.now, game.over, game.result().ships["Kite"].at) == ((1, 0), False, (0, 0))
    game.step()
    assert game.now == (1, 1)
    assert (game.run(1).ships["Kite"].at, game.now) == ((0, -32), (1, 32))
    assert (game.run("2.3").outcome, game.now) == ("ended", (2, 3))
    assert (game.run((9, 1)).impulse, game.now, game.over) == (32, (2, 32), True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.run((1, 5)), "1.5 has been played"),
        (lambda game: game.run((2, 33)), "a turn has 32 parts"),
        (lambda game: game.run(2.1), "Put it in quotes"),
        (lambda game: game.run("soon"), "is not a time"),
        (lambda game: game.give(order("Kite", 1, 5, stop=True)), "for 1.5, which has been played"),
        (lambda game: game.give(order("Kite", 1, speed=3)), "for 1.1, which has been played"),
        (lambda game: game.give(order("Kyte", 2, stop=True)), 'order.ship: .*"Kyte". Did you mean "Kite"'),
        (lambda game: game.give(order("Kite", 2, tractor="Wren")), 'no ship named "Wren"'),
        (lambda game: game.give(order("Kite", 3, stop=True)), "past the last turn"),
        (lambda game: game.give(order("Kite", 2)), "no action"),
        (lambda game: game.give("stop"), "is not a table"),
        (lambda game: game.legal_orders("Kyte"), 'Did you mean "Kite"'),
    ],
)
def test_a_bad_call_is_explained_and_changes_nothing(call, message):
    game = des.Game(flight(ship(speed=9), turns=2))
    game.run((1, 5))
    before = game.position, game.scenario
    with pytest.raises(des.InputError, match=message):
        call(game)
    assert (game.position, game.scenario) == before
    game.undo()
    with pytest.raises(des.InputError, match="nothing to undo"):
        game.undo()


def test_a_game_that_has_ended_takes_no_step_and_no_order():
    game = des.Game(crossing())
    result = game.run()
    for call in (
        game.step,
        lambda: game.give(order(game.scenario.ships[0].name, result.turn + 1, stop=True)),
    ):
        with pytest.raises(des.InputError, match=f"ended at {result.turn}.{result.impulse}"):
            call()
    assert game.run() == result


def test_undo_takes_back_one_call_at_a_time():
    game, seen = des.Game(SNAPS, seed=3), []
    for call in (game.step, lambda: game.give(order("Kite", 2, speed=0)), lambda: game.run(4), game.run):
        seen.append(game.scenario)
        call()
    while seen:
        game.undo()
        assert game.scenario == seen.pop()


def test_a_files_order_takes_the_helm_for_its_turn_but_one_given_in_play_only_from_then():
    hound = ship("Hound", 64, pilot="pursue")
    chase = flight(hound, ship("Hare", at=(20, -32)), des.Catch(chaser="Hound", target="Hare"), turns=3)
    (own,) = events(des.run(chase), "steer")
    late = order("Hound", own.turn, own.impulse + 4, steer="left")
    assert own not in des.run(evolve(chase, orders=[late])).events

    game = des.Game(chase)
    game.run(own.when)
    game.give(late)
    assert game.scenario.orders[0].given == own.when
    assert own in game.run().events
    assert own in des.run(game.scenario).events


def test_an_order_given_before_the_pilots_own_overrules_it():
    hound = ship("Hound", 64, pilot="pursue")
    chase = flight(hound, ship("Hare", at=(20, -32)), des.Catch(chaser="Hound", target="Hare"))
    (own,) = events(des.run(chase), "steer")
    game = des.Game(chase)
    game.run((own.turn, own.impulse - 1))
    game.give(order("Hound", *own.when, steer="left"))
    assert [event.side for event in events(game.run(), "steer")] == ["left"]


@pytest.mark.parametrize("name", ["saved.toml", "saved.json"])
def test_a_saved_game_rolls_on_as_it_would_have(name, tmp_path, cli):
    game = des.Game(SNAPS, seed=11, dice=[1])
    rolled = game.run(3).rolls
    des.save(game.scenario, str(tmp_path / name))
    resumed = des.Game(des.load(tmp_path / name))
    assert (resumed.now, resumed.scenario.dice, resumed.scenario.seed) == ((3, 32), rolled, 11)
    resumed.run(5)
    assert des.run(resumed.scenario).rolls == game.run().rolls
    assert json.loads(cli("run", tmp_path / name, "--json").stdout) == game.result().to_dict()


def test_a_saved_games_past_is_fixed_for_odds_and_under_another_seed():
    game = des.Game(evolve(SNAPS, turns=2, orders=SNAPS.orders[:2]), seed=5)
    first = game.run(1).rolls
    assert {des.run(game.scenario, seed=seed).rolls[0] for seed in range(9)} == set(first)
    assert list(des.odds(game.scenario, of="rolls.0").outcomes) == [str(first[0])]


def test_a_function_is_asked_for_each_die_and_not_again_for_a_saved_past():
    asked = []
    game = des.Game(SNAPS, dice=lambda roll: asked.append(roll) or 1)
    game.run(2)
    assert [(roll.die, roll.faces) for roll in asked] == [("d6", range(1, 7))] * 2
    assert str(asked[1]) == "Turn 2.1: Kite, for the snap turn, fails on 5-6. Roll a d6 (1 to 6)"
    assert des.Game(game.scenario, dice=lambda roll: 2).run(3).rolls == (1, 1, 2)


class Spilt(Exception):
    def __init__(self):
        super().__init__("off the table")


def spill(roll):
    raise Spilt


@pytest.mark.parametrize(
    ("trouble", "error"),
    [(spill, Spilt), (lambda roll: 7, des.InputError), (lambda roll: "3", des.InputError)],
)
def test_dice_that_fail_leave_the_game_as_it_was(trouble, error):
    answers = iter([lambda roll: 1, trouble])
    game = des.Game(SNAPS, dice=lambda roll: next(answers, lambda roll: 2)(roll))
    with pytest.raises(error):
        game.run()
    assert (game.now, game.run(2).rolls) == ((1, 0), (2, 2))


def test_a_game_cannot_be_used_from_inside_its_own_impulse():
    game = des.Game(SNAPS, dice=lambda roll: game.step())
    with pytest.raises(des.InputError, match="middle of an impulse"):
        game.run()


def test_dice_with_the_same_effect_lead_to_the_same_position():
    passed, also_passed, failed = (des.Game(SNAPS, dice=[1, face, 6]) for face in (2, 3, 6))
    for game in (passed, also_passed, failed):
        game.run(2)
    assert passed.position == also_passed.position != failed.position


def test_a_users_process_gives_orders_as_the_game_runs():
    env, seen = simpy.Environment(), []
    game = des.Game(flight(ship(speed=64), turns=2), env=env)

    def admiral():
        yield env.timeout(40)
        seen.append(game.now)
        game.give(order("Kite", 2, 9, steer="right"))
        with pytest.raises(des.InputError, match="Yield a timeout"):
            game.step()

    env.process(admiral())
    env.run(until=32)
    assert game.now == (1, 32)
    env.run()
    assert (seen, env.now, game.over) == ([(2, 8)], 64, True)
    assert [event.when for event in events(game.result(), "steer")] == [(2, 9)]
    with pytest.raises(des.InputError, match="cannot go back"):
        game.undo()


def test_a_users_environment_runs_out_when_the_game_ends():
    env = simpy.Environment()
    games = [des.Game(crossing(), env=env) for _ in range(2)]
    env.run()
    first, second = (game.result() for game in games)
    assert (env.now, first.events) == ((first.turn - 1) * 32 + first.impulse, second.events)


def test_a_battle_takes_orders_until_their_turns_allocation():
    game = des.Game(duel(turns=3), seed=1)
    game.run((1, 2))
    with pytest.raises(des.InputError, match="has been played"):
        game.give({"ship": "Red", "turn": 1, "strike": True})
    game.give({"ship": "Red", "turn": 2, "strike": True})
    assert (game.run().winner, game.now) == ("Blues", (2, 6))


def test_a_raid_with_no_last_turn_goes_on_when_it_is_given_more():
    game = des.Game(Raid(ships=SHIPS, orders=[ASK]))
    game.step()
    assert game.over
    game.give(demolish())
    assert (game.over, game.run().to_dict()["ships"]["Hulk"]["charge"], game.now) == (False, "blown", (4, 1))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"played": "9.1"}, "played: turn 9 is past the last turn"),
        ({"played": "1.33"}, "a turn has 32 parts"),
        ({"orders": [order("Kite", 2, 3, stop=True, given="2.3")]}, "for 2.3 cannot be given after 2.3"),
    ],
)
def test_a_saved_game_that_contradicts_itself_is_a_load_error(keys, message):
    with pytest.raises(des.ScenarioError, match=message):
        evolve(SNAPS, **keys)


def test_played_keeps_its_last_zero_without_quotes(tmp_path):
    (file := tmp_path / "game.toml").write_text(
        'played = 1.10\n[[ship]]\nname = "A"\nallocated_speed = 1\n', encoding="utf-8"
    )
    assert des.Game(des.load(file)).now == (1, 10)


def test_a_function_takes_over_from_the_dice_that_a_saved_game_has_not_used():
    game = des.Game(SNAPS, dice=[1, 1, 1, 1])
    game.run(1)
    assert des.Game(game.scenario, dice=lambda roll: 2).run(3).rolls == (1, 2, 2)


def test_a_list_of_dice_cannot_rewrite_a_saved_past(tmp_path, cli):
    game = des.Game(SNAPS, dice=[1, 2])
    game.run(2)
    des.save(game.scenario, file := tmp_path / "saved.toml")
    assert des.Game(game.scenario, dice=[1, 2, 3]).run(3).rolls == (1, 2, 3)
    refused = cli("run", file, "--dice", "6,6")
    assert (refused.exit_code, "Start the list with 1,2" in refused.stderr) == (2, True)


def test_a_past_that_is_left_to_the_seed_is_fixed_too():
    saved = evolve(SNAPS, turns=2, orders=SNAPS.orders[:2], played="1.32", seed=5)
    first, second = des.run(saved).rolls[:2]
    assert {des.run(saved, seed=seed).rolls[0] for seed in range(9)} == {first}
    assert des.run(saved, seed=5).rolls[:2] == (first, second)
    assert list(des.odds(saved, of="rolls.0").outcomes) == [str(first)]


def test_a_saved_game_drops_what_was_expected_of_the_whole():
    game = des.Game(evolve(SNAPS, expect={"outcome": "ended"}))
    assert game.scenario.expect
    game.step()
    assert game.scenario.expect is None


def test_dice_that_fail_in_a_users_environment_end_the_game_for_good():
    game = des.Game(SNAPS, dice=spill, env=(env := simpy.Environment()))
    with pytest.raises(Spilt):
        env.run()
    env.run()
    with pytest.raises(des.InputError, match="an error stopped the game"):
        game.result()


@pytest.mark.parametrize(("keys", "message"), [({"dice": 3}, "neither a list"), ({"env": 3}, "not a simpy")])
def test_a_bad_argument_is_explained(keys, message):
    with pytest.raises(des.InputError, match=message):
        des.Game(SNAPS, **keys)


def test_a_flights_order_is_not_taken_for_a_battles():
    with pytest.raises(des.InputError, match=r"not an order of a battle\. Give a dict"):
        des.Game(duel()).give(order("Red", fire="Blue"))


def test_a_raid_with_no_last_turn_has_one_end_however_long_the_clock_runs():
    raid = Raid(ships=SHIPS, orders=[ASK, demolish()], seed=1)
    game = des.Game(raid, env=(env := simpy.Environment()))
    env.run(until=100)
    assert (game.result().verdict, game.result().turn) == (des.run(raid).verdict, 4)
