"""Merged odds and shared trials, held to plain play in which every game runs from its first turn."""

from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest
from attrs import evolve
from hypothesis import assume, given
from hypothesis import strategies as st

import des
from des.analysis.odds import branches, tally
from des.analysis.odds.paths import NotInThisGame, read_path
from des.analysis.odds.sampling import trial_seed
from des.analysis.odds.tally import value_text
from des.analysis.odds.tree import walk
from des.analysis.workers.workers import Workers
from des.core.dice import Dice
from des.core.log import Log
from des.files.kinds import KINDS
from des.flight.position import places_matter
from des.game import start
from tests.analysis.odds_scenarios import fractions, grab, shooting, snap_turns
from tests.flight.strategies import flights
from tests.hypothesis_sizes import examples
from tests.random_scenarios import case

MOST_GAMES = 150
few = examples(12)


class Forks(Exception):
    """The script has run out. The argument is each outcome's faces, with its chance."""


class ScriptOnly(Dice):
    def _choose(self, die, outcome_of, why):
        outcomes = [outcome_of(face) for face in die.faces]
        shares = Counter(outcomes).items()
        raise Forks([((die.faces[outcomes.index(each)],), Fraction(n, len(outcomes))) for each, n in shares])

    def _choose_many(self, die, throws, hits_on, why):
        hit, miss = ([face for face in die.faces if (face in hits_on) == hits] for hits in (True, False))
        p = Fraction(len(hit), len(die.faces))
        chances = {n: comb(throws, n) * p**n * (1 - p) ** (throws - n) for n in range(throws + 1)}
        raise Forks([((*hit[:1] * n, *miss[:1] * (throws - n)), each) for n, each in chances.items() if each])


def plain_walk(scenario, most=MOST_GAMES, pilots=None):
    """Every leaf's result and chance, or None if that takes too many games."""
    leaves, scripts = [], [(scenario.dice, Fraction(1))]
    while scripts and len(leaves) + len(scripts) <= most:
        script, chance = scripts.pop()
        try:
            leaves.append(
                (start(scenario, ScriptOnly(script), Log(record=False), pilots=pilots).run(), chance)
            )
        except Forks as forks:
            scripts += [((*script, *faces), chance * share) for faces, share in forks.args[0]]
    return None if scripts else leaves


def counted(games, of):
    """The weight of each value and turn, and the soonest end with each value."""
    weights, soonest = Counter(), {}
    for result, weight in games:
        facts = result.to_dict()
        try:
            value = value_text(read_path(facts, of))
        except NotInThisGame:
            value = "null"
        end = result.turn, facts[result._impulse_word]
        if (of, value) == ("outcome", "caught"):
            end = tuple(facts["chase"]["caught"].values())
        weights[value, end[0]] += weight
        soonest[value] = min(soonest.get(value, end), end)
    return weights, soonest


def assert_same_odds(scenario, leaves, of):
    odds = des.odds(scenario, of=of)
    found = {(value, turn): p.exact for value, turns in odds.by_turn.items() for turn, p in turns.items()}
    assert (found, odds._soonest) == counted(leaves, of)
    assert odds._games == len(leaves)
    for side, chance in odds.winners.items():
        assert chance.exact == sum(
            p for result, p in leaves if value_text(result.to_dict()["winner"]) == side
        )


def paths(node, above=()):
    for key, value in node.items() if isinstance(node, dict) else ():
        if key not in ("seed", "rolls") and "." not in key:
            yield ".".join((*above, key))
            yield from paths(value, (*above, key))


@st.composite
def rolling_flights(draw):
    """Flights with pilots and links, in which one ship snap turns, so that games part and meet."""
    flight = draw(flights(pilots=True))
    ship, turns = draw(st.sampled_from(flight.ships)).name, st.integers(1, flight.turns)
    snaps = [
        des.Order(ship=ship, turn=turn, impulse=9, snap_turn="B")
        for turn in draw(st.sets(turns, min_size=1, max_size=3))
    ]
    return evolve(flight, orders=[*flight.orders, *snaps], dice=flight.dice[:1])


@st.composite
def last_rolls(draw, kind):
    """A random scenario whose dice are given but for the last few, which keeps its tree small."""
    scenario = des.load(case(kind, draw(st.integers(0, 10**6)))["scenario"])
    result = des.run(evolve(scenario, dice=()), seed=1, record=False)
    turns = (
        {"turns": max([result.turn, *(order.turn for order in scenario.orders)])} if kind == "battle" else {}
    )
    return evolve(scenario, dice=result.rolls[: -draw(st.integers(1, 4))], **turns)


