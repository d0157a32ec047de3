"""Several chasers, borders, passing through, and arriving after a catch."""

from fractions import Fraction

import pytest
from attrs import evolve

import des
from des.files.examples import examples
from tests.flight.builders import base, events, flight, fly, order, ship

PACK = des.Catch(chaser=["Kite", "Hawk"], target="Wren")


def when(result):
    return result.outcome, result.turn, result.impulse


def catcher(result):
    return result.to_dict()["chase"]["chaser"]


def rock(*at):
    return des.Terrain(at=at, effect="solid")


@pytest.mark.parametrize("listed", [["Kite", "Hawk"], ["Hawk", "Kite"]])
def test_of_two_that_catch_at_once_the_first_listed_has_it(listed):
    result = fly(ship(), ship("Hawk"), ship("Wren", at=(0, -2)), des.Catch(chaser=listed, target="Wren"))
    assert catcher(result) == listed[0]


def test_any_chaser_may_catch():
    result = fly(ship(), ship("Hawk", 32, at=(0, -80)), ship("Wren", at=(0, -100)), PACK)
    assert (when(result), catcher(result)) == (("caught", 1, 17), "Hawk")


def test_no_chaser_is_named_when_none_catches():
    result = fly(ship(), ship("Hawk"), ship("Wren", at=(0, -100)), PACK)
    assert (result.outcome, catcher(result)) == ("escaped", None)


def test_a_wreck_catches_nothing_and_play_is_lost_with_the_last_chaser():
    parts = ship(speed=32), ship("Hawk", 32, at=(10, 0)), ship("Wren", at=(0, -8)), PACK, rock(0, -5)
    assert when(fly(*parts)) == ("escaped", 1, 32)
    assert when(fly(*parts, rock(10, -9))) == ("lost", 1, 9)


def test_the_bound_of_a_pack_is_that_of_its_best_chaser():
    def earliest(*chasers):
        # With no beams, neither can help the other along.
        slow, fast = ship(max_warp=3, tractors=0), ship("Hawk", max_warp=6, tractors=0)
        wren = ship("Wren", 64, max_warp=4, at=(0, -500), pilot="flee", tractors=0)
        return fly(slow, fast, wren, des.Catch(chaser=chasers, target="Wren")).chase.earliest

    assert earliest("Kite") is None
    assert earliest("Kite", "Hawk") == earliest("Hawk") is not None


@pytest.mark.slow
def test_the_bundled_pack_catches_what_none_of_its_ships_does_alone():
    pack = des.load(examples()["pack_of_three"])
    *cutters, raider = pack.ships
    assert des.run(pack, record=False).outcome == "caught"
    for cutter in cutters:
        alone = evolve(pack, ships=[cutter, raider], catch=evolve(pack.catch, chaser=cutter.name))
        assert des.run(alone, record=False).outcome == "escaped"


@pytest.mark.slow
def test_the_bundled_runner_reaches_its_border_only_by_dodging():
    run = des.load(examples()["dodging_run"])
    patrol, runner = run.ships
    assert des.run(run, record=False).outcome == "arrived"
    assert (
        des.run(evolve(run, ships=[patrol, evolve(runner, pilot="flee")]), record=False).outcome == "caught"
    )


@pytest.mark.parametrize(
    ("facing", "ending"),
    [
        ("A", ("arrived", 1, 10)),
        ("B", ("arrived", 1, 20)),
        ("F", ("arrived", 1, 20)),
        ("C", ("ended", 1, 32)),
    ],
)
def test_a_border_is_crossed_anywhere_along_it(facing, ending):
    border = des.Arrive(ship="Kite", at=(500, -10), border="A")
    assert when(fly(ship(speed=32, facing=facing), border)) == ending


def test_a_border_through_a_ship_moves_with_it():
    border = des.Arrive(ship="Kite", to="Wren", border="A")
    assert when(fly(ship(speed=64), ship("Wren", 32, at=(40, -12)), border)) == ("arrived", 1, 12)


