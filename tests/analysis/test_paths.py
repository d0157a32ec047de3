import pytest

from des.analysis.odds.paths import NoSuchPath, NotInThisGame, find_key, read_path

RESULT = {
    "outcome": "caught",
    "winner": None,
    "ships": {
        "Hound": {"at": [10, -4], "breakdown": 5, "breakdowns": 0, "max_defence": 3},
        "U.S.S. Hare": {"speed": 64},
        "U": {"speed": 1},
        "7": {"speed": 7},
    },
    "links": [["Hound", "U.S.S. Hare"]],
}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("outcome", "caught"),
        ("OUTCOME", "caught"),
        ("winner", None),
        ("ships.Hound.breakdown", 5),
        ("Ship.hound.Breakdowns", 0),
        ("ships.Hound.Max-Defense", 3),
        ("ships.Hound.at", [10, -4]),
        ("ships.Hound.at.1", -4),
        ("ships.u.s.s. hare.speed", 64),
        ('ships."U.S.S. Hare".speed', 64),
        ("ships.U.speed", 1),
        ("ships.7.speed", 7),
        ("links.0.1", "U.S.S. Hare"),
    ],
)
def test_a_path_reads_its_value(path, value):
    assert read_path(RESULT, path) == value


@pytest.mark.parametrize(
    ("path", "error", "told"),
    [
        ("outcom", NoSuchPath, 'Did you mean "outcome"'),
        ("", NoSuchPath, "Choose from: outcome"),
        ("ships.Hound.breakdwns", NoSuchPath, 'ships.Hound has no "breakdwns". Did you mean "breakdowns"'),
        ("outcome.0", NoSuchPath, "Shorten the path"),
        ("ships.Hound.at.-1", NoSuchPath, "Count from 0 to 1"),
        ("ships.Hound.at.²", NoSuchPath, "Count from 0 to 1"),
        ("links." + "9" * 5000, NoSuchPath, "Count from 0 to 0"),
        ("ships.Hund.speed", NotInThisGame, 'Did you mean "Hound"'),
        ("links.1", NotInThisGame, "Count from 0 to 0"),
        ("winner.name", NotInThisGame, "winner is null"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_path_that_leads_nowhere_says_where_and_whether_another_game_could_have_it(path, error, told):
    with pytest.raises(NoSuchPath, match=told) as caught:
        read_path(RESULT, path)
    assert caught.type is error


@pytest.mark.parametrize("table", [{}, {"3": "Draw"}, {"Federation": 10}])
def test_a_table_keyed_by_steps_or_sides_may_grow_in_another_game(table):
    with pytest.raises(NotInThisGame):
        read_path({"score": table}, "score.6")


def test_a_key_is_not_found_by_a_mere_likeness():
    assert find_key({"Hounds": 1}, "Hound") is None
    assert find_key({"ship": 1, "ships": 2}, "SHIP") == "ship"
