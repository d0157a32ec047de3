"""The public names. A released one may never be removed or change its meaning."""

import pytest

import des


def test_the_public_names_are_these_and_all_exist():
    assert sorted(des.__all__) == [
        *(
            "Arrive",
            "Catch",
            "Event",
            "Flight",
            "Game",
            "InputError",
            "Link",
            "Odds",
            "Order",
            "Result",
            "Rules",
        ),
        *("Scenario", "ScenarioError", "Ship", "Terrain", "Weapon", "load", "odds", "run", "save"),
    ]
    assert [getattr(des, name).__name__ for name in des.__all__] == des.__all__


@pytest.mark.parametrize("function", ["run", "odds"])
def test_a_path_in_place_of_a_scenario_points_to_load(function):
    with pytest.raises(TypeError, match=r"des\.load"):
        getattr(des, function)("configs/hub.toml")
