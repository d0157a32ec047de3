"""The replay page in a real browser: that it shows what the engine played, and that its controls work."""

import math
import os
import time

import pytest

import des
from des.core.clock import Until
from des.core.events import Roll
from des.core.log import Log
from des.core.words import printable
from des.game import dice_for, play, with_dice
from des.reports.replay import page
from tests.raid.table import seen_by
from tests.reports import games

pytestmark = pytest.mark.slow


def until(scenario, tick, per_turn):
    """What `des run --until` gives."""
    turn, part = divmod(tick - 1, per_turn)
    return play(scenario, dice_for(scenario), Log(record=False), Until(turn + 1, part + 1)).to_dict()


def config(name):
    return with_dice(des.load(games.CONFIGS / f"{name}.toml"), 7, None)


FLIGHTS = {
    "brawl": games.brawl,
    "far corner": lambda: games.brawl(10**12 - 100),
    "corrected": games.corrected,
    "long chase": games.long_chase,
    **{
        name: lambda name=name: config(name)
        for name in ("rescue_tow", "asteroid_jump", "hub", "emergency_stop")
    },
}


@pytest.mark.parametrize("name", FLIGHTS)
def test_a_flight_has_its_ships_where_the_engine_had_them(replay, name):
    scenario = FLIGHTS[name]()
    result = des.run(scenario)
    end = (result.turn - 1) * 32 + result.impulse
    replay.open(result)
    for tick in {min(tick, end) for tick in (1, 4, 8, 12, 20, 32, 33, end // 2 + 1, end - 1 or 1, end)}:
        replay.scrub(tick)
        then, shown = until(scenario, tick, 32), replay.ships()
        assert replay.now == f"Turn {then['turn']}, impulse {then['impulse']}"
        for ship, state in then["ships"].items():
            assert shown[ship][:2] == [f"speed {state['speed']:,}", f"{state['at']} facing {state['facing']}"]
            for note in ("tumbling", "recovering", "destroyed"):
                assert (note in shown[ship]) == state[note]
        holds = [[ship, fact[6:]] for ship in shown for fact in shown[ship] if fact.startswith("holds ")]
        assert sorted(holds) == sorted(then["links"])


@pytest.mark.parametrize("corner", [0, -15, 10**12 - 100])
def test_a_grab_is_drawn_in_the_right_hexes(replay, corner):
    scenario = games.brawl(corner)
    replay.open(des.run(scenario), "1.3")
    assert replay.texts("#map .beam") == []
    replay.press("ArrowRight")
    assert len(replay.texts("#map .beam")) == 1
    ships = until(scenario, 4, 32)["ships"]
    for number, name in enumerate(("Tug", "Prize")):
        place = [str(part) if corner <= 0 else f"…{part % 100:02}" for part in ships[name]["at"]]
        assert replay.hex_under(number) == ",".join(place)
    assert replay.tab.get_attribute("[data-ship='1'] .hull", "transform") == "rotate(60)"


def test_the_map_shows_terrain_a_jump_and_a_tumble(replay):
    replay.open(des.run(games.brawl()), "1.4")
    assert [
        len(replay.texts(drawn)) for drawn in ("#map .disc.hazard", "#map .trail.jump", "#map .spin")
    ] == [1, 0, 0]
    replay.scrub(13)
    assert [len(replay.texts(drawn)) for drawn in ("#map .disc.solid", "#map .trail.jump", "#map .spin")] == [
        1,
        1,
        1,
    ]
    assert [len(replay.texts(f"#map [data-tip$='{sign}']")) for sign in ("Breakdown", "Tumble")] == [1, 1]


def test_the_map_follows_a_long_chase_from_afar_to_the_catch(replay):
    result = des.run(games.long_chase())
    replay.open(result)
    box = replay.tab.locator("#map").bounding_box()
    assert "54,500 hexes" in replay.texts(".ruler text")
    for tick in (0, 1_000, 2_000):
        replay.scrub(tick)
        places = [replay.drawn_at(ship) for ship in (0, 1)]
        assert all(0 < x < box["width"] and 0 < y < box["height"] for x, y in places)
        assert math.dist(*places) > box["height"] / 2
        assert replay.texts(".hex-number") == []
    replay.press("End")
    assert replay.texts(".hex-number")


def test_the_map_zooms_pans_and_follows_again(replay):
    replay.open(games.played("border_run"))
    hound, hare = replay.drawn_at(0), replay.drawn_at(1)
    replay.press("-")
    assert math.dist(replay.drawn_at(0), replay.drawn_at(1)) == pytest.approx(
        math.dist(hound, hare) / 2, abs=0.2
    )
    replay.press("f")
    mouse = replay.tab.mouse
    mouse.move(200, 200)
    mouse.down()
    mouse.move(240, 210)
    mouse.up()
    assert replay.drawn_at(0) == pytest.approx((hound[0] + 40, hound[1] + 10), abs=0.2)
    assert replay.tab.get_attribute("#follow", "aria-pressed") == "false"
    replay.tab.click("#follow")
    assert replay.drawn_at(0) == hound
    replay.tab.click(".ship:has-text('Hare')")
    assert replay.hex_under(1) == "0,-60"


def test_the_keys_step_by_impulse_turn_and_event(replay):
    replay.open(games.played("border_run"))
    assert replay.now == "Turn 1, start"
    assert replay.press("ArrowLeft") == "Turn 1, start"
    assert replay.press("ArrowRight", "ArrowRight") == "Turn 1, impulse 2"
    assert replay.press("Shift+ArrowRight") == "Turn 1, impulse 32"
    assert replay.press("n") == "Turn 2, start"
    assert replay.press("n") == "Turn 3, start"
    assert replay.press("ArrowRight") == "Turn 3, impulse 1"
    assert replay.press("p", "p") == "Turn 2, start"
    assert replay.press("End", "ArrowRight") == "Turn 8, impulse 13"
    assert replay.press("Shift+ArrowLeft") == "Turn 7, impulse 32"
    replay.tab.focus("#scrub")
    assert replay.press("Home", "ArrowRight") == "Turn 1, impulse 1"


def test_the_keys_still_work_after_a_rate_is_picked_or_a_table_is_clicked(replay):
    replay.open(games.played("border_run"))
    replay.tab.focus("#rate")
    replay.press("ArrowUp")
    assert replay.press("ArrowRight", "ArrowRight", "ArrowLeft") == "Turn 1, impulse 1"
    assert replay.press("End") == "Turn 8, impulse 13"
    assert replay.press("Home", "n") == "Turn 2, start"
    replay.press("Space")
    assert replay.tab.get_attribute("#play", "aria-pressed") == "true"
    assert replay.tab.input_value("#rate") == "0.25"
    replay.tab.click(".sheet")
    assert replay.press("Home", "ArrowRight") == "Turn 1, impulse 1"


@pytest.mark.parametrize(
    ("name", "keys", "moment"),
    [
        ("border_run", ("Shift+ArrowRight", "ArrowRight"), "Turn 2, impulse 1"),
        ("border_run", ("n", "n"), "Turn 3, start"),
        ("battle_convoy", ("ArrowRight",), "Turn 1, step 1"),
        ("raid_on_the_yards", ("Home",), "Turn 1, start"),
    ],
)
def test_a_reload_opens_at_the_same_moment(replay, name, keys, moment):
    replay.open(games.played(name))
    steps = replay.tab.evaluate("history.length")
    assert replay.press(*keys) == moment
    replay.reload()
    assert (replay.now, replay.tab.evaluate("history.length")) == (moment, steps)


def test_a_live_page_keeps_its_moment_until_it_is_left_alone(replay):
    replay.tab.clock.install()
    replay.open(games.played("border_run"), live=True)
    assert replay.now == "Turn 8, impulse 13"
    replay.press("ArrowLeft")
    replay.reload()
    assert replay.now == "Turn 8, impulse 12"
    replay.tab.clock.fast_forward(31_000)
    replay.tab.wait_for_selector("#now:text-is('Turn 8, impulse 13')")


def test_a_live_page_keeps_its_view_of_the_map(replay):
    replay.open(games.played("border_run"), live=True)
    replay.choose(".ship:has-text('Hare')")
    replay.press("-", "-")
    drawn = replay.drawn_at(0), replay.drawn_at(1)
    replay.reload()
    assert (replay.drawn_at(0), replay.drawn_at(1)) == drawn


def test_a_live_page_says_what_is_awaited_and_when_it_is_no_longer_fed(replay):
    replay.open(games.played("border_run"), live=True, awaited="Roll a d6.", closed=True)
    assert replay.texts(".banner")[0].startswith("Roll a d6. The prompt has closed")
    assert replay.texts("#age") == [""]
    long_ago = time.time() - 20 * 60 - 5
    os.utime(replay.folder / "0.html", (long_ago, long_ago))
    replay.reload()
    assert replay.texts("#age") == ["The prompt last wrote this page 20 minutes ago."]


@pytest.mark.parametrize("name", ["border_run", "battle_convoy", "raid_on_the_yards"])
def test_a_live_page_shows_a_game_that_has_not_begun(replay, name):
    replay.open(des.Game(config(name)).result(), live=True)
    assert replay.press("ArrowRight") == "Turn 1, start"


def test_the_wheel_zooms_on_a_ship_that_is_followed(replay):
    replay.open(games.played("border_run"), "8.13")
    replay.choose(".ship:has-text('Hare')")
    hare, apart = replay.drawn_at(1), math.dist(replay.drawn_at(0), replay.drawn_at(1))
    replay.tab.mouse.move(100, 200)
    replay.tab.mouse.wheel(0, 200)
    replay.tab.wait_for_function("() => !document.querySelector('.hex-number')")
    assert math.dist(replay.drawn_at(0), replay.drawn_at(1)) == pytest.approx(apart / 2, abs=1)
    replay.press("ArrowLeft")
    assert replay.drawn_at(1) == pytest.approx(hare, abs=1)


def test_play_runs_to_the_end_and_stops(replay):
    replay.open(games.played("border_run"), "8.8")
    replay.press("Space")
    replay.tab.wait_for_selector("#now:text('Turn 8, impulse 13')")
    assert replay.tab.get_attribute("#play", "aria-pressed") == "false"
    assert replay.texts("figcaption span:not(:first-child) b") == ["1", "801", "279", "216"]


def test_clicking_a_roll_goes_to_it_and_it_shows_its_die_need_and_rule(replay):
    result = games.played("hostile_grab")
    roll = next(event for event in result.events if isinstance(event, Roll))
    replay.open(result)
    entry = replay.tab.locator(".entry", has_text=str(roll))
    entry.click()
    assert replay.now == f"Turn {roll.turn}, impulse {roll.impulse}"
    assert entry.locator(".roll").text_content() == f"{roll.faces[0]}d6 against {roll.need}"
    assert entry.locator(".rule").text_content() == roll.rule
    assert entry.get_attribute("aria-current") == "true"


def test_a_long_game_opens_deflated_with_only_a_page_of_its_log(replay):
    scenario = games.marathon(turns=400)
    replay.open(des.run(scenario), "333.7")
    assert replay.tab.text_content("#record").startswith('"')
    ship = until(scenario, 332 * 32 + 7, 32)["ships"]["Runner 3"]
    assert replay.ships()["Runner 3"][1] == f"{ship['at']} facing {ship['facing']}"
    entries = replay.texts(".entry")
    assert len(entries) == 300
    replay.tab.click(".more >> nth=0")
    assert replay.texts(".entry")[150] == entries[0]


@pytest.mark.parametrize("name", ["battle_convoy", "battle_standard"])
def test_a_battle_has_its_ships_where_the_engine_had_them(replay, name):
    scenario = config(name)
    result = des.run(scenario)
    end = (result.turn - 1) * 6 + result.step
    replay.open(result)
    for tick in (2, 3, 6, 9, 11, 12, end // 2, end):
        replay.scrub(tick)
        then, shown = until(scenario, tick, 6)["ships"], replay.ships()
        assert {ship for ship in shown if "in reserve" not in shown[ship]} == set(then)
        for ship, state in then.items():
            assert shown[ship][:3] == [f"{state['power']:,}", state["side"], str(state["at"])]
            assert (state["status"] in shown[ship]) == (state["status"] != "active")


def test_a_battle_shows_its_fire_and_its_craft(replay):
    result = games.played("battle_convoy")
    replay.open(result, "2.3")
    assert replay.texts("#map .salvo") == []
    assert sorted(replay.texts(".craft")) == ["4", "8"]
    replay.press("ArrowRight")
    hits = [bool(event.hits) for event in result.events if event.name == "fire" and event.when == (2, 4)]
    assert [len(replay.texts(f"#map .salvo.{sort}")) for sort in ("hit", "miss")] == [
        sum(hits),
        hits.count(False),
    ]


@pytest.mark.parametrize("side", [None, "Klingon", "Federation"])
def test_a_raid_shows_its_verdict_log_and_books(replay, side):
    result = games.played("raid_on_the_yards")
    result = seen_by(side, result) if side else result
    replay.open(result)
    assert replay.texts("h1") == [result.verdict]
    said = replay.texts(".said")
    assert all(text.startswith(str(event)) for text, event in zip(said[:-1], result.events, strict=True))
    assert replay.texts(".books h2") == [sheet.title for sheet in result._sheets()]
    assert replay.texts("#lanes .future") == []
    assert replay.press("Home", "n") == "Turn {}, phase {}".format(*result.events[0].when)
    assert replay.texts("#lanes .future")


def test_users_text_stays_text(replay):
    result = des.run(games.hostile_names())
    replay.open(result, "1.5")
    assert list(replay.ships()) == [printable(name) for name in games.HOSTILE]
    assert replay.tab.title() == printable(result.scenario.title)
    assert len(replay.texts("script")) == 2


@pytest.mark.parametrize("name", ["rescue_tow", "battle_convoy", "raid_on_the_yards"])
def test_a_dark_phone_needs_no_sideways_scrolling(replay, name):
    replay.tab.set_viewport_size({"width": 340, "height": 700})
    replay.tab.emulate_media(color_scheme="dark")
    replay.open(games.played(name), "2.2")
    assert replay.tab.evaluate("document.documentElement.scrollWidth") <= 340
    assert replay.tab.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(13, 16, 22)"


def test_the_policy_stops_any_script_but_the_pages_own(replay):
    replay.open(games.played("border_run"))
    replay.tab.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
    )
    assert replay.tab.evaluate("window.ran") is None
    assert "Content Security Policy" in replay.troubles.pop()


def test_without_scripts_the_verdict_and_the_tables_are_left(browser, tmp_path):
    result = games.played("rescue_tow")
    (tmp_path / "page.html").write_text(page(result), encoding="utf-8")
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto((tmp_path / "page.html").as_uri())
        shown = tab.inner_text("body")
    assert result.verdict in shown
    assert "holds Freighter" in shown
    assert "Follow" not in shown
