"""Games that once got a false or misleading answer, each with its right one."""

import pytest
from attrs import evolve

import des
from des.core.scenario import VERSION
from des.flight.pilots import pursue
from tests.flight.builders import events, flight, link, order, ship
from tests.hunts import bound, faster, pilots

CATCH = des.Catch(chaser="Hound", target="Hare")


def hound(speed, max_warp, **keys):
    return ship("Hound", speed, **{"allocated_speed": 31, "max_warp": max_warp, **keys})


def hare(speed, max_warp, **keys):
    return ship("Hare", speed, **{"allocated_speed": 31, "max_warp": max_warp, **keys})


def test_the_bound_allows_for_a_sprint_a_stop_and_a_tumble():
    ships = hound(125, 5, drive="transwarp"), hare(729, 9, at=(-250, -260), facing="C", pilot="flee")
    orders = order("Hound", pace=[42, 42, 41]), order("Hound", impulse=3, stop=True)
    result = des.run(flight(*ships, *orders, CATCH, turns=2), dice=[1])
    assert (result.outcome, result.turn, result.impulse, result.chase.earliest) == ("caught", 1, 11, (1, 11))


def test_the_bound_allows_for_damage_that_lets_a_ship_pace():
    ships = hound(31, 3, drive="transwarp"), hare(31, None, at=(0, -20))
    orders = order("Hound", 2, speed=27), order("Hound", 2, pace=[9, 9, 9])
    result = des.run(flight(*ships, *orders, des.Terrain(at=(0, -10), damage=5), CATCH, turns=2))
    assert (result.outcome, result.turn, result.impulse) == ("caught", 2, 2)
    assert result.chase.earliest <= (2, 2)


def test_a_slow_transwarp_ship_can_gain_for_ever_by_tumbling():
    # Speed 32 and a drift in one turn, then 31 in the next, outruns a steady 34.
    ships = hound(31, 3.18, drive="transwarp", breakdown="none"), hare(34, 3.25, at=(0, -70))
    sprint = [{"speed": 32}, {"pace": [11, 11, 10]}, {"impulse": 3, "stop": True}]
    orders = [order("Hound", turn, **action) for turn in range(1, 20, 2) for action in sprint]
    orders += [order("Hound", turn, speed=31) for turn in range(2, 20, 2)]
    result = des.run(flight(*ships, *orders, CATCH, turns=20), dice=lambda roll: 1)
    assert (result.outcome, result.refused) == ("caught", 0)
    assert result.chase.earliest <= (result.turn, result.impulse)


@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 25))])
def test_a_search_through_the_legal_orders_does_not_beat_the_bound(number):
    assert bound.beaten(number)[0] is None


def crossing(warp):
    ships = (
        hound(125, warp, pilot="pursue"),
        hare(27, 5, allocated_speed=27, at=(-62, -120), facing="D", pilot="flee"),
    )
    return flight(*ships, evolve(CATCH, by="tractor"), turns=30)


@pytest.mark.parametrize("warp", [6, 7, 8, 20])
def test_a_faster_ship_flies_the_slower_ones_course_if_that_is_sooner(warp):
    result = des.run(crossing(warp))
    assert (result.outcome, result.turn, result.impulse, result.rolls) == ("caught", 9, 26, ())


@pytest.mark.slow
def test_a_higher_rated_maximum_never_catches_later():
    assert [number for number in range(20, 30) if faster.is_later(faster.times(number))] == []


def test_a_log_whose_pilot_would_now_fly_otherwise_is_still_told_and_drawn(cli, tmp_path, monkeypatch):
    file, log, page = (tmp_path / name for name in ("chase.toml", "chase.jsonl", "chase.html"))
    des.save(crossing(7), file)
    with monkeypatch.context() as patch:
        patch.setattr(pursue, "_LOWER_WARPS", 0)
        cli("run", file, "--log", log)
    # A log of this version cannot have had another pilot, so it must have been edited.
    assert cli("run", log).exit_code == 1
    log.write_text(log.read_text(encoding="utf-8").replace(VERSION, "0.1.9"), encoding="utf-8")
    done = cli("run", log, "--html", page)
    assert (done.exit_code, "a pilot would now fly this game otherwise" in done.stderr) == (0, True)
    assert all("on turn 12, impulse 13" in text for text in (done.stdout, page.read_text(encoding="utf-8")))

    log.write_text(
        log.read_text(encoding="utf-8").replace('"side": "left"', '"side": "right"'), encoding="utf-8"
    )
    assert cli("run", log).exit_code == 1


def test_a_pilot_plans_no_pace_with_a_negative_part():
    tug = ship("Tug", drive="transwarp", move_cost=3, facing="F", at=(-71, -55), max_warp=3.5, pilot="tow")
    keys = {"breakdown": 1, "turn_mode": "F", "facing": "D", "at": (-43, -77), "displacer": True}
    cargo = ship("Cargo", allocated_speed=8, max_warp=8, pilot="evade", target="Lark", **keys)
    lark = ship("Lark", 27, allocated_speed=27, facing="F", at=(30, 93), max_warp=3.5)
    goal = des.Arrive(ship="Cargo", at=(367, -120), stopped=True)
    result = des.run(flight(tug, cargo, lark, order("Cargo", 4, 11, displace="B"), goal, turns=15), seed=925)
    assert (result.turn, result.refused) == (15, 0)


