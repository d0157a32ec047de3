"""The raid file, and what holds of any record at all."""

import json
import pickle
import re
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.files.document import Document
from des.files.load import build
from des.raid.scenario import Raid
from des.reports.text import story
from tests.hypothesis_sizes import examples
from tests.raid.table import ASK, SHIPS, at, demolish, raid, refusals, seen_by, standing, times

ROOT = Path(__file__).parents[2]
CITED = set(re.findall(r"\b[TSODCV]\d\b", (ROOT / "docs/raid-rules.md").read_text(encoding="utf-8")))


def loaded(*orders, ships=SHIPS, **keys):
    return build(Document({"kind": "raid", "ship": list(ships), "order": list(orders), **keys}))


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({}, "the order has no action"),
        ({"lock_on": "Fang", "destroyed": "Fang"}, "the order has 2 actions"),
        ({"destroyed": "Fnag"}, 'no ship named "Fnag". Did you mean "Fang"?'),
        ({"ship": "Fang", "destroyed": False}, "false records nothing"),
        ({"destroyed": []}, "too short"),
        ({"destroyed": 3}, "3 is not text"),
        ({"destroyed": True}, "Say which ship"),
        ({"damage": 3}, "Say which ship"),
        ({"chase": "Fang"}, "Say which ship"),
        ({"ship": "Fang", "damage": 3.9}, "not a whole number"),
        ({"ask": "chase"}, "Say which side asks"),
        ({"side": "Klingon", "ask": "cloaks"}, "Choose from: chase, demolition"),
        ({"ship": ["Hood", "Tug"], "board": "Hulk"}, "board takes one ship"),
        ({"board": "Hulk", "cue": "moving"}, "this goes only with lock_on"),
        ({"ship": "Hood", "chase": "Fang", "settle": "game", "need": 3}, 'only with settle = "die"'),
        ({"destroyed": "Fang", "phase": 4}, "past the limit of 3"),
        ({"destroyed": "Fang", "turn": 6}, "past the last turn, 5"),
    ],
)
def test_a_malformed_order_is_one_load_error(order, message):
    with pytest.raises(des.ScenarioError) as raised:
        loaded(at(1) | order, turns=5)
    assert len(raised.value.problems) == 1
    assert message in str(raised.value)


def test_only_a_ship_of_no_value_may_leave_out_its_superstructure():
    assert loaded(ships=[{"name": "Hood", "side": "Federation"}]).ships[0].value == 0
    with pytest.raises(des.ScenarioError, match="cannot be scored without it"):
        loaded(ships=[{"name": "Hood", "side": "Federation", "value": 5}])


def test_orders_are_played_by_time_and_then_as_written():
    result = raid(at(2, ship="Fang", damage=1), at(1, 3, ship="Fang", damage=2), at(2, ship="Fang", damage=3))
    assert [event.damage for event in result.events] == [2, 1, 3]


def test_damage_alone_destroys_nothing():
    result = raid(at(1, ship=["Hood", "Fang"], damage=25))
    assert (standing(result, "Hood")["current"], standing(result, "Hood")["destroyed"]) == (-5, False)
    assert (result.score.federation_lost, result.score.klingon_lost) == (200, 60)


@pytest.mark.parametrize("action", ["destroyed", "captured", "warp_out"])
def test_an_action_names_its_ship_or_leaves_that_to_the_ship_key(action):
    forms = (
        {action: "Fang"},
        {action: ["fang"]},
        {"ship": "Fang", action: True},
        {"ship": "Fang", action: "Fang"},
    )
    (events,) = {raid(at(1, **form)).events for form in forms}
    assert [event.ship for event in events] == ["Fang"]


def test_a_prize_changes_hands_and_can_be_taken_back():
    result = raid(
        at(1, ship="Hood", captured="Fang"), at(2, captured="Fang"), at(3, side="Klingon", captured="Fang")
    )
    assert times(result, "captured") == [(1, 1), (3, 1)]
    assert refusals(result) == ["T3 Fang is in Federation hands already"]
    assert not standing(result, "Fang")["operational"]


def test_a_side_has_a_limit_on_parties():
    result = raid(*[at(1, ship="Hood", board="Hulk")] * 201)
    assert refusals(result) == ["T2 the side has its limit of 200 parties away"]


NAME = st.sampled_from(["Hood", "Tug", "Fang", "Dock", "Hulk", "Hulk"])
ACTION = st.one_of(
    st.fixed_dictionaries({"ask": st.just(["chase", "demolition"])}),
    st.fixed_dictionaries({"lock_on": NAME}, optional={"cue": st.just("crew")}),
    st.fixed_dictionaries(
        {"board": NAME}, optional={"party": st.integers(9, 12), "purpose": st.just("demolish")}
    ),
    st.fixed_dictionaries({"chase": NAME}, optional={"settle": st.sampled_from(["die", "caught"])}),
    st.dictionaries(st.sampled_from(["casualties", "damage"]), st.integers(1, 11), min_size=1, max_size=1),
    *(
        st.dictionaries(st.sampled_from(actions), st.just(True) | NAME, min_size=1, max_size=1)
        for actions in (["beam_off", "trapped"], ["disarm", "reset"], ["captured", "destroyed", "warp_out"])
    ),
)
ORDER = st.builds(
    lambda who, what: who | what,
    st.fixed_dictionaries(
        {"turn": st.integers(1, 5), "phase": st.integers(1, 3), "ship": NAME},
        optional={"side": st.sampled_from(["Federation", "Klingon"])},
    ),
    ACTION,
)


@examples(60)
@given(st.lists(ORDER, max_size=25))
def test_any_record_plays_and_is_told_and_a_refusal_changes_nothing(orders):
    scenario = Raid(ships=SHIPS, orders=[ASK, demolish(), demolish(board="Dock"), *orders], seed=3, turns=8)
    result = des.run(scenario)
    assert build(Document(json.loads(json.dumps(scenario.to_dict())))) == scenario
    assert pickle.loads(pickle.dumps(result)).to_dict() == des.run(scenario, record=False).to_dict()
    for told in (result, seen_by("Federation", result), seen_by("Klingon", result)):
        assert {event.rule for event in told.events} <= CITED
        assert sorted(told.events, key=lambda event: event.when) == list(told.events)
        assert json.dumps([told.to_dict(), *(event.to_dict() for event in told.events), *story(told)])
        assert told.to_dict()["due"] == []
    if scenario.orders[3:]:
        last = max(reversed(scenario.orders[3:]), key=lambda order: order.when)
        others = list(scenario.orders)
        del others[max(n for n, order in enumerate(others) if order is last)]
        without = des.run(evolve(scenario, orders=others))
        if last.when > (2, 1) and without.refused < result.refused:
            assert without.to_dict() == result.to_dict() | {"refused": without.refused}


@pytest.mark.parametrize(
    ("keys", "opening"),
    [
        ({"until": (1, 2)}, "If the raid ended at turn 1, phase 2: Intermediate"),
        ({"until": (9, 1), "turns": 4}, "Intermediate"),
        ({}, "Intermediate"),
    ],
)
def test_a_result_in_mid_game_is_not_told_as_final(keys, opening):
    assert raid(at(3, destroyed="Fang"), **keys).verdict.startswith(opening)
