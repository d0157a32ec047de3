"""Whole battles under captains."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.battle.power import Plant, Split, objection
from des.battle.space import within
from des.files.document import Document
from des.files.load import build
from tests.battle import trials
from tests.battle.helpers import CONFIGS, battle, duel, events, order
from tests.hypothesis_sizes import examples

TRACKED = ("arrive", "allocate", "move", "craft", "damage", "status")
NAMES = ["A1", "B1", "A2", "B2"]
names, places = st.sampled_from(NAMES), st.lists(st.integers(-35, 35), min_size=2, max_size=2)
counts = st.integers(0, 14)
ships = st.fixed_dictionaries(
    {"power": st.integers(1, 300)},
    optional={
        "at": places,
        "max_offence": counts,
        "max_defence": counts,
        "particle_weapons": st.integers(0, 3),
        "fighters": counts,
        "bombers": st.integers(0, 4),
        "speed_loss": st.integers(0, 5),
        "cids": st.fixed_dictionaries(
            {"percent": st.integers(0, 100), "capacity": counts, "step": st.just(20)}
        ),
    },
)
actions = st.one_of(
    st.tuples(st.just("allocate"), st.lists(st.integers(0, 7), min_size=3, max_size=3)),
    st.tuples(st.sampled_from(["fire", "toward", "away", "launch", "strike"]), names | st.booleans()),
    st.tuples(st.sampled_from(["hold", "recall", "withdraw"]), st.booleans()),
    st.tuples(st.sampled_from(["toward", "away"]), places),
    st.tuples(st.just("launch"), st.fixed_dictionaries({}, optional={"fighters": counts, "bombers": counts})),
)


@st.composite
def battles(draw):
    orders = draw(st.lists(st.tuples(names, st.integers(1, 4), actions), max_size=14))
    captains = st.sampled_from(["auto", "auto", "even", "none"])
    return battle(
        turns=14,
        side=[{"name": side, "captain": draw(captains), "reserve": ["GB"]} for side in "AB"],
        ship=[{"name": name, "side": name[0], **draw(ships)} for name in NAMES],
        order=[order(ship, turn, **{word: value}) for ship, turn, (word, value) in orders if value != ship],
    )


@examples(60)
@given(battles(), st.integers(0, 99))
def test_any_battle_plays_the_same_from_its_own_record(scenario, seed):
    result = des.run(scenario, seed=seed)
    assert tuple(face for event in result.events for face in getattr(event, "faces", ())) == result.rolls
    assert all(str(event) and json.dumps(event.to_dict()) for event in result.events)
    assert des.run(scenario, seed=seed, record=False).to_dict() == result.to_dict()
    stored = build(Document(json.loads(json.dumps(scenario.to_dict()))))
    assert stored == scenario
    assert des.run(stored, seed=seed + 1, dice=result.rolls).events == result.events


@examples(60)
@given(battles(), st.integers(0, 99))
def test_the_events_alone_give_the_result_and_break_no_rule(scenario, seed):
    result = des.run(scenario, seed=seed)
    seen = {}
    for event in (event.to_dict() for event in result.events if event.name in TRACKED):
        ship = seen.setdefault(event["ship"], {})
        if event["event"] == "allocate":
            plant = Plant(ship["power"], ship.get("max_offence", 99), ship.get("max_defence", 99))
            assert objection(Split(event["speed_paid"], event["offence"], event["defence"]), plant) is None
        if event["event"] == "move":
            assert within(ship["at"], event["at"], 3 * ship["speed"])
        assert event["event"] == "craft" or "status" not in ship
        ship.update(event)
    for name, ship in result.to_dict()["ships"].items():
        drawn = {"status": "active", **seen[name]}
        assert all(
            drawn[fact] == ship[fact] for fact in ("at", "power", "status", "cids", "fighters", "bombers")
        )


@pytest.mark.parametrize("file", sorted(CONFIGS.glob("battle_*.toml")), ids=lambda file: file.stem)
def test_every_rule_cited_is_in_the_reference(file):
    reference = (CONFIGS.parent / "docs" / "battle-rules.md").read_text(encoding="utf-8")
    assert all(f"## {event.rule} " in reference for event in des.run(des.load(file)).events)


@pytest.mark.slow
def test_the_captain_beats_an_even_split():
    outcomes = trials.mirrored(96)
    assert outcomes["auto"] >= 1.5 * outcomes["even"]
    assert not outcomes["ended"]


@pytest.mark.slow
def test_the_figures_in_the_docs():
    docs = (CONFIGS.parent / "docs" / "battle.md").read_text(encoding="utf-8")
    for outcomes in trials.mirrored(1000), trials.standard(1000):
        (_, most), (_, next_most) = outcomes.most_common(2)
        assert f"| {most} | {next_most} | {outcomes['drawn']} | {outcomes['ended']} |" in docs
    assert most <= 650


def test_a_captain_closes_from_beyond_sensor_range():
    result = des.run(duel(gap=200, captain="auto", turns=100), seed=1)
    assert (events(result, "fire")[0].turn, result.outcome) == (6, "won")


def test_a_captain_closes_to_use_particle_weapons():
    red, blue = {"particle_weapons": 4, "max_offence": 0}, {"max_offence": 0, "speed_loss": 5}
    result = des.run(duel(red=red, blue=blue, captain="auto", turns=6), seed=1)
    assert events(result, "fire")[-1].range <= 10


def test_a_captain_does_not_waste_fire_on_a_ship_that_should_already_fall():
    ships = [{"name": name, "side": "A", "power": 200, "at": [0, 0]} for name in ("A1", "A2")]
    ships += [{"name": name, "side": "B", "power": 20, "at": [0, 30]} for name in ("B1", "B2")]
    result = des.run(battle(turns=1, ship=ships), seed=1)
    assert [(e.ship, e.target) for e in events(result, "fire")][:2] == [("A1", "B1"), ("A2", "B2")]


def test_a_captain_steers_for_the_ship_that_it_is_told_to_fire_at():
    ships = [{"name": "A", "side": "A", "power": 200, "at": [0, 0]}]
    ships += [
        {"name": name, "side": "B", "power": 1, "at": [0, y]} for name, y in (("Near", 30), ("Far", -55))
    ]
    result = des.run(battle(turns=1, ship=ships, order=[order("A", fire="Far")]), seed=1)
    assert [event.target for event in events(result, "fire")] == ["Far"]


def test_a_captain_pays_for_top_speed_when_told_to_move():
    scenario = duel(order("Red", away="Blue"), blue={"max_offence": 0, "max_defence": 0}, captain="auto")
    assert des.run(scenario, seed=1).ships["Red"].at == (0, -15)


def test_a_beaten_captain_withdraws_unless_told_where_to_go():
    hit = [order("Red", allocate=[0, 10, 0]), order("Red", fire="Blue"), order("Blue", allocate=[0, 0, 0])]
    hit += order("Red", 2, fire=False), order("Red", hold=True)
    for more, withdraws in (([], True), ([order("Blue", 2, hold=True)], False)):
        result = des.run(duel(*hit, *more, captain="auto", turns=2), dice=[0] * 8 + [99] * 2, seed=1)
        assert [event.ship for event in events(result, "withdraw")] == ["Blue"] * withdraws


def test_a_stalemate_ends_when_the_weaker_side_leaves():
    harmless = {"max_offence": 0}
    result = des.run(duel(red=harmless, blue={**harmless, "power": 150}, captain="auto", turns=100), seed=1)
    assert (result.winner, result.reason, events(result, "withdraw")[0].turn) == ("Reds", "withdrawal", 11)


ADRIFT = {"speed_loss": 5}


def harmless(*ships):
    """Ships that cannot hurt each other. Each is a side, an x, and any other keys."""
    return battle(
        ship=[
            {"name": f"{side}{n}", "side": side, "power": 100, "max_offence": 0, "at": [x, 0], **keys}
            for n, (side, x, keys) in enumerate(ships)
        ]
    )


@pytest.mark.parametrize(
    ("ships", "winner", "turn", "statuses"),
    [
        # They meet in one place, and then flee the same way. 5 turns at 15 inches would have parted them.
        ([("A", 0, {"max_offence": 3}), ("B", 30, {"max_offence": 3})], None, 15, ["withdrawn"] * 2),
        ([("A", 0, ADRIFT), ("B", 30, ADRIFT)], None, 11, ["withdrawn"] * 2),
        ([("A", 0, ADRIFT), ("B", 300, ADRIFT)], None, 11, ["withdrawn"] * 2),
        ([("A", 0, {"power": 150}), ("B", 30, ADRIFT)], "A", 11, ["active", "hulk"]),
        ([("A", 0, {"power": 150} | ADRIFT), ("B", 30, ADRIFT)], "A", 11, ["active", "hulk"]),
    ],
)
def test_ships_that_cannot_part_do_not_keep_a_battle_going(ships, winner, turn, statuses):
    result = des.run(harmless(*ships), seed=1)
    assert (result.outcome, result.winner, result.turn) == ("won" if winner else "drawn", winner, turn)
    assert [ship.status for ship in result.ships.values()] == statuses


def test_slow_ships_are_given_the_time_to_part():
    result = des.run(harmless(("A", 0, {"speed_loss": 4}), ("B", 3, ADRIFT)), seed=1)
    ours, theirs = (ship.at for ship in result.ships.values())
    assert (result.outcome, within(ours, theirs, 60)) == ("drawn", False)
