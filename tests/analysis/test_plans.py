"""Advice that can be acted on: whole plans, the rolls that orders force, and orders that can be pasted."""

import json
from fractions import Fraction
from itertools import pairwise

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.core.clock import Moment
from des.reports.advice import advice_lines
from tests.flight.builders import flight, link, order, ship
from tests.flight.tow_scenarios import prize, rescue, two_patrols
from tests.hunts import tows


def pasted(scenario, orders, unflown=None):
    ships = [evolve(each, pilot=None) if each.name == unflown else each for each in scenario.ships]
    return evolve(scenario, ships=ships, orders=[*scenario.orders, *orders])


def summary(advice):
    return [(plan.name, plan.chance.exact, plan.turn, plan.impulse) for plan in advice.plans]


def played(scenario, until):
    game = des.Game(scenario, seed=1)
    game.run(until)
    return game


STRAINED_RUN = flight(
    ship("Kite", max_warp=5, strained=True), des.Arrive(ship="Kite", at=(40, -300), within=2), turns=20
)
BORDER_RUN = flight(
    ship("Kite", 125, max_warp=6, pilot="dodge"),
    ship("Owl", 125, max_warp=7, at=(0, 300), pilot="pursue"),
    des.Catch(chaser="Owl", target="Kite"),
    des.Arrive(ship="Kite", at=(0, -1500), border="A"),
    turns=12,
)
CASES = {
    "rescue": (rescue(), "Tug"),
    "rescue by a tug with no pilot": (rescue(pilot=None), "Tug"),
    "rescue with an order to keep to": (rescue(order("Tug", speed=149)), "Tug"),
    "prize": (prize(), "Kite"),
    "prize that gives up": (prize(stopped=True, surrenders=True), "Kite"),
    "strained run": (STRAINED_RUN, "Kite"),
    "border run": (BORDER_RUN, "Kite"),
}


@pytest.mark.parametrize("name", CASES)
def test_every_plans_orders_replay_to_its_chance_its_time_and_its_rolls(name):
    assert check_plans(*CASES[name])


@pytest.mark.slow
@given(st.integers(0, 10_000), st.integers(0, 70))
def test_so_do_those_of_any_tow_at_any_time(number, tick):
    game = des.Game(evolve(tows.game(number, tugs=1), turns=12), seed=1)
    if tick:
        game.run(Moment.of_tick(tick, 32))
    if not game.over:
        check_plans(game.scenario, "Tug 1", game)


def check_plans(scenario, who, game=None):
    plans = des.advise(game or scenario, who).plans
    for plan in plans:
        replay = pasted(scenario, plan.to_dict()["orders"], None if game else who)
        assert des.odds(replay).chance_of("arrived") == plan.chance
        result = des.run(replay, dice=lambda roll: 1)
        assert (result.turn, result.impulse, result.refused) == (plan.turn, plan.impulse, 0)
        assert len(result.rolls) == len(plan.risks)
    for likelier, sooner in pairwise(plans):
        assert likelier.chance.p > sooner.chance.p
        assert (likelier.turn, likelier.impulse) > (sooner.turn, sooner.impulse)
    return plans


def test_a_player_can_choose_between_the_safe_way_and_the_quick_one():
    advice = des.advise(rescue(), "Tug")
    assert summary(advice) == [("careful", 1, 10, 24), ("quick grab", Fraction(2, 3), 7, 29)]
    assert [(each.ship, each.turn, each.chance.exact) for each in advice.plans[1].risks] == [
        ("Tug", 2, Fraction(1, 3))
    ]
    names = [(plan.name, plan.chance.exact) for plan in des.advise(STRAINED_RUN).plans]
    assert names[0] == ("out of warp", 1)
    assert names[1][0] == "direct"


def test_a_plan_can_be_given_in_a_game_under_way():
    game = played(rescue(), (2, 9))
    for plan in des.advise(game, "Tug").plans:
        copy = game.copy()
        for each in plan.orders:
            copy.give(each)
        assert des.odds(copy.scenario).chance_of("arrived") == plan.chance


