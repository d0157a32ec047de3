import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.core import limits
from des.core.forms import Face, Flag, FreeTable, ListOf, Name, Number, Text, Whole, Word

WHOLE, NUMBER = Whole(0, 100), Number(0, 100)


@pytest.mark.parametrize(
    ("form", "raw", "value"),
    [
        (WHOLE, Decimal("3.0"), 3),
        (NUMBER, Decimal("9.6"), Fraction(48, 5)),
        (NUMBER, 0.2, Fraction(1, 5)),
        (NUMBER, " 2 / 3 ", Fraction(2, 3)),
        (Word("for repairs", "defence"), "For-Repairs", "for repairs"),
        (Word("for repairs", "defence"), "DEFENSE", "defence"),
        (Name(), "  Hound ", "Hound"),
        (Face(0, 99), "02", 2),
        (FreeTable(), {"a": [Decimal("2.0"), {"b": True}]}, {"a": [2, {"b": True}]}),
    ],
)
def test_a_good_value_is_read_exactly(form, raw, value):
    problems = []
    assert (form.read(raw, (), problems), problems) == (value, [])


@pytest.mark.parametrize(
    ("form", "raw", "words"),
    [
        (WHOLE, Decimal("3.9"), "3.9 is not a whole number"),
        (WHOLE, True, "true is not a whole number"),
        (WHOLE, "6", "Remove the quotes"),
        (WHOLE, 101, "past the limit of 100"),
        (WHOLE, -1, "below 0"),
        pytest.param(WHOLE, 10**5000, "a huge number", id="huge"),
        (NUMBER, "1/0", "is not a number"),
        (NUMBER, float("nan"), "not a finite number"),
        (NUMBER, Decimal("1e999999999"), "exponents"),
        (Number(0, 9, above=True), 0, "is not above 0"),
        (Flag(), "false", "no quotes"),
        (Flag(), 1, "not true or false"),
        (Text(), "\ud800", "half of a character"),
        (Name(), " ", "empty"),
        (Word("left", "right"), "lft", 'Did you mean "left"?'),
        (ListOf(WHOLE, 2), [1, 2, 3], "a list of 3 is past the limit of 2"),
    ],
)
def test_nothing_is_coerced(form, raw, words):
    problems = []
    form.read(raw, (), problems)
    [problem] = problems
    assert words in str(problem)


@given(st.fractions(0, 100, max_denominator=10**12))
def test_a_number_survives_being_written(number):
    assert NUMBER.parse(NUMBER.write(number)) == number


def test_a_value_built_in_code_is_checked_as_a_file_is():
    with pytest.raises(des.ScenarioError, match=r"allocated_speed: 3\.9 is not a whole number"):
        des.Ship(name="Hound", allocated_speed=3.9)


def test_an_error_crosses_to_another_process_with_its_suggestion():
    with pytest.raises(des.ScenarioError) as error:
        des.Flight(ships=[des.Ship(name="Hound", allocated_speed=1, target="Hund")])
    assert 'Did you mean "Hound"?' in str(pickle.loads(pickle.dumps(error.value)))


@pytest.mark.parametrize(("bad", "last"), [(150, "... and 50 more"), (50_000, "... and at least 1,900 more")])
def test_a_flood_of_problems_is_cut_short(bad, last):
    with pytest.raises(des.ScenarioError) as error:
        des.Flight(ships=[des.Ship(name="Hound", allocated_speed=1)], dice=[9] * bad)
    assert error.value.lines()[limits.PROBLEMS_SHOWN :] == [last]
