import pytest

from des.core.tables import keys_of
from des.core.words import counted, fold_key, fold_name, listed, nearest, plain_dashes, shown, suggest
from des.flight.tables import Ship

SHIP_KEYS = [key.name for key in keys_of(Ship)]


def test_names_match_in_any_case_spacing_or_composition():
    assert fold_name("  NOE\u0308L\u00a0 two") == fold_name("Noël Two")
    assert fold_name("A-1") != fold_name("A 1")


def test_keys_match_with_any_separator_or_spelling():
    assert {fold_key(key) for key in ("Max-Defense", "max defence", "MAX–DEFENCE")} == {"max_defence"}


def test_any_dash_is_plain():
    assert {plain_dashes(text) for text in ("5–6", " 5 — 6 ", "5\u22126")} == {"5-6"}


@pytest.mark.parametrize("key", [key for key in SHIP_KEYS if len(key) > 4])
def test_a_slip_of_the_fingers_finds_its_key(key):
    slips = [key[1:], key[:2] + key[3:], key[0] + key[2] + key[1] + key[3:], key.upper() + "x"]
    assert {nearest(slip, SHIP_KEYS) for slip in slips} == {key}


def test_the_nearest_is_found_among_many():
    assert nearest("Pickt 187", [f"Picket {n}" for n in range(100, 300)]) == "Picket 187"


def test_with_nothing_near_the_choices_are_listed():
    assert suggest("zzz", ["left", "right"]) == "Choose from: left, right."
    assert suggest("zzz", []) == "There are none to choose from."


def test_sentences():
    assert [shown(value) for value in (True, None, "a", [1], {})] == [
        "true",
        "null",
        '"a"',
        "a list of 1",
        "a table",
    ]
    assert len(shown("x" * 10_000)) == 45
    assert (counted(1, "hex"), counted(1200, "hex"), listed("abc")) == ("1 hex", "1,200 hexes", "a, b and c")
