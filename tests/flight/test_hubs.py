"""W5: the ships that a secured ship holds count as linked to each other, for rolls."""

import pytest

from tests.flight.builders import base, events, fly, link, order, rollers, ship

# It never rolls itself, so every die here is a spoke's.
HUB = ship("Hub", tractors=3, breakdown="none")
FIRST = link("Hub", "Kite")


def grab(name):
    return order("Hub", tractor=name, power=9)


def spoke(name, speed, **keys):
    return ship(name, speed, willing=True, **keys)


def pairs(result):
    return [(event.ship, event.target, event.rule) for event in events(result, "contact") if event.hub]


@pytest.mark.parametrize(
    ("kite", "wren", "case", "who"),
    [
        (spoke("Kite", 60), spoke("Wren", 60, facing="D"), "W5a", []),
        (spoke("Kite", 70), spoke("Wren", 90), "W5c", []),
        (spoke("Kite", 70), spoke("Wren", 70, facing="D"), "W5", ["Kite", "Wren"]),
    ],
)
def test_a_new_pair_rolls_as_a_contact_though_both_are_willing(kite, wren, case, who):
    result = fly(HUB, wren, kite, FIRST, grab("Wren"), dice=[1] * len(who))
    assert (pairs(result), rollers(result)) == ([("Kite", "Wren", case)], who)
    assert result.links == (("Hub", "Kite"), ("Hub", "Wren"))


def test_a_pair_is_never_mutual():
    parts = HUB, spoke("Kite", 70), spoke("Wren", 0), FIRST, link("Wren", "Kite"), grab("Wren")
    assert rollers(fly(*parts, dice=[1, 1])) == ["Kite", "Wren"]


def test_a_holder_in_warp_is_no_hub():
    hub = ship("Hub", 21, tractors=2)
    assert pairs(fly(hub, spoke("Kite", 70), spoke("Wren", 0), FIRST, grab("Wren"))) == []


def test_a_failed_attempt_makes_no_pair():
    parts = HUB, spoke("Kite", 70), ship("Wren"), FIRST, order("Wren", resist=9), grab("Wren")
    assert pairs(fly(*parts)) == []


def test_links_that_stand_at_the_start_make_no_pair():
    orders = order("Kite", speed=90), order("Wren", speed=50)
    assert rollers(fly(HUB, spoke("Kite", 70), spoke("Wren", 70), FIRST, link("Hub", "Wren"), *orders)) == []


def test_a_base_stops_its_catch_before_the_pair_rolls():
    result = fly(base("Hub", tractors=2), spoke("Kite", 0), spoke("Wren", 70), FIRST, grab("Wren"), dice=[1])
    assert (pairs(result), rollers(result)) == ([("Kite", "Wren", "W5a")], ["Wren"])


THIRD = HUB, spoke("Lark", 0), spoke("Kite", 0), spoke("Wren", 70), FIRST, link("Hub", "Lark"), grab("Wren")


def test_the_new_ship_pairs_with_each_earlier_one_in_order():
    assert rollers(fly(*THIRD, dice=[1] * 4)) == ["Kite", "Wren", "Lark", "Wren"]


def test_a_ship_that_tumbles_free_makes_no_more_pairs():
    assert pairs(fly(*THIRD, dice=[1, 5, 1])) == [("Kite", "Wren", "W5")]


MATCHED_PAIR = HUB, spoke("Kite", 70), spoke("Wren", 70), FIRST, grab("Wren")
PULL_APART = order("Kite", 2, speed=90), order("Wren", 2, speed=50)


def test_a_pair_strains_like_a_link():
    assert rollers(fly(*MATCHED_PAIR, *PULL_APART, dice=[1, 1], turns=2)) == ["Kite", "Wren"]


def test_a_pair_remembers_that_it_was_matched():
    orders = order("Wren", 2, speed=90), order("Wren", 2, 5, steer="left")
    assert rollers(fly(*MATCHED_PAIR, *orders, dice=[1, 1], turns=2)) == ["Kite", "Wren"]


@pytest.mark.parametrize("name", ["Kite", "Wren"])
def test_a_pair_ends_when_the_hub_lets_either_go(name):
    assert rollers(fly(*MATCHED_PAIR, order("Hub", 1, 9, release=name), *PULL_APART, turns=2)) == []


def test_a_pair_outlasts_the_hubs_other_links():
    lark = spoke("Lark", 70), link("Hub", "Lark"), order("Hub", 1, 9, release="Lark")
    assert rollers(fly(*MATCHED_PAIR, *lark, *PULL_APART, dice=[1, 1], turns=2)) == ["Kite", "Wren"]
