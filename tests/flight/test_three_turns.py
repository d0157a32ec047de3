"""Best play over three turns: each "forced" is held to a catch, and `dodge` to getting away."""

import json
from random import Random

import pytest
from attrs import evolve
from hypothesis import assume, given
from hypothesis import strategies as st

import des
from des.flight.geometry.duel import ESCAPE
from des.flight.geometry.forcing import Line, Matchup, Sequel
from des.flight.rules.duels import at_each_speed, duel_of
from des.flight.state import launch
from tests.flight.builders import flight, order, ship
from tests.hypothesis_sizes import examples


def chase(speed, at, facing="A", *, pilots=("hunt", "dodge"), extra=(), turns=3, **rules):
    """The same two ships each time, so that the solver's work is shared. The Hare is at its top speed."""
    return flight(
        ship("Hound", speed, allocated_speed=8, max_warp=5, pilot=pilots[0]),
        ship("Hare", 64, max_warp=4, at=at, facing=facing, pilot=pilots[1]),
        des.Catch(chaser="Hound", target="Hare"),
        *extra,
        turns=turns,
        **rules,
    )


# Starts that are forced by each turn, and one that is not.
STARTS = {1: (100, (0, -20)), 2: (105, (9, -50)), 3: (85, (18, -20)), None: (70, (0, -120))}
starts = st.tuples(
    st.integers(85, 125), st.tuples(st.integers(-20, 20), st.integers(-50, -10)), st.sampled_from("AAABF")
)


def swerving(seed):
    """A target that turns at random, most often when the chaser is near and in the last impulse."""
    random = Random(seed)

    def pilot(view):
        is_likely = view.now.impulse == 32 or view.ship.range_to(view.ships["Hound"]) < 10
        if (
            view.step == "move"
            and not view.ship.has_steered
            and random.random() < (0.4 if is_likely else 0.02)
        ):
            side, (turn, impulse) = random.choice(("left", "right")), view.now
            yield order("Hare", turn, impulse, steer=side, after=random.randint(0, 2))

    return pilot


@examples(100)
@given(
    st.integers(70, 120),
    st.sampled_from([58, 64]),
    st.tuples(st.integers(-25, 25), st.integers(-10, 55)),
    st.sampled_from([0, 0, 0, 1, 2, 3, 4, 5]),
    st.sampled_from([1, 2]),
)
def test_the_sets_of_forced_starts_agree_with_duels_solved_one_by_one(speed, target_speed, at, facing, turns):
    scenario = chase(speed, (0, 0))
    hound, hare = map(launch, scenario.ships, (0, 1))
    hound.at, hound.facing, hare.speed = at, facing, target_speed
    matchup = Matchup(64, range(9, 126), change=2, within=3, has_better_drive=False, wins_ties=True)
    duels = (
        duel_of(scenario, each, hare, 3, 1).then(Sequel(matchup, each.speed, 1, 64) if turns > 1 else None)
        for each in at_each_speed(hound, range(speed - 2, speed + 3))
    )
    is_in_set = Sequel(matchup, speed, turns, target_speed).forced(Line(at, (0, 1), 1, facing, 0), turns)
    assert is_in_set == any(duel.catch_time() < ESCAPE for duel in duels)


@pytest.mark.parametrize("turn", STARTS)
def test_hunt_catches_dodge_in_just_the_turn_that_is_forced(turn):
    scenario = chase(*STARTS[turn])
    result = des.run(scenario)
    assert des.advise(scenario).to_dict()["forced_turn"] == turn
    assert (result.turn if result.outcome == "caught" else None, result.refused) == (turn, 0)


@examples(60)
@given(starts, st.integers(0, 40), st.integers(0, 999))
def test_a_forced_catch_is_made_of_random_and_greedy_targets(start, impulses, seed):
    game = des.Game(chase(*start, pilots=(None, None), turns=4), record=False)
    for _ in range(impulses):
        game.over or game.step()
    turn = None if game.over else des.advise(game).forced_turn
    assume(turn)
    now = divmod(impulses, 32)
    hunting = order("Hound", now[0] + 1, now[1] + 1, pilot="hunt")
    for flier in ("dodge", "evade", swerving(seed)):
        target = game.copy()
        target.give(hunting)
        scenario, pilots = evolve(target.scenario, played=None, play=None), None
        if callable(flier):
            pilots = {"Hare": lambda view, flier=flier: flier(view) if view.now > game.now else None}
        else:
            scenario = evolve(scenario, orders=[*scenario.orders, evolve(hunting, ship="Hare", pilot=flier)])
        result = des.run(scenario, pilots=pilots, record=False)
        assert (result.outcome, result.refused) == ("caught", 0)
        assert result.turn <= turn


