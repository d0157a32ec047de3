"""Exact odds against hand-derived fractions and icepool, and sampled odds against exact ones."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import icepool
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.analysis.odds import tally
from des.analysis.odds.chance import Chance, fraction_text
from des.analysis.odds.forks import ForkingDice, Ways
from des.analysis.odds.sampling import trial_seed
from des.analysis.odds.tally import value_order, value_text
from des.core import limits
from des.core.dice import D6, D100
from tests.analysis.odds_scenarios import BATTLE, CONFIGS, first_hit_stops, fractions, grab, shooting
from tests.hypothesis_sizes import examples

SHIELDS = "ships.Hulk.shields"


@pytest.fixture
def games(monkeypatch):
    """Every engine that is started, at a game's start or at a snapshot."""
    played, start = [], tally.Question.engine
    monkeypatch.setattr(tally.Question, "engine", lambda *args: played.append(start(*args)) or played[-1])
    return played


@pytest.mark.parametrize(("holder", "held"), list(product(range(2, 7), (2, 5))))
def test_a_grab_holds_if_the_holder_does_not_break_down_and_the_held_does_not_tumble(holder, held):
    caught = Fraction(holder - 1, 6) * (1 - Fraction(7 - held, 6) * Fraction(1, 6))
    odds = des.odds(grab({"breakdown": holder}, {"breakdown": held}))
    assert odds.method == "exact"
    assert fractions(odds) == {"caught": caught, "escaped": 1 - caught}


def test_the_json_of_exact_odds():
    caught, escaped = {"p": 2 / 3, "exact": "2/3"}, {"p": 1 / 3, "exact": "1/3"}
    assert des.odds(grab(held={"willing": True})).to_dict() == {
        "format": 1,
        "method": "exact",
        "of": "outcome",
        "outcomes": {"caught": caught, "escaped": escaped},
        "by_turn": {"caught": {"1": caught}, "escaped": {"1": escaped}},
    }


def test_the_chance_of_each_turn():
    """A strained ship's first try for warp works 4 times in 6, and its second, a turn later, 3 in 6."""
    flight = des.Flight(
        turns=8,
        ships=[des.Ship(name="Limp", allocated_speed=31, max_warp=9, speed=31, strained=True)],
        orders=[des.Order(ship="Limp", turn=turn, speed=32) for turn in (1, 2)],
        arrive=des.Arrive(ship="Limp", at=(0, -1000), within=850),
    )
    turns = des.odds(flight).by_turn["arrived"]
    assert {turn: chance.exact for turn, chance in turns.items()} == {5: Fraction(4, 6), 6: Fraction(1, 6)}


@examples(15)
@given(st.lists(st.integers(0, 6), min_size=6, max_size=6), st.integers(1, 3))
def test_damage_agrees_with_icepool(damage, shots):
    left = 1000 - shots @ icepool.Die(damage)
    expected = {str(points): left.probability(points) for points in left.outcomes()}
    odds = fractions(des.odds(shooting(damage, shots), of=SHIELDS))
    assert list(odds.items()) == list(expected.items())


@pytest.mark.parametrize("hits_on", [range(0), range(63, 100), range(100), range(-5, 200)])
@pytest.mark.parametrize("throws", [1, 12])
def test_a_throw_is_one_binomial_question(hits_on, throws):
    parts = Ways().split_by_throw(D100, throws, hits_on)
    spread = {sum(face in hits_on for face in faces): ways.weight for faces, ways in parts}
    oracle = throws @ icepool.Die([int(face in hits_on) for face in range(100)])
    assert spread == {hits: oracle.probability(hits) for hits in oracle.outcomes()}
    assert [len(faces) for faces, _ in parts] == [throws] * len(spread)


def test_a_throw_uses_up_the_table_s_dice_before_it_branches():
    dice = ForkingDice((6, 1), Ways(), by_face=False)
    assert dice.throw(D6, 5, range(5, 7), "")[0] == 1
    script, ways = dice.not_taken[0]
    assert (script, ways.weight) == ((6, 1, 5, 1, 1), comb(3, 1) * Fraction(1, 3) * Fraction(2, 3) ** 2)


@pytest.mark.parametrize("of", ["outcome", "ships", "links", "rolls", "Rolls.0", "rolls.2"])
@pytest.mark.slow
def test_odds_agree_with_playing_every_list_of_dice(of):
    flight, counts = grab(held={"breakdown": "none"}, holder={"breakdown": 3}), Counter()
    key, _, place = of.lower().partition(".")
    for dice in product(range(1, 7), repeat=3):
        value = des.run(flight, dice=dice, record=False).to_dict()[key]
        counts[value_text([*value, None, None][int(place)] if place else value)] += Fraction(1, 216)
    if counts == {"null": 1}:
        with pytest.raises(des.InputError, match="rolls has no entry"):
            des.odds(flight, of=of)
    else:
        assert fractions(des.odds(flight, of=of)) == counts


def test_a_raid_has_odds_too():
    odds = des.odds(evolve(des.load(CONFIGS / "raid_close_chase.toml"), dice=()), of="chases.0.outcome")
    assert odds.method == "exact"
    assert len(odds.outcomes) == 2
    assert sum(fractions(odds).values()) == 1


def test_the_scenario_s_dice_come_first_and_its_seed_fixes_nothing():
    assert fractions(des.odds(grab(dice=[1], seed=3))) == {
        "caught": Fraction(17, 18),
        "escaped": Fraction(1, 18),
    }
    assert list(des.odds(grab(dice=[6], seed=3), trials=50).outcomes) == ["escaped"]
    assert list(des.odds(grab(seed=3), trials=50).outcomes) == ["caught", "escaped"]


