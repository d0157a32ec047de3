import pytest

from des.core.events import Roll
from tests.raid.table import SHIPS, at, federation, klingon, raid, refusals, standing

FLEE = at(1, 3, warp_out=["Fang", "Claw"]), at(1, side="Federation", ask="chase")


def chase(turn=2, **keys):
    return at(turn, ship="Hood", chase="Fang") | keys


def settled(result):
    (only,) = result.to_dict()["chases"]
    return only["outcome"], only["settled"], only["ruling"]


@pytest.mark.parametrize(
    ("ship", "target", "outcome", "ruling"),
    [
        ("Hood", "Fang", "caught", "caught"),
        ("Hood", "Claw", "escaped", "close"),
        ("Tug", "Fang", "escaped", "escaped"),
        (["Hood", "Tug"], "Fang", "escaped", "escaped"),
        ("Hood", ["Claw", "Fang"], "caught", "caught"),
    ],
)
def test_the_rule_compares_the_slowest_of_each_group(ship, target, outcome, ruling):
    assert settled(raid(*FLEE, chase(ship=ship, chase=target))) == (outcome, "rule", ruling)


def test_the_game_master_may_rule_either_way():
    assert settled(raid(*FLEE, chase(settle="escaped"))) == ("escaped", "ruling", "caught")
    assert settled(raid(*FLEE, chase(ship="Tug", settle="caught"))) == ("caught", "ruling", "escaped")


@pytest.mark.parametrize(
    ("keys", "face", "outcome"),
    [
        ({"settle": "die"}, 3, "escaped"),
        ({"settle": "die"}, 4, "caught"),
        ({"settle": "roll", "need": 6}, 5, "escaped"),
        ({"need": 2}, 2, "caught"),
    ],
)
def test_a_die_settles_it(keys, face, outcome):
    result = raid(*FLEE, chase(chase="Claw", **keys), dice=[face])
    assert settled(result) == (outcome, "die", "close")
    assert [event.faces for event in result.events if isinstance(event, Roll)] == [result.rolls] == [(face,)]


@pytest.mark.parametrize(
    ("top", "outcome"), [({}, "caught"), ({"max_warp": 6}, "escaped"), ({"max_warp": 5}, "escaped")]
)
def test_a_gamed_chase_is_flown(top, outcome):
    ships = [federation("Hood", cruise_warp=7, **top), *SHIPS[1:]]
    assert settled(raid(*FLEE, chase(settle="game"), ships=ships)) == (outcome, "game", "caught")


def test_slow_ships_fly_no_faster_than_their_warp():
    ships = [federation("Hood", cruise_warp=3), klingon("Fang", cruise_warp=2), klingon("Claw")]
    assert settled(raid(*FLEE, chase(gap=40), ships=ships)) == ("caught", "game", "caught")


def test_a_ship_that_is_caught_can_be_fought_and_one_that_escapes_cannot():
    result = raid(*FLEE, chase(), chase(chase="Claw"), at(2, 2, ship=["Fang", "Claw"], damage=4))
    assert (standing(result, "Fang")["current"], standing(result, "Claw")["current"]) == (6, 10)
    assert refusals(result) == ["T1 Claw has warped out"]


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([*FLEE, chase(3)], "C1 Fang warped out in turn 1, so it can be chased only in turn 2"),
        ([*FLEE, chase(1, phase=3)], "C1 Fang warped out in turn 1, so it can be chased only in turn 2"),
        ([*FLEE, chase(chase="Ore")], "C1 Ore is not away at warp"),
        ([*FLEE, chase(chase="Tug")], "C1 Tug is on its own side"),
        ([*FLEE, chase(ship=["Hood", "Dock"])], "T1 Dock is not in Federation hands"),
        ([*FLEE, at(1, destroyed="Hood"), chase()], "T1 Hood is destroyed"),
        ([FLEE[0], at(1, side="Klingon", ask="chase"), chase()], "S2 the Federation side has not asked"),
    ],
)
def test_an_impossible_chase_is_refused_and_draws_no_die(orders, reason):
    result = raid(*orders[:-1], orders[-1] | {"settle": "die"})
    assert [refusal[: len(reason)] for refusal in refusals(result)] == [reason]
    assert (result.rolls, result.to_dict()["chases"]) == ((), [])


def test_a_failed_chase_is_not_rolled_again():
    result = raid(*FLEE, chase(settle="die"), chase(settle="die", phase=2), dice=[1, 6])
    assert (refusals(result), result.rolls) == (["C1 that chase has been settled"], (1,))


def test_only_the_rule_and_a_game_need_cruising_warps():
    ships = [federation("Hood"), klingon("Fang"), klingon("Claw")]
    assert "no cruise_warp for Hood and Fang" in refusals(raid(*FLEE, chase(), ships=ships))[0]
    assert settled(raid(*FLEE, chase(settle="caught"), ships=ships)) == ("caught", "ruling", None)


@pytest.mark.parametrize(
    ("keys", "test", "overrides"),
    [
        ({"ship": "Tug", "settle": "die"}, "CAUGHT. Cruising warp 5 against 6 fails", "die"),
        (
            {"chase": "Claw", "settle": "die"},
            "CAUGHT. Cruising warp 7 against 6.5 is close, but fails",
            "die",
        ),
        ({"settle": "escaped"}, "ESCAPED. Cruising warp 7 against 6 passes", "ruling"),
        (
            {"chase": "Claw", "settle": "game"},
            "CAUGHT. Cruising warp 7 against 6.5 is close, but fails",
            "game",
        ),
        ({"settle": "die"}, "CAUGHT. Cruising warp 7 against 6 passes", None),
        ({"ship": "Tug"}, "ESCAPED. Cruising warp 5 against 6 fails", None),
    ],
)
def test_it_says_what_overrode_the_printed_test(keys, test, overrides):
    [told] = [str(event) for event in raid(*FLEE, chase(**keys), dice=[4]).events if event.name == "chased"]
    assert f"{test} the printed test." in told
    assert told.endswith(f"The {overrides} overrides the printed test.") if overrides else "overr" not in told
