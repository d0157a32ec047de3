"""The solver against a plain search of the real game, and `hunt` and `dodge` against the solver."""

from functools import cache

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.flight.geometry.hexes import axial, distance
from des.flight.questions.solver import forced_map
from des.flight.rules.duels import duel_of
from des.flight.state import launch
from tests.flight.builders import flight, link, order, ship
from tests.hypothesis_sizes import examples

ESCAPE = 33


def duel(own=90, theirs=50, at=(0, -10), facing="A", within=3, *, pilots=(None, None), extra=(), **hare):
    """One turn, at speeds that are fixed by standing orders."""
    return flight(
        ship("Hound", own, pilot=pilots[0]),
        ship("Hare", theirs, at=at, facing=facing, pilot=pilots[1], **hare),
        order("Hound", speed=own),
        order("Hare", speed=theirs),
        des.Catch(chaser="Hound", target="Hare", within=within),
        *extra,
    )


def steers(game, name):
    legal = game.legal_orders(name)
    turns = [each for each in legal if each.steer]
    return [None, *(evolve(each, after=after) for each in turns for after in legal.ranges.get("after", ()))]


def searched(start, own, theirs):
    """The impulse of the catch with best play, from every legal steer in every impulse."""
    games = {}

    @cache
    def value(position):
        game = games[position]
        impulse = game.now.impulse + 1

        def after(*orders):
            then = game.copy()
            for each in filter(None, orders):
                then.give(each)
            then.step()
            if then.over:
                return impulse if then.result().outcome == "caught" else ESCAPE
            games[then.position] = then
            return value(then.position)

        hound, hare = steers(game, "Hound"), steers(game, "Hare")
        moves = [(impulse * speed // 32 - (impulse - 1) * speed // 32, speed) for speed in (own, theirs)]
        if moves[0] >= moves[1]:
            return min(max(after(one, other) for other in hare) for one in hound)
        return max(min(after(one, other) for one in hound) for other in hare)

    games[start.position] = start
    return value(start.position)


@examples(12)
@given(
    st.integers(30, 70), st.integers(21, 40), st.integers(-2, 2), st.integers(1, 5), st.sampled_from("ABF")
)
def test_the_solver_agrees_with_a_plain_search_of_legal_orders(own, theirs, aside, gap, facing):
    # Placed so that, three impulses from the end, the target is a few hexes ahead.
    flown = 29 * theirs // 32
    across, up = {"A": (0, flown), "B": (flown, flown // 2), "F": (-flown, flown // 2)}[facing]
    at = aside - across, -(29 * own // 32) - gap - 1 + up
    game = des.Game(duel(own, theirs, at, facing, within=1), record=False)
    game.run(until=(1, 29))
    if not game.over:
        advice = des.advise(game)
        assert advice.forced is not None
        assert (advice.impulse or ESCAPE) == searched(game, own, theirs)


@examples(60)
@given(
    st.integers(40, 200),
    st.integers(21, 100),
    st.tuples(st.integers(-8, 8), st.integers(-40, -4)),
    st.sampled_from("AAABCDF"),
    st.integers(1, 6),
)
def test_a_turn_of_hunt_on_dodge_ends_as_the_solver_says(own, theirs, at, facing, within):
    scenario = duel(own, theirs, at, facing, within, pilots=("hunt", "dodge"))
    advice, result = des.advise(des.Game(scenario)), des.run(scenario)
    assert result.refused == 0
    assert (result.impulse if result.outcome == "caught" else None) == advice.impulse


@pytest.mark.parametrize("gap", range(4, 26, 3))
@pytest.mark.parametrize("aside", [0, 3])
@pytest.mark.slow
def test_where_no_contact_rolls_hunt_gets_a_beam_on_when_it_would_have_come_in_range(aside, gap):
    by_range = duel(63, 25, (aside, -gap), pilots=("hunt", "dodge"))
    by_tractor = evolve(by_range, catch=evolve(by_range.catch, by="tractor"))
    result = des.run(by_tractor)
    assert (result.refused, result.rolls) == (0, ())
    assert (result.impulse if result.links else None) == des.advise(des.Game(by_range)).impulse


@pytest.mark.parametrize(
    ("scenario", "why"),
    [
        (duel(drive="transwarp"), "may pace"),
        (duel(theirs=10), "not in warp"),
        (duel(extra=[des.Terrain(at=(9, -30), radius=1)]), "terrain"),
        (duel(extra=[order("Hare", 1, 2, stop=True)]), "stop order"),
        (duel(extra=[des.Arrive(ship="Hare", at=(0, -12), border="A")]), "might arrive"),
        (duel(extra=[ship("Hulk", at=(0, -11), willing=True), link("Hare", "Hulk")]), "linked|roll"),
    ],
)
def test_what_is_not_solved_exactly_gets_no_verdict(scenario, why):
    assert des.advise(des.Game(duel())).forced
    advice = des.advise(des.Game(scenario))
    assert advice.forced is None
    assert any(word in advice.why for word in why.split("|"))


def test_the_speeds_that_force_a_catch_are_those_that_the_solver_finds_one_by_one():
    scenario = duel(at=(0, -30))

    def at_speed(speed):
        hound, hare = map(launch, duel(speed, at=(0, -30)).ships, (0, 1))
        return duel_of(hound, hare, 3, 1, scenario.rules)

    forcing = [speed for speed in range(70, 111) if at_speed(speed).catch_time() < 32]
    assert 0 < len(forcing) < 41
    assert list(des.advise(des.Game(scenario)).speeds) == forcing


@pytest.mark.slow
def test_the_map_holds_every_hex_that_forces_the_catch():
    solved = des.advise(des.Game(duel(60, 40, within=2)))._solution.duel
    hexes = [(q, r) for q in range(-25, 26) for r in range(-40, 40) if distance((q, r), axial((0, -10))) < 26]
    forcing = {at for at in hexes if solved._replace(chaser=solved.chaser._replace(at=at)).catch_time() < 32}
    assert forcing
    assert set(forced_map(solved).hexes) & set(hexes) == forcing


@pytest.mark.parametrize("drive", ["warp", "transwarp"])
@pytest.mark.slow
def test_a_copy_of_hunt_on_dodge_has_the_same_future(drive):
    hound, hare = ship("Hound", 120, pilot="hunt"), ship("Hare", 100, at=(1, -30), max_warp=5, drive=drive)
    catch = des.Catch(chaser="Hound", target="Hare", within=1)
    scenario = flight(hound, evolve(hare, pilot="dodge"), catch, turns=4)
    game = des.Game(scenario, seed=1)
    while not game.over:
        game = game.copy()
        game.step()
    assert game.result().to_dict() == des.run(scenario, seed=1).to_dict()


@pytest.mark.slow
def test_a_map_that_is_cut_short_is_whole_within_its_radius(monkeypatch):
    solved = des.advise(des.Game(duel(60, 40, within=2)))._solution.duel
    whole = forced_map(solved)
    monkeypatch.setattr("des.flight.questions.solver._MAP_WORK", 10_000)
    part = forced_map(solved)
    assert whole.radius is None
    assert 0 < len(part.hexes) < len(whole.hexes)
    assert part.hexes == {at: when for at, when in whole.hexes.items() if distance(at, (0, 0)) <= part.radius}