def test_a_pilots_order_to_a_ship_that_is_wrecked_first_is_not_refused():
    chaser = hound(0, 15, allocated_speed=8, facing="F", at=(-4, -5), pilot="pursue")
    tug = hare(
        0, 15, allocated_speed=27, drive="ultrawarp", move_cost=0.25, facing="F", at=(4, 8), pilot="flee"
    )
    rock = des.Terrain(at=(-13, -10), radius=2, effect="solid")
    result = des.run(flight(chaser, tug, link("Hare", "Hound"), rock, evolve(CATCH, by="weapons"), turns=3))
    assert (result.outcome, result.refused) == ("lost", 0)


@pytest.mark.parametrize("numbers", [range(1, 9), pytest.param(range(9, 300), marks=pytest.mark.slow)])
def test_no_pilot_aborts_a_random_game_or_has_an_order_refused(numbers):
    assert [(number, fault) for _, number, fault in pilots.survey(numbers) if fault] == []


def test_a_tug_keeps_out_of_the_rock_that_its_target_lies_in():
    tug = ship("Tug", allocated_speed=64, facing="B", at=(-8, -2), max_warp=4, pilot="tow")
    rock = des.Terrain(at=(-2, -3), radius=2, effect="solid")
    goal = des.Arrive(ship="Hulk", at=(20, -6), within=3, stopped=True)
    result = des.run(flight(tug, ship("Hulk", at=(-2, -2)), rock, goal, turns=3))
    assert not events(result, "destroyed")
    assert "Hulk lies in solid terrain" in result.verdict


@pytest.mark.slow
def test_a_search_that_keeps_failing_tries_few_poses(monkeypatch):
    from des.flight.pilots.planning.intercept import _Search

    tried, branch = [], _Search._branch
    monkeypatch.setattr(_Search, "_branch", lambda *args: tried.append(1) or branch(*args))
    keys = {"allocated_speed": 64, "turn_mode": "F", "move_cost": "2/3"}
    tug = ship("Tug", 64, facing="B", at=(26, -18), max_warp=9.6, displacer=True, pilot="tow", **keys)
    base = ship("Base", at=(-17, -30), willing=True, immobile=True, **keys)
    discs = ((-23, -48), 4), ((-53, -31), 0), ((51, 37), 0), ((-14, -1), 0), ((-52, -4), 8), ((-10, 37), 9)
    rocks = (des.Terrain(at=at, radius=radius, effect="solid") for at, radius in discs)
    des.run(
        flight(tug, base, *rocks, des.Arrive(ship="Base", at=(13, 14), within=3), turns=3, safe_speed=0),
        seed=143,
    )
    assert 400 < len(tried) < 3000


@pytest.mark.parametrize("record", [True, False])
def test_the_verdict_says_that_a_ship_flew_through_its_place(record):
    ships = hound(31, 8, pilot="pursue"), hare(31, 6, at=(0, -60), pilot="flee")
    result = des.run(flight(*ships, CATCH, des.Arrive(ship="Hare", at=(0, -500)), turns=20), record=record)
    assert result.verdict.startswith("Caught")
    assert "Hare flew through its place on turn 5, impulse 2" in result.verdict


def test_the_verdict_says_that_another_ship_holds_the_target():
    ships = hound(0, None), hare(31, None, at=(0, -100)), ship("Picket", at=(0, -130))
    grab = order("Picket", impulse=32, tractor="Hare")
    result = des.run(flight(*ships, grab, evolve(CATCH, by="tractor"), turns=3))
    assert "Hare is held by Picket" in result.verdict


@pytest.mark.parametrize(("rating", "faces"), [(4, "6"), (2, "4-6"), (5, "nothing")])
def test_a_roll_is_asked_for_and_drawn_with_its_modifier_counted(rating, faces, cli, tmp_path):
    des.save(
        flight(ship(speed=10, breakdown=rating), order("Kite", snap_turn="D")), file := tmp_path / "a.toml"
    )
    done = cli("run", file, "--dice", "ask", "--html", page := tmp_path / "a.html", input="1\n")
    assert f"fails on {faces}." in done.stderr
    assert f'"need":"{faces}"' in page.read_text(encoding="utf-8")


def test_a_ship_that_links_two_in_warp_and_secures_later_makes_no_pair():
    ships = ship("Hub", 40, tractors=2), ship("Kite", 80), ship("Wren", 80)
    grabs = order("Hub", tractor="Kite"), order("Hub", tractor="Wren"), order("Hub", 2, speed=20)
    apart = order("Kite", 3, speed=100), order("Wren", 3, speed=66)
    result = des.run(flight(*ships, *grabs, *apart, turns=3), dice=lambda roll: 1)
    assert (len(result.links), events(result, "strain")) == (2, [])
