import pytest

from des.core.dice import D6, D100, AskedDice, RandomDice
from des.core.errors import InputError


def faces(dice, die, count):
    return [dice.roll(die, bool, "a test")[1] for _ in range(count)]


def test_a_seed_gives_the_same_dice_for_ever():
    assert faces(RandomDice(7), D6, 12) == [2, 1, 4, 1, 4, 3, 1, 4, 1, 3, 1, 1]
    assert faces(RandomDice(0), D100, 8) == [84, 75, 42, 25, 51, 40, 78, 30]
    assert faces(RandomDice(2**64), D100, 6) == [97, 37, 49, 62, 62, 9]


def test_a_throw_draws_the_same_dice_as_single_rolls():
    assert RandomDice(0).throw(D100, 8, range(50), "a test") == (4, (84, 75, 42, 25, 51, 40, 78, 30))


def test_the_tables_dice_come_first_and_leave_the_stream_alone():
    assert faces(RandomDice(7, [6, 5]), D6, 5) == [6, 5, 2, 1, 4]
    assert RandomDice(7, [6]).throw(D6, 3, range(5, 7), "a test") == (1, (6, 2, 1))


def test_a_die_that_cannot_show_the_face_given_is_refused():
    with pytest.raises(InputError, match="die 2 of the list is 72, but that roll is a d6"):
        faces(RandomDice(7, [3, 72]), D6, 2)


def test_asked_dice_are_kept():
    dice = AskedDice(lambda roll: roll.faces[-1])
    assert (faces(dice, D6, 2), dice.rolls.since(0), dice.seed) == ([6, 6], [6, 6], None)
