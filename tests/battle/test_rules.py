"""The pure rules, against the published tables and an independent dice library."""

from fractions import Fraction
from itertools import product
from math import dist

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from des.battle import space
from des.battle.craft import FIGHTER, MAKES, Strike, cids_capacity, muster, reloaded, warhead_damage
from des.battle.fleets import Namer, reserve_comes_on
from des.battle.gunnery import heavy_lasers, laser_damage, need, special_damage
from des.battle.power import Plant, Split, best_splits, even_split, objection
from des.battle.tactics import Duel, best_plan, expected_damage
from des.reports.battle_odds import mean

MANTIS, GB = Split(5, 14, 3), Split(4, 4, 7)
plants = st.builds(Plant, st.integers(1, 400), st.integers(0, 20), st.integers(0, 20), st.integers(0, 5))
points = st.tuples(st.integers(-70, 70), st.integers(-70, 70))


def legal_splits(plant):
    splits = map(Split._make, product(range(6), range(21), range(21)))
    return [
        s for s in splits if s.cost <= plant.power and s[1] <= plant.max_offence and s[2] <= plant.max_defence
    ]


def test_the_mantis_at_speed_5_has_offence_14_and_then_defence_3():
    assert best_splits(Plant.rated(235, 18, None), 5)[0] == MANTIS


def test_the_gb_at_speed_4_and_defence_7_has_offence_4():
    assert (
        max(split.offence for split in best_splits(Plant.rated(90, None, None), 4) if split.defence >= 7) == 4
    )


@pytest.mark.parametrize(
    ("split", "words"),
    [
        (Split(5, 14, 4), "25 + 196 + 16 + 1 = 238 PU, and the cost of 238 is over its power of 235"),
        (Split(6, 0, 0), "36 + 0 + 0 + 1 = 37 PU, and speed 6 is over the top speed of 5"),
        (Split(0, 15, 0), "offence 15 is over its maximum of 14"),
        (Split(0, 0, 9), "defence 9 is over its maximum of 8"),
    ],
)
def test_a_split_past_any_limit_is_refused_with_its_sum(split, words):
    assert words in objection(split, Plant(235, 14, 8))


def test_a_split_may_use_the_last_power_unit():
    assert objection(MANTIS, Plant(231, 14, 3)) is None
    assert objection(MANTIS, Plant(230, 14, 3))


@given(plants, st.integers(0, 5))
def test_the_best_splits_are_those_that_no_other_beats(plant, speed):
    legal = {split for split in legal_splits(plant) if split.speed == speed}
    unbeaten = {s for s in legal if not {Split(speed, s[1] + 1, s[2]), Split(speed, s[1], s[2] + 1)} & legal}
    assert best_splits(plant, speed) == sorted(unbeaten, reverse=True)


@pytest.mark.parametrize(
    ("plant", "split"),
    [(Plant(49, 9, 9), (4, 4, 4)), (Plant(235, 18, 18), (5, 10, 10)), (Plant(235, 18, 6), (5, 13, 6))],
)
def test_an_even_split_passes_on_what_a_factor_cannot_use(plant, split):
    assert even_split(plant) == split


def test_the_firing_table():
    table = [[need(speed, target, 48, 48) for speed in range(1, 6)] for target in range(1, 6)]
    assert table == [
        [51, 47, 43, 39, 35],
        [46, 42, 38, 34, 30],
        [41, 37, 33, 29, 25],
        [36, 32, 28, 24, 20],
        [31, 27, 23, 19, 15],
    ]


def test_the_damage_table():
    assert [laser_damage(n) for n in range(21)] == [0, *range(5, 18), 19, 21, 23, 25, 27, 27, 27]


def test_the_special_damage_table():
    bands = [("offence", 11), ("defence", 10), ("none", 65), ("speed", 9), ("power", 5)]
    assert [special_damage(face) for face in range(100)] == [name for name, n in bands for _ in range(n)]


@pytest.mark.parametrize(
    ("gap", "volley"), [(24, (7, 30, 11)), (25, (7, 20, 11)), (48, (7, 20, 11)), (49, (0, 20, 11))]
)
def test_the_mantis_on_the_gb_by_range(gap, volley):
    assert heavy_lasers(MANTIS, GB, gap) == volley


