"""The solver against a plain search of the real game, and `hunt` and `dodge` against the solver."""

from functools import cache

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.flight.geometry.duel import Haven, Mover, Turn
from des.flight.geometry.hexes import axial, distance
from des.flight.questions.solver import forced_map
from des.flight.rules.duels import duel_of
from des.flight.state import launch
from tests.flight.builders import flight, link, order, ship
from tests.hypothesis_sizes import examples

ESCAPE = 33


def duel(own=90, theirs=50, at=(0, -10), facing="A", within=3, *, pilots=(None, None), extra=(), **hare):
    """One turn, at speeds that are fixed by standing orders. One player has both, so advice knows of each."""
    return flight(
        ship("Hound", own, pilot=pilots[0], side="Both"),
        ship("Hare", theirs, at=at, facing=facing, pilot=pilots[1], side="Both", **hare),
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
    advice = des.advise(duel(own, theirs, at, facing, within))
    result = des.run(duel(own, theirs, at, facing, within, pilots=("hunt", "dodge")))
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
        (duel(extra=[order("Hound", 1, 2, stop=True)]), "stop order"),
        (duel(extra=[des.Arrive(ship="Hare", at=(0, -12), passing=True, within=0)]), "might arrive"),
        (duel(extra=[des.Arrive(ship="Hound", at=(0, -60), within=55)]), "might arrive"),
        (duel(extra=[order("Hare", 1, 30, tractor="Hound", within=1)]), "tractor order"),
        (duel(at=(0, -900), extra=[order("Hare", 1, 2, roll=True)]), "roll order"),
        (duel(at=(0, -900), extra=[order("Hound", 1, 2, set={"facing": "B"})]), "set order"),
        (evolve(duel(), rules=des.Rules(warp_hexsides=2)), "more than one hexside"),
        (duel(displacer=True), "may displace"),
        (
            duel(extra=[ship("Tug", pilot="tow", target="Hare"), des.Arrive(ship="Hare", at=(0, 900))]),
            "tractor",
        ),
        (
            duel(
                extra=[
                    ship("Barge", 20, at=(500, 0)),
                    des.Terrain(at=(500, -1), effect="solid"),
                    des.Arrive(ship="Barge", at=(500, 900)),
                ]
            ),
            "wrecked",
        ),
        (duel(extra=[ship("Hulk", at=(0, -11), willing=True), link("Hare", "Hulk")]), "linked|roll"),
    ],
)
def test_what_is_not_solved_exactly_gets_no_verdict(scenario, why):
    assert des.advise(des.Game(duel())).forced
    advice = des.advise(des.Game(scenario))
    assert (advice.forced, advice.forced_turn) == (None, None)
    assert any(word in advice.why for word in why.split("|"))


def test_the_speeds_that_force_a_catch_are_those_that_the_solver_finds_one_by_one():
    scenario = duel(at=(0, -30))

    def at_speed(speed):
        hound, hare = map(launch, duel(speed, at=(0, -30)).ships, (0, 1))
        return duel_of(scenario, hound, hare, 3, 1)

    forcing = [speed for speed in range(70, 111) if at_speed(speed).catch_time() < 32]
    assert 0 < len(forcing) < 41
    assert list(des.advise(des.Game(scenario)).speeds) == forcing


@pytest.mark.slow
def test_the_map_holds_every_hex_that_forces_the_catch():
    solved = des.advise(des.Game(duel(60, 40, within=2)))._outlook.now.duel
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
    solved = des.advise(des.Game(duel(60, 40, within=2)))._outlook.now.duel
    whole = forced_map(solved)
    monkeypatch.setattr("des.flight.questions.solver._MAP_WORK", 10_000)
    part = forced_map(solved)
    assert whole.radius is None
    assert 0 < len(part.hexes) < len(whole.hexes)
    assert part.hexes == {at: when for at, when in whole.hexes.items() if distance(at, (0, 0)) <= part.radius}


def border(row, facing="A"):
    return des.Arrive(ship="Hare", at=(0, row), border=facing)


@pytest.mark.parametrize(
    ("place", "impulse"),
    [
        (des.Arrive(ship="Hare", at=(0, -60), within=50), None),
        (des.Arrive(ship="Hare", at=(0, -60), within=5), 5),
        (border(-12), None),
        (border(-40), 5),
    ],
)
def test_a_catch_is_forced_only_if_it_comes_before_the_target_arrives(place, impulse):
    advice = des.advise(des.Game(duel(extra=[place])))
    assert (advice.forced, advice.impulse) == (impulse is not None, impulse)


@pytest.mark.parametrize("may_turn", [True, False])
@pytest.mark.parametrize("facing", [None, *range(6)])
def test_the_turns_that_reach_a_haven_are_those_whose_paths_end_in_it(facing, may_turn):
    haven, mover = Haven((2, -7), 2, facing), Mover((0, 0), 0, [9], may_turn)
    for side in (-1, 1):
        options = range(10) if may_turn else [9]
        reaching = [after for after in options if haven.holds(mover.path(Turn(side, after))[0])]
        assert list(haven.turns_into(mover, 0, side)) == reaching


