"""The replay page under a finger."""

import math

import pytest

import des
from tests.reports import games

pytestmark = pytest.mark.slow

TIME_AXES = [
    ("rescue_tow", ".plot"),
    ("rescue_tow", "#axis"),
    ("rescue_tow", "#scrub"),
    ("battle_convoy", ".plot"),
    ("raid_on_the_yards", "#lanes"),
]


@pytest.mark.parametrize(("name", "part"), [*TIME_AXES, ("rescue_tow", "#map"), ("battle_convoy", "#map")])
def test_a_finger_that_goes_up_scrolls_the_page_and_changes_nothing(phone, name, part):
    phone.open(games.played(name), "1.2")
    start = phone.middle_of(part)
    before = phone.now, phone.texts("[aria-pressed='true']")
    scrolled = phone.scrolled
    phone.drag((start, (14, -160)))
    phone.tab.wait_for_function(f"() => scrollY > {scrolled + 60}")
    assert (phone.now, phone.texts("[aria-pressed='true']")) == before


@pytest.mark.parametrize(
    "curve",
    [
        [(0, 0), (-5, -3), (-9, -7), (-12, -20), (-14, -60), (-15, -110)],
        [(0, 0), (-13, -4), (-13, -30), (-14, -110)],
    ],
)
@pytest.mark.parametrize("part", [".plot", "#map"])
def test_a_gesture_that_curves_into_a_scroll_changes_nothing(phone, part, curve):
    phone.open(games.played("rescue_tow"), "1.2")
    x, y = phone.middle_of(part)
    scrolled, drawn = phone.scrolled, phone.drawn_at(0)
    phone.trace(*([(x + dx, y + dy)] for dx, dy in curve))
    phone.tab.wait_for_function(f"() => scrollY > {scrolled + 30}")
    assert (phone.now, phone.drawn_at(0)) == ("Turn 1, impulse 2", drawn)


def test_a_battles_map_power_and_controls_share_one_screen(phone):
    phone.open(games.played("battle_standard", 7), "2.4")
    assert all(phone.boxes(part)[0][3] < 664 for part in ("#map", ".roster", "#play"))
    assert phone.boxes("h1")[0][3] < 664 / 6
    for left, top, right, bottom in phone.boxes("#map .tick"):
        for name in phone.boxes("#map .name"):
            assert name[2] <= left or right <= name[0] or name[3] <= top + 2 or bottom - 2 <= name[1]


def test_a_timer_that_is_running_is_on_the_first_screen(phone):
    game = des.Game(des.load(games.CONFIGS / "raid_on_the_yards.toml"))
    while not (result := game.result()).to_dict()["due"]:
        game.step()
    phone.open(result)
    assert result.to_dict()["due"][0]["ship"] in phone.texts("#urgent td")
    assert phone.boxes("#urgent")[0][3] < 664


@pytest.mark.parametrize(("name", "part"), TIME_AXES)
def test_a_finger_that_goes_sideways_sets_the_time(phone, name, part):
    result = games.played(name)
    phone.open(result, "1.2")
    x, y = phone.middle_of(part)
    scrolled = phone.scrolled
    phone.drag(((x, y), (385 - x, 12)))
    assert (phone.now, phone.scrolled) == (phone.press("End"), scrolled)
    assert phone.now.startswith(f"Turn {result.turn},")


def test_a_pinch_on_a_chart_leaves_the_time_alone(phone):
    phone.open(games.played("rescue_tow"), "1.2")
    x, y = phone.middle_of(".plot")
    phone.drag(((x - 30, y), (-60, 0)), ((x + 30, y), (60, 0)))
    assert phone.now == "Turn 1, impulse 2"


def test_a_sideways_finger_pans_the_map_and_two_fingers_zoom_it(phone):
    phone.open(games.played("border_run"))
    x, y = phone.middle_of("#map")
    hound = phone.drawn_at(0)
    phone.drag(((x - 90, y), (60, 10)))
    assert phone.drawn_at(0) == pytest.approx((hound[0] + 60, hound[1] + 10), abs=1)
    gap = math.dist(phone.drawn_at(0), phone.drawn_at(1))
    phone.drag(((x, y - 80), (0, 40)), ((x, y + 80), (0, -40)))
    assert math.dist(phone.drawn_at(0), phone.drawn_at(1)) == pytest.approx(gap / 2, rel=0.05)


def test_a_drag_that_starts_on_a_ship_goes_on_when_the_ship_is_redrawn(phone):
    phone.open(games.played("border_run"))
    start, hound = phone.middle_of("[data-ship='0']"), phone.drawn_at(0)
    phone.drag((start, (-80, 0)))
    assert phone.drawn_at(0) == pytest.approx((hound[0] - 80, hound[1]), abs=1)


@pytest.mark.parametrize("name", ["rescue_tow", "battle_convoy", "raid_on_the_yards"])
def test_the_present_event_is_beside_the_controls(phone, name):
    phone.open(games.played(name), "1.1")
    for _ in range(4):
        phone.choose("[data-do='onEvent']")
        [(_, top, _, _)] = phone.boxes("#play")
        shown = zip(
            phone.boxes(".entry[aria-current='true']"),
            phone.in_log(".entry[aria-current='true']"),
            strict=True,
        )
        bottom = next(box[3] for box, is_shown in shown if is_shown)
        assert 0 < bottom - top < 664 / 2
