from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from des.raid import working
from des.raid.ships import Ship
from des.raid.victory import LADDER, compare, gap, score
from tests.raid.table import federation, klingon

HAIR = Fraction(1, 10**12)


def scored(*tables, victor=None):
    return score([Ship(**table) for table in tables], victor)


def wrecks(count, group="defense", **keys):
    return [klingon(f"{group} {n}", group, destroyed=True, **keys) for n in range(count)]


@pytest.mark.parametrize(
    ("klingon_lost", "level"),
    [
        (0, "Major Klingon"),
        (100, "Major Klingon"),
        (100 + HAIR, "Minor Klingon"),
        (150, "Minor Klingon"),
        (150 + HAIR, "Minor Federation"),
        (200 - HAIR, "Minor Federation"),
        (200, "Intermediate Federation"),
        (300, "Intermediate Federation"),
        (300 + HAIR, "Major Federation"),
    ],
)
def test_each_boundary_of_the_ladder(klingon_lost, level):
    assert scored(federation("F", current=0), *wrecks(6, value=Fraction(klingon_lost) / 6)).result == (
        f"{level} Victory"
    )


def test_nothing_against_nothing_is_the_klingons_and_anything_against_nothing_the_federations():
    assert compare(Fraction(0), Fraction(0)) == "Major Klingon Victory"
    assert compare(Fraction(0), HAIR) == "Major Federation Victory"


@pytest.mark.parametrize(
    ("keys", "lost"),
    [
        ({}, 0),
        ({"current": 15}, 25),
        ({"current": 0}, 100),
        ({"current": -1}, 200),
        ({"destroyed": True}, 200),
        ({"start": 15}, 25),
    ],
)
def test_federation_value_lost(keys, lost):
    assert scored(federation("F", **keys)).federation_lost == lost


@pytest.mark.parametrize(
    ("group", "keys", "lost"),
    [
        ("cruiser", {"current": 1}, 54),
        ("cruiser", {"current": 0}, 60),
        ("defense", {"current": -7}, 60),
        ("repair", {"destroyed": True}, 60),
        ("cruiser", {"start": 8, "current": 7}, 18),
        ("for repairs", {"start": 8, "current": 7}, 6),
        ("for repairs", {"start": 4}, 0),
        ("for repairs", {"start": 4, "current": 6}, 0),
        ("for repairs", {"start": 4, "current": 0}, 60),
        ("for repairs", {"start": 0}, 0),
        ("for repairs", {"start": -1, "current": -3}, 12),
        ("for repairs", {"start": -1, "destroyed": True}, 60),
        ("cruiser", {"start": 0}, 60),
        ("defense", {"start": 0, "current": -1}, 60),
        ("repair", {"start": -2, "current": 0}, 60),
        ("cruiser", {"start": 0, "current": 4}, 36),
        ("civilian", {"destroyed": True}, 0),
    ],
)
def test_klingon_value_lost(group, keys, lost):
    assert scored(klingon("K", group, **keys)).klingon_lost == lost


@pytest.mark.parametrize(
    ("value", "result"),
    [
        (101, "Intermediate Federation Victory"),
        (80, "Minor Federation Victory"),
        (60, "Draw"),
        (40, "Intermediate Klingon Victory"),
        (20, "Major Klingon Victory"),
    ],
)
def test_as_many_federation_wrecks_shift_each_level_once(value, result):
    ships = [federation("F", destroyed=True), *wrecks(1, value=value), *wrecks(5, "for repairs", value=value)]
    assert scored(*ships).result == result


def test_step_four_counts_wrecks_of_the_squadrons_and_no_others():
    assert scored(*wrecks(6, "for repairs")).shifts
    assert not scored(federation("F", current=-5), *wrecks(1, "repair", facility=True)).shifts
    assert scored(federation("F", destroyed=True), klingon("K", current=-5), *wrecks(1)).shifts


def test_five_wrecks_mean_a_court_martial_and_six_do_not():
    five = scored(*wrecks(5), *wrecks(2, "civilian"), klingon("Crippled", current=0))
    assert (five.result, five.court_martial) == ("Intermediate Klingon Victory", True)
    assert "lifts" not in working.verdict(five)
    six = scored(*wrecks(5), *wrecks(1, "for repairs"))
    assert (six.result, six.court_martial) == ("Major Federation Victory", False)


def test_the_report_says_when_step_five_lifts_the_federation():
    routed = scored(federation("F", destroyed=True), *wrecks(1))
    assert routed.result == "Intermediate Klingon Victory"
    assert "lifts the Federation from a Major Klingon Victory" in working.verdict(routed)


def test_a_clear_victor_replaces_the_steps_and_both_are_shown():
    named = scored(*wrecks(1), victor="Federation")
    assert (named.result, named.court_martial) == ("Clear Federation Victory", False)
    assert named.to_dict()["steps"]["5"] == "Intermediate Klingon Victory"
    assert "Intermediate Klingon Victory" in working.verdict(named)


@given(st.integers(0, 12), st.integers(0, 40), st.sampled_from(["Federation", "Klingon"]))
def test_the_gap_is_exactly_what_reaches_the_next_level(federation_lost, klingon_lost, side):
    def level_after(more):
        if side == "Federation":
            return compare(Fraction(federation_lost), klingon_lost + more)
        return compare(federation_lost + more, Fraction(klingon_lost))

    now, far = level_after(Fraction(0)), gap(side, Fraction(federation_lost), Fraction(klingon_lost))
    if far is None:
        assert now == (LADDER[0] if side == "Federation" else LADDER[-1])
    else:
        assert level_after(far.value + HAIR) == far.level != now
        assert level_after(far.value) == (far.level if far.enough else now)
        assert level_after(max(far.value - HAIR, 0)) == now


@pytest.mark.parametrize(
    ("number", "text"),
    [("1081/3", "360 1/3"), ("2/3", "2/3"), ("1200", "1,200"), ("100001/30001", "about 3.33")],
)
def test_figures_for_people(number, text):
    assert working.figure(Fraction(number)) == text