SCENARIOS = {"piloted flight": rolling_flights()} | {kind: last_rolls(kind) for kind in KINDS}


@pytest.mark.parametrize("kind", SCENARIOS)
@few
@given(st.data())
def test_merged_odds_are_those_of_the_plain_walk(kind, data):
    scenario = data.draw(SCENARIOS[kind])
    assume(leaves := plain_walk(scenario))
    results = [result.to_dict() for result, _ in leaves]
    every = sorted(paths(results[0]))
    varying = [of for of in every if len(counted(leaves[:10], of)[1]) > 1]
    for of in ("outcome", data.draw(st.sampled_from(varying or every))):
        assert_same_odds(scenario, leaves, of)


@pytest.mark.parametrize("kind", ["piloted flight", "battle", "raid"])
@few
@given(st.data())
def test_trials_played_together_are_the_games_that_their_seeds_play(kind, data):
    scenario, trials = data.draw(SCENARIOS[kind]), 4
    games = [(des.run(scenario, seed=trial_seed(3, n), record=False), 1) for n in range(trials)]
    of = data.draw(st.sampled_from(["rolls", "ships", *paths(games[0][0].to_dict())]))
    odds = des.odds(scenario, of=of, trials=trials, seed=3)
    found = {(v, turn): round(p.p * trials) for v, turns in odds.by_turn.items() for turn, p in turns.items()}
    assert (found, odds._soonest) == counted(games, of)


def there_and_back():
    """A ship that breaks down in turn 2 or in turn 4 stops in the same hex, having flown a different way."""
    flight = snap_turns(6, speed=20)
    ships = [flight.ships[0], evolve(flight.ships[1], speed=0, at=(30, 9))]
    orders = [order for order in flight.orders if order.ship == "A"]
    return evolve(flight, ships=ships, orders=orders, catch=des.Catch(chaser="B", target="A", within=0))


def refused_once():
    """The order to steer is refused only if the ship's one breakdown came in turn 2."""
    flight = snap_turns(4)
    orders = [order for order in flight.orders if order.ship == "A"]
    return evolve(flight, orders=[*orders, des.Order(ship="A", turn=2, impulse=8, steer="left")])


def worn_out():
    """A rating falls no lower than 1, so it no longer tells the count of breakdowns."""
    flight = snap_turns(3)
    return evolve(flight, ships=[evolve(ship, breakdown=1) for ship in flight.ships])


@pytest.mark.parametrize(
    ("flight", "of"),
    [(there_and_back(), "ships.A.moved"), (refused_once(), "refused"), (worn_out(), "Ship.a.breakdowns")],
    ids=["moved", "refused", "breakdowns"],
)
@pytest.mark.slow
def test_a_tally_keeps_games_apart_only_when_it_is_asked_about(flight, of, monkeypatch):
    starts, engine = Counter(), tally.Question.engine
    monkeypatch.setattr(tally.Question, "engine", lambda q, *args: starts.update([q.of]) or engine(q, *args))
    leaves = plain_walk(flight, 400)
    for path in (of, "ships.A.shields", "ships"):
        assert_same_odds(flight, leaves, path)
    assert starts["ships.A.shields"] < starts[of]


def test_battles_merge_when_the_same_hits_come_in_another_order():
    ships = [
        des.BattleShip(name=name, side=name, power=90, max_offence=9, max_defence=9, at=(x, 0))
        for name, x in (("A", 0), ("B", 10))
    ]
    splits = {"A": [1, 3, 0], "B": [1, 0, 1]}
    orders = [
        des.BattleOrder(ship=name, turn=turn, **action)
        for name, split in splits.items()
        for turn in (1, 2, 3)
        for action in ({"allocate": split}, {"hold": True})
    ]
    battle = des.Battle(turns=3, ships=ships, orders=orders)
    leaves = plain_walk(battle)
    assert_same_odds(battle, leaves, "ships.B.power")
    assert walk(tally.Question(battle, "outcome"), Workers(), forced=True).ends < len(leaves)


def test_the_odds_are_the_same_when_too_many_positions_wait_to_be_merged(monkeypatch):
    monkeypatch.setattr(branches, "_MOST_WAITING", 3)
    assert_same_odds(refused_once(), plain_walk(refused_once()), "refused")


