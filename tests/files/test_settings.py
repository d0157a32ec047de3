from fractions import Fraction

import pytest

import des
from des.files.document import Document
from des.files.load import build
from des.files.settings import parse_setting

SHIPS = [{"Name": "U.S.S. Hound", "Allocated-Speed": 31}, {"name": "Hare", "allocated_speed": 27}]


def edited(*edits):
    return build(Document({"ships": SHIPS}), [parse_setting(edit) for edit in edits])


@pytest.mark.parametrize(
    ("edit", "key", "value"),
    [
        ("ship.u.s.s. hound.allocated_speed=5", "allocated_speed", 5),
        ("ships.0.MAX-WARP = 9.6", "max_warp", Fraction(48, 5)),
        ("ship.0.move_cost=2/3", "move_cost", Fraction(2, 3)),
        ("ship.0.breakdown=4-6", "breakdown", 4),
        ("ship.0.at=[3, -4]", "at", (3, -4)),
        ("ship.0.willing=True", "willing", True),
        ("ship.0.side=No. 1 # fleet", "side", "No. 1 # fleet"),
    ],
)
def test_a_value_is_typed_as_a_shell_leaves_it(edit, key, value):
    assert getattr(edited(edit).ships[0], key) == value


def test_tables_are_made_as_needed_and_the_document_is_left_alone():
    scenario = edited("rules.recovery=8", "catch.chaser=Hare", "catch.target=U.S.S. Hound", "ship.1.speed=9")
    assert (scenario.rules.recovery, scenario.catch.chaser, scenario.ships[1].speed) == (8, "Hare", 9)
    assert SHIPS[1] == {"name": "Hare", "allocated_speed": 27}


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("turns", "this is not PATH=VALUE"),
        ("turns=2.5", "2.5 is not a whole number"),
        ("ship.Har.speed=1", 'Did you mean "Hare"?'),
        ("ship.2.speed=1", 'ship has no entry "2"'),
        ("ship.Hare.sped=1", 'Did you mean "speed"?'),
        ("rulez.recovery=1", 'Did you mean "rules"?'),
        ("ship.Hare.name.first=1", "holds one value"),
        ("arrive.at=[0, 0]", "ship: this key is missing"),
    ],
)
def test_a_bad_setting_is_named(edit, words):
    with pytest.raises(des.ScenarioError) as error:
        edited(edit)
    [line] = error.value.lines()
    assert line.startswith(f"--set {edit}: ")
    assert words in line