@pytest.mark.parametrize("row", range(-24, -12))
@pytest.mark.parametrize("facing", "AB")
@pytest.mark.slow
def test_near_a_border_hunt_on_dodge_ends_as_the_solver_says(facing, row):
    scenario = duel(pilots=("hunt", "dodge"), extra=[border(row, facing)])
    advice, result = des.advise(des.Game(scenario)), des.run(scenario)
    assert advice.forced is not None
    assert (result.impulse if result.outcome == "caught" else None) == advice.impulse


def test_a_chaser_that_could_displace_into_range_gets_no_verdict():
    def verdict(gap, **keys):
        scenario = duel(50, 50, (0, -gap))
        hound, hare = scenario.ships
        return des.advise(des.Game(evolve(scenario, ships=[evolve(hound, **keys), hare]))).forced

    assert [verdict(15), verdict(15, displacer=True), verdict(200, displacer=True)] == [False, None, False]


@pytest.mark.parametrize(
    "hound",
    [ship("Hound", 20, strained=True), ship("Hound", 90, breakdown=None, turns_at_warp=3)],
    ids=["it would roll to go into warp", "damage holds its speed"],
)
def test_no_speed_is_advised_that_the_chaser_is_not_free_to_choose(hound):
    parts = ship("Hare", at=(0, -hound.speed - 30)), des.Catch(chaser="Hound", target="Hare")

    def speeds(chaser, *orders):
        game = des.Game(flight(chaser, *parts, *orders, turns=2))
        game.run(1)
        return des.advise(game).speeds

    assert speeds(evolve(hound, strained=False))
    assert speeds(hound, *[order("Hound", damage=3)] * (not hound.strained)) is None


@pytest.mark.parametrize(
    ("scenario", "name", "outcome"),
    [
        (duel(50, 70, (0, -10), "D"), "Hound", "caught"),
        (duel(50, 60, (1, -16), "D"), "Hound", "caught"),
        (duel(110, 80, (-4, -5), "C"), "Hare", "escaped"),
        (duel(100, 100, (-3, -4), "B"), "Hare", "escaped"),
    ],
)
def test_a_borrowed_pilot_sees_the_move_of_a_ship_that_goes_first(scenario, name, outcome):
    advice = des.advise(des.Game(scenario), name)
    assert advice.forced == (outcome == "caught")
    assert des.run(evolve(scenario, orders=[*scenario.orders, *advice.orders])).outcome == outcome


@pytest.mark.parametrize("drive", ["transwarp", "ultrawarp"])
def test_hunt_does_not_pace_away_a_catch_that_is_forced_without_a_pace(drive):
    scenario = duel(100, 80, (0, -5), "D", pilots=("hunt", "dodge"))
    hound, hare = scenario.ships
    result = des.run(evolve(scenario, ships=[evolve(hound, drive=drive), hare]))
    assert des.advise(des.Game(scenario)).impulse == 1
    assert (result.outcome, result.impulse, result.refused) == ("caught", 1, 0)


@pytest.mark.parametrize(("own", "theirs", "gap"), [((8, 367), (5, 101), 129), ((8, 204), (6, 153), 73)])
def test_hunt_catches_a_ship_that_only_flees_as_soon_as_any_orders_could(own, theirs, gap):
    hound, hare = ({"max_warp": warp, "speed": speed, "allocated_speed": 31} for warp, speed in (own, theirs))
    ships = ship("Hound", pilot="hunt", **hound), ship("Hare", pilot="flee", at=(0, -gap), **hare)
    chase = des.run(flight(*ships, des.Catch(chaser="Hound", target="Hare"), turns=9)).chase
    assert chase.caught_at == chase.earliest is not None


@pytest.mark.parametrize(
    ("own", "theirs", "at", "facing"),
    [(85, 10, (5, -24), "D"), (45, 20, (-2, -18), "B"), (60, 15, (1, -25), "A"), (15, 15, (4, -5), "E")],
)
def test_a_secured_dodge_steers_clear_of_a_chaser_that_flies_straight(own, theirs, at, facing):
    result = des.run(duel(own, theirs, at, facing, pilots=(None, "dodge")))
    assert (result.outcome, result.refused) == ("escaped", 0)


@pytest.mark.parametrize(("own", "theirs", "at"), [(110, 40, (1, -8)), (85, 50, (0, -8))])
def test_dodge_gets_away_from_a_forced_catch_that_the_chaser_does_not_steer_for(own, theirs, at):
    assert des.advise(des.Game(duel(own, theirs, at))).forced
    assert des.run(duel(own, theirs, at, pilots=(None, "dodge"))).outcome == "escaped"