def test_a_catch_on_the_border_is_a_catch():
    goals = des.Catch(chaser="Kite", target="Wren"), des.Arrive(ship="Wren", at=(0, -1), border="A")
    assert when(fly(ship(), ship("Wren", 32), *goals)) == ("caught", 1, 1)


@pytest.mark.parametrize("every_impulse", [False, True])
def test_with_passing_it_is_enough_to_fly_through(every_impulse):
    def ending(**keys):
        goal = des.Arrive(ship="Kite", at=(0, -25), **keys)
        return when(fly(ship(speed=320), goal, every_impulse=every_impulse))

    assert (ending(), ending(passing=True)) == (("ended", 1, 32), ("arrived", 1, 3))


def raid(home):
    """Kite flies past Wren, and catches it in impulse 7."""
    goals = des.Catch(chaser="Kite", target="Wren"), des.Arrive(ship="Kite", at=home, after_catch=True)
    return fly(ship(speed=32), ship("Wren", at=(0, -10)), *goals)


def test_play_goes_on_from_the_catch_to_the_arrival():
    result = raid((0, -20))
    assert (when(result), catcher(result)) == (("arrived", 1, 20), "Kite")
    assert [event.impulse for event in events(result, "caught")] == [7]


def test_it_may_arrive_in_the_impulse_of_the_catch():
    assert when(raid((0, -7))) == ("arrived", 1, 7)


def test_to_be_there_before_the_catch_is_not_to_arrive():
    assert when(raid((0, -6))) == ("caught", 1, 32)


@pytest.mark.parametrize(("resist", "outcome"), [(3, "arrived"), (4, "escaped")])
@pytest.mark.slow
def test_a_pilots_beam_must_beat_the_resistance(resist, outcome):
    grab = des.load(examples()["grab_and_tow"])
    cutter, smuggler, port = grab.ships
    result = des.run(evolve(grab, ships=[cutter, evolve(smuggler, resist=resist), port]), record=False)
    assert result.outcome == outcome


def test_the_odds_are_those_of_getting_to_the_border():
    # The turn fails on a 6 once its 2 is taken off, and the ship then stops short or tumbles the wrong way.
    kite = ship(speed=20, facing="D", breakdown="4-6")
    scenario = flight(kite, order("Kite", snap_turn="A"), des.Arrive(ship="Kite", at=(9, -19), border="A"))
    assert Fraction(des.odds(scenario).to_dict()["outcomes"]["arrived"]["exact"]) == Fraction(5, 6)


def test_the_odds_can_be_of_which_chaser_catches():
    scenario = flight(ship(), ship("Hawk", 32, at=(0, -80)), ship("Wren", at=(0, -100)), PACK)
    assert list(des.odds(scenario, of="chase.chaser").to_dict()["outcomes"]) == ["Hawk"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"border": "A", "within": 2}, "within does not go with border"),
        ({"border": "A", "passing": True}, "passing does not go with border"),
        ({"border": "A", "stopped": True}, "stopped does not go with border"),
        ({"passing": True, "stopped": True}, "stopped does not go with passing"),
        ({"after_catch": True}, "there is no catch to come after"),
    ],
)
def test_an_arrival_that_contradicts_itself_does_not_load(keys, message):
    with pytest.raises(des.ScenarioError, match=message):
        flight(ship(), base(), des.Arrive(ship="Kite", to="Dock", **keys))


@pytest.mark.parametrize(
    ("chasers", "message"),
    [
        ('["Patrol", "patrol"]', '"patrol" is listed twice'),
        ('["Patrol", "Runner"]', '"Runner" cannot target itself'),
        ('["Patrol", "Ghost"]', 'there is no ship named "Ghost"'),
        ("[]", "catch.chaser"),
    ],
)
def test_a_bad_list_of_chasers_does_not_load(cli, chasers, message):
    done = cli("run", examples()["dodging_run"], "--set", f"catch.chaser={chasers}")
    assert done.exit_code == 2
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
