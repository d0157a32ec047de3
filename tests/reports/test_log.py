"""The page's log, its marks and its tables, in a browser."""

import pytest

import des
from des.battle.events import Throws
from des.reports.replay.rules import statements
from tests.raid.table import ASK, at, demolish, raid
from tests.reports import games

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", [games.convoy, lambda: des.load(games.CONFIGS / "transwarp_dash.toml")])
def test_a_jump_is_told_as_the_terminal_tells_it_and_has_a_mark(replay, game):
    result = des.run(game())
    jumps = [str(event) for event in result._story() if " jumps " in str(event)]
    replay.open(result)
    assert jumps
    assert replay.texts(".said:has(.icon):has-text(' jumps ')") == jumps
    assert replay.texts(".said:has-text(' flies ')") == []
    assert len(replay.boxes("#axis [data-tip$='Jump']")) == len(jumps)


@pytest.mark.parametrize(
    "way", ["#axis [data-tip$='Breakdown']", ".entry:has-text('Northbound has a BREAKDOWN')"]
)
def test_a_breakdown_brings_its_failed_rolls_into_view_and_they_stand_out(either, way):
    either.open(games.hub_breaks_down())
    either.choose(way)
    assert either.now == "Turn 1, impulse 4"
    assert either.in_log(".entry:has-text('FAILS')") == [True, True]
    assert either.texts(".failed .face") == ["5", "6", "1"]
    grounds = either.tab.eval_on_selector_all(
        ".face", "all => all.map(e => getComputedStyle(e).backgroundColor)"
    )
    assert [ground == grounds[0] for ground in grounds] == [True, True, False, True, False, False]


def test_the_hits_of_a_volley_stand_out(replay):
    result = games.played("battle_convoy")
    volleys = [event for event in result.events if isinstance(event, Throws) and event.when == (2, 4)]
    hits = [face for volley in volleys for face in sorted(volley.faces) if face <= int(volley.need[-2:])]
    replay.open(result, "2.4")
    shown = ".hit[aria-current='true']:has-text(' fires ')"
    assert 0 < len(hits) < sum(len(volley.faces) for volley in volleys)
    assert replay.texts(f"{shown} .face") == [f"{face:02}" for face in hits]
    assert replay.in_log(shown)[0]


@pytest.mark.parametrize(
    ("name", "rule"), [("rescue_tow", "B-tractor"), ("battle_convoy", "B4"), ("raid_on_the_yards", "D2")]
)
def test_a_rules_id_shows_the_rule_and_leaves_the_time_alone(either, name, rule):
    result = games.played(name)
    either.open(result, "1.1")
    now, button = either.now, f".rule:text-is('{rule}') >> nth=0"
    either.choose(button)
    assert either.texts("#log .statement") == [statements(result.scenario.kind)[rule]]
    assert (either.in_log("#log .statement"), either.now) == ([True], now)
    either.choose(button)
    assert either.texts("#log .statement") == []


def test_a_raids_tables_say_that_they_show_the_end_and_give_their_rules(replay):
    result = games.played("raid_on_the_yards")
    replay.open(result, "3.1")
    assert replay.texts(".books .when") == ["At the end of the replay"] * len(result._sheets())
    assert replay.texts(".books .statement b") == ["V1", "V2", "V3", "V4", "V5"]


def test_a_reset_and_a_blast_have_marks_of_their_own(either):
    orders = (
        ASK,
        demolish(1, 1),
        at(2, 1, ship="Hood", trapped="Hulk"),
        at(3, 1, ship="Hood", reset="Hulk"),
        at(3, 2, destroyed="Fang"),
    )
    either.open(raid(*orders), "3.1")
    for label, moment in (("Charge reset", "Turn 3, phase 1"), ("Charge blows", "Turn 4, phase 1")):
        either.choose(f"#lanes [data-tip$='{label}']")
        assert (either.now, either.tip) == (moment, f"{moment}: {label}")
    assert {"Charge reset", "Charge blows", "Destroyed"} <= set(either.texts("#legend > span"))
    either.choose("#lanes [data-tip='Fang']")
    assert (either.now, either.tip) == ("Turn 4, phase 1", "Fang")
