"""W5: what makes linked ships roll again."""

import pytest

from tests.flight.builders import events, fly, link, order, rollers, ship

BOTH = ["Kite", "Wren"]
# A link that stands as play begins counts as made under case (a). This one is made under (c).
STANDING = link("Kite", "Wren")
MATCHED = order("Kite", tractor="Wren")


def pair(speed=100, **keys):
    return ship(speed=speed, **keys), ship("Wren", speed, **keys)


def goals(kite, wren, turn=1):
    return order("Kite", turn, speed=kite), order("Wren", turn, speed=wren)


def steer(name, impulse, side, turn=1):
    return order(name, turn, impulse, steer=side)


def strains(*parts, rolls=0, **keys):
    """When the link is strained, if so many rolls all hold."""
    return [event.when for event in events(fly(*parts, dice=[1] * rolls, **keys), "strain")]


@pytest.mark.parametrize(
    ("kite", "wren", "who"), [(101, 99, BOTH), (99, 101, BOTH), (120, 100, []), (120, 101, []), (80, 99, [])]
)
def test_one_must_speed_up_while_the_other_slows(kite, wren, who):
    assert rollers(fly(*pair(), STANDING, *goals(kite, wren), dice=[1] * len(who))) == who


@pytest.mark.parametrize(("kite", "who"), [(63, []), (64, BOTH)])
def test_slow_ships_are_never_strained(kite, who):
    assert rollers(fly(*pair(50), STANDING, *goals(kite, 40), dice=[1] * len(who))) == who


def test_backing_faster_is_speeding_up():
    parts = ship(speed=100), ship("Wren", -5), STANDING, *goals(90, -10)
    assert strains(*parts, rolls=2) == [(1, 0)]


def test_the_strain_comes_in_every_turn_that_they_pull_apart():
    assert strains(*pair(), STANDING, *goals(200, 60), rolls=4, turns=3) == [(1, 0), (2, 0)]


def test_the_held_ship_rolls_even_if_its_holder_has_just_failed():
    result = fly(*pair(), STANDING, *goals(120, 80), dice=[5, 6, 1])
    assert (rollers(result), result.links) == (BOTH, ())


def test_a_pair_rolls_once_however_many_links_join_it():
    parts = *pair(), link("Wren", "Kite"), STANDING, *goals(120, 80)
    assert rollers(fly(*parts, dice=[1, 1])) == ["Wren", "Kite"]


def test_ultrawarp_is_spared_the_roll():
    parts = ship(speed=100, drive="ultrawarp"), ship("Wren", 100), STANDING, *goals(120, 80)
    assert rollers(fly(*parts, dice=[1])) == ["Wren"]


def chain():
    lark = ship("Lark", 100), link("Lark", "Wren"), order("Lark", speed=120)
    return *pair(), *lark, STANDING, *goals(120, 80)


def test_links_are_strained_in_the_order_made_and_the_ends_of_a_chain_are_no_pair():
    assert rollers(fly(*chain(), dice=[1] * 4)) == ["Lark", "Wren", "Kite", "Wren"]


def test_a_ship_that_has_broken_down_no_longer_counts_as_slowing():
    result = fly(*chain(), dice=[1, 5, 6])
    assert (rollers(result), len(result.links)) == (["Lark", "Wren"], 2)


def test_slowing_for_damage_is_no_change_of_step_2():
    parts = *pair(), STANDING, order("Wren", damage=5), order("Kite", 2, speed=120)
    assert rollers(fly(*parts, dice=[1], turns=2)) == ["Wren"]


def test_turning_opposite_ways_in_one_turn_strains_at_the_second_turn():
    assert strains(*pair(), STANDING, steer("Kite", 3, "left"), steer("Wren", 30, "right"), rolls=2) == [
        (1, 30)
    ]


@pytest.mark.parametrize(
    "parts",
    [
        pytest.param((*pair(), steer("Wren", 9, "left")), id="the same way"),
        pytest.param((*pair(), steer("Wren", 1, "right", turn=2)), id="in different turns"),
        pytest.param((*pair(63), steer("Wren", 9, "right")), id="slow"),
        pytest.param((ship(speed=100), ship("Wren"), steer("Wren", 9, "right")), id="one is secured"),
        pytest.param((*pair(), order("Kite", speed=120)), id="speeding away from a link made when slow"),
    ],
)
def test_turns_that_do_not_strain(parts):
    result = fly(*parts, STANDING, steer("Kite", 3, "left"), turns=2)
    assert (rollers(result), result.refused) == ([], 0)


def test_a_matched_link_is_strained_when_one_speeds_up_and_turns_away():
    # It sped up before they linked, and that counts.
    assert strains(*pair(), MATCHED, order("Wren", speed=110), steer("Wren", 6, "left"), rolls=2) == [(1, 6)]


@pytest.mark.parametrize(
    "orders",
    [
        pytest.param((), id="no change of speed"),
        pytest.param((order("Wren", speed=96),), id="it slowed"),
        pytest.param((order("Kite", speed=110),), id="the other sped up"),
        pytest.param((order("Wren", speed=110), steer("Kite", 6, "left")), id="they turn together"),
    ],
)
def test_a_matched_link_bears_other_turns(orders):
    assert strains(*pair(), MATCHED, *orders, steer("Wren", 6, "left")) == []


def test_turning_strains_a_pair_at_most_once_a_turn():
    first = steer("Wren", 6, "left"), steer("Kite", 9, "right")
    second = steer("Wren", 2, "left", turn=2)
    parts = *pair(), MATCHED, order("Wren", speed=200), *first, second
    assert strains(*parts, rolls=4, turns=2) == [(1, 6), (2, 2)]


def test_a_turn_made_before_the_link_counts():
    ships = ship(speed=100, facing="B"), ship("Wren", 100)
    orders = steer("Kite", 1, "left"), MATCHED, steer("Wren", 4, "right")
    assert strains(*ships, *orders, rolls=2) == [(1, 4)]


def test_speed_and_turning_may_each_strain_in_one_turn():
    parts = *pair(), STANDING, *goals(120, 80), steer("Kite", 1, "left"), steer("Wren", 1, "right")
    assert strains(*parts, rolls=4) == [(1, 0), (1, 1)]


def test_the_strain_of_a_turn_comes_before_that_impulses_release():
    orders = order("Kite", release="Wren"), steer("Kite", 1, "left"), steer("Wren", 1, "right")
    assert strains(*pair(), STANDING, *orders, rolls=2) == [(1, 1)]


@pytest.mark.parametrize(("matched", "dice"), [(True, [1, 1]), (False, [])])
def test_a_link_that_starts_as_matched_is_strained_by_breaking_away(matched, dice):
    ships = ship("Kite", 100), ship("Wren", 100, at=(0, 1))
    breaks_away = order("Kite", speed=110), order("Kite", 1, 5, steer="right")
    result = fly(*ships, link("Kite", "Wren", matched=matched), *breaks_away, dice=dice)
    assert rollers(result) == ["Kite", "Wren"] * matched
