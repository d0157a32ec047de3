import json

import pytest

from tests.raid.table import ASK, at, demolish, federation, klingon, raid, refusals, standing, times

LEAVE = at(3, beam_off="Hulk")


def klingons_board(turn, phase):
    return at(turn, phase, ship="Fang", board="Hulk", party=2)


@pytest.mark.parametrize("phase", [1, 2, 3])
def test_a_charge_arms_after_one_turn_and_blows_after_two(phase):
    result = raid(ASK, demolish(2, phase), at(3, phase, beam_off="Hulk"))
    assert (times(result, "armed"), times(result, "blown")) == ([(3, phase)], [(4, phase)])
    assert (result.turn, result.phase) == (4, phase)
    assert (result.score.klingon_lost, result.score.klingon_destroyed) == (60, 1)
    assert [name for name, ship in result.to_dict()["ships"].items() if ship["destroyed"]] == ["Hulk"]


@pytest.mark.parametrize(
    ("until", "charge", "due"),
    [
        ((1, None), None, []),
        ((2, 3), "arming", [{"ship": "Hulk", "what": "arms", "turn": 3, "phase": 1}]),
        ((3, None), "armed", [{"ship": "Hulk", "what": "blows", "turn": 4, "phase": 1}]),
        ((4, 1), "blown", []),
    ],
)
def test_until_shows_what_is_due(until, charge, due):
    result = raid(ASK, demolish(), LEAVE, until=until)
    assert (standing(result, "Hulk")["charge"], result.to_dict()["due"]) == (charge, due)


def test_the_last_turn_stops_the_timer():
    result = raid(ASK, demolish(), turns=3)
    assert not standing(result, "Hulk")["destroyed"]
    assert result.verdict.startswith("If the raid ended at turn 3, phase 3")


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([demolish()], "S2 the Federation side has not asked about the demolition rule"),
        ([at(1, side="Klingon", ask="demolition"), demolish()], "S2 the Federation side has not asked"),
        ([demolish(), ASK | {"turn": 2}], "S2"),
        ([ASK, demolish(party=9)], "D1 it takes a party of 10 to blow up a ship, not 9"),
        ([ASK, demolish(board="Fang")], "D1 Fang is operational"),
        ([ASK, demolish(board="Tug")], "D1 Tug is not a Klingon ship"),
        ([ASK, demolish(ship="Fang")], "D1 only the Federation sets charges"),
        ([ASK, at(1, destroyed="Hulk"), demolish()], "T1 Hulk is destroyed"),
        ([ASK, at(1, warp_out="Hood"), demolish()], "T1 Hood has warped out"),
    ],
)
def test_an_impossible_party_is_refused_and_does_not_board(orders, reason):
    result = raid(*orders)
    assert [refusal[: len(reason)] for refusal in refusals(result)] == [reason]
    assert times(result, "boarded") == []


@pytest.mark.parametrize("ship", ["Dock", "Ore"])
def test_facilities_and_freighters_are_not_operational(ship):
    assert standing(raid(ASK, demolish(board=ship)), ship)["destroyed"]


@pytest.mark.parametrize(
    "setback",
    [
        {"beam_off": "Hulk"},
        {"ship": "Hood", "beam_off": True},
        {"ship": "Hulk", "beam_off": True},
        {"ship": "Hood", "beam_off": "Hulk", "party": 1},
        {"ship": "Hood", "casualties": 1},
        {"ship": "Hulk", "casualties": 10},
        {"destroyed": "Hulk"},
    ],
)
def test_a_party_that_leaves_early_or_falls_below_ten_arms_nothing(setback):
    result = raid(ASK, demolish(), at(2, 3, **setback))
    assert (times(result, "armed"), result.refused, result.to_dict()["due"]) == ([], 0, [])


def test_losses_that_leave_ten_or_come_after_the_arming_stop_nothing():
    result = raid(
        ASK, demolish(party=12), at(2, 2, ship="Hood", casualties=2), at(3, ship="Hood", casualties=10)
    )
    assert times(result, "blown") == [(4, 1)]


def test_a_second_party_has_its_own_timer():
    both = ASK, demolish(), demolish(2, 2, ship="Tug")
    assert times(raid(*both), "blown") == [(4, 1)]
    assert times(raid(*both, at(2, 3, ship="Hood", casualties=1)), "blown") == [(4, 2)]


def test_the_party_that_captures_a_ship_carries_no_charges():
    taken = ASK, at(1, ship="Hood", board="Fang", party=30), at(2, captured="Fang")
    assert times(raid(*taken, turns=9), "armed") == []
    assert times(raid(*taken, demolish(2, board="Fang")), "blown") == [(4, 1)]


@pytest.mark.parametrize(("purpose", "blown"), [("demolish", [(3, 1)]), ("capture", [])])
def test_a_capture_neither_gives_nor_takes_explosives(purpose, blown):
    boarded = demolish(1, board="Dock", purpose=purpose)
    assert times(raid(ASK, boarded, at(1, 2, captured="Dock"), turns=9), "blown") == blown


@pytest.mark.parametrize(("phase", "blown"), [(1, []), (2, [(4, 1)])])
def test_disarming_works_up_to_the_last_phase(phase, blown):
    result = raid(ASK, demolish(), LEAVE, klingons_board(4, 1), at(4, phase, side="Klingon", disarm="Hulk"))
    assert (times(result, "blown"), result.refused) == (blown, len(blown))


