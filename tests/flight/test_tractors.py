"""W5: attempts, who rolls, the contest, changes of mind, and groups."""

import pytest

from tests.flight.builders import base, events, fly, link, order, refusals, rollers, ship, speeds

GRAB = order("Kite", tractor="Wren")
GRAB_BACK = order("Wren", tractor="Kite")
HELD = (("Kite", "Wren"),)


def meeting(name, speed, **keys):
    """A ship placed so that its first impulse takes it to [0, 0], going up the map or down it."""
    upward = (speed > 0) == (keys.get("facing", "A") == "A")
    return ship(name, speed, at=(0, abs(speed) // 32 * (1 if upward else -1)), **keys)


def kite(speed, **keys):
    return meeting("Kite", speed, **keys)


def wren(speed, **keys):
    return meeting("Wren", speed, **keys)


def contact(*parts, **keys):
    return fly(*parts, until=(1, 1), **keys)


def cases(result):
    return [event.rule for event in events(result, "contact")]


@pytest.mark.parametrize(
    ("apart", "power", "rules", "legal"),
    [
        (3, None, {}, True),
        (4, 9, {}, False),
        (4, 9, {"tractor_range": 4}, True),
        (3, 2, {}, False),
        (0, 1, {}, True),
        (0, 0, {}, False),
    ],
)
def test_an_attempt_needs_range_and_grip(apart, power, rules, legal):
    result = fly(ship(), ship("Wren", at=(0, apart)), order("Kite", tractor="Wren", power=power), **rules)
    assert (result.links, refusals(result)) == ((HELD, []) if legal else ((), ["B-tractor"]))


def test_a_ship_with_no_beams_cannot_try():
    assert refusals(fly(ship(tractors=0), ship("Wren"), GRAB)) == ["B-tractor"]


def test_a_ship_cannot_hold_one_target_twice():
    assert refusals(fly(ship(tractors=2), ship("Wren"), GRAB, GRAB)) == ["B-tractor"]


def test_a_link_keeps_its_beam_from_turn_to_turn():
    parts = ship(), ship("Wren"), ship("Lark"), GRAB, order("Kite", 2, tractor="Lark")
    assert refusals(fly(*parts, turns=2)) == ["B-tractor"]


def test_each_beam_makes_one_attempt_a_turn_even_if_it_fails():
    tries = GRAB, GRAB, GRAB, order("Kite", 2, tractor="Wren", power=4)
    result = fly(ship(tractors=2), ship("Wren"), order("Wren", resist=3), *tries, turns=2)
    assert (len(cases(result)), refusals(result), result.links) == (3, ["B-tractor"], HELD)


def test_a_beam_freed_from_an_older_link_is_untried():
    orders = order("Kite", release="Lark"), GRAB
    assert fly(ship(), ship("Wren"), ship("Lark"), link("Kite", "Lark"), *orders).links == HELD


def test_a_refused_attempt_does_not_spend_the_beam():
    assert fly(ship(), ship("Wren"), order("Kite", tractor="Wren", power=0), GRAB).links == HELD


def test_a_tumbling_ship_cannot_be_tractored():
    assert refusals(contact(kite(0), wren(64), order("Wren", stop=True), GRAB, dice=[1])) == ["B-tractor"]


@pytest.mark.parametrize(
    ("speed", "drive", "refused"),
    [(1001, "transwarp", ["W8"]), (1000, "transwarp", []), (1001, "ultrawarp", [])],
)
def test_a_cloaked_ship_cannot_be_tractored(speed, drive, refused):
    assert refusals(contact(kite(1000), wren(speed, drive=drive), GRAB)) == refused


def test_a_link_outlasts_the_cloak():
    result = fly(ship(), ship("Wren", 1000, drive="transwarp", pilot="flee"), link("Kite", "Wren"))
    assert (result.ships["Wren"].cloaked, result.links) == (True, HELD)


@pytest.mark.parametrize(
    ("holder", "target", "case", "who"),
    [
        (kite(63), wren(63, facing="D"), "W5a", []),
        (kite(64), wren(63, facing="D"), "W5", ["Kite", "Wren"]),
        (kite(63), base("Wren"), "W5a", []),
        (kite(64), base("Wren", willing=True), "W5e", ["Kite"]),
        (base("Kite"), wren(64, willing=True), "W5e", ["Wren"]),
        (kite(64), wren(0, allocated_speed=0), "W5", ["Kite", "Wren"]),
        (kite(343), wren(511), "W5c", []),
        (kite(342), wren(511), "W5", ["Kite", "Wren"]),
        (kite(343), wren(512), "W5", ["Kite", "Wren"]),
        (kite(150), wren(90, willing=True), "W5c", []),
        (kite(151), wren(90), "W5", ["Kite", "Wren"]),
        (kite(70), wren(-15, facing="D"), "W5c", []),
        (kite(70), wren(-15), "W5", ["Kite", "Wren"]),
        (kite(200), wren(10, willing=True), "W5b", ["Kite"]),
        (kite(200, willing=True), wren(10), "W5", ["Kite", "Wren"]),
        (kite(200, breakdown="none"), wren(10), "W5", ["Wren"]),
        (kite(200), wren(10, drive="ultrawarp"), "W5", ["Kite"]),
        (kite(200, drive="ultrawarp"), wren(10, willing=True), "W5b", []),
    ],
)
def test_the_first_line_that_fits_says_who_rolls(holder, target, case, who):
    result = contact(holder, target, GRAB, dice=[1] * len(who))
    assert (cases(result), rollers(result), result.links) == ([case], who, HELD)


@pytest.mark.parametrize(("rules", "case"), [({"safe_speed": 201}, "W5a"), ({"match_within": 190}, "W5c")])
def test_house_switches_widen_the_safe_cases(rules, case):
    assert cases(contact(kite(200), wren(10), GRAB, **rules)) == [case]


def test_a_ship_at_rest_has_no_heading_to_match():
    assert cases(contact(kite(30), wren(0), GRAB, dice=[1, 1], safe_speed=10)) == ["W5"]


def test_who_rolls_goes_by_own_speed_not_pseudo_speed():
    parts = ship(speed=64, tractors=2), ship("Lark"), ship("Wren"), link("Kite", "Lark"), GRAB
    assert cases(contact(*parts, dice=[1, 1])) == ["W5"]


@pytest.mark.parametrize(
    ("dice", "breakdowns", "links"),
    [
        pytest.param([5, 6, 1], [1, 0], (), id="the holder fails, and the target still rolls"),
        pytest.param([1, 5, 6], [0, 1], HELD, id="the target fails"),
        pytest.param([1, 5, 1], [0, 1], (), id="the target tumbles"),
    ],
)
def test_what_a_failed_roll_does_to_the_contest(dice, breakdowns, links):
    result = contact(kite(200), wren(10), GRAB, dice=dice)
    assert ([each.breakdowns for each in result.ships.values()], result.links) == (breakdowns, links)


@pytest.mark.parametrize(("resist", "links"), [(2, HELD), (3, ())])
def test_the_grip_must_beat_the_resistance(resist, links):
    orders = order("Wren", resist=resist), order("Kite", tractor="Wren", power=7)
    result = fly(ship(), ship("Wren", at=(0, 2)), *orders)
    assert (result.links, refusals(result)) == (links, [])


def test_a_mutual_contact_is_one_roll_at_the_worse_rating_and_two_links():
    result = contact(kite(200), wren(10, breakdown=3, willing=True), GRAB_BACK, GRAB, dice=[2])
    assert (cases(result), rollers(result)) == (["W5d"], ["Wren+Kite"])
    assert result.links == (("Wren", "Kite"), ("Kite", "Wren"))


def test_when_it_fails_both_tumble_at_their_allocated_speeds_with_no_tumble_die():
    result = contact(kite(200), wren(-4, breakdown=3, allocated_speed=9), GRAB, GRAB_BACK, dice=[3])
    after = [(each.tumbling, each.speed, each.breakdown, each.strained) for each in result.ships.values()]
    assert (after, result.links) == ([(True, 20, 4, True), (True, 9, 2, False)], ())


@pytest.mark.parametrize("exempt", [{"breakdown": "none"}, {"drive": "ultrawarp", "breakdown": 1}])
def test_a_ship_that_never_rolls_is_left_out_of_a_mutual_contact(exempt):
    result = contact(kite(200, **exempt), wren(10), GRAB, GRAB_BACK, dice=[5])
    assert (rollers(result), [each.tumbling for each in result.ships.values()]) == (["Wren"], [False, True])


def test_tractoring_ones_holder_is_case_d():
    result = contact(ship(speed=100), ship("Wren"), link("Wren", "Kite"), GRAB, dice=[4])
    assert (cases(result), len(result.links)) == (["W5d"], 2)


def test_a_mutual_contact_is_resolved_at_the_first_of_its_orders():
    result = fly(ship(), ship("Wren"), GRAB, order("Wren", release="Kite"), GRAB_BACK)
    assert (cases(result), refusals(result), result.links) == (["W5a"], [], HELD)


def test_an_illegal_answer_does_not_make_a_contact_mutual():
    result = contact(kite(200), wren(10, tractors=0), GRAB, GRAB_BACK, dice=[1, 1])
    assert (cases(result), refusals(result)) == (["W5"], ["B-tractor"])


def test_a_third_ships_tractor_on_the_holder_is_a_contact_of_its_own():
    result = fly(ship(), ship("Wren"), ship("Lark"), GRAB, order("Lark", tractor="Kite"))
    assert [(each.ship, each.mutual) for each in events(result, "contact")] == [
        ("Kite", False),
        ("Lark", False),
    ]


def test_only_the_holder_can_release():
    orders = order("Wren", release="Kite"), order("Kite", 1, 2, release="Wren")
    result = fly(ship(), ship("Wren"), link("Kite", "Wren"), *orders)
    assert (refusals(result), result.links, result.ships["Kite"].pseudo_speed) == (["B-tractor"], (), None)


@pytest.mark.parametrize(("name", "die", "links"), [("Kite", 6, ()), ("Wren", 6, HELD), ("Wren", 1, ())])
def test_a_link_ends_if_its_holder_breaks_down_or_its_target_tumbles(name, die, links):
    parts = ship(speed=40), ship("Wren", 40), link("Kite", "Wren"), order(name, stop=True)
    assert fly(*parts, dice=[die]).links == links


def towing_a_willing_ship(speed, wren_speed=0, **keys):
    return ship(speed=speed), ship("Wren", wren_speed, willing=True, **keys), link("Kite", "Wren", power=9)


def test_a_willing_ship_rolls_once_as_it_changes_its_mind():
    orders = [
        order("Wren", 1, impulse, resist=resist) for impulse, resist in ((1, 0), (2, 1), (3, 0), (4, 2))
    ]
    result = fly(*towing_a_willing_ship(64), *orders, dice=[1])
    assert [(roll.impulse, roll.rule, roll.ships) for roll in events(result, "breakdown_roll")] == [
        (2, "W5b", ("Wren",))
    ]


@pytest.mark.parametrize(
    "parts",
    [towing_a_willing_ship(63), towing_a_willing_ship(100, 40), towing_a_willing_ship(64, drive="ultrawarp")],
    ids=["slow", "matched", "ultrawarp"],
)
def test_a_safe_change_of_mind_needs_no_roll(parts):
    assert rollers(fly(*parts, order("Wren", resist=1))) == []


def test_one_unsafe_holder_among_several_forces_the_roll():
    parts = *towing_a_willing_ship(10), ship("Lark", 64), link("Lark", "Wren")
    assert rollers(fly(*parts, order("Wren", resist=1), dice=[1])) == ["Wren"]


def test_willingness_does_not_come_back():
    orders = order("Wren", resist=1), order("Wren", resist=0), GRAB
    assert cases(contact(kite(200), wren(10, willing=True), *orders, dice=[1, 1])) == ["W5"]


def test_resisting_ends_each_link_whose_grip_is_too_weak():
    ships = ship(at=(0, 2)), ship("Lark", at=(0, 1)), ship("Wren")
    links = link("Kite", "Wren", power=5), link("Lark", "Wren", power=3)
    assert fly(*ships, *links, order("Wren", resist=2)).links == (("Lark", "Wren"),)


def test_each_member_of_a_group_carries_all_along_its_own_heading():
    # The costs add up to 3, so the pseudo-speeds are 18 * 2 // 3, 19 * (2/3) // 3 and 20 * (1/3) // 3.
    ships = (
        ship(speed=18, move_cost=2, max_warp=5),
        ship("Wren", 19, move_cost="2/3", facing="C", at=(0, 1), max_warp=None),
        ship("Lark", -20, move_cost="1/3", at=(0, 2), max_warp=3),
    )
    result = fly(*ships, link("Kite", "Wren"), link("Lark", "Wren"))
    assert [(each.pseudo_speed, each.pseudo_max, each.at, each.moved) for each in result.ships.values()] == [
        (12, 83, (4, -8), 18),
        (4, 4, (4, -7), 18),
        (2, 3, (4, -6), 18),
    ]


def test_move_costs_are_exact():
    result = fly(ship(speed=30), ship("Wren", move_cost=0.2), link("Kite", "Wren"))
    assert result.ships["Kite"].pseudo_speed == 25


def test_members_accelerate_by_their_own_rules():
    parts = ship(), ship("Wren"), link("Kite", "Wren"), order("Kite", speed=90)
    assert speeds(*parts, turns=5) == [20, 40, 60, 80, 90]


def test_a_release_splits_a_chain():
    parts = ship(speed=12), ship("Wren"), ship("Lark"), link("Kite", "Wren"), link("Wren", "Lark")
    ships = fly(*parts, order("Wren", 1, 16, release="Lark")).ships
    assert [(each.moved, each.pseudo_speed) for each in ships.values()] == [(5, 6), (5, 0), (2, None)]


@pytest.mark.parametrize("drive", ["warp", "ultrawarp"])
def test_an_immobile_member_stops_those_in_warp_and_holds_the_rest_still(drive):
    ships = ship(speed=40, drive=drive), ship("Wren", 12), base()
    orders = order("Kite", speed=40), order("Dock", tractor="Wren")
    result = fly(*ships, link("Kite", "Wren"), *orders, turns=2)
    after = [(s.speed, s.moved, s.pseudo_speed, s.pseudo_max, s.breakdowns) for s in result.ships.values()]
    assert after == [(0, 0, 0, 0, 0), (12, 0, 0, 0, 0), (0, 0, 0, 0, 0)]


def test_a_ship_that_breaks_the_grip_of_a_base_flies_on():
    result = fly(wren(64), base("Kite"), order("Wren", resist=3), GRAB, dice=[4])
    assert (result.links, result.ships["Wren"].moved) == ((), 64)


def test_an_anchor_holds_a_goal_to_the_allocated_speed_only_while_it_lasts():
    parts = ship(), base(), link("Dock", "Kite"), order("Kite", speed=50), order("Dock", 3, release="Kite")
    assert speeds(*parts, turns=5) == [20, 20, 20, 40, 50]


def test_a_standing_link_to_a_base_stops_a_ship_in_warp_with_no_roll():
    assert fly(ship(speed=500), base(), link("Kite", "Dock")).ships["Kite"].speed == 0


def test_links_that_start_together_log_the_pseudo_speeds_of_the_whole_group():
    train = ship("Mule", 30, allocated_speed=30), ship("Cart"), ship("Wagon")
    result = fly(*train, link("Mule", "Cart"), link("Cart", "Wagon"))
    assert events(result, "link")[0].pseudo_speeds == {"Mule": 10, "Cart": 0}