def test_the_gb_on_the_mantis_has_one_throw_at_19():
    assert heavy_lasers(GB, MANTIS, 40) == (1, 19, 5)


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def hit(needed):
    return icepool.Die([int(face <= needed) for face in range(100)])


def test_the_mantis_volley_exactly():
    volley = heavy_lasers(MANTIS, GB, 40)
    assert volley.spread() == chances(7 @ hit(20))
    assert 11 * mean(volley.spread()) == Fraction("16.17") == Fraction(volley.expected, 100)
    assert round(volley.spread()[0], 6) == Fraction("0.192039")


def test_twelve_fighters_through_the_cids_of_the_mantis():
    hits = Strike([FIGHTER] * 12, 0, 50, 10, 5, 4).hits()
    assert mean(hits) == Fraction("1.794")
    assert round(hits[0], 7) == Fraction("0.1401572")


def test_a_mixed_strike_agrees_with_icepool():
    """Two bombers lead twelve fighters past three defenders and a CIDS of capacity 12."""
    wave = (3 @ hit(15)).map(lambda downed: min(12, 14 - downed))
    through = wave.map(lambda craft: craft - craft @ hit(40))
    hits = through.map(lambda craft: craft + 3 * min(craft, 2)) @ hit(30)
    ours = Strike(muster(12, 2, MAKES["Terran"]), 3, 40, 12, 2, 7).hits()
    assert ours == chances(hits)
    assert warhead_damage(ours) == chances(hits @ icepool.Die({10: 95, 50: 5}))


def test_cids_loses_one_for_each_whole_step():
    assert [cids_capacity(2, 25, damage) for damage in (24, 25, 49, 50, 99)] == [2, 1, 1, 0, 0]
    assert cids_capacity(2, None, 99) == 2


def test_bombers_reload_while_missiles_last_and_fighters_never():
    spent = [one._replace(missiles=0) for one in muster(1, 3, MAKES["Terran"])]
    craft, left = reloaded(spent, 6)
    assert ([one.missiles for one in craft], left) == ([4, 2, 0, 0], 0)


@pytest.mark.parametrize(
    ("turn", "chance"), [(10, "0.01"), (15, "0.193219"), (20, "0.491193"), (30, "0.822590")]
)
def test_the_chance_that_the_reserve_has_come(turn, chance):
    waiting = Fraction(1)
    for each in range(10, turn + 1):
        waiting *= 1 - Fraction(len(reserve_comes_on(each)), 100)
    assert round(1 - waiting, 6) == Fraction(chance)


def test_new_ships_pass_over_the_names_of_ships_and_designs():
    namer = Namer(["wasp 3"], ["Wasp", "Wasp 2"])
    assert [namer.name(design) for design in ("Wasp", "Wasp", "Wasp 2")] == ["Wasp", "Wasp 4", "Wasp 2"]


@given(points, points, st.integers(0, 100))
def test_a_range_in_whole_inches_is_within_a_limit_just_when_the_distance_is(a, b, limit):
    assert (space.inches(a, b) <= limit) == space.within(a, b, limit) == (dist(a, b) <= limit)


@given(points, points, st.integers(0, 15))
def test_a_move_keeps_to_its_reach_and_wastes_little_of_it(start, other, reach):
    closer, farther = space.toward(start, other, reach), space.away(start, other, reach)
    assert space.within(start, closer, reach)
    assert space.within(start, farther, reach)
    assert dist(closer, other) <= max(0, dist(start, other) - reach) + 1.5
    assert dist(farther, other) >= dist(start, other) + reach - 1.5


@given(plants, st.builds(Split, st.integers(0, 5), st.integers(0, 15), st.integers(0, 15)), st.integers(0, 3))
def test_no_legal_split_trades_better_than_the_captains(plant, foe, particle_weapons):
    """The ship holds its place, so the range stays at 15 whatever the speed."""

    def trade(split):
        ours = split._replace(speed=plant.speed_from(split.speed))
        return expected_damage(ours, particle_weapons, foe, 15) - expected_damage(foe, 1, ours, 15)

    plan = best_plan(Duel(plant, particle_weapons, foe, 1, 15, stays=True))
    assert objection(plan.split, plant) is None
    assert trade(plan.split) == plan.worth == max(map(trade, legal_splits(plant)))