def test_a_game_that_lacks_the_path_counts_as_null():
    assert fractions(des.odds(grab(), of="links.0.0")) == {
        "Hound": Fraction(17, 27),
        "null": Fraction(10, 27),
    }


@pytest.mark.parametrize(("of", "most_games"), [("ships.Hare.sped", 1), ("ships.Hair.speed", 200)])
def test_a_slip_in_the_path_is_refused_before_the_long_work(of, most_games, games):
    with pytest.raises(des.InputError, match="Did you mean"):
        des.odds(grab(), of=of, trials=limits.TRIALS)
    assert len(games) == most_games


def test_values_are_sorted_as_a_reader_expects():
    values = ["-3", "1/3", "2", "2.5", "10", "[2, 9]", "[2, 10]", "[10]", "[x", "a", "B", "null"]
    assert sorted(set(values), key=value_order) == values


@pytest.mark.parametrize(("budget", "method"), [(36, "exact"), (35, "sampled")])
def test_a_tree_in_which_nothing_merges_is_walked_up_to_its_budget_of_leaves(budget, method, monkeypatch):
    monkeypatch.setattr(limits, "EXACT_LEAVES", budget)
    assert des.odds(shooting([1, 2, 3, 4, 5, 6], 2), of="rolls").method == method


@pytest.mark.slow
def test_a_tree_that_merges_has_a_larger_budget_and_exact_a_larger_still(monkeypatch):
    flight = shooting([1, 2, 3, 4, 5, 6], 9)
    assert des.odds(flight).method == "exact"
    monkeypatch.setattr(limits, "EXACT_BRANCHES", 200)
    assert des.odds(flight).method == "sampled"
    assert des.odds(flight, exact=True).method == "exact"


@pytest.mark.slow
def test_a_hopeless_tree_is_given_up_soon(games):
    with pytest.raises(des.InputError, match="200,000 branches"):
        des.odds(des.load(CONFIGS / "battle_standard.toml"), exact=True)
    assert len(games) < 500


def test_a_tree_that_is_only_far_too_large_is_given_up_soon(games):
    """Nine shots make ten million lists of dice."""
    with pytest.raises(des.InputError, match="200,000 branches"):
        des.odds(shooting([1, 2, 3, 4, 5, 6], 9), of="rolls", exact=True)
    assert len(games) < 2000


def test_a_deep_thin_tree_is_not_taken_for_a_hopeless_one():
    """The first hit ends the game, so 80 rolls make 81 leaves."""
    odds = des.odds(first_hit_stops(81))
    assert fractions(odds) == {"ended": Fraction(5, 6) ** 80, "arrived": 1 - Fraction(5, 6) ** 80}


def test_a_fraction_of_any_length_can_be_printed():
    assert fraction_text(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_wilson_intervals(hits, trials, low, high):
    chance = Chance.sampled(hits, trials)
    assert (chance.low, chance.high) == pytest.approx((low, high), abs=5e-5)
    assert 0 <= chance.low <= chance.p <= chance.high <= 1


@pytest.mark.slow
def test_the_intervals_cover_the_exact_odds_about_95_times_in_100():
    flight = grab()
    truth = des.odds(flight).outcomes["caught"].p
    samples = [des.odds(flight, trials=25, seed=seed).outcomes["caught"] for seed in range(200)]
    assert 180 <= sum(chance.low <= truth <= chance.high for chance in samples) <= 198


def test_a_trial_s_seed_is_the_same_everywhere():
    # The first 8 bytes of `printf 7:0 | sha256sum`.
    assert trial_seed(7, 0) == 0xF5FF61D7B533CD73
    assert len({trial_seed(seed, trial) for seed in range(30) for trial in range(30)}) == 900


def test_each_trial_is_the_game_that_its_seed_plays():
    battle = des.load(BATTLE)
    turns = Counter(str(des.run(battle, seed=trial_seed(5, n), record=False).turn) for n in range(20))
    odds = des.odds(battle, of="turn", trials=20, seed=5)
    assert {turn: chance.p for turn, chance in odds.outcomes.items()} == {t: n / 20 for t, n in turns.items()}


def test_a_seed_is_picked_and_reported():
    odds = des.odds(grab(), of="rolls", trials=30)
    assert des.odds(grab(), of="rolls", trials=30, seed=odds.seed) == odds
    assert des.odds(grab(seed=0), trials=1).seed == 0
    assert des.odds(grab(seed=1), trials=1, seed=0).to_dict()["seed"] == 0


@pytest.mark.slow
def test_a_value_that_differs_in_every_trial_is_refused_before_it_fills_memory(monkeypatch):
    monkeypatch.setattr("des.core.limits.SAMPLED_VALUES", 10)
    with pytest.raises(des.InputError, match="10 different values"):
        des.odds(grab(), of="rolls", trials=limits.TRIALS, seed=1)


@pytest.mark.parametrize(
    "asked",
    [
        {"trials": 0},
        {"trials": limits.TRIALS + 1},
        {"trials": 2.5},
        {"trials": 5, "exact": True},
        {"seed": -1},
        {"jobs": 0},
        {"of": "Seed"},
        {"of": 3},
        {"cluster": ""},
    ],
    ids=str,
)
def test_a_bad_argument_is_named(asked):
    with pytest.raises(des.InputError, match=next(iter(asked))):
        des.odds(grab(), **asked)
