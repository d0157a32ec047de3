"""A caller's SimPy processes, in the same environment as a game."""

from pathlib import Path

import pytest
import simpy

import des
from tests.flight.builders import flight, ship

CONFIGS = Path(__file__).parents[2] / "configs"
GRAB = des.load(CONFIGS / "hostile_grab.toml")


@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize("waits", [[2], [0.1] * 20, [1 / 3] * 6, [0.7, 0.6, 0.7], [1.5]])
def test_waits_that_add_up_to_an_impulse_are_the_same_as_one(waits, games):
    env = simpy.Environment()
    game, *_ = (
        des.Game(flight(ship("Sloop", speed=31, allocated_speed=31), turns=1), env=env) for _ in range(games)
    )

    def officer():
        for wait in waits:
            yield env.timeout(wait)
        game.give({"ship": "Sloop", "turn": 1, "impulse": 3, "stop": True})

    env.process(officer())
    env.run()
    assert (game.result().ships["Sloop"].moved, env.now) == (2, 32)


def test_a_run_that_stops_within_an_impulse_can_go_on():
    env = simpy.Environment()
    rolled = env.event()

    def dice(roll):
        if not rolled.triggered:
            rolled.succeed()
        return 1

    game = des.Game(GRAB, dice=dice, env=env)
    env.run(until=rolled)
    assert game.now == (3, 23)
    assert game.run().events == des.run(GRAB, dice=[1, 1]).events


def test_a_process_waits_for_an_event_and_then_for_the_end():
    env, told = simpy.Environment(), []
    game = des.Game(GRAB, dice=[1, 6, 3], env=env)

    def reporter():
        event = yield game.wait_for("breakdown", ship="outlaw")
        told.append((event.ship, event.when, game.now, env.now))
        never = game.wait_for("breakdown", ship="Marshal")
        result = (yield never | game.ended).todict().popitem()[1]
        told.append((result.events, (yield game.ended).outcome))

    env.process(reporter())
    env.run()
    assert told == [("Outlaw", (3, 24), (3, 24), 88), (game.result().events, game.result().outcome)]
    assert type(env.now) is int


def test_a_process_hears_every_event_of_an_impulse_before_run_returns():
    env, told = simpy.Environment(), []
    game = des.Game(GRAB, dice=[1, 2], env=env)

    def reporter():
        told.append((yield game.wait_for("breakdown_roll")).ships)
        told.append((yield game.wait_for("breakdown_roll")).ships)
        told.append((yield game.wait_for("link", ship="Outlaw")).holder)
        told.append((yield game.ended).outcome)

    env.process(reporter())
    game.run()
    assert told == [("Marshal",), ("Outlaw",), "Marshal", "caught"]
    assert game.ended.value.outcome == "caught"


@pytest.mark.parametrize("name", ["border_run", "battle_standard", "raid_on_the_yards"])
def test_every_kind_of_game_says_when_it_has_ended(name):
    scenario, env = des.load(CONFIGS / f"{name}.toml"), simpy.Environment()
    game = des.Game(scenario, seed=1, env=env)
    assert env.run(until=game.ended).to_dict() == des.run(scenario, seed=1).to_dict()


@pytest.mark.parametrize(
    ("name", "facts", "keys", "told"),
    [
        ("brakedown", {}, {}, 'Did you mean "breakdown"'),
        ("breakdown", {"shp": "Outlaw"}, {}, 'Did you mean "ship"'),
        ("breakdown", {"ship": "Outlow"}, {}, 'Did you mean "Outlaw"'),
        ("breakdown", {}, {"record": False}, "keeps no events"),
        ("breakdown", {}, {"env": None}, "Give Game an env"),
    ],
)
def test_a_wait_that_nothing_could_end_is_refused(name, facts, keys, told):
    with pytest.raises(des.InputError, match=told):
        des.Game(GRAB, **{"env": simpy.Environment()} | keys).wait_for(name, **facts)


def test_the_range_between_two_hexes():
    assert [des.distance([0, 0], each) for each in ("1015", [10, 15], (0, -7), [3, 0])] == [20, 20, 7, 3]
    with pytest.raises(des.InputError, match="is not a hex"):
        des.distance([0, 0], "home")
