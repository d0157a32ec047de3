"""The grab and the way home as one plan, with terrain, other tugs and the ship's own orders."""

import pytest
from attrs import evolve

import des
from tests.flight.builders import base, events, flight, link, order, ship
from tests.flight.tow_scenarios import prize, rescue, two_patrols
from tests.hunts import rescues, tows


def arrival(scenario):
    """The turn and impulse, in a game with no roll and no refusal."""
    result = des.run(scenario, seed=1)
    assert (result.outcome, result.rolls, result.refused) == ("arrived", (), 0)
    return result.turn, result.impulse


def contacts(scenario):
    return [(each.ship, each.turn, each.impulse) for each in events(des.run(scenario, seed=1), "contact")]


def test_a_tug_turns_before_it_links_and_so_beats_the_raider():
    assert arrival(rescue()) == (10, 24)


def test_a_tug_crosses_a_drifting_hulks_path_as_fast_as_is_safe():
    tug = ship("Tug", 125, allocated_speed=30, max_warp=6, pilot="tow")
    hulk = ship("Hulk", 4, allocated_speed=10, at=(-50, -213), facing="C", willing=True)
    assert arrival(flight(tug, hulk, des.Arrive(ship="Hulk", at=(-232, -241), within=4), turns=9)) < (7, 1)


def test_a_tug_that_can_pace_dashes_for_the_link():
    tug = ship(
        "Tug", allocated_speed=31, max_warp=8, drive="transwarp", facing="B", move_cost="2/3", pilot="tow"
    )
    load = ship("Load", 20, max_warp=3.5, at=(-5, -48), facing="B", move_cost="1/2", pilot="flee")
    assert arrival(flight(tug, load, des.Arrive(ship="Load", at=(2, 320), within=5), turns=12)) < (9, 9)


def test_a_prize_that_pulls_away_is_brought_about_with_no_roll():
    assert arrival(prize()) == (10, 6)


def test_a_prize_that_surrenders_is_brought_to_rest():
    assert arrival(prize(stopped=True, surrenders=True)) < (14, 1)


def test_the_last_ship_of_a_train_is_brought_home():
    carts = [ship(name, allocated_speed=0, at=(2 * n, 0)) for n, name in enumerate(("Cart", "Wagon"), 1)]
    links = link("Mule", "Cart"), link("Cart", "Wagon")
    mule, home = (
        ship("Mule", allocated_speed=30, max_warp=5, pilot="tow"),
        des.Arrive(ship="Wagon", at=(4, -120)),
    )
    # Pseudo-speeds are a third of 30, 60, 90, 120 and 125: 100 hexes in four turns, and then 41 a turn.
    assert arrival(flight(mule, *carts, *links, home, turns=30)) == (5, 16)


@pytest.mark.parametrize("number", range(2))
def test_a_blind_search_over_its_orders_finds_no_much_sooner_rescue(number):
    assert rescues.lead(number, tries=2) in (None, *range(-64, rescues.MARGIN + 1))