def test_a_ship_with_no_pilot_is_told_to_come_about_with_its_prize():
    ships = ship("Kite", 20, max_warp=None), ship("Wren", at=(0, -1)), link("Kite", "Wren")
    goals = des.Catch(chaser="Kite", target="Wren", by="tractor")
    home = des.Arrive(ship="Wren", at=(0, 40), within=2, after_catch=True)
    advice = des.advise(played(flight(*ships, goals, home, turns=10), (1, 4)))
    assert len([each for each in advice.orders if each.steer]) == 3
    assert summary(advice) == [("careful", 1, 5, 32)]


def test_a_tug_that_is_chased_is_told_to_hold_its_course_for_home():
    ships = ship("Tug", 20, max_warp=None, facing="D"), ship("Barge", at=(0, -1)), ship("Pirate", at=(0, 300))
    goals = des.Catch(chaser="Pirate", target="Tug"), des.Arrive(ship="Barge", at=(0, 20), within=2)
    advice = des.advise(flight(*ships, link("Tug", "Barge"), *goals, turns=10), "Tug")
    assert not [each for each in advice.orders if each.steer]
    assert summary(advice) == [("as ordered", 1, 2, 29)]


def test_of_several_arrivals_each_side_is_advised_on_its_own():
    goals = (
        des.Catch(chaser="Kite", target="Wren", by="tractor"),
        des.Arrive(ship="Wren", at=(0, 60), within=2, after_catch=True),
        des.Arrive(ship="Wren", at=(0, -60), border="A"),
    )
    scenario = flight(ship("Kite", 40), ship("Wren", at=(0, -30)), *goals, turns=12)
    for who, arrival in (("Kite", 1), ("Wren", 2)):
        (plan, *_) = des.advise(scenario, who).plans
        result = des.run(pasted(scenario, plan.orders))
        assert (result.arrival, result.winner, plan.chance.exact) == (arrival, who, 1)


def test_a_chaser_has_no_plan_to_bring_in_the_ship_that_it_is_to_stop():
    assert des.advise(rescue(), "Raider").plans == des.advise(BORDER_RUN, "Owl").plans == ()


def test_with_no_plan_it_says_what_was_in_the_way():
    advice = des.advise(evolve(prize(stopped=True), turns=4), "Kite")
    assert advice.plans == ()
    assert "whole group must be at rest, and Wren is at speed" in " ".join(advice_lines(advice))


def test_advised_orders_name_the_rolls_that_they_force():
    assert des.advise(played(two_patrols(), 3), "Owl").risks == ()
    risks = des.advise(played(rescue(reckless=True), 1), "Tug").to_dict()["risks"]
    assert [(each["ship"], each["turn"], each["impulse"], each["chance"]["exact"]) for each in risks] == [
        ("Tug", 2, 30, "1/3")
    ]


def test_pasted_advice_leaves_the_odds_as_they_were():
    ships = (
        ship("Kite", 64, allocated_speed=31, max_warp=5, drive="transwarp", pilot="pursue"),
        ship("Wren", 64, allocated_speed=31, max_warp=5, at=(-9, -105), facing="B", pilot="evade"),
    )
    scenario = flight(*ships, des.Catch(chaser="Kite", target="Wren", by="tractor"), turns=4)
    orders = des.advise(scenario).orders
    assert not any(each.pilot for each in orders)
    assert des.odds(pasted(scenario, orders)).outcomes == des.odds(scenario).outcomes


def test_the_command_words_each_plan_and_prints_one_to_paste(cli, tmp_path):
    des.save(rescue(), file := tmp_path / "rescue.toml")
    words = cli("advise", file, "--ship", "Tug").stdout
    assert "Plan 1, careful: it arrives every time, on turn 10, impulse 24." in words
    assert "At 2.30, Tug rolls for the contact, and breaks down 33.33% of the time." in words
    assert "has 2 plans" in cli("advise", file, "--ship", "Tug", "--plan", 3).stderr
    tables = cli("advise", file, "--ship", "Tug", "--plan", 2).stdout
    file.write_text(file.read_text(encoding="utf-8") + tables, encoding="utf-8")
    assert json.loads(cli("odds", file, "--json").stdout)["outcomes"]["arrived"]["exact"] == "2/3"