@examples(30)
@given(starts)
def test_dodge_is_caught_no_sooner_than_is_forced(start):
    result = des.run(chase(*start), record=False)
    assert (result.turn if result.outcome == "caught" else None) == des.advise(chase(*start)).forced_turn


def test_a_catch_is_forced_a_turn_ahead_of_a_target_that_goes_on_speeding_up(cli, tmp_path):
    edits = {"ship.Hare.speed": 40, "ship.Hare.allocated_speed": 6, "ship.Hare.max_warp": 6}
    des.save(des.edit(chase(90, (15, -86), turns=4), edits), file := tmp_path / "chase.toml")
    told = json.loads(cli("chase", file, "--dodge", "--json").stdout)
    assert told["dodge"]["outcome"] == "caught"
    assert told["dodge"]["turn"] == told["forced_turn"] == told["forced_from"] + 1
    assert "This supposes that Hare makes for speed 216," in cli("chase", file, "--dodge").stdout


@pytest.mark.parametrize("turn", [3, None])
def test_a_far_off_cloud_does_not_shorten_a_pilots_sight(turn):
    cloud = des.Terrain(at=(300, 0), damage=1)
    assert des.run(chase(*STARTS[turn], extra=[cloud])).ships == des.run(chase(*STARTS[turn])).ships


@pytest.mark.parametrize("pilot", [None, "hunt"])
@pytest.mark.parametrize("turn", [2, 3])
def test_a_chaser_that_follows_each_turns_advice_catches_in_time(turn, pilot):
    game = des.Game(chase(*STARTS[turn], pilots=(pilot, "dodge")))
    while not game.over:
        advice = des.advise(game)
        assert advice.forced_turn == turn
        for each in advice.orders:
            game.give(each)
        game.run(advice.turn)
    assert (game.result().outcome, game.result().refused) == ("caught", 0)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"extra": [order("Hare", 2, 1, roll=True)]}, "Hare has a roll order to come"),
        ({"extra": [order("Hound", 1, 9, damage=2)]}, "Hound has a damage order to come"),
        ({"extra": [order("Hare", 3, 1, set={"facing": "B"})]}, "Hare has a set order to come"),
        ({"extra": [des.Terrain(at=(0, -150), effect="solid")]}, "terrain in reach"),
        ({"extra": [des.Arrive(ship="Hare", at=(0, -130), border="A")]}, "Hare might arrive first"),
        ({"warp_hexsides": 2}, "more than one hexside"),
        ({"turns": 1}, "Not forced"),
    ],
)
def test_no_later_catch_is_claimed_where_something_could_come_first(cli, tmp_path, keys, why):
    des.save(chase(*STARTS[2], **keys), file := tmp_path / "chase.toml")
    assert des.advise(des.load(file)).forced_turn is None
    assert why in cli("advise", file).stdout


def test_both_commands_lead_with_the_verdict_and_what_it_supposes(cli, tmp_path):
    des.save(chase(*STARTS[3], pilots=(None, None)), file := tmp_path / "chase.toml")
    for command in (("advise", file), ("chase", file, "--dodge")):
        verdict, supposes, *_ = cli(*command).stdout.splitlines()
        assert verdict.endswith("Forced: Hound can catch Hare by turn 3, however Hare steers.")
        assert supposes.startswith("This supposes that Hare holds speed 64,")
    told = json.loads(cli("chase", file, "--dodge", "--json").stdout)
    assert (told["forced_from"], told["forced_turn"], told["dodge"]["turn"]) == (1, 3, 3)


def test_a_target_that_is_speeding_up_is_solved_as_if_it_held_its_speed(cli, tmp_path):
    des.save(des.edit(chase(*STARTS[2]), {"ship.Hare.max_warp": 6}), file := tmp_path / "chase.toml")
    assert des.advise(des.load(file)).forced_turn == 2
    assert "But Hare is making for speed 216" in cli("advise", file).stdout
    assert cli("chase", file, "--dodge").stdout.startswith("Not forced")


def test_each_remedy_for_a_catch_that_is_not_forced_does_force_it():
    scenario = chase(80, (0, -30), pilots=(None, None), turns=1)
    remedies = des.advise(scenario)._outlook.remedies
    hound, hare = scenario.ships

    def forced(edits):
        return des.advise(des.edit(scenario, edits)).forced

    assert [forced({"ship.Hound.speed": remedies.speed - less}) for less in (0, 1)] == [True, False]
    assert [forced({"catch.within": remedies.within - less}) for less in (0, 1)] == [True, False]
    second = evolve(hound, name="Second", at=(0, remedies.astern - 30))
    pack = evolve(scenario.catch, chaser=["Hound", "Second"])
    assert des.advise(evolve(scenario, ships=[hound, hare, second], catch=pack)).forced