@pytest.mark.slow
def test_twenty_four_rolls_in_a_row_are_exact():
    left = 1000 - 24 @ icepool.Die([0, 0, 0, 1, 1, 2])
    odds = des.odds(shooting([0, 0, 0, 1, 1, 2], 24), of="ships.Hulk.shields")
    assert fractions(odds) == {str(points): left.probability(points) for points in left.outcomes()}
    assert odds._games == 3**24


@pytest.mark.slow
def test_two_ships_that_snap_turn_for_twelve_turns_are_exact_and_each_goes_as_it_would_alone():
    both = snap_turns(12)
    alone = evolve(both, orders=[order for order in both.orders if order.ship == "A"])
    odds = [des.odds(flight, of="ships.A.breakdown") for flight in (both, alone)]
    assert (odds[0].method, fractions(odds[0])) == ("exact", fractions(odds[1]))


def test_trials_share_the_play_before_their_dice_differ(monkeypatch):
    starts, engine = [], tally.Question.engine
    monkeypatch.setattr(tally.Question, "engine", lambda *args: starts.append(1) or engine(*args))
    assert des.odds(grab(), trials=900, seed=1).trials == 900
    assert len(starts) < 15


class SecondTry:
    """Snap turns in turns 1 and 2, and in turn 3 only if it remembers a breakdown in turn 2."""

    def __call__(self, view):
        turn, impulse = view.now
        if (view.step, turn, impulse) == ("act", 2, 5):
            self.had_stopped = view.ship.recovering
        if (view.step, impulse) == ("act", 1) and (turn < 3 or self.had_stopped):
            yield des.Order(ship="A", turn=turn, impulse=1, snap_turn="B")


def test_a_users_pilot_may_remember_its_game():
    flight, of, pilots = evolve(snap_turns(3, speed=20), orders=()), "ships.A.breakdowns", {"A": SecondTry()}
    odds = des.odds(flight, of=of, pilots=pilots)
    weights, _ = counted(plain_walk(flight, pilots=pilots), of)
    assert {(value, 3): p for value, p in fractions(odds).items()} == weights
    assert "2" in odds.outcomes
    games = [(des.run(flight, seed=trial_seed(1, n), pilots=pilots), 1 / 8) for n in range(8)]
    sampled = des.odds(flight, of=of, pilots=pilots, trials=8, seed=1).outcomes
    assert {(value, 3): chance.p for value, chance in sampled.items()} == counted(games, of)[0]


def test_a_pilot_in_a_file_flies_in_odds_and_sweeps(cli, tmp_path):
    des.save(evolve(snap_turns(1), orders=()), file := tmp_path / "idle.toml")
    (tmp_path / "bots.py").write_text(
        "import des\n"
        "def spin(view):\n"
        "    if view.step == 'act' and view.now.impulse == 1:\n"
        "        yield des.Order(ship='A', turn=view.now.turn, snap_turn='B')\n",
        encoding="utf-8",
    )
    asked = (file, "--pilot", f"A={tmp_path / 'bots.py'}:spin", "--of", "ships.A.facing")
    assert cli("odds", *asked).stdout.splitlines()[1].split()[:2] == ["B", "100.00%"]
    assert cli("sweep", *asked, "--vary", "turns=1,2").stdout.splitlines()[2].split() == ["2", "B"]


@pytest.mark.parametrize("of", ["outcome", "ships.A.at", "ships.A.at.0", "ships.A.at.1", "ships.A.moved"])
def test_a_ship_alone_in_space_merges_wherever_it_is_and_its_place_is_still_exact(of):
    # Some of these games come to one row by an odd column, and some by an even one.
    orders = [des.Order(ship="A", turn=turn, impulse=5, snap_turn="C") for turn in (1, 2, 3)]
    orders += [des.Order(ship="A", turn=turn, speed=3) for turn in (2, 3, 4)]
    ship = des.Ship(name="A", allocated_speed=31, speed=2, breakdown=1)
    flight = des.Flight(turns=4, ships=[ship], orders=orders)
    assert_same_odds(flight, plain_walk(flight), of)


@pytest.mark.parametrize(
    "more",
    [
        {"terrain": [des.Terrain(at=(0, 8), radius=2, effect="solid")]},
        {"arrive": des.Arrive(ship="A", at=(0, 8), within=2)},
        {"catch": des.Catch(chaser="A", target="B", within=9)},
    ],
    ids=lambda more: next(iter(more)),
)
def test_where_a_ship_is_keeps_games_apart_once_a_rule_could_read_it(more):
    flight = evolve(snap_turns(2, 20), **more)
    assert places_matter(flight) > places_matter(snap_turns(2, 20))
    assert_same_odds(flight, plain_walk(flight, most=500), "outcome")
