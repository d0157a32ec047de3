"""Several arrivals, and who wins."""

import pytest

import des
from tests.flight.builders import flight, fly, order, ship

KITE, WREN = ship("Kite", 16, side="Red"), ship("Wren", 8, at=(10, 0))
CHASER = ship("Hawk", 20, at=(0, 5), side="Blue")
CATCH = des.Catch(chaser="Hawk", target="Kite")


def reach(name, row, **keys):
    return des.Arrive(ship=name, at=(10 if name == "Wren" else 0, row), **keys)


def rock(column, row):
    return des.Terrain(at=(column, row), effect="solid")


@pytest.mark.parametrize(
    ("parts", "ending"),
    [
        ([reach("Kite", -10), reach("Wren", -4)], ("arrived", 16, 2, "Wren")),
        ([reach("Wren", -4), reach("Kite", -8)], ("arrived", 16, 1, "Wren")),
        ([reach("Kite", -8), reach("Wren", -4)], ("arrived", 16, 1, "Red")),
        ([reach("Kite", -2), reach("Wren", -4), rock(0, -2)], ("arrived", 16, 2, "Wren")),
        ([reach("Kite", -9), reach("Wren", -4), rock(0, -2), rock(10, -3)], ("lost", 12, None, None)),
        ([reach("Kite", 9), reach("Wren", 9)], ("ended", 32, None, None)),
        ([CHASER, CATCH], ("caught", 13, None, "Blue")),
        ([CHASER, des.Catch(chaser="Hawk", target="Wren")], ("escaped", 32, None, "Wren")),
        ([CHASER, CATCH, reach("Kite", -3, after_catch=True), reach("Kite", -3)], ("arrived", 6, 2, "Red")),
        (
            [CHASER, CATCH, reach("Kite", -12), reach("Kite", -9, after_catch=True)],
            ("arrived", 18, 2, "Blue"),
        ),
        ([CHASER, CATCH, reach("Kite", -9), reach("Kite", -12, after_catch=True)], ("arrived", 18, 1, "Red")),
        ([CHASER, CATCH, reach("Kite", 9, after_catch=True)], ("caught", 32, None, None)),
    ],
)
def test_the_first_goal_that_is_met_ends_play_and_names_the_winner(parts, ending):
    result = fly(KITE, WREN, *parts)
    assert (result.outcome, result.impulse, result.arrival, result.winner) == ending


def test_each_arrival_watches_for_its_own_passing():
    fast = ship("Kite", 640)
    result = fly(fast, WREN, reach("Kite", -30), reach("Kite", -70, passing=True))
    assert (result.arrival, result.impulse, result.overshot) == (2, 4, (1, 2))
    assert result.verdict.startswith("Arrived: Kite reaches [0, -70] on turn 1, impulse 4. Winner: Kite.")


def test_the_result_gives_the_first_catch_of_a_game_that_goes_on():
    result = fly(KITE, CHASER, CATCH, reach("Kite", -12, after_catch=True)).to_dict()
    assert (result["chase"]["caught"], result["impulse"]) == ({"turn": 1, "impulse": 13}, 24)


def test_a_file_has_one_table_or_a_list_of_them(tmp_path):
    one, two = (flight(KITE, WREN, *[reach("Kite", -3), reach("Wren", -4)][:n]) for n in (1, 2))
    for scenario, path in (one, "arrive.within"), (two, "arrive.0.within"):
        des.save(scenario, file := tmp_path / f"{path}.toml")
        assert des.load(file) == scenario
        assert des.load(file, set={path: 2}).arrivals[0].within == 2
    assert one.arrive == two.arrive[0] == reach("Kite", -3)


def test_a_fault_names_the_arrival_that_has_it():
    with pytest.raises(des.ScenarioError) as error:
        flight(KITE, reach("Kite", 1), reach("Kyte", 1), order("Kite", stop=True))
    assert [problem.path for problem in error.value.problems] == [("arrive", 1, "ship")]