@pytest.mark.parametrize("number", [0, 9, 15, 24, 25, 28])
def test_a_rock_on_its_route_costs_a_rescue_little(number):
    scenario = rescues.rescue(number)
    soonest = rescues.arrival(scenario)
    ticks = (soonest * 3 // 10, soonest * 17 // 20)
    hexes = [des.Game(scenario).run((1 + tick // 32, 1 + tick % 32)).ships["Tug"].at for tick in ticks]
    rocks = [des.Terrain(at=at, radius=3, effect="solid") for at in hexes]
    assert rescues.arrival(evolve(scenario, terrain=rocks)) <= soonest + rescues.MARGIN


@pytest.mark.parametrize("hexsides", [0, 2, 3])
@pytest.mark.parametrize("number", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_it_flies_legally_with_any_hexsides(number, hexsides):
    assert arrival(tows.game(number, hexsides, tugs=1))


def test_it_uses_a_second_hexside():
    one, two = (evolve(rescue(), rules=des.Rules(warp_hexsides=n)) for n in (1, 2))
    turns = [each.turn for each in events(des.run(two), "steer") if each.ship == "Tug"]
    assert len(set(turns)) < len(turns)
    assert arrival(two) < arrival(one)


def test_with_no_hexsides_it_still_goes_to_warp_on_the_straight():
    parts = ship("Tug", 200, max_warp=7, pilot="tow"), ship("Hulk", allocated_speed=0, at=(250, 70))
    assert arrival(flight(*parts, des.Arrive(ship="Hulk", at=(180, 90)), turns=80, warp_hexsides=0)) < (45, 1)


def test_the_faster_patrol_takes_over_the_tow():
    scenario = two_patrols()
    assert [name for name, _, _ in contacts(scenario)] == ["Owl", "Kite"]
    assert des.run(scenario).links == (("Kite", "Wren"),)
    assert arrival(scenario) < (14, 1)


def test_a_pursuer_that_holds_its_target_flies_on_and_strains_no_link():
    result = des.run(evolve(two_patrols(order("Owl", 2, 26, pilot="pursue")), turns=4), seed=1)
    assert (("Owl", "Wren") in result.links, result.rolls) == (True, ())


def test_a_near_tug_is_chosen_over_a_stronger_one_that_is_far_off():
    tugs = ship("Near", max_warp=5, pilot="tow"), ship("Far", max_warp=8, at=(0, 900), pilot="tow")
    rest = ship("Hulk", allocated_speed=0, at=(0, -40)), des.Arrive(ship="Hulk", at=(0, -300))
    assert arrival(flight(*tugs, *rest, turns=30)) == arrival(flight(tugs[0], *rest, turns=30))


@pytest.mark.slow
def test_a_prize_that_will_not_stop_is_named_and_a_base_can_stop_it():
    scenario = evolve(two_patrols(stopped=True), turns=16)
    assert "must be at rest, and Wren is at speed 166" in des.run(scenario).verdict
    docked = two_patrols(base(at=(-60, 100)), order("Dock", tractor="Wren", within=3), stopped=True)
    assert des.run(docked, dice=lambda roll: 1).outcome == "arrived"


def test_it_leaves_the_grab_to_an_order_and_is_there_for_it():
    for when in (4, 1), (5, 20), (9, 7):
        scenario = rescue(order("Tug", *when, tractor="Hulk"))
        scenario = evolve(scenario, ships=scenario.ships[:3], catch=None)
        assert contacts(scenario) == [("Tug", *when)]
        assert arrival(scenario)


@pytest.mark.parametrize("pilot", ["pursue", "hunt", "tow"])
@pytest.mark.parametrize(("speed", "gap", "within"), [(0, 300, 3), (27, 120, 3), (64, 130, 3), (27, 250, 0)])
def test_a_waiting_order_finds_the_ship_already_at_a_safe_speed(pilot, speed, gap, within):
    ships = ship("Kite", 125, allocated_speed=31, max_warp=7, pilot=pilot), ship("Wren", speed, at=(0, -gap))
    goals = des.Catch(chaser="Kite", target="Wren", by="tractor"), des.Arrive(ship="Wren", at=(0, 900))
    result = des.run(flight(*ships, *goals, order("Kite", tractor="Wren", within=within), turns=20), seed=1)
    assert (result.outcome, result.rolls, result.refused) == ("caught", (), 0)


def test_a_steer_typed_in_play_is_kept_legal_and_forces_no_roll():
    game = des.Game(two_patrols(), seed=1)
    speed = game.run(3).ships["Owl"].speed
    game.give(order("Owl", 4, 1, steer="right"))
    result = game.run((4, 1))
    assert (result.ships["Owl"].speed, result.ships["Owl"].facing) == (speed, "B")
    assert (result.rolls, result.refused) == ((), 0)


@pytest.mark.parametrize("by", ["range", "tractor"])
def test_a_chaser_picks_a_speed_at_which_its_ships_steer_is_legal(by):
    parts = ship("Kite", 20, pilot="pursue"), ship("Wren", at=(10, 10)), order("Kite", 1, 1, steer="right")
    result = des.run(flight(*parts, des.Catch(chaser="Kite", target="Wren", by=by), turns=6), seed=1)
    assert (result.outcome, result.rolls, result.refused) == ("caught", (), 0)


def test_a_secured_tug_whose_helm_is_taken_stops_short_of_a_rock():
    parts = (
        ship("Tug", 20, max_warp=None, pilot="tow"),
        ship("Hulk", at=(0, -60)),
        order("Tug", 1, 2, steer="left"),
    )
    rock = des.Terrain(at=(-10, -6), radius=2, effect="solid")
    orders = order("Tug", 1, speed=20), order("Tug", 2, speed="pilot")
    assert arrival(flight(*parts, *orders, rock, des.Arrive(ship="Hulk", at=(0, -80)), turns=20))


def test_a_held_evader_turns_only_while_that_strains_the_link():
    ships = ship("Tug", 100), ship("Wren", 100, max_warp=5.2, at=(0, -1), pilot="evade", target="Tug")
    for matched, turns in (True, [1, 2]), (False, []):
        result = des.run(flight(*ships, link("Tug", "Wren", matched=matched), turns=5), dice=lambda roll: 1)
        assert [each.turn for each in events(result, "strain")] == turns
        assert [each.turn for each in events(result, "steer")] == turns
