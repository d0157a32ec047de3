"""What holds for every flight."""

import json

from hypothesis import given
from hypothesis import strategies as st

import des
from des.core.clock import Until
from des.core.events import Roll
from des.core.log import Log
from des.files.document import Document
from des.files.load import build
from des.flight.geometry.hexes import axial
from des.game import dice_for, play
from des.reports.tracks import tracks_of
from tests.flight.builders import events, flight, order, ship
from tests.flight.strategies import DRIVES, flights, one_of, paces, places
from tests.hypothesis_sizes import examples

# A whole flight is slow to draw, so each property takes a part of the profile's examples.
few = examples(25)
ANY_FLIGHT = st.booleans().flatmap(lambda pilots: flights(pilots=pilots))


def tick_by_tick(scenario):
    return play(scenario, dice_for(scenario), Log(), every_impulse=True)


@st.composite
def runs(draw, drives):
    """One turn of a ship that flies linearly, at an ordered pace, or at its pilot's."""
    speed = draw(st.integers(1, 1728))
    pilot = draw(one_of("pursue", "evade", None))
    kite = ship(speed=speed, drive=draw(drives), pilot=pilot, target="Wren")
    wren = ship("Wren", draw(st.integers(0, 300)), at=draw(places(400)), pilot="pursue", target="Kite")
    plotted = paces(speed) | st.integers(0, speed).map(lambda first: [first, speed - first])
    ordered = [order("Kite", pace=pace) for pace in draw(st.lists(plotted, max_size=1))]
    return speed, tick_by_tick(flight(kite, wren, order("Kite", speed=speed), *ordered))


def kites_moves(result):
    return [move.hexes for move in events(result, "move") if move.ship == "Kite"]


@given(runs(DRIVES))
def test_a_turns_hexes_add_up_to_the_speed(run):
    speed, result = run
    assert sum(kites_moves(result)) == result.ships["Kite"].moved == speed


@given(runs(st.just("transwarp")))
def test_no_transwarp_impulse_exceeds_a_third(run):
    speed, result = run
    assert 3 * max(kites_moves(result)) < speed + 3


@few
@given(ANY_FLIGHT)
def test_the_same_seed_gives_the_same_log(scenario):
    first, second = ([json.dumps(e.to_dict()) + str(e) for e in des.run(scenario).events] for _ in range(2))
    assert first == second


@few
@given(flights())
def test_a_results_rolls_replay_to_the_same_game(scenario):
    result = des.run(scenario)
    replay = des.run(scenario, seed=scenario.seed + 1, dice=result.rolls)
    assert replay.events == result.events
    assert replay.to_dict() == {**result.to_dict(), "seed": scenario.seed + 1}
    logged = [face for event in result.events if isinstance(event, Roll) for face in event.faces]
    assert logged == list(result.rolls)


@examples(50)
@given(ANY_FLIGHT)
def test_striding_and_ticking_give_the_same_game(scenario):
    strode, ticked = des.run(scenario), tick_by_tick(scenario)
    assert strode.to_dict() == ticked.to_dict()
    assert list(strode.events) == [event for event in ticked.events if event.name != "move"]


@examples(50)
@given(ANY_FLIGHT.filter(lambda scenario: scenario.catch))
def test_no_catch_comes_before_its_bound(scenario):
    chase = des.run(scenario, record=False).chase
    assert not chase.caught_at or (chase.earliest and chase.earliest <= chase.caught_at)


@few
@given(ANY_FLIGHT)
def test_not_recording_changes_nothing(scenario):
    quick = des.run(scenario, record=False)
    assert (quick.to_dict(), quick.events) == (des.run(scenario).to_dict(), ())


@few
@given(flights(), st.data())
def test_the_log_finds_each_ship_where_halting_play_does(scenario, data):
    result = des.run(scenario)
    tracks = tracks_of(result.events)
    for tick in data.draw(
        st.lists(st.integers(1, (result.turn - 1) * 32 + result.impulse), min_size=3, max_size=3)
    ):
        turns, impulses = divmod(tick - 1, 32)
        halted = play(scenario, dice_for(scenario), Log(), Until(turns + 1, impulses + 1))
        assert {name: track.at(tick) for name, track in tracks.items()} == {
            name: axial(each.at) for name, each in halted.ships.items()
        }


@few
@given(ANY_FLIGHT)
def test_a_scenario_loads_back_equal(scenario):
    assert build(Document(json.loads(json.dumps(scenario.to_dict())))) == scenario
