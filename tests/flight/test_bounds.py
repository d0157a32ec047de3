"""The bounds hold for any play, and "never" is said only with a proof."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from tests.hypothesis_sizes import examples

LANCE = des.Weapon(name="lance", damage={"0-80": [40] * 6})


def flight(hound=None, hare=None, *others, **keys):
    """Warp 6 on warp 6 from 60 hexes: hopeless, unless something here changes that."""
    ships = [
        des.Ship(name="Hound", **{"allocated_speed": 31, "max_warp": 6, "speed": 31, **(hound or {})}),
        des.Ship(
            name="Hare",
            **{
                "allocated_speed": 31,
                "max_warp": 6,
                "speed": 31,
                "at": (0, -60),
                "pilot": "flee",
                **(hare or {}),
            },
        ),
        *others,
    ]
    return des.Flight(ships=ships, **{"turns": 3, "catch": des.Catch(chaser="Hound", target="Hare"), **keys})


def test_equal_ships_are_proved_never_to_meet():
    result = des.run(flight({"pilot": "pursue"}))
    assert result.to_dict()["chase"] == {
        "chaser": None,
        "caught": None,
        "ruling": None,
        "closest": 60,
        "never": True,
        "earliest": None,
    }
    assert "never" in result.verdict


@pytest.mark.parametrize(
    "changed",
    [
        flight({"max_warp": 6.1}),
        flight({"drive": "transwarp"}),
        flight({"drive": "ultrawarp"}),
        flight({"displacer": True}),
        flight({"weapons": [LANCE]}),
        flight({"allocated_speed": 60}),
        flight(hare={"strained": True}),
        flight(hare={"pilot": "evade"}),
        flight(hare={"pilot": None}),
        flight(hare={"facing": "D"}),
        flight(terrain=[des.Terrain(at=(0, -90_000))]),
        flight(orders=[des.Order(ship="Hare", turn=3, speed=100)]),
        flight(orders=[des.Order(ship="Hare", turn=3, steer="left")]),
        flight(orders=[des.Order(ship="Hare", turn=3, roll=True)]),
        flight(orders=[des.Order(ship="Hound", turn=3, set={"allocated_speed": 40})]),
        flight(orders=[des.Order(ship="Hare", turn=3, pilot="evade")]),
        flight(
            {},
            {},
            des.Ship(name="Base", allocated_speed=0),
            orders=[des.Order(ship="Base", turn=3, tractor="Hare")],
        ),
    ],
)
def test_running_out_of_turns_is_not_never(changed):
    result = des.run(changed, seed=1)
    assert not result.chase.never
    assert "never" not in result.verdict


@pytest.mark.parametrize(
    "hopeless",
    [
        flight({"max_warp": 5}),
        flight({"drive": "transwarp"}, {"at": (0, -300)}),
        flight(
            {"max_warp": 1000, "allocated_speed": 1, "speed": 1},
            {"max_warp": 1000, "allocated_speed": 1, "speed": 1},
        ),
        flight({"max_warp": 9, "tractors": 0}, catch=des.Catch(chaser="Hound", target="Hare", by="tractor")),
        flight(hare={"pilot": None}, orders=[des.Order(ship="Hare", turn=1, warp=6)]),
        flight(terrain=[des.Terrain(at=(9, -90_000))]),
        flight(orders=[des.Order(ship="Hare", turn=3, roll=True, cancelled="2.1")]),
    ],
)
def test_a_hopeless_chase_is_proved_so(hopeless):
    assert des.run(hopeless).chase.never


def test_a_catch_beyond_any_game_is_still_dated():
    # One hex a turn is gained, from turn 6, on a gap of a million.
    result = des.run(flight({"max_warp": 6.01}, {"at": (0, -(10**6))}))
    assert result.chase.earliest.turn == 10**6 - 3 + 5
    assert "No play could catch before turn 1,000,002" in result.verdict


ACTIONS = st.one_of(
    st.builds(dict, speed=st.integers(-12, 70)),
    st.builds(dict, pace=st.lists(st.integers(0, 22), min_size=3, max_size=3)),
    st.builds(dict, impulse=st.integers(1, 32), steer=st.sampled_from(["left", "right"])),
    st.builds(dict, impulse=st.integers(1, 32), snap_turn=st.sampled_from("ABCDEF")),
    st.builds(dict, impulse=st.integers(1, 32), displace=st.sampled_from("ABF")),
    st.builds(dict, impulse=st.integers(1, 32), stop=st.just(True)),
    st.builds(dict, impulse=st.integers(1, 32), tractor=st.just("Hare")),
)


@examples(200)
@given(st.data())
def test_no_play_catches_before_the_bound(data):
    def small(**keys):
        return st.fixed_dictionaries(
            {
                "allocated_speed": st.just(12),
                "max_warp": st.integers(2, 4),
                "speed": st.integers(0, 12),
                **keys,
            }
        )

    drives = st.sampled_from(["warp", "transwarp", "ultrawarp"])
    hound = data.draw(
        small(drive=drives, displacer=st.booleans(), pilot=st.sampled_from([None, "flee", "pursue"]))
    )
    place = st.tuples(st.integers(-8, 8), st.integers(-40, 5))
    hare = data.draw(
        small(at=place, facing=st.sampled_from("ABCDEF"), pilot=st.sampled_from([None, "flee", "evade"]))
    )
    orders = data.draw(st.lists(st.tuples(st.integers(1, 5), ACTIONS), max_size=6))
    orders = [des.Order(ship="Hound", turn=turn, **action) for turn, action in orders]
    result = des.run(flight(hound, hare, orders=orders, turns=5), seed=data.draw(st.integers(0, 99)))
    if result.outcome == "caught":
        assert result.chase.earliest <= (result.turn, result.impulse)
    else:
        assert result.chase.closest > 3


def test_a_hex_gained_by_tumbling_is_within_the_bound():
    # In impulse 18 speed 16 moves a hex, and speed 17 does not.
    hound = {"allocated_speed": 16, "max_warp": 2.58, "speed": 17}
    hare = {"allocated_speed": 17, "max_warp": 2, "speed": 17, "at": (0, -4)}
    stop = des.Order(ship="Hound", turn=1, impulse=17, stop=True)
    result = des.run(flight(hound, hare, orders=[stop]), dice=[1])
    assert (result.outcome, result.turn, result.impulse, result.chase.never) == ("caught", 1, 18, False)
