"""A game that is stepped, copied, pickled, undone or saved at any impulse has the same future."""

import json
import pickle

import simpy
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.files.document import Document
from des.files.load import build
from tests.flight.strategies import flights
from tests.hypothesis_sizes import examples
from tests.random_scenarios import case

few = examples(25)


def numbered(kind):
    return st.integers(0, 10**6).map(lambda number: build(Document(case(kind, number)["scenario"])))


SCENARIOS = flights(pilots=True) | numbered("flight") | numbered("battle") | numbered("raid")


def facts(result):
    return result.to_dict(), result.events


@st.composite
def paused_games(draw):
    """A game that has been stepped for a while, and the result of the same scenario played in one go."""
    scenario = draw(SCENARIOS)
    game = des.Game(scenario)
    for _ in range(draw(st.integers(0, 5) | st.integers(0, 100))):
        if not game.over:
            game.step()
    return game, des.run(scenario)


def reloaded(game):
    return des.Game(build(Document(json.loads(json.dumps(game.scenario.to_dict())))))


@given(paused_games())
def test_a_copy_a_pickle_and_a_save_have_the_same_position_and_future(paused):
    game, whole = paused
    others = [game.copy(), pickle.loads(pickle.dumps(game)), reloaded(game)]
    position, so_far = game.position, facts(game.result())
    for other in others:
        assert (other.now, other.over, facts(other.result())) == (game.now, game.over, so_far)
        assert (other.position, hash(other.position)) == (position, hash(position))
        assert facts(other.run()) == facts(whole)
    assert (game.position, facts(game.result())) == (position, so_far)
    assert facts(game.run()) == facts(whole)


@few
@given(paused_games())
def test_undo_goes_back_to_the_same_position_and_future(paused):
    game, whole = paused
    before = game.position, game.scenario, facts(game.result())
    if not game.over:
        game.run()
        game.undo()
    assert (game.position, game.scenario, facts(game.result())) == before
    assert facts(game.run()) == facts(whole)


@few
@given(SCENARIOS)
def test_a_game_restarted_after_every_impulse_goes_the_same_way(scenario):
    game = des.Game(scenario)
    while not game.over:
        game.step()
        game = game.copy()
    assert facts(game.result()) == facts(des.run(scenario))


@few
@given(SCENARIOS, st.sampled_from([0, 7, 2.5]))
def test_a_users_environment_plays_the_same_game(scenario, start):
    game = des.Game(scenario, env=(env := simpy.Environment(start)))
    env.run()
    assert facts(game.result()) == facts(des.run(scenario))


@given(SCENARIOS, st.data())
def test_an_order_given_in_play_changes_no_past_and_saves_to_the_same_future(scenario, data):
    orders = data.draw(st.permutations(scenario.orders))[:6]
    game = des.Game(evolve(scenario, orders=[each for each in scenario.orders if each not in orders]))
    for order in sorted(orders, key=lambda order: order.turn):
        if order.turn > 1 and game.now < (order.turn - 1, 1):
            game.run((order.turn - 1, 1))
        for _ in range(data.draw(st.integers(0, 40))):
            if not game.over:
                game.step()
        past = facts(game.result())
        try:
            game.give(order)
        except des.InputError:
            continue
        again = reloaded(game)
        assert again.result().events == past[1]
        assert again.position == game.position
    assert facts(des.run(game.scenario)) == facts(game.run())