def test_disarming_takes_the_whole_phase():
    hasty = klingons_board(3, 2), at(3, 2, ship="Fang", disarm=True), at(3, 2, ship="Fang", beam_off=True)
    result = raid(ASK, demolish(), LEAVE, *hasty)
    assert (times(result, "unfinished"), times(result, "blown")) == ([(3, 2)], [(4, 1)])


def test_a_crew_finds_the_charge_when_it_is_armed_and_may_disarm_it():
    result = raid(ASK, demolish(board="Dock"), at(2, 3, disarm="Dock"), at(3, 3, ship="Dock", disarm=True))
    assert refusals(result) == ["D4 Dock has no armed charge"]
    assert (times(result, "found"), times(result, "disarmed")) == ([(3, 1)], [(3, 3)])
    assert not standing(result, "Dock")["destroyed"]


def test_nobody_disarms_or_resets_from_afar():
    result = raid(ASK, demolish(), LEAVE, at(3, 2, side="Klingon", disarm="Hulk"), at(3, 2, reset="Hulk"))
    assert refusals(result) == [
        "D4 the Klingon side has nobody aboard Hulk",
        "D6 the Federation side has nobody aboard Hulk",
    ]


@pytest.mark.parametrize(("trapped", "disarmed"), [((2, 2), (3, 1)), ((3, 2), (3, 2)), ((4, 1), (4, 1))])
def test_the_trapped_disarm_without_being_told(trapped, disarmed):
    result = raid(ASK, demolish(), at(*trapped, ship="Hood", trapped=True))
    assert (times(result, "disarmed"), times(result, "blown")) == ([disarmed], [])


def test_a_party_is_trapped_when_its_last_ship_goes():
    one_left = ASK, demolish(), at(3, destroyed="Hood")
    assert times(raid(*one_left), "blown") == [(4, 1)]
    assert times(raid(*one_left, at(3, 3, warp_out="Tug")), "disarmed") == [(3, 3)]


@pytest.mark.parametrize("reset", [(3, 2), (4, 1), (7, 3)])
def test_a_reset_charge_blows_in_the_same_phase_of_the_next_turn(reset):
    result = raid(ASK, demolish(), at(3, trapped="Hulk"), at(*reset, ship="Hood", reset="Hulk"))
    assert times(result, "blown") == [(reset[0] + 1, reset[1])]


def test_resetting_needs_a_disarmed_charge_and_the_whole_phase():
    assert refusals(raid(ASK, demolish(), at(3, reset="Hulk"))) == ["D6 Hulk has no disarmed charge"]
    hasty = raid(ASK, demolish(), at(3, disarm="Hulk"), at(4, reset="Hulk"), at(4, beam_off="Hulk"))
    assert (times(hasty, "unfinished"), times(hasty, "blown")) == ([(4, 1)], [])


def test_an_order_that_could_mean_two_ships_or_too_many_people_is_refused():
    away = ASK, demolish(), demolish(board="Dock")
    result = raid(*away, at(2, 2, ship="Hood", casualties=1), at(2, 2, ship="Hulk", casualties=11))
    assert refusals(result) == [
        "T2 Hood has parties aboard Dock and Hulk, so the order must name one",
        "T2 there are only 10 of them aboard Hulk",
    ]


def test_losses_fall_on_the_latest_party_unless_a_purpose_picks_another():
    both = ASK, at(1, ship="Hood", board="Hulk", party=5, purpose="capture"), demolish()
    assert times(raid(*both, at(2, 2, ship="Hulk", casualties=1)), "blown") == []
    assert times(raid(*both, at(2, 2, ship="Hulk", casualties=1, purpose="capture")), "blown") == [(4, 1)]


def test_six_charges_turn_a_court_martial_into_a_victory():
    names = [f"Hulk {n}" for n in range(6)]
    ships = [federation("Hood"), *(klingon(name, operational=False) for name in names)]
    orders = [ASK, *(demolish(board=name) for name in names)]
    assert raid(*orders, ships=ships, turns=3).outcome == "Intermediate Klingon Victory"
    assert raid(*orders, ships=ships).outcome == "Major Federation Victory"


def test_a_ship_in_for_repairs_can_be_blown_up_from_a_roster_of_the_plain_columns(cli, tmp_path):
    (tmp_path / "roster.csv").write_text(
        "name,side,group,value,superstructure,start,current,destroyed\n"
        "Hood,Federation,,100,20,,20,no\n"
        "Hulk,Klingon,for repairs,60,20,10,10,no\n",
        encoding="utf-8",
    )
    file = tmp_path / "raid.json"
    file.write_text(
        json.dumps({"kind": "raid", "roster": "roster.csv", "order": [ASK, demolish()]}), encoding="utf-8"
    )
    assert json.loads(cli("run", file, "--json").stdout)["score"]["klingon_lost"] == "60"


@pytest.mark.parametrize("beaming", [{"beam_off": "Hulk"}, {"side": "Federation", "board": "Dock"}])
def test_nobody_is_beamed_once_the_last_federation_ship_has_gone(beaming):
    result = raid(ASK, demolish(), at(3, warp_out=["Hood", "Tug"]), at(3, **beaming))
    assert refusals(result) == ["T2 the Federation has no ship left on the table to beam anyone"]
    assert (times(result, "disarmed"), times(result, "blown")) == ([(3, 1)], [])
    assert refusals(raid(ASK, demolish(), at(3, warp_out="Hood"), at(3, **beaming))) == []
